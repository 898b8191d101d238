//! An engine's standard streams.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use arena_players::EngineEvent;
use parking_lot::{Mutex, MutexGuard};

use super::meter::Meter;

/// What the paused engine and the arena share, since the fiber holds the store for the whole game.
#[derive(Clone, Default)]
pub(crate) struct Console(Arc<Mutex<Exchange>>);

#[derive(Default)]
pub(crate) struct Exchange {
    pub input: VecDeque<u8>,
    pub event: Option<EngineEvent>,
    pub next_meter: Option<Meter>,
    pub used: Duration,
    pub memory: u64,
}

impl Console {
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock()
    }

    pub fn set_readings(&self, used: Duration, memory: u64) {
        let mut exchange = self.lock();
        (exchange.used, exchange.memory) = (used, memory);
    }
}
