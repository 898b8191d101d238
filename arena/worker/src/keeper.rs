//! Does what falls due at people's tables when nobody acts, notes bots' ratings, and clears away what is old.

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
        never = record_ratings(store) => never,
        never = forget_the_old(store) => never,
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

async fn record_ratings(store: &Store) -> Infallible {
    loop {
        tokio::time::sleep(RECORD_INTERVAL).await;
        if let Err(error) = store.record_ratings().await {
            tracing::warn!("cannot note the bots' ratings: {error}");
        }
    }
}

async fn forget_the_old(store: &Store) -> Infallible {
    loop {
        if let Err(error) = store.forget_the_old().await {
            tracing::warn!("cannot delete old chat, events and tables: {error}");
        }
        tokio::time::sleep(FORGET_INTERVAL).await;
    }
}
