use std::sync::LazyLock;

use arena_rules::{Color, Game, Position, Variant, parse_moves};
use arena_sdk::Rng;

use super::board::Board;
use super::evaluation::{FEATURES, Tables, UNIT, Weights};
use super::grid::{cell, point};
use super::search::{Search, WIN};
use super::{scatter, threats};

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let mut rng = Rng::new(1);
    Weights([(); 2].map(|()| (0..FEATURES).map(|_| (rng.fraction() - 0.5) / 100.0).collect()))
});

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::new(&WEIGHTS));

fn board(game: Game, black: &str, white: &str, to_move: Color) -> Board<'static> {
    let stones = [black, white].into_iter().zip(Color::BOTH).flat_map(|(list, color)| {
        parse_moves(list).unwrap().into_iter().map(move |entry| (entry.point().unwrap(), color))
    });
    let mut board = Board::new(game.into(), &TABLES);
    board.set_up(&Position::with_stones(game.into(), stones, to_move).unwrap());
    board
}

#[test]
fn the_board_agrees_with_the_rules_and_with_a_count_from_scratch() {
    let mut rng = Rng::new(1);
    let (mut fives, mut fouls) = (0, 0);
    for variant in
        [Game::Renju.into(), Variant::new(Game::Gomoku, 9).unwrap(), Variant::new(Game::Gomoku, 20).unwrap()]
    {
        let mut board = Board::new(variant, &TABLES);
        for _ in 0..60 {
            let mut position = Position::new(variant);
            let symmetry = rng.below(8);
            for stone in scatter::stones(variant.size(), 50, &mut rng) {
                let mut next = position.clone();
                if next.play(stone.images(variant.size())[symmetry]).is_ok() && next.outcome().is_none() {
                    position = next;
                }
            }
            board.set_up(&position);
            let (mover, legal) = (position.to_move(), position.legal_moves());
            board.after(cell(rng.pick(&legal)), |_| ());

            assert!(board.empty_cells().filter(|&at| board.allows(at, mover)).map(point).eq(legal.clone()));
            let wins = |&at: &_| {
                let mut next = position.clone();
                next.play(at).is_ok() && next.outcome().is_some()
            };
            let five = board.threats(mover).five;
            assert_eq!(five.map(point), legal.iter().copied().rfind(wins));
            let terms = board.features().into_iter().zip(&WEIGHTS.0[mover.index()]);
            let counted: f64 = terms.map(|(count, weight)| f64::from(count) * weight).sum();
            assert!((counted * f64::from(UNIT) - f64::from(board.evaluation())).abs() < 3.0);
            fives += usize::from(five.is_some());
            fouls += board.empty_cells().count() - legal.len();
        }
    }
    assert!(fives > 0 && fouls > 0);
}

#[test]
fn a_four_and_three_wins_by_fours_alone() {
    assert!(threats::wins(&mut board(Game::Renju, "e8 f8 g8 h9 h10", "d8", Color::Black), 0));
    assert!(!threats::wins(&mut board(Game::Renju, "e8 f8 g8 h9 h10", "d8 h11", Color::Black), 0));
}

#[test]
fn a_double_three_wins_unless_renju_forbids_it() {
    for (game, wins) in [(Game::Gomoku, true), (Game::Renju, false)] {
        let mut board = board(game, "f8 g8 h9 h10", "", Color::Black);
        assert!(!threats::wins(&mut board, 0));
        assert_eq!(threats::wins(&mut board, 1), wins, "{game}");
    }
    assert_eq!(
        Search::new().best(&mut board(Game::Gomoku, "f8 g8 h9 h10", "", Color::Black), 2, 12).score,
        WIN
    );
}

#[test]
fn in_renju_a_four_wins_if_black_may_not_block_it() {
    for (game, is_lost) in [(Game::Gomoku, false), (Game::Renju, true)] {
        let mut board = board(game, "f8 g8 h9 h10 c3", "d4 e5 f6 g7", Color::Black);
        assert_eq!(Search::new().best(&mut board, 1, 12).score == -WIN, is_lost, "{game}");
    }
}
