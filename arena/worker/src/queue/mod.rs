//! Playing the queue of games, and reviews.

mod active_tournament;
mod batch;
mod batch_control;
mod dispatch;
mod live;
mod loaded_tournament;
mod memory_pool;
mod reviews;
mod run;
mod slow_bots;
mod worker;

pub use worker::{Worker, WorkerCounters};
