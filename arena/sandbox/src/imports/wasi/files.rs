//! The bot's data files, as a read-only folder that is both its root and its working folder.

use sha2::{Digest, Sha256};
use wasmtime::{Linker, Result};

use super::syscall::{ERRORS, Errno, offer, scatter, write_u32};
use crate::error::printable;
use crate::imports::call::Call;
use crate::instance::meter::SLOW_BYTE_FUEL;
use crate::instance::state::InstanceState;
use crate::instance::wasi_state::OpenFile;

const ROOT: u32 = 3;
const MOST_OPEN: usize = 64;
const LONGEST_PATH: u32 = 4096;

const TERMINAL: u8 = 2;
const FOLDER: u8 = 3;
const FILE: u8 = 4;
const CREATE_OR_TRUNCATE: u32 = 1 | 8;
const MUST_BE_FOLDER: u32 = 2;
const RIGHT_TO_WRITE: u64 = 1 << 6;
const RIGHTS_TO_SEEK_AND_TELL: u64 = 1 << 2 | 1 << 5;
const ALL_RIGHTS: u64 = (1 << 29) - 1;

impl OpenFile {
    fn kind(&self) -> u8 {
        if self.bytes.is_some() { FILE } else { FOLDER }
    }

    fn length(&self) -> u64 {
        self.bytes.as_ref().map_or(0, |bytes| bytes.len() as u64)
    }
}

pub(super) fn add_to(linker: &mut Linker<InstanceState>) -> Result<()> {
    offer!(linker:
        fd_close(descriptor),
        fd_fdstat_get(descriptor, address),
        fd_filestat_get(descriptor, address),
        fd_pread(descriptor, list, count, offset, done),
        fd_prestat_dir_name(descriptor, address, length),
        fd_prestat_get(descriptor, address),
        fd_readdir(descriptor, address, length, first, done),
        fd_seek(descriptor, distance, from, address),
        fd_tell(descriptor, address),
        path_filestat_get(folder, lookup, path, length, address),
        path_open(folder, lookup, path, length, how, rights, inherited, flags, address),
    );
    Ok(())
}

fn slot<'a>(call: &'a mut Call, descriptor: u32) -> Result<&'a mut Option<OpenFile>, Errno> {
    let slot = descriptor.checked_sub(ROOT).and_then(|index| call.state.wasi.open.get_mut(index as usize));
    slot.filter(|slot| slot.is_some()).ok_or(Errno::BadDescriptor)
}

fn opened<'a>(call: &'a mut Call, descriptor: u32) -> Result<&'a mut OpenFile, Errno> {
    slot(call, descriptor)?.as_mut().ok_or(Errno::BadDescriptor)
}

/// Above the root there is the root again.
fn find(call: &mut Call, folder: u32, address: u32, length: u32) -> Result<OpenFile> {
    if length > LONGEST_PATH {
        return Err(Errno::NameTooLong.into());
    }
    call.charge(u64::from(length) * SLOW_BYTE_FUEL)?;
    let start = opened(call, folder)?.path.clone();
    let asked = format!("{start}/{}", String::from_utf8_lossy(call.memory.at(address, length as usize)?));
    let mut parts = Vec::new();
    for part in asked.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    let (path, files) = (parts.join("/"), &call.state.wasi.files);
    match files.get(&path).cloned() {
        None if !files.is_folder(&path) => {
            call.state.wasi.last_missing_file = Some(printable(&path));
            Err(Errno::NotFound.into())
        }
        bytes => Ok(OpenFile { path, bytes, offset: 0 }),
    }
}

#[expect(clippy::too_many_arguments, reason = "they are WASI's")]
fn path_open(
    call: &mut Call,
    folder: u32,
    _lookup: u32,
    path: u32,
    length: u32,
    how: u32,
    rights: u64,
    _inherited: u64,
    _flags: u32,
    address: u32,
) -> Result<()> {
    if how & CREATE_OR_TRUNCATE != 0 || (rights & RIGHT_TO_WRITE != 0 && how & MUST_BE_FOLDER == 0) {
        return Err(Errno::ReadOnly.into());
    }
    let found = find(call, folder, path, length)?;
    if how & MUST_BE_FOLDER != 0 && found.kind() != FOLDER {
        return Err(Errno::NotFolder.into());
    }
    let open = &mut call.state.wasi.open;
    // The root's number is never given to another.
    let index = (1..=MOST_OPEN)
        .find(|&index| open.get(index).is_none_or(Option::is_none))
        .ok_or(Errno::TooManyOpen)?;
    open.resize(open.len().max(index + 1), None);
    open[index] = Some(found);
    write_u32(call, address, ROOT as usize + index)
}

fn fd_close(call: &mut Call, descriptor: u32) -> Result<()> {
    if descriptor > ERRORS {
        *slot(call, descriptor)? = None;
    }
    Ok(())
}

fn fd_prestat_get(call: &mut Call, descriptor: u32, address: u32) -> Result<()> {
    if descriptor != ROOT {
        return Err(Errno::BadDescriptor.into());
    }
    Ok(call.memory.write(address, &[0, 0, 0, 0, 1, 0, 0, 0])?)
}

fn fd_prestat_dir_name(call: &mut Call, descriptor: u32, address: u32, length: u32) -> Result<()> {
    if descriptor != ROOT || length == 0 {
        return Err(Errno::BadDescriptor.into());
    }
    Ok(call.memory.write(address, b"/")?)
}

/// The standard streams pass for terminals, so that C sends each line without being told to.
fn fd_fdstat_get(call: &mut Call, descriptor: u32, address: u32) -> Result<()> {
    let (kind, rights) = match descriptor {
        ..=ERRORS => (TERMINAL, ALL_RIGHTS & !RIGHTS_TO_SEEK_AND_TELL),
        _ => (opened(call, descriptor)?.kind(), ALL_RIGHTS),
    };
    write_words(call, address, [kind.into(), rights, rights])
}

fn fd_filestat_get(call: &mut Call, descriptor: u32, address: u32) -> Result<()> {
    if descriptor <= ERRORS {
        return write_words(call, address, [0, 0, TERMINAL.into(), 1, 0, 0, 0, 0]);
    }
    let open = opened(call, descriptor)?.clone();
    describe(call, &open, address)
}

fn path_filestat_get(
    call: &mut Call,
    folder: u32,
    _lookup: u32,
    path: u32,
    length: u32,
    address: u32,
) -> Result<()> {
    let found = find(call, folder, path, length)?;
    describe(call, &found, address)
}

fn describe(call: &mut Call, open: &OpenFile, address: u32) -> Result<()> {
    write_words(call, address, [0, serial_number(&open.path), open.kind().into(), 1, open.length(), 0, 0, 0])
}

fn serial_number(path: &str) -> u64 {
    u64::from_le_bytes(Sha256::digest(path).as_chunks().0[0])
}

fn write_words<const N: usize>(call: &mut Call, address: u32, words: [u64; N]) -> Result<()> {
    Ok(call.memory.write(address, words.map(u64::to_le_bytes).as_flattened())?)
}

fn read_at(call: &mut Call, descriptor: u32, offset: u64, [list, count, done]: [u32; 3]) -> Result<u64> {
    let bytes = opened(call, descriptor)?.bytes.clone().ok_or(Errno::IsFolder)?;
    let length = scatter(call, bytes.get(offset as usize..).unwrap_or_default(), list, count, done)? as u64;
    call.charge(length).and(Ok(length))
}

pub(super) fn read_on(call: &mut Call, descriptor: u32, list: u32, count: u32, done: u32) -> Result<()> {
    let offset = opened(call, descriptor)?.offset;
    opened(call, descriptor)?.offset = offset + read_at(call, descriptor, offset, [list, count, done])?;
    Ok(())
}

fn fd_pread(call: &mut Call, descriptor: u32, list: u32, count: u32, offset: u64, done: u32) -> Result<()> {
    read_at(call, descriptor, offset, [list, count, done]).map(drop)
}

fn fd_seek(call: &mut Call, descriptor: u32, distance: i64, from: u32, address: u32) -> Result<()> {
    if descriptor <= ERRORS {
        return Err(Errno::NotSeekable.into());
    }
    let open = opened(call, descriptor)?;
    let origin = [0, open.offset, open.length()].get(from as usize).copied();
    let offset = origin.and_then(|origin| origin.checked_add_signed(distance)).ok_or(Errno::Invalid)?;
    open.offset = offset;
    write_words(call, address, [offset])
}

fn fd_tell(call: &mut Call, descriptor: u32, address: u32) -> Result<()> {
    fd_seek(call, descriptor, 0, 1, address)
}

fn fd_readdir(
    call: &mut Call,
    descriptor: u32,
    address: u32,
    length: u32,
    first: u64,
    done: u32,
) -> Result<()> {
    let folder = opened(call, descriptor)?.clone();
    if folder.kind() != FOLDER {
        return Err(Errno::NotFolder.into());
    }
    let (files, mut bytes) = (call.state.wasi.files.clone(), Vec::new());
    for (next, (name, is_folder)) in (1u64..).zip(files.list(&folder.path)).skip(first as usize) {
        let path = format!("{}/{name}", folder.path);
        let lengths = name.len() as u64 | u64::from(if is_folder { FOLDER } else { FILE }) << 32;
        bytes.extend(
            [next, serial_number(path.trim_start_matches('/')), lengths].map(u64::to_le_bytes).as_flattened(),
        );
        bytes.extend(name.bytes());
    }
    call.charge((files.count() + bytes.len()) as u64 * SLOW_BYTE_FUEL)?;
    bytes.truncate(length as usize);
    call.memory.write(address, &bytes)?;
    write_u32(call, done, bytes.len())
}
