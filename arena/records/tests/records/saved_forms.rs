//! Files as people save and type them give the games of clean ones.

use arena_records::{Encoding, ReadCause, ReadOptions, Record, RecordFormat, Remark, read, write};
use arena_rules::Game;
use encoding_rs::{GBK, SHIFT_JIS, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::{BEFORE_A_PASS, WIPE_OUT, cause, moves, only, only_with, open, records};

/// Two games in each format that can hold two.
fn files(black: &str, white: &str) -> Vec<(RecordFormat, String)> {
    let named = |list: &str| -> Vec<_> {
        records(open(list))
            .into_iter()
            .map(|game| Record { black: black.into(), white: white.into(), ..game })
            .collect()
    };
    let five = named("h8a1i8a2j8a3k8a4l8\nh8i9j10");
    let othello = named(&format!("{WIPE_OUT}\n{BEFORE_A_PASS}e3"));
    let file = |format: RecordFormat| {
        let games = if RecordFormat::for_game(Game::Othello).contains(&format) { &othello } else { &five };
        (format, write(&games[usize::from(format.holds_one_game())..], format).unwrap().replace("\r\n", "\n"))
    };
    RecordFormat::WRITTEN.map(file).into()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_ends_marks_and_spaces_change_nothing() {
    for (format, clean) in files("祁观", "Zoé") {
        let marked = format!("\u{feff}{clean}");
        let mut forms = vec![
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "\n\n").into(),
            clean.replace('\n', " \t\n  ").into(),
            clean.trim_end().into(),
            format!("\n\n{clean}\u{1a}").into(),
            format!("```text\n{clean}```\n").into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ];
        forms.extend((format != RecordFormat::Json).then(|| format!("My games (spring)\n{clean}").into()));
        for form in forms {
            let file = open(&form);
            assert_eq!(
                (file.format, records(file)),
                (format, records(open(&clean))),
                "{}",
                form.escape_ascii()
            );
        }
    }
}

#[test]
fn utf_16_without_a_mark_opens_once_it_is_named() {
    for (_, clean) in files("祁观", "Zoé") {
        let bare = utf16(&clean, u16::to_le_bytes);
        assert_eq!(cause(&bare), ReadCause::NotText);
        let options = ReadOptions { encoding: Some(UTF_16LE), ..ReadOptions::default() };
        assert_eq!(records(read(&bare, &options).unwrap()), records(open(&clean)));
    }
}

/// The readers of results and of rosters are tested on the same file.
#[test]
fn a_short_table_in_gbk_opens() {
    let text = "id,name,black,white,result,moves\n1,张伟,张伟,王芳,black,h8\n2,李娜,李娜,张伟,white,h8\n";
    let games = records(open(GBK.encode(text).0));
    assert_eq!([games[0].names(), games[1].names()], [["张伟", "王芳"], ["李娜", "张伟"]]);
}

#[test]
fn letter_case_changes_no_move() {
    for (format, clean) in files("1", "2").into_iter().filter(|(format, _)| *format != RecordFormat::Json) {
        for form in [clean.to_uppercase(), clean.to_lowercase()] {
            assert_eq!(records(open(&form)), records(open(&clean)), "{format}");
        }
    }
}

#[test]
fn names_in_older_encodings_are_read_and_the_guess_is_said() {
    for (encoding, names) in [
        (GBK, ["祁观", "弈心"]),
        (GBK, ["张伟", "王芳"]),
        (WINDOWS_1252, ["Zoé", "Jürgen Müller"]),
        (WINDOWS_1252, ["José", "Ann"]),
        (SHIFT_JIS, ["高梨悠介", "たなか"]),
        (WINDOWS_1251, ["Владимир", "Ирина"]),
    ] {
        for (_, clean) in files(names[0], names[1]).into_iter().filter(|(_, text)| !text.is_ascii()) {
            let file = open(encoding.encode(&clean).0);
            assert!(matches!(file.remarks[..], [Remark::EncodingGuessed { .. }]));
            assert_eq!(records(file), records(open(&clean)), "{clean}");
        }
    }
}

#[test]
fn a_declared_or_named_encoding_is_believed_unless_the_text_is_utf_8() {
    // In GBK, the second byte of 乚 is `]`.
    let text = "(;GM[4]CA[gb2312]SZ[15]PB[乚];B[hh])";
    for bytes in [text.as_bytes(), &GBK.encode(text).0] {
        assert_eq!((only(bytes).record.black, open(bytes).remarks), ("乚".into(), vec![]));
    }
    let options = ReadOptions { encoding: Encoding::for_label(b"latin2"), ..ReadOptions::default() };
    assert_eq!(only_with(b"(;GM[4]PB[\xb9];B[hh])", options).record.black, "š");
}

#[test]
fn one_game_is_the_same_however_it_is_typed() {
    for typed in [
        "E6 F4 E3 F6 G5 D6 E7 F5 C5",
        "e6-f4, e3-f6; g5 d6!? e7 f5 c5 64-0",
        "1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5",
        "1. e6 f4\n2. e3 f6\n3. g5 d6\n4. e7 f5\n5. c5",
        "1) e6\n2) f4\n3) e3\n4) f6\n5) g5\n6) d6\n7) e7\n8) f5\n9) c5",
        "1. e6 f4 2. e3 f6\n3. g5 d6 4. e7 f5 5. c5",
        "e6\nf4\ne3\nf6\ng5\nd6\ne7\nf5\nc5",
        "e6f4e3f6\ng5d6e7f5\nc5",
        "# a wipe-out\n\"Ｅ６ｆ４，e3\u{a0}f6g5d6e7f5c5\"",
    ] {
        assert_eq!(only(typed).record, only(WIPE_OUT).record, "{typed}");
    }
    for pass in ["", "pass", "PA", " -- ", "ps"] {
        assert_eq!(moves(&only(format!("{BEFORE_A_PASS}{pass}e3")).record), format!("{BEFORE_A_PASS}passe3"));
    }
    assert_eq!(moves(&only("1. H8 I9\n2. J10 K11\n3. L12").record), "h8i9j10k11l12");
}

#[test]
fn a_numbered_list_of_games_is_not_one_game() {
    let list: String = (1..=12).map(|number| format!("{number}. {WIPE_OUT}\n")).collect();
    assert_eq!(records(open(list)), vec![only(WIPE_OUT).record; 12]);
}
