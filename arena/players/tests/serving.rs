//! A bot as an engine, with managers that say more than the protocols ask.
#![allow(clippy::unwrap_used)]

use std::sync::Arc;
use std::time::Duration;

use arena_players::serving::{Response, Server, Terms, Thinker};
use arena_players::{Bot, HostFault, Player, Reply, Setup};
use arena_rules::Position;
use arena_sdk::wire::Request;

/// Plays the first legal move, and logs what it was asked.
struct First;

impl Bot for First {
    fn most_memory(&self, _: u64) -> u64 {
        0
    }

    fn is_engine(&self) -> bool {
        false
    }

    fn can_be_metered(&self) -> bool {
        true
    }

    fn player(&self, _: Setup) -> Box<dyn Player> {
        Box::new(First)
    }
}

impl Player for First {
    fn choose(&mut self, request: &Request, position: &Position) -> Result<Reply, HostFault> {
        let Request { color, clocks, moves, .. } = request;
        let log = format!(
            "{} {color} {} {:?} {:?}; ",
            position.variant(),
            moves.len() / 2,
            clocks.allowance,
            clocks.bank
        );
        Ok(Reply { log: log.into(), ..Reply::bare(Ok(position.legal_moves()[0]), Duration::ZERO) })
    }
}

/// Each line is what the manager says, then `->` and how the answer begins, if there is to be one. Returns the log.
fn converse(script: &str) -> String {
    let (name, startup) = ("first".into(), Duration::ZERO);
    let terms = Terms {
        name,
        game: None,
        real_time: true,
        move_time: None,
        startup,
        memory_limit: 1,
        seed: 0,
        info: Vec::new(),
    };
    let mut server = Server::new(Thinker::new(Arc::new(First), terms));
    for line in script.lines().map(str::trim) {
        let (said, expected) = line.split_once(" -> ").unwrap_or((line, ""));
        let answer = match server.hear(said).unwrap() {
            Response::Say(lines) => lines.join("\n"),
            Response::Exit => "(exit)".into(),
        };
        assert!(answer.starts_with(expected) && answer.is_empty() == expected.is_empty(), "{line}: {answer}");
    }
    String::from_utf8(server.take_log()).unwrap()
}

#[test]
fn unknown_keys_get_no_reply_and_unknown_commands_one_and_play_goes_on() {
    let log = converse(
        "INFO timeout_turn 1000
        about -> name=\"first\"
        start 20 -> OK
        info thread_num 4
        INFO folder C:\\Program Files
        yxshowinfo -> UNKNOWN
        SWAP2BOARD
        7,7
        DONE -> UNKNOWN
        begin -> 0,0
        INFO timeout_match 10000
        INFO TIME_LEFT 500
        turn 1,0 -> 2,0
        TAKEBACK 2,0 -> OK
        PLAY 2,0 -> 2,0
        TURN 2,0 -> ERROR 2,0 is taken
        TURN x -> ERROR
        RESTART -> OK
        INFO time_left -5
        TURN 0,0 -> 1,0
        end -> (exit)",
    );
    assert_eq!(
        log,
        "Gomoku 20×20 black 0 900ms None; Gomoku 20×20 black 2 450ms Some(450ms); Gomoku 20×20 white 1 5ms Some(5ms); "
    );
}

#[test]
fn a_board_gives_the_colour_by_its_counts_in_any_order() {
    let log = converse(
        "START 15 -> OK
        INFO rule 4
        BOARD
        1,0,1
        0,0,2
        2,0,2
        DONE -> 3,0
        BOARD
        0,0,1
        1,0,1
        done -> 2,0
        BOARD
        0,0,3
        DONE -> ERROR
        INFO rule 8
        BEGIN -> ERROR rule 8
        START 5 -> ERROR
        RECTSTART 15,20 -> ERROR",
    );
    assert_eq!(log, "Renju white 3 1s None; Renju black 0 1s None; ");
}

#[test]
fn nboard_is_asked_for_passes_and_moves_only_when_told() {
    let board = format!("BO[8 {0}O*------*O{0} *]", "-".repeat(27));
    let log = converse(&format!(
        "nboard 2 -> set myname first
        set depth 6
        go -> === D3
        go -> === D3
        something new
        set game (;GM[Othello]TI[1:00]{board}B[F5//28]W[f6/1.5/0]B[D3]W[G5]B[H5]W[H4]B[F7];)
        move H6/0/1
        go -> === PA
        move PA
        hint 1 -> search C5
        ping 7 -> pong 7
        set game (;GM[Othello]BO[8 -*O{0} *];)
        go -> === D1
        set game (;GM[Othello]BO[8 O*{0}- *];)
        go -> === PA
        move pa
        go -> === C1
        set game nonsense
        go -> status Error
        learn -> learned
        quit -> (exit)",
        "-".repeat(61)
    ));
    assert!(log.contains("Othello white 9 1.896428571s None"), "{log}");
}
