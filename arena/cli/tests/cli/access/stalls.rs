//! Peers that stop reading or writing. One test has them all, since each takes a minute to be dropped.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::time::Duration;

use serde_json::json;

use super::limits::{UPGRADE, status_of};
use super::site::Site;
use crate::support::socket::Socket;
use crate::support::until;

/// Their events are several times what a socket that is not read takes in.
const GAMES: usize = 1000;
const PING_INTERVAL: Duration = Duration::from_secs(4);

#[test]
fn whoever_stalls_is_dropped_and_delays_nobody() {
    let site = Site::start();
    let admin = site.first_admin();
    let plan = "game = 'gomoku'\ngames = 20000\nstart = 'manual'\nbots = ['house/random', 'house/random']";
    let id = site.submit(&admin, plan);
    let control = |verb| site.ask(&admin, "POST", &format!("/api/v1/tournaments/{id}/{verb}"), "").json();
    let (events, live) = (format!("GET /api/v1/tournaments/{id}/events"), format!("/live/tournaments/{id}"));

    let mut silent_form =
        site.begin("POST /sign-in", "Content-Type: application/x-www-form-urlencoded\nContent-Length: 9\n");
    let (mut stalled_stream, mut stalled_socket) =
        (site.begin(&events, ""), site.begin(&format!("GET {live}"), UPGRADE));
    assert_eq!([status_of(&mut stalled_stream), status_of(&mut stalled_socket)], [200, 101]);
    let mut socket = Socket::with_timeout(&site.address, &live, "", PING_INTERVAL).unwrap();
    let spectator = std::thread::spawn(move || {
        loop {
            socket.send(&json!({"do": "ping"})).ok();
            match socket.receive() {
                Ok(news) if news["is_finished"] == true => break,
                Err(error) if error.kind() != ErrorKind::WouldBlock => {
                    panic!("a reader was dropped: {error}")
                }
                _ => {}
            }
        }
    });

    control("start");
    let mut lines = BufReader::new(site.begin(&events, "")).lines().map(Result::unwrap);
    assert_eq!(lines.by_ref().filter(|line| line == "event: game").take(GAMES).count(), GAMES);
    control("pause");
    let follower = std::thread::spawn(move || lines.any(|line| line == "event: end"));

    // A write shows that the other end is gone, and makes no room as a read would.
    until(|| stalled_stream.write(b"\n").is_err());
    let ending = stalled_socket.read_to_end(&mut Vec::new());
    assert!(
        ending.as_ref().map_or_else(|error| error.kind() == ErrorKind::ConnectionReset, |_| true),
        "{ending:?}"
    );
    assert_eq!(status_of(&mut silent_form), 408);
    control("cancel");
    assert!(follower.join().unwrap());
    spectator.join().unwrap();
}
