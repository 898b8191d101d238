//! A bad game costs only itself, and no damage passes for another game.

use arena_records::{Expected, ReadCause, ReadOptions, RecordFormat, Remark, read, write};

use crate::{WIPE_OUT, cause, moves, only, open};

const FIVE: &str = "h8a1i8a2j8a3k8a4l8";

#[test]
fn the_bad_game_of_three_is_reported_by_its_number_and_line() {
    let written = |moves: &str, format| write([&only(moves).record], format).unwrap();
    let line = format!("{}\n", serde_json::to_string(&only(FIVE).record).unwrap());
    for (good, slips) in [
        (
            written(FIVE, RecordFormat::Psq),
            &[("9,8,0", "9,x,0"), ("9,8,0", "8,8,0"), ("12,8,0", "12;8"), ("15x15", "4x4")][..],
        ),
        (
            written(FIVE, RecordFormat::Sgf),
            &[("[ih]", "[ih"), ("[ih]", "ih]"), ("[ih]", "[ih])"), (")", ""), ("[ih]", "")],
        ),
        (written(FIVE, RecordFormat::Pos), &[("i8", "i"), ("i8", "h8"), ("l8", "l8b2c3d4z9")]),
        (
            written(WIPE_OUT, RecordFormat::Ggf),
            &[("[E3]", "[E3"), ("[E3]", "[A1]"), (";)", ""), ("(;", ""), ("W[F4]", "")],
        ),
        (
            written(WIPE_OUT, RecordFormat::Pgn),
            &[("E3", "A1"), ("E3", "{E3"), ("E3", "(E3"), ("64-0\"]", "64-0"), ("E3", "Nf3")],
        ),
        (written(WIPE_OUT, RecordFormat::Transcript), &[("e6", "a1"), ("e3", "e"), ("c5", "c5c4")]),
        (
            line,
            &[
                ("]", ""),
                ("i8", "h8"),
                (",\"l8\"", ""),
                ("15,\"assumed\":[\"game\",\"size\"]", "4"),
                ("[]", "[1]"),
            ],
        ),
    ] {
        for (right, wrong) in slips {
            let bad = good.replacen(right, wrong, 1);
            let file = open(format!("{good}{bad}{good}"));
            let opened: Vec<_> = file.games.iter().map(|game| (game.number, game.record.clone())).collect();
            assert_eq!(opened, [1, 3].map(|number| (number, only(&good).record)), "{bad}");
            let ([refused], length) = (&file.refused[..], good.lines().count()) else { panic!("{file:?}") };
            assert!(
                refused.number == 2 && (length + 1..=2 * length).contains(&refused.problem.line.unwrap()),
                "{refused:?}"
            );
        }
    }
}

#[test]
fn a_file_cut_anywhere_gives_no_other_move_and_no_other_result() {
    for (game, formats) in [
        ("h8a1i8a2j8a13k8a14l8", [RecordFormat::Psq, RecordFormat::Sgf, RecordFormat::Json]),
        (WIPE_OUT, [RecordFormat::Ggf, RecordFormat::Pgn, RecordFormat::Transcript]),
    ] {
        let whole = only(game).record;
        for format in formats {
            let text = write([&whole], format).unwrap();
            let cuts =
                (0..text.len()).filter_map(|end| read(&text.as_bytes()[..end], &ReadOptions::default()).ok());
            for cut in cuts.flat_map(|file| file.games) {
                let is_part = whole.transcript.moves.starts_with(&cut.record.transcript.moves);
                assert!(
                    is_part && [None, whole.result].contains(&cut.record.result),
                    "{format}: {}",
                    moves(&cut.record)
                );
            }
        }
    }
}

#[test]
fn a_cut_json_document_keeps_the_games_before_the_cut() {
    let text = write(&vec![only(FIVE).record; 3], RecordFormat::Json).unwrap();
    let file = open(&text[..text.len() - 30]);
    assert_eq!(
        (file.games.len(), file.refused[0].number, &file.refused[0].problem.cause),
        (2, 3, &ReadCause::CutShort)
    );
}

#[test]
fn a_missing_line_of_a_score_sheet_is_noticed() {
    assert_eq!(
        cause("1. h8 i9\n2. a1 a2\n4. j10 k11"),
        ReadCause::Unreadable { text: "4".into(), expected: Expected::MoveNumber }
    );
    assert_eq!(open("Openings\nh8i9j10\nand more\n").remarks, [Remark::LinesSkipped { line: 1, count: 2 }]);
}

#[test]
fn a_slip_at_the_start_of_a_transcript_does_not_make_it_gomoku() {
    let slip = cause(WIPE_OUT.replace("f4", "f3"));
    assert_eq!(slip.to_string(), "move 2 (f3) is illegal in othello: that flips no disc");
}

#[test]
fn what_is_no_record_says_so() {
    assert_eq!(cause(""), ReadCause::Empty);
    assert_eq!(cause(r#"{"name": "cup"}"#), ReadCause::Empty);
    assert_eq!(cause("Dear diary,\ntoday I lost."), ReadCause::Unrecognised);
    assert_eq!(cause(b"PK\x03\x04\0\0\0\0"), ReadCause::NotText);
}
