//! A tournament's table, as of one moment. Only while a large one runs may its standings be some seconds older.

use arena_tournaments::lifecycle::Status;
use arena_tournaments::{Standings, Tally};
use diesel_async::AsyncPgConnection;

use super::faults::load_faults;
use super::stored::{StandingsInputs, with_stale_standings};
use crate::queue::failed_games::load_set_aside;
use crate::ratings::fitting::{self, LargeFitGuard};
use crate::ratings::staleness::SMALL_TABLE_ROWS;
use crate::ratings::totals::{PairEntry, Scope};
use crate::tournaments::entering::entries::entrants_or_entries;
use crate::tournaments::entering::roster::roster_warning;
use crate::tournaments::rows::find_tournament;
use crate::{Access, Error, Result, Scoreboard, Store};

/// Where the standings come from.
enum Source {
    Stored(Box<Standings>),
    Totals(Vec<PairEntry>),
    /// They must be fitted, and the tournament is large.
    WaitForTheLock,
}

#[derive(Clone, Copy, PartialEq)]
enum Lag {
    WhileItRuns,
    Never,
}

impl Store {
    pub async fn scoreboard(&self, access: Access) -> Result<Scoreboard> {
        self.scoreboards.get(access, self.scoreboard_with(access, Lag::WhileItRuns)).await
    }

    /// The totals of the games among these entrants.
    pub async fn tally_among(&self, access: Access, entrants: &[usize]) -> Result<Tally> {
        let positions = entrants.iter().map(|&position| position as i64).collect();
        Scope::Tournament(access.id()).tally_among(&mut *self.connection().await?, positions).await
    }

    /// Brings the stored standings of the large ones among these up to date.
    pub(crate) async fn refit_tournaments(&self, ids: &[i64]) -> Result<()> {
        let ids = with_stale_standings(&mut *self.connection().await?, ids).await?;
        for id in ids {
            self.scoreboard_with(Access::full(id), Lag::Never).await?;
        }
        Ok(())
    }

    async fn scoreboard_with(&self, access: Access, lag: Lag) -> Result<Scoreboard> {
        let mut guard = None;
        loop {
            let (mut table, basis, source) = self.read_scoreboard(access, lag, guard.as_ref()).await?;
            let totals = match source {
                Source::Stored(standings) => return Ok(table.with_standings(*standings)),
                Source::Totals(totals) => totals,
                Source::WaitForTheLock => {
                    guard = Some(self.fit_locks.lock_for_large_table().await);
                    continue;
                }
            };
            let is_large = guard.is_some();
            let fit = move || {
                let tally = totals.into_iter().collect();
                (basis.fit(&tally), basis, (!is_large).then_some(tally))
            };
            let ((standings, basis, tally), _guard) = fitting::compute(guard, fit).await?;
            if is_large {
                basis.store(&mut *self.connection().await?, table.tournament.played, &standings).await?;
            }
            table.tally = tally;
            return Ok(table.with_standings(standings));
        }
    }

    /// All but the standings, and what those can be had from.
    async fn read_scoreboard(
        &self,
        access: Access,
        lag: Lag,
        guard: Option<&LargeFitGuard>,
    ) -> Result<(Scoreboard, StandingsInputs, Source)> {
        let id = access.id();
        let read_together = async |connection: &mut AsyncPgConnection| {
            let mut tournament = find_tournament(connection, access).await?;
            let entrants = entrants_or_entries(connection, &tournament).await?;
            if access.is_manager() && tournament.is_private {
                let strays = roster_warning(connection, &tournament, &entrants).await?;
                tournament.warnings.extend(strays);
            }
            let faults = load_faults(connection, id, &entrants).await?;
            let set_aside = load_set_aside(connection, id, &entrants, access.is_manager()).await?;
            tournament.seconds_left.take_if(|_| set_aside.is_holding_up);
            let basis = StandingsInputs::of(connection, &tournament, &entrants).await?;
            let is_large = tournament.started_at.is_some() && entrants.len() > SMALL_TABLE_ROWS;
            let may_lag =
                lag == Lag::WhileItRuns && tournament.status == Status::Running && !set_aside.is_holding_up;
            let stored = match is_large {
                true => basis.stored(connection, if may_lag { 0 } else { tournament.played }).await?,
                false => None,
            };
            let source = match stored {
                Some(standings) => Source::Stored(standings.into()),
                None if is_large && guard.is_none() => Source::WaitForTheLock,
                None => Source::Totals(Scope::Tournament(id).entries(connection).await?),
            };
            let (tally, standings) = (None, Standings::default());
            Ok::<_, Error>((
                Scoreboard { tournament, entrants, tally, standings, faults, set_aside },
                basis,
                source,
            ))
        };
        self.connection().await?.build_transaction().repeatable_read().read_only().run(read_together).await
    }
}
