//! A link to a table or a tournament, for another device.

use std::net::{IpAddr, SocketAddr};

use actix_web::http::Uri;
use qrcodegen::{QrCode, QrCodeEcc};
use serde_json::{Value, json};

/// `origin` is where the page was asked for. If only this machine can reach that, the link uses `lan_address`.
pub fn origin_for_others(origin: &str, lan_address: Option<SocketAddr>) -> String {
    match lan_address {
        Some(address) if is_local(origin) => format!("http://{address}"),
        _ => origin.to_owned(),
    }
}

pub fn values(origin: &str, lan_address: Option<SocketAddr>, path: &str) -> Value {
    let origin = origin_for_others(origin, lan_address);
    let link = format!("{origin}{path}");
    let qr = QrCode::encode_text(&link, QrCodeEcc::Medium).ok().map(|qr| {
        let modules = (0..qr.size()).flat_map(|y| (0..qr.size()).map(move |x| (x, y)));
        let dark = modules.filter(|&(x, y)| qr.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z"));
        json!({"size": qr.size(), "path": dark.collect::<String>()})
    });
    json!({"link": link, "qr": qr, "is_local": is_local(&origin)})
}

fn is_local(origin: &str) -> bool {
    let Ok(origin) = origin.parse::<Uri>() else { return false };
    let host = origin.host().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback() || address.is_unspecified())
}

#[test]
fn a_link_leaves_this_machine_if_it_can() {
    let lan = Some(SocketAddr::from(([192, 168, 1, 7], 8080)));
    for origin in [
        "http://localhost:8080",
        "http://127.0.0.1",
        "http://[::1]:8080",
        "http://[::1]",
        "http://0.0.0.0:80",
    ] {
        assert_eq!(values(origin, lan, "/abc")["link"], "http://192.168.1.7:8080/abc");
        assert_eq!(
            (&values(origin, lan, "/abc")["is_local"], &values(origin, None, "/abc")["is_local"]),
            (&json!(false), &json!(true))
        );
    }
    assert_eq!(values("https://arena.example", lan, "/abc")["link"], "https://arena.example/abc");
}
