//! Tournaments on a server, run with the commands.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::contract::items;
use crate::support::{Psql, RANDOM, Shell, of_games, until};
use crate::tournaments::server::{assert_same_games, kill_in_play};

const FIVE: &str = "bots = ['house/random', 'house/random', 'house/edges', 'house/random', 'house/random']";
/// Its pace makes it last for some seconds on any machine.
pub const PACED: &str =
    "game = 'othello'\ngames = 24\nseed = 3\npace = '4ms'\nbots = ['house/random', 'house/random']";

pub fn played(shell: &Shell, id: i64) -> u64 {
    shell.json(&format!("tournament status {id}"))["played"].as_u64().unwrap()
}

/// With its games, once it has ended.
fn outcome(shell: &Shell, id: i64) -> Value {
    let mut tournament = shell.json(&format!("tournament status {id} --wait"));
    tournament["games"] = shell.json(&format!("tournament export {id} --what games"))["games"].take();
    tournament
}

#[test]
fn each_format_gives_the_same_games_and_table_here_and_on_the_server() {
    let mut shell = Shell::new();
    let _server = shell.serve();
    for settings in [
        format!("games = 2\nanchor = 'house/edges'\n{FIVE}"),
        format!("games = 2\nformat = 'gauntlet'\nchallengers = 2\n{FIVE}"),
        format!("games = 2\nformat = 'swiss'\nrounds = 3\n{FIVE}"),
        format!("games = 2\nformat = 'knockout'\ntie-break-games = 4\n{FIVE}"),
        "elo0 = 0\nelo1 = 100\nbots = ['house/random', 'house/random']".into(),
    ] {
        shell.write("cup.toml", format!("game = 'othello'\nseed = 11\nmove-time = '1ms'\n{settings}"));
        let (on_server, here) =
            (shell.json("tournament submit cup.toml --wait"), shell.json("tournament run cup.toml"));
        assert_same_games(&on_server, &here);
        for field in ["black", "white"] {
            assert_eq!(of_games(&on_server, field), of_games(&here, field), "{settings}");
        }
        assert_eq!(shell.text("tournament submit cup.toml --wait"), shell.text("tournament run cup.toml"));
    }
}

#[test]
fn a_swiss_has_each_game_once_however_often_the_server_is_killed() {
    let mut shell = Shell::new();
    let (mut server, db) = (shell.serve(), Psql::of_server(&shell.path("data")));
    db.hold_new_games();
    let bots = ["'house/random'"; 9].join(", ");
    let id = shell.submit(&format!(
        "game = 'gomoku'\nformat = 'swiss'\nrounds = 5\ngames = 4\nseed = 2\nbots = [{bots}]"
    ));
    // Within the first round, and as the second ends.
    for stored in [2, 30] {
        server = kill_in_play(&shell, server, &db, stored);
    }
    db.stop_holding_games();
    assert_same_games(&outcome(&shell, id), &shell.json("tournament run cup.toml"));
}

#[test]
fn a_pause_costs_no_game_and_a_cancelled_game_is_no_result() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let (paused, here) = (shell.submit(PACED), shell.json("tournament run cup.toml"));
    until(|| played(&shell, paused) > 0);
    let at_pause = shell.json("tournament pause 1")["played"].as_u64().unwrap();

    let mut waiting = shell.command("tournament submit cup.toml --wait");
    let waiting = waiting.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    until(|| server.get("/api/v1/tournaments/2")["played"].as_u64() > Some(3));
    assert!(played(&shell, paused) <= at_pause + 1, "only the game in play went on");
    let kept = shell.json("tournament cancel 2")["played"].as_u64().unwrap() as usize;
    let waited = waiting.wait_with_output().unwrap();
    assert_eq!(waited.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&waited.stderr).contains(&format!("cancelled after {kept} games")));
    shell.refuses("tournament resume 2", 1, "the tournament is cancelled");

    assert!(shell.text("tournament resume 1").contains(": running, "));
    assert_same_games(&outcome(&shell, paused), &here);
    let exported = shell.json("tournament export 2 --what games");
    assert_eq!(of_games(&exported, "moves"), of_games(&here, "moves")[..kept]);
    assert_eq!(shell.json("tournament status 2")["standings"][0]["games"], kept);
    let cancelled = shell.json("tournament list --status cancelled --organizer org");
    assert!(items(&cancelled["tournaments"]).map(|one| &one["id"]).eq([&json!(2)]));
    assert_eq!(shell.text("tournament list --limit 1").lines().count(), 2);
}

#[test]
fn rounds_are_added_and_an_entrant_is_struck_out_and_taken_back() {
    let mut shell = Shell::new();
    let _server = shell.serve();
    let id =
        shell.submit("game = 'othello'\ngames = 2\nbots = ['house/random', 'house/random', 'house/random']");
    let count = || of_games(&outcome(&shell, id), "number").len();
    assert_eq!(count(), 6);
    assert!(shell.text("tournament disqualify 1 house/random#2").contains("disqualified"));
    assert_eq!(count(), 2);
    shell.text("tournament add-rounds 1 2");
    assert_eq!(count(), 6);
    shell.text("tournament reinstate 1 house/random#2");
    assert_eq!(of_games(&outcome(&shell, id), "number"), (1..=18).collect::<Vec<_>>());
    shell.refuses("tournament disqualify 1 nobody", 1, "there is no bot nobody in this table");
    shell.variables.push(("ARENA_TOKEN", shell.token_of("ada")));
    shell.refuses("tournament add-rounds 1 1", 1, "only its organizer");
}

#[test]
fn a_class_enters_by_its_roster_and_only_the_organizers_export_has_its_ids() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let [ada, bo] = ["ada", "小波"].map(|name| shell.token_of(name));
    shell.write("mine.wasm", RANDOM);
    shell.write("class.csv", "ID;Name;User\r\n007;=Ada;ada\r\n-8;王小波;\r\n9;Cy;\r\n");
    let id = shell.submit("game = 'othello'\ngames = 2\nroster = 'class.csv'");
    assert!(shell.text(&format!("tournament status {id}")).contains("Each person has their own link"));
    let leaked = shell.text(&format!("tournament links {id}"));
    let links = shell.text(&format!("tournament links {id} --renew"));
    let link = links.lines().next().unwrap().strip_prefix("-8\t王小波\t").unwrap();
    assert!(links.lines().count() == 2 && leaked.lines().count() == 2 && !leaked.contains(link));
    let changed = shell.json(&format!("tournament change {id} --name Final --deadline 2999-01-01T00:00Z"));
    assert_eq!([&changed["name"], &changed["deadline"]], ["Final", "2999-01-01T00:00:00Z"]);
    shell.refuses(&format!("tournament start {id}"), 1, "too few bots");
    for token in [&ada, &bo] {
        shell.text_as(token, "bot push mine.wasm --name mine --game othello");
    }
    assert!(shell.text_as(&ada, &format!("tournament enter {id} mine")).starts_with("ada/mine is entered"));
    shell.text_as(&bo, &format!("tournament enter {link} mine"));
    shell.text_as(&bo, &format!("tournament withdraw {id} mine"));
    assert_eq!(shell.json(&format!("tournament roster {id}"))["missing"], json!(["-8", "9"]));
    shell.text_as(&bo, &format!("tournament enter {id} 小波/mine"));
    assert_eq!(shell.text(&format!("tournament roster {id} --missing")), "9\tCy\t-\tnot entered");
    shell.write("class.csv", "id,name\n007,=Ada\n-8,王小波\n007,Cy");
    shell.refuses(&format!("tournament roster {id} --replace class.csv"), 1, "class.csv: line 4");
    shell.write("class.csv", "id,name\n007,=Ada\n-8,王小波");
    assert_eq!(shell.json(&format!("tournament roster {id} --replace class.csv"))["missing"], json!([]));

    shell.text(&format!("tournament start {id}"));
    shell.text(&format!("tournament status {id} --wait"));
    let export = format!("tournament export {id}");
    let (organizers, players) = (shell.text(&export), shell.text_as(&ada, &export));
    for words in [",roster_id,roster_name,", ",007,'=Ada,", ",'-8,王小波,"] {
        assert!(organizers.contains(words) && !players.contains(words), "{words} in {organizers}");
    }
    let roster = shell.text(&format!("{export} --what roster"));
    assert_eq!(
        roster,
        "\u{feff}id,name,user,bots,link\r\n007,'=Ada,ada,ada/mine,\r\n'-8,王小波,小波,小波/mine,"
    );
    assert_eq!(server.get("/api/v1/bots/ada/mine")["error"]["code"], "not-found");
    assert_eq!(shell.text(&format!("tournament remove {id} 小波")), "小波 is removed.");
}

#[test]
fn each_file_keeps_its_name_in_the_standings_and_the_export() {
    let mut shell = Shell::new();
    let _server = shell.serve();
    let files = [1, 2, 3, 10, 11].map(|number| format!("cs101-othello-final-project-{number}.wasm"));
    files.iter().for_each(|file| shell.write(file, RANDOM));
    shell.write("cup.toml", format!("game = 'othello'\ngames = 1\nvisibility = 'private'\nbots = {files:?}"));
    shell.text("tournament submit cup.toml --dry-run");
    assert_eq!(shell.json("tournament submit cup.toml --wait")["id"], 1);
    let export = shell.text("tournament export 1");
    assert!(export.lines().next().unwrap().ends_with(",file"));
    for file in &files {
        let row = export.lines().find(|row| row.ends_with(&format!(",{file}"))).unwrap();
        assert!(row.contains(&format!(",org/{},", file.replace(".wasm", ""))), "{row}");
    }
}
