//! A server's address, as people type it.

use std::net::IpAddr;

use ureq::http::Uri;

/// With a scheme and without a last slash. The scheme is https unless it is given, or the server is this machine.
pub fn normalized_url(typed: &str) -> String {
    let typed = typed.trim();
    let url = match typed.split_once("://") {
        Some((scheme, rest)) => format!("{}://{rest}", scheme.to_ascii_lowercase()),
        None if is_loopback(&format!("http://{typed}")) => format!("http://{typed}"),
        None => format!("https://{typed}"),
    };
    url.trim_end_matches('/').to_owned()
}

pub(super) fn is_loopback(url: &str) -> bool {
    let uri = url.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_own = |address: IpAddr| address.to_canonical().is_loopback() || address.is_unspecified();
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(is_own)
}

/// Whether others on the network could read what is sent there.
pub fn is_unencrypted(url: &str) -> bool {
    url.starts_with("http://") && !is_loopback(url)
}

/// What to say when the server at `url` answers that it is at `place`.
pub(super) fn redirection(url: &str, place: &str) -> String {
    let moved =
        place.split_once("/api/v1/").map(|(server, _)| server).filter(|server| server.contains("://"));
    match moved.filter(|&moved| moved != url && !is_unencrypted(moved)) {
        Some(moved) => {
            format!(
                "{url} redirects to {moved:.200}; if that is your arena, run `arena login {moved:.200}`, or put it in ARENA_URL"
            )
        }
        None => format!(
            "{url} redirects to {place:.200}, which no arena does; check the address, and any proxy in front of it"
        ),
    }
}

#[test]
fn only_this_machine_gets_http_unasked() {
    for host in ["localhost", "LOCALHOST:8080", "127.0.0.1:1", "127.8.9.1", "[::1]:8080", "0.0.0.0:8080"] {
        assert_eq!(normalized_url(&format!("{host}/")), format!("http://{host}"));
    }
    for host in
        ["arena.example", "192.0.2.7:8080", "127.example", "localhost.example", "localhost@arena.example"]
    {
        assert_eq!(normalized_url(host), format!("https://{host}"));
    }
    assert_eq!(normalized_url(" HTTP://arena.example/"), "http://arena.example");
}

#[test]
fn a_redirect_to_plain_http_is_never_advised() {
    let said = redirection("https://arena.example", "http://arena.example/api/v1/me");
    assert!(!said.contains("arena login") && said.contains("proxy"), "{said}");
}
