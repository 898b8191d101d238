use arena_rules::Color::{Black, White};
use arena_rules::gomoku::Foul;
use arena_rules::{Color, Finish, Game, Illegal, Move, Outcome, Position, Variant, othello, parse_moves};

use crate::{after, points, with_stones};

fn winner_after(mut position: Position, point: &str) -> Result<Option<Color>, Illegal> {
    position.play(point.parse().unwrap())?;
    Ok(position.outcome().and_then(|outcome| outcome.winner))
}

fn foul_at(black: &str, white: &str, point: &str) -> Option<Foul> {
    with_stones(Game::Renju, black, white, Black).gomoku().unwrap().foul(point.parse().unwrap())
}

#[test]
fn six_in_a_row_depends_on_the_rule() {
    let row = "c8 d8 e8 g8 h8";
    let black = |game| winner_after(with_stones(game, row, "", Black), "f8");
    let white = |game| winner_after(with_stones(game, "", row, White), "f8");
    assert_eq!((black(Game::Gomoku), white(Game::Gomoku)), (Ok(Some(Black)), Ok(Some(White))));
    assert_eq!((black(Game::GomokuStandard), white(Game::GomokuStandard)), (Ok(None), Ok(None)));
    assert_eq!(
        (black(Game::Renju), white(Game::Renju)),
        (Err(Illegal::Forbidden(Foul::Overline)), Ok(Some(White)))
    );
}

#[test]
fn a_five_wins_despite_an_overline_on_another_line() {
    let moves = "h8e10c4m5b7c2h5c7d5n15e3o3b6g1d7m1h3o6i4g13i9n3i5l2g7e7b9l4h4m3g5k1f5h1d3a3f6m12e4c11";
    assert_eq!(winner_after(after(Game::Renju, moves), "e5"), Ok(Some(Black)));
}

#[test]
fn each_kind_of_foul_and_its_look_alike() {
    assert_eq!(foul_at("f8 g8 h6 h7", "", "h8"), Some(Foul::DoubleThree));
    assert_eq!(foul_at("f8 g8 h6 h7", "e8", "h8"), None, "one three is closed");
    assert_eq!(foul_at("f8 g8 h6 h7", "d8 j8", "h8"), None, "one three has no room for a straight four");
    assert_eq!(foul_at("a8 b8 c6 c7", "", "c8"), None, "the edge closes one three");
    assert_eq!(foul_at("e8 f8 g8 h5 h6 h7", "d8 h4", "h8"), Some(Foul::DoubleFour));
    assert_eq!(foul_at("e8 g8 i8 k8", "", "h8"), Some(Foul::DoubleFour), "two fours on one line");
    assert_eq!(foul_at("e8 f8 g8 h6 h7", "", "h8"), None, "a four and a three");
}

#[test]
fn a_three_counts_only_if_its_straight_four_may_be_played() {
    // The row's only straight four is at i8, since d8 is White's.
    let (threes, white) = ("f8 g8 h6 h7", "d8 i4 m4");
    let double_four_at_i8 = format!("{threes} i5 i6 i7 j7 k6 l5");
    assert_eq!(foul_at(threes, white, "h8"), Some(Foul::DoubleThree));
    assert_eq!(foul_at(&double_four_at_i8, white, "h8"), None);
    let five_at_i8 = format!("{threes} j9 k10 l11 m12");
    assert_eq!(
        foul_at(&five_at_i8, white, "h8"),
        None,
        "by RIF's definition, a three does not lead to a five"
    );
}

#[test]
fn rows_do_not_wrap_round_the_edge() {
    assert_eq!(winner_after(with_stones(Game::Gomoku, "m1 n1 o1 b2", "", Black), "a2"), Ok(None));
}

#[test]
fn the_winning_line_reaches_the_far_corner() {
    let mut position = Position::new(Variant::new(Game::Gomoku, 20).unwrap());
    position.play_all(&parse_moves("p16a1q17a2s19a3t20a4r18").unwrap()).unwrap();
    assert_eq!(position.winning_line(), points("p16q17r18s19t20"));
}

#[test]
fn black_draws_when_only_forbidden_points_are_left() {
    let black = points("c8 d8 e8 g8 h8");
    let variant = Variant::from(Game::Renju);
    let filled = variant.points().filter(|point| point.to_string() != "f8");
    let stones = filled.map(|point| (point, if black.contains(&point) { Black } else { White }));
    let outcome = Position::with_stones(variant, stones, Black).unwrap().outcome();
    assert_eq!(outcome, Some(Outcome { winner: None, finish: Finish::BoardFull }));
}

#[test]
fn a_refused_move_names_its_cause() {
    let cause = |game: Game, moves| {
        Position::new(game.into()).play_all(&parse_moves(moves).unwrap()).unwrap_err().cause
    };
    assert_eq!(cause(Game::Gomoku, "h8h8"), Illegal::Occupied);
    assert_eq!(cause(Game::Gomoku, "p1"), Illegal::OffBoard);
    assert_eq!(cause(Game::Gomoku, "h8 pass"), Illegal::PassNotForced);
    assert_eq!(cause(Game::Othello, "a1"), Illegal::FlipsNothing);
    assert_eq!(cause(Game::Othello, "i1"), Illegal::OffBoard);
    assert_eq!(cause(Game::Othello, "e6f4e3f6g5d6e7f5c5 a1"), Illegal::GameOver);
}

#[test]
fn othello_can_end_before_the_board_is_full() {
    let position = after(Game::Othello, "e6f4e3f6g5d6e7f5c5");
    let discs = Color::BOTH.map(|color| position.count(color));
    assert_eq!(position.outcome(), Some(Outcome { winner: Some(Black), finish: Finish::Discs }));
    assert_eq!((discs, othello::official_score(discs)), ([13, 0], [64, 0]));
}

#[test]
fn level_discs_draw() {
    let position = with_stones(Game::Othello, "a1", "h8", Black);
    assert_eq!(position.outcome(), Some(Outcome { winner: None, finish: Finish::Discs }));
    assert_eq!(othello::official_score([1, 1]), [32, 32]);
}

#[test]
fn a_forced_pass_is_made_whether_or_not_it_is_written() {
    for text in ["c1 c3", "c1 pass c3"] {
        let mut position = with_stones(Game::Othello, "a1 a3", "b1 b3", Black);
        let moves = position.play_all(&parse_moves(text).unwrap()).unwrap();
        assert_eq!((moves.len(), moves[1]), (3, Move::Pass));
    }
}

#[test]
fn othello_perft_through_the_first_passes() {
    assert_eq!([1, 2, 6, 9].map(|depth| othello::Board::START.perft(depth)), [4, 12, 8200, 3_005_288]);
}
