//! A person's private conversations.

use arena_store::Store;
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::paging::{PAGE, last_before_more};

pub async fn list(store: &Store, user_id: i64, before: Option<i64>) -> Result<Value> {
    let mut rows = store.inbox(user_id, before, PAGE + 1).await?;
    let next = last_before_more(&mut rows).map(|oldest| format!("/inbox?before={}", oldest.last.id));
    Ok(json!({"rows": rows, "next": next}))
}

pub async fn conversation(store: &Store, user_id: i64, other_id: i64, before: Option<i64>) -> Result<Value> {
    let mut messages = store.private_messages(user_id, other_id, before, PAGE + 1).await?;
    let earlier = last_before_more(&mut messages).map(|oldest| format!("?before={}", oldest.id));
    let last_id = messages.first().map(|latest| latest.id);
    messages.reverse();
    Ok(json!({
        "other": store.user_with_id(other_id).await?,
        "is_with_self": user_id == other_id,
        "barrier": store.inbox_restriction(user_id, other_id).await?,
        "messages": messages,
        "earlier": earlier,
        "last_id": last_id,
    }))
}
