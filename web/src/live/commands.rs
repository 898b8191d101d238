//! What a page asks over its socket, and the answer. An answer without a refusal means that it is stored.

use std::net::IpAddr;

use actix_web::http::StatusCode;
use actix_web::web;
use arena_store::{Room, User};
use arena_tables::{Command, Refusal, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Site;
use crate::error::{Result, WebError};
use crate::language::Language;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Request {
    /// Asks only for the site's time.
    Ping,
    Say {
        text: String,
        /// The name of the one person who is to read it.
        to: Option<String>,
    },
    #[serde(untagged)]
    Table(Command),
}

/// Who is at the other end of a socket.
pub struct Caller {
    pub site: web::Data<Site>,
    pub user: Option<User>,
    pub address: Option<IpAddr>,
    pub language: Language,
    /// `None` unless the page is a table's.
    pub table_id: Option<i64>,
    pub tab: i64,
}

impl Caller {
    pub fn user_id(&self) -> Option<i64> {
        self.user.as_ref().map(|user| user.id)
    }

    pub fn room(&self) -> Room {
        self.table_id.map_or(Room::Lobby, Room::Table)
    }

    /// `shown` is the table as the page has it.
    pub async fn answer(&self, text: &str, shown: Option<&Table>) -> Value {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        let outcome = match Request::deserialize(&message) {
            Ok(Request::Ping) => Ok(()),
            Ok(Request::Say { text, to }) => self.say(&text, to.as_deref()).await,
            Ok(Request::Table(command)) => self.command(command, shown).await,
            Err(_) => Err(WebError::invalid("the request cannot be read").translated_as("unreadable")),
        };
        let refusal =
            outcome.err().map(|error| json!({"key": error.key(), "sentence": error.sentence(self.language)}));
        json!({"answers": message["id"].as_u64(), "time": self.site.presence.site_time(), "refusal": refusal})
    }

    async fn say(&self, text: &str, to: Option<&str>) -> Result<()> {
        let nameless = || {
            WebError::new(StatusCode::UNAUTHORIZED, "sign in or join as a guest first")
                .translated_as("nameless")
        };
        let (user, store) = (self.user.as_ref().ok_or_else(nameless)?, &self.site.store);
        self.site.limits.messages.count_user(self.address, user)?;
        let room = match to {
            Some(name) => Room::Person(store.user(name).await?.id),
            None => self.room(),
        };
        Ok(store.say(user.id, room, text).await?)
    }

    async fn command(&self, command: Command, shown: Option<&Table>) -> Result<()> {
        // Refused here, spectators never wait for the table's lock, nor make the players wait.
        let may_ask = |user: &&User| shown.is_some_and(|table| table.seat_of(user.id).is_some());
        let Some((user, table_id)) = self.user.as_ref().filter(may_ask).zip(self.table_id) else {
            return Err(Refusal::NotSeated.into());
        };
        self.site.limits.commands.count_user(self.address, user)?;
        let outcome = self.site.store.command_table(table_id, user.id, Some(self.tab), command).await;
        if let Err(arena_store::Error::DiskFull(_)) = outcome {
            self.site.presence.hold_clocks_until_there_is_room();
        }
        Ok(outcome?)
    }
}
