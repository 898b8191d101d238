//! What is past a limit is refused, and what is below it is not.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::site::{Person, Site};
use crate::support::until;

pub const UPGRADE: &str = "Connection: Upgrade\nUpgrade: websocket\nSec-WebSocket-Version: 13\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\n";
/// Only a header says so. All of it is on loopback.
const SCHOOL: &str = "X-Forwarded-For: 192.0.2.1\n";
const HOME: &str = "X-Forwarded-For: 192.0.2.2\n";

pub fn status_of(stream: &mut TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).parse().unwrap()
}

#[test]
fn a_body_a_list_or_a_guess_past_its_limit_is_refused() {
    let site = Site::start();
    let admin = site.first_admin();
    let refusal = |path: &str, body: &str| {
        let answer = site.ask(&admin, "POST", path, body);
        (answer.status, answer.text)
    };
    // These are refused by their heads alone.
    for (path, kind, kib) in [("/sign-in", "x-www-form-urlencoded", 32), ("/api/v1/tokens", "json", 64)] {
        let headers = format!("Content-Type: application/{kind}\nContent-Length: {}\n", kib * 1024 + 1);
        assert_eq!(status_of(&mut site.begin(&format!("POST {path}"), &headers)), 413);
    }
    assert_eq!(refusal("/sign-in", &format!("name=a&password={}", "x".repeat(32_000))).0, 422);
    assert_eq!(
        refusal("/api/v1/tokens", &format!(r#"{{"name": "a", "password": "{}"}}"#, "x".repeat(65_000))).0,
        422
    );
    assert_eq!(status_of(&mut site.begin("GET /", &"A: b\n".repeat(96))), 431);
    for (form, cause) in
        [(format!("{}=1", "n".repeat(4097)), "4096 bytes"), (["a=1"; 2001].join("&"), "2000 fields")]
    {
        let (status, text) = refusal("/api/v1/bots", &format!("files:{form}"));
        assert!(status == 413 && text.contains(cause), "{text}");
    }

    site.sql(
        "INSERT INTO credentials (digest, kind, user_id, label)
         SELECT sha256((kind || n)::bytea), kind, user_id, '' FROM credentials, generate_series(1, 998) AS n",
    );
    assert_eq!([(); 2].map(|()| refusal("/account", "label=more").0), [200, 422]);
    let sign_in = format!("name=admin&password={}", super::site::PASSWORD);
    let stays_signed_in = [(); 2].map(|()| {
        site.ask(&Person::default(), "POST", "/sign-in", &sign_in);
        site.ask(&admin, "GET", "/admin/log", "").status == 200
    });
    assert_eq!(stays_signed_in, [true, false], "the oldest of too many sign-ins ends");

    // The minute may turn once on the way.
    let guess = || refusal("/api/v1/tournaments/1/join", r#"{"code": "a", "roster_id": "7"}"#).0;
    let statuses = [(); 21].map(|()| guess());
    assert!(statuses[..10] == [404; 10] && statuses.contains(&429), "{statuses:?}");
}

#[test]
fn a_socket_is_closed_for_a_large_frame_or_a_flood() {
    let site = Site::start();
    let pongs = [0x8a, 0x80, 0, 0, 0, 0].repeat(3001);
    // Only the head of a frame of 4,097 bytes.
    for (sent, code) in [(&[0x81, 0xfe, 0x10, 0x01, 0, 0, 0, 0][..], 1009_u16), (&pongs, 1008)] {
        let (mut stream, mut heard) = (site.begin("GET /live/calls?tab=1", UPGRADE), Vec::new());
        assert_eq!(status_of(&mut stream), 101);
        stream.write_all(sent).unwrap();
        let close = [[0x88, 2], code.to_be_bytes()].concat();
        while !heard.ends_with(&close) {
            let mut byte = [0];
            stream.read_exact(&mut byte).expect("it is closed with its code");
            heard.push(byte[0]);
        }
    }
}

#[test]
fn one_address_holds_only_so_much_at_once_and_others_go_on() {
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: Some(most.unwrap_or(10_240)), maximum: most }).unwrap();
    let site = Site::start();
    let id = site.submit(&site.first_admin(), "game = 'othello'\nregistration = 'open'");
    let status = |line: &str, headers: &str| status_of(&mut site.begin(line, headers));

    let (events, socket) =
        (format!("GET /api/v1/tournaments/{id}/events"), format!("GET /live/tournaments/{id}"));
    let mut crowd: Vec<_> = (0..20)
        .flat_map(|_| {
            let mut class: Vec<_> = (0..100).map(|_| site.begin(&events, SCHOOL)).collect();
            assert!(class.iter_mut().all(|stream| status_of(stream) == 200));
            class
        })
        .collect();
    assert_eq!([status(&events, SCHOOL), status(&socket, &format!("{SCHOOL}{UPGRADE}"))], [429; 2]);
    assert_eq!([status(&events, HOME), status(&events, ""), status("GET /play", SCHOOL)], [200; 3]);
    assert_eq!(status("GET /live/lobby?tab=1", &format!("{SCHOOL}{UPGRADE}")), 101);
    crowd.clear();
    until(|| status(&events, SCHOOL) == 200);

    // Neither of these sends the body that it announces, so each stays under way.
    let upload = "Content-Type: multipart/form-data; boundary=cut\nContent-Length: 33554432\n";
    let small = Person { header: Some(("X-Forwarded-For", "192.0.2.1")), ..Person::default() };
    let neighbour = Person { header: Some(("X-Forwarded-For", "192.0.2.2")), ..Person::default() };
    for (method, path, body, headers, most) in [
        ("POST", "/open", "files:text=f5d6", upload, 8),
        ("GET", "/games/download", "", "Content-Length: 1\n", 256),
    ] {
        let is_refused = |person| site.ask(person, method, path, body).status == 429;
        let begin = || site.begin(&format!("{method} {path}"), &format!("{SCHOOL}{headers}"));
        crowd.extend((1..most).map(|_| begin()));
        assert!(!is_refused(&small));
        // One that meets a share of `is_refused` is itself refused, so they go on coming.
        until(|| {
            crowd.push(begin());
            is_refused(&small)
        });
        assert!(!is_refused(&neighbour));
        crowd.clear();
        until(|| !is_refused(&small));
    }
}
