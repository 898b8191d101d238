//! Who may see a tournament. To others, a private one does not exist.

use diesel::dsl::sql;
use diesel::expression::SqlLiteral;
use diesel::prelude::*;
use diesel::sql_types::Bool;
use diesel_async::RunQueryDsl;

use super::access::manages;
use crate::schema::tournaments;
use crate::{Access, Result, Role, Store, StoreRefusal, User};

/// A condition on `tournaments`.
pub(crate) fn is_visible_to(reader: Option<&User>) -> SqlLiteral<Bool> {
    sql(&visibility_sql(reader))
}

/// The same, as SQL. A placement is hidden for the sake of a private bot in it. Where nobody enters bots, and so
/// nobody joins, the owners of those that were made to play may see how they do.
pub(crate) fn visibility_sql(reader: Option<&User>) -> String {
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
        let (organizer, is_private) = found.ok_or(StoreRefusal::NoSuchTournament { id })?;
        Ok(Access::new(id, manages(reader, organizer), is_private))
    }
}
