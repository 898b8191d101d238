//! The versions that play in a tournament which has started.

use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::rows::find_tournament;
use crate::schema::{entrants, named_versions};
use crate::{Access, Assignment, Entrant, Result, Store, Version};

impl Store {
    /// For workers, and for a reader whose right to the games has been checked.
    pub async fn assignment(&self, tournament_id: i64) -> Result<Assignment> {
        let connection = &mut *self.connection().await?;
        let tournament = find_tournament(connection, Access::full(tournament_id)).await?;
        Ok(Assignment { tournament, entrants: load_entrants(connection, tournament_id).await? })
    }
}

/// By position.
pub(super) async fn load_entrants(connection: &mut AsyncPgConnection, id: i64) -> Result<Vec<Entrant>> {
    let query = entrants::table.inner_join(named_versions::table).filter(entrants::tournament_id.eq(id));
    let columns = (entrants::name, Version::as_select(), entrants::is_by_owner, entrants::file);
    Ok(query.order(entrants::position).select(columns).load(connection).await?)
}

/// At the positions from `first`.
pub(super) async fn add_entrants(
    connection: &mut AsyncPgConnection,
    id: i64,
    first: usize,
    field: &[Entrant],
) -> Result<()> {
    let rows = (first as i32..).zip(field).map(|(position, entrant)| {
        (
            entrants::tournament_id.eq(id),
            entrants::position.eq(position),
            entrants::name.eq(entrant.name.clone()),
            entrants::version_id.eq(entrant.bot.id),
            entrants::is_by_owner.eq(entrant.is_by_owner),
            entrants::file.eq(entrant.file.clone()),
        )
    });
    diesel::insert_into(entrants::table).values(rows.collect::<Vec<_>>()).execute(connection).await?;
    Ok(())
}
