//! The lists of buffers that a bot reads into and writes from.

use wasmtime::Result;

use super::syscall::{Errno, write_u32};
use crate::imports::call::Call;
use crate::instance::meter::SLOW_BYTE_FUEL;

const MOST_BUFFERS: u32 = 1024;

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
pub(super) fn buffers(call: &mut Call, list: u32, count: u32) -> Result<Vec<(u32, usize)>> {
    if count > MOST_BUFFERS {
        return Err(Errno::Invalid.into());
    }
    call.charge(u64::from(count) * SLOW_BYTE_FUEL)?;
    let entries =
        call.memory.at(list, 8 * count as usize)?.as_chunks().0.iter().copied().map(u64::from_le_bytes);
    Ok(entries.map(|entry| (entry as u32, (entry >> 32) as usize)).collect())
}
