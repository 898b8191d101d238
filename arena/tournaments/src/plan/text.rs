//! Text files as editors really save them.

mod limits;

use serde::de::DeserializeOwned;

/// An error names its line.
pub fn toml<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    parse_toml(&decode(bytes)?)
}

pub(super) fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    limits::check(text)?;
    toml::from_str(text).map_err(|error| {
        let (number, cause) =
            (line_at(text, error.span().map_or(0, |span| span.start)), error.message().trim());
        match text.parse::<toml::Table>() {
            Ok(_) => format!("line {number}: {cause}"),
            Err(_) => format!(
                "line {number}: {cause}. {}",
                syntax_cure(text.lines().nth(number - 1).unwrap_or_default())
            ),
        }
    })
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn syntax_cure(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "Replace the curly quotes with straight ones (\")"
    } else if line.contains('\\') {
        "Write paths with /, not \\"
    } else {
        r#"Put text and times in quotes, and write each key once: key = "text", key = 20, key = ["a", "b"]"#
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end a `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line}: this is not UTF-8 text; save the file as UTF-8")
        }),
    }?;
    // Old DOS editors end a file with Ctrl-Z, and text copied from a web page has hard spaces.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, rest) = bytes.as_chunks();
    let text = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| "this is not whole UTF-16 text; save the file as UTF-8".into())
}
