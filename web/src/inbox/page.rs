//! Private conversations. Each has a page whose address holds the other person's id.

use actix_web::web;
use arena_store::{Role, User};
use serde::Deserialize;
use serde_json::{Value, json};

use super::view;
use crate::shared::error::{Result, WebError};
use crate::shared::forms::whole_number;
use crate::shared::page::Page;
use crate::shared::paging::Before;

const TEMPLATE: &str = "inbox/page.html";

/// A name that is typed, to begin a conversation.
#[derive(Deserialize)]
pub struct RecipientQuery {
    to: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum ConversationAction {
    /// `author` is the id of the user for whom the form was drawn.
    Write { text: String, author: String },
    /// Up to the id of the last message that the page showed.
    Delete { through: String },
}

fn address(other: &User) -> String {
    format!("/inbox/{}/{}", other.id, other.name)
}

async fn values(page: &Page, user: &User, before: Option<i64>, conversation: Value) -> Result<Value> {
    Ok(json!({
        "inbox": view::list(page.store(), user.id, before.filter(|_| conversation.is_null())).await?,
        "conversation": conversation,
        "is_latest": before.is_none(),
        "days": page.settings()?.talk_days,
        "typed": "",
    }))
}

pub async fn list(page: Page, query: web::Query<Before>, search: web::Query<RecipientQuery>) -> Result {
    let mut values = values(&page, &page.require(Role::Guest)?, query.before, Value::Null).await?;
    let Some(name) = &search.to else { return page.render(TEMPLATE, values) };
    values["typed"] = name.as_str().into();
    match page.store().user(name).await {
        Ok(other) => Ok(page.go_to(&address(&other))),
        Err(arena_store::Error::Refused(_)) => {
            let nobody = WebError::invalid("nobody has that name").translated_as("no-such-person");
            page.render_refused(TEMPLATE, values, nobody)
        }
        Err(error) => Err(error.into()),
    }
}

/// The reader and the other person.
async fn both(page: &Page, (id, name): &(i64, String)) -> Result<(User, User)> {
    Ok((page.require(Role::Guest)?, page.store().user_shown_as(name, Some(*id)).await?))
}

pub async fn show(mut page: Page, path: web::Path<(i64, String)>, query: web::Query<Before>) -> Result {
    let (user, other) = both(&page, &path).await?;
    let conversation = view::conversation(page.store(), user.id, other.id, query.before).await?;
    if let Some(last_id) = conversation["last_id"].as_i64() {
        page.store().mark_read(user.id, other.id, last_id).await?;
        page.count_unread().await?;
    }
    page.render(TEMPLATE, values(&page, &user, query.before, conversation).await?)
}

pub async fn act(page: Page, path: web::Path<(i64, String)>, form: web::Form<ConversationAction>) -> Result {
    let (user, other) = both(&page, &path).await?;
    match &*form {
        ConversationAction::Write { text, author } => {
            let Err(error) = write(&page, &user, author, &other, text).await else {
                return Ok(page.go_to(&address(&other)));
            };
            let conversation = view::conversation(page.store(), user.id, other.id, None).await?;
            let mut values = values(&page, &user, None, conversation).await?;
            values["typed"] = text.as_str().into();
            page.render_refused(TEMPLATE, values, error)
        }
        ConversationAction::Delete { through } => {
            page.store().delete_conversation(user.id, other.id, whole_number(through)?).await?;
            Ok(page.go_to("/inbox"))
        }
    }
}

async fn write(page: &Page, user: &User, author: &str, other: &User, text: &str) -> Result<()> {
    if whole_number::<i64>(author)? != user.id {
        let cause = "this browser has signed in to another account since you wrote that, so it was not sent";
        return Err(WebError::conflict(cause).translated_as("other-author"));
    }
    page.site.limits.messages.count_user(page.address(), user)?;
    Ok(page.store().write_to(user.id, other.id, text).await?)
}
