/// The text of a file that a person wrote. Text that was copied from a web page has hard spaces, which become plain.
pub fn read_text(bytes: &[u8]) -> Result<String, String> {
    let decoded = arena_text::decode(bytes, None).map_err(|_| "this is not text; save the file as UTF-8")?;
    Ok(decoded.text.replace('\u{a0}', " "))
}
