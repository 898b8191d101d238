//! The names of users and bots, which appear in addresses and in `OWNER/NAME@VERSION`.

use crate::{Error, Result};

const MAX_CHARS: usize = 32;

fn is_allowed(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

/// The name without the spaces around it, if it may be used.
pub(crate) fn checked<'a>(kind: &str, name: &'a str) -> Result<&'a str> {
    let name = name.trim();
    if name.len() <= MAX_CHARS
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(is_allowed)
    {
        return Ok(name);
    }
    Err(Error::Invalid(format!(
        "a {kind}'s name is 1 to {MAX_CHARS} letters (a to z), digits, - and _, and begins with a letter or digit"
    )))
}

/// The name as it is compared. Any text has a key, so a look-up need not check it first.
pub(crate) fn key(name: &str) -> String {
    name.trim().to_lowercase().replace('\0', "\u{fffd}")
}

/// A bot's name made from the last `parts` parts of its file's path.
pub(crate) fn from_path(path: &str, parts: usize) -> String {
    let stem = path
        .rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("wasm"))
        .map_or(path, |(stem, _)| stem);
    let mut last: Vec<_> = stem.rsplit('/').take(parts).collect();
    last.reverse();
    let words = last.iter().flat_map(|part| part.split(|c| !is_allowed(c))).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    // Room is left for a number that tells two such names apart.
    let name: String = name.trim_start_matches(['-', '_']).chars().take(MAX_CHARS - 5).collect();
    if name.is_empty() { "bot".into() } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_path_gives_a_usable_name() {
        for (path, parts, name) in
            [("./mine.wasm", 1, "mine"), ("../ada/My Bot.WASM", 2, "ada-My-Bot"), ("棋/_.wasm", 2, "bot")]
        {
            assert_eq!(checked("bot", &from_path(path, parts)).unwrap(), name);
        }
    }

    #[test]
    fn a_name_that_would_break_an_address_is_refused() {
        for name in ["", "a/b", "a@1", "..", "-x", "a b", "<b>", &"a".repeat(33)] {
            assert!(checked("bot", name).is_err(), "{name}");
        }
    }
}
