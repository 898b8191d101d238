//! What the host keeps beside one running bot.

use std::collections::VecDeque;

use arena_rules::Position;
use arena_sdk::Report;
use wasmtime::{Memory, ResourceLimiter};

use crate::check::MAX_TABLE_ELEMENTS;
use crate::meter::Meter;

/// The end of each move's log is kept, since that is where a panic explains itself.
const LOG_BYTES_PER_MOVE: usize = 8 << 10;

pub(crate) struct State {
    pub memory: Option<Memory>,
    pub limiter: Limiter,
    pub meter: Meter,
    pub position: Position,
    pub report: Report,
    pub log: VecDeque<u8>,
}

impl State {
    pub fn write_log(&mut self, text: &[u8]) {
        self.log.extend(&text[text.len().saturating_sub(LOG_BYTES_PER_MOVE)..]);
        self.log.drain(..self.log.len().saturating_sub(LOG_BYTES_PER_MOVE));
    }
}

pub(crate) struct Limiter {
    pub memory_limit: u64,
    pub refused_memory: bool,
}

impl ResourceLimiter for Limiter {
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let allowed = desired as u64 <= self.memory_limit && maximum.is_none_or(|maximum| desired <= maximum);
        self.refused_memory |= !allowed;
        Ok(allowed)
    }

    /// If it was the system that had no memory to give, the bot must not lose for it.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if error.chain().any(|cause| cause.is::<std::io::Error>() || cause.is::<rustix::io::Errno>()) {
            return Err(error);
        }
        self.refused_memory = true;
        Ok(())
    }

    fn table_growing(
        &mut self,
        _current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let allowed = desired <= MAX_TABLE_ELEMENTS;
        self.refused_memory |= !allowed;
        Ok(allowed)
    }
}
