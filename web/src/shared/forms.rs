//! Fields and parameters that many forms have.

use std::str::FromStr;

use arena_store::{Store, User};
use serde::Deserialize;

use super::error::{Result, WebError};
use super::http::url::encoded;

/// The person whom a form is about. A page gives the id, since a name can pass to someone else while it is open. Only a
/// name that is typed has none.
#[derive(Deserialize)]
pub struct PersonFields {
    pub name: String,
    pub id: Option<String>,
}

impl PersonFields {
    pub async fn find(&self, store: &Store) -> Result<User> {
        Ok(store.user_shown_as(&self.name, self.id.as_deref().map(whole_number).transpose()?).await?)
    }
}

/// Where to go when a form is done.
#[derive(Default, Deserialize)]
pub struct NextQuery {
    next: Option<String>,
}

impl NextQuery {
    /// Only a path on this site, so that a link cannot send a user elsewhere.
    pub fn path_or<'a>(&'a self, default: &'a str) -> &'a str {
        let is_plain =
            |path: &&str| !path.contains(|c: char| c == '\\' || c.is_whitespace() || c.is_control());
        self.next
            .as_deref()
            .filter(|path| path.starts_with('/') && !path.starts_with("//"))
            .filter(is_plain)
            .unwrap_or(default)
    }

    /// For a link that passes it on.
    pub fn parameter(&self) -> String {
        encoded(self.path_or(""))
    }
}

pub fn whole_number<T: FromStr>(typed: &str) -> Result<T> {
    typed.trim().parse().map_err(|_| WebError::invalid("write a whole number").translated_as("not-a-number"))
}
