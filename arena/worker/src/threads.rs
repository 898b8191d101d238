//! Running work on game threads.

use std::time::Duration;

use arena_playing::{ThreadPriority, game_threads};
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use crate::WorkerError;

/// The work begins at once, and goes on if its result is no longer awaited. A panic in it is an error.
pub(crate) fn on_a_game_thread<T: Send + 'static, F: FnOnce() -> T + Send + 'static>(
    threads: &ThreadPool,
    work: F,
) -> impl Future<Output = Result<T, WorkerError>> + use<T, F> {
    let (sender, done) = oneshot::channel();
    threads.spawn(move || drop(sender.send(work())));
    async { done.await.map_err(|_| WorkerError::thread("it panicked in a game")) }
}

/// A game that is paused keeps its stack, so each piece of a worker's work has a thread of the system to itself.
pub(crate) async fn on_a_new_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, WorkerError> {
    on_a_game_thread(&game_threads(1, ThreadPriority::Low).map_err(WorkerError::thread)?, work).await
}

/// The right to keep one core busy.
pub(crate) type ThreadPermit = OwnedSemaphorePermit;

/// Most batches end within one.
pub(crate) const SLICE: Duration = Duration::from_millis(400);
