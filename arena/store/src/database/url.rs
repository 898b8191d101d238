//! Takes the settings that tokio-postgres does not know out of a connection string, in either of libpq's forms.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

/// The rest of the text, and the values that these keys had in it.
pub(super) fn take_out(text: &str, keys: &[&'static str]) -> (String, HashMap<&'static str, String>) {
    let is_url = ["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme));
    let (head, settings, separator) = match query_start(text).filter(|_| is_url) {
        Some(start) => (&text[..start], text[start..].split('&').map(url_setting).collect(), "&"),
        None if is_url => (text, Vec::new(), ""),
        None => ("", keyword_settings(text), " "),
    };
    let (mut kept, mut taken) = (Vec::new(), HashMap::new());
    for Setting { written, key, value } in settings {
        match keys.iter().find(|&&wanted| wanted == key) {
            Some(&key) => drop(taken.insert(key, value)),
            None => kept.push(written),
        }
    }
    (format!("{head}{}", kept.join(separator)), taken)
}

struct Setting<'a> {
    written: &'a str,
    key: String,
    value: String,
}

/// A password may hold a question mark.
fn query_start(url: &str) -> Option<usize> {
    let host = url.find('@').unwrap_or(0);
    Some(host + url[host..].find('?')? + 1)
}

fn url_setting(written: &str) -> Setting<'_> {
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let (key, value) = written.split_once('=').unwrap_or_default();
    Setting { written, key: decode(key), value: decode(value) }
}

/// What cannot be read is left as the last, for the library to refuse.
fn keyword_settings(mut text: &str) -> Vec<Setting<'_>> {
    let mut settings = Vec::new();
    while let Some((key, after)) = text.split_once('=') {
        let (mut letters, mut value) = (after.trim_start().chars(), String::new());
        let is_quoted = letters.as_str().starts_with('\'') && letters.next().is_some();
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => value.extend(letters.next()),
                '\'' if is_quoted => break,
                _ if letter.is_whitespace() && !is_quoted => break,
                _ => value.push(letter),
            }
        }
        let (written, rest) = text.split_at(text.len() - letters.as_str().len());
        settings.push(Setting { written, key: key.trim().to_owned(), value });
        text = rest;
    }
    settings.push(Setting { written: text, key: String::new(), value: String::new() });
    settings
}

#[test]
fn both_forms_give_up_their_tls_settings_and_keep_the_rest() {
    for text in [
        "postgres://ada:a?sslmode=b&c@db/arena?sslrootcert=my%20ca.pem&port=5432&sslmode=verify-full",
        "postgresql://ada:a%3Fsslmode=b&c@db/arena?sslmode=disable&sslmode=verify-full&sslrootcert=my ca.pem&",
        "host=db sslmode = verify-full password='a?sslmode=b&c' sslrootcert='my ca.pem' dbname=arena",
        "sslrootcert=my\\ ca.pem password=a?sslmode=b&c dbname=arena host=db sslmode=verify-full",
    ] {
        let (rest, taken) = take_out(text, &["sslmode", "sslrootcert"]);
        assert_eq!([&taken["sslmode"], &taken["sslrootcert"]], ["verify-full", "my ca.pem"], "{text}");
        let config: tokio_postgres::Config = rest.parse().unwrap();
        assert_eq!(
            (config.get_password(), config.get_dbname()),
            (Some(&b"a?sslmode=b&c"[..]), Some("arena"))
        );
    }
}
