//! `SWAP2BOARD` in every branch.

use arena_players::{Player, ask_swap2};
use arena_rules::Game;
use arena_sdk::swap2::Question;

use crate::manager::{GREETING, NO_BANK, after, scripted};

const THREE: &str = "c2 e7 a9";
const FIVE: &str = "c2 e7 a9 d11 m2";
const ASKED_TO_OPEN: &str = "SWAP2BOARD DONE";
const ASKED_AT_THREE: &str = "SWAP2BOARD 2,1 4,6 0,8 DONE";
const ASKED_AT_FIVE: &str = "SWAP2BOARD 2,1 4,6 0,8 3,10 12,1 DONE";

/// A list that ends in `?` is a question of Swap2, and any other asks for a move. Returns what the engine did, and
/// the lines of each request, parted by spaces.
fn converse(answers: &[&'static str], lists: &[&str]) -> (Vec<String>, Vec<String>) {
    let (mut engine, sent) = scripted(&[&["OK\n", "name=\"x\"\n"], answers].concat());
    let deeds = lists.iter().map(|list| {
        let reason = after(Game::Gomoku, None, list.trim_end_matches('?'), |request, position| {
            if !list.ends_with('?') {
                return engine
                    .choose(request, position)
                    .unwrap()
                    .answer
                    .map(|point| format!("played {point}"));
            }
            let question = Question::after(request.moves.len() / 2).unwrap();
            let asked = ask_swap2(&mut engine, question, request, position).unwrap();
            asked
                .reply
                .answer
                .map(|answer| if asked.by_default { "default".into() } else { answer.to_string() })
        });
        reason.unwrap_or_else(|failure| format!("{:?}: {}", failure.fault, failure.reason))
    });
    let (deeds, sent) = (deeds.collect(), sent.lock().unwrap().clone());
    let requests = sent.strip_prefix(GREETING).unwrap().split(NO_BANK).skip(1);
    (deeds, requests.map(|lines| lines.trim_end().replace("\r\n", " ")).collect())
}

#[track_caller]
fn check(answers: &[&'static str], lists: &[&str], deeds: &[&str], sent: &[&str]) {
    let found = converse(answers, lists);
    assert_eq!(found.0, deeds);
    assert_eq!(found.1, sent);
}

#[test]
fn the_opener_goes_on_as_either_colour() {
    let (answers, opened) = (["2,1 4,6 0,8\n", "7,3\n", "7,4\n"], "placed c2 e7 a9");
    check(
        &answers,
        &["?", THREE, "c2 e7 a9 h4 m2"],
        &[opened, "played h4", "played h5"],
        &[ASKED_TO_OPEN, "BOARD 2,1,2 4,6,1 0,8,2 DONE", "TURN 12,1"],
    );
    check(
        &answers,
        &["?", "c2 e7 a9 d11"],
        &[opened, "played h4"],
        &[ASKED_TO_OPEN, "BOARD 2,1,1 4,6,2 0,8,1 3,10,2 DONE"],
    );
}

#[test]
fn the_other_swaps_or_stays_or_places_two() {
    let asked = &format!("{THREE}?");
    check(
        &["SWAP\n", "7,3\n"],
        &[asked, "c2 e7 a9 d11"],
        &["took Black", "played h4"],
        &[ASKED_AT_THREE, "BOARD 2,1,1 4,6,2 0,8,1 3,10,2 DONE"],
    );
    check(
        &["3,10\n", "7,3\n"],
        &[asked, THREE, FIVE],
        &["took White", "played d11", "played h4"],
        &[ASKED_AT_THREE, "BOARD 2,1,2 4,6,1 0,8,2 3,10,1 12,1,2 DONE"],
    );
    check(
        &["3,10 12,1\n", "7,3\n"],
        &[asked, FIVE],
        &["placed d11 m2", "played h4"],
        &[ASKED_AT_THREE, "BOARD 2,1,2 4,6,1 0,8,2 3,10,1 12,1,2 DONE"],
    );
}

#[test]
fn the_opener_swaps_or_stays_after_five() {
    let (asked, opened) = (&format!("{FIVE}?"), "placed c2 e7 a9");
    check(
        &["2,1 4,6 0,8\n", "SWAP\n", "7,4\n"],
        &["?", asked, &format!("{FIVE} h4")],
        &[opened, "took Black", "played h5"],
        &[ASKED_TO_OPEN, ASKED_AT_FIVE, "BOARD 2,1,1 4,6,2 0,8,1 3,10,2 12,1,1 7,3,2 DONE"],
    );
    check(
        &["2,1 4,6 0,8\n", "7,3\n"],
        &["?", asked, FIVE],
        &[opened, "took White", "played h4"],
        &[ASKED_TO_OPEN, ASKED_AT_FIVE],
    );
}

#[test]
fn spacing_case_and_chatter_are_free() {
    for (answer, reason) in [
        ("MESSAGE 1,1 2,2\nthinking\n swap \r", "took Black"),
        ("DEBUG SWAP\n3, 10\t 12 ,1\r\n", "placed d11 m2"),
    ] {
        check(&[answer], &[&format!("{THREE}?")], &[reason], &[ASKED_AT_THREE]);
    }
}

#[test]
fn an_engine_without_swap2_is_answered_for_and_not_asked_again() {
    for answer in ["UNKNOWN command\nUNKNOWN command\n", ""] {
        check(
            &[answer, "7,3\n"],
            &["?", &format!("{FIVE}?"), FIVE],
            &["default", "default", "played h4"],
            &[ASKED_TO_OPEN, "BOARD 2,1,2 4,6,1 0,8,2 3,10,1 12,1,2 DONE"],
        );
    }
}

#[test]
fn an_engine_that_overlooks_the_stones_is_told_their_owners() {
    let again = format!("{ASKED_AT_THREE} SWAP2BOARD 2,1,2 4,6,1 0,8,2 DONE");
    check(&["ERROR no colour\n3,3 5,5 6,6\n", "SWAP\n"], &[&format!("{THREE}?")], &["took Black"], &[&again]);
}

#[test]
fn a_bad_answer_is_named() {
    for (stones, answer, reason) in [
        ("", "SWAP\n", "IllegalMove: took Black, when it was to place three stones"),
        ("", "7,7\n", "IllegalMove: placed h8, when it was to place three stones"),
        ("", "0,0 1,1 2,2 3,3 4,4 5,5\n", "IllegalMove: placed 6 stones, when it was to place three stones"),
        ("", "7,7 8,8 7,7\n", "IllegalMove: placed h8 in Swap2, but that point is taken"),
        ("", "7,7 8,8 15,0\n", "IllegalMove: placed p1 in Swap2, but that is off the board"),
        ("", "7,7,8,8,9,9\n", "IllegalMove: answered `7,7,8,8,9,9`, which is not a point"),
        (
            THREE,
            "1,1 2,2 3,3\n",
            "IllegalMove: placed b2 c3 d4, when it was to take a colour or place two stones",
        ),
        (THREE, "2,1 7,7\n", "IllegalMove: placed c2 in Swap2, but that point is taken"),
        (THREE, "secret\n", "IllegalMove: answered with something other than points or SWAP"),
        (THREE, "SWAP", "Time: waited for input without ending its line"),
        (FIVE, "7,7 8,8\n", "IllegalMove: placed h8 i9, when it was to take a colour"),
    ] {
        assert_eq!(converse(&[answer; 2], &[&format!("{stones}?")]).0, [reason]);
    }
}
