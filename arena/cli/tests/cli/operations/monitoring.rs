//! Logs, metrics and health.

use std::fs::File;

use serde_json::{Value, json};

use super::backups::{sql, url_of};
use crate::api::conventions::register;
use crate::support::contract::Api;
use crate::support::{Running, Server, Shell, agent, until};

const WATCHED: &str = "--metrics 127.0.0.1:0 --log-format json";

fn logged(shell: &Shell, name: &str) -> Vec<Value> {
    let log = shell.read(name);
    let whole_lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    whole_lines.map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// Asks the socket for metrics that this log names.
fn monitored(shell: &Shell, log: &str, path: &str) -> (u16, String) {
    until(|| shell.read(log).contains("/metrics"));
    let root = shell
        .read(log)
        .split("The metrics are at ")
        .nth(1)
        .unwrap()
        .split("/metrics")
        .next()
        .unwrap()
        .to_owned();
    let mut answer = agent().get(root + path).call().unwrap();
    (answer.status().as_u16(), answer.body_mut().read_to_string().unwrap())
}

fn serve(shell: &Shell, flags: &str) -> Server {
    arena_test_data::copy_template(&shell.path("data"));
    let mut command = shell.command(&format!("serve --data data --listen 127.0.0.1:0 {WATCHED} {flags}"));
    command.stderr(File::create(shell.path("serve.log")).unwrap());
    Server::start(command)
}

#[test]
fn each_request_is_logged_and_counted_by_its_route_and_without_secrets() {
    let shell = Shell::new();
    let server = serve(&shell, "--log-level debug");
    let api = Api::of(&server);
    let (cookie, token) = (register(&api, "ada"), shell.token_of("ada"));
    let link = shell.text("admin password ada --data data");
    let link = &link[link.find("/password/").unwrap()..];
    for line in
        ["GET /tournaments/1/join?code=hush", "GET /setup/hush", "GET /hush", "TRACE /", "GET /metrics"]
    {
        assert!(api.ask("", line).header("Cookie", &cookie).unchecked().status().is_client_error(), "{line}");
    }
    assert_eq!(api.ask("", &format!("GET {link}")).unchecked().status(), 200);
    api.get(&token, "me");

    let requests = logged(&shell, "serve.log").into_iter().filter(|line| line["message"] == "request");
    let requests: Vec<_> = requests
        .map(|line| json!([line["method"], line["route"], line["status"], line["address"]]))
        .collect();
    for (method, route, status) in [
        ("POST", "/register", 303),
        ("GET", "/setup/{setup}", 404),
        ("GET", "unknown", 404),
        ("other", "/", 405),
        ("GET", "/password/{secret}", 200),
        ("GET", "/api/v1/me", 200),
    ] {
        assert!(requests.contains(&json!([method, route, status, "127.0.0.1"])), "{route} in {requests:?}");
    }
    let (_, metrics) = monitored(&shell, "serve.log", "/metrics");
    assert!(
        metrics.contains("arena_http_requests_total{method=\"GET\",route=\"unknown\",status=\"404\"} 2\n")
    );
    assert!(metrics.contains("# TYPE arena_http_requests_total counter\n"));
    let told = (metrics + &shell.read("serve.log")).to_lowercase();
    for secret in ["hush", "horse", &cookie[cookie.len() - 20..], &token[10..], &link[20..]] {
        assert!(!told.contains(secret), "{secret}");
    }
}

#[test]
fn a_worker_counts_its_games_and_is_alive_but_not_ready_without_its_database() {
    let mut shell = Shell::new();
    let _host = shell.serve();
    sql(&shell, "data", "CREATE DATABASE site");
    shell.variables.push(("DATABASE_URL", url_of(&shell, "site")));
    let server = serve(&shell, "--jobs 0");
    let token = shell.text("admin token org --role organizer");
    shell.variables.extend([("ARENA_URL", format!("http://{}", server.address)), ("ARENA_TOKEN", token)]);
    shell.submit("game = 'othello'\ngames = 6\nbots = ['house/random', 'house/edges']");
    let has = |log, line: &str| monitored(&shell, log, "/metrics").1.lines().any(|own| own == line);
    assert!(has("serve.log", "arena_queued_games 6") && has("serve.log", "arena_database_up 1"));

    let mut command = shell.command(&format!("worker --jobs 1 {WATCHED}"));
    let _worker = Running(command.stderr(File::create(shell.path("worker.log")).unwrap()).spawn().unwrap());
    until(|| has("worker.log", "arena_games_played_total 6") && has("serve.log", "arena_queued_games 0"));
    assert!(has("serve.log", "arena_games_played_total 0") && has("worker.log", "arena_game_threads 1"));

    let health = || ["/livez", "/readyz", "/healthz"].map(|path| monitored(&shell, "worker.log", path).0);
    assert_eq!(health(), [200; 3]);
    let shut = "ALTER DATABASE site ALLOW_CONNECTIONS false;
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'site'";
    sql(&shell, "data", shut);
    until(|| health() == [200, 503, 503] && server.get("/readyz")["error"]["code"] == "unavailable");
    assert!(server.get("/livez")["status"] == "ok" && has("serve.log", "arena_database_up 0"));
    sql(&shell, "data", "ALTER DATABASE site ALLOW_CONNECTIONS true");
    until(|| health() == [200; 3] && server.get("/healthz")["status"] == "ok");
    assert!(logged(&shell, "worker.log").iter().any(|line| line["level"] == "WARN"));
    assert!(!shell.read("serve.log").contains("\"request\""), "requests are below the usual level");
}
