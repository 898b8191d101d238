//! As much of WASI preview 1 as a single-threaded engine needs: the standard streams, a clock, random
//! numbers and its own files to read. Nothing here reaches the host's files, network or environment.

mod files;
mod streams;
mod syscall;
mod time;

use wasmtime::{FuncType, Linker, Result, Val, ValType};

use self::syscall::{Errno, offer, write_u32};
use super::call::Call;
use crate::abi::{BotKind, WASI_MODULE};
use crate::instance::meter::{SLOW_BYTE_FUEL, SYSTEM_CALL_FUEL};
use crate::instance::state::InstanceState;
use crate::instance::traps::Exit;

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

pub(crate) fn add_to(linker: &mut Linker<InstanceState>, kind: BotKind) -> Result<()> {
    for (name, parameters, errno) in ANSWERED_ALIKE {
        let parameters =
            parameters.chars().map(|width| if width == 'I' { ValType::I64 } else { ValType::I32 });
        let signature = FuncType::new(linker.engine(), parameters, [ValType::I32]);
        linker.func_new(WASI_MODULE, name, signature, move |mut caller, _, results| {
            results[0] = Val::I32(errno as i32);
            Call::make(&mut caller, name, SYSTEM_CALL_FUEL, |_| Ok(()))
        })?;
    }
    linker.func_wrap(WASI_MODULE, "proc_exit", |status: i32| Result::<()>::Err(Exit(status).into()))?;
    offer!(linker: args_sizes_get(count, bytes), args_get(list, text), environ_sizes_get(count, bytes), random_get(address, length));
    files::add_to(linker)?;
    time::add_to(linker, kind)?;
    streams::add_to(linker, kind)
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
