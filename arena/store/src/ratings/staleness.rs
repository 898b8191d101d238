//! When a stored table that lacks games is fitted again.

use arena_tournaments::WIDEST_CROSS_TABLE;

/// What a reader does about a large table that lacks its latest games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Staleness {
    /// For a page.
    Accept,
    /// For a script, which may just have had games played.
    Refit,
}

/// A table with more rows than this is large. Any other is fitted for its reader.
pub(crate) const SMALL_TABLE_ROWS: usize = WIDEST_CROSS_TABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FitAction {
    UseStored,
    Refit,
    /// While one reader fits, the others get the table of a moment ago.
    RefitUnlessBusy,
}

impl Staleness {
    pub(super) fn action(self, is_current: bool, is_large: bool) -> FitAction {
        match self {
            _ if is_current => FitAction::UseStored,
            Staleness::Refit => FitAction::Refit,
            Staleness::Accept if is_large => FitAction::UseStored,
            Staleness::Accept => FitAction::RefitUnlessBusy,
        }
    }
}

/// By the rows of its stored table, or without one, by its games.
pub(super) fn is_large_pool(rows: Option<usize>, rated_games: i64) -> bool {
    rows.map_or(rated_games > SMALL_TABLE_ROWS.pow(2) as i64, |rows| rows > SMALL_TABLE_ROWS)
}

#[test]
fn a_script_always_gets_every_game_and_a_page_never_waits_for_a_large_table() {
    use FitAction::*;
    let actions = |staleness: Staleness| {
        [(true, true), (false, true), (false, false)]
            .map(|(is_current, is_large)| staleness.action(is_current, is_large))
    };
    assert_eq!(actions(Staleness::Refit), [UseStored, Refit, Refit]);
    assert_eq!(actions(Staleness::Accept), [UseStored, UseStored, RefitUnlessBusy]);
    assert!(!is_large_pool(Some(SMALL_TABLE_ROWS), i64::MAX) && is_large_pool(None, i64::MAX));
}
