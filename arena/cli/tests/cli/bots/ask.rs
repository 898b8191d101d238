//! `arena bot ask` and `arena rules`.

use std::fs::File;

use crate::support::{Shell, succeeded};

#[test]
fn a_bot_answers_a_move_list() {
    let shell = Shell::new();
    let answer = shell.json("bot ask house/windows --game gomoku --moves H8a1I8a3J8a5K8g8");
    assert_eq!((answer["move"].as_str(), answer["depth"].as_u64()), (Some("l8"), Some(1)));
    shell.refuses("bot ask house/windows --game gomoku --moves h8h8", 2, "move 2 (h8) is illegal");
    shell.refuses("bot ask house/edges --game othello --moves e6f4e3f6g5d6e7f5c5", 1, "already over");
    shell.write_bot("bad.wasm", "(call $log (i32.const 8000) (i32.const 4)) unreachable");
    assert!(
        shell
            .refuses("bot ask bad.wasm --game renju", 1, "panicked or aborted (ending: crash)")
            .starts_with("oops")
    );
}

#[test]
fn a_bot_answers_an_othello_position_or_passes() {
    let shell = Shell::new();
    let ask = |side| {
        shell.text(&format!("bot ask house/edges --game othello --position -----XO-{}{side}", "-".repeat(56)))
    };
    assert_eq!([ask("X"), ask("O")], ["h1", "e1"]);
    assert_eq!(
        shell.text(&format!("bot ask house/edges --game othello --position XO{}O", "-".repeat(62))),
        "pass"
    );
}

#[test]
fn the_rules_can_be_questioned() {
    let shell = Shell::new();
    assert_eq!(shell.text("rules perft --game othello --depth 6"), "8200");
    shell.write("lists.txt", "\u{feff}f8a1g8a3h6a5h7a7\r\n\r\nh8 i9\rf8a1g8a3h6a5h7\n \n\n");
    let output =
        shell.command("rules forbidden").stdin(File::open(shell.path("lists.txt")).unwrap()).output();
    assert_eq!(succeeded(output.unwrap()), "h8\n-\n-\nh8");
}
