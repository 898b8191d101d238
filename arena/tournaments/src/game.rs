//! One game between two bots: they answer, and the referee decides.

use std::path::PathBuf;
use std::time::Duration;

use arena_players::{Failure, HostFault, Reply};
use arena_referee::{Action, ClockKind, Event, Fault, Referee, Refusal, Seat, Terms};
use arena_rules::{Color, Illegal, IllegalInList, Move, Point, Position};
use arena_sandbox::{MemoryBudget, Reservation};
use arena_sdk::wire::{Clocks, Decision, Request, Start};

use crate::{Conditions, Contestant, Fixture, GameRecord, LogRoom, Note, Side, Transcript};

/// What the machine provides for scheduled games.
#[derive(Clone)]
pub struct Host {
    pub memory: MemoryBudget,
    /// A folder for engines' conversations.
    pub transcripts: Option<PathBuf>,
}

pub struct Game {
    conditions: Conditions,
    start: Start,
    referee: Referee,
    /// Black has the first seat.
    seats: [(Side, LogRoom); 2],
    memory_kib: [u32; 2],
    now: Duration,
    transcript: Transcript,
    packed_moves: Vec<u8>,
    reason: Option<String>,
    /// After the seats, so that it is dropped after their memory.
    reservation: Option<Reservation>,
}

/// One bot's turn, as judged.
pub struct Turn {
    /// A legal move, or how the bot lost.
    pub answer: Result<Point, Failure>,
    pub used: Duration,
}

impl Game {
    /// The sides are Black, then White.
    pub fn new(
        conditions: Conditions,
        start: Position,
        opening: &[Move],
        sides: [Side; 2],
    ) -> Result<Game, IllegalInList> {
        let terms = Terms {
            black: Seat::First,
            time: sides.each_ref().map(|side| side.time),
            move_limit: conditions.move_limit,
            swap2: false,
        };
        let mut game = Game {
            conditions,
            start: Start::of(&start),
            referee: Referee::new(start, opening, terms)?,
            seats: sides.map(|side| (side, LogRoom::default())),
            memory_kib: [0; 2],
            now: Duration::ZERO,
            transcript: Transcript::default(),
            packed_moves: Vec::new(),
            reason: None,
            reservation: None,
        };
        game.transcribe_events();
        game.transcript.opening = game.transcript.moves.len() as u16;
        Ok(game)
    }

    /// The game of this number in a tournament with this seed. It waits until there is memory for both bots.
    pub fn scheduled(
        conditions: Conditions,
        seed: u64,
        number: u32,
        opening: &[Move],
        contestants: [&Contestant; 2],
        host: &Host,
    ) -> Result<Game, HostFault> {
        let reservation =
            host.memory.reserve(contestants.iter().map(|bot| bot.most_memory(&conditions)).sum())?;
        let seeds = Fixture::seeds(seed, number);
        let [black, white] = Color::BOTH.map(|color| {
            let (contestant, seed) = (contestants[color.index()], seeds[color.index()]);
            let name = || format!("{number}-{color}.txt");
            match &host.transcripts {
                Some(folder) => contestant.transcribed_side(&conditions, seed, &folder.join(name())),
                None => Ok(contestant.side(&conditions, seed)),
            }
        });
        let game = Game::new(conditions, Position::new(conditions.variant), opening, [black?, white?])
            .map_err(|error| HostFault::Runtime(format!("in the opening, {error}")))?;
        Ok(Game { reservation: Some(reservation), ..game })
    }

    pub fn memory_kib(&self) -> [u32; 2] {
        self.memory_kib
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
                let Game { transcript, reason, memory_kib, seats, reservation, .. } = self;
                drop((seats, reservation));
                return Ok(GameRecord { transcript, verdict, reason, memory_kib });
            }
            watch(&self.transcript);
            self.turn()?;
        }
    }

    /// Has the side to move take its turn, in a game that is not over.
    pub fn turn(&mut self) -> Result<Turn, HostFault> {
        let seat = self.referee.seat_to_move();
        let allowance = self.referee.allowance().unwrap_or(Conditions::DEFAULT_MOVE_TIME.0);
        let Reply { answer, used, memory, report, mut log } = self.ask(seat, allowance)?;
        // Charged as it is stored, so that the record alone gives both banks at every move.
        let used = Duration::from_micros(used.as_micros() as u64);
        self.memory_kib[seat.index()] = self.memory_kib[seat.index()].max((memory >> 10) as u32);
        let answer = match answer {
            // A player judges its own lateness, since it knows its tolerance.
            Ok(point) => self.submit(seat, point, used.min(allowance))?,
            Err(failure) => Err(failure),
        };
        if answer.is_ok() {
            self.seats[seat.index()].1.fit(&mut log);
        }
        let ply = self.transcript.moves.len() as u16;
        let note = Note { ply, evaluation: report.evaluation, depth: report.depth, line: report.line, log };
        if note.has_report() || !note.log.is_empty() {
            self.transcript.notes.push(note);
        }

        if let Err(failure) = &answer {
            self.reason = Some(failure.deed.clone());
            // The clock stands still, so that the ending names the fault and not the time.
            self.referee.act(seat, Action::Forfeit(failure.fault), self.now).map_err(HostFault::runtime)?;
        }
        self.transcribe_events();
        if let Some(micros) = self.transcript.micros.get_mut(usize::from(ply)) {
            *micros = used.as_micros().try_into().unwrap_or(u32::MAX);
        }
        Ok(Turn { answer, used })
    }

    fn ask(&mut self, seat: Seat, allowance: Duration) -> Result<Reply, HostFault> {
        let (referee, bot) = (&self.referee, &mut self.seats[seat.index()].0);
        let request = Request {
            decision: Decision::Move,
            color: referee.color_of(seat),
            seed: bot.seed,
            clocks: Clocks {
                real_time: self.conditions.clock == ClockKind::Real,
                allowance,
                bank: referee.bank(seat),
                opponent_bank: referee.bank(!seat),
                increment: bot.time.bank.map_or(Duration::ZERO, |bank| bank.increment.0),
            },
            memory_limit: self.conditions.memory_bytes(),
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
            Err(refusal) => Err(HostFault::runtime(refusal)),
        }
    }

    /// Between bots, every event but the last is a move.
    fn transcribe_events(&mut self) {
        for event in &self.referee.events()[self.transcript.moves.len()..] {
            if let Event::Moved { entry, .. } = *event {
                self.transcript.moves.push(entry);
                self.transcript.micros.push(0);
                self.packed_moves.extend(entry.to_bytes());
            }
        }
    }
}
