//! Who may see a tournament, and who may run it. To others, a private one does not exist.

use diesel::dsl::{exists, sql};
use diesel::expression::SqlLiteral;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use diesel_async::RunQueryDsl;

use crate::schema::{games, named_games, tournaments};
use crate::{Refusal, Result, Role, Store, User};

/// Proof that a reader may see a tournament. All visitors have equal ones, and so have all who manage it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    id: i64,
    is_manager: bool,
    is_private: bool,
}

impl Access {
    pub(crate) fn full(id: i64) -> Access {
        Access { id, is_manager: true, is_private: true }
    }

    pub fn id(self) -> i64 {
        self.id
    }

    /// The reader is its organizer, or an admin.
    pub fn is_manager(self) -> bool {
        self.is_manager
    }

    /// It is more than a visitor has, and so can be lost.
    pub fn is_personal(self) -> bool {
        self.is_manager || self.is_private
    }

    /// The tournament's id, for one who may run it.
    pub(super) fn managed_id(self) -> Result<i64> {
        if self.is_manager { Ok(self.id) } else { Err(Refusal::NotTheOrganizer.into()) }
    }
}

pub(super) fn manages(reader: Option<&User>, (organizer_id, is_placement): (i64, bool)) -> bool {
    reader.is_some_and(|reader| match reader.role {
        Role::Admin => true,
        Role::Organizer => reader.id == organizer_id && !is_placement,
        Role::Player | Role::Guest => false,
    })
}

/// A condition on `tournaments`.
pub(crate) fn is_visible_to(reader: Option<&User>) -> SqlLiteral<Bool> {
    sql(&visibility(reader))
}

/// The same, as SQL. A placement is hidden for the sake of a private bot in it. Where nobody enters bots, and so
/// nobody joins, the owners of those that were made to play may see how they do.
pub(crate) fn visibility(reader: Option<&User>) -> String {
    let id = reader.map_or(0, |reader| reader.id);
    let is_public = format!(
        "(NOT tournaments.is_private AND NOT (tournaments.is_placement AND EXISTS (
            SELECT FROM entrants AS placed JOIN named_versions AS its ON its.id = placed.version_id
            WHERE placed.tournament_id = tournaments.id AND its.is_private AND its.owner_id <> {id})))"
    );
    let home = "coalesce(tournaments.series_id, tournaments.id)";
    match reader.map(|reader| reader.role) {
        None => is_public,
        Some(Role::Admin) => "true".into(),
        Some(role) => format!(
            "({is_public} OR (tournaments.organizer_id = {id} AND NOT tournaments.is_placement AND {})
            OR EXISTS (SELECT FROM admitted WHERE tournament_id = {home} AND user_id = {id})
            OR (tournaments.bots_per_owner IS NULL AND EXISTS (
                SELECT FROM entries JOIN named_versions ON named_versions.id = version_id
                WHERE tournament_id = {home} AND owner_id = {id})))",
            role == Role::Organizer
        ),
    }
}

impl Store {
    pub async fn access(&self, id: i64, reader: Option<&User>) -> Result<Access> {
        let visible = tournaments::table
            .find(id)
            .filter(is_visible_to(reader))
            .select(((tournaments::organizer_id, tournaments::is_placement), tournaments::is_private));
        let found = visible.first(&mut self.connection().await?).await.optional()?;
        let (organizer, is_private) = found.ok_or(Refusal::NoSuchTournament { id })?;
        Ok(Access { id, is_manager: manages(reader, organizer), is_private })
    }

    /// Refuses a game of a tournament that is private to others, or whose openings are still secret.
    pub async fn check_game(&self, id: i64, reader: Option<&User>) -> Result<()> {
        let game = named_games::table.filter(named_games::id.eq(id)).select(named_games::tournament_id);
        let found: Option<Option<i64>> = game.first(&mut self.connection().await?).await.optional()?;
        let Some(tournament_id) = found.ok_or(Refusal::NoSuchGame { id })? else {
            return self.check_table_game(id, reader).await;
        };
        match self.access(tournament_id, reader).await {
            Ok(access) => self.check_games(access).await,
            Err(crate::Error::Refused(_)) => {
                // A placement is hidden for one private bot's sake, but its other games are not.
                let listed = diesel::select(exists(games::table.find(id).filter(games::is_listed)));
                let is_listed = listed.get_result(&mut self.connection().await?).await?;
                if is_listed { Ok(()) } else { Err(Refusal::NoSuchGame { id }.into()) }
            }
            Err(error) => Err(error),
        }
    }

    pub(crate) async fn check_games(&self, access: Access) -> Result<()> {
        if self.tournament(access).await?.shows_games() {
            Ok(())
        } else {
            Err(Refusal::GamesAreSecret.into())
        }
    }
}
