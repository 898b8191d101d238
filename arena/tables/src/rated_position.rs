//! The position of a rated game in play, and how it is recognized where somebody asks an engine about it.

use arena_records::Record;
use arena_rules::gomoku::MAX_SIZE;
use arena_rules::{Color, Point, Position};

/// A shorter game is in an opening that anybody may have on their board.
const FEWEST_MOVES: usize = 4;
/// What an engine makes of so many later positions still says how to play this one.
const MOVES_AFTER: usize = 6;

/// Only the stones: advice under another rule for five in a row, or on a larger board, is nearly as good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedPosition {
    is_othello: bool,
    stones: Vec<(Point, Color)>,
}

impl RatedPosition {
    pub fn of(position: &Position) -> RatedPosition {
        RatedPosition { is_othello: position.othello().is_some(), stones: position.stones().collect() }
    }

    /// As the database keeps it: whether it is Othello, and then each stone's column, row and colour.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stones =
            self.stones.iter().flat_map(|(point, color)| [point.column, point.row, color.index() as u8]);
        std::iter::once(self.is_othello.into()).chain(stones).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> RatedPosition {
        let (&is_othello, stones) = bytes.split_first().unwrap_or((&0, &[]));
        let stone =
            |&[column, row, color]: &[u8; 3]| (Point::new(column, row), Color::BOTH[usize::from(color > 0)]);
        RatedPosition { is_othello: is_othello > 0, stones: stones.as_chunks().0.iter().map(stone).collect() }
    }

    /// The stones that were placed.
    pub fn moves(&self) -> usize {
        self.stones.len().saturating_sub(if self.is_othello { 4 } else { 0 })
    }

    /// Whether the other is this one, perhaps turned, mirrored, shifted or with the colours swapped.
    pub fn is(&self, other: &Position) -> bool {
        self.is_near(other, 0, 0)
    }

    /// For the game's start and each of its moves, whether an engine's view of that position would help in one of
    /// these rated games. A few stones more or fewer are no disguise.
    pub fn given_away(rated: &[RatedPosition], game: &Record) -> Vec<bool> {
        let (mut position, mut until) = (game.start_position(), 0);
        let points = std::iter::once(None).chain(game.transcript.moves.iter().map(|entry| entry.point()));
        let judge = |(ply, point): (usize, Option<Point>)| {
            let is_legal = point.is_none_or(|point| position.play(point).is_ok());
            if is_legal && rated.iter().any(|one| one.resembles(&position)) {
                until = ply + 1 + MOVES_AFTER;
            }
            ply < until
        };
        points.enumerate().map(judge).collect()
    }

    fn resembles(&self, other: &Position) -> bool {
        // In Othello, one disc changes everything.
        let slack = if self.is_othello { 0 } else { self.stones.len() };
        self.is_near(other, (slack / 8).min(2), (slack / 4).min(6))
    }

    /// The other may lack so many of the stones, and have so many more in all.
    fn is_near(&self, other: &Position, lacking: usize, more: usize) -> bool {
        let (own, count) =
            (self.stones.len(), (other.count(Color::Black) + other.count(Color::White)) as usize);
        let is_comparable = self.is_othello == other.othello().is_some() && self.moves() >= FEWEST_MOVES;
        if !is_comparable || !(own - lacking..=own + more).contains(&count) {
            return false;
        }
        let size = if self.is_othello { other.size() } else { MAX_SIZE };
        (0..8).flat_map(|image| [(image, false), (image, true)]).any(|(image, is_swapped)| {
            let turn = |&(point, color): &(Point, Color)| {
                (point.images(size)[image], if is_swapped { !color } else { color })
            };
            let stones: Vec<_> = self.stones.iter().map(turn).collect();
            if self.is_othello {
                return is_on(other, &stones, (0, 0), lacking);
            }
            // One of the first few is on the other board, and that gives the shift.
            stones[..=lacking].iter().any(|&(from, color)| {
                other.stones().filter(|&(_, its)| its == color).any(|(to, _)| {
                    let shift = (to.column as i8 - from.column as i8, to.row as i8 - from.row as i8);
                    is_on(other, &stones, shift, lacking)
                })
            })
        })
    }
}

fn is_on(board: &Position, stones: &[(Point, Color)], (columns, rows): (i8, i8), lacking: usize) -> bool {
    let is_missing = |&&(point, color): &&(Point, Color)| {
        point.offset(columns, rows, board.size()).and_then(|point| board.stone(point)) != Some(color)
    };
    stones.iter().filter(is_missing).nth(lacking).is_none()
}
