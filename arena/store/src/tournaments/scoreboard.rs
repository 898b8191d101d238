//! A tournament's table, as of one moment. Only while a large one runs may its standings be some seconds older.

use arena_tournaments::{Faults, Standings, Tally, identical_modules};
use chrono::Utc;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::fits::{self, Basis};
use super::{Access, Status, Tournament, entries, faults, find, meters, roster};
use crate::fitting::{self, FEW, Turn};
use crate::schema::{entrants, named_versions};
use crate::totals::{Entry, Scope};
use crate::{Assignment, Error, Result, SetAside, Store, Version, setbacks};

#[derive(Clone, Debug, Queryable)]
pub struct Entrant {
    pub name: String,
    pub bot: Version,
    /// Its owner entered it, and so lets the organizer have its module and its logs.
    pub is_by_owner: bool,
    /// The path by which the tournament file gave it. In a scoreboard, only for the organizer.
    pub file: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub tournament: Tournament,
    /// Before the start, those who would play if it were now.
    pub entrants: Vec<Entrant>,
    /// `None` in a large tournament, of which [`Store::tally_among`] reads a part.
    pub tally: Option<Tally>,
    pub standings: Standings,
    pub faults: Vec<Faults>,
    pub set_aside: SetAside,
}

impl Scoreboard {
    pub fn cross_table(&self) -> Option<Vec<Vec<[u64; 3]>>> {
        self.standings.cross_table(self.tally.as_ref()?)
    }

    /// With the warnings that are not the fit's, and with nothing that is still secret.
    fn with_standings(mut self, standings: Standings) -> Scoreboard {
        let Scoreboard { tournament, entrants, faults, .. } = &mut self;
        if !tournament.shows_games() {
            // A reason may quote a move, or the bot's own words.
            faults.iter_mut().for_each(|faults| faults.reason = "did what stays secret until the end".into());
        }
        let modules =
            entrants.iter().map(|Entrant { name, bot, .. }| (name.as_str(), bot.bot(), bot.sha256.as_str()));
        // Who copied from whom is the organizer's business.
        let tells_copies = tournament.is_read_by_manager && !tournament.is_placement;
        let copies = if tells_copies { identical_modules(modules) } else { Vec::new() };
        let warnings = [&tournament.warnings[..], &copies, meters::warning(tournament).as_slice()].concat();
        if !tournament.is_read_by_manager {
            for entrant in entrants {
                entrant.bot.hide_hash();
                entrant.file = None;
            }
        }
        Scoreboard { standings: standings.with_warnings(&warnings), ..self }
    }
}

/// Where the standings come from.
enum Source {
    Stored(Box<Standings>),
    Totals(Vec<Entry>),
    /// They must be fitted, and the tournament is large.
    WaitForATurn,
}

#[derive(Clone, Copy, PartialEq)]
enum Lag {
    WhileItRuns,
    Never,
}

impl Store {
    /// For workers, and for a reader whose right to the games has been checked.
    pub async fn assignment(&self, tournament_id: i64) -> Result<Assignment> {
        let connection = &mut *self.connection().await?;
        let tournament = find(connection, Access::full(tournament_id)).await?;
        Ok(Assignment { tournament, entrants: entrants(connection, tournament_id).await? })
    }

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
        let ids = fits::behind(&mut *self.connection().await?, ids).await?;
        for id in ids {
            self.scoreboard_with(Access::full(id), Lag::Never).await?;
        }
        Ok(())
    }

    async fn scoreboard_with(&self, access: Access, lag: Lag) -> Result<Scoreboard> {
        let mut turn = None;
        loop {
            let (mut table, basis, source) = self.read_scoreboard(access, lag, turn.as_ref()).await?;
            let totals = match source {
                Source::Stored(standings) => return Ok(table.with_standings(*standings)),
                Source::Totals(totals) => totals,
                Source::WaitForATurn => {
                    turn = Some(self.fitting.for_a_large_table().await);
                    continue;
                }
            };
            let is_large = turn.is_some();
            let fit = move || {
                let tally = totals.into_iter().collect();
                (basis.fit(&tally), basis, (!is_large).then_some(tally))
            };
            let ((standings, basis, tally), _turn) = fitting::compute(turn, fit).await?;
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
        turn: Option<&Turn>,
    ) -> Result<(Scoreboard, Basis, Source)> {
        let id = access.id();
        let read_together = async |connection: &mut AsyncPgConnection| {
            let mut tournament = find(connection, access).await?;
            let entrants = field(connection, &tournament).await?;
            if access.is_manager() && tournament.is_private {
                let strays = roster::warning(connection, &tournament, &entrants).await?;
                tournament.warnings.extend(strays);
            }
            let faults = faults::of(connection, id, &entrants).await?;
            let set_aside = setbacks::of(connection, id, &entrants, access.is_manager()).await?;
            tournament.seconds_left.take_if(|_| set_aside.is_holding_up);
            let basis = Basis::of(connection, &tournament, &entrants).await?;
            let is_large = tournament.started_at.is_some() && entrants.len() > FEW;
            let may_lag =
                lag == Lag::WhileItRuns && tournament.status == Status::Running && !set_aside.is_holding_up;
            let stored = match is_large {
                true => basis.stored(connection, if may_lag { 0 } else { tournament.played }).await?,
                false => None,
            };
            let source = match stored {
                Some(standings) => Source::Stored(standings.into()),
                None if is_large && turn.is_none() => Source::WaitForATurn,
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

/// The entrants, or before the start those who would be.
pub(super) async fn field(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
) -> Result<Vec<Entrant>> {
    match tournament.started_at {
        Some(_) => entrants(connection, tournament.id).await,
        None => {
            let entries = entries::field(connection, tournament, Utc::now()).await?;
            Ok(entries.into_iter().map(|entry| entry.entrant).collect())
        }
    }
}

/// By position.
pub(super) async fn entrants(connection: &mut AsyncPgConnection, id: i64) -> Result<Vec<Entrant>> {
    let query = entrants::table.inner_join(named_versions::table).filter(entrants::tournament_id.eq(id));
    let columns = (entrants::name, Version::as_select(), entrants::is_by_owner, entrants::file);
    Ok(query.order(entrants::position).select(columns).load(connection).await?)
}
