//! The work that no request waits for. A [`Worker`] plays the queue: it claims games under a lease, runs them on the
//! game threads and stores the results. [`Opponents`] move against people, and the [`scheduler`] does what falls due.

pub mod demo;
mod error;
mod lease_renewal;
mod opponents;
mod program_cache;
mod queue;
pub mod scheduler;
mod threads;

pub use error::WorkerError;
pub use opponents::Opponents;
pub use program_cache::ProgramCache;
pub use queue::{Worker, WorkerCounters};
