//! The Generic Game Format's moves, times and boards, which the NBoard protocol also uses.

use std::time::Duration;

use arena_rules::{Color, Move, Position, parse_obf};

pub fn write_move(entry: Move) -> String {
    entry.point().map_or("PA".into(), |point| point.to_string().to_uppercase())
}

pub fn read_move(text: &str) -> Option<Move> {
    if text.eq_ignore_ascii_case("pa") { Some(Move::Pass) } else { text.parse().ok() }
}

/// `[[HOURS:]MINUTES:]SECONDS`.
pub fn read_time(text: &str) -> Option<Duration> {
    let seconds =
        text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?))?;
    (0.0..1e7).contains(&seconds).then(|| Duration::from_micros((1e6 * seconds).round() as u64))
}

/// In whole seconds, of which there is at least one: 0 would mean no clock.
pub fn write_time(time: Duration) -> String {
    let seconds = time.as_secs().max(1);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Discs, as hundredths of one.
pub fn hundredths(text: &str) -> Option<i32> {
    text.parse::<f64>().ok().filter(|discs| discs.abs() < 1e6).map(|discs| (100.0 * discs).round() as i32)
}

/// The value of `BO`, as [`parse_obf`] returns it.
pub fn read_board(text: &str) -> Option<(Position, Color)> {
    text.trim().strip_prefix('8').filter(|cells| cells.len() < 1000).and_then(|cells| parse_obf(cells).ok())
}

pub fn write_board(position: &Position) -> String {
    let mark = |stone| match stone {
        Some(Color::Black) => '*',
        Some(Color::White) => 'O',
        None => '-',
    };
    let cells: String = position.variant().points().map(|point| mark(position.stone(point))).collect();
    format!("8 {cells} {}", mark(Some(position.to_move())))
}
