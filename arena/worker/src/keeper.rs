//! Does what falls due at people's tables when nobody acts, starts tournaments on time, pairs the ladder,
//! notes bots' ratings, and clears away what is old.

use std::convert::Infallible;
use std::time::Duration;

use arena_store::Store;

const TEND_INTERVAL: Duration = Duration::from_millis(250);
const RECORD_INTERVAL: Duration = Duration::from_secs(1);
const FORGET_INTERVAL: Duration = Duration::from_secs(3600);
const ERROR_PAUSE: Duration = Duration::from_secs(1);

/// Any number of servers may run it at once.
pub async fn run(store: &Store) -> Infallible {
    tokio::select! {
        never = tend_tables(store) => never,
        never = repeat(RECORD_INTERVAL, "start tournaments", || store.start_due_tournaments()) => never,
        never = repeat(TEND_INTERVAL, "pair the ladder", || store.tend_ladder()) => never,
        never = repeat(RECORD_INTERVAL, "note the bots' ratings", || store.record_ratings()) => never,
        never = repeat(FORGET_INTERVAL, "delete old chat, events and tables", || store.forget_the_old()) => never,
    }
}

async fn tend_tables(store: &Store) -> Infallible {
    loop {
        tokio::time::sleep(TEND_INTERVAL).await;
        match store.tables_to_tend().await {
            Ok(ids) => {
                for id in ids {
                    if let Err(error) = store.tend_table(id).await {
                        tracing::warn!("cannot tend table {id}: {error}");
                    }
                }
            }
            Err(error) => {
                tracing::warn!("cannot look at the tables: {error}");
                tokio::time::sleep(ERROR_PAUSE).await;
            }
        }
    }
}

async fn repeat<F: Future<Output = arena_store::Result<()>>>(
    interval: Duration,
    task: &str,
    work: impl Fn() -> F,
) -> Infallible {
    loop {
        if let Err(error) = work().await {
            tracing::warn!("cannot {task}: {error}");
            tokio::time::sleep(ERROR_PAUSE).await;
        }
        tokio::time::sleep(interval).await;
    }
}
