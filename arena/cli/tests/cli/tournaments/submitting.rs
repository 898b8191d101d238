//! A retry never makes a second tournament, and a dry run makes none.

use std::io::{Read, Write, copy};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use serde_json::json;

use crate::support::contract::{Api, items};
use crate::support::{RANDOM, Server, Shell};

const CUP: &str = "game = 'othello'\ngames = 2\nbots = ['house/random', 'mine.wasm']";

fn count(server: &Server) -> usize {
    items(&server.get("/api/v1/tournaments")["tournaments"]).count()
}

#[test]
fn one_key_makes_one_tournament_also_on_two_servers_at_once() {
    let mut shell = Shell::new();
    let server = shell.serve();
    let socket = std::fs::canonicalize(shell.path("data/postgres")).unwrap();
    let mut second = shell.command("serve --listen 127.0.0.1:0 --jobs 0");
    second.env("DATABASE_URL", format!("postgres:///postgres?user=arena&host={}", socket.display()));
    let second = Server::start(second);
    let (apis, org) = ([&server, &second].map(Api::of), shell.token());
    let form = [("tournament", CUP.as_bytes()), ("mine.wasm", RANDOM)];
    let keyed =
        |api: usize, token: &str| apis[api].ask(token, "POST tournaments").header("Idempotency-Key", "k");

    let mut answers = thread::scope(|scope| {
        let sent =
            [0, 1, 0, 1].map(|api| keyed(api, &org).form(&form)).map(|asking| scope.spawn(|| asking.send()));
        sent.map(|thread| thread.join().unwrap())
            .map(|answer| (answer.status, answer.json["id"].as_i64().unwrap()))
    });
    answers.sort_unstable();
    assert_eq!((answers, count(&server)), ([(200, 1), (200, 1), (200, 1), (201, 1)], 1));
    assert_eq!(keyed(0, &org).form(&[form[1], form[0]]).gives(200).json["id"], 1);
    let other = crate::support::modules::bot("", "(call $legal (i32.const 0))");
    keyed(0, &org).form(&[form[0], ("mine.wasm", &other)]).fails(409, "key-reused");
    let colleague = shell.text("admin token eve --role organizer --data data");
    keyed(0, &colleague).form(&form).gives(201);

    shell.write("mine.wasm", RANDOM);
    shell.write("cup.toml", CUP);
    assert_eq!(shell.json("tournament submit cup.toml --key k")["id"], 1);
    assert_eq!(
        shell.text("tournament submit cup.toml --key 周五"),
        shell.text("tournament submit cup.toml --key 周五")
    );
    assert_ne!(shell.text("tournament submit cup.toml"), shell.text("tournament submit cup.toml"));
}

/// Passes all on to the server, but hangs up in place of an answer 201. Returns its address.
fn lossy_relay(server: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut upstream = TcpStream::connect(&server).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), upstream.try_clone().unwrap());
            thread::spawn(move || copy(&mut from, &mut to));
            thread::spawn(move || {
                let mut buffer = [0; 4096];
                while let Ok(length @ 1..) = upstream.read(&mut buffer)
                    && !buffer.starts_with(b"HTTP/1.1 201")
                    && client.write_all(&buffer[..length]).is_ok()
                {}
                client.shutdown(Shutdown::Both)
            });
        }
    });
    address
}

#[test]
fn the_command_asks_again_when_the_answer_is_lost() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.variables.push(("ARENA_URL", lossy_relay(server.address.clone())));
    shell.write("mine.wasm", RANDOM);
    assert_eq!((shell.submit(CUP), count(&server)), (1, 1));
}

#[test]
fn a_dry_run_estimates_or_refuses_and_stores_nothing() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write("mine.wasm", RANDOM);
    shell.write("class.csv", "id\n1\n2\n3");
    shell.write("cup.toml", format!("{CUP}\nroster = 'class.csv'"));
    let estimate = shell.json("tournament submit cup.toml --dry-run")["estimate"].take();
    assert_eq!([&estimate["bots"], &estimate["most_games"]], [5, 20]);
    assert!(shell.text("tournament submit cup.toml --dry-run").contains("Games: 20, among 5 bots"));
    shell.write("cup.toml", "game = 'othello'\nregistration = 'open'");
    assert!(shell.json("tournament submit cup.toml --dry-run")["warnings"].to_string().contains("--entries"));
    assert_eq!(
        shell.json("tournament submit cup.toml --dry-run --entries 10")["estimate"]["most_games"],
        900
    );
    shell.write("cup.toml", CUP.replace("house/random", "ada/absent"));
    shell.refuses("tournament submit cup.toml --dry-run", 1, "there is no bot ada/absent");
    shell.write("cup.toml", format!("{CUP}\nstart = 'nightly 02:00 UTC'"));
    shell.refuses("tournament submit cup.toml --wait", 2, "no end to wait for");
    assert_eq!(
        (count(&server), &server.get("/api/v1/bots/org/mine")["error"]["code"]),
        (0, &json!("not-found"))
    );
}
