//! What all of WASI's calls share: errors, the price of a call, and lists of buffers.

use wasmtime::{Caller, Result};

use crate::imports::call::Call;
use crate::instance::meter::{SLOW_BYTE_FUEL, SYSTEM_CALL_FUEL};
use crate::instance::state::InstanceState;

pub(super) const INPUT: u32 = 0;
pub(super) const OUTPUT: u32 = 1;
pub(super) const ERRORS: u32 = 2;
const MOST_BUFFERS: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub(super) enum Errno {
    Success = 0,
    WouldBlock = 6,
    BadDescriptor = 8,
    Invalid = 28,
    IsFolder = 31,
    TooManyOpen = 33,
    NameTooLong = 37,
    NotFound = 44,
    NotFolder = 54,
    NotSupported = 58,
    ReadOnly = 69,
    NotSeekable = 70,
}

/// Makes a call whose work fails with an [`Errno`] for the bot, or with anything else to end it.
pub(super) fn system_call(
    caller: &mut Caller<InstanceState>,
    name: &'static str,
    work: impl FnOnce(&mut Call) -> Result<()>,
) -> Result<u32> {
    match Call::make(caller, name, SYSTEM_CALL_FUEL, work) {
        Ok(()) => Ok(Errno::Success as u32),
        Err(error) => error.downcast_ref::<Errno>().map(|&errno| errno as u32).ok_or(error),
    }
}

/// Offers functions of a [`Call`] and these parameters under their own names.
macro_rules! offer {
    ($linker:ident: $($name:ident($($parameter:ident),*)),* $(,)?) => {$(
        $linker.func_wrap($crate::abi::WASI_MODULE, stringify!($name), |mut caller: wasmtime::Caller<InstanceState>, $($parameter),*| {
            $crate::imports::wasi::syscall::system_call(&mut caller, stringify!($name), |call| $name(call, $($parameter),*))
        })?;
    )*};
}
pub(super) use offer;

pub(super) fn write_u32(call: &mut Call, address: u32, number: usize) -> Result<()> {
    Ok(call.memory.write(address, &(number as u32).to_le_bytes())?)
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
pub(super) fn buffers(call: &mut Call, list: u32, count: u32) -> Result<Vec<(u32, usize)>> {
    if count > MOST_BUFFERS {
        return Err(Errno::Invalid.into());
    }
    call.charge(u64::from(count) * SLOW_BYTE_FUEL)?;
    let entries =
        call.memory.at(list, 8 * count as usize)?.as_chunks().0.iter().copied().map(u64::from_le_bytes);
    Ok(entries.map(|entry| (entry as u32, (entry >> 32) as usize)).collect())
}
