//! What people's pages follow, besides a table itself.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use actix_web::web;
use arena_store::{Message, Room, Wakeup};
use serde_json::json;

use super::hub::{Feed, Topic};
use crate::Site;
use crate::assets::Parts;
use crate::error::Result;
use crate::language::Language;
use crate::views::{calls, inbox, lobby, notices, table};

/// However many come and go, a crowd is listed anew at most this often.
const CROWD_REST: Duration = Duration::from_secs(1);
const LOBBY_POLL: Duration = Duration::from_secs(5);
/// No wake-up tells of a spectator's new name, or of those whose server has stopped.
const AUDIENCE_POLL: Duration = Duration::from_secs(30);
const CHAT_REST: Duration = Duration::from_millis(100);
/// Each person has topics of their own, which must cost nothing while they are quiet.
const QUIET_POLL: Duration = Duration::from_secs(60);
pub const CHAT_LINES: usize = 100;

/// Parts of a page that the server renders.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Notices,
    Lobby,
    Audience(i64),
    Calls(i64, calls::Whereabouts),
    Unread(i64),
    Inbox(i64),
    /// As the first of these two users sees it.
    Conversation(i64, i64),
}

impl Topic for (Section, Language) {
    type State = Parts;

    fn wakeup(self) -> Wakeup {
        match self.0 {
            Section::Notices => Wakeup::Settings,
            Section::Lobby => Wakeup::Lobby,
            Section::Audience(table_id) => Wakeup::Audience(table_id),
            Section::Calls(user_id, _) => Wakeup::Person(user_id),
            Section::Unread(user_id) | Section::Inbox(user_id) | Section::Conversation(user_id, _) => {
                Wakeup::Inbox(user_id)
            }
        }
    }

    fn pace(self) -> (Duration, Duration) {
        match self.0 {
            Section::Lobby => (CROWD_REST, LOBBY_POLL),
            Section::Audience(_) => (CROWD_REST, AUDIENCE_POLL),
            Section::Notices
            | Section::Calls(..)
            | Section::Unread(_)
            | Section::Inbox(_)
            | Section::Conversation(..) => (CHAT_REST, QUIET_POLL),
        }
    }

    async fn load(self, site: &Site) -> Result<Parts> {
        let ((section, language), store) = (self, &site.store);
        let (names, values): (&[_], _) = match section {
            Section::Notices => (&["notices"], notices::values(&store.settings().await?)),
            Section::Lobby => (&["tables", "online"], lobby::values(store, language).await?),
            Section::Audience(table_id) => (&["audience"], table::audience(store, table_id).await?),
            Section::Calls(user_id, whereabouts) => {
                (&["calls"], calls::values(&store.tables_of(user_id).await?, user_id, whereabouts, language))
            }
            Section::Unread(user_id) => {
                (&["unread"], json!({"unread": inbox::unread(store, user_id).await?}))
            }
            Section::Inbox(user_id) => {
                (&["inbox"], json!({"inbox": inbox::list(store, user_id, None).await?}))
            }
            Section::Conversation(user_id, other_id) => {
                let conversation = inbox::conversation(store, user_id, other_id, None).await?;
                (&["correspondent", "conversation"], json!({"conversation": conversation}))
            }
        };
        site.assets.render_parts(language, names, &values)
    }
}

/// The lobby's lists as its sockets have them, so that a crowd's arrival costs one reading.
pub async fn lobby_parts(site: &web::Data<Site>, language: Language) -> Result<Arc<Parts>> {
    Ok(Feed::of(site, (Section::Lobby, language)).await?.latest())
}

impl Topic for Room {
    type State = Vec<Message>;

    fn wakeup(self) -> Wakeup {
        Wakeup::Chat(self)
    }

    fn pace(self) -> (Duration, Duration) {
        (CHAT_REST, QUIET_POLL)
    }

    async fn load(self, site: &Site) -> Result<Vec<Message>> {
        Ok(site.store.messages(self, CHAT_LINES as i64).await?)
    }
}

/// The users whom this one has blocked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockedBy(pub i64);

impl Topic for BlockedBy {
    type State = HashSet<i64>;

    fn wakeup(self) -> Wakeup {
        Wakeup::Person(self.0)
    }

    fn pace(self) -> (Duration, Duration) {
        (CHAT_REST, QUIET_POLL)
    }

    async fn load(self, site: &Site) -> Result<HashSet<i64>> {
        Ok(site.store.blocked(self.0).await?.into_iter().map(|user| user.id).collect())
    }
}
