//! From the entries to a first schedule.

use arena_sdk::Rng;

use crate::limits::MAX_GAMES;
use crate::{Schedule, TournamentFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartError {
    TooFewEntrants,
    TooManyGames,
}

/// The entrants' order is the seeding, which must not reward entering early.
pub fn draw_seeding<T>(entered: &mut [T], seed: u64) {
    let mut lot = Rng::new(seed);
    entered.sort_by_cached_key(|_| lot.next_u64());
}

pub fn first_schedule(
    format: TournamentFormat,
    entrants: usize,
    games_per_pair: u32,
) -> Result<Schedule, StartError> {
    match Schedule::most_games(format, entrants, games_per_pair) {
        0 => Err(StartError::TooFewEntrants),
        most if most > MAX_GAMES.into() => Err(StartError::TooManyGames),
        _ => Ok(Schedule::new(format, entrants, games_per_pair)),
    }
}

/// If the schedule has fewer rounds than were asked for.
pub fn rounds_warning(asked: TournamentFormat, schedule: &Schedule, entrants: usize) -> Option<String> {
    match (asked, schedule.format()) {
        (
            TournamentFormat::Swiss { rounds: Some(asked) },
            TournamentFormat::Swiss { rounds: Some(rounds) },
        ) if rounds < asked => Some(format!("{entrants} bots can play only {rounds} of the {asked} rounds.")),
        _ => None,
    }
}

#[test]
fn a_field_may_be_too_small_for_a_game_or_for_its_rounds_or_too_large() {
    assert_eq!(first_schedule(TournamentFormat::RoundRobin, 1, 2), Err(StartError::TooFewEntrants));
    assert_eq!(first_schedule(TournamentFormat::RoundRobin, 3, MAX_GAMES), Err(StartError::TooManyGames));
    let swiss = TournamentFormat::Swiss { rounds: Some(5) };
    let warns =
        |entrants| rounds_warning(swiss, &first_schedule(swiss, entrants, 2).unwrap(), entrants).is_some();
    assert!(warns(4) && !warns(16));
}
