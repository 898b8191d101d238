//! One claim, from its lease to its stored results.

use std::cell::Cell;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arena_players::HostFault;
use arena_playing::{BotGame, Contestant};
use arena_sandbox::{Supervisor, supervise};
use arena_store::{Claim, LEASE, Wakeup};
use arena_tournaments::GameRecord;
use tokio::time::timeout;

use super::batch_control::{BatchControl, BatchPhase};
use super::live::{self, Progress};
use super::loaded_tournament::{BATCH_TIME, LoadedTournament};
use super::slow_bots::SlowBots;
use crate::lease_renewal::LeaseRenewal;
use crate::threads::{SLICE, on_a_new_thread};
use crate::{Worker, WorkerError};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
const BATCH_LOG_BYTES: usize = 4 << 20;

/// Why a batch ended early.
struct BatchFailure {
    error: WorkerError,
    /// The ids of the games that may have caused it.
    suspects: Vec<i64>,
}

pub(super) struct Batch {
    worker: Worker,
    loaded: Arc<LoadedTournament>,
    claim: Claim,
    control: Arc<BatchControl>,
    progress: Progress,
    slow_bots: SlowBots,
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.control.release_thread(BatchPhase::Done);
    }
}

impl Batch {
    pub fn new(
        worker: Worker,
        loaded: Arc<LoadedTournament>,
        claim: Claim,
        control: Arc<BatchControl>,
    ) -> Batch {
        Batch {
            worker,
            loaded,
            claim,
            control,
            progress: Progress::default(),
            slow_bots: SlowBots::default(),
        }
    }

    pub async fn run(self) {
        let batch = Arc::new(self);
        let (worker, conditions) = (&batch.worker, batch.loaded.assignment.tournament.conditions);
        let playing = async {
            let machines_fault = match batch.play_and_store().await {
                Ok(()) | Err(BatchFailure { error: WorkerError::Host(HostFault::Interrupted), .. }) => None,
                Err(failure) => batch.report_failure(failure).await,
            };
            // If this fails, the lease lapses by itself.
            let _ = worker
                .retry_during_outage("hand games back", || worker.store.release_claim(&batch.claim))
                .await;
            machines_fault
        };
        let machines_fault = tokio::select! {
            fault = playing => fault,
            never = batch.keep_lease() => match never {},
            never = batch.interrupt_on_stop() => match never {},
        };
        // The batch stays meanwhile, so that it claims nothing.
        if let Some(fault) = machines_fault {
            tokio::select! {
                () = worker.until_self_test_passes(conditions, fault) => {}
                () = worker.stopped() => {}
            }
        }
    }

    /// Counts a failure against the suspects, or returns what is wrong with this machine.
    async fn report_failure(&self, BatchFailure { error, suspects }: BatchFailure) -> Option<WorkerError> {
        let (worker, tournament) = (&self.worker, &self.loaded.assignment.tournament);
        tracing::warn!("cannot play games of tournament {}: {error}", tournament.id);
        worker.counters.failed_batches.fetch_add(1, Ordering::Relaxed);
        if !error.may_be_caused_by_a_game() {
            tokio::time::sleep(RETRY_PAUSE).await;
            return None;
        }
        if let Err(fault) = worker.self_test(tournament.conditions).await {
            return Some(fault);
        }
        let cause = error.to_string();
        let _ = worker
            .retry_during_outage("note a failure", || worker.store.fail(&self.claim, &suspects, &cause))
            .await;
        None
    }

    /// Interrupts a game that was cancelled, or is another worker's now.
    async fn keep_lease(&self) -> Infallible {
        let mut renewal = LeaseRenewal::new(&self.worker.store, Wakeup::Queue);
        loop {
            renewal.due().await;
            if let Some(leased) = renewal.note(self.worker.store.extend(&self.claim, LEASE).await)
                && self.progress.game_id().map_or(leased.is_empty(), |id| !leased.contains(&id))
            {
                self.control.interrupt();
            }
        }
    }

    async fn interrupt_on_stop(&self) -> Infallible {
        self.worker.stopped().await;
        self.control.interrupt();
        std::future::pending().await
    }

    fn of_all(&self, error: impl Into<WorkerError>) -> BatchFailure {
        BatchFailure { error: error.into(), suspects: self.claim.ids() }
    }

    fn of_game(&self, index: usize, error: impl Into<WorkerError>) -> BatchFailure {
        BatchFailure { error: error.into(), suspects: vec![self.claim.games[index].id] }
    }

    /// The bots of the first games. Those that are not reached in a batch's time go back.
    async fn compile(&self) -> Result<Vec<[Contestant; 2]>, BatchFailure> {
        let (programs, mut pairs, began) = (&self.worker.programs, Vec::new(), Instant::now());
        for (index, game) in self.claim.games.iter().enumerate() {
            let [black, white] =
                game.entrants.map(|entrant| &self.loaded.assignment.entrants[entrant].bot.sha256);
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
    async fn prepare(&self) -> Result<Vec<[Contestant; 2]>, BatchFailure> {
        tokio::select! {
            () = self.control.admitted() => {}
            () = self.control.interrupted() => return Err(self.of_all(HostFault::Interrupted)),
        }
        if self.claim.must_play_alone {
            self.worker.store.begin_alone(&self.claim).await.map_err(|error| self.of_all(error))?;
        }
        let mut compiling = pin!(self.compile());
        if let Ok(pairs) = timeout(SLICE, &mut compiling).await {
            return pairs;
        }
        self.control.release_thread(BatchPhase::Compiling);
        compiling.await
    }

    async fn play_and_store(self: &Arc<Self>) -> Result<(), BatchFailure> {
        let (store, Batch { worker, claim, control, progress, .. }) = (&self.worker.store, &**self);
        let (pairs, batch) = (self.prepare().await?, self.clone());
        let pace = self.loaded.assignment.tournament.pace;
        let played = tokio::select! {
            played = on_a_new_thread(move || batch.play(&pairs)) => played,
            never = progress.publish_slow_games(store, claim), if pace.is_none() => match never {},
        };
        let (records, outcome) = played.map_err(|error| self.of_all(error))?;
        if let (Some(pace), Some(record)) = (pace, records.first()) {
            control.release_thread(BatchPhase::Done);
            tokio::select! {
                () = live::publish_at_pace(store, claim, &record.transcript, pace.0) => {}
                () = control.interrupted() => return Err(self.of_all(HostFault::Interrupted)),
            }
        }
        for entrant in self.slow_bots.take() {
            // If this fails, its next game shows it again.
            let _ = store.note_slow(&self.loaded.assignment.entrants[entrant].bot).await;
        }
        let finish = || store.finish(&self.loaded.assignment, claim, &records);
        let stored =
            worker.retry_during_outage("store games", finish).await.map_err(|error| self.of_all(error))?;
        worker.counters.games.fetch_add(stored as u64, Ordering::Relaxed);
        outcome.map_err(|fault| self.of_game(records.len(), fault))
    }

    /// On a game thread: plays the claim's games in order, until they or the batch's time or room are used up.
    fn play(&self, pairs: &[[Contestant; 2]]) -> (Vec<GameRecord>, Result<(), HostFault>) {
        let _supervision = supervise(self.control.clone());
        self.control.give_way();
        let (tournament, began) = (&self.loaded.assignment.tournament, Instant::now());
        let mut records = Vec::with_capacity(pairs.len());
        let log_bytes = Cell::new(0);
        let has_room = || began.elapsed() < 2 * BATCH_TIME && log_bytes.get() < BATCH_LOG_BYTES;
        let mut games = self.claim.games.iter().zip(pairs).take_while(|_| has_room());
        let outcome = games.try_for_each(|(claimed, pair)| {
            let game = BotGame::scheduled(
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
                self.control.give_way();
                !self.control.is_interrupted()
            })?;
            log_bytes.update(|bytes| {
                bytes + record.transcript.notes.iter().map(|note| note.log.len()).sum::<usize>()
            });
            records.push(record);
            Ok(())
        });
        self.loaded.note_batch(records.len(), began.elapsed());
        (records, outcome)
    }
}
