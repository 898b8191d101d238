//! As much of WASI preview 1 as a single-threaded engine needs: the standard streams, a clock, random
//! numbers and its own files to read. Nothing here reaches the host's files, network or environment.

mod files;
mod streams;
mod time;

use std::sync::Arc;
use std::time::Duration;

use arena_sdk::Rng;
use wasmtime::{Caller, FuncType, Linker, Result, Val, ValType};

use crate::call::Call;
use crate::command::Console;
use crate::files::Files;
use crate::interface::Kind;
use crate::meter::{SLOW_BYTE_FUEL, SYSTEM_CALL_FUEL};
use crate::state::State;

pub(crate) const MODULE: &str = "wasi_snapshot_preview1";
/// Engines look for their files beside themselves, and some check for this prefix.
const PROGRAM_NAME: &[u8] = b"/pbrain-bot\0";

/// Calls that libraries link in, and that have one answer here. Of the parameters, `I` has 64 bits and `i` 32.
const ANSWERED_ALIKE: [(&str, &str, Errno); 20] = [
    ("environ_get", "ii", Errno::Success),
    ("sched_yield", "", Errno::Success),
    ("fd_advise", "iIIi", Errno::Success),
    ("fd_datasync", "i", Errno::Success),
    ("fd_sync", "i", Errno::Success),
    ("fd_fdstat_set_rights", "iII", Errno::NotSupported),
    ("fd_renumber", "ii", Errno::NotSupported),
    ("path_readlink", "iiiiii", Errno::Invalid),
    ("fd_allocate", "iII", Errno::ReadOnly),
    ("fd_filestat_set_size", "iI", Errno::ReadOnly),
    ("fd_filestat_set_times", "iIIi", Errno::ReadOnly),
    ("fd_pwrite", "iiiIi", Errno::ReadOnly),
    ("path_create_directory", "iii", Errno::ReadOnly),
    ("path_filestat_set_times", "iiiiIIi", Errno::ReadOnly),
    ("path_link", "iiiiiii", Errno::ReadOnly),
    ("path_remove_directory", "iii", Errno::ReadOnly),
    ("path_rename", "iiiiii", Errno::ReadOnly),
    ("path_symlink", "iiiii", Errno::ReadOnly),
    ("path_unlink_file", "iii", Errno::ReadOnly),
    ("proc_raise", "i", Errno::NotSupported),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
enum Errno {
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

#[derive(Debug, thiserror::Error)]
#[error("exited with status {0}")]
pub(crate) struct Exit(pub i32);

pub(crate) struct Wasi {
    /// An engine's standard streams. Without them, input is empty and output goes to the log.
    pub console: Option<Console>,
    /// It may explain a failure.
    pub last_missing_file: Option<String>,
    input_blocks: bool,
    descriptors: files::Descriptors,
    rng: Rng,
    /// The date at which the bot's clock starts, from 1970.
    epoch: Duration,
}

impl Wasi {
    pub fn new(seed: u64, files: Arc<Files>) -> Wasi {
        // Not the SDKs' sequence, which a bot may use beside this one.
        let mut rng = Rng::new(!seed);
        let epoch = time::epoch(&mut rng);
        Wasi {
            console: None,
            last_missing_file: None,
            input_blocks: true,
            descriptors: files::Descriptors::new(files),
            rng,
            epoch,
        }
    }
}

/// Makes a call whose work fails with an [`Errno`] for the bot, or with anything else to end it.
fn system_call(
    caller: &mut Caller<State>,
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
        $linker.func_wrap($crate::wasi::MODULE, stringify!($name), |mut caller: wasmtime::Caller<State>, $($parameter),*| {
            $crate::wasi::system_call(&mut caller, stringify!($name), |call| $name(call, $($parameter),*))
        })?;
    )*};
}
use offer;

pub(crate) fn add_to(linker: &mut Linker<State>, kind: Kind) -> Result<()> {
    for (name, parameters, errno) in ANSWERED_ALIKE {
        let parameters =
            parameters.chars().map(|width| if width == 'I' { ValType::I64 } else { ValType::I32 });
        let signature = FuncType::new(linker.engine(), parameters, [ValType::I32]);
        linker.func_new(MODULE, name, signature, move |mut caller, _, results| {
            results[0] = Val::I32(errno as i32);
            Call::make(&mut caller, name, SYSTEM_CALL_FUEL, |_| Ok(()))
        })?;
    }
    linker.func_wrap(MODULE, "proc_exit", |status: i32| Result::<()>::Err(Exit(status).into()))?;
    offer!(linker: args_sizes_get(count, bytes), args_get(list, text), environ_sizes_get(count, bytes), random_get(address, length));
    files::add_to(linker)?;
    time::add_to(linker, kind)?;
    streams::add_to(linker, kind)
}

fn write_u32(call: &mut Call, address: u32, number: usize) -> Result<()> {
    Ok(call.memory.write(address, &(number as u32).to_le_bytes())?)
}

fn args_sizes_get(call: &mut Call, count: u32, bytes: u32) -> Result<()> {
    write_u32(call, count, 1).and(write_u32(call, bytes, PROGRAM_NAME.len()))
}

fn args_get(call: &mut Call, list: u32, text: u32) -> Result<()> {
    call.memory.write(text, PROGRAM_NAME)?;
    write_u32(call, list, text as usize)
}

fn environ_sizes_get(call: &mut Call, count: u32, bytes: u32) -> Result<()> {
    write_u32(call, count, 0).and(write_u32(call, bytes, 0))
}

fn random_get(call: &mut Call, address: u32, length: u32) -> Result<()> {
    call.charge(u64::from(length) * SLOW_BYTE_FUEL)?;
    for chunk in call.memory.at(address, length as usize)?.chunks_mut(8) {
        chunk.copy_from_slice(&call.state.wasi.rng.next_u64().to_le_bytes()[..chunk.len()]);
    }
    Ok(())
}
