//! One claim, from its lease to its stored results.

use std::cell::Cell;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arena_players::HostFault;
use arena_sandbox::{Supervisor, supervise};
use arena_store::{Claim, LEASE, Wakeup};
use arena_tournaments::{Contestant, Game, GameRecord};
use tokio::time::timeout;

use crate::blame::Setback;
use crate::live::{self, Progress};
use crate::renewals::Renewals;
use crate::slot::{Phase, SLICE, Slot};
use crate::slow_bots::SlowBots;
use crate::task::{BATCH_TIME, Task};
use crate::{Worker, WorkerError, on_a_new_thread};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
const BATCH_LOG_BYTES: usize = 4 << 20;

pub(crate) struct Batch {
    worker: Worker,
    task: Arc<Task>,
    claim: Claim,
    slot: Arc<Slot>,
    progress: Progress,
    slow_bots: SlowBots,
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.slot.step_aside(Phase::Done);
    }
}

impl Batch {
    pub fn new(worker: Worker, task: Arc<Task>, claim: Claim, slot: Arc<Slot>) -> Batch {
        Batch { worker, task, claim, slot, progress: Progress::default(), slow_bots: SlowBots::default() }
    }

    pub async fn run(self) {
        let batch = Arc::new(self);
        let (worker, conditions) = (&batch.worker, batch.task.assignment.tournament.conditions);
        let seeing_through = async {
            let machines_fault = match batch.play_and_store().await {
                Ok(()) | Err(Setback { error: WorkerError::Host(HostFault::Interrupted), .. }) => None,
                Err(setback) => batch.lay_blame(setback).await,
            };
            // If this fails, the lease lapses by itself.
            let _ = worker.persist("hand games back", || worker.store.hand_back(&batch.claim)).await;
            machines_fault
        };
        let machines_fault = tokio::select! {
            fault = seeing_through => fault,
            never = batch.keep_lease() => match never {},
            never = batch.heed_a_stop() => match never {},
        };
        // The slot is held meanwhile, so that it claims nothing.
        if let Some(fault) = machines_fault {
            tokio::select! {
                () = worker.until_sound(conditions, fault) => {}
                () = worker.stopped() => {}
            }
        }
    }

    /// Counts a failure against the suspects, or returns what is wrong with this machine.
    async fn lay_blame(&self, Setback { error, suspects }: Setback) -> Option<WorkerError> {
        let (worker, tournament) = (&self.worker, &self.task.assignment.tournament);
        tracing::warn!("cannot play games of tournament {}: {error}", tournament.id);
        worker.output.failed_batches.fetch_add(1, Ordering::Relaxed);
        if !error.may_be_a_games() {
            tokio::time::sleep(RETRY_PAUSE).await;
            return None;
        }
        if let Err(fault) = worker.test_itself(tournament.conditions).await {
            return Some(fault);
        }
        let cause = error.to_string();
        let _ = worker.persist("note a failure", || worker.store.fail(&self.claim, &suspects, &cause)).await;
        None
    }

    /// Interrupts a game that was cancelled, or is another worker's now.
    async fn keep_lease(&self) -> Infallible {
        let mut renewals = Renewals::new(&self.worker.store, Wakeup::Queue);
        loop {
            renewals.due().await;
            if let Some(held) = renewals.note(self.worker.store.extend(&self.claim, LEASE).await)
                && self.progress.game_id().map_or(held.is_empty(), |id| !held.contains(&id))
            {
                self.slot.interrupt();
            }
        }
    }

    async fn heed_a_stop(&self) -> Infallible {
        self.worker.stopped().await;
        self.slot.interrupt();
        std::future::pending().await
    }

    fn of_all(&self, error: impl Into<WorkerError>) -> Setback {
        Setback { error: error.into(), suspects: self.claim.ids() }
    }

    fn of_game(&self, index: usize, error: impl Into<WorkerError>) -> Setback {
        Setback { error: error.into(), suspects: vec![self.claim.games[index].id] }
    }

    /// The bots of the first games. Those that are not reached in a batch's time go back.
    async fn compile(&self) -> Result<Vec<[Contestant; 2]>, Setback> {
        let (programs, mut pairs, began) = (&self.worker.programs, Vec::new(), Instant::now());
        for (index, game) in self.claim.games.iter().enumerate() {
            let [black, white] =
                game.entrants.map(|entrant| &self.task.assignment.entrants[entrant].bot.sha256);
            let pair =
                async { Ok::<_, WorkerError>([programs.get(black).await?, programs.get(white).await?]) };
            pairs.push(pair.await.map_err(|error| self.of_game(index, error))?);
            if began.elapsed() > BATCH_TIME {
                break;
            }
        }
        Ok(pairs)
    }

    /// Waits for its memory and a thread, and returns the bots.
    async fn prepare(&self) -> Result<Vec<[Contestant; 2]>, Setback> {
        tokio::select! {
            () = self.slot.admitted() => {}
            () = self.slot.interrupted() => return Err(self.of_all(HostFault::Interrupted)),
        }
        if self.claim.needs_solitude {
            self.worker.store.begin_alone(&self.claim).await.map_err(|error| self.of_all(error))?;
        }
        let mut compiling = pin!(self.compile());
        if let Ok(pairs) = timeout(SLICE, &mut compiling).await {
            return pairs;
        }
        self.slot.step_aside(Phase::Compiling);
        compiling.await
    }

    async fn play_and_store(self: &Arc<Self>) -> Result<(), Setback> {
        let (store, Batch { worker, claim, slot, progress, .. }) = (&self.worker.store, &**self);
        let (pairs, batch) = (self.prepare().await?, self.clone());
        let pace = self.task.assignment.tournament.pace;
        let played = tokio::select! {
            played = on_a_new_thread(move || batch.play(&pairs)) => played,
            never = progress.publish_slow_games(store, claim), if pace.is_none() => match never {},
        };
        let (records, outcome) = played.map_err(|error| self.of_all(error))?;
        if let (Some(pace), Some(record)) = (pace, records.first()) {
            slot.step_aside(Phase::Done);
            tokio::select! {
                () = live::publish_at_pace(store, claim, &record.transcript, pace.0) => {}
                () = slot.interrupted() => return Err(self.of_all(HostFault::Interrupted)),
            }
        }
        for entrant in self.slow_bots.take() {
            // If this fails, its next game shows it again.
            let _ = store.note_slow(&self.task.assignment.entrants[entrant].bot).await;
        }
        let finish = || store.finish(&self.task.assignment, claim, &records);
        let stored = worker.persist("store games", finish).await.map_err(|error| self.of_all(error))?;
        worker.output.games.fetch_add(stored as u64, Ordering::Relaxed);
        outcome.map_err(|fault| self.of_game(records.len(), fault))
    }

    /// On a game thread: plays the claim's games in order, until they or the batch's time or room are used up.
    fn play(&self, pairs: &[[Contestant; 2]]) -> (Vec<GameRecord>, Result<(), HostFault>) {
        let _supervision = supervise(self.slot.clone());
        self.slot.give_way();
        let (tournament, began) = (&self.task.assignment.tournament, Instant::now());
        let mut records = Vec::with_capacity(pairs.len());
        let log_bytes = Cell::new(0);
        let has_room = || began.elapsed() < 2 * BATCH_TIME && log_bytes.get() < BATCH_LOG_BYTES;
        let mut games = self.claim.games.iter().zip(pairs).take_while(|_| has_room());
        let outcome = games.try_for_each(|(claimed, pair)| {
            let game = Game::scheduled(
                tournament.conditions,
                tournament.seed,
                claimed.number,
                &claimed.opening,
                pair.each_ref(),
                &self.worker.host,
            )?;
            let mut stopwatch = tournament.is_placement.then(|| self.slow_bots.watch(claimed.entrants));
            let record = game.play_while(|transcript| {
                stopwatch.iter_mut().for_each(|stopwatch| stopwatch.before_move(transcript));
                self.progress.update(claimed.id, transcript);
                self.slot.give_way();
                !self.slot.is_interrupted()
            })?;
            log_bytes.update(|bytes| {
                bytes + record.transcript.notes.iter().map(|note| note.log.len()).sum::<usize>()
            });
            records.push(record);
            Ok(())
        });
        self.task.note_batch(records.len(), began.elapsed());
        (records, outcome)
    }
}
