//! A tournament on this machine, with no database.

mod folder;
mod scorebook;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use arena_players::HostFault;

pub use folder::{Folder, FolderError};
pub use scorebook::Scorebook;

use crate::plan::Plan;
use crate::{Contestant, Game, GameRecord, Host, Priority, Transcript, game_threads};

/// How often a game is begun before a fault of the host's ends the run.
const ATTEMPTS: usize = 3;

/// A plan with its bots, ready to play.
pub struct Run<'a> {
    pub plan: &'a Plan,
    /// One for each of the plan's bots.
    pub contestants: &'a [Contestant],
    pub host: &'a Host,
    /// Is shown each game, by its number, before each move.
    pub watch: &'a (dyn Fn(u32, &Transcript) + Sync),
}

impl Run<'_> {
    /// Plays the games with these numbers, and hands each to `finished` as it ends.
    pub fn play<E: From<HostFault>>(
        &self,
        jobs: usize,
        numbers: &[u32],
        mut finished: impl FnMut(u32, GameRecord) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut needs: Vec<_> =
            self.contestants.iter().map(|bot| bot.most_memory(&self.plan.conditions)).collect();
        needs.sort_unstable();
        self.host.memory.admits(needs.iter().rev().take(2).sum())?;
        let threads = game_threads(jobs, Priority::Normal).map_err(HostFault::runtime)?;
        let taken = &AtomicUsize::new(0);
        threads.in_place_scope(|scope| {
            // An error drops the receiver, which stops the threads.
            let (sender, receiver) = mpsc::sync_channel(4 * jobs);
            scope.spawn_broadcast(move |_, _| {
                while let Some(&number) = numbers.get(taken.fetch_add(1, Ordering::Relaxed)) {
                    let attempt = || self.play_one(number);
                    let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                    if sender.send((number, record)).is_err() {
                        return;
                    }
                }
            });
            receiver.into_iter().try_for_each(|(number, record)| finished(number, record?))
        })
    }

    fn play_one(&self, number: u32) -> Result<GameRecord, HostFault> {
        let (plan, fixture) = (self.plan, self.plan.schedule.fixture(number));
        let contestants = fixture.entrants.map(|entrant| &self.contestants[entrant]);
        Game::scheduled(plan.conditions, plan.seed, number, plan.opening(&fixture), contestants, self.host)?
            .play(|transcript| (self.watch)(number, transcript))
    }
}
