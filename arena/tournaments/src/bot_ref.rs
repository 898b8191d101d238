//! How a bot is known: by its name, and by the hash of its module.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

/// It may become the bot's name in a record, with a number after it, and that record must open.
const MAX_CHARS: usize = arena_records::limits::LINE_CHARS - 24;

/// How a command or a tournament file names a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotRef {
    /// `OWNER/NAME` or `OWNER/NAME@VERSION`. The owner `house` is known without a server.
    Named { owner: String, name: String, version: Option<i32> },
    /// The path of a module, as it was written.
    File(String),
    /// `exec:COMMAND`, a native engine.
    Exec(String),
}

impl BotRef {
    pub fn path(&self) -> Option<&str> {
        if let BotRef::File(path) = self { Some(path) } else { None }
    }
}

impl FromStr for BotRef {
    type Err = String;

    fn from_str(text: &str) -> Result<BotRef, String> {
        let text = text.trim();
        if text.chars().count() > MAX_CHARS {
            return Err(format!("`{text:.40}…` is too long for a bot; write it in {MAX_CHARS} characters"));
        }
        let unreadable = || {
            let text = text.escape_debug();
            format!(
                "`{text}` does not name a bot; write house/NAME, OWNER/NAME, OWNER/NAME@VERSION, a path such as ./bot.wasm, or exec:COMMAND"
            )
        };
        if text.contains(char::is_control) {
            return Err(unreadable());
        }
        if let Some(command) = text.strip_prefix("exec:").map(str::trim) {
            return if command.is_empty() { Err(unreadable()) } else { Ok(BotRef::Exec(command.to_owned())) };
        }
        if text.starts_with(['.', '/']) || text.to_ascii_lowercase().ends_with(".wasm") {
            return Ok(BotRef::File(text.to_owned()));
        }
        let (bot, version) = text.split_once('@').map_or((text, None), |(bot, version)| (bot, Some(version)));
        let version =
            version.map(|number| number.parse().ok().filter(|&number| number > 0).ok_or_else(unreadable));
        match bot.split('/').collect::<Vec<_>>()[..] {
            [owner, name] if !owner.is_empty() && !name.is_empty() => Ok(BotRef::Named {
                owner: owner.to_owned(),
                name: name.to_owned(),
                version: version.transpose()?,
            }),
            _ => Err(unreadable()),
        }
    }
}

impl fmt::Display for BotRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BotRef::Named { owner, name, version: Some(version) } => write!(f, "{owner}/{name}@{version}"),
            BotRef::Named { owner, name, version: None } => write!(f, "{owner}/{name}"),
            BotRef::File(path) => f.write_str(path),
            BotRef::Exec(command) => write!(f, "exec:{command}"),
        }
    }
}

/// The names, with `#2`, `#3` and so on after each one that comes again. A copy never takes another's own name.
pub fn distinct_names(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let names: Vec<_> = names.into_iter().collect();
    let (given, mut taken): (HashSet<_>, _) = (names.iter().collect(), HashSet::new());
    let distinct = names.iter().filter_map(|name| {
        let copies = (2..).map(|copy| format!("{name}#{copy}")).filter(|copy| !given.contains(copy));
        std::iter::once(name.clone()).chain(copies).find(|candidate| taken.insert(candidate.clone()))
    });
    distinct.collect()
}

/// The hash by which a module or a file is known, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_written_back() {
        for (text, is_file) in [
            ("house/random", false),
            ("ada/deep@3", false),
            ("bots/a.WASM", true),
            ("./a", true),
            ("exec:run a.wasm", false),
        ] {
            let bot: BotRef = text.parse().unwrap();
            assert_eq!((bot.to_string().as_str(), matches!(bot, BotRef::File(_))), (text, is_file));
        }
        for text in ["", "random", "a/b/c", "a/", "a/b@0", "a/b@new", "exec: ", "a\0/b"] {
            assert!(text.parse::<BotRef>().unwrap_err().contains("does not name a bot"), "{text}");
        }
    }

    #[test]
    fn a_bot_entered_again_gets_another_name() {
        assert_eq!(distinct_names(["a", "b", "a", "a"].map(String::from)), ["a", "b", "a#2", "a#3"]);
        assert_eq!(distinct_names(["a", "a", "a#2"].map(String::from)), ["a", "a#3", "a#2"]);
    }
}
