use std::ops::Not;
use std::time::Duration;

use arena_rules::{Color, Illegal, IllegalInList, Move, Point, Position};

use crate::clock::Clock;
use crate::{Ending, Fault, GameResult, TimeControl, Verdict};

/// A player's place at the table. Clocks belong to seats, whichever colour they play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }
}

/// What is agreed before a game.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub black: Seat,
    /// For the first seat, then the second.
    pub time: [TimeControl; 2],
    /// The game is drawn when its move list is this long.
    pub move_limit: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Point),
    Resign,
    /// Offers a draw, or accepts the opponent's offer. An offer lapses when the opponent moves.
    OfferDraw,
    /// Asks whether the side to move has run out of time.
    Flag,
    /// The host found this seat at fault.
    Forfeit(Fault),
}

/// An event's number is its index in [`Referee::events`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Opening moves and forced passes take no time.
    Moved {
        entry: Move,
        used: Duration,
    },
    DrawOffered(Seat),
    Ended(Verdict),
}

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("it is the other side's turn")]
    NotYourTurn,
    #[error("there is still time")]
    TimeLeft,
    #[error("the draw is already offered")]
    AlreadyOffered,
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// One game. All times count from its start.
#[derive(Clone, Debug)]
pub struct Referee {
    terms: Terms,
    position: Position,
    moves: Vec<Move>,
    clocks: [Clock; 2],
    turn_began: Duration,
    draw_offer: Option<Seat>,
    events: Vec<Event>,
}

impl Referee {
    pub fn new(mut position: Position, opening: &[Move], terms: Terms) -> Result<Referee, IllegalInList> {
        let moves = position.play_all(opening)?;
        let events = moves.iter().map(|&entry| Event::Moved { entry, used: Duration::ZERO }).collect();
        let clocks = terms.time.map(Clock::new);
        let mut referee =
            Referee { terms, position, moves, clocks, turn_began: Duration::ZERO, draw_offer: None, events };
        referee.end_if_decided();
        Ok(referee)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Some(&Event::Ended(verdict)) = self.events.last() { Some(verdict) } else { None }
    }

    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.terms.black { Color::Black } else { Color::White }
    }

    pub fn seat_to_move(&self) -> Seat {
        if self.position.to_move() == Color::Black { self.terms.black } else { !self.terms.black }
    }

    /// The longest that the present move may take. Taking exactly this long is in time.
    pub fn allowance(&self) -> Option<Duration> {
        self.clocks[self.seat_to_move().index()].allowance()
    }

    /// What the seat's bank held when the present turn began.
    pub fn bank(&self, seat: Seat) -> Option<Duration> {
        self.clocks[seat.index()].bank
    }

    /// Applies an action and returns the events that it caused. If the side to move is out of time
    /// by `now`, that ends the game, whatever the action.
    pub fn act(&mut self, seat: Seat, action: Action, now: Duration) -> Result<&[Event], Refusal> {
        if self.verdict().is_some() {
            return Err(Refusal::GameOver);
        }
        let first_new = self.events.len();
        let used = now.saturating_sub(self.turn_began);
        match action {
            _ if self.allowance().is_some_and(|allowed| used > allowed) => {
                self.lose(self.seat_to_move(), Ending::Time)
            }
            Action::Flag => return Err(Refusal::TimeLeft),
            Action::Move(point) => self.play(seat, point, used)?,
            Action::Resign => self.lose(seat, Ending::Resign),
            Action::Forfeit(fault) => self.lose(seat, fault.into()),
            Action::OfferDraw => self.offer_draw(seat)?,
        }
        Ok(&self.events[first_new..])
    }

    fn play(&mut self, seat: Seat, point: Point, used: Duration) -> Result<(), Refusal> {
        if seat != self.seat_to_move() {
            return Err(Refusal::NotYourTurn);
        }
        self.position.play(point)?;
        self.clocks[seat.index()].charge(used);
        self.turn_began += used;
        self.draw_offer.take_if(|offerer| *offerer != seat);
        self.record(point.into(), used);
        if self.seat_to_move() == seat {
            self.record(Move::Pass, Duration::ZERO);
        }
        self.end_if_decided();
        Ok(())
    }

    fn record(&mut self, entry: Move, used: Duration) {
        self.moves.push(entry);
        self.events.push(Event::Moved { entry, used });
    }

    fn offer_draw(&mut self, seat: Seat) -> Result<(), Refusal> {
        match self.draw_offer.replace(seat) {
            Some(offerer) if offerer == seat => return Err(Refusal::AlreadyOffered),
            Some(_) => self.end(GameResult::Draw, Ending::Agreed),
            None => self.events.push(Event::DrawOffered(seat)),
        }
        Ok(())
    }

    fn end_if_decided(&mut self) {
        if let Some(outcome) = self.position.outcome() {
            self.events.push(Event::Ended(outcome.into()));
        } else if self.terms.move_limit.is_some_and(|limit| self.moves.len() >= limit.into()) {
            self.end(GameResult::Draw, Ending::MoveLimit);
        }
    }

    fn lose(&mut self, loser: Seat, ending: Ending) {
        self.end(GameResult::win_for(!self.color_of(loser)), ending);
    }

    fn end(&mut self, result: GameResult, ending: Ending) {
        self.events.push(Event::Ended(Verdict { result, ending }));
    }
}
