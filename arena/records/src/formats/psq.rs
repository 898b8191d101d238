//! Piskvork's format: a header, a line `x,y,ms` for each stone, and then perhaps two names, a closing code,
//! and Gomocup's `result,league`.

use std::fmt::Write;
use std::time::Duration;

use arena_referee::{Ending, GameResult};
use arena_rules::{Color, Game, Point};
use arena_text::LineCounter;

use crate::reading::collector::Collector;
use crate::reading::draft::{Draft, Rule, rule_name};
use crate::reading::text::{self, one_line, strip_prefix_in_any_case};
use crate::{Assumed, Expected, ReadCause, ReadError, Record, Remark, about};

const HEADER: &str = "Piskvorky";
/// The closing code of a game that a tournament's manager ended.
const ENDED: i32 = -1;
/// Gomocup draws Renju at so many stones, and Piskvork any game at so many empty points.
const RENJU_STONES: usize = 200;
const LAST_POINTS: usize = 25;
const UNKNOWN_LEAGUE: &str = "Unknown";

pub(crate) fn is_header(line: &str) -> bool {
    strip_prefix_in_any_case(line.trim_start(), HEADER)
        .is_some_and(|rest| rest.trim_start().starts_with(|letter: char| letter.is_ascii_digit()))
}

pub(crate) fn is_move(line: &str) -> bool {
    numbers(line).is_some()
}

/// A manager's clock may run backwards a little.
fn numbers(line: &str) -> Option<([u8; 2], Option<i64>)> {
    let mut fields = line.trim().split(',').map(str::trim);
    let point = [fields.next()?.parse().ok()?, fields.next()?.parse().ok()?];
    let millis = fields.next().filter(|field| !field.is_empty()).map(str::parse).transpose().ok()?;
    fields.all(str::is_empty).then_some((point, millis))
}

pub(crate) fn read(text: &str, collector: &mut Collector) -> Result<(), ReadError> {
    let mut headers =
        arena_text::lines(text).filter(|(_, line)| is_header(line)).map(|(offset, _)| offset).peekable();
    let begins_with_moves = text.trim_start().lines().next().is_some_and(is_move);
    let bare = (begins_with_moves || headers.peek().is_none()).then_some(0);
    let mut counter = LineCounter::new(text);
    text::pieces(text, bare.into_iter().chain(headers)).try_for_each(|game| {
        let line = counter.of(game);
        collector.add(Some(line), draft(game, line))
    })
}

fn draft(text: &str, first_line: usize) -> Result<Draft, ReadError> {
    let mut lines =
        text.lines().map(str::trim).zip(first_line..).filter(|(line, _)| !line.is_empty()).peekable();
    let mut draft = Draft::default();
    let mut colors = Color::BOTH;
    match lines.next_if(|(line, _)| is_header(line)) {
        Some((header, _)) => {
            let mut fields = header[HEADER.len()..].split(',');
            let size = fields.next().and_then(|size| size.split_once(['x', 'X', '×']));
            let (width, height) = size.ok_or_else(|| ReadCause::unreadable(header, Expected::PsqHeader))?;
            draft.size(width, height)?;
            // The names go by seat, and this says which seat began.
            if fields.nth(1).is_some_and(|seat| seat.trim() == "1") {
                colors.reverse();
            }
        }
        None => draft.remarks.push(Remark::NoHeader),
    }
    let mut has_times = false;
    while let Some(((line, number), ([x, y], millis))) =
        lines.peek().and_then(|&it| Some(it).zip(numbers(it.0)))
    {
        lines.next();
        // Half of `12,13,500` would pass for another point.
        if has_times && millis.is_none() && lines.peek().is_none() && !line.ends_with(',') {
            return Err(ReadCause::CutShort.at(number));
        }
        has_times = millis.is_some();
        let point = x.checked_sub(1).zip(y.checked_sub(1)).map(|(column, row)| Point::new(column, row));
        draft.push(point.ok_or_else(|| ReadCause::unreadable(line, Expected::PsqMove).at(number))?.into())?;
        draft.time(Duration::from_millis(millis.unwrap_or(0).max(0) as u64));
    }
    footer(&lines.take(5).collect::<Vec<_>>(), colors, &mut draft)?;
    Ok(draft)
}

fn footer(lines: &[(&str, usize)], colors: [Color; 2], draft: &mut Draft) -> Result<(), ReadError> {
    let code = |line: &str| line.trim_end_matches(',').parse::<i32>().ok();
    let (names, rest) = lines.split_at(lines.iter().take(2).take_while(|(line, _)| is_name(line)).count());
    let closing = rest.first().and_then(|(line, _)| code(line));
    let rest = &rest[usize::from(closing.is_some())..];
    let stated = rest.first().filter(|_| closing.is_some()).and_then(|(line, _)| {
        line.split_once(',').filter(|(result, _)| matches!(result.trim(), "0" | "1" | "2") && !is_move(line))
    });
    if let Some(&stray) = rest.get(usize::from(stated.is_some())) {
        // What was taken for a name is a damaged move if more follows than a footer has.
        let (line, number) = if closing.is_none() { lines[0] } else { stray };
        let expected = if closing.is_none() { Expected::PsqMove } else { Expected::Nothing };
        return Err(ReadCause::unreadable(line, expected).at(number));
    }
    match names {
        [(first, _), (second, _)] => {
            colors.into_iter().zip([first, second]).for_each(|(color, name)| draft.name(color, name))
        }
        [(line, number)] if closing.is_some() => {
            return Err(ReadCause::unreadable(line, Expected::PsqMove).at(*number));
        }
        _ => {}
    }
    let stones = draft.moves().len();
    let Some((result, league)) = stated else {
        let points = draft.size.map_or(0, |size| usize::from(size).pow(2));
        let may_be_drawn = stones == RENJU_STONES || stones + LAST_POINTS >= points;
        draft.is_decided = closing == Some(ENDED) && !names.is_empty() && !may_be_drawn;
        draft.remarks.push(Remark::NoResult);
        return Ok(());
    };
    draft.rule = Rule::named(league)?.unwrap_or(draft.rule);
    if league.trim() != UNKNOWN_LEAGUE {
        draft.about(about::EVENT, league);
    }
    // 1 and 2 count from whoever moved first after the opening, whose length the file does not give.
    draft.is_decided = result.trim() != "0";
    if !draft.is_decided {
        draft.record.result = Some(GameResult::Draw);
        let is_at_limit = stones == RENJU_STONES && draft.rule == Rule::Stated(Game::Renju);
        draft.record.ending = is_at_limit.then_some(Ending::MoveLimit);
    }
    Ok(())
}

/// It does not begin with a number that stands alone, as a move, a code and a result do.
fn is_name(line: &str) -> bool {
    line.split(',').next().is_some_and(|first| first.trim().parse::<i64>().is_err())
}

pub(crate) fn write(record: &Record) -> String {
    let (transcript, position) = (&record.transcript, record.position());
    let mut text = format!("{HEADER} {0}x{0}, 11:11, 0\r\n", record.variant.size());
    for (ply, point) in transcript.moves.iter().filter_map(|entry| entry.point()).enumerate() {
        let millis = transcript.micros.get(ply).map_or(0, |&micros| (u64::from(micros) + 500) / 1000);
        let _ = write!(text, "{},{},{millis}\r\n", point.column + 1, point.row + 1);
    }
    for name in [&record.black, &record.white].map(|name| one_line(name)) {
        let _ = match name.trim() {
            "" => write!(text, "?\r\n"),
            name if is_name(name) && !is_header(name) => write!(text, "{name}\r\n"),
            name => write!(text, "\"{name}\"\r\n"),
        };
    }
    let result = match record.result.map(GameResult::winner) {
        Some(None) => 0,
        Some(Some(winner)) if position.outcome().is_some() || winner != position.to_move() => {
            if winner == record.color_at(transcript.opening.into()) { 1 } else { 2 }
        }
        // A loss by the side that is not to move would be read as its win.
        _ => return text + "0\r\n",
    };
    text + &format!("{ENDED}\r\n{result},{}\r\n", league(record))
}

/// The only place that PSQ has for the rule.
fn league(record: &Record) -> String {
    let game = record.variant.game();
    let names_rule = |event: &&String| Rule::named(event) == Ok(Some(Rule::Stated(game))) && is_name(event);
    match record.about.get(about::EVENT).filter(names_rule) {
        _ if record.assumed.contains(&Assumed::Game) => UNKNOWN_LEAGUE.into(),
        Some(event) => one_line(event),
        None => rule_name(game).into(),
    }
}
