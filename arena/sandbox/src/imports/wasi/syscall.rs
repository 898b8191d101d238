//! What all of WASI's calls share.

use wasmtime::{Caller, Result};

use crate::imports::call::Call;
use crate::instance::meter::SYSTEM_CALL_FUEL;
use crate::instance::state::InstanceState;

pub(super) const INPUT: u32 = 0;
pub(super) const OUTPUT: u32 = 1;
pub(super) const ERRORS: u32 = 2;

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
