//! How `arena serve` finds, makes and recovers its database.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;

use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::support::{ARENA, Psql, Server, Shell, succeeded, until};

const SERVE: &str = "serve --listen 127.0.0.1:0 --data data";
const NOBODY: u32 = 65534;

fn postmaster_line(shell: &Shell, number: usize) -> String {
    fs::read_to_string(shell.path("data/postgres/postmaster.pid"))
        .unwrap()
        .lines()
        .nth(number - 1)
        .unwrap()
        .to_owned()
}

fn kill_postgres(data: &Path) {
    let text = fs::read_to_string(data.join("postgres/postmaster.pid")).unwrap();
    let postmaster = Pid::from_raw(text.lines().next().unwrap().parse().unwrap()).unwrap();
    kill_process(postmaster, Signal::KILL).unwrap();
}

/// Kills it, and waits for the server to answer from its successor.
fn outlive_postgres(server: &Server, data: &Path) {
    let pid =
        || Some(fs::read_to_string(data.join("postgres/postmaster.pid")).ok()?.lines().next()?.to_owned());
    let dead = pid();
    kill_postgres(data);
    until(|| pid().is_some() && pid() != dead && server.get("/api/v1/bots")["bots"].is_array());
}

#[test]
fn serve_restarts_its_postgres_whether_it_started_it_or_took_it_over() {
    let mut shell = Shell::new();
    let (first, db) = (shell.serve(), Psql::of_server(&shell.path("data")));
    db.hold_new_games();
    shell.submit("game = 'othello'\ngames = 60\nbots = ['house/random', 'house/edges']");
    db.release_games("number <= 20");
    outlive_postgres(&first, &shell.path("data"));
    first.process.kill();
    let heir = shell.serve();
    db.release_games("number <= 40");
    outlive_postgres(&heir, &shell.path("data"));
    db.expire_leases();
    db.stop_holding_games();
    assert_eq!(shell.json("tournament status 1 --wait")["played"], 60);
    drop(heir);
    assert!(!shell.path("data/postgres/postmaster.pid").exists());
}

#[test]
fn the_cluster_is_private_and_has_one_owner() {
    let mut shell = Shell::new();
    let server = shell.serve();
    assert_eq!(server.get("/healthz")["status"], "ok");
    assert_eq!(postmaster_line(&shell, 6), "", "it listens on no network address");
    for path in ["data", "data/postgres", "data/postgres/.s.PGSQL.5432"] {
        assert_eq!(fs::metadata(shell.path(path)).unwrap().mode() & 0o077, 0, "{path}");
    }
    shell.refuses(SERVE, 1, "another arena is using");
    assert_eq!(server.get("/healthz")["status"], "ok");
}

#[test]
fn the_data_survives_a_crash_of_both_arena_and_postgres() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write_bot("bot.wasm", "(call $legal (i32.const 0))");
    shell.text("bot push bot.wasm --name kept --game gomoku");
    server.process.kill();
    kill_postgres(&shell.path("data"));
    assert_eq!(shell.serve().get("/api/v1/bots/org/kept")["versions"][0]["version"], 1);
}

/// The other tests run as whoever started them. As root, this one covers the other case.
#[test]
fn an_ordinary_user_can_serve_from_a_long_and_odd_path() {
    let shell = Shell::with_own_cache();
    fs::set_permissions(shell.path(""), Permissions::from_mode(0o777)).unwrap();
    // The build folder may be closed to other users.
    let program = shell.path("arena");
    fs::hard_link(ARENA, &program).or_else(|_| fs::copy(ARENA, &program).map(drop)).unwrap();
    let data = format!("it's \"my\", $data/{}", "long".repeat(30));
    let command = |words| {
        let mut command = shell.command_of(&program, words);
        command.arg("--data").arg(&data);
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    let token = || succeeded(command("admin token ada").output().unwrap());
    let before = token();
    let server = Server::start(command("serve --listen 127.0.0.1:0"));
    assert_ne!(token(), before);
    outlive_postgres(&server, &shell.path(&data));
    assert_eq!(server.get("/api/v1/bots")["bots"][0]["bot"], "house/amateur");
    drop(server);
    succeeded(shell.command("admin token bo --data").arg(&data).output().unwrap());
    assert_ne!(token(), before, "the folder is still its owner's after whoever runs the tests has used it");
}

#[test]
fn what_stops_a_start_is_named_with_its_cure() {
    let mut shell = Shell::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    shell.refuses(
        &format!("serve --data data --listen {address}"),
        1,
        &format!("{address} is in use; stop the program"),
    );

    shell.write("old/postgres/PG_VERSION", "9.1\n");
    let said =
        shell.refuses("serve --listen 127.0.0.1:0 --data old", 1, "was made by Postgres 9.1, but Postgres");
    assert!(said.contains("arena admin backup") && fs::read_dir(shell.path("old")).unwrap().count() == 1);

    shell.refuses("serve --listen 127.0.0.1:0 --data old/postgres/PG_VERSION", 1, "not a directory");

    shell.variables.push(("ARENA_PG_BIN", "nowhere".into()));
    shell.refuses(SERVE, 1, "nowhere, which has no working `postgres`");

    drop(taken);
    shell.variables.push(("DATABASE_URL", format!("postgres://arena:hunter2@{address}/arena")));
    let said = shell.refuses(SERVE, 1, &format!("cannot connect to the Postgres database at {address}"));
    assert!(said.contains("Start it, or correct DATABASE_URL") && !said.contains("hunter2"));
    assert!(!shell.path("data").exists());
}
