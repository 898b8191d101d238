//! A database that is away, silent, slow or newer.

use std::process::Stdio;
use std::time::Duration;

use arena_store::LEASE;
use rustix::process::Signal;

use super::site::{SERVE, Site, document, page};
use crate::support::until;

const LEASES: &str = "SELECT lease, lapses, failures FROM queue ORDER BY number";

#[test]
fn an_outage_longer_than_a_lease_is_explained_and_costs_no_game_its_worker() {
    let mut site = Site::new();
    let server = site.serve();
    site.submit_endless_games();
    let (mut worker, address) = (site.spawn("worker --jobs 2"), server.address().unwrap());
    site.postgres.until("SELECT count(lease) FROM queue", "2");
    let before = site.postgres.sql(LEASES);

    site.postgres.stop(Signal::INT);
    let error = document(&address, "/api/v1/tournaments/1")["error"].take();
    assert_eq!((&error["code"], &error["reason"]), (&"unavailable".into(), &"unavailable".into()));
    assert!(page(&address, "/tournaments").contains("database is not answering"));
    site.shell.refuses("tournament status 1", 1, "database is not answering");
    std::thread::sleep(LEASE + Duration::from_secs(1));
    // So that the server is back first, and finds the leases run out.
    worker.running.signal(Signal::STOP);
    site.postgres.start();
    until(|| server.said().contains("can look for lapsed leases again"));
    worker.running.signal(Signal::CONT);
    until(|| worker.said().contains("can renew a lease again"));
    assert_eq!(site.postgres.sql(LEASES), before);
    assert_eq!(document(&address, "/api/v1/tournaments/1")["status"], "running");
    let said = worker.said();
    assert!(
        said.contains("cannot connect to the Postgres database at 127.0.0.1") && said.lines().count() < 40,
        "{said}"
    );

    assert!(worker.stop().0.success());
    assert_eq!(site.postgres.sql(LEASES), "|0|0\n|0|0", "SIGTERM hands the games back uncharged");
}

#[test]
fn a_silent_connection_is_given_up_and_a_slow_query_is_not() {
    let mut site = Site::new();
    let server = site.serve();
    site.submit_endless_games();
    let mut holder =
        site.postgres.psql("LOCK entrants; SELECT pg_sleep(8)").stdout(Stdio::null()).spawn().unwrap();
    site.postgres.until("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'", "1");
    assert_eq!(site.shell.json("tournament status 1")["status"], "running");
    assert!(holder.wait().unwrap().success() && !server.said().contains("gone silent"));

    let listener = || {
        site.postgres.sql("SELECT max(pid) FROM pg_stat_activity WHERE query IN ('LISTEN arena', 'SELECT')")
    };
    let before = listener();
    site.relay.silence();
    assert_eq!(site.shell.json("tournament status 1")["status"], "running");
    until(|| ![before.as_str(), ""].contains(&listener().as_str()));
}

#[test]
fn sigterm_is_obeyed_in_time_while_the_database_is_silent() {
    let mut site = Site::new();
    let mut server = site.serve();
    site.submit_endless_games();
    let mut worker = site.spawn("worker --jobs 2");
    site.postgres.until("SELECT count(lease) FROM queue", "2");
    site.relay.go_dark();
    assert!(server.stop().0.success() && worker.stop().0.success());
    site.shell.refuses("worker", 1, "it does not answer");
}

#[test]
fn a_start_waits_for_another_migration_and_refuses_a_newer_database() {
    let site = Site::new();
    let hold = "SELECT pg_advisory_lock(hashtext('arena migrations')), pg_sleep(170)";
    let mut holder = site.postgres.psql(hold).stderr(Stdio::null()).spawn().unwrap();
    let sessions = |kind: &str| format!("SELECT count(*) FROM pg_stat_activity WHERE wait_event = '{kind}'");
    site.postgres.until(&sessions("PgSleep"), "1");
    let [mut impatient, first, second] = [(); 3].map(|()| site.spawn("worker --jobs 1"));
    site.postgres.until(&sessions("advisory"), "3");
    assert_eq!(site.postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
    impatient.stop();
    site.postgres.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    holder.wait().unwrap();
    drop([first, second].map(|worker| worker.once_ready()));

    site.postgres.sql("INSERT INTO __diesel_schema_migrations (version) VALUES ('29990101000000')");
    for words in ["worker", SERVE, "admin token ada"] {
        site.shell.refuses(words, 1, "newer arena or another program: it has the migration 29990101000000");
    }
}
