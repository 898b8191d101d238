//! Which bot a tournament may be given. A private one plays only in private tournaments.

use arena_rules::Game;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::lookup::{no_such_bot, resolve_version, versions_of};
use super::visibility::keep_visible;
use crate::schema::admitted;
use crate::{Error, Result, StoreRefusal, User, Version};

pub(crate) struct EntryLookup<'a> {
    pub user: &'a User,
    pub game: Game,
    pub is_private: bool,
    /// Given for its organizer, who may also name the private bots of those who have joined it.
    pub tournament_id: Option<i64>,
}

impl EntryLookup<'_> {
    /// As [`resolve_version`], but to one who may not know of it, a private bot does not exist.
    pub async fn resolve(
        &self,
        connection: &mut AsyncPgConnection,
        owner: &str,
        name: &str,
        number: Option<i32>,
    ) -> Result<Version> {
        let all = versions_of(connection, owner, name).await?;
        let Some(bot) = all.first().filter(|bot| bot.is_private).cloned() else {
            return resolve_version(connection, owner, name, number, self.game).await;
        };
        let member = admitted::table.find((self.tournament_id.unwrap_or_default(), bot.owner_id));
        let is_a_members =
            diesel::select(exists(member.filter(admitted::has_joined))).get_result(connection).await?;
        let known = if is_a_members { all } else { keep_visible(connection, all, Some(self.user)).await? };
        let mut asked = known.iter().filter(|version| number.is_none_or(|number| number == version.number));
        match asked.clone().find(|version| version.plays(self.game)).or(asked.next()) {
            None => Err(Error::Invalid(no_such_bot(owner, name).to_string())),
            Some(_) if !self.is_private => Err(StoreRefusal::BotIsPrivate { bot: bot.bot() }.into()),
            Some(version) => resolve_version(connection, owner, name, Some(version.number), self.game).await,
        }
    }
}
