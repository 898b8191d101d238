//! A tournament's table, as of one moment.

use arena_tournaments::{Faults, Schedule, Standings, Tally, identical_modules};
use chrono::Utc;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use super::{Access, Tournament, entries, faults, find, meters, setup};
use crate::schema::{entrants, named_versions};
use crate::totals::Scope;
use crate::{Assignment, Error, Result, SetAside, Store, Version, setbacks};

#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    pub bot: Version,
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub tournament: Tournament,
    /// Before the start, those who would play if it were now.
    pub entrants: Vec<Entrant>,
    pub tally: Tally,
    pub standings: Standings,
    pub faults: Vec<Faults>,
    pub set_aside: SetAside,
}

impl Scoreboard {
    pub fn cross_table(&self) -> Option<Vec<Vec<[u64; 3]>>> {
        self.standings.cross_table(&self.tally)
    }
}

impl Store {
    /// For workers, and for a reader whose right to the games has been checked.
    pub async fn assignment(&self, tournament_id: i64) -> Result<Assignment> {
        let connection = &mut *self.connection().await?;
        let tournament = find(connection, Access::full(tournament_id)).await?;
        Ok(Assignment { tournament, entrants: entrants(connection, tournament_id).await? })
    }

    pub async fn scoreboard(&self, access: Access) -> Result<Scoreboard> {
        let id = access.id();
        let read_together = async |connection: &mut AsyncPgConnection| {
            let mut tournament = find(connection, access).await?;
            let entrants = field(connection, &tournament).await?;
            let (tally, faults) = (
                Scope::Tournament(id).tally(connection).await?,
                faults::of(connection, id, &entrants).await?,
            );
            let set_aside = setbacks::of(connection, id, &entrants, access.is_manager()).await?;
            tournament.seconds_left.take_if(|_| set_aside.is_holding_up);
            let standings = Standings::default();
            let table = Scoreboard { tournament, entrants, tally, standings, faults, set_aside };
            Ok::<_, Error>((
                table,
                setup::schedule(connection, id).await?,
                setup::anchor(connection, id).await?,
            ))
        };
        let (mut table, schedule, anchor) = self
            .connection()
            .await?
            .build_transaction()
            .repeatable_read()
            .read_only()
            .run(read_together)
            .await?;
        if !table.tournament.shows_games() {
            // A reason may quote a move, or the bot's own words.
            table
                .faults
                .iter_mut()
                .for_each(|faults| faults.reason = "did what stays secret until the end".into());
        }
        let fit = move || {
            let Scoreboard { tournament, entrants, tally, .. } = &table;
            let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
            let schedule = schedule.unwrap_or_else(|| Schedule::unstarted(tournament.format, names.len()));
            let modules =
                entrants.iter().map(|Entrant { name, bot }| (name.as_str(), bot.bot(), bot.sha256.as_str()));
            let copies = if tournament.is_placement { Vec::new() } else { identical_modules(modules) };
            let warnings =
                [&tournament.warnings[..], &copies, meters::warning(tournament).as_slice()].concat();
            table.standings = Standings::new(&names, tally, &schedule, anchor).with_warnings(&warnings);
            table
        };
        tokio::task::spawn_blocking(fit).await.map_err(Error::internal)
    }
}

/// The entrants, or before the start those who would be.
pub(super) async fn field(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
) -> Result<Vec<Entrant>> {
    match tournament.started_at {
        Some(_) => entrants(connection, tournament.id).await,
        None => Ok(entries::field(connection, tournament, Utc::now()).await?.0),
    }
}

/// By position.
pub(super) async fn entrants(connection: &mut AsyncPgConnection, id: i64) -> Result<Vec<Entrant>> {
    let query = entrants::table.inner_join(named_versions::table).filter(entrants::tournament_id.eq(id));
    let rows = query
        .order(entrants::position)
        .select((entrants::name, Version::as_select()))
        .load(connection)
        .await?;
    Ok(rows.into_iter().map(|(name, bot)| Entrant { name, bot }).collect())
}
