//! Othello: alpha-beta on mobility, frontier, corners and stable edges.

use arena_rules::othello::{Board, point, squares};
use arena_rules::{Point, Position};
use arena_sdk::Rng;

use crate::selection::{self, Sieve};

const LENGTH: usize = 8;
const WIN: i32 = 100_000;
const CORNERS: u64 = 0x8100_0000_0000_0081;
const EDGES: u64 = 0xff81_8181_8181_81ff;
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;
/// The squares diagonally next to the corners.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;

pub struct Judge;

impl selection::Judge for Judge {
    const SIEVES: &[Sieve] =
        &[Sieve { depth: 4, margin: 30 }, Sieve { depth: 6, margin: 16 }, Sieve { depth: 8, margin: 12 }];

    fn propose(&self, _place: usize, rng: &mut Rng) -> Vec<Point> {
        let mut board = Board::START;
        let play = |_| {
            let choices: Vec<u64> = squares(board.moves()).collect();
            let square = (!choices.is_empty()).then(|| rng.pick(&choices))?;
            board = board.play(square);
            Some(point(square))
        };
        (0..LENGTH).map_while(play).collect()
    }

    fn score(&mut self, position: &Position, depth: i32) -> i32 {
        position.othello().map_or(WIN, |board| search(board, depth, -WIN, WIN))
    }

    fn is_quiet(&mut self, position: &Position) -> bool {
        position.legal_moves().len() > 1
    }
}

fn search(board: Board, depth: i32, mut alpha: i32, beta: i32) -> i32 {
    if depth == 0 {
        return merit(board) - merit(board.pass());
    }
    let moves = board.moves();
    if moves == 0 {
        return match board.pass().moves() {
            0 => WIN * board.own.count_ones().cmp(&board.opponent.count_ones()) as i32,
            _ => -search(board.pass(), depth, -beta, -alpha),
        };
    }
    let children = squares(moves).map(|square| board.play(square));
    let improve = |child| {
        alpha = alpha.max(-search(child, depth - 1, -beta, -alpha));
        alpha >= beta
    };
    if depth == 1 {
        children.into_iter().any(improve);
    } else {
        let mut children: Vec<_> =
            children.map(|child| (search(child, depth / 4, -WIN, WIN), child)).collect();
        children.sort_by_key(|&(score, _)| score);
        children.into_iter().map(|(_, child)| child).any(improve);
    }
    alpha
}

/// What speaks for the side to move. One more move to choose from is worth about 10.
fn merit(board: Board) -> i32 {
    /// The first moves count most.
    const MOBILITY: [i32; 17] =
        [0, 30, 52, 70, 85, 98, 110, 121, 131, 140, 148, 156, 163, 170, 176, 182, 187];
    let count = |set: u64| set.count_ones() as i32;
    let empty = !(board.own | board.opponent);
    MOBILITY[count(board.moves()).min(16) as usize] + 4 * count(around(board.opponent) & empty)
        - 5 * count(around(empty) & board.own)
        + 100 * count(board.own & CORNERS)
        + 20 * count(stable_on_edges(board.own))
        - 70 * count(board.own & X_SQUARES & around(empty & CORNERS))
        - 12 * count(board.own & EDGES & around(empty & CORNERS))
}

/// The squares and their neighbours.
fn around(set: u64) -> u64 {
    let row = set | (set & !RIGHT) << 1 | (set & !LEFT) >> 1;
    row | row << 8 | row >> 8
}

/// The discs that are joined to a corner along an edge.
fn stable_on_edges(discs: u64) -> u64 {
    let mut stable = discs & CORNERS;
    loop {
        let beside = (stable & !RIGHT) << 1 | (stable & !LEFT) >> 1 | stable << 8 | stable >> 8;
        match beside & discs & EDGES & !stable {
            0 => return stable,
            more => stable |= more,
        }
    }
}
