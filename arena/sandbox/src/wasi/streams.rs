//! Reading and writing, and the three standard streams.

use arena_players::Heard;
use wasmtime::{Caller, Linker, Result};

use super::{Errno, MODULE, files, offer, system_call, write_u32};
use crate::call::Call;
use crate::command::pause;
use crate::interface::Kind;
use crate::meter::SLOW_BYTE_FUEL;
use crate::state::State;

pub(super) const INPUT: u32 = 0;
pub(super) const OUTPUT: u32 = 1;
pub(super) const ERRORS: u32 = 2;
const NON_BLOCKING: u32 = 4;
const MOST_BUFFERS: u32 = 1024;
/// A longer write is cut short, as a pipe's may be.
const LONGEST_WRITE: usize = 64 << 10;

type Transfer = (u32, u32, u32, u32);

pub(super) fn add_to(linker: &mut Linker<State>, kind: Kind) -> Result<()> {
    offer!(linker: fd_fdstat_set_flags(descriptor, flags));
    if kind == Kind::Exports {
        offer!(linker: fd_read(descriptor, list, count, done), fd_write(descriptor, list, count, done));
        return Ok(());
    }
    linker.func_wrap_async(MODULE, "fd_read", |caller, transfer| Box::new(read_or_wait(caller, transfer)))?;
    linker
        .func_wrap_async(MODULE, "fd_write", |caller, transfer| Box::new(write_and_tell(caller, transfer)))?;
    Ok(())
}

/// Whether reading standard input would give something, if only its end.
pub(super) fn has_input(state: &State) -> bool {
    state.wasi.console.as_ref().is_none_or(|console| !console.lock().input.is_empty())
}

pub(super) async fn wait_for_input(caller: &mut Caller<'_, State>) -> Result<()> {
    while !has_input(caller.data()) {
        pause(caller, Heard::Nothing).await?;
    }
    Ok(())
}

async fn read_or_wait(
    mut caller: Caller<'_, State>,
    (descriptor, list, count, done): Transfer,
) -> Result<u32> {
    if descriptor == INPUT && caller.data().wasi.input_blocks {
        wait_for_input(&mut caller).await?;
    }
    system_call(&mut caller, "fd_read", |call| fd_read(call, descriptor, list, count, done))
}

async fn write_and_tell(
    mut caller: Caller<'_, State>,
    (descriptor, list, count, done): Transfer,
) -> Result<u32> {
    let mut bytes = Vec::new();
    let errno = system_call(&mut caller, "fd_write", |call| {
        gather(call, descriptor, list, count, done).map(|gathered| bytes = gathered)
    })?;
    if !bytes.is_empty() {
        pause(&mut caller, if descriptor == OUTPUT { Heard::Output(bytes) } else { Heard::Errors(bytes) })
            .await?;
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

/// Fills the bot's buffers from the start of `source`, and returns with how many bytes.
pub(super) fn scatter(call: &mut Call, source: &[u8], list: u32, count: u32, done: u32) -> Result<usize> {
    let mut rest = source;
    for (address, length) in buffers(call, list, count)? {
        let (part, after) = rest.split_at(length.min(rest.len()));
        call.memory.write(address, part)?;
        rest = after;
    }
    let length = source.len() - rest.len();
    write_u32(call, done, length).and(Ok(length))
}

/// Each one's address and length.
fn buffers(call: &mut Call, list: u32, count: u32) -> Result<Vec<(u32, usize)>> {
    if count > MOST_BUFFERS {
        return Err(Errno::Invalid.into());
    }
    call.charge(u64::from(count) * SLOW_BYTE_FUEL)?;
    let entries =
        call.memory.at(list, 8 * count as usize)?.as_chunks().0.iter().copied().map(u64::from_le_bytes);
    Ok(entries.map(|entry| (entry as u32, (entry >> 32) as usize)).collect())
}

fn fd_fdstat_set_flags(call: &mut Call, descriptor: u32, flags: u32) -> Result<()> {
    if descriptor == INPUT {
        call.state.wasi.input_blocks = flags & NON_BLOCKING == 0;
    }
    Ok(())
}
