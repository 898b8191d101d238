//! Swap2, the opening that makes Gomoku fair: one bot sets up a position, and the other picks a side.
//!
//! ```
//! use arena_sdk::swap2::{self, Answer, Question};
//! use arena_sdk::{Bot, Color, Game, Point, Position, Turn};
//!
//! #[derive(Default)]
//! struct Picky;
//!
//! impl Bot for Picky {
//!     fn swap2(&mut self, question: Question, position: &Position, _turn: &mut Turn) -> Answer {
//!         match question {
//!             Question::PlaceThree => Answer::Default,
//!             _ if swap2::lead_of_black(position) > 10 => Answer::Take(Color::Black),
//!             _ => Answer::Take(Color::White),
//!         }
//!     }
//!
//!     fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
//!         turn.rng().pick(&position.legal_moves())
//!     }
//! }
//!
//! let answer = arena_sdk::testing::ask_swap2::<Picky>(Game::Gomoku, "h8 a1 h9");
//! assert_eq!(answer, Answer::Take(Color::Black));
//! ```

mod balance;

use std::fmt;

use crate::{Color, Point, Position};
pub use balance::{default_answer, even_stones, lead_of_black};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// To the opener, on the empty board: place a black, a white and a black stone.
    PlaceThree,
    /// To the other: take a colour, or place a white and a black stone and hand the choice back.
    ChooseOrPlaceTwo,
    /// To the opener, if the other has placed two: take a colour.
    Choose,
}

/// Whoever ends up with White moves next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Leaves it to the arena, which gives [`default_answer`].
    Default,
    Take(Color),
    /// In the order of play.
    Place(Vec<Point>),
}

impl Question {
    /// In the order in which they are asked.
    pub const ALL: [Question; 3] = [Question::PlaceThree, Question::ChooseOrPlaceTwo, Question::Choose];

    /// How many are on the board when it is asked.
    pub const fn stones(self) -> usize {
        [0, 3, 5][self as usize]
    }

    /// How many the bot may place.
    pub const fn to_place(self) -> Option<usize> {
        [Some(3), Some(2), None][self as usize]
    }

    /// The one that is asked with so many stones on the board.
    pub fn after(stones: usize) -> Option<Question> {
        Question::ALL.into_iter().find(|question| question.stones() == stones)
    }
}

impl Answer {
    /// What is wrong with it, if anything, in words that follow the bot's name.
    pub fn check(&self, question: Question, position: &Position) -> Result<(), String> {
        match (self, question) {
            (Answer::Default, _) | (Answer::Take(_), Question::ChooseOrPlaceTwo | Question::Choose) => Ok(()),
            (Answer::Place(stones), _) if Some(stones.len()) == question.to_place() => {
                let mut position = position.clone();
                stones.iter().try_for_each(|&stone| {
                    position.play(stone).map_err(|cause| format!("placed {stone} in Swap2, but {cause}"))
                })
            }
            _ => Err(format!("{self}, when it was to {question}")),
        }
    }
}

/// To follow "was to".
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["place three stones", "take a colour or place two stones", "take a colour"][*self as usize],
        )
    }
}

/// To follow the bot's name.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Default => f.write_str("left it to the arena"),
            Answer::Take(color) => write!(f, "took {}", color.title()),
            Answer::Place(stones) if stones.len() > 5 => write!(f, "placed {} stones", stones.len()),
            Answer::Place(stones) => {
                f.write_str("placed")?;
                stones.iter().try_for_each(|stone| write!(f, " {stone}"))
            }
        }
    }
}
