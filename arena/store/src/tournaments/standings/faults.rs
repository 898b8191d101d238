//! Running counts of the games that each entrant lost by a fault.

use arena_tournaments::{FaultCounter, FaultLosses};
use diesel::dsl::case_when;
use diesel::prelude::*;
use diesel::upsert::excluded;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::tournament_faults::dsl::{
    ending, entrant, first_game, games, reason, tournament_faults, tournament_id,
};
use crate::{Entrant, Error, Result};

pub(crate) async fn add_faults(
    connection: &mut AsyncPgConnection,
    id: i64,
    count: &FaultCounter,
) -> Result<()> {
    let row = |faults: &FaultLosses| {
        let key =
            (tournament_id.eq(id), entrant.eq(faults.entrant as i32), ending.eq(faults.ending.to_string()));
        (
            key,
            games.eq(faults.games as i32),
            first_game.eq(faults.first_game as i32),
            reason.eq(faults.reason.clone()),
        )
    };
    let is_earlier = || excluded(first_game).lt(first_game);
    diesel::insert_into(tournament_faults)
        .values(count.iter().map(row).collect::<Vec<_>>())
        .on_conflict((tournament_id, entrant, ending))
        .do_update()
        .set((
            games.eq(games + excluded(games)),
            first_game.eq(case_when(is_earlier(), excluded(first_game)).otherwise(first_game)),
            reason.eq(case_when(is_earlier(), excluded(reason)).otherwise(reason)),
        ))
        .execute(connection)
        .await?;
    Ok(())
}

/// By entrant, then by ending.
pub(super) async fn load_faults(
    connection: &mut AsyncPgConnection,
    id: i64,
    entrants: &[Entrant],
) -> Result<Vec<FaultLosses>> {
    let query =
        tournament_faults.filter(tournament_id.eq(id)).select((entrant, ending, games, first_game, reason));
    let rows: Vec<(i32, String, i32, i32, String)> = query.load(connection).await?;
    let read = rows.into_iter().map(|(position, kind, count, first, first_reason)| {
        Ok(FaultLosses {
            name: entrants[position as usize].name.clone(),
            entrant: position as usize,
            ending: kind.parse().map_err(Error::internal)?,
            games: count as u32,
            first_game: first as u32,
            reason: first_reason,
        })
    });
    let mut all = read.collect::<Result<Vec<_>>>()?;
    all.sort_by_key(|faults| (faults.entrant, faults.ending));
    Ok(all)
}
