//! A tournament on this machine, with no database.

mod folder;
mod manifest;
mod scorebook;
mod shelf;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use arena_players::HostFault;
use arena_rules::Move;
use parking_lot::Mutex;

pub use folder::{Folder, FolderError, JOURNAL};
pub use manifest::{MANIFEST, Manifest, ModuleChange, is_house_bot};
pub use scorebook::Scorebook;
pub use shelf::{Shelf, ShelfError};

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
    pub fn play<E: From<HostFault> + Send>(
        &self,
        jobs: usize,
        book: &Mutex<Scorebook>,
        finished: impl FnMut(&Scorebook, u32, &GameRecord) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.check_memory()?;
        let threads = game_threads(jobs, Priority::Normal).map_err(HostFault::runtime)?;
        // Each thread books its own games: waking another for that costs a good part of a quick game.
        let (finished, has_failed) = (Mutex::new(finished), AtomicBool::new(false));
        while !book.lock().is_finished() {
            let (numbers, schedule, openings) = {
                let book = book.lock();
                (book.unplayed(), book.schedule().clone(), book.openings())
            };
            let taken = AtomicUsize::new(0);
            let play_in_turn = || {
                while let Some(&number) = numbers.get(taken.fetch_add(1, Ordering::Relaxed)) {
                    let fixture = schedule.fixture(number);
                    let attempt = || self.play_one(&fixture, openings.get(fixture.opening));
                    let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                    let mut book = book.lock();
                    if book.is_finished() || has_failed.load(Ordering::Relaxed) {
                        break;
                    }
                    // Under the book's lock, so that nothing is written after half a line.
                    let record = record
                        .map_err(E::from)
                        .and_then(|record| finished.lock()(&book, number, &record).and(Ok(record)))
                        .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
                    book.add(number, record);
                    if book.is_finished() {
                        break;
                    }
                }
                Ok::<_, E>(())
            };
            threads.broadcast(|_| play_in_turn()).into_iter().collect::<Result<(), E>>()?;
        }
        Ok(())
    }

    fn play_one(&self, fixture: &Fixture, opening: &[Move]) -> Result<GameRecord, HostFault> {
        let (plan, contestants) = (self.plan, fixture.entrants.map(|entrant| &self.contestants[entrant]));
        Game::scheduled(plan.conditions, plan.seed, fixture.number, opening, contestants, self.host)?
            .play(|transcript| (self.watch)(fixture.number, transcript))
    }
}
