//! What a message may hold.

use crate::{Result, StoreRefusal};

const MAX_MESSAGE_CHARS: usize = 400;

pub(super) fn message_text(text: &str) -> Result<String> {
    Ok(Some(one_line(text)?).filter(|text| !text.is_empty()).ok_or(StoreRefusal::EmptyMessage)?)
}

/// The text with its line breaks and control characters as spaces, if it is not too long.
pub(crate) fn one_line(text: &str) -> Result<String> {
    let words: Vec<_> = text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect();
    let line = words.join(" ");
    if line.chars().count() > MAX_MESSAGE_CHARS {
        return Err(StoreRefusal::LongMessage { most: MAX_MESSAGE_CHARS }.into());
    }
    Ok(line)
}
