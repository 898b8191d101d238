//! Where `arena login` sends a password or a token, and where it does not.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use crate::support::Shell;

/// A server that gives everyone this answer. Returns its address, and the head of each request.
fn answering(answer: &'static str) -> (String, Receiver<String>) {
    let (listener, (sender, heads)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let _ = sender.send(lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"));
            let _ = write!(stream, "HTTP/1.1 {answer}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        }
    });
    (address, heads)
}

#[test]
fn a_host_without_a_scheme_is_asked_over_https() {
    let (mut shell, (proxy, heads)) = (Shell::new(), answering("502 Bad Gateway"));
    shell.variables.extend([("ALL_PROXY", format!("http://{proxy}")), ("ARENA_URL", "arena.invalid".into())]);
    shell.variables.extend(["NO_PROXY", "no_proxy"].map(|name| (name, "other.invalid".into())));
    for words in ["login arena.invalid --name ada", "tournament list", "game verify arena.invalid/games/1"] {
        shell.refuses(words, 1, "write http://arena.invalid");
        assert!(heads.recv().unwrap().starts_with("CONNECT arena.invalid:443 "), "{words}");
    }
}

#[test]
fn a_redirect_is_explained_before_any_secret_is_sent() {
    let mut shell = Shell::new();
    let (address, heads) = answering("301 Moved Permanently\r\nLocation: https://127.0.0.1:0/api/v1/me");
    let cure =
        "redirects to https://127.0.0.1:0; if that is your arena, run `arena login https://127.0.0.1:0`";
    for secret in ["--name ada", "--token secret"] {
        shell.refuses(&format!("login http://{address} {secret}"), 1, cure);
        let sent = heads.try_iter().collect::<String>().to_lowercase();
        assert!(
            sent.starts_with("get /api/v1/me ") && !sent.contains("post") && !sent.contains("secret"),
            "{sent}"
        );
    }
    shell.variables.extend([("ARENA_URL", address), ("ARENA_TOKEN", "secret".into())]);
    shell.refuses("tournament list", 1, cure);

    let (other, heads) = answering("401 Unauthorized");
    shell.refuses(&format!("login {other}"), 2, "--token");
    assert!(!heads.try_iter().collect::<String>().contains("secret"), "ARENA_TOKEN is for ARENA_URL alone");
}
