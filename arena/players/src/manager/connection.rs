use std::sync::OnceLock;
use std::time::Duration;

use arena_sdk::wire::Clocks;

use crate::NoAnswer;

/// A running engine's streams and clock.
pub trait EngineConnection: Send {
    /// Starts the clock anew.
    fn begin(&mut self, clocks: &Clocks, tolerance: Duration);

    fn send(&mut self, text: &str);

    /// What the engine does next. A connection that cannot tell waiting from thinking gives up after `patience`, or
    /// after half of the time that is left.
    /// An engine that is out of time, or has ended, is an error.
    fn receive(&mut self, patience: Option<Duration>) -> Result<EngineEvent, NoAnswer>;

    /// The time since [`EngineConnection::begin`] at which the engine was last heard.
    fn used(&self) -> Duration;

    fn memory(&self) -> u64;

    /// Whether the engine answered `ABOUT` when it was first asked, in this game or an earlier one.
    fn answers_about(&self) -> &OnceLock<bool>;

    /// The time to tell an engine that has so much.
    fn announced_time(&self, time: Duration) -> Duration;
}

pub enum EngineEvent {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    /// What the connection has to add to the log, such as a backtrace.
    LogNote(Vec<u8>),
    WaitsForInput,
}
