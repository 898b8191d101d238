//! Who may see a tournament, and who may run it. To others, a private one does not exist.

use diesel::dsl::sql;
use diesel::expression::SqlLiteral;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use diesel_async::RunQueryDsl;

use crate::schema::{named_games, tournaments};
use crate::{Refusal, Result, Role, Store, User};

/// Proof that a reader may see a tournament. All visitors have equal ones, and so have all who manage it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    id: i64,
    is_manager: bool,
}

impl Access {
    pub(crate) fn full(id: i64) -> Access {
        Access { id, is_manager: true }
    }

    pub fn id(self) -> i64 {
        self.id
    }

    /// The reader is its organizer, or an admin.
    pub fn is_manager(self) -> bool {
        self.is_manager
    }

    /// The tournament's id, for one who may run it.
    pub(super) fn managed_id(self) -> Result<i64> {
        if self.is_manager { Ok(self.id) } else { Err(Refusal::NotTheOrganizer.into()) }
    }
}

pub(super) fn manages(reader: Option<&User>, (organizer_id, is_placement): (i64, bool)) -> bool {
    reader.is_some_and(|reader| (reader.id == organizer_id && !is_placement) || reader.role == Role::Admin)
}

/// A condition on `tournaments`.
pub(super) fn is_visible_to(reader: Option<&User>) -> SqlLiteral<Bool> {
    let home = "coalesce(tournaments.series_id, tournaments.id)";
    sql(&match reader {
        None => "NOT tournaments.is_private".into(),
        Some(User { role: Role::Admin, .. }) => "true".into(),
        Some(User { id, .. }) => format!(
            "(NOT tournaments.is_private OR tournaments.organizer_id = {id}
            OR EXISTS (SELECT FROM members WHERE tournament_id = {home} AND user_id = {id})
            OR EXISTS (SELECT FROM roster JOIN users AS reader ON reader.name_key = user_key
                WHERE tournament_id = {home} AND reader.id = {id})
            OR EXISTS (SELECT FROM entries JOIN named_versions ON named_versions.id = version_id
                WHERE tournament_id = {home} AND owner_id = {id}))"
        ),
    })
}

impl Store {
    pub async fn access(&self, id: i64, reader: Option<&User>) -> Result<Access> {
        let visible = tournaments::table
            .find(id)
            .filter(is_visible_to(reader))
            .select((tournaments::organizer_id, tournaments::is_placement));
        let found = visible.first(&mut self.connection().await?).await.optional()?;
        Ok(Access { id, is_manager: manages(reader, found.ok_or(Refusal::NoSuchTournament { id })?) })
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
            Err(crate::Error::Refused(_)) => Err(Refusal::NoSuchGame { id }.into()),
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
