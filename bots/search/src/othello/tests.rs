use arena_sdk::{Color, Game, Position};

use super::evaluation::DISC;
use super::patterns::Patterns;
use super::*;

/// Every board of a random game, with a board of its own for each pass.
fn random_game(rng: &mut Rng) -> Vec<Board> {
    let next = |board: &Board| match othello::squares(board.moves()).collect::<Vec<_>>() {
        moves if !moves.is_empty() => Some(board.play(rng.pick(&moves))),
        _ => (board.pass().moves() != 0).then(|| board.pass()),
    };
    std::iter::successors(Some(Board::START), next).collect()
}

fn random_boards(games: u64) -> impl Iterator<Item = Board> {
    (0..games).flat_map(|seed| random_game(&mut Rng::new(seed)))
}

fn empties(board: Board) -> u32 {
    (board.own | board.opponent).count_zeros()
}

/// With nothing but the rules, and alpha-beta.
fn final_lead(board: Board, alpha: i32, beta: i32) -> i32 {
    match (board.moves(), board.pass().moves()) {
        (0, 0) => {
            let [own, opponent] = othello::official_score([board.own, board.opponent].map(u64::count_ones));
            own as i32 - opponent as i32
        }
        (0, _) => -final_lead(board.pass(), -beta, -alpha),
        (moves, _) => othello::squares(moves).fold(alpha, |best, square| match best < beta {
            true => best.max(-final_lead(board.play(square), -beta, -best)),
            false => best,
        }),
    }
}

#[test]
fn moves_flips_and_codes_agree_with_the_rules() {
    let patterns = Patterns::default();
    for board in random_boards(100) {
        let discs = Discs::from(board);
        assert_eq!(discs.moves(), board.moves());
        for square in crate::loops::each(discs.empty()) {
            let (flips, after) = (discs.flips(square).bits(), board.play(1 << square));
            assert_eq!((flips, discs.play(square)), (board.flips(1 << square), after.into()));
            assert_eq!(patterns.after(&patterns.codes(board), square, flips), patterns.codes(after));
        }
    }
}

#[test]
fn a_stable_disc_is_never_flipped() {
    let mut found = 0;
    for game in (0..200).map(|seed| random_game(&mut Rng::new(seed))) {
        for (ply, &board) in game.iter().enumerate() {
            let stable = stability::stable(board.own, !(board.own | board.opponent));
            assert!(game[ply..].iter().step_by(2).all(|later| later.own & stable == stable));
            assert!(game[ply..].iter().skip(1).step_by(2).all(|later| later.opponent & stable == stable));
            found += stable.count_ones();
        }
    }
    assert!(found > 10_000, "{found}");
}

#[test]
fn mirror_images_have_one_value() {
    let mut engine = Engine::new(0);
    for board in random_boards(10) {
        assert_eq!(book::images(board).map(|image| engine.score(image, 0)), [engine.score(board, 0); 8]);
    }
}

#[test]
fn an_endgame_gets_its_exact_score_and_a_move_that_reaches_it() {
    let mut engine = Engine::new(1 << 18);
    for board in random_boards(40).filter(|&board| empties(board) <= 12 && board.moves() != 0) {
        let thought = engine.think(board, &Style::FULL, &mut Rng::new(0), &mut Effort::of_nodes(u64::MAX));
        let lead = final_lead(board, -65, 65);
        assert_eq!((thought.score, thought.depth), (Some(lead * DISC), empties(board) as i32), "{board:?}");
        assert_eq!(-final_lead(board.play(othello::square(thought.point)), -65, 65), lead);
    }
}

#[test]
fn any_effort_gives_a_legal_line() {
    let (mut engine, rng) = (Engine::new(1 << 16), &mut Rng::new(1));
    for board in random_boards(10).filter(|board| board.moves() != 0) {
        let effort = &mut Effort::of_nodes(rng.pick(&[0, 1, 30, 3000]));
        let thought = engine.think(board, &Style::FULL, rng, effort);
        let discs = |discs, color| othello::squares(discs).map(move |square| (othello::point(square), color));
        let discs = discs(board.own, Color::Black).chain(discs(board.opponent, Color::White));
        let mut position = Position::with_stones(Game::Othello.into(), discs, Color::Black).unwrap();
        assert_eq!(position.play_all(&thought.line).map(|line| line[0]), Ok(thought.point.into()));
    }
}

#[test]
fn the_book_leads_some_way_into_varied_games_in_every_mirror_image() {
    let book = Book::learned();
    let line = |seed| {
        let (mut board, mut line, rng) = (Board::START, Vec::new(), &mut Rng::new(seed));
        while let Some(thought) = book.thought(board, rng) {
            line.push(thought.point);
            board = board.play(othello::square(thought.point));
        }
        line
    };
    let lines: std::collections::HashSet<_> = (0..40).map(line).collect();
    assert!(lines.len() > 10 && lines.iter().all(|line| line.len() >= 6), "{lines:?}");
}
