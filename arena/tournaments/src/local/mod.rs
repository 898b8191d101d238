//! A tournament on this machine, with no database.

mod folder;
mod scorebook;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};

use arena_players::HostFault;
use arena_rules::Move;

pub use folder::{Folder, FolderError, JOURNAL, MANIFEST};
pub use scorebook::Scorebook;

use crate::plan::Plan;
use crate::{Contestant, Fixture, Game, GameRecord, Host, Priority, Transcript, game_threads};

/// How often a game is begun before a fault of the host's ends the run.
const ATTEMPTS: usize = 3;

/// A plan's bots, ready to play.
pub struct Run<'a> {
    pub plan: &'a Plan,
    /// One for each of the plan's bots.
    pub contestants: &'a [Contestant],
    pub host: &'a Host,
    /// Is shown each game, by its number, before each move.
    pub watch: &'a (dyn Fn(u32, &Transcript) + Sync),
}

impl Run<'_> {
    /// Says why this machine cannot play the two largest bots against each other.
    pub fn check_memory(&self) -> Result<(), HostFault> {
        let mut needs: Vec<_> =
            self.contestants.iter().map(|bot| bot.most_memory(&self.plan.conditions)).collect();
        needs.sort_unstable();
        self.host.memory.admits(needs.iter().rev().take(2).sum())
    }

    /// Plays until the book is full. `finished` is shown each game as it ends, before the book takes it.
    pub fn play<E: From<HostFault>>(
        &self,
        jobs: usize,
        book: &Mutex<Scorebook>,
        mut finished: impl FnMut(&Scorebook, u32, &GameRecord) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_memory()?;
        let threads = game_threads(jobs, Priority::Normal).map_err(HostFault::runtime)?;
        let book = || book.lock().unwrap_or_else(PoisonError::into_inner);
        while !book().is_finished() {
            let (numbers, schedule, openings) = &{
                let book = book();
                (book.unplayed(), book.schedule().clone(), book.openings())
            };
            let taken = &AtomicUsize::new(0);
            threads.in_place_scope(|scope| {
                // Returning drops the receiver, which stops the threads.
                let (sender, receiver) = mpsc::sync_channel(4 * jobs);
                scope.spawn_broadcast(move |_, _| {
                    while let Some(&number) = numbers.get(taken.fetch_add(1, Ordering::Relaxed)) {
                        let fixture = schedule.fixture(number);
                        let attempt = || self.play_one(&fixture, openings.get(fixture.opening));
                        let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                        if sender.send((number, record)).is_err() {
                            return;
                        }
                    }
                });
                for (number, record) in receiver {
                    let (record, mut book) = (record?, book());
                    finished(&book, number, &record)?;
                    book.add(number, record);
                    if book.is_finished() {
                        break;
                    }
                }
                Ok::<_, E>(())
            })?;
        }
        Ok(())
    }

    fn play_one(&self, fixture: &Fixture, opening: &[Move]) -> Result<GameRecord, HostFault> {
        let (plan, contestants) = (self.plan, fixture.entrants.map(|entrant| &self.contestants[entrant]));
        Game::scheduled(plan.conditions, plan.seed, fixture.number, opening, contestants, self.host)?
            .play(|transcript| (self.watch)(fixture.number, transcript))
    }
}
