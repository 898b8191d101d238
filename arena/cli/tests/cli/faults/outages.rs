//! A database that is away, silent, slow or newer.

use std::collections::HashSet;
use std::fs;
use std::process::Stdio;

use rustix::process::Signal;

use super::site::{SERVE, Site, document, page};
use crate::support::psql::WAITING_FOR_LOCKS;
use crate::support::{succeeded, until};

const LEASES: &str = "SELECT lease, lapses, failures FROM queue ORDER BY number";

#[test]
fn an_outage_longer_than_a_lease_is_explained_and_costs_no_game_its_worker() {
    let mut site = Site::new();
    let server = site.serve();
    site.submit_a_paced_game();
    let (mut worker, address) = (site.spawn("worker --jobs 1"), server.address().unwrap());
    site.db.until("SELECT count(lease) FROM queue WHERE on_show", "1");
    let before = site.db.sql(LEASES);

    site.postgres.stop(Signal::INT);
    let error = document(&address, "/api/v1/tournaments/1")["error"].take();
    assert_eq!((&error["code"], &error["reason"]), (&"unavailable".into(), &"unavailable".into()));
    assert!(page(&address, "/tournaments").contains("database is not answering"));
    site.shell.refuses("tournament status 1", 1, "database is not answering");
    server.until_it_says("cannot look for lapsed leases");
    server.running.signal(Signal::STOP);

    // The worker tries again and again, and gives no cause twice in a minute.
    worker.until_it_says("cannot renew a lease: cannot connect to the Postgres database at 127.0.0.1");
    let enough = site.proxy.refused() + 15;
    until(|| site.proxy.refused() >= enough);
    worker.running.signal(Signal::STOP);
    let (said, mut told) = (worker.said(), HashSet::new());
    for line in said.lines().filter(|line| line.contains("cannot connect")) {
        let (time, warning) = line.split_once(' ').unwrap();
        assert!(told.insert((time.rsplit_once(':').unwrap().0, warning)), "{said}");
    }

    // The outage has lasted an hour. The server is back first, and finds the lease run out.
    site.postgres.start();
    site.db.sql(
        "UPDATE queue SET leased_until = leased_until - interval '1 h' WHERE lease IS NOT NULL;
         UPDATE queue_clock SET looked_at = looked_at - interval '1 h'",
    );
    server.running.signal(Signal::CONT);
    server.until_it_says("can look for lapsed leases again");
    worker.running.signal(Signal::CONT);
    worker.until_it_says("can renew a lease again");
    assert_eq!(site.db.sql(LEASES), before);
    assert_eq!(document(&address, "/api/v1/tournaments/1")["status"], "running");

    worker.stop();
    assert_eq!(site.db.sql(LEASES), "|0|0\n|0|0", "SIGTERM hands the games back uncharged");
}

#[test]
fn a_silent_connection_is_given_up_and_a_slow_query_is_not() {
    let mut site = Site::new();
    site.db.sql("ALTER SYSTEM SET log_statement = 'all'");
    site.db.sql("SELECT pg_reload_conf()");
    let server = site.serve();
    site.submit_a_paced_game();
    let times_run =
        |words: &str| fs::read_to_string(site.postgres.path("log")).unwrap().matches(words).count();

    let lock = site.db.lock("LOCK entrants");
    let mut status = site.shell.command("tournament status 1");
    let status = status.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    site.db.until_waiting_for_locks(1);
    // The server asks whether the query is still at work, keeps its connection, and asks again.
    let slow = site.db.sql(&format!("SELECT min(pid) {WAITING_FOR_LOCKS}"));
    until(|| times_run(&format!("WHERE pid = {slow} ")) >= 2);
    drop(lock);
    assert!(succeeded(status.wait_with_output().unwrap()).contains("running"));
    assert!(!server.said().contains("gone silent"));

    let listeners = times_run("LISTEN arena");
    site.proxy.silence();
    // A request that is given a silent connection fails when that is given up.
    until(|| document(&server.address().unwrap(), "/api/v1/tournaments/1")["status"] == "running");
    server.until_it_says("gone silent");
    until(|| times_run("LISTEN arena") > listeners);
}

#[test]
fn sigterm_is_obeyed_in_time_while_the_database_is_silent() {
    let mut site = Site::new();
    let mut server = site.serve();
    site.submit_a_paced_game();
    let mut worker = site.spawn("worker --jobs 1");
    site.db.until("SELECT count(lease) FROM queue", "1");
    site.proxy.silence_for_good();
    server.running.signal(Signal::TERM);
    worker.running.signal(Signal::TERM);
    site.shell.refuses("worker", 1, "it does not answer");
    server.exits_in_time();
    worker.exits_in_time();
}

#[test]
fn a_start_waits_for_another_migration_and_refuses_a_newer_database() {
    let site = Site::without_tables();
    let lock = site.db.lock("SELECT pg_advisory_lock(hashtext('arena migrations'))");
    let [mut stopped, first, second] = [(); 3].map(|()| site.spawn("worker --jobs 1"));
    site.db.until_waiting_for_locks(3);
    assert_eq!(site.db.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
    // SIGTERM ends even a process that would wait for ever.
    stopped.running.signal(Signal::TERM);
    stopped.wait();
    drop(lock);
    drop([first, second].map(|worker| worker.once_ready()));

    site.db.sql("INSERT INTO __diesel_schema_migrations (version) VALUES ('29990101000000')");
    for words in ["worker", SERVE, "admin token ada"] {
        site.shell.refuses(words, 1, "newer arena or another program: it has the migration 29990101000000");
    }
}
