//! One claim, from its lease to its stored results.

use std::cell::Cell;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arena_players::HostFault;
use arena_store::{Claim, Complaints, LEASE};
use arena_tournaments::{Contestant, Game, GameRecord};
use tokio::sync::OwnedSemaphorePermit;

use crate::blame::Setback;
use crate::live::{self, Progress};
use crate::task::{BATCH_TIME, Task};
use crate::{Worker, WorkerError, on_a_game_thread};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
const BATCH_LOG_BYTES: usize = 4 << 20;

pub(crate) struct Batch {
    pub worker: Worker,
    pub task: Arc<Task>,
    pub claim: Claim,
    /// Its games were cancelled, or are another worker's now.
    pub is_lost: AtomicBool,
}

impl Batch {
    /// `thread` is the right to one game thread.
    pub async fn run(self, thread: OwnedSemaphorePermit) {
        let (batch, mut thread) = (Arc::new(self), Some(thread));
        let (worker, conditions) = (&batch.worker, batch.task.assignment.tournament.conditions);
        let seeing_through = async {
            let machines_fault = match batch.play_and_store(&mut thread).await {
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
        };
        // The thread is held meanwhile, so that it claims nothing.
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

    async fn keep_lease(&self) -> Infallible {
        let (mut complaints, mut pause) = (Complaints::about("renew a lease"), LEASE / 4);
        loop {
            tokio::time::sleep(pause).await;
            let is_held = complaints.note(self.worker.store.extend(&self.claim, LEASE).await);
            self.is_lost.fetch_or(is_held == Some(false), Ordering::Relaxed);
            pause = if is_held.is_some() { LEASE / 4 } else { RETRY_PAUSE };
        }
    }

    /// Waits for the worker's other games to end, and returns the right to all its threads.
    async fn solitude(&self) -> Result<OwnedSemaphorePermit, WorkerError> {
        let Worker { store, free_threads, jobs, .. } = &self.worker;
        let all = free_threads.clone().acquire_many_owned(*jobs as u32).await.map_err(WorkerError::thread)?;
        store.begin_alone(&self.claim).await?;
        Ok(all)
    }

    async fn play_and_store(
        self: &Arc<Self>,
        thread: &mut Option<OwnedSemaphorePermit>,
    ) -> Result<(), Setback> {
        let (Worker { store, programs, threads, .. }, Batch { worker, claim, .. }) = (&self.worker, &**self);
        let of_all = |error| Setback { error, suspects: claim.ids() };
        let of_game = |index: usize, error| Setback { error, suspects: vec![claim.games[index].id] };
        if claim.needs_solitude {
            // Two that each kept a thread would wait for each other.
            *thread = None;
            *thread = Some(self.solitude().await.map_err(of_all)?);
        }
        let (mut pairs, began) = (Vec::new(), Instant::now());
        for (index, game) in claim.games.iter().enumerate() {
            let [black, white] =
                game.entrants.map(|entrant| &self.task.assignment.entrants[entrant].bot.sha256);
            let pair = async { Ok([programs.get(black).await?, programs.get(white).await?]) };
            pairs.push(pair.await.map_err(|error| of_game(index, error))?);
            // Compiling takes the thread's turn too. The games that are not reached go back.
            if began.elapsed() > BATCH_TIME {
                break;
            }
        }
        let progress = Arc::new(Progress::default());
        let played = on_a_game_thread(threads, {
            let (batch, progress) = (self.clone(), progress.clone());
            move || batch.play(&pairs, &progress)
        });
        let pace = self.task.assignment.tournament.pace;
        let (records, outcome) = tokio::select! {
            played = played => played.map_err(of_all)?,
            never = progress.publish_slow_games(store, claim), if pace.is_none() => match never {},
        };
        if let (Some(pace), Some(record)) = (pace, records.first()) {
            *thread = None;
            tokio::select! {
                () = live::publish_at_pace(store, claim, &record.transcript, pace.0) => {}
                () = worker.stopped() => return Err(of_all(HostFault::Interrupted.into())),
            }
        }
        let finish = || store.finish(&self.task.assignment, claim, &records);
        let stored = worker.persist("store games", finish).await.map_err(|error| of_all(error.into()))?;
        worker.output.games.fetch_add(stored as u64, Ordering::Relaxed);
        outcome.map_err(|fault| of_game(records.len(), fault.into()))
    }

    /// On a game thread: plays the claim's games in order, until they or the batch's time or room are used up.
    fn play(
        &self,
        pairs: &[[Contestant; 2]],
        progress: &Progress,
    ) -> (Vec<GameRecord>, Result<(), HostFault>) {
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
            let record = game.play_while(|transcript| {
                progress.update(claimed.id, transcript);
                !self.is_lost.load(Ordering::Relaxed)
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
