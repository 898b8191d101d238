//! A user, and their role.

use std::str::FromStr;

use diesel::prelude::*;
use serde::{Deserialize, Serialize};

use crate::schema::users;
use crate::{Error, Result, StoreRefusal};

/// Each role may do all that the ones before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Plays and chats, for as long as the browser keeps its sign-in.
    Guest,
    /// Uploads bots.
    Player,
    /// Starts tournaments.
    Organizer,
    /// Runs the site.
    Admin,
}

impl Role {
    /// Those that can be given.
    pub const REGISTERED: [Role; 3] = [Role::Player, Role::Organizer, Role::Admin];

    pub fn name(self) -> &'static str {
        ["guest", "player", "organizer", "admin"][self as usize]
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Role> {
        let known = Role::REGISTERED.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| {
            Error::Invalid(format!("there is no role `{text}`; use player, organizer or admin"))
        })
    }
}

impl TryFrom<String> for Role {
    type Error = Error;

    fn try_from(text: String) -> Result<Role> {
        if text == Role::Guest.name() { Ok(Role::Guest) } else { text.parse() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = users)]
pub struct User {
    pub id: i64,
    pub name: String,
    #[diesel(deserialize_as = String)]
    pub role: Role,
    #[serde(skip)]
    pub is_muted: bool,
    #[serde(skip)]
    pub is_banned: bool,
}

impl User {
    #[cfg(test)]
    pub(crate) fn sample(id: i64, role: Role) -> User {
        User { id, name: format!("user{id}"), role, is_muted: false, is_banned: false }
    }

    /// Whoever holds a guest's sign-in has proved nothing, so must gain nothing by the name.
    pub(crate) fn refuse_guest(&self) -> Result<()> {
        if self.role == Role::Guest {
            Err(StoreRefusal::IsGuest { name: self.name.clone() }.into())
        } else {
            Ok(())
        }
    }
}
