//! Summing up measurements, and printing them.

use std::fmt;

const LINE_WIDTH: usize = 108;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    pub fn holds_for(self, value: f64) -> bool {
        match self {
            Target::AtLeast(least) => value >= least,
            Target::AtMost(most) => value <= most,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::AtLeast(least) => write!(f, "at least {least}"),
            Target::AtMost(most) => write!(f, "at most {most}"),
        }
    }
}

/// The least value that so many percent of them do not pass. Of none, it is NaN, which meets no target.
pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((values.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

pub fn median(values: Vec<f64>) -> f64 {
    percentile(values, 50)
}

pub fn method(text: &str) {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if line.len() + word.len() > LINE_WIDTH {
            println!("{}", std::mem::take(&mut line).trim_end());
        }
        line.extend([word, " "]);
    }
    println!("{}", line.trim_end());
}

/// Prints a figure that has no target of its own.
pub fn show(what: &str, value: f64, unit: &str) {
    println!("{}", line(what, value, unit).trim_end());
}

pub fn line(what: &str, value: f64, unit: &str) -> String {
    let decimals = match value {
        _ if value.fract() == 0.0 => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("  {what:52}{value:>10.decimals$} {unit:10}")
}

#[test]
fn a_percentile_is_the_nearest_rank() {
    let values = || (1..=200).rev().map(f64::from).collect();
    assert_eq!([50, 95, 99, 100].map(|percent| percentile(values(), percent)), [100.0, 190.0, 198.0, 200.0]);
    assert_eq!(median(vec![9.0, 1.0, 5.0]), 5.0);
    assert!(!Target::AtMost(1.0).holds_for(median(Vec::new())));
}
