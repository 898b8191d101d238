//! The games of a run on this machine, as pages see them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use arena_playing::local::GameSpool;
use arena_records::Transcript;
use arena_store::{StoredGame, TournamentGame, Venue};
use arena_tournaments::RunResults;
use parking_lot::Mutex;

use crate::shared::error::{Result, WebError};
use crate::shared::language::Language;
use crate::tournaments::overview::data::ShownGames;
use crate::tournaments::overview::load::LocalRun;
use crate::tournaments::overview::query::{BOARDS, EntrantSearch, OverviewQuery};
use crate::tournaments::overview::view::{LATEST_GAMES, TournamentView};

/// Pages and scripts know a tournament by its id.
pub const TOURNAMENT_ID: i64 = 1;

/// A game's id is its number.
pub struct LocalViewer {
    pub(super) results: Arc<Mutex<RunResults>>,
    spool: Arc<GameSpool>,
    in_play: Mutex<BTreeMap<u32, Transcript>>,
    opened_at: Instant,
    /// The games that a resumed run began with.
    played_before: u32,
}

impl LocalViewer {
    pub(super) fn new(results: Arc<Mutex<RunResults>>, spool: Arc<GameSpool>) -> LocalViewer {
        let [played_before, _] = results.lock().progress();
        LocalViewer { results, spool, opened_at: Instant::now(), played_before, in_play: Mutex::default() }
    }

    /// Shows a game that is not over.
    pub fn show(&self, number: u32, transcript: &Transcript) {
        self.in_play.lock().insert(number, transcript.clone());
    }

    /// For a game that is now among the results.
    pub fn finish(&self, number: u32) {
        self.in_play.lock().remove(&number);
    }

    pub(super) fn game(&self, results: &RunResults, number: u32) -> Option<StoredGame> {
        let spooled = results.counts(number).then(|| self.spool.get(number)).transpose();
        let spooled = spooled.inspect_err(|error| tracing::error!("{error}")).ok()?;
        let (plan, record) = (results.plan(), spooled.as_ref());
        let transcript = record
            .map(|record| record.transcript.clone())
            .or_else(|| self.in_play.lock().get(&number).cloned())
            .filter(|_| number <= results.schedule().game_count())?;
        let scheduled = TournamentGame {
            tournament_id: TOURNAMENT_ID,
            tournament_name: plan.name.clone(),
            conditions: plan.conditions,
            entrants: results.entrants(number, &transcript),
        };
        Some(StoredGame {
            id: number.into(),
            number,
            venue: Venue::Tournament(scheduled),
            names: results.players(number, &transcript).map(str::to_owned),
            transcript,
            in_play: record.is_none(),
            verdict: record.map(|record| record.verdict),
            reason: record.and_then(|record| record.reason.clone()),
            finished_at: None,
        })
    }

    pub(super) fn overview(
        &self,
        query: OverviewQuery,
        search: &EntrantSearch,
        language: Language,
    ) -> TournamentView {
        let results = self.results.lock();
        let in_play: Vec<_> = self.in_play.lock().keys().take(BOARDS).copied().collect();
        let find = |number| self.game(&results, number);
        let games = ShownGames {
            in_play: in_play
                .into_iter()
                .filter_map(find)
                .filter(|game| game.in_play && !results.is_finished())
                .collect(),
            latest: results.played().rev().take(LATEST_GAMES).filter_map(find).collect(),
        };
        let run =
            LocalRun { id: TOURNAMENT_ID, results: &results, seconds_left: self.seconds_left(&results) };
        TournamentView::local(run, games, query, search, language)
    }

    /// At the mean speed since this process took the run up.
    fn seconds_left(&self, results: &RunResults) -> Option<u64> {
        let [played, expected] = results.progress();
        let each = self.opened_at.elapsed().checked_div(played - self.played_before)?;
        (!results.is_finished()).then(|| (each * (expected - played)).as_secs())
    }

    pub(super) fn find(&self, number: u32) -> Result<StoredGame> {
        self.game(&self.results.lock(), number).ok_or_else(WebError::no_such_address)
    }
}
