//! From a game in play to its record, and back.

use std::time::Duration;

use arena_referee::{Action, Bank, Choice, Event, Referee, Refusal, Seat, Span, Terms, TimeControl};
use arena_rules::Color;

use crate::{Clock, Record, Start, Swap2Answer, Swap2Turn, Transcript};

impl Record {
    /// All that the referee knows: the caller adds the names, and what the players reported.
    pub fn of(referee: &Referee) -> Record {
        let (terms, verdict) = (referee.terms(), referee.verdict());
        let clocks = Color::BOTH.map(|color| referee.seat_of(color)).map(|seat| {
            let left = referee.bank(seat).map(|left| Span(Duration::from_micros(left.as_micros() as u64)));
            Clock { control: terms.time[seat.index()], left }
        });
        Record {
            clocks: (terms.time != [TimeControl::default(); 2]).then_some(clocks),
            move_limit: terms.move_limit,
            start: Start::of(referee.start()),
            transcript: transcript(referee),
            result: verdict.map(|verdict| verdict.result),
            ending: verdict.map(|verdict| verdict.ending),
            ..Record::new(referee.start().variant())
        }
    }

    /// A referee at the record's last position, whose first seat is the record's Black. Each bank holds what
    /// was left of it, the moves so far cannot be taken back, and a result that is not on the board is set aside.
    pub fn resume(&self) -> Result<Referee, Refusal> {
        let Transcript { moves, swap2, .. } = &self.transcript;
        let is_in_swap2 = swap2.is_some() && self.transcript.choice().is_none();
        let is_placing_two = is_in_swap2 && swap2.as_ref().is_some_and(|turns| turns.len() == 2);
        let (given, later) = moves.split_at(if is_placing_two { moves.len().min(3) } else { moves.len() });
        let mut time = self.clocks.map_or_else(Default::default, |clocks| clocks.map(resumed));
        let placed = later.iter().filter_map(|entry| entry.point()).map(Action::Move);
        let again: Vec<_> =
            is_placing_two.then_some(Action::Choose(Choice::PlaceTwo)).into_iter().chain(placed).collect();
        // Each of these earns its increment again.
        if let Some(Bank { initial, increment }) = &mut time[Seat::Second.index()].bank {
            initial.0 = initial.0.saturating_sub(increment.0 * again.len() as u32);
        }
        let terms = Terms { black: Seat::First, time, move_limit: self.move_limit, swap2: is_in_swap2 };
        let mut referee =
            Referee::new(self.start_position(), given, terms).map_err(|illegal| illegal.cause)?;
        for action in again {
            referee.act(Seat::Second, action, Duration::ZERO)?;
        }
        Ok(referee)
    }
}

fn resumed(Clock { control, left }: Clock) -> TimeControl {
    let bank = control.bank.map(|bank| Bank { initial: left.unwrap_or(bank.initial), ..bank });
    TimeControl { bank, ..control }
}

fn transcript(referee: &Referee) -> Transcript {
    let turn = |answer| Swap2Turn { answer, micros: 0, by_default: false };
    let has_three = referee.moves().len() >= 3;
    let mut turns = Vec::from_iter(has_three.then_some(turn(Swap2Answer::PlaceThree)));
    let mut micros = Vec::new();
    for event in referee.events() {
        match *event {
            Event::Moved { used, .. } => micros.push(used.as_micros().try_into().unwrap_or(u32::MAX)),
            Event::TookBack { kept } => micros.truncate(kept),
            Event::Chose(_, Choice::Black) => turns.push(turn(Swap2Answer::Black)),
            Event::Chose(_, Choice::White) => turns.push(turn(Swap2Answer::White)),
            Event::Chose(_, Choice::PlaceTwo) => turns.push(turn(Swap2Answer::PlaceTwo)),
            _ => {}
        }
    }
    let (moves, swap2) = (referee.moves().to_vec(), referee.terms().swap2.then_some(turns));
    Transcript { moves, micros, swap2, ..Transcript::default() }
}
