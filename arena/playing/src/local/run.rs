//! Plays the games, on all threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use arena_players::HostFault;
use arena_records::Transcript;
use arena_rules::Move;
use arena_tournaments::plan::Plan;
use arena_tournaments::{GameRecord, RunResults, ScheduledGame};
use parking_lot::Mutex;

use crate::{BotGame, Contestant, HostResources, ThreadPriority, game_threads};

/// How often a game is begun before a fault of the host's ends the run.
const ATTEMPTS: usize = 3;

/// A plan's bots, ready to play.
pub struct LocalRun<'a> {
    pub plan: &'a Plan,
    /// One for each of the plan's bots.
    pub contestants: &'a [Contestant],
    pub host: &'a HostResources,
    /// Is shown each game, by its number, before each move.
    pub watch: &'a (dyn Fn(u32, &Transcript) + Sync),
}

impl LocalRun<'_> {
    /// Says why this machine cannot play the two largest bots against each other.
    pub fn check_memory(&self) -> Result<(), HostFault> {
        let mut needs: Vec<_> =
            self.contestants.iter().map(|bot| bot.most_memory(&self.plan.conditions)).collect();
        needs.sort_unstable();
        self.host.memory.admits(needs.iter().rev().take(2).sum())
    }

    /// Plays every game that `results` lacks. `finished` is shown each as it ends, before it is added.
    pub fn play<E: From<HostFault> + Send>(
        &self,
        jobs: usize,
        results: &Mutex<RunResults>,
        finished: impl FnMut(&RunResults, u32, &GameRecord) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.check_memory()?;
        let threads = game_threads(jobs, ThreadPriority::Normal).map_err(HostFault::runtime)?;
        // Each thread adds its own games: waking another for that costs a good part of a quick game.
        let (finished, has_failed) = (Mutex::new(finished), AtomicBool::new(false));
        while !results.lock().is_finished() {
            let (numbers, schedule, openings) = {
                let results = results.lock();
                (results.unplayed(), results.schedule().clone(), results.openings())
            };
            let taken = AtomicUsize::new(0);
            let play_in_turn = || {
                while let Some(&number) = numbers.get(taken.fetch_add(1, Ordering::Relaxed)) {
                    let scheduled = schedule.game(number);
                    let attempt = || self.play_one(&scheduled, openings.get(scheduled.opening));
                    let record = (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()));
                    let mut results = results.lock();
                    if results.is_finished() || has_failed.load(Ordering::Relaxed) {
                        break;
                    }
                    // Under the lock, so that nothing is written after half a line.
                    let record = record
                        .map_err(E::from)
                        .and_then(|record| finished.lock()(&results, number, &record).and(Ok(record)))
                        .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
                    results.add(number, record);
                    if results.is_finished() {
                        break;
                    }
                }
                Ok::<_, E>(())
            };
            threads.broadcast(|_| play_in_turn()).into_iter().collect::<Result<(), E>>()?;
        }
        Ok(())
    }

    fn play_one(&self, scheduled: &ScheduledGame, opening: &[Move]) -> Result<GameRecord, HostFault> {
        let (plan, contestants) = (self.plan, scheduled.entrants.map(|entrant| &self.contestants[entrant]));
        BotGame::scheduled(plan.conditions, plan.seed, scheduled.number, opening, contestants, self.host)?
            .play(|transcript| (self.watch)(scheduled.number, transcript))
    }
}
