//! A position, laid out for the SVG in `templates/shared/components/board.html`. A point is 10 units from the next.

use arena_rules::{Color, Game, Move, Point, Position};
use serde::Serialize;

#[derive(Serialize)]
pub struct BoardView {
    /// The class that gives the board its look.
    pub skin: &'static str,
    pub size: u8,
    pub letters: Vec<char>,
    /// The grid, as SVG path data.
    pub grid: String,
    pub dots: Vec<[i32; 2]>,
    pub stones: Vec<StoneView>,
    pub counts: Option<[u32; 2]>,
}

#[derive(Serialize)]
pub struct StoneView {
    pub point: Point,
    pub color: Color,
    pub x: i32,
    pub y: i32,
    pub is_last: bool,
    pub is_winning: bool,
    /// Of the move that placed it.
    pub number: Option<usize>,
}

impl BoardView {
    /// `moves` are those that led to the position.
    pub fn new(position: &Position, moves: &[Move]) -> BoardView {
        let last = moves.iter().rev().find_map(|entry| entry.point());
        let size = i32::from(position.size());
        let is_othello = position.variant().game() == Game::Othello;
        // Othello's discs lie between the lines, and Gomoku's stones on them.
        let (first, last_line) = if is_othello { (-5, 10 * size - 5) } else { (0, 10 * size - 10) };
        let grid = (first..=last_line)
            .step_by(10)
            .map(|at| format!("M{first} {at}H{last_line}M{at} {first}V{last_line}"));
        let inset = if is_othello || size < 13 { 20 } else { 30 };
        let corners = [first + inset, last_line - inset];
        let mut dots: Vec<_> = corners.iter().flat_map(|&x| corners.map(|y| [x, y])).collect();
        dots.extend((size % 2 == 1).then_some([last_line / 2; 2]));
        let winning = position.winning_line();
        let stones = position.stones().map(|(point, color)| StoneView {
            point,
            color,
            x: 10 * i32::from(point.column),
            y: 10 * i32::from(point.row),
            is_last: Some(point) == last,
            is_winning: winning.contains(&point),
            number: moves.iter().position(|entry| entry.point() == Some(point)).map(|ply| ply + 1),
        });
        BoardView {
            skin: if is_othello { "felt" } else { "wood" },
            size: position.size(),
            letters: ('a'..).take(position.size().into()).collect(),
            grid: grid.collect(),
            dots,
            stones: stones.collect(),
            counts: is_othello.then(|| Color::BOTH.map(|color| position.count(color))),
        }
    }
}
