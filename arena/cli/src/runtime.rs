//! The runtime of the commands that use the database.

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

/// Runs to the end, with the log on standard error. Work left on other threads is not waited for.
pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_max_level(tracing::Level::WARN)
        .log_internal_errors(false)
        .try_init()
        .ok();
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(work);
    runtime.shutdown_background();
    result
}

/// From this call on, Ctrl-C and SIGTERM no longer kill the process, but end the future.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
