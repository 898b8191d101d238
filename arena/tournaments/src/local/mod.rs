//! A tournament on this machine, with no database.

mod folder;

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;

use arena_sandbox::{HostFault, Program};

pub use folder::{Folder, FolderError};

use crate::plan::Plan;
use crate::{Fixture, Game, GameRecord, Priority, game_threads};

/// How often a game is begun before a fault of the host's ends the run.
const ATTEMPTS: usize = 3;

/// Plays the games whose numbers are not `already_played`, and hands each to `finished` as it ends.
/// `programs` holds one for each of the plan's bots.
pub fn play<E: From<HostFault>>(
    plan: &Plan,
    programs: &[Program],
    jobs: usize,
    already_played: impl Fn(u32) -> bool + Sync,
    mut finished: impl FnMut(Fixture, GameRecord) -> Result<(), E>,
) -> Result<(), E> {
    let threads =
        game_threads(jobs, Priority::Normal).map_err(|error| HostFault::Runtime(error.to_string()))?;
    let next_number = AtomicU32::new(1);
    let (next_number, already_played) = (&next_number, &already_played);
    threads.in_place_scope(|scope| {
        // Dropping the receiver, at the end or on an error, is what stops the threads.
        let (sender, receiver) = mpsc::sync_channel(4 * jobs);
        scope.spawn_broadcast(move |_, _| {
            let numbers = std::iter::repeat_with(|| next_number.fetch_add(1, Ordering::Relaxed));
            let numbers = numbers.take_while(|&number| number <= plan.schedule.game_count());
            let fixtures =
                numbers.filter(|&number| !already_played(number)).map(|number| plan.schedule.fixture(number));
            for fixture in fixtures {
                let attempt = || play_fixture(plan, programs, &fixture);
                let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                if sender.send((fixture, record)).is_err() {
                    return;
                }
            }
        });
        receiver.into_iter().try_for_each(|(fixture, record)| finished(fixture, record?))
    })
}

fn play_fixture(plan: &Plan, programs: &[Program], fixture: &Fixture) -> Result<GameRecord, HostFault> {
    let programs = fixture.entrants.map(|entrant| &programs[entrant]);
    Game::scheduled(plan.conditions, plan.seed, fixture.number, plan.opening(fixture), programs)?.play(|_| {})
}
