//! Making and running a tournament in the browser, and joining and entering one.

pub mod create;
pub mod enter;
mod estimate;
pub mod join;
pub mod manage;
mod mistakes;
mod translation;
mod typed;

use arena_store::{Access, Store, Tournament, User};
use arena_tournaments::BotRef;
use serde_json::{Value, json};

use crate::error::{Result, WebError};
use crate::language::Language;
use crate::views::conditions;

/// For the component `tournament_lead`.
fn summary(tournament: &Tournament, language: Language) -> Value {
    let mut summary = json!(tournament);
    summary["variant"] = conditions::variant(tournament.conditions.variant, language).into();
    summary["limits"] = conditions::limits(&tournament.conditions, language).into();
    summary["is_early"] = tournament.is_early().into();
    summary
}

async fn withdraw(store: &Store, access: Access, user: &User, bot: &str) -> Result<()> {
    match bot.parse().map_err(WebError::invalid)? {
        BotRef::Named { owner, name, .. } => Ok(store.withdraw(access, user, &owner, &name).await?),
        _ => Err(WebError::invalid("name the bot as OWNER/NAME")),
    }
}
