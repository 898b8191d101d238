//! Following a tournament as server-sent events.

use std::io::{BufRead, BufReader, Lines};

use serde_json::{Value, json};

use crate::support::Shell;
use crate::support::contract::{Api, Asking};

pub struct Events(Lines<BufReader<ureq::BodyReader<'static>>>);

#[derive(Debug, Default)]
pub struct Event {
    pub id: Option<u32>,
    pub name: String,
    pub data: Value,
}

impl Events {
    /// It asks as a browser does, so a stream that was compressed would be unreadable here.
    pub fn open(asking: Asking) -> Events {
        let answer = asking.header("Accept-Encoding", "gzip").unchecked();
        assert_eq!(answer.headers()["content-type"], "text/event-stream");
        Events(BufReader::new(answer.into_body().into_reader()).lines())
    }
}

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let mut event = Event::default();
        loop {
            match self.0.next()?.unwrap().split_once(": ") {
                Some(("id", id)) => event.id = id.parse().ok(),
                Some(("event", name)) => event.name = name.into(),
                Some(("data", data)) => event.data = serde_json::from_str(data).unwrap(),
                _ if event.name.is_empty() => {}
                _ => return Some(event),
            }
        }
    }
}

#[test]
fn each_game_comes_once_and_in_order_across_a_broken_stream() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    let bots = ["'house/random'"; 4].join(", ");
    shell.submit(&format!(
        "game = 'gomoku'\nformat = 'swiss'\nrounds = 3\ngames = 200\nstart = 'manual'\nbots = [{bots}]"
    ));
    let open = |query: &str| api.ask("", &format!("GET tournaments/1/events{query}"));
    let mut first = Events::open(open(""));
    assert_eq!(first.next().unwrap().data["status"], "scheduled");

    shell.text("tournament start 1");
    let mut numbers: Vec<_> = first.filter_map(|event| event.id).take(150).collect();
    let rest: Vec<_> = Events::open(open("?after=7").header("Last-Event-ID", "150")).collect();
    numbers.extend(rest.iter().filter_map(|event| event.id));
    assert_eq!(numbers, (1..=1200).collect::<Vec<_>>());
    let last = |name: &str| &rest.iter().rfind(|event| event.name == name).unwrap().data;
    assert_eq!((&rest.last().unwrap().name[..], last("end")), ("end", &json!({"status": "finished"})));
    assert_eq!([&last("progress")["played"], &last("game")["number"]], [1200, 1200]);
    assert_eq!(last("standings")["standings"], api.get("", "tournaments/1")["standings"]);
    for (name, schema) in [
        ("status", "Tournament"),
        ("progress", "Progress"),
        ("standings", "Standings"),
        ("game", "Game"),
        ("end", "End"),
    ] {
        api.fits(&api.document["components"]["schemas"][schema], last(name)).unwrap();
    }

    let names: Vec<_> = Events::open(open("?games=false")).map(|event| event.name).collect();
    assert_eq!(names, ["status", "progress", "standings", "end"]);
    open("").header("Last-Event-ID", "x").fails(400, "bad-parameter");
}

#[test]
fn the_games_that_a_reinstated_entrant_makes_up_reach_a_stream_that_has_passed_them() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let api = Api::of(&server);
    let bots = ["'house/random'"; 3].join(", ");
    shell.submit(&format!("game = 'othello'\ngames = 2000\npace = '2ms'\nbots = [{bots}]"));
    shell.text("tournament disqualify 1 house/random#2");
    let events = Events::open(api.ask("", "GET tournaments/1/events")).filter(|event| event.name == "game");
    let (mut numbers, mut passed) = (Vec::new(), None);
    for game in events {
        let number = game.data["number"].as_u64().unwrap();
        numbers.push(number);
        if passed.is_none() && number > numbers.len() as u64 {
            shell.text("tournament reinstate 1 house/random#2");
            passed = Some(number);
        }
        if passed.is_some_and(|passed| (1..=passed).all(|number| numbers.contains(&number))) {
            break;
        }
    }
    let count = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    assert!(passed.is_some() && numbers.len() == count && numbers[0] == 1, "{numbers:?}");
}
