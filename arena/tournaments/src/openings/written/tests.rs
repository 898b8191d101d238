use arena_rules::{Game, Variant, parse_moves};

use super::parse_lines;
use crate::openings::distinct_count;

#[test]
fn an_opening_reads_the_same_however_it_is_written() {
    for text in [
        "# mine\n\nH8 i7 # diagonal",
        "0,0, 1,-1\n,,\n",
        "\"h8\",\"i7\"\n\"\",\"\"",
        "sep=;\n;0;0;1;-1;;",
        "0.0,0.0,1.0,-1.0,,",
        "０，０，１，－１",
        "0\t0\t+1\t–1",
    ] {
        assert_eq!(parse_lines(text, Game::Gomoku.into()), Ok(vec![parse_moves("h8i7").unwrap()]), "{text}");
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause_and_cure() {
    for (text, cause, cure) in [
        ("h8\n\nh8h8", "line 3: in Gomoku 15×15, move 2 (h8) is illegal", "correct or remove"),
        ("q3", "line 1: in Gomoku 15×15, move 1 (q3) is illegal", "`size`"),
        ("0,0, 1", "line 1: one of these numbers has no partner", "pairs of offsets"),
        ("0,0, 1,1.5", "line 1: cannot read `1.5`", "pairs of offsets"),
        ("8,0", "line 1: the offset 8,0 is off a 15×15 board", "`size`"),
        ("h8,,j8", "line 1: a cell between two others is empty", "fill it in"),
        ("h8\nh8,#REF!,j8", "line 2: #REF! is a spreadsheet's error", "put the move"),
        ("Openings\nh8", "line 1: cannot read `Openings`", "put # before"),
        ("a1a2b1b2c1c2d1d2e1", "line 1: this opening ends the game", "shorten it"),
        ("# nothing", "there is no opening", "write one"),
    ] {
        let message = parse_lines(text, Game::Gomoku.into()).unwrap_err();
        assert!(message.starts_with(cause) && message.contains(cure), "{message}");
    }
}

#[test]
fn public_files_load_whole_and_are_refused_on_too_small_a_board() {
    let paths = ["gomoku/openings", "othello/xot/xot-large.txt"].map(arena_test_data::path);
    let [Some(folder), Some(xot)] = paths else { return };
    let read = |path| std::fs::read_to_string(path).unwrap();
    let large = Variant::new(Game::Gomoku, 20).unwrap();
    for (name, variant, count, start, first_too_large) in [
        ("gomocup2021_freestyle", large, 12, "p16q17p18", Some(4)),
        ("gomocup2021_renju", Game::Renju.into(), 12, "h9i8h11", None),
        ("gomocup2021_standard", Game::GomokuStandard.into(), 12, "i8i7h5", None),
        ("offset_freestyle_20x20", large, 4, "s8q7p7", Some(1)),
        ("piskvork_openings", large, 41, "k11l11l14", Some(41)),
        ("pos_freestyle_20x20", large, 4, "d3e5f6", Some(3)),
    ] {
        let text = read(folder.join(format!("{name}.txt")));
        let openings = parse_lines(&text, variant).unwrap();
        assert_eq!((openings.len(), &openings[0][..3]), (count, &parse_moves(start).unwrap()[..]), "{name}");
        if let Some(line) = first_too_large {
            let message = parse_lines(&text, Game::Gomoku.into()).unwrap_err();
            assert!(
                message.starts_with(&format!("line {line}: ")) && message.contains("`size`"),
                "{message}"
            );
        }
    }
    let xot = parse_lines(&read(xot), Game::Othello.into()).unwrap();
    assert_eq!((xot.len(), distinct_count(Game::Othello.into(), &xot)), (10_784, 10_784));
}
