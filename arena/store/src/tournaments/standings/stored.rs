//! Standings from totals, and the stored standings of large tournaments.

use arena_ratings::Anchor;
use arena_tournaments::{Schedule, Standings, Tally, sha256};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Integer, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::database::sql::Id;
use crate::ratings::staleness::SMALL_TABLE_ROWS;
use crate::schema::tournament_fits;
use crate::tournaments::setup;
use crate::{Entrant, Error, Result, Tournament};

/// All that a tournament's standings follow from, besides its totals.
pub(super) struct StandingsInputs {
    tournament_id: i64,
    names: Vec<String>,
    schedule: Schedule,
    anchor: Option<Anchor>,
}

impl StandingsInputs {
    pub async fn of(
        connection: &mut AsyncPgConnection,
        tournament: &Tournament,
        entrants: &[Entrant],
    ) -> Result<StandingsInputs> {
        let schedule = setup::schedule(connection, tournament.id).await?;
        Ok(StandingsInputs {
            tournament_id: tournament.id,
            names: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            schedule: schedule.unwrap_or_else(|| Schedule::unstarted(tournament.format, entrants.len())),
            anchor: setup::anchor(connection, tournament.id).await?,
        })
    }

    pub fn fit(&self, tally: &Tally) -> Standings {
        Standings::new(&self.names, tally, &self.schedule, self.anchor)
    }

    /// The stored standings, if they have this basis and at least so many games.
    pub async fn stored(
        &self,
        connection: &mut AsyncPgConnection,
        least_played: i32,
    ) -> Result<Option<Standings>> {
        let own =
            tournament_fits::table.find(self.tournament_id).filter(tournament_fits::basis.eq(self.hash()?));
        let recent = own.filter(tournament_fits::played.ge(least_played)).select(tournament_fits::standings);
        let stored: Option<String> = recent.first(connection).await.optional()?;
        let standings = stored.and_then(|stored| serde_json::from_str(&stored).ok());
        Ok(standings.map(|standings| self.named(standings, |entrant| self.names[entrant].clone())))
    }

    /// Without the names, which a deleted account must not leave behind.
    pub async fn store(
        &self,
        connection: &mut AsyncPgConnection,
        played: i32,
        standings: &Standings,
    ) -> Result<()> {
        let nameless = self.named(standings.clone(), |_| String::new());
        diesel::sql_query(
            "INSERT INTO tournament_fits AS kept VALUES ($1, $2, $3, $4) ON CONFLICT (tournament_id)
             DO UPDATE SET basis = $2, played = $3, standings = $4 WHERE kept.played <= $3",
        )
        .bind::<BigInt, _>(self.tournament_id)
        .bind::<Text, _>(self.hash()?)
        .bind::<Integer, _>(played)
        .bind::<Text, _>(serde_json::to_string(&nameless).map_err(Error::internal)?)
        .execute(connection)
        .await?;
        Ok(())
    }

    fn named(&self, mut standings: Standings, name_of: impl Fn(usize) -> String) -> Standings {
        standings.standings.iter_mut().for_each(|row| row.name = name_of(row.entrant));
        standings.anchor = standings.anchor.and(self.anchor).map(|anchor| name_of(anchor.player));
        standings
    }

    /// With the arena's version, so that a corrected fit reaches old tournaments too.
    fn hash(&self) -> Result<String> {
        let anchor = self.anchor.map(|anchor| (anchor.player, anchor.elo));
        let all = (env!("CARGO_PKG_VERSION"), self.names.len(), &self.schedule, anchor);
        Ok(sha256(&serde_json::to_vec(&all).map_err(Error::internal)?))
    }
}

/// Those of these tournaments that are large, and whose stored standings lack games.
pub(super) async fn with_stale_standings(
    connection: &mut AsyncPgConnection,
    ids: &[i64],
) -> Result<Vec<i64>> {
    let query = diesel::sql_query(
        "SELECT id FROM tournaments WHERE id = ANY ($1)
             AND EXISTS (SELECT FROM entrants WHERE tournament_id = id AND position = $2)
             AND NOT EXISTS (SELECT FROM tournament_fits WHERE tournament_id = id AND played = tournaments.played)",
    );
    let query = query.bind::<Array<BigInt>, _>(ids).bind::<Integer, _>(SMALL_TABLE_ROWS as i32);
    Ok(query.load(connection).await?.into_iter().map(|Id { id }| id).collect())
}
