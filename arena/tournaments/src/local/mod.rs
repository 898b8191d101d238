//! A tournament on this machine, with no database.

mod folder;
mod scorebook;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use arena_sandbox::{HostFault, Program};

pub use folder::{Folder, FolderError};
pub use scorebook::Scorebook;

use crate::plan::Plan;
use crate::{Game, GameRecord, Priority, game_threads};

/// How often a game is begun before a fault of the host's ends the run.
const ATTEMPTS: usize = 3;

/// Plays the games with these numbers, and hands each to `finished` as it ends.
/// `programs` holds one for each of the plan's bots.
pub fn play<E: From<HostFault>>(
    plan: &Plan,
    programs: &[Program],
    jobs: usize,
    numbers: &[u32],
    mut finished: impl FnMut(u32, GameRecord) -> Result<(), E>,
) -> Result<(), E> {
    let threads =
        game_threads(jobs, Priority::Normal).map_err(|error| HostFault::Runtime(error.to_string()))?;
    let taken = &AtomicUsize::new(0);
    threads.in_place_scope(|scope| {
        // An error drops the receiver, which stops the threads.
        let (sender, receiver) = mpsc::sync_channel(4 * jobs);
        scope.spawn_broadcast(move |_, _| {
            while let Some(&number) = numbers.get(taken.fetch_add(1, Ordering::Relaxed)) {
                let attempt = || play_one(plan, programs, number);
                let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                if sender.send((number, record)).is_err() {
                    return;
                }
            }
        });
        receiver.into_iter().try_for_each(|(number, record)| finished(number, record?))
    })
}

fn play_one(plan: &Plan, programs: &[Program], number: u32) -> Result<GameRecord, HostFault> {
    let fixture = plan.schedule.fixture(number);
    let programs = fixture.entrants.map(|entrant| &programs[entrant]);
    Game::scheduled(plan.conditions, plan.seed, number, plan.opening(&fixture), programs)?.play(|_| {})
}
