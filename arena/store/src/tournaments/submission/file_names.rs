//! Bots' names for the files of a tournament. A name keeps what tells its file from the others.

use std::collections::{HashMap, HashSet};

use arena_tournaments::sha256;

use crate::accounts::names::{self, MAX_CHARS};

const HASH_CHARS: usize = 6;

/// Each is named after its stem, and its folders too where stems clash (`ada/bot.wasm`, `bo/bot.wasm`).
pub(super) fn for_paths<'a>(paths: impl Iterator<Item = &'a str>) -> HashMap<&'a str, String> {
    let mut files: Vec<_> = paths.collect::<HashSet<_>>().into_iter().map(File::new).collect();
    // Each round gives one more folder to those that still clash.
    for _ in 0..MAX_CHARS {
        let clashes = counts(files.iter().map(File::key));
        let clashing = files.iter_mut().filter(|file| clashes[&file.key()] > 1);
        if clashing.filter_map(File::add_folder).count() == 0 {
            break;
        }
    }
    let uses = counts(files.iter().flat_map(|file| file.words.iter().map(|word| names::key(word))));
    let named: Vec<_> = files.iter().map(|file| (file.path, shortened(file.words.clone(), &uses))).collect();
    let clashes = counts(named.iter().map(|(_, name)| names::key(name)));
    // A count such as -2 could be taken for the file that ends in 2.
    let distinct = |(path, name): (&'a str, String)| match clashes[&names::key(&name)] {
        1 => (path, name),
        _ => (path, with_ending(&name, &sha256(path.as_bytes())[..HASH_CHARS])),
    };
    named.into_iter().map(distinct).collect()
}

pub(super) fn with_ending(name: &str, ending: &str) -> String {
    format!("{}-{ending}", cut(name, MAX_CHARS - 1 - ending.len()))
}

struct File<'a> {
    path: &'a str,
    folders: Vec<&'a str>,
    words: Vec<String>,
}

impl<'a> File<'a> {
    fn new(path: &'a str) -> File<'a> {
        let mut folders: Vec<_> = path.split('/').collect();
        let name = folders.pop().unwrap_or_default();
        let stem = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("wasm"));
        File { path, folders, words: names::words(stem.map_or(name, |(stem, _)| stem)) }
    }

    fn key(&self) -> String {
        names::key(&self.words.join("-"))
    }

    fn add_folder(&mut self) -> Option<()> {
        self.words.splice(..0, names::words(self.folders.pop()?));
        Some(())
    }
}

fn counts(keys: impl Iterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}

/// Leaves out the words that most files have, and of a word that is its own, the middle.
fn shortened(mut words: Vec<String>, uses: &HashMap<String, usize>) -> String {
    let mut length = words.join("-").chars().count();
    let mut shared: Vec<_> = words.iter().map(|word| uses[&names::key(word)]).zip(0..).collect();
    shared.sort_unstable();
    // The rarest word stays in any case.
    for &(count, place) in shared.iter().skip(1).rev() {
        if length > MAX_CHARS && count > 1 {
            length -= std::mem::take::<String>(&mut words[place]).chars().count() + 1;
        }
    }
    words.retain(|word| !word.is_empty());
    if words.is_empty() { "bot".into() } else { cut(&words.join("-"), MAX_CHARS) }
}

/// Numbers and names are usually at one end.
fn cut(name: &str, most: usize) -> String {
    let chars: Vec<_> = name.chars().collect();
    if chars.len() <= most {
        return name.into();
    }
    let (head, tail) = (&chars[..most / 2], &chars[chars.len() - (most - 1 - most / 2)..]);
    format!(
        "{}-{}",
        String::from_iter(head).trim_end_matches('-'),
        String::from_iter(tail).trim_start_matches('-')
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named<const N: usize>(paths: [impl AsRef<str>; N]) -> [String; N] {
        let names = for_paths(paths.iter().map(AsRef::as_ref));
        names.values().for_each(|name| assert_eq!(&names::checked(name).unwrap(), name));
        assert_eq!(counts(names.values().map(|name| names::key(name))).len(), names.len());
        paths.each_ref().map(|path| names[path.as_ref()].clone())
    }

    #[test]
    fn a_name_keeps_what_tells_its_file_from_the_others() {
        let numbered = |stem: &str| [1, 2, 3, 10, 11].map(|number| stem.replace('#', &number.to_string()));
        let project = "cs101-othello-final-project";
        assert_eq!(named(numbered(&format!("{project}-#.wasm"))), numbered(&format!("{project}-#")));
        assert_eq!(
            named(numbered(&format!("./{project}-group-#-resubmitted-late.wasm")))
                .map(|name| name.replace(project, "")),
            numbered("-#")
        );
        assert_eq!(named(numbered("s#/target/release/bot.wasm")), numbered("s#-target-release-bot"));
        for (name, number) in named(numbered(&format!("{}#.wasm", "x".repeat(50)))).iter().zip(numbered("x#"))
        {
            assert!(name.ends_with(&number), "{name}");
        }
    }

    #[test]
    fn any_paths_give_usable_and_different_names() {
        assert_eq!(
            named(["./mine.wasm", "./mine.wasm", "ada/bot.wasm", "bo/Bot.wasm", "old/ada/bot.wasm"]),
            ["mine", "mine", "ada-bot", "bo-Bot", "old-ada-bot"]
        );
        assert_eq!(named(["../My Bot.WASM", "棋/e\u{301}.wasm", "_ !.wasm"]), ["My-Bot", "é", "bot"]);
        let [spaced, dashed, second] = named(["a b.wasm", "a-b.wasm", "a-b-2.wasm"]);
        assert!(spaced.len() == 10 && dashed.len() == 10 && second == "a-b-2");
    }
}
