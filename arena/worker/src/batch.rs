//! One claim, from its lease to its stored results.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena_sandbox::{HostFault, Program};
use arena_store::{Claim, LEASE};
use arena_tournaments::{Game, GameRecord};
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use crate::live::{self, Progress};
use crate::task::{BATCH_TIME, Task};
use crate::{Worker, WorkerError};

/// How long games wait after a fault of the host's, so that a lasting one does not spin.
const RETRY_PAUSE: Duration = Duration::from_secs(3);

pub(crate) struct Batch {
    pub worker: Worker,
    pub task: Arc<Task>,
    pub claim: Claim,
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
            if let Err(error) = self.worker.store.extend(&self.claim, LEASE).await {
                tracing::warn!("cannot renew a lease: {error}");
            }
        }
    }

    async fn play_and_store(self: &Arc<Self>, thread: OwnedSemaphorePermit) -> Result<(), WorkerError> {
        let Worker { store, sandbox, threads, .. } = &self.worker;
        let mut programs = Vec::new();
        for game in &self.claim.games {
            let [black, white] = game.entrants;
            programs.push([
                self.task.program(black, store, sandbox).await?,
                self.task.program(white, store, sandbox).await?,
            ]);
        }
        let (progress, (sender, played)) = (Arc::new(Progress::default()), oneshot::channel());
        threads.spawn({
            let (batch, progress) = (self.clone(), progress.clone());
            move || drop(sender.send(batch.play(&programs, &progress)))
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
        store.finish(&self.task.assignment, &self.claim, &records).await?;
        Ok(outcome?)
    }

    /// On a game thread: plays the claim's games in order, until they or the batch's time are used up.
    fn play(
        &self,
        programs: &[[Program; 2]],
        progress: &Progress,
    ) -> (Vec<GameRecord>, Result<(), HostFault>) {
        let (tournament, began) = (&self.task.assignment.tournament, Instant::now());
        let mut records = Vec::with_capacity(programs.len());
        let mut games =
            self.claim.games.iter().zip(programs).take_while(|_| began.elapsed() < 2 * BATCH_TIME);
        let outcome = games.try_for_each(|(claimed, programs)| {
            let game = Game::scheduled(
                tournament.conditions,
                tournament.seed,
                claimed.number,
                &claimed.opening,
                programs.each_ref(),
            )?;
            records.push(game.play(|transcript| progress.update(claimed.id, transcript))?);
            Ok(())
        });
        self.task.fit_batch_size(records.len(), began.elapsed());
        (records, outcome)
    }
}
