//! What is kept of a Swap2 opening. The first seat opens, and counts as Black until the colours are settled.

use arena_referee::Seat;
use arena_rules::{Color, Move};
use arena_sdk::swap2::{Answer, Question};
use serde::{Deserialize, Serialize};

use crate::Transcript;

/// Who is asked each of [`Question::ALL`].
const ASKED: [Seat; 3] = [Seat::First, Seat::Second, Seat::First];

/// One answer. Its stones are in the move list, where they take no time of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap2Turn {
    pub answer: Swap2Answer,
    pub micros: u32,
    /// The arena answered for the bot.
    pub by_default: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Swap2Answer {
    PlaceThree,
    PlaceTwo,
    Black,
    White,
}

/// A turn with all that follows from its place. Its fields in JSON are a public contract.
#[derive(Debug, Serialize)]
pub struct Swap2Report<'a> {
    /// The colour that the bot came to play.
    pub by: Color,
    #[serde(flatten)]
    pub turn: Swap2Turn,
    pub stones: &'a [Move],
    #[serde(skip)]
    pub question: Question,
}

impl Swap2Answer {
    fn color(self) -> Option<Color> {
        match self {
            Swap2Answer::Black => Some(Color::Black),
            Swap2Answer::White => Some(Color::White),
            Swap2Answer::PlaceThree | Swap2Answer::PlaceTwo => None,
        }
    }
}

impl Swap2Report<'_> {
    pub fn answer(&self) -> Answer {
        let placed = || Answer::Place(self.stones.iter().filter_map(|stone| stone.point()).collect());
        self.turn.answer.color().map_or_else(placed, Answer::Take)
    }
}

impl Transcript {
    /// From the seat that opens and the other to Black and White, or back. Only a choice in Swap2
    /// makes them differ.
    pub fn by_color<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        let is_swapped = self.choice().is_some_and(|(seat, color)| seat.index() != color.index());
        if is_swapped { [second, first] } else { [first, second] }
    }

    /// The colour of the bot that placed this stone, or that was to answer when the move list was this long. In
    /// Swap2 that need not be the stone's. The game is from the usual start.
    pub fn player_at(&self, ply: usize) -> Color {
        let Some(turns) = &self.swap2 else { return Color::BOTH[ply % 2] };
        let asked = Question::ALL.iter().rposition(|question| question.stones() <= ply).unwrap_or(0);
        let is_settled = turns.iter().take(asked + 1).any(|turn| turn.answer.color().is_some());
        if is_settled { Color::BOTH[ply % 2] } else { self.color_of(ASKED[asked]) }
    }

    pub fn swap2_turns(&self) -> impl Iterator<Item = Swap2Report<'_>> {
        self.swap2.iter().flatten().zip(Question::ALL).zip(ASKED).map(|((&turn, question), seat)| {
            let placed = question.to_place().filter(|_| turn.answer.color().is_none()).unwrap_or(0);
            let later = self.moves.get(question.stones()..).unwrap_or_default();
            let stones = later.get(..placed).unwrap_or(later);
            Swap2Report { by: self.color_of(seat), turn, stones, question }
        })
    }

    /// The turn in Swap2 that placed this stone, if one did.
    pub fn swap2_turn_at(&self, ply: usize) -> Option<Swap2Report<'_>> {
        self.swap2_turns()
            .find(|turn| ply.checked_sub(turn.question.stones()).is_some_and(|nth| nth < turn.stones.len()))
    }

    /// Those of its turns that have begun within the first `length` moves.
    pub fn swap2_within(&self, length: usize) -> Option<Vec<Swap2Turn>> {
        let shown =
            self.swap2_turns().take_while(|turn| turn.question.stones() + turn.stones.len().min(1) <= length);
        self.swap2.as_ref().map(|_| shown.map(|shown| shown.turn).collect())
    }

    fn color_of(&self, seat: Seat) -> Color {
        self.by_color(Color::BOTH)[seat.index()]
    }

    fn choice(&self) -> Option<(Seat, Color)> {
        self.swap2.as_ref()?.iter().zip(ASKED).find_map(|(turn, seat)| Some((seat, turn.answer.color()?)))
    }
}
