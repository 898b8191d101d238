//! Agreement with public records in the folder that ARENA_TEST_DATA names.

use std::collections::BTreeSet;
use std::path::Path;

use arena_rules::gomoku::Foul;
use arena_rules::{
    Color, Finish, Game, Illegal, Move, Point, Position, Variant, othello, parse_moves, parse_obf,
};

use crate::{after, points, with_stones};

fn rows(path: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn othello_perft_to_depth_11() {
    let Some(path) = arena_test_data::path("othello/perft.tsv") else { return };
    for row in &rows(&path)[..11] {
        assert_eq!(
            othello::Board::START.perft(row[0].parse().unwrap()).to_string(),
            row[1],
            "depth {}",
            row[0]
        );
    }
}

#[test]
fn wthor_games_replay_to_their_scores() {
    let Some(folder) = arena_test_data::path("othello/transcripts") else { return };
    let games: Vec<_> =
        [1977, 1984, 2020].iter().flat_map(|year| rows(&folder.join(format!("WTH_{year}.tsv")))).collect();
    assert_eq!(games.len(), 1479);
    for row in games {
        let number = |column: usize| row[column].parse::<u32>().unwrap();
        let mut position = Position::new(Game::Othello.into());
        let moves = position.play_all(&parse_moves(&row[10]).unwrap()).unwrap();
        let discs = Color::BOTH.map(|color| position.count(color));
        assert_eq!(discs, [number(6), number(7)], "{row:?}");
        assert_eq!(position.outcome().is_some(), row[9] == "yes", "{row:?}");
        if position.outcome().is_some() {
            assert_eq!(
                moves.iter().filter(|&&entry| entry == Move::Pass).count() as u32,
                number(8),
                "{row:?}"
            );
            assert_eq!(othello::official_score(discs)[0], number(4), "{row:?}");
        }
    }
}

#[test]
fn ffo_positions_have_the_listed_moves() {
    let Some(folder) = arena_test_data::path("othello/ffo") else { return };
    let mut checked = 0;
    for file in std::fs::read_dir(folder).unwrap() {
        for line in
            std::fs::read_to_string(file.unwrap().path()).unwrap().lines().filter(|line| !line.is_empty())
        {
            let listed = line.split(';').skip(1).filter_map(|pair| pair.split_once(':'));
            let listed: BTreeSet<Point> = listed.map(|(point, _)| point.parse().unwrap()).collect();
            assert_eq!(BTreeSet::from_iter(parse_obf(line).unwrap().0.legal_moves()), listed, "{line}");
            checked += 1;
        }
    }
    assert_eq!(checked, 59);
}

fn psq_stones(path: &Path, count: usize) -> Vec<Move> {
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let stones = text.lines().filter(|line| !line.starts_with("Piskvorky")).take(count).map(|line| {
        let mut numbers = line.split(',').map(|number| number.trim().parse::<u8>().unwrap() - 1);
        Point::new(numbers.next().unwrap(), numbers.next().unwrap()).into()
    });
    stones.collect()
}

#[test]
fn gomocup_games_end_as_recorded() {
    let Some(folder) = arena_test_data::path("gomoku/psq") else { return };
    let games = rows(&folder.join("index.tsv"));
    assert_eq!(games.len(), 158);
    for row in games {
        let game = match row[1].as_str() {
            "freestyle" => Game::Gomoku,
            "standard" => Game::GomokuStandard,
            _ => Game::Renju,
        };
        let stones = psq_stones(&folder.join(&row[0]), row[5].parse().unwrap());
        let mut position = Position::new(Variant::new(game, row[2].parse().unwrap()).unwrap());
        let refusal = position.play_all(&stones).err().map(|error| (error.number, error.cause));
        let ending = match (refusal, position.outcome().map(|outcome| outcome.finish)) {
            (Some(refusal), _) if refusal == (stones.len(), Illegal::Occupied) => "occupied_point",
            (None, Some(Finish::Five)) if position.winning_line().len() > 5 => "overline_win",
            (None, Some(Finish::Five)) => "five",
            (None, Some(Finish::BoardFull)) => "board_full",
            (None, None) => "no_five",
            other => panic!("{other:?} in {row:?}"),
        };
        assert_eq!(ending, row[8], "{row:?}");
        if let Some(outcome) = position.outcome().filter(|_| row[6] != "-") {
            assert_eq!(outcome.winner.map_or("draw", Color::name), row[6], "{row:?}");
        }
        if row[7] == "forbidden_move" {
            assert!(position.to_move() == Color::Black && !position.forbidden_points().is_empty(), "{row:?}");
        }
    }
}

fn code(foul: Foul) -> &'static str {
    match foul {
        Foul::DoubleThree => "33",
        Foul::DoubleFour => "44",
        Foul::Overline => "6",
    }
}

fn assert_fouls(position: &Position, expected: &str) {
    let found =
        position.forbidden_points().into_iter().map(|(point, foul)| format!("{point}:{}", code(foul)));
    let expected = expected.split(' ').filter(|&entry| entry != "-").map(str::to_owned);
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(expected));
}

#[test]
fn published_forbidden_points() {
    let Some(path) = arena_test_data::path("gomoku/renju-forbidden/published.tsv") else { return };
    let positions = rows(&path);
    assert_eq!(positions.len(), 5);
    for row in positions {
        assert_fouls(&with_stones(Game::Renju, &row[1], &row[2], Color::Black), &row[3]);
    }
}

#[test]
fn forbidden_points_in_gomocup_games() {
    let Some(path) = arena_test_data::path("gomoku/renju-forbidden/from-gomocup.tsv") else { return };
    let positions = rows(&path);
    assert_eq!(positions.len(), 147);
    for row in positions {
        let position = after(Game::Renju, &row[1]);
        let verdict = match position.check(row[2].parse().unwrap()) {
            Ok(()) => "allowed",
            Err(Illegal::Forbidden(foul)) => code(foul),
            Err(other) => panic!("{other} in {row:?}"),
        };
        assert_eq!(verdict, row[3], "{row:?}");
        assert_fouls(&position, &row[4]);
    }
}

#[test]
fn forbidden_points_on_dense_boards() {
    let Some(path) = arena_test_data::path("gomoku/renju-forbidden/random-dense.tsv") else { return };
    let positions = rows(&path);
    assert_eq!(positions.len(), 400);
    for row in positions {
        let found = after(Game::Renju, &row[0]).forbidden_points().into_iter().map(|(point, _)| point);
        assert_eq!(
            BTreeSet::from_iter(found),
            BTreeSet::from_iter(points(&row[1].replace('-', ""))),
            "{row:?}"
        );
    }
}
