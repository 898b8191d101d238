//! What is kept of a Swap2 opening. The first seat opens, and counts as Black until the colours are settled.

use arena_rules::{Color, Move};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One answer. Its stones are in the move list, where they take no time of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Swap2Turn {
    #[schema(inline)]
    pub answer: Swap2Answer,
    pub micros: u32,
    /// The arena answered for the bot.
    pub by_default: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Swap2Answer {
    PlaceThree,
    PlaceTwo,
    Black,
    White,
}

/// An answer in Swap2, with who gave it and the stones that it placed.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Swap2Turn)]
pub struct Swap2Report<'a> {
    /// The colour that the bot came to play.
    #[schema(schema_with = super::schema::color)]
    pub by: Color,
    #[serde(flatten)]
    #[schema(inline)]
    pub turn: Swap2Turn,
    #[schema(value_type = Vec<String>)]
    pub stones: &'a [Move],
    /// How many stones were on the board when it was asked.
    #[serde(skip)]
    pub ply: usize,
}

impl Swap2Answer {
    pub fn color(self) -> Option<Color> {
        match self {
            Swap2Answer::Black => Some(Color::Black),
            Swap2Answer::White => Some(Color::White),
            Swap2Answer::PlaceThree | Swap2Answer::PlaceTwo => None,
        }
    }

    pub(super) fn stones(self) -> usize {
        match self {
            Swap2Answer::PlaceThree => 3,
            Swap2Answer::PlaceTwo => 2,
            Swap2Answer::Black | Swap2Answer::White => 0,
        }
    }
}
