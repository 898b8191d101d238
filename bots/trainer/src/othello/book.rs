//! Grows the opening book by drop-out expansion (Lincke, 2001): it always adds the position that two
//! good players are likeliest to reach next, and scores flow back from the leaves.

use std::collections::HashMap;

use arena_sdk::othello::{Board, point, squares};
use house_search::othello::Engine;
use house_search::othello::book::images;
use house_search::othello::evaluation::DISC;

pub const SIZE: usize = 400;
/// Of the search after each move of a position in the book.
pub const DEPTH: i32 = 15;
/// One more ply makes a line as unlikely as giving away so much.
const PLY_COST: i32 = DISC / 2;
/// A reply is as good as the best if it is this close.
const AS_GOOD: i32 = DISC / 2;

struct Node {
    /// The first way in which it was reached.
    line: Vec<u64>,
    /// Each move, and the score that a search gave it.
    moves: Vec<(u64, i32)>,
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    /// Places in `nodes`, by each image of their boards.
    places: HashMap<Board, usize>,
}

/// What a position and all below it come to.
#[derive(Clone)]
struct Review {
    score: i32,
    /// By move.
    scores: Vec<i32>,
    /// The cheapest way out of the book: its cost, and the last node and move on it.
    exit: (i32, usize, u64),
}

/// As `house_search::othello::book` reads it.
pub fn grow(weights: &[u8], size: usize, depth: i32) -> String {
    let (mut engine, mut tree) = (Engine::with_weights(weights, 64 << 20), Tree::default());
    tree.add(Vec::new(), &mut engine, depth);
    while tree.nodes.len() < size {
        let (_, place, square) = tree.review(0, &mut HashMap::new()).exit;
        tree.add([&tree.nodes[place].line[..], &[square]].concat(), &mut engine, depth);
    }
    let (mut reviews, names) = (HashMap::new(), |squares: &[u64]| {
        squares.iter().map(|&square| point(square).to_string()).collect::<String>()
    });
    let entry = |(place, node): (usize, &Node)| {
        let Review { score, scores, .. } = tree.review(place, &mut reviews);
        let good = node.moves.iter().zip(scores).filter(|&(_, own)| own >= score - AS_GOOD);
        let replies: Vec<u64> = good.map(|(&(square, _), _)| square).collect();
        let line = if node.line.is_empty() { "-".into() } else { names(&node.line) };
        format!("{line} {} {score} {}\n", depth + 1, names(&replies))
    };
    let mut entries: Vec<String> = tree.nodes.iter().enumerate().map(entry).collect();
    entries.sort();
    entries.concat()
}

fn board_after(line: &[u64]) -> Board {
    line.iter().fold(Board::START, |board, &square| board.play(square))
}

impl Tree {
    fn add(&mut self, line: Vec<u64>, engine: &mut Engine, depth: i32) {
        let board = board_after(&line);
        // Each shallower search orders the moves of the next.
        let mut score =
            |after: Board| (1..=depth).map(|depth| -engine.score(after, depth)).last().unwrap_or_default();
        let moves = squares(board.moves()).map(|square| (square, score(board.play(square)))).collect();
        self.places.extend(images(board).map(|image| (image, self.nodes.len())));
        self.nodes.push(Node { line, moves });
    }

    fn review(&self, place: usize, known: &mut HashMap<usize, Review>) -> Review {
        if let Some(review) = known.get(&place) {
            return review.clone();
        }
        let (Node { line, moves }, mut exits) = (&self.nodes[place], Vec::new());
        let board = board_after(line);
        let score_of = |&(square, searched): &(u64, i32)| {
            let below = self.places.get(&board.play(square)).map(|&below| self.review(below, known));
            exits.push(below.as_ref().map_or((0, place, square), |below| below.exit));
            below.map_or(searched, |below| -below.score)
        };
        let scores: Vec<i32> = moves.iter().map(score_of).collect();
        let score = scores.iter().copied().max().unwrap_or_default();
        let exits = exits
            .into_iter()
            .zip(&scores)
            .map(|((cost, last, square), own)| (cost + PLY_COST + score - own, last, square));
        let review = Review { score, exit: exits.min().unwrap_or((i32::MAX / 2, place, 0)), scores };
        known.insert(place, review.clone());
        review
    }
}

#[test]
fn a_book_has_each_position_once_and_scores_that_flow_back() {
    let book = grow(house_search::othello::evaluation::LEARNED, 12, 3);
    let entries: Vec<Vec<&str>> = book.lines().map(|line| line.split(' ').collect()).collect();
    // The four first moves are one position, and all are best.
    let after_one_move: Vec<_> = entries.iter().filter(|entry| entry[0].len() == 2).collect();
    assert_eq!((entries.len(), after_one_move.len(), entries[0][0], entries[0][3]), (12, 1, "-", "d3c4f5e6"));
    assert_eq!(entries[0][2].parse::<i32>().unwrap(), -after_one_move[0][2].parse::<i32>().unwrap());
}
