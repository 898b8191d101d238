//! The system's randomness, for what must not be guessed.

use crate::{Error, Result};

pub(crate) fn bytes<const N: usize>() -> Result<[u8; N]> {
    let mut random = [0; N];
    getrandom::fill(&mut random).map_err(Error::internal)?;
    Ok(random)
}

pub(crate) fn number() -> Result<u64> {
    bytes().map(u64::from_le_bytes)
}

/// For an invite link.
pub(crate) fn code() -> Result<String> {
    bytes::<10>().map(hex::encode)
}

/// An id that no other process will choose.
pub(crate) fn id() -> Result<i64> {
    bytes().map(i64::from_le_bytes)
}
