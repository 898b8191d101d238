//! The values of settings, from their text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use arena_referee::{Bank, Span};
use toml::Value;

const MAX_NAME_CHARS: usize = 100;

pub(super) fn unknown_key(key: &str, keys: &[&str]) -> String {
    let typed: String = key.to_lowercase().chars().take(40).collect();
    let nearest = keys.iter().map(|known| (strsim::damerau_levenshtein(&typed, known), known)).min();
    match nearest {
        Some((0..=2, known)) => format!("there is no such key; did you mean `{known}`?"),
        _ => format!("there is no such key; the keys are {}", keys.join(", ")),
    }
}

/// A number may be written with or without quotes.
pub(super) fn text_of(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(_) | Value::Float(_) | Value::Datetime(_) | Value::Boolean(_) => Ok(value.to_string()),
        _ => Err(format!("write text in quotes or a number, not a TOML {}", value.type_str())),
    }
}

pub(super) fn name(text: &str) -> Result<String, String> {
    let is_fit = (1..=MAX_NAME_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control);
    is_fit
        .then(|| text.to_owned())
        .ok_or_else(|| format!("a name is one line of 1 to {MAX_NAME_CHARS} characters"))
}

pub(super) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

pub(super) fn number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from {} to {}", range.start(), range.end()))
}

pub(super) fn decimal(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.replace('−', "-").parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{text}` is not a number from {} to {}", range.start(), range.end()))
}

/// One of some words, in any letter case, and with or without the signs between their parts.
pub(super) fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let plain = |word: &str| word.to_lowercase().replace([' ', '_', '-'], "");
    let found = choices.iter().find(|(word, _)| plain(word) == plain(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        format!("`{text}` is none of the choices; use {}", words.join(" or "))
    })
}

pub(super) fn above_zero(span: Span) -> Result<Span, String> {
    if span.0.is_zero() { Err("a bot needs some time; write at least 1us".into()) } else { Ok(span) }
}

pub(super) fn bank(text: &str) -> Result<Bank, String> {
    parsed(text).and_then(|bank: Bank| above_zero(bank.initial).and(Ok(bank)))
}

/// A size of 1 MiB or more, in MiB. MB and GB mean MiB and GiB, as they do in Gomocup's rules.
pub fn mebibytes(text: &str, most_gib: u32) -> Result<u32, String> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let scale = match unit.trim().to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(1),
        "g" | "gb" | "gib" => Some(1024),
        _ => None,
    };
    let size = text[..text.len() - unit.len()]
        .parse::<u32>()
        .ok()
        .zip(scale)
        .and_then(|(count, scale)| count.checked_mul(scale));
    size.filter(|size| (1..=most_gib << 10).contains(size))
        .ok_or_else(|| format!("`{text}` is not a size from 1MiB to {most_gib}GiB; write one such as 350MiB"))
}
