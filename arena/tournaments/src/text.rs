/// The text of a file that a person wrote. Text that was copied from a web page has hard spaces, which become plain.
pub fn read_text(bytes: &[u8]) -> Result<String, String> {
    let decoded = arena_text::decode(bytes, None).map_err(|_| "this is not text; save the file as UTF-8")?;
    Ok(decoded.text.replace('\u{a0}', " "))
}

/// If [`read_text`] has to guess the encoding of this file, such as a "roster". A name or two can mislead it.
pub fn encoding_warning(kind: &str, bytes: &[u8]) -> Option<String> {
    let guess = arena_text::decode(bytes, None).ok()?.guessed?.name();
    Some(format!("The {kind} is not UTF-8, and is read as {guess}. If names look wrong, save it as UTF-8."))
}
