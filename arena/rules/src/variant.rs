use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Color, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Game {
    /// Five or more in a row wins.
    Gomoku,
    /// Exactly five wins.
    GomokuStandard,
    /// Black may not make a double three, a double four or an overline.
    Renju,
    Othello,
}

impl Game {
    pub const ALL: [Game; 4] = [Game::Gomoku, Game::GomokuStandard, Game::Renju, Game::Othello];

    /// The name in commands, files and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Game::Gomoku => "gomoku",
            Game::GomokuStandard => "gomoku-standard",
            Game::Renju => "renju",
            Game::Othello => "othello",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Game::Gomoku => "Gomoku",
            Game::GomokuStandard => "Standard Gomoku",
            Game::Renju => "Renju",
            Game::Othello => "Othello",
        }
    }

    /// Whether six or more in a row fails to win for this colour.
    pub const fn needs_exactly_five(self, color: Color) -> bool {
        matches!((self, color), (Game::GomokuStandard, _) | (Game::Renju, Color::Black))
    }

    pub const fn allows_swap2(self) -> bool {
        matches!(self, Game::Gomoku | Game::GomokuStandard)
    }

    pub const fn sizes(self) -> RangeInclusive<u8> {
        match self {
            Game::Gomoku | Game::GomokuStandard => 9..=crate::gomoku::MAX_SIZE,
            Game::Renju => 15..=15,
            Game::Othello => 8..=8,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Game {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Game, VariantError> {
        let known = Game::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| VariantError::UnknownGame(text.to_owned()))
    }
}

/// A game on a board size that it allows. `Variant::from(game)` has the usual size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    game: Game,
    size: u8,
}

impl Variant {
    pub fn new(game: Game, size: u8) -> Result<Variant, VariantError> {
        if game.sizes().contains(&size) {
            Ok(Variant { game, size })
        } else {
            Err(VariantError::Size(game, size))
        }
    }

    pub const fn game(self) -> Game {
        self.game
    }

    pub const fn size(self) -> u8 {
        self.size
    }

    /// Every point of the board, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |column| Point::new(column, row)))
    }
}

impl From<Game> for Variant {
    fn from(game: Game) -> Variant {
        Variant { game, size: if game == Game::Othello { 8 } else { 15 } }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game.title())?;
        if self.game.sizes().len() > 1 {
            write!(f, " {0}×{0}", self.size)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VariantError {
    UnknownGame(String),
    Size(Game, u8),
}

impl fmt::Display for VariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            VariantError::UnknownGame(text) => {
                write!(f, "there is no game `{text}`; use one of {}", Game::ALL.map(Game::name).join(", "))
            }
            VariantError::Size(game, size) => match game.sizes().into_inner() {
                (only, largest) if only == largest => {
                    write!(f, "{game} is played on size {only} only, not {size}")
                }
                (smallest, largest) => {
                    write!(f, "{game} is played on sizes {smallest} to {largest}, not {size}")
                }
            },
        }
    }
}

impl std::error::Error for VariantError {}
