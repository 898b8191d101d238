//! What a page asks over its socket, and the answer. An answer without a refusal means that it is stored.

use std::net::IpAddr;

use actix_web::http::StatusCode;
use actix_web::web;
use arena_store::{ChatRoom, User};
use arena_tables::{Table, TableCommand, TableError};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::shared::error::{Result, WebError};
use crate::shared::language::Language;
use crate::shared::site::Site;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum SocketMessage {
    /// Asks only for the site's time.
    Ping,
    /// To everyone in the lobby, or at the table.
    Say {
        text: String,
        /// Refused, since what is meant for one person must not be said to all.
        to: Option<IgnoredAny>,
    },
    /// To the other person of the socket's conversation.
    Write { text: String },
    /// The page has shown its conversation up to this message.
    Read { through: i64 },
    #[serde(untagged)]
    Table(TableCommand),
}

/// The page that a socket is for. It alone decides who reads what is sent on the socket.
#[derive(Clone, Copy, PartialEq)]
pub enum SocketPage {
    Lobby,
    Table(i64),
    /// With the other person's id, on a conversation's page.
    Inbox(Option<i64>),
    Elsewhere,
}

/// Who is at the other end of a socket.
pub struct SocketClient {
    pub site: web::Data<Site>,
    pub user: Option<User>,
    pub address: Option<IpAddr>,
    pub language: Language,
    pub page: SocketPage,
    pub tab: i64,
}

impl SocketClient {
    pub fn user_id(&self) -> Option<i64> {
        self.user.as_ref().map(|user| user.id)
    }

    pub fn table_id(&self) -> Option<i64> {
        if let SocketPage::Table(id) = self.page { Some(id) } else { None }
    }

    pub fn room(&self) -> Option<ChatRoom> {
        self.table_id().map(ChatRoom::Table).or((self.page == SocketPage::Lobby).then_some(ChatRoom::Lobby))
    }

    /// `shown` is the table as the page has it.
    pub async fn answer(&self, text: &str, shown: Option<&Table>) -> Value {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        let outcome = match SocketMessage::deserialize(&message) {
            Ok(SocketMessage::Ping) => Ok(()),
            Ok(SocketMessage::Say { text, to }) => self.say(&text, to.is_some()).await,
            Ok(SocketMessage::Write { text }) => self.write(&text).await,
            Ok(SocketMessage::Read { through }) => self.read(through).await,
            Ok(SocketMessage::Table(command)) => self.command(command, shown).await,
            Err(_) => Err(WebError::invalid("the request cannot be read").translated_as("unreadable")),
        };
        let refusal =
            outcome.err().map(|error| json!({"key": error.key(), "sentence": error.sentence(self.language)}));
        json!({"answers": message["id"].as_u64(), "time": self.site.presence.site_time(), "refusal": refusal})
    }

    fn require_user(&self) -> Result<&User> {
        self.user.as_ref().ok_or_else(|| {
            WebError::new(StatusCode::UNAUTHORIZED, "sign in or join as a guest first")
                .translated_as("nameless")
        })
    }

    /// The other person's id.
    fn require_conversation(&self) -> Result<i64> {
        let SocketPage::Inbox(Some(other_id)) = self.page else { return Err(not_a_conversation()) };
        Ok(other_id)
    }

    async fn say(&self, text: &str, is_for_one: bool) -> Result<()> {
        let user = self.require_user()?;
        if is_for_one {
            return Err(not_a_conversation());
        }
        let no_chat = || WebError::invalid("this page has no public chat").translated_as("no-chat");
        let room = self.room().ok_or_else(no_chat)?;
        self.site.limits.messages.count_user(self.address, user)?;
        Ok(self.site.store.say(user.id, room, text).await?)
    }

    async fn write(&self, text: &str) -> Result<()> {
        let (user, other_id) = (self.require_user()?, self.require_conversation()?);
        self.site.limits.messages.count_user(self.address, user)?;
        Ok(self.site.store.write_to(user.id, other_id, text).await?)
    }

    async fn read(&self, through: i64) -> Result<()> {
        let (user, other_id) = (self.require_user()?, self.require_conversation()?);
        self.site.limits.commands.count_user(self.address, user)?;
        Ok(self.site.store.mark_read(user.id, other_id, through).await?)
    }

    async fn command(&self, command: TableCommand, shown: Option<&Table>) -> Result<()> {
        // Refused here, spectators never wait for the table's lock, nor make the players wait.
        let may_ask = |user: &&User| shown.is_some_and(|table| table.seat_of(user.id).is_some());
        let Some((user, table_id)) = self.user.as_ref().filter(may_ask).zip(self.table_id()) else {
            return Err(TableError::NotSeated.into());
        };
        self.site.limits.commands.count_user(self.address, user)?;
        let outcome = self.site.store.command_table(table_id, user.id, Some(self.tab), command).await;
        if let Err(arena_store::Error::DiskFull(_)) = outcome {
            self.site.presence.hold_clocks_until_there_is_room();
        }
        Ok(outcome?)
    }
}

fn not_a_conversation() -> WebError {
    WebError::invalid("a private message is written in its conversation, at /inbox")
        .translated_as("not-a-conversation")
}
