//! Games that keep failing, machines that do, and workers that stand still.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use rustix::process::Signal;

use super::process::Process;
use super::site::{Site, page};
use crate::server::{RANDOM, assert_same_games};
use crate::support::{ARENA, until};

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
    site.postgres.sql(&format!("UPDATE modules SET bytes = 'rot'::bytea || bytes {mine}"));
    let _worker = site.spawn("worker --jobs 2");

    let waited = site.shell.command("tournament submit cup.toml --key cup --wait").output().unwrap();
    let said = String::from_utf8(waited.stderr).unwrap();
    assert_eq!(waited.status.code(), Some(1), "{said}");
    for words in ["4 of the games", "org/mine: a stored bot does not compile", "arena tournament retry 1"] {
        assert!(said.contains(words), "{said}");
    }
    assert!(site.shell.text("tournament status 1").contains("running, 2 of 6 games played, 4 set aside"));
    let for_visitor = page(&server.address().unwrap(), "/tournaments/1");
    assert!(for_visitor.contains("4 games kept failing") && !for_visitor.contains("does not compile"));

    site.postgres.sql(&format!("UPDATE modules SET bytes = substring(bytes FROM 4) {mine}"));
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
    let worker =
        Process::spawn(site.shell.command_of(&program, "worker --jobs 1"), site.new_log()).once_ready();
    // It can no longer start its compiler.
    fs::set_permissions(&program, Permissions::from_mode(0o600)).unwrap();
    write_cup(&site);
    site.shell.text("tournament submit cup.toml");
    until(|| worker.said().contains("cannot play any game on this machine"));
    assert_eq!(site.postgres.sql("SELECT sum(failures + lapses), count(lease) FROM queue"), "0|0");
    fs::set_permissions(&program, Permissions::from_mode(0o700)).unwrap();
    assert_eq!(site.shell.json("tournament status 1 --wait")["played"], 6);
}

#[test]
fn a_game_that_outlives_its_workers_gets_one_to_itself_and_is_then_set_aside() {
    let mut site = Site::new();
    let _server = site.serve();
    site.submit_endless_games();
    let mut alone = Vec::new();
    for death in 0..5 {
        let worker = site.spawn("worker --jobs 2");
        let is_at_work = if death < 2 { "count(lease) = 2" } else { "bool_or(is_alone)" };
        site.postgres.until(&format!("SELECT {is_at_work} FROM queue"), "t");
        worker.running.kill();
        alone.push(site.postgres.sql("SELECT number FROM queue WHERE is_alone"));
        site.postgres.sql("UPDATE queue SET leased_until = 'epoch' WHERE lease IS NOT NULL");
        site.postgres.until("SELECT count(lease) FROM queue", "0");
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
    let mut holder = site.postgres.psql("SELECT FROM tournaments FOR NO KEY UPDATE; SELECT pg_sleep(170)");
    let mut holder = holder.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let sessions = |kind: &str| format!("SELECT count(*) FROM pg_stat_activity WHERE wait_event = '{kind}'");
    site.postgres.until(&sessions("PgSleep"), "1");
    let mut frozen = site.spawn("worker --jobs 1");
    site.postgres.until(&sessions("transactionid"), "1");
    frozen.running.signal(Signal::STOP);
    site.postgres.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    holder.wait().unwrap();

    let _other = site.spawn("worker --jobs 1");
    site.shell.text("tournament status 1 --wait");
    frozen.running.signal(Signal::CONT);
    until(|| frozen.said().contains("can store games again"));
    assert!(frozen.stop().0.success());
    let finished = site.shell.json("tournament submit cup.toml --key cup --wait");
    assert_same_games(&finished, &site.shell.json("tournament run cup.toml"));
}
