//! One game between two bots: the sandbox answers, and the referee decides.

use std::time::Duration;

use arena_referee::{Action, ClockKind, Event, Fault, Referee, Refusal, Seat, Terms};
use arena_rules::{Illegal, IllegalInList, Move, Point, Position};
use arena_sandbox::{Failure, HostFault, Player, Program, Reply};
use arena_sdk::wire::{Clocks, Decision, Request, Start};

use crate::{Conditions, Fixture, GameRecord, Note, Transcript};

/// What each bot may log in one game. The log of a move that loses by a fault is kept regardless.
const LOG_BYTES_PER_GAME: usize = 64 << 10;

const LOG_CUT: &[u8] = b"\n[the log is full for this game]\n";

pub struct Game {
    conditions: Conditions,
    start: Start,
    referee: Referee,
    /// Black has the first seat.
    seats: [BotSeat; 2],
    now: Duration,
    transcript: Transcript,
    packed_moves: Vec<u8>,
    reason: Option<String>,
}

struct BotSeat {
    player: Player,
    seed: u64,
    log_room: usize,
}

/// One bot's turn, as judged.
pub struct Turn {
    /// A legal move, or how the bot lost.
    pub answer: Result<Point, Failure>,
    pub used: Duration,
}

impl Game {
    /// Programs and seeds are Black's, then White's.
    pub fn new(
        conditions: Conditions,
        start: Position,
        opening: &[Move],
        programs: [&Program; 2],
        seeds: [u64; 2],
    ) -> Result<Game, IllegalInList> {
        let terms = Terms {
            black: Seat::First,
            time: [conditions.time; 2],
            move_limit: conditions.move_limit,
            swap2: false,
        };
        let seats = Seat::BOTH.map(Seat::index).map(|seat| BotSeat {
            player: Player::new(programs[seat], conditions.startup_time.0),
            seed: seeds[seat],
            log_room: LOG_BYTES_PER_GAME,
        });
        let mut game = Game {
            conditions,
            start: Start::of(&start),
            referee: Referee::new(start, opening, terms)?,
            seats,
            now: Duration::ZERO,
            transcript: Transcript::default(),
            packed_moves: Vec::new(),
            reason: None,
        };
        game.transcribe_events();
        game.transcript.opening = game.transcript.moves.len() as u16;
        Ok(game)
    }

    /// The game of this number in a tournament with this seed.
    pub fn scheduled(
        conditions: Conditions,
        seed: u64,
        number: u32,
        opening: &[Move],
        programs: [&Program; 2],
    ) -> Result<Game, HostFault> {
        Game::new(
            conditions,
            Position::new(conditions.variant),
            opening,
            programs,
            Fixture::seeds(seed, number),
        )
        .map_err(|error| HostFault::Runtime(format!("in the opening, {error}")))
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Plays to the end, showing `watch` the game before each move.
    pub fn play(mut self, mut watch: impl FnMut(&Transcript)) -> Result<GameRecord, HostFault> {
        loop {
            if let Some(verdict) = self.referee.verdict() {
                return Ok(GameRecord { transcript: self.transcript, verdict, reason: self.reason });
            }
            watch(&self.transcript);
            self.turn()?;
        }
    }

    /// Has the side to move take its turn, in a game that is not over.
    pub fn turn(&mut self) -> Result<Turn, HostFault> {
        let seat = self.referee.seat_to_move();
        let Reply { answer, used, report, mut log } = self.ask(seat)?;
        let answer = match answer {
            Ok(point) => self.submit(seat, point, used)?,
            Err(failure) => Err(failure),
        };

        let log_room = &mut self.seats[seat.index()].log_room;
        if answer.is_ok() {
            let is_cut_here = *log_room > 0 && log.len() >= *log_room;
            log.truncate(*log_room);
            *log_room -= log.len();
            log.extend(if is_cut_here { LOG_CUT } else { b"" });
        }
        let ply = self.transcript.moves.len() as u16;
        let note = Note { ply, evaluation: report.evaluation, depth: report.depth, line: report.line, log };
        if note.has_report() || !note.log.is_empty() {
            self.transcript.notes.push(note);
        }

        if let Err(failure) = &answer {
            self.reason = Some(failure.deed.clone());
            // The clock stands still, so that the ending names the fault and not the time.
            self.referee.act(seat, Action::Forfeit(failure.fault), self.now).map_err(unexpected)?;
        }
        self.transcribe_events();
        Ok(Turn { answer, used })
    }

    fn ask(&mut self, seat: Seat) -> Result<Reply, HostFault> {
        let (referee, bot) = (&self.referee, &mut self.seats[seat.index()]);
        let request = Request {
            decision: Decision::Move,
            color: referee.color_of(seat),
            seed: bot.seed,
            clocks: Clocks {
                real_time: self.conditions.clock == ClockKind::Real,
                allowance: referee.allowance().unwrap_or(Conditions::DEFAULT_MOVE_TIME.0),
                bank: referee.bank(seat),
                opponent_bank: referee.bank(!seat),
                increment: self.conditions.time.bank.map_or(Duration::ZERO, |bank| bank.increment.0),
            },
            memory_limit: u64::from(self.conditions.memory_mib) << 20,
            move_limit: self.conditions.move_limit,
            start: self.start.clone(),
            moves: &self.packed_moves,
        };
        bot.player.choose(&request, referee.position())
    }

    /// Puts a bot's move to the referee. One that is refused as illegal is the bot's failure.
    fn submit(
        &mut self,
        seat: Seat,
        point: Point,
        used: Duration,
    ) -> Result<Result<Point, Failure>, HostFault> {
        match self.referee.act(seat, Action::Move(point), self.now + used) {
            Ok(_) => {
                self.now += used;
                Ok(Ok(point))
            }
            Err(Refusal::Illegal(cause)) => {
                let fault =
                    if let Illegal::Forbidden(_) = cause { Fault::Forbidden } else { Fault::IllegalMove };
                Ok(Err(Failure { fault, deed: format!("played {point}, but {cause}") }))
            }
            Err(refusal) => Err(unexpected(refusal)),
        }
    }

    /// Between bots, every event but the last is a move.
    fn transcribe_events(&mut self) {
        for event in &self.referee.events()[self.transcript.moves.len()..] {
            if let Event::Moved { entry, used } = *event {
                self.transcript.moves.push(entry);
                self.transcript.micros.push(used.as_micros().try_into().unwrap_or(u32::MAX));
                self.packed_moves.extend(entry.to_bytes());
            }
        }
    }
}

fn unexpected(refusal: Refusal) -> HostFault {
    HostFault::Runtime(refusal.to_string())
}
