//! Games that keep failing, machines that do, and workers that stand still.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use rustix::process::Signal;

use super::process::Process;
use super::site::{Site, page};
use crate::support::psql::WAKE_WORKERS;
use crate::support::{ARENA, RANDOM};
use crate::tournaments::server::assert_same_games;

const CUP: &str =
    "game = 'gomoku'\nseed = 3\ngames = 2\nbots = ['house/random', 'house/windows', 'mine.wasm']";

fn write_cup(site: &Site) {
    // With an empty section more, so that it is not the house's module.
    site.shell.write("mine.wasm", [RANDOM, b"\0\x02\x01x"].concat());
    site.shell.write("cup.toml", CUP);
}

#[test]
fn games_that_keep_failing_are_set_aside_shown_and_retried() {
    let mut site = Site::new();
    let server = site.serve();
    write_cup(&site);
    site.shell.text("tournament submit cup.toml --key cup");
    let mine = "WHERE sha256 = (SELECT sha256 FROM named_versions WHERE name = 'mine')";
    site.db.sql(&format!("UPDATE modules SET bytes = 'rot'::bytea || bytes {mine}"));
    let _worker = site.spawn("worker --jobs 2");

    let mut waiting = site.shell.command("tournament submit cup.toml --key cup --wait");
    let waiting = waiting.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Without the pauses between a game's tries.
    let hurry = "UPDATE queue SET leased_until = now() WHERE lease IS NULL AND NOT is_set_aside";
    site.db.until(&format!("{hurry}; {WAKE_WORKERS}; SELECT count(*) FROM queue WHERE is_set_aside"), "4");
    let waited = waiting.wait_with_output().unwrap();
    let said = String::from_utf8(waited.stderr).unwrap();
    assert_eq!(waited.status.code(), Some(1), "{said}");
    for words in ["4 of the games", "org/mine: a stored bot does not compile", "arena tournament retry 1"] {
        assert!(said.contains(words), "{said}");
    }
    assert!(site.shell.text("tournament status 1").contains("running, 2 of 6 games played, 4 set aside"));
    let for_visitor = page(&server.address().unwrap(), "/tournaments/1");
    assert!(for_visitor.contains("4 games kept failing") && !for_visitor.contains("does not compile"));

    site.db.sql(&format!("UPDATE modules SET bytes = substring(bytes FROM 4) {mine}"));
    site.shell.text("tournament retry 1");
    let finished = site.shell.json("tournament submit cup.toml --key cup --wait");
    assert_same_games(&finished, &site.shell.json("tournament run cup.toml"));
}

#[test]
fn a_broken_machine_uses_up_no_games_tries() {
    let mut site = Site::new();
    let _server = site.serve();
    let program = site.shell.path("arena");
    // Not by this process, whose other threads' children would inherit the open file and keep it from running.
    site.shell.run("cp", &format!("{ARENA} arena"));
    let worker = site.shell.command_of(&program, "worker --jobs 1 --cache empty");
    let worker = Process::spawn(worker, site.new_log()).once_ready();
    // It can no longer start its compiler.
    fs::set_permissions(&program, Permissions::from_mode(0o600)).unwrap();
    site.shell.submit("game = 'gomoku'\ngames = 6\nbots = ['house/random', 'house/random']");
    worker.until_it_says("cannot play any game on this machine");
    assert_eq!(site.db.sql("SELECT sum(failures + lapses), count(lease) FROM queue"), "0|0");
    fs::set_permissions(&program, Permissions::from_mode(0o700)).unwrap();
    assert_eq!(site.shell.json("tournament status 1 --wait")["played"], 6);
}

#[test]
fn a_game_that_outlives_its_workers_gets_one_to_itself_and_is_then_set_aside() {
    let mut site = Site::new();
    let _server = site.serve();
    site.shell.write_bot("slow.wasm", "(loop (br 0)) i32.const 0");
    site.shell.submit("game = 'gomoku'\ngames = 2\nmove-time = '1h'\nbots = ['slow.wasm', 'house/random']");
    let mut alone = Vec::new();
    for death in 0..5 {
        let worker = site.spawn("worker --jobs 2");
        let is_at_work = if death < 2 { "count(lease) = 2" } else { "bool_or(is_alone)" };
        site.db.until(&format!("SELECT {is_at_work} FROM queue"), "t");
        worker.running.kill();
        alone.push(site.db.sql("SELECT number FROM queue WHERE is_alone"));
        site.db.expire_leases();
        site.db.until("SELECT count(lease) FROM queue", "0");
    }
    assert_eq!(alone, ["", "", "1", "1", "1"]);
    let aside = site.shell.json("tournament status 1")["set_aside"].take();
    assert_eq!((&aside["count"], &aside["is_holding_up"]), (&1.into(), &false.into()));
    assert!(aside["games"][0]["cause"].as_str().unwrap().contains("died or fell silent"));
}

#[test]
fn a_worker_that_freezes_with_a_lock_holds_nobody_up_and_counts_nothing_twice() {
    let mut site = Site::new();
    let _server = site.serve();
    write_cup(&site);
    site.shell.text("tournament submit cup.toml --key cup");
    let lock = site.db.lock_tournaments();
    let mut frozen = site.spawn("worker --jobs 1");
    site.db.until_waiting_for_locks(1);
    frozen.running.signal(Signal::STOP);
    drop(lock);

    let _other = site.spawn("worker --jobs 1");
    site.shell.text("tournament status 1 --wait");
    frozen.running.signal(Signal::CONT);
    frozen.until_it_says("can store games again");
    frozen.stop();
    let finished = site.shell.json("tournament submit cup.toml --key cup --wait");
    assert_same_games(&finished, &site.shell.json("tournament run cup.toml"));
}
