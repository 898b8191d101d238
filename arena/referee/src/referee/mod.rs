mod offers;
mod swap2;

use std::time::Duration;

use arena_rules::{Color, IllegalInList, Move, Point, Position};

use crate::clock::Clock;
use crate::{Action, Ending, Event, GameResult, Offer, Refusal, Seat, TimeControl, Verdict};
pub use swap2::{Choice, Swap2};

/// What is agreed before a game.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// In Swap2, the seat that places the first stones.
    pub black: Seat,
    /// For the first seat, then the second.
    pub time: [TimeControl; 2],
    /// The game is drawn when its move list is this long, though never before the colours are settled.
    pub move_limit: Option<u16>,
    pub swap2: bool,
}

/// One game. All times count from its start.
#[derive(Clone, Debug)]
pub struct Referee {
    terms: Terms,
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The position before each move. It is kept only once there has been an undo, so that bots' games
    /// pay nothing for it, and many undos no more than as many moves.
    earlier: Vec<Position>,
    /// How many moves belong to the opening, and cannot be taken back.
    fixed_moves: usize,
    swap2: Option<Swap2>,
    clocks: [Clock; 2],
    /// Put off by the length of each pause.
    turn_began: Duration,
    paused_at: Option<Duration>,
    offer: Option<(Seat, Offer)>,
    /// What each seat has asked for in vain since the last move.
    declined: Vec<(Seat, Offer)>,
    events: Vec<Event>,
}

impl Referee {
    pub fn new(start: Position, opening: &[Move], terms: Terms) -> Result<Referee, IllegalInList> {
        let mut position = start.clone();
        let moves = position.play_all(opening)?;
        let mut referee = Referee {
            terms,
            start,
            position,
            earlier: Vec::new(),
            fixed_moves: moves.len(),
            swap2: terms.swap2.then(|| Swap2::PlaceThree.after(moves.len())),
            clocks: terms.time.map(Clock::new),
            turn_began: Duration::ZERO,
            paused_at: None,
            offer: None,
            declined: Vec::new(),
            events: moves.iter().map(|&entry| Event::Moved { entry, used: Duration::ZERO }).collect(),
            moves,
        };
        referee.end_if_decided();
        Ok(referee)
    }

    /// Its `black` follows a choice in Swap2.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn start(&self) -> &Position {
        &self.start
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

    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.terms.black } else { !self.terms.black }
    }

    /// Whose clock runs. In Swap2, that seat places stones of both colours.
    pub fn seat_to_move(&self) -> Seat {
        self.seat_of(self.swap2.map_or(self.position.to_move(), Swap2::actor))
    }

    /// The longest that the present move may take. Taking exactly this long is in time.
    pub fn allowance(&self) -> Option<Duration> {
        self.clocks[self.seat_to_move().index()].allowance()
    }

    /// What the seat's bank held when the present turn began, or when the game ended.
    pub fn bank(&self, seat: Seat) -> Option<Duration> {
        self.clocks[seat.index()].bank
    }

    /// All the time that the seat had taken by then.
    pub fn used(&self, seat: Seat) -> Duration {
        self.clocks[seat.index()].used
    }

    /// When the present turn would have begun, had there been no pause in it.
    pub fn turn_began(&self) -> Duration {
        self.turn_began
    }

    pub fn paused_at(&self) -> Option<Duration> {
        self.paused_at
    }

    /// The last moment at which the side to move is in time, while its clock runs.
    pub fn deadline(&self) -> Option<Duration> {
        let is_running = self.verdict().is_none() && self.paused_at.is_none();
        self.allowance().filter(|_| is_running).map(|allowed| self.turn_began + allowed)
    }

    /// Applies an action and returns the events that it caused. If the side to move is out of time
    /// by `now`, that ends the game, whatever the action.
    pub fn act(&mut self, seat: Seat, action: Action, now: Duration) -> Result<&[Event], Refusal> {
        if self.verdict().is_some() {
            return Err(Refusal::GameOver);
        }
        let first_new = self.events.len();
        match action {
            _ if self.deadline().is_some_and(|deadline| now > deadline) => {
                self.lose(self.seat_to_move(), Ending::Time, now)
            }
            Action::Flag => return Err(Refusal::TimeLeft),
            Action::Move(point) => self.play(seat, point, now)?,
            Action::Choose(choice) => self.choose(seat, choice, now)?,
            Action::Resign => self.lose(seat, Ending::Resign, now),
            Action::Forfeit(fault) => self.lose(seat, fault.into(), now),
            Action::Offer(offer) => self.ask(seat, offer, now)?,
            Action::Accept(offer) => self.accept(seat, offer, now)?,
            Action::Decline(offer) => self.decline(seat, offer)?,
            Action::Grant(offer) => self.grant(seat, offer, now)?,
        }
        Ok(&self.events[first_new..])
    }

    fn check_turn(&self, seat: Seat) -> Result<(), Refusal> {
        match self.paused_at {
            Some(_) => Err(Refusal::Paused),
            None if seat != self.seat_to_move() => Err(Refusal::NotYourTurn),
            None => Ok(()),
        }
    }

    fn play(&mut self, seat: Seat, point: Point, now: Duration) -> Result<(), Refusal> {
        self.check_turn(seat)?;
        if self.swap2.is_some_and(Swap2::is_choice) {
            return Err(Refusal::ChooseFirst);
        }
        let (color, before) = (self.position.to_move(), self.earlier.first().map(|_| self.position.clone()));
        self.position.play(point)?;
        let used = self.finish_turn(seat, now);
        self.record(point.into(), used);
        if self.position.to_move() == color {
            self.record(Move::Pass, Duration::ZERO);
        }
        if let Some(before) = before {
            self.earlier.resize(self.moves.len(), before);
        }
        self.swap2 = self.swap2.map(|stage| stage.after(self.moves.len()));
        self.end_if_decided();
        Ok(())
    }

    /// Returns the time that the turn took.
    fn finish_turn(&mut self, seat: Seat, now: Duration) -> Duration {
        let used = self.charge(seat, now);
        self.clocks[seat.index()].add_increment();
        self.lapse_offers_by_move_of(seat);
        used
    }

    /// Charges the seat for the present turn so far, and returns how much that is.
    fn charge(&mut self, seat: Seat, now: Duration) -> Duration {
        let used = self.paused_at.unwrap_or(now).saturating_sub(self.turn_began);
        self.turn_began += used;
        self.clocks[seat.index()].charge(used);
        used
    }

    fn record(&mut self, entry: Move, used: Duration) {
        self.moves.push(entry);
        self.events.push(Event::Moved { entry, used });
    }

    fn end_if_decided(&mut self) {
        if let Some(outcome) = self.position.outcome() {
            self.events.push(Event::Ended(outcome.into()));
        } else if self.swap2.is_none()
            && self.terms.move_limit.is_some_and(|limit| self.moves.len() >= limit.into())
        {
            self.end(GameResult::Draw, Ending::MoveLimit, self.turn_began);
        }
    }

    fn lose(&mut self, loser: Seat, ending: Ending, now: Duration) {
        self.end(GameResult::win_for(!self.color_of(loser)), ending, now);
    }

    fn end(&mut self, result: GameResult, ending: Ending, now: Duration) {
        self.charge(self.seat_to_move(), self.deadline().map_or(now, |deadline| deadline.min(now)));
        self.events.push(Event::Ended(Verdict { result, ending }));
    }
}
