//! What a reverse proxy says of a request: the visitor's address, and the host and scheme that they asked for.
//!
//! Before anything else reads a request, this leaves in it only what may be believed. So `peer_addr` and
//! `connection_info` are right wherever they are used.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Once;

use actix_web::HttpRequest;
use actix_web::dev::RequestHead;
use actix_web::http::header::{FORWARDED, HeaderValue, X_FORWARDED_FOR, X_FORWARDED_HOST, X_FORWARDED_PROTO};
use ipnet::IpNet;

/// An address, or a range of them, whose `X-Forwarded-` headers are believed.
#[derive(Clone, Copy, Debug)]
pub struct TrustedProxy(IpNet);

impl FromStr for TrustedProxy {
    type Err = String;

    fn from_str(text: &str) -> Result<TrustedProxy, String> {
        let text = text.trim();
        let range = text.parse().or_else(|_| text.parse().map(|one: IpAddr| one.to_canonical().into()));
        range.map(TrustedProxy).map_err(|_| {
            format!("`{text}` is not an address or a range; write one such as 127.0.0.1, ::1 or 10.0.0.0/8")
        })
    }
}

pub fn apply_forwarded_headers(head: &mut RequestHead, proxies: &[TrustedProxy]) {
    let Some(peer) = &mut head.peer_addr else { return };
    peer.set_ip(peer.ip().to_canonical());
    let is_trusted = |address: IpAddr| proxies.iter().any(|proxy| proxy.0.contains(&address));
    let (headers, is_proxied) = (&mut head.headers, is_trusted(peer.ip()));
    // Proxies pass this one on as the visitor wrote it, and actix would prefer it.
    headers.remove(FORWARDED);
    if !is_proxied && (headers.contains_key(X_FORWARDED_FOR) || headers.contains_key(X_FORWARDED_PROTO)) {
        static TOLD: Once = Once::new();
        let proxy = peer.ip();
        TOLD.call_once(|| {
            tracing::warn!("X-Forwarded headers from {proxy} are ignored; if it is your proxy, name it in trusted-proxies");
        });
    }
    let [hops, hosts, schemes] = [X_FORWARDED_FOR, X_FORWARDED_HOST, X_FORWARDED_PROTO].map(|name| {
        let lines = headers.remove(name).filter(|_| is_proxied);
        let lines: Vec<_> = lines.map(|line| String::from_utf8_lossy(line.as_bytes()).into_owned()).collect();
        lines.join(",")
    });
    // Each proxy adds its own peer at the end. Whatever is before the first stranger, that stranger wrote.
    for hop in hops.rsplit(',').map_while(address_in) {
        *peer = hop;
        if !is_trusted(hop.ip()) {
            break;
        }
    }
    let scheme = last_in(&schemes).eq_ignore_ascii_case("https").then_some("https");
    let host = Some(last_in(&hosts)).filter(|host| !host.is_empty());
    for (name, text) in [(X_FORWARDED_PROTO, scheme), (X_FORWARDED_HOST, host)] {
        if let Some(value) = text.and_then(|text| HeaderValue::from_str(text).ok()) {
            headers.insert(name, value);
        }
    }
}

pub fn address(request: &HttpRequest) -> Option<IpAddr> {
    request.peer_addr().map(|peer| peer.ip())
}

/// Such as `https://arena.example.org`.
pub fn origin(request: &HttpRequest) -> String {
    let connection = request.connection_info();
    format!("{}://{}", connection.scheme(), connection.host())
}

fn last_in(list: &str) -> &str {
    list.rsplit(',').next().unwrap_or_default().trim()
}

/// The port is 0 unless the proxy gave one.
fn address_in(text: &str) -> Option<SocketAddr> {
    let text = text.trim();
    let address = text.parse().or_else(|_| text.parse().map(|host| SocketAddr::new(host, 0))).ok()?;
    Some(SocketAddr::new(address.ip().to_canonical(), address.port()))
}

#[test]
fn only_a_trusted_proxy_is_believed_and_only_as_far_as_it_knows() {
    let proxies = ["127.0.0.1", "10.0.0.0/8"].map(|text| text.parse().unwrap());
    let seen = |peer: &str, hops: &[&str]| {
        let mut request = actix_web::test::TestRequest::default()
            .peer_addr(peer.parse().unwrap())
            .insert_header(("host", "inner"))
            .insert_header((FORWARDED, "for=192.0.2.66;host=forged;proto=ftp"))
            .insert_header((X_FORWARDED_HOST, "forged, outer:8443"))
            .insert_header((X_FORWARDED_PROTO, "HTTPS"));
        for line in hops {
            request = request.append_header((X_FORWARDED_FOR, *line));
        }
        let mut request = request.to_srv_request();
        apply_forwarded_headers(request.head_mut(), &proxies);
        format!("{} {}", request.peer_addr().unwrap(), origin(request.request()))
    };
    assert_eq!(seen("192.0.2.1:5", &["192.0.2.2"]), "192.0.2.1:5 http://inner");
    for (peer, hops, visitor) in [
        ("127.0.0.1:5", &["192.0.2.2"][..], "192.0.2.2:0"),
        ("[::ffff:127.0.0.1]:5", &["192.0.2.66, 192.0.2.2:7, 10.1.1.1"], "192.0.2.2:7"),
        ("127.0.0.1:5", &["10.0.0.66", "2001:db8::1"], "[2001:db8::1]:0"),
        ("127.0.0.1:5", &["192.0.2.66, unknown"], "127.0.0.1:5"),
        ("127.0.0.1:5", &[], "127.0.0.1:5"),
    ] {
        assert_eq!(seen(peer, hops), format!("{visitor} https://outer:8443"));
    }
}
