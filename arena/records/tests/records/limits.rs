//! Real sizes open, and past a limit the refusal names it. A reader that was not linear would not finish these.

use arena_records::{ReadCause, ReadOptions, Remark, limits, read};

use crate::{WIPE_OUT, cause, moves, only, only_with, wthor};

#[test]
fn a_wthor_file_of_ten_megabytes_and_a_wide_sgf_tree_open() {
    let year = wthor(&vec![(WIPE_OUT, 64); 155_000]);
    let last = only_with(&year, ReadOptions { only: Some([155_000; 2]), ..ReadOptions::default() });
    assert_eq!((year.len() >> 20, moves(&last.record)), (10, WIPE_OUT.into()));

    let tree = format!("(;GM[4]SZ[15]RU[Renju];B[hh]{})", "(;W[ii]C[a line];B[jj])".repeat(20_000));
    assert_eq!(only(tree).remarks, [Remark::Variations { count: 19_999 }]);
}

#[test]
fn nesting_is_refused_only_past_its_limit() {
    let nested = |depth| format!("(;GM[4];B[hh]{}{}", "(;C[]".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(moves(&only(nested(limits::DEPTH)).record), "h8");
    assert_eq!(cause(nested(limits::DEPTH + 1)), ReadCause::TooDeep);
    assert_eq!(cause(format!("[Event \"?\"]\n{}", "(".repeat(200_000))), ReadCause::TooDeep);
    let json = format!(r#"{{"moves": [], "x": {}{}}}"#, "[".repeat(90_000), "]".repeat(90_000));
    assert!(matches!(cause(json), ReadCause::Json { .. }));
}

#[test]
fn too_much_is_refused() {
    assert_eq!(cause(vec![0; limits::FILE_BYTES + 1]), ReadCause::TooLarge);
    let mut games = wthor(&[]);
    games.resize(16 + 68 * (limits::GAMES as usize + 1), 0);
    assert_eq!(cause(games), ReadCause::TooManyGames);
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
        assert_eq!(cause(&file), ReadCause::TooLong, "{:.20}", file);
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
        let opened = read(piece.repeat(50_000).as_bytes(), &ReadOptions::default());
        assert_eq!(opened.map_or(0, |file| file.games.len()), 0, "{piece}");
    }
}

#[test]
fn a_text_past_its_limit_refuses_its_game_in_every_format() {
    let files = [
        "(;GM[4]PB[@];B[hh])",
        "(;GM[4]EV[@];B[hh])",
        "(;GM[Othello]PW[@]B[f5];)",
        "(;GM[Othello]KM[@]B[f5];)",
        "[Black \"@\"]\nf5",
        "[Site \"@\"]\nf5",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\nada\n@\n-1\n",
        "black,moves\n@,h8\n",
        r#"{"moves": ["h8"], "white": "@"}"#,
        r#"{"moves": ["h8"], "about": {"@": "1"}}"#,
    ];
    let longest = "棋".repeat(limits::LINE_CHARS);
    for file in files {
        let kept = serde_json::json!(only(file.replace('@', &longest)).record).to_string();
        assert!(kept.contains(&longest), "{file}");
        let refusal = ReadCause::LongText { text: "棋".repeat(24), most: limits::LINE_CHARS };
        assert_eq!(cause(file.replace('@', &format!("{longest}x"))), refusal, "{file}");
    }
    let half = "c".repeat(limits::COMMENT_CHARS / 2);
    for file in [
        "(;GM[4]C[@];B[hh]C[@])",
        "[Event \"?\"]\n{@} f5 {@}",
        r#"{"moves": ["h8"], "reason": "@", "notes": [{"ply": 0, "log": "@"}]}"#,
    ] {
        only(file.replace('@', &half));
        let refusal = ReadCause::LongComments { most: limits::COMMENT_CHARS };
        assert_eq!(cause(file.replace('@', &format!("{half}c"))), refusal, "{file}");
    }
    let details: Vec<_> = (0..=limits::DETAILS).map(|key| format!(r#""{key}": "x""#)).collect();
    let file = format!(r#"{{"moves": ["h8"], "about": {{{}}}}}"#, details.join(","));
    assert_eq!(cause(file), ReadCause::ManyDetails { most: limits::DETAILS });
}

#[test]
fn what_would_take_far_more_memory_than_its_text_is_refused_unbuilt() {
    let json = |filler: String| format!(r#"{{"moves": ["h8"], "other": [{filler}0]}}"#);
    assert_eq!(cause(json(r#"{"":0},"#.repeat(limits::JSON_VALUES / 2))), ReadCause::TooLong);
    only(json(format!(r#""\\", "\"{}","#, ",".repeat(2 * limits::JSON_VALUES))));
    let cells = format!("\"\n\"{}", ",".repeat(1000)).repeat(1100);
    assert_eq!(cause(format!("black,moves\n{cells}")), ReadCause::TooLong);
}

#[test]
fn a_time_that_is_cut_is_remarked_once() {
    let game = only("(;GM[Othello]B[f5//5000]W[d6//6000];)");
    assert_eq!((game.remarks, game.record.transcript.micros), (vec![Remark::TimeCut], vec![u32::MAX; 2]));
}
