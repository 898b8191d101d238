//! Real sizes open, and past a limit the refusal names it. A reader that was not linear would not finish these.

use arena_records::{Cause, Options, Remark, limits, read};

use crate::{WIPE_OUT, cause, moves, only, only_with, wthor};

#[test]
fn a_wthor_file_of_ten_megabytes_and_a_wide_sgf_tree_open() {
    let year = wthor(&vec![(WIPE_OUT, 64); 155_000]);
    let last = only_with(&year, Options { only: Some([155_000; 2]), ..Options::default() });
    assert_eq!((year.len() >> 20, moves(&last.record)), (10, WIPE_OUT.into()));

    let tree = format!("(;GM[4]SZ[15]RU[Renju];B[hh]{})", "(;W[ii]C[a line];B[jj])".repeat(20_000));
    assert_eq!(only(tree).remarks, [Remark::Variations { count: 19_999 }]);
}

#[test]
fn nesting_is_refused_only_past_its_limit() {
    let nested = |depth| format!("(;GM[4];B[hh]{}{}", "(;C[]".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(moves(&only(nested(limits::DEPTH)).record), "h8");
    assert_eq!(cause(nested(limits::DEPTH + 1)), Cause::TooDeep);
    assert_eq!(cause(format!("[Event \"?\"]\n{}", "(".repeat(200_000))), Cause::TooDeep);
    let json = format!(r#"{{"moves": [], "x": {}{}}}"#, "[".repeat(200_000), "]".repeat(200_000));
    assert!(matches!(cause(json), Cause::Json { .. }));
}

#[test]
fn too_much_is_refused() {
    assert_eq!(cause(vec![0; limits::FILE_BYTES + 1]), Cause::TooLarge);
    let mut games = wthor(&[]);
    games.resize(16 + 68 * (limits::GAMES as usize + 1), 0);
    assert_eq!(cause(games), Cause::TooManyGames);
    let many = |head: &str, item: &str, foot: &str| [head, &item.repeat(20_000), foot].concat();
    for file in [
        many("", "h8", ""),
        many("Piskvorky 15x15\n", "1,1,0\n", ""),
        many("(;GM[4]", ";B[hh]", ")"),
        many("(;GM[4]AB", "[aa:oo]", ")"),
        many("(;GM[Othello]", "B[PA]", ";)"),
        many("[Event \"?\"]\n", "f5 ", ""),
        many("{\"moves\":[", "\"h8\",", "\"h8\"]}"),
    ] {
        assert_eq!(cause(&file), Cause::TooLong, "{:.20}", file);
    }
}

#[test]
fn brackets_that_never_close_are_refused_in_one_pass() {
    for piece in [
        "(;GM[",
        "(;C[",
        "(;GM[Othello]B[",
        "[Event \"x\"]\n{\n",
        "[Event \"x\" \" \"",
        "{\"black\":[\n",
        "( ",
    ] {
        let opened = read(piece.repeat(50_000).as_bytes(), &Options::default());
        assert_eq!(opened.map_or(0, |file| file.games.len()), 0, "{piece}");
    }
}
