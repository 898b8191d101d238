//! A new bot's project, as `arena bot new` writes it and the site offers it. Each has its SDK inside it,
//! and so needs nothing of ours from a registry.
//!
//! A project is `sdk/templates/LANGUAGE/common`, and `five` or `othello` beside that. A file that ends in `.in`
//! loses that ending, and has its `{placeholders}` filled in.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use arena_rules::Game;
use include_dir::{Dir, DirEntry, include_dir};
use serde::{Deserialize, Serialize};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/templates");
static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../rules/src");
static RUST_SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/rust/src");
static C_SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/c/include");
static ASSEMBLYSCRIPT_SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/assemblyscript/assembly");
const ASSEMBLYSCRIPT_PACKAGE: [(&str, &str); 2] = [
    ("sdk/package.json", include_str!("../../../sdk/assemblyscript/package.json")),
    ("sdk/testing.js", include_str!("../../../sdk/assemblyscript/testing.js")),
];
const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
const INTERFACE: &str = include_str!("../../../sdk/interface.md");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Language {
    Rust,
    C,
    AssemblyScript,
}

impl Language {
    pub const ALL: [Language; 3] = [Language::Rust, Language::C, Language::AssemblyScript];

    pub fn name(self) -> &'static str {
        ["rust", "c", "assemblyscript"][self as usize]
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Language, String> {
        let known =
            Language::ALL.into_iter().find(|language| language.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| {
            format!("there is no SDK for `{text}`; use rust, c (for C++ too) or assemblyscript")
        })
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Language, String> {
        text.parse()
    }
}

pub struct Starter<'a> {
    /// One that a server takes, and so needs no quoting.
    pub name: &'a str,
    pub language: Language,
    pub game: Game,
}

impl Starter<'_> {
    /// Each file's path in the project, and its text.
    pub fn files(&self) -> BTreeMap<PathBuf, String> {
        let family = if self.game == Game::Othello { "othello" } else { "five" };
        let mut files = BTreeMap::new();
        for folder in ["common", family].map(|folder| Path::new(self.language.name()).join(folder)) {
            for (path, text) in TEMPLATES.get_dir(folder).map(texts_in).unwrap_or_default() {
                match path.extension() {
                    Some(ending) if ending == "in" => {
                        files.insert(path.with_extension(""), self.filled(text))
                    }
                    _ => files.insert(path, self.for_the_game(text)),
                };
            }
        }
        let common = |name| {
            self.filled(TEMPLATES.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default())
        };
        *files.entry("README.md".into()).or_default() += &common("README.md.in");
        files.insert("bot.toml".into(), common("bot.toml.in"));
        files.extend(self.sdk().into_iter().map(|(path, text)| (path, text.to_owned())));
        files
    }

    /// The files in a folder of the bot's name.
    pub fn zip(&self) -> std::io::Result<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, text) in self.files() {
            archive.start_file(
                format!("{}/{}", self.name, path.display()),
                zip::write::SimpleFileOptions::default(),
            )?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }

    fn sdk(&self) -> Vec<(PathBuf, &'static str)> {
        let (folders, files): (&[_], &[_]) = match self.language {
            Language::Rust => (
                &[("sdk/arena-sdk/src", &RUST_SDK), ("sdk/arena-rules/src", &RULES)],
                &[("sdk/tutorial.md", TUTORIAL)],
            ),
            Language::C => (&[("sdk", &C_SDK)], &[]),
            Language::AssemblyScript => (&[("sdk/assembly", &ASSEMBLYSCRIPT_SDK)], &ASSEMBLYSCRIPT_PACKAGE),
        };
        let in_folders = folders.iter().flat_map(|&(to, folder)| {
            texts_in(folder).into_iter().map(move |(path, text)| (Path::new(to).join(path), text))
        });
        let single =
            files.iter().chain(&[("sdk/interface.md", INTERFACE)]).map(|&(path, text)| (path.into(), text));
        in_folders.chain(single).collect()
    }

    fn filled(&self, text: &str) -> String {
        let (moves, opponent) =
            if self.game == Game::Othello { ("f5d6", "house/edges") } else { ("h8i9", "house/windows") };
        let values = [
            ("{title}", self.game.title()),
            ("{game}", self.game.name()),
            ("{lang}", self.language.name()),
            ("{moves}", moves),
            ("{opponent}", opponent),
            ("{version}", env!("CARGO_PKG_VERSION")),
            ("{rust}", env!("CARGO_PKG_RUST_VERSION")),
            ("{name}", self.name),
        ];
        values.iter().fold(text.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
    }

    /// The Gomoku family's sources are written for Gomoku, so that they build and lint where they lie.
    fn for_the_game(&self, text: &str) -> String {
        text.replace("Game::Gomoku", &format!("Game::{:?}", self.game))
            .replace("ARENA_GOMOKU", &format!("ARENA_{}", self.game.name().to_uppercase().replace('-', "_")))
            .replace("\"gomoku\"", &format!("\"{}\"", self.game))
    }
}

/// Every file under the folder, by its path from there.
fn texts_in(folder: &'static Dir) -> Vec<(PathBuf, &'static str)> {
    let (mut found, mut waiting) = (Vec::new(), folder.entries().iter().collect::<Vec<_>>());
    while let Some(entry) = waiting.pop() {
        match entry {
            DirEntry::Dir(inner) => waiting.extend(inner.entries()),
            DirEntry::File(file) => {
                found.extend(
                    file.path().strip_prefix(folder.path()).ok().map(PathBuf::from).zip(file.contents_utf8()),
                );
            }
        }
    }
    found
}
