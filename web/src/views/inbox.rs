//! A person's private conversations.

use arena_store::Store;
use serde_json::{Value, json};

use crate::error::Result;
use crate::pages::{PAGE, last_before_more};

const MOST_COUNTED: usize = 99;

/// For `part-unread.html`.
pub async fn unread(store: &Store, user_id: i64) -> Result<Value> {
    let unread = store.unread(user_id, MOST_COUNTED as i64 + 1).await?;
    let count =
        if unread.len() > MOST_COUNTED { format!("{MOST_COUNTED}+") } else { unread.len().to_string() };
    let mark = unread
        .first()
        .map(|latest| json!({"count": count, "name": latest.other_name, "last_id": latest.last.id}));
    Ok(mark.into())
}

/// For `part-inbox.html`.
pub async fn list(store: &Store, user_id: i64, before: Option<i64>) -> Result<Value> {
    let mut rows = store.inbox(user_id, before, PAGE + 1).await?;
    let next = last_before_more(&mut rows).map(|oldest| format!("/inbox?before={}", oldest.last.id));
    Ok(json!({"rows": rows, "next": next}))
}

/// For `part-correspondent.html` and `part-conversation.html`.
pub async fn conversation(store: &Store, user_id: i64, other_id: i64, before: Option<i64>) -> Result<Value> {
    let mut messages = store.private_messages(user_id, other_id, before, PAGE + 1).await?;
    let earlier = last_before_more(&mut messages).map(|oldest| format!("?before={}", oldest.id));
    let last_id = messages.first().map(|latest| latest.id);
    messages.reverse();
    Ok(json!({
        "other": store.user_with_id(other_id).await?,
        "is_with_self": user_id == other_id,
        "barrier": store.barrier(user_id, other_id).await?,
        "messages": messages,
        "earlier": earlier,
        "last_id": last_id,
    }))
}
