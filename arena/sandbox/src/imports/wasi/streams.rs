//! Reading and writing, and the three standard streams.

use std::task::Poll;

use arena_players::EngineEvent;
use wasmtime::{Caller, Linker, Result};

use super::files;
use super::syscall::{ERRORS, Errno, INPUT, OUTPUT, buffers, offer, scatter, system_call, write_u32};
use crate::abi::{BotKind, WASI_MODULE};
use crate::imports::call::Call;
use crate::instance::meter::{Overrun, SLOW_BYTE_FUEL};
use crate::instance::state::InstanceState;

const NON_BLOCKING: u32 = 4;
/// A longer write is cut short, as a pipe's may be.
const LONGEST_WRITE: usize = 64 << 10;

type Transfer = (u32, u32, u32, u32);

pub(super) fn add_to(linker: &mut Linker<InstanceState>, kind: BotKind) -> Result<()> {
    offer!(linker: fd_fdstat_set_flags(descriptor, flags));
    if kind == BotKind::Exports {
        offer!(linker: fd_read(descriptor, list, count, done), fd_write(descriptor, list, count, done));
        return Ok(());
    }
    linker.func_wrap_async(WASI_MODULE, "fd_read", |caller, transfer| {
        Box::new(read_or_wait(caller, transfer))
    })?;
    linker.func_wrap_async(WASI_MODULE, "fd_write", |caller, transfer| {
        Box::new(write_and_tell(caller, transfer))
    })?;
    Ok(())
}

/// From inside a call of the engine's: tells the arena, and returns when the arena listens again.
async fn pause(caller: &mut Caller<'_, InstanceState>, event: EngineEvent) -> wasmtime::Result<()> {
    let console = caller.data().wasi.console.clone().unwrap_or_default();
    let used = caller.data().meter.used(caller.get_fuel()?);
    console.set_readings(used, caller.data().limiter.memory_bytes);
    if caller.data().meter.is_late(used) {
        return Err(Overrun::Deadline.into());
    }
    console.lock().event = Some(event);
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    let Some(meter) = console.lock().next_meter.take() else { return Ok(()) };
    caller.data_mut().earlier_time += used;
    InstanceState::start_meter(caller, meter)
}

/// Whether reading standard input would give something, if only its end.
pub(super) fn has_input(state: &InstanceState) -> bool {
    state.wasi.console.as_ref().is_none_or(|console| !console.lock().input.is_empty())
}

pub(super) async fn wait_for_input(caller: &mut Caller<'_, InstanceState>) -> Result<()> {
    while !has_input(caller.data()) {
        pause(caller, EngineEvent::WaitsForInput).await?;
    }
    Ok(())
}

async fn read_or_wait(
    mut caller: Caller<'_, InstanceState>,
    (descriptor, list, count, done): Transfer,
) -> Result<u32> {
    if descriptor == INPUT && caller.data().wasi.input_blocks {
        wait_for_input(&mut caller).await?;
    }
    system_call(&mut caller, "fd_read", |call| fd_read(call, descriptor, list, count, done))
}

async fn write_and_tell(
    mut caller: Caller<'_, InstanceState>,
    (descriptor, list, count, done): Transfer,
) -> Result<u32> {
    let mut bytes = Vec::new();
    let errno = system_call(&mut caller, "fd_write", |call| {
        gather(call, descriptor, list, count, done).map(|gathered| bytes = gathered)
    })?;
    if !bytes.is_empty() {
        let event = if descriptor == OUTPUT { EngineEvent::Output } else { EngineEvent::Errors };
        pause(&mut caller, event(bytes)).await?;
    }
    Ok(errno)
}

fn fd_write(call: &mut Call, descriptor: u32, list: u32, count: u32, done: u32) -> Result<()> {
    gather(call, descriptor, list, count, done).map(|bytes| call.state.log.write(&bytes))
}

fn gather(call: &mut Call, descriptor: u32, list: u32, count: u32, done: u32) -> Result<Vec<u8>> {
    if !matches!(descriptor, OUTPUT | ERRORS) {
        return Err(Errno::BadDescriptor.into());
    }
    let mut bytes = Vec::new();
    for (address, length) in buffers(call, list, count)? {
        bytes.extend_from_slice(&call.memory.at(address, length)?[..length.min(LONGEST_WRITE - bytes.len())]);
    }
    call.charge(bytes.len() as u64 * SLOW_BYTE_FUEL)?;
    write_u32(call, done, bytes.len()).and(Ok(bytes))
}

fn fd_read(call: &mut Call, descriptor: u32, list: u32, count: u32, done: u32) -> Result<()> {
    if descriptor != INPUT {
        return files::read_on(call, descriptor, list, count, done);
    }
    if !has_input(call.state) {
        return Err(Errno::WouldBlock.into());
    }
    let console = call.state.wasi.console.clone().unwrap_or_default();
    let input = &mut console.lock().input;
    let length = scatter(call, input.make_contiguous(), list, count, done)?;
    input.drain(..length);
    call.charge(length as u64 * SLOW_BYTE_FUEL)
}

fn fd_fdstat_set_flags(call: &mut Call, descriptor: u32, flags: u32) -> Result<()> {
    if descriptor == INPUT {
        call.state.wasi.input_blocks = flags & NON_BLOCKING == 0;
    }
    Ok(())
}
