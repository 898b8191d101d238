//! The work that no request waits for. A [`Worker`] plays the queue: it claims games under a lease, runs
//! them on the game threads and stores the results. [`Opponents`] and the [`keeper`] serve people's tables.

mod batch;
mod blame;
pub mod demo;
mod dispatch;
pub mod keeper;
mod live;
mod opponents;
mod programs;
mod renewals;
mod reviews;
mod room;
mod share;
mod slot;
mod slow_bots;
mod task;
mod worker;

pub use opponents::Opponents;
pub use programs::Programs;
pub use worker::{Output, Worker};

use arena_players::HostFault;
use arena_sandbox::{LoadError, ModuleError};
use arena_tournaments::{Priority, game_threads};
use rayon::ThreadPool;
use tokio::sync::oneshot;

/// None of these costs a bot anything: the games are played again, or set aside.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error(transparent)]
    Store(#[from] arena_store::Error),
    #[error(transparent)]
    Host(#[from] HostFault),
    #[error("a stored bot does not compile: {0}")]
    Module(ModuleError),
    #[error("a thread failed: {0}")]
    Thread(String),
}

impl WorkerError {
    fn thread(cause: impl std::fmt::Display) -> WorkerError {
        WorkerError::Thread(cause.to_string())
    }
}

impl From<LoadError> for WorkerError {
    fn from(error: LoadError) -> WorkerError {
        match error {
            LoadError::Module(refusal) => WorkerError::Module(refusal),
            LoadError::Host(fault) => WorkerError::Host(fault),
        }
    }
}

/// The work begins at once, and goes on if its result is no longer awaited. A panic in it is an error.
fn on_a_game_thread<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
    threads: &ThreadPool,
    work: F,
) -> impl Future<Output = Result<T, WorkerError>> + use<T, F> {
    let (sender, done) = oneshot::channel();
    threads.spawn(move || drop(sender.send(work())));
    async { done.await.map_err(|_| WorkerError::thread("it panicked in a game")) }
}

/// A game that is paused keeps its stack, so each piece of a worker's work has a thread of the system to itself.
async fn on_a_new_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, WorkerError> {
    on_a_game_thread(&game_threads(1, Priority::Low).map_err(WorkerError::thread)?, work).await
}
