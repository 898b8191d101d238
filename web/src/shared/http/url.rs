//! Writing queries and parts of addresses.

use actix_web::HttpRequest;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

/// `?a=1&b=2`, without the fields that are null.
pub fn query_string(fields: &impl Serialize) -> String {
    let fields = json!(fields);
    let given = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let pairs = given.map(|(name, value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("{name}={}", encoded(&text))
    });
    format!("?{}", pairs.collect::<Vec<_>>().join("&"))
}

/// The request's query, ready for one more parameter.
pub fn query_without(request: &HttpRequest, name: &str) -> String {
    let kept = request
        .query_string()
        .split('&')
        .filter(|part| !part.is_empty() && part.split('=').next() != Some(name));
    kept.map(|part| format!("{part}&")).collect()
}

/// For a part of a path, or a parameter's value.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[test]
fn text_stays_text_in_a_query() {
    assert_eq!(query_string(&json!({"find": "a&b=#", "page": 2, "sort": null})), "?find=a%26b%3D%23&page=2");
}
