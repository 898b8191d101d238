//! Tells the bot's failures from the host's.

use arena_players::{BotFailure, HostFault, NoAnswer};
use arena_referee::Fault;
use wasmtime::{Trap, WasmBacktrace};

use super::backtrace;
use super::meter::Overrun;
use super::state::InstanceState;

/// The bot named memory that it does not have.
#[derive(Debug, thiserror::Error)]
#[error("gave `{0}` an address outside its memory")]
pub(crate) struct BadAddress(pub &'static str);

#[derive(Debug, thiserror::Error)]
#[error("exited with status {0}")]
pub(crate) struct Exit(pub i32);

/// Also writes where the bot was to its log.
pub(crate) fn explain_stop(error: wasmtime::Error, state: &mut InstanceState) -> NoAnswer {
    if let Some(fault) = error.downcast_ref::<HostFault>() {
        return fault.clone().into();
    }
    let (trap, exit) = (error.downcast_ref::<Trap>().copied(), error.downcast_ref::<Exit>());
    if let Some(path) = &state.wasi.last_missing_file {
        state.log.write_lines(
            format!("[the last file that it did not find among its data files was {path}]").as_bytes(),
        );
    }
    if trap == Some(Trap::MemoryOutOfBounds) {
        state.log.write_lines(
            b"[a full stack does this too: keep large arrays off it, or link with -z stack-size=BYTES]",
        );
    }
    if let Some(text) = error.downcast_ref::<WasmBacktrace>().and_then(backtrace::in_words) {
        state.log.write_lines(text.as_bytes());
    }
    let crash = |reason: &str| BotFailure::new(Fault::Crash, reason).into();
    match (trap, error.downcast_ref::<Overrun>(), error.downcast_ref::<BadAddress>()) {
        (Some(Trap::OutOfFuel), ..) | (_, Some(Overrun::Deadline), _) => state.meter.lateness(),
        (_, Some(Overrun::Backstop), _) => BotFailure::new(
            Fault::Time,
            "ran far longer than its metered time (the backstop: this may not repeat)",
        )
        .into(),
        (Some(Trap::StackOverflow), ..) => crash("overflowed its stack (this may not repeat)"),
        (_, _, Some(bad_address)) => crash(&bad_address.to_string()),
        // Without a memory, the refusal was of the one that the module starts with.
        _ if state.limiter.refused_memory && (trap.is_some() || exit.is_some() || state.memory.is_none()) => {
            let limit = state.limiter.memory_limit >> 20;
            BotFailure::new(Fault::Memory, format!("was refused more memory (the limit is {limit} MiB)"))
                .into()
        }
        (Some(Trap::UnreachableCodeReached), ..) => crash("panicked or aborted"),
        (Some(Trap::MemoryOutOfBounds), ..) => {
            crash("reached out of bounds in its memory, as Rust and C do when their own stack is full")
        }
        (Some(trap), ..) => crash(&format!("crashed ({trap})")),
        (None, ..) => exit.map_or_else(|| HostFault::runtime(&error).into(), |exit| crash(&exit.to_string())),
    }
}
