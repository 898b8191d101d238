//! Does what falls due at people's tables when nobody acts, starts tournaments on time, pairs the ladder,
//! fits large tables, notes bots' ratings, and clears away what is old.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use arena_store::{Complaints, Store};

const TEND_INTERVAL: Duration = Duration::from_millis(250);
const RECORD_INTERVAL: Duration = Duration::from_secs(1);
const FORGET_INTERVAL: Duration = Duration::from_secs(3600);
const METER_INTERVAL: Duration = Duration::from_secs(60);
const LONGEST_RETRY: Duration = Duration::from_secs(30);
/// After fitting, it rests so many times as long, and leaves nine tenths of a core to the games.
const REST_AFTER_FITTING: u32 = 9;

/// Any number of servers may run it at once.
pub async fn run(store: &Store) -> Infallible {
    tokio::select! {
        never = repeat(TEND_INTERVAL, "tend the tables", || tend_tables(store)) => never,
        never = repeat(METER_INTERVAL, "leave older meters", || store.leave_older_meters()) => never,
        never = repeat(RECORD_INTERVAL, "start tournaments", || store.start_due_tournaments()) => never,
        never = repeat(TEND_INTERVAL, "pair the ladder", || store.tend_ladder()) => never,
        never = repeat(RECORD_INTERVAL, "note the bots' ratings", || store.record_ratings()) => never,
        never = repeat(RECORD_INTERVAL, "fit the tables", || refit_tables(store)) => never,
        never = repeat(FORGET_INTERVAL, "delete old chat, events and tables", || store.forget_the_old()) => never,
    }
}

/// One table's trouble keeps no other waiting.
async fn tend_tables(store: &Store) -> arena_store::Result<()> {
    let mut outcome = Ok(());
    for id in store.tables_to_tend().await? {
        outcome = outcome.and(store.tend_table(id).await);
    }
    outcome
}

async fn refit_tables(store: &Store) -> arena_store::Result<()> {
    let began = Instant::now();
    store.refit_tables().await?;
    tokio::time::sleep(REST_AFTER_FITTING * began.elapsed()).await;
    Ok(())
}

async fn repeat<F: Future<Output = arena_store::Result<()>>>(
    interval: Duration,
    task: &'static str,
    work: impl Fn() -> F,
) -> Infallible {
    let mut complaints = Complaints::about(task);
    loop {
        let has_worked = complaints.note(work().await).is_some();
        // What is done hourly must not wait an hour for an outage of seconds.
        tokio::time::sleep(if has_worked { interval } else { interval.min(LONGEST_RETRY) }).await;
    }
}
