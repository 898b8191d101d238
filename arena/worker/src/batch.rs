//! One claim, from its lease to its stored results.

use std::cell::Cell;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arena_players::HostFault;
use arena_store::{Claim, LEASE};
use arena_tournaments::{Contestant, Game, GameRecord};
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use crate::live::{self, Progress};
use crate::task::{BATCH_TIME, Task};
use crate::{Worker, WorkerError};

/// How long games wait after a fault of the host's, so that a lasting one does not spin.
const RETRY_PAUSE: Duration = Duration::from_secs(3);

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
        let batch = Arc::new(self);
        let pause = tokio::select! {
            result = batch.play_and_store(thread) => match result {
                Ok(()) | Err(WorkerError::Host(HostFault::Interrupted)) => Duration::ZERO,
                Err(error) => {
                    tracing::warn!("games of tournament {} will be played again: {error}", batch.task.assignment.tournament.id);
                    batch.worker.output.failed_batches.fetch_add(1, Ordering::Relaxed);
                    RETRY_PAUSE
                }
            },
            never = batch.keep_lease() => match never {},
        };
        // If this fails too, the lease runs out by itself.
        let _ = batch.worker.store.extend(&batch.claim, pause).await;
    }

    async fn keep_lease(&self) -> Infallible {
        loop {
            tokio::time::sleep(LEASE / 4).await;
            match self.worker.store.extend(&self.claim, LEASE).await {
                Ok(is_held) => self.is_lost.store(!is_held, Ordering::Relaxed),
                Err(error) => tracing::warn!("cannot renew a lease: {error}"),
            }
        }
    }

    async fn play_and_store(self: &Arc<Self>, thread: OwnedSemaphorePermit) -> Result<(), WorkerError> {
        let Worker { store, programs, threads, .. } = &self.worker;
        let (mut pairs, began) = (Vec::new(), Instant::now());
        for game in &self.claim.games {
            let [black, white] =
                game.entrants.map(|entrant| &self.task.assignment.entrants[entrant].bot.sha256);
            pairs.push([programs.get(black).await?, programs.get(white).await?]);
            // Compiling takes the thread's turn too. The games that are not reached go back.
            if began.elapsed() > BATCH_TIME {
                break;
            }
        }
        let (progress, (sender, played)) = (Arc::new(Progress::default()), oneshot::channel());
        threads.spawn({
            let (batch, progress) = (self.clone(), progress.clone());
            move || drop(sender.send(batch.play(&pairs, &progress)))
        });
        let pace = self.task.assignment.tournament.pace;
        let (records, outcome) = tokio::select! {
            played = played => played.map_err(WorkerError::thread)?,
            never = progress.publish_slow_games(store, &self.claim), if pace.is_none() => match never {},
        };
        if let (Some(pace), Some(record)) = (pace, records.first()) {
            drop(thread);
            tokio::select! {
                shown = live::publish_at_pace(store, &self.claim, &record.transcript, pace.0) => shown?,
                () = self.worker.stopped() => return Err(HostFault::Interrupted.into()),
            }
        }
        let stored = store.finish(&self.task.assignment, &self.claim, &records).await?;
        self.worker.output.games.fetch_add(stored as u64, Ordering::Relaxed);
        Ok(outcome?)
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
