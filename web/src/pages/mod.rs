//! The pages. Each reads well without scripts, though playing and chatting need them.

pub mod about;
pub mod account;
pub mod bots;
pub mod console;
pub mod front;
pub mod guest;
pub mod inbox;
mod known_browser;
pub mod language;
pub mod lobby;
pub mod new_table;
pub mod organizing;
pub mod people;
pub mod ratings;
pub mod sdk;
pub mod sign_in;
pub mod tables;
pub mod tournaments;
pub mod upload;
pub mod users;

use std::str::FromStr;

use actix_web::HttpRequest;
use arena_store::{Store, User};
use serde::Deserialize;

use crate::error::{Result, WebError};
use crate::views::paging::{encoded, query_without};

/// The rows on a list's page.
pub const PAGE: i64 = 50;

/// The place in a list that runs from the latest id down.
#[derive(Deserialize)]
pub struct Before {
    pub before: Option<i64>,
}

/// The place in a list that runs by name.
#[derive(Deserialize)]
pub struct After {
    #[serde(default)]
    pub after: String,
}

/// The place in a list whose order changes as it is read.
#[derive(Deserialize)]
pub struct Skip {
    #[serde(default)]
    pub skip: u32,
}

impl Skip {
    fn next(&self) -> String {
        format!("skip={}", i64::from(self.skip) + PAGE)
    }
}

/// The person whom a form is about. A page gives the id, since a name can pass to someone else while it is open. Only a
/// name that is typed has none.
#[derive(Deserialize)]
pub struct Whom {
    name: String,
    id: Option<String>,
}

impl Whom {
    async fn find(&self, store: &Store) -> Result<User> {
        Ok(store.user_shown_as(&self.name, self.id.as_deref().map(whole_number).transpose()?).await?)
    }
}

/// Where to go when a form is done.
#[derive(Default, Deserialize)]
pub struct Onward {
    next: Option<String>,
}

impl Onward {
    /// Only a path on this site, so that a link cannot send a user elsewhere.
    fn path_or<'a>(&'a self, default: &'a str) -> &'a str {
        let is_plain =
            |path: &&str| !path.contains(|c: char| c == '\\' || c.is_whitespace() || c.is_control());
        self.next
            .as_deref()
            .filter(|path| path.starts_with('/') && !path.starts_with("//"))
            .filter(is_plain)
            .unwrap_or(default)
    }

    /// For a link that passes it on.
    fn parameter(&self) -> String {
        encoded(self.path_or(""))
    }
}

/// Cuts rows loaded with a limit of `PAGE + 1` to a page, and returns the last if more follow.
pub fn last_before_more<T>(rows: &mut Vec<T>) -> Option<&T> {
    let has_more = rows.len() > PAGE as usize;
    rows.truncate(PAGE as usize);
    rows.last().filter(|_| has_more)
}

/// The same list, from below this id.
pub fn page_before(request: &HttpRequest, id: i64) -> String {
    format!("?{}before={id}", query_without(request, "before"))
}

fn whole_number<T: FromStr>(typed: &str) -> Result<T> {
    typed.trim().parse().map_err(|_| WebError::invalid("write a whole number").translated_as("not-a-number"))
}
