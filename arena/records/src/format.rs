use std::fmt;
use std::str::FromStr;

use arena_rules::Game;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// The arena's own, which keeps everything. What its commands and its API print is read as this too.
    Json,
    Psq,
    Sgf,
    Pos,
    Ggf,
    Pgn,
    Transcript,
    Wthor,
    /// With a column of moves, and commas, semicolons or tabs.
    Csv,
}

impl Format {
    pub const WRITTEN: [Format; 7] =
        [Format::Json, Format::Psq, Format::Sgf, Format::Pos, Format::Ggf, Format::Pgn, Format::Transcript];

    pub const fn name(self) -> &'static str {
        ["json", "psq", "sgf", "pos", "ggf", "pgn", "transcript", "wthor", "csv"][self as usize]
    }

    pub const fn extension(self) -> &'static str {
        match self {
            Format::Transcript => "txt",
            Format::Wthor => "wtb",
            _ => self.name(),
        }
    }

    /// Those that this game can be written in.
    pub const fn for_game(game: Game) -> [Format; 4] {
        match game {
            Game::Othello => [Format::Json, Format::Ggf, Format::Pgn, Format::Transcript],
            _ => [Format::Json, Format::Psq, Format::Sgf, Format::Pos],
        }
    }

    pub const fn holds_one_game(self) -> bool {
        matches!(self, Format::Psq)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One that can be written, by its name or its extension.
impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Format, String> {
        let is_named = |format: &Format| {
            [format.name(), format.extension()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Format::WRITTEN.into_iter().find(is_named).ok_or_else(|| {
            format!(
                "games are not written as `{text}`; use one of {}",
                Format::WRITTEN.map(Format::name).join(", ")
            )
        })
    }
}
