//! All that a worker does until it is stopped.

use std::convert::Infallible;
use std::sync::atomic::Ordering;
use std::time::Duration;

use arena_store::ThrottledWarning;
use tokio::task::JoinSet;

use super::dispatch::Dispatcher;
use super::worker::POLL;
use crate::Worker;

const HANDBACK_TIMEOUT: Duration = Duration::from_millis(2500);

impl Worker {
    /// Plays until `stop`, then interrupts the bots and hands their games back uncharged.
    pub async fn run(&self, stop: impl Future<Output = ()>) {
        let mut batches = JoinSet::new();
        tokio::select! {
            () = stop => {}
            () = Dispatcher::new(self, &mut batches).run() => {}
            never = self.watch_leases() => match never {},
            never = self.review_games() => match never {},
        }
        self.stopping.send_replace(true);
        self.programs.sandbox.interrupt();
        let _ =
            tokio::time::timeout(HANDBACK_TIMEOUT, async { while batches.join_next().await.is_some() {} })
                .await;
    }

    async fn watch_leases(&self) -> Infallible {
        let mut warning = ThrottledWarning::about("look for lapsed leases");
        loop {
            if let Some(games @ 1..) = warning.note(self.store.take_back_lapsed_games().await) {
                tracing::warn!("{games} games are taken back from a worker that has died or fallen silent");
                self.counters.lapsed_games.fetch_add(games as u64, Ordering::Relaxed);
            }
            tokio::time::sleep(POLL).await;
        }
    }
}
