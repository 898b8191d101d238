//! Fitting a table of many bots takes seconds, and hundreds of megabytes. So such a table is stored, the keeper
//! brings it up to date, and a process makes one at a time.

use std::sync::{Arc, LazyLock};

use arena_tournaments::{Priority, WIDEST_CROSS_TABLE};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use crate::schema::tournaments;
use crate::{Error, Result, Store};

/// A table with more rows than this is large. Any other is fitted for its reader.
pub(crate) const FEW: usize = WIDEST_CROSS_TABLE;

#[derive(Default)]
pub(crate) struct Turns {
    /// Held by the one reader of Elo tables who is fitting.
    pub reader: Mutex<()>,
    large: Arc<Mutex<()>>,
}

/// The right to fit a large table.
pub(crate) type Turn = OwnedMutexGuard<()>;

impl Turns {
    pub async fn for_a_large_table(&self) -> Turn {
        self.large.clone().lock_owned().await
    }
}

/// Runs on another thread. The turn goes with it, since the work goes on if its caller is cancelled.
pub(crate) async fn compute<T: Send + 'static>(
    turn: Option<Turn>,
    fit: impl FnOnce() -> T + Send + 'static,
) -> Result<(T, Option<Turn>)> {
    // Always the same one, since the allocator keeps for each thread much of what that thread has freed.
    static FOR_LARGE_TABLES: LazyLock<std::result::Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| {
            let thread = ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "fit".into());
            thread.start_handler(|_| Priority::Low.give_to_this_thread()).panic_handler(drop).build()
        });
    if turn.is_none() {
        return Ok((tokio::task::spawn_blocking(fit).await.map_err(Error::internal)?, None));
    }
    let (sender, fitted) = oneshot::channel();
    FOR_LARGE_TABLES.as_ref().map_err(Error::internal)?.spawn(move || drop(sender.send((fit(), turn))));
    fitted.await.map_err(Error::internal)
}

impl Store {
    /// Fits each stored table that lacks some of its games. Any number of servers may do this at once.
    pub async fn refit_tables(&self) -> Result<()> {
        let for_pools = self.record_placed_ratings().await.and(self.refit_pools().await);
        let unfinished =
            tournaments::table.filter(tournaments::finished_at.is_null()).select(tournaments::id);
        let ids = unfinished.load(&mut self.connection().await?).await?;
        self.refit_tournaments(&ids).await.and(for_pools)
    }
}
