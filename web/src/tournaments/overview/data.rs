//! What the page is made from, in one shape whether it comes from the store or from a local run.

use arena_rules::Variant;
use arena_store::{Entrant, StoredGame, Tournament};
use arena_tournaments::{FaultLosses, OpeningResults, Standings, Tally, TournamentFormat};
use serde_json::Value;

pub struct OverviewData<'a> {
    /// With the fields of `tournament_row`.
    pub tournament: Value,
    pub format: TournamentFormat,
    pub variant: Variant,
    pub standings: &'a Standings,
    /// At least the part that the cross table shows.
    pub tally: &'a Tally,
    /// Empty for a local run, whose bots have no pages.
    pub entrants: &'a [Entrant],
    pub faults: Vec<&'a FaultLosses>,
    pub openings: Vec<OpeningResults>,
    pub nights: Vec<Tournament>,
}

#[derive(Default)]
pub struct ShownGames {
    pub in_play: Vec<StoredGame>,
    /// Finished, the latest first.
    pub latest: Vec<StoredGame>,
}

impl OverviewData<'_> {
    /// The list of the games between two entrants, if the reader may see it.
    pub fn games_between(&self, [a, b]: [usize; 2]) -> Option<String> {
        let id = &self.tournament["id"];
        (self.tournament["shows_games"] == true).then(|| format!("/games?tournament={id}&a={a}&b={b}"))
    }
}

/// How many entrants, from the first, play the rest and not each other.
pub fn challengers(format: TournamentFormat) -> usize {
    match format {
        TournamentFormat::Gauntlet { challengers } => challengers,
        TournamentFormat::Ladder => 1,
        _ => 0,
    }
}
