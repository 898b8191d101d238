//! The moves of a game, with their times, what the players reported, and the answers of a Swap2 opening.

use arena_referee::Seat;
use arena_rules::{Color, Move};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, Type};

/// For each question of Swap2 in turn: who is asked, and with how many stones on the board. The first seat opens, and
/// counts as Black until the colours are settled.
const ASKED: [(Seat, usize); 3] = [(Seat::First, 0), (Seat::Second, 3), (Seat::First, 5)];

/// A game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    /// How many of the moves were given rather than chosen.
    pub opening: u16,
    pub moves: Vec<Move>,
    /// For each move, the time that it took.
    pub micros: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<MoveNote>,
    /// The answers so far, in a game with Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Vec<Swap2Turn>>,
}

impl Transcript {
    pub fn note_at(&self, ply: usize) -> Option<&MoveNote> {
        self.notes.binary_search_by_key(&ply, |note| note.ply.into()).ok().map(|index| &self.notes[index])
    }

    pub fn log_at(&self, ply: usize) -> &[u8] {
        self.note_at(ply).map_or(&[], |note| &note.log)
    }

    /// What was logged in the move that lost by a fault.
    pub fn final_log(&self) -> &[u8] {
        self.log_at(self.moves.len())
    }

    /// The time of each move that this side chose, and of its answers in Swap2, in a game from the usual start.
    pub fn times_of(&self, color: Color) -> impl Iterator<Item = u32> {
        let placed: usize = self.swap2_turns().map(|turn| turn.stones.len()).sum();
        let answers = self.swap2_turns().filter(move |turn| turn.by == color).map(|own| own.turn.micros);
        let chosen = self.moves.iter().zip(&self.micros).enumerate().skip(placed + usize::from(self.opening));
        let own = chosen.filter(move |(ply, (entry, _))| ply % 2 == color.index() && **entry != Move::Pass);
        answers.chain(own.map(|(_, (_, &micros))| micros))
    }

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

    fn choice(&self) -> Option<(Seat, Color)> {
        self.swap2
            .as_ref()?
            .iter()
            .zip(ASKED)
            .find_map(|(turn, (seat, _))| Some((seat, turn.answer.color()?)))
    }
}

/// What a bot reported or logged while it chose a move. In Swap2 it goes with the first of the stones that it
/// placed, and the log of a choice of colour with its next move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = Note)]
pub struct MoveNote {
    /// The move's index in `moves`; one past the end for a move that lost by a fault.
    #[serde(default)]
    #[schema(required = true)]
    pub ply: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub line: Vec<Move>,
    /// Only for the bot's owner and the tournament's organizer.
    // The bot's own bytes. JSON gets them as text, with U+FFFD for what is not UTF-8.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "lossy_text")]
    #[schema(value_type = Option<String>)]
    pub log: Vec<u8>,
}

impl MoveNote {
    pub fn has_report(&self) -> bool {
        self.evaluation.is_some() || self.depth.is_some() || !self.line.is_empty()
    }
}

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
    #[schema(schema_with = color_schema)]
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

    fn stones(self) -> usize {
        match self {
            Swap2Answer::PlaceThree => 3,
            Swap2Answer::PlaceTwo => 2,
            Swap2Answer::Black | Swap2Answer::White => 0,
        }
    }
}

/// arena-rules is compiled into bots, and so cannot derive it.
pub(super) fn color_schema() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(Color::BOTH.map(Color::name)))
}

mod lossy_text {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&String::from_utf8_lossy(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        String::deserialize(deserializer).map(String::into_bytes)
    }
}
