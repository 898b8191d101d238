//! house/edges: Othello. Takes an edge square if it can, and among its choices flips the most discs.

use arena_sdk::{Bot, Point, Position, Report, Turn, othello};

const EDGES: u64 = 0xff81_8181_8181_81ff;

#[derive(Default)]
struct Edges;

impl Bot for Edges {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        let board = position.othello().expect("house/edges plays Othello only");
        let merit = |&square: &u64| (square & EDGES != 0, board.flips(square).count_ones());
        let best = othello::squares(board.moves()).max_by_key(merit).expect("there is a legal move");
        let after = board.play(best);
        let lead = after.opponent.count_ones() as i32 - after.own.count_ones() as i32;
        turn.report(Report { evaluation: Some(lead), depth: Some(1), ..Report::default() });
        othello::point(best)
    }
}

arena_sdk::export_bot!(Edges);

#[cfg(test)]
mod tests {
    use arena_sdk::testing::Harness;
    use arena_sdk::{Color, Game};

    use super::*;

    fn choice(black: &[&str], white: &[&str]) -> String {
        let discs = [(black, Color::Black), (white, Color::White)].into_iter();
        let discs =
            discs.flat_map(|(points, color)| points.iter().map(move |point| (point.parse().unwrap(), color)));
        let start = Position::with_stones(Game::Othello.into(), discs, Color::Black).unwrap();
        Harness::<Edges>::new(start).ask("").point.to_string()
    }

    #[test]
    fn an_edge_comes_before_more_discs() {
        assert_eq!(choice(&["c3"], &["b3", "d3", "e3", "f3"]), "a3");
    }

    #[test]
    fn away_from_the_edge_it_flips_the_most() {
        assert_eq!(choice(&["c3"], &["c4", "d3", "e3", "f3"]), "g3");
    }
}
