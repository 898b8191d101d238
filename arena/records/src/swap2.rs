//! What is kept of a Swap2 opening. The first seat opens, and counts as Black until the colours are settled.

use arena_referee::Seat;
use arena_rules::{Color, Move};
use serde::{Deserialize, Serialize};

use crate::Transcript;

/// For each question in turn: who is asked, and with how many stones on the board.
const ASKED: [(Seat, usize); 3] = [(Seat::First, 0), (Seat::Second, 3), (Seat::First, 5)];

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

    fn stones(self) -> usize {
        match self {
            Swap2Answer::PlaceThree => 3,
            Swap2Answer::PlaceTwo => 2,
            Swap2Answer::Black | Swap2Answer::White => 0,
        }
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
        let asked = ASKED.iter().rposition(|&(_, stones)| stones <= ply).unwrap_or(0);
        let is_settled = turns.iter().take(asked + 1).any(|turn| turn.answer.color().is_some());
        if is_settled { Color::BOTH[ply % 2] } else { self.color_of(ASKED[asked].0) }
    }

    /// The colours are still to be settled.
    pub fn is_in_swap2(&self) -> bool {
        self.swap2.is_some() && self.choice().is_none()
    }

    pub fn swap2_turns(&self) -> impl Iterator<Item = Swap2Report<'_>> {
        self.swap2.iter().flatten().zip(ASKED).map(|(&turn, (seat, ply))| {
            let later = self.moves.get(ply..).unwrap_or_default();
            let stones = later.get(..turn.answer.stones()).unwrap_or(later);
            Swap2Report { by: self.color_of(seat), turn, stones, ply }
        })
    }

    /// The turn in Swap2 that placed this stone, if one did.
    pub fn swap2_turn_at(&self, ply: usize) -> Option<Swap2Report<'_>> {
        self.swap2_turns().find(|turn| ply.checked_sub(turn.ply).is_some_and(|nth| nth < turn.stones.len()))
    }

    /// Those of its turns that have begun within the first `length` moves.
    pub fn swap2_within(&self, length: usize) -> Option<Vec<Swap2Turn>> {
        let shown = self.swap2_turns().take_while(|turn| turn.ply + turn.stones.len().min(1) <= length);
        self.swap2.as_ref().map(|_| shown.map(|shown| shown.turn).collect())
    }

    /// Whether the answers come in an order that Swap2 allows, with as many stones as they imply.
    pub(crate) fn has_sound_swap2(&self) -> bool {
        use Swap2Answer::{Black, PlaceThree, PlaceTwo, White};
        let Some(turns) = &self.swap2 else { return true };
        let stones = match turns.iter().map(|turn| turn.answer).collect::<Vec<_>>()[..] {
            [] | [PlaceThree] => 0..=3,
            [PlaceThree, PlaceTwo] => 3..=5,
            [PlaceThree, Black | White] => 3..=usize::MAX,
            [PlaceThree, PlaceTwo, Black | White] => 5..=usize::MAX,
            _ => return false,
        };
        stones.contains(&self.moves.len())
    }

    fn color_of(&self, seat: Seat) -> Color {
        self.by_color(Color::BOTH)[seat.index()]
    }

    pub(crate) fn choice(&self) -> Option<(Seat, Color)> {
        self.swap2
            .as_ref()?
            .iter()
            .zip(ASKED)
            .find_map(|(turn, (seat, _))| Some((seat, turn.answer.color()?)))
    }
}
