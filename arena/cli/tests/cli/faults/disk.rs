//! A disk that fills up: a small tmpfs, in a mount namespace that ends with the server. That takes Linux and root.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Mutex;

use arena_sdk::Rng;

use super::people::Person;
use super::process::Process;
use super::site::{SERVE, Site, document, page};
use crate::support::{ARENA, Psql, RANDOM, Server, Shell, until};
use crate::tournaments::server::assert_same_games;

const MOUNT: &str = "mount -t tmpfs -o size=200m,mode=700 tmpfs data";

#[test]
fn a_full_disk_is_named_and_service_returns_with_room() {
    let mut shell = Shell::new();
    fs::create_dir(shell.path("data")).unwrap();
    let in_namespace = |shell: &Shell, script: &str| {
        let mut command = shell.command_of(Path::new("unshare"), "--mount sh -c");
        command.args([script, ARENA]);
        command
    };
    if !in_namespace(&shell, MOUNT).output().is_ok_and(|output| output.status.success()) {
        return eprintln!("SKIPPED: this user cannot mount a small disk");
    }
    let script = format!(
        r#"{MOUNT} && "$0" admin token org --role organizer --data data > token &&
        exec "$0" serve --data data --listen 127.0.0.1:0 --jobs 1"#
    );
    let mut server = Process::spawn(in_namespace(&shell, &script), shell.path("out")).once_ready();
    let address = server.address().unwrap();
    shell
        .variables
        .extend([("ARENA_URL", format!("http://{address}")), ("ARENA_TOKEN", shell.read("token"))]);
    let disk = Path::new(&format!("/proc/{}/cwd", server.running.0.id())).join("data");
    let played = || document(&address, "/api/v1/tournaments/1")["played"].as_u64();
    let db = Psql::at(&disk.join("postgres"), 5432);
    db.hold_new_games();
    shell.write("cup.toml", "game = 'othello'\nseed = 2\ngames = 20\nbots = ['house/random', 'house/edges']");
    shell.text("tournament submit cup.toml --key cup");
    db.release_games("number <= 6");
    until(|| played() == Some(6));
    // The server has games to store when Postgres dies, which ends this lock.
    let _lock = db.lock_tournaments();
    db.release_games("true");
    db.until_waiting_for_locks(1);

    let fill = || {
        let mut filler = File::options().create(true).append(true).open(disk.join("filler")).unwrap();
        assert_eq!(io::copy(&mut io::repeat(0), &mut filler).unwrap_err().kind(), io::ErrorKind::StorageFull);
    };
    fill();
    let padding: Vec<_> =
        (0..200_000_u32).map(|at| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    // A section of 200,002 bytes, named x.
    shell.write("big.wasm", [RANDOM, b"\0\xc2\x9a\x0c\x01x", &padding].concat());
    shell.refuses("bot push big.wasm --name big --game gomoku", 1, "the arena's disk is full");

    // Now its write-ahead log needs a new file, for want of which Postgres dies, and cannot start again.
    until(|| {
        fill();
        db.succeeds("SELECT pg_switch_wal()");
        page(&address, "/tournaments").contains("disk is full")
    });
    until(|| document(&address, "/api/v1/tournaments/1")["error"]["reason"] == "disk-full");
    assert_eq!(server.exit_status(), None);

    fs::remove_file(disk.join("filler")).unwrap();
    until(|| played() == Some(20));
    assert!(server.said().contains("disk is full"));
    let finished = shell.json("tournament submit cup.toml --key cup --wait");
    assert_same_games(&finished, &shell.json("tournament run cup.toml"));
    assert_eq!(shell.text("bot push big.wasm --name big --game gomoku"), "org/big@1");
    server.stop();
}

/// Triggers stand in for the disk, since a real one cannot be made to take a beat and refuse a move.
#[test]
fn clocks_stand_still_on_every_server_while_moves_find_no_room() {
    let mut site = Site::new();
    let (server, _other) = (site.serve(), site.serve());
    let (address, db) = (server.address().unwrap(), &site.db);
    let mut people = Person::seat_five(&address, &mut Rng::new(1));
    let (addresses, time) = (Mutex::new(vec![Some(address.clone())]), || db.sql("SELECT site_now()"));
    Person::play_during(&mut people, &addresses, |_| {
        db.until("SELECT count(*) FROM tables WHERE phase = 'playing'", "3");
        let refuse = "LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'";
        db.sql(&format!(
            "CREATE SCHEMA full_disk;
             CREATE FUNCTION full_disk.of_rows() RETURNS trigger {refuse};
             CREATE FUNCTION full_disk.of_tables() RETURNS event_trigger {refuse};
             CREATE TRIGGER no_room BEFORE UPDATE ON tables EXECUTE FUNCTION full_disk.of_rows();
             CREATE EVENT TRIGGER no_room ON ddl_command_start WHEN tag IN ('CREATE TABLE AS') EXECUTE FUNCTION full_disk.of_tables()"
        ));
        server.until_it_says("cannot keep people's clocks running");
        until(|| time() == time());
        let held = time();
        // Both go on showing that they are alive, so neither is ever taken for dead.
        for _ in 0..3 {
            let beats = db.sql("SELECT array_agg(beat_at) FROM servers");
            db.until(&format!("SELECT count(*) FROM servers WHERE beat_at <> ALL ('{beats}')"), "2");
        }
        assert_eq!(time(), held);
        db.sql("DROP SCHEMA full_disk CASCADE");
        db.until(&format!("SELECT site_now() > {held} + 1000"), "t");
    });
    people.iter_mut().for_each(|person| drop(person.check(&address, db)));
}

#[test]
fn a_log_on_a_full_disk_stops_nothing() {
    let Ok(full) = File::options().write(true).open("/dev/full") else {
        return eprintln!("SKIPPED: there is no /dev/full");
    };
    let mut site = Site::new();
    let mut command = site.shell.command(SERVE);
    command.stderr(full);
    let server = Server::start(command);
    site.postgres.stop(rustix::process::Signal::INT);
    assert_eq!(server.get("/api/v1/bots")["error"]["code"], "unavailable");
    site.postgres.start();
    let beat = site.db.sql("SELECT now()");
    site.db.until(&format!("SELECT beat_at > '{beat}' FROM servers"), "t");
}
