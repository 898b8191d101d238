//! `arena rate` and `arena completions`, as their users run them.

use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::ARENA;

const MATCH: &str = "black,white,result\nnew,old,black\nold,new,white\nnew,old,draw\nold,new,black\n";

fn arena(words: &[&str], input: &str) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
    Command::new(ARENA).args(words).stdin(file).output().unwrap()
}

#[track_caller]
fn text(words: &[&str], input: &str) -> String {
    let output = arena(words, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn rate(words: &[&str], input: &str) -> Value {
    serde_json::from_str(&text(&[&["rate", "--json"], words].concat(), input)).unwrap()
}

fn column(report: &Value, field: &str) -> Value {
    report["standings"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn public_data(name: &str) -> Option<String> {
    Some(arena_test_data::path(name)?.display().to_string())
}

#[test]
fn gomocups_leagues_get_their_published_ratings() {
    for (league, engines) in [("renju", 12), ("freestyle1", 12), ("standard2", 10)] {
        let Some(folder) = public_data(&format!("ratings/gomocup2021-{league}")) else { return };
        let report = rate(&[&format!("{folder}/result.pgn"), "--model", "gomocup"], "");
        let published = std::fs::read_to_string(format!("{folder}/ratings.txt")).unwrap();
        let rows: Vec<Vec<_>> =
            published.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
        assert_eq!((rows.len(), &report["warnings"]), (engines, &json!([])));
        for row in rows {
            let ours =
                report["standings"].as_array().unwrap().iter().find(|ours| ours["name"] == row[1]).unwrap();
            let miss = ours["elo"].as_f64().unwrap() - row[2].parse::<f64>().unwrap();
            assert!(
                miss.abs() < 1.0 && ours["games"] == row[5].parse::<u64>().unwrap(),
                "{ours} for {row:?}"
            );
        }
    }
}

#[test]
fn an_othello_pgn_gives_black_the_first_count_of_discs() {
    let Some(path) = public_data("othello/pgn/WTH_1977.pgn") else { return };
    let games = std::fs::read_to_string(&path).unwrap();
    let blacks_discs = games.lines().filter_map(|line| line.strip_prefix("[Result \"")?.split('-').next());
    let wins = blacks_discs.filter(|discs| discs.parse::<u32>().unwrap() > 32).count();
    let report = rate(&[&path], "");
    assert_eq!(report["results_by_color"], json!([wins, 0, 12 - wins]));
    assert_eq!(report["standings"][0]["name"], "Inoue Hiroshi");
}

#[test]
fn a_match_has_its_table_and_statistics() {
    let report = rate(&["-"], MATCH);
    assert_eq!(
        (column(&report, "name"), column(&report, "points")),
        (json!(["new", "old"]), json!([2.5, 1.5]))
    );
    // 2.5 points of 4 is 400·log10(5/3).
    assert_eq!(
        (&report["match_stats"]["counts"], &report["match_stats"]["elo"]["elo"]),
        (&json!([1, 1, 2]), &json!(88.7))
    );
    assert_eq!(report["standings"][0]["los"], report["los"][0][1]);
    assert!(
        report["first_move_advantage"]["elo"].as_f64() > Some(0.0)
            && report["los"][0][1].as_f64() > Some(0.5)
    );
    assert_eq!(rate(&["-"], &MATCH.replace("new", "z"))["match_stats"], report["match_stats"]);
    assert!(
        text(&["rate", "-"], MATCH).contains("new against old\nLost, drawn and won: [1, 1, 2]\nElo +89 (")
    );
}

#[test]
fn groups_that_never_met_are_shown_apart_whatever_the_order_of_the_rows() {
    let rows = ["a,b,black", "b,a,white", "e,d,black", "d,e,white", "d,c,black", "c,d,white"];
    let file = |rows: Vec<&str>| format!("black,white,result\n{}", rows.join("\n"));
    let report = rate(&["-"], &file(rows.to_vec()));
    assert_eq!(column(&report, "name"), json!(["e", "d", "c", "a", "b"]));
    assert_eq!((column(&report, "group"), &report["los"][0][3]), (json!([0, 0, 0, 1, 1]), &Value::Null));
    assert!(report["warnings"][0].as_str().unwrap().contains("2 groups that never met"));
    assert_eq!(rate(&["-"], &file(rows.into_iter().rev().collect())), report);
    assert!(text(&["rate", "-"], &file(rows.to_vec())).contains("\n\nGroup 2\n"));
}

#[test]
fn an_anchor_has_the_rating_that_it_is_given() {
    let games = MATCH.replace("old", "depth=2");
    for (anchor, elo) in [("depth=2", 1500.0), ("depth=2=-40", -40.0)] {
        let row = &rate(&["-", "--anchor", anchor], &games)["standings"][1];
        assert_eq!([&row["elo"], &row["low"], &row["high"]], [elo; 3]);
    }
}

#[test]
fn a_wrong_call_and_a_wrong_file_have_their_own_exit_codes() {
    let mixed = "black,white,result,size\na,b,black,15\nb,a,black,20";
    for (words, input, code, message) in [
        (&["-", "--anchor", "Old"][..], MATCH, 2, "name a player, such as old, new"),
        (&["-", "--anchor", "old=NaN"], MATCH, 2, "`NaN` is not a rating"),
        (&["absent.csv"], "", 1, "cannot read absent.csv"),
        (&["-"], "black,white,result\na,b,\u{1b}[2J", 1, "standard input: line 2: the result `\u{fffd}[2J`"),
        (&["-"], mixed, 1, "different sizes"),
    ] {
        let output = arena(&[&["rate"], words].concat(), input);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(code) && said.contains(message) && output.stdout.is_empty(),
            "{said}"
        );
    }
    assert_eq!(rate(&["-", "--size", "20"], mixed)["results_by_color"], json!([1, 0, 0]));
    assert_eq!(rate(&["-", "--mix"], mixed)["results_by_color"], json!([2, 0, 0]));
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let script = text(&["completions", "bash"], "");
    let offered = |words: &str| {
        let ask = "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _arena arena \"${COMP_WORDS[COMP_CWORD]}\" \"${COMP_WORDS[COMP_CWORD - 1]}\"";
        let mut file = tempfile::NamedTempFile::new().unwrap();
        writeln!(file, "{script}\nCOMP_WORDS=(arena {words}); {ask}; echo \"${{COMPREPLY[@]}}\"").unwrap();
        String::from_utf8(Command::new("bash").arg(file.path()).output().unwrap().stdout).unwrap()
    };
    assert_eq!(["ra", "rate --an", "rate --model go"].map(offered), ["rate\n", "--anchor\n", "gomocup\n"]);
    assert!(!offered("''").split_whitespace().any(|word| word == arena_sandbox::compiler::COMMAND));
    for shell in ["zsh", "fish"] {
        assert!(text(&["completions", shell], "").contains("first-score"), "{shell}");
    }
}
