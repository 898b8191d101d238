//! One game between two bots: they answer, and the referee decides.

mod turns;

use std::path::PathBuf;
use std::time::Duration;

use arena_players::{Failure, HostFault};
use arena_referee::{Event, Referee, Seat, Terms};
use arena_rules::{IllegalInList, Move, Point, Position};
use arena_sandbox::{MemoryBudget, Reservation};
use arena_sdk::wire::Start;

use crate::{Conditions, Contestant, Fixture, GameRecord, LogRoom, Side, Transcript};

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
    /// The first is Black's, or in Swap2 the opener's.
    seats: [Seated; 2],
    now: Duration,
    transcript: Transcript,
    transcribed_events: usize,
    packed_moves: Vec<u8>,
    reason: Option<String>,
    fault_micros: Option<u32>,
    /// After the seats, so that it is dropped after their memory.
    reservation: Option<Reservation>,
}

struct Seated {
    side: Side,
    room: LogRoom,
    /// From a choice of colour, which has no move to go with.
    waiting_log: Vec<u8>,
    memory_kib: u32,
}

/// One bot's turn, as judged.
pub struct Turn {
    /// A legal move, or how the bot lost.
    pub answer: Result<Point, Failure>,
    pub used: Duration,
}

impl Game {
    /// The sides are Black, then White; in Swap2, the opener and the other. A given opening takes the place of Swap2.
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
            swap2: conditions.swap2 && opening.is_empty(),
        };
        let mut game = Game {
            conditions,
            start: Start::of(&start),
            referee: Referee::new(start, opening, terms)?,
            seats: sides.map(|side| Seated {
                side,
                room: LogRoom::default(),
                waiting_log: Vec::new(),
                memory_kib: 0,
            }),
            now: Duration::ZERO,
            transcript: Transcript { swap2: terms.swap2.then(Vec::new), ..Transcript::default() },
            transcribed_events: 0,
            packed_moves: Vec::new(),
            reason: None,
            fault_micros: None,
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
        let roles = if conditions.swap2 { ["opener", "responder"] } else { ["black", "white"] };
        let [first, second] = Seat::BOTH.map(Seat::index).map(|seat| {
            let (contestant, seed) = (contestants[seat], seeds[seat]);
            let name = || format!("{number}-{}.txt", roles[seat]);
            match &host.transcripts {
                Some(folder) => contestant.transcribed_side(&conditions, seed, &folder.join(name())),
                None => Ok(contestant.side(&conditions, seed)),
            }
        });
        let game = Game::new(conditions, Position::new(conditions.variant), opening, [first?, second?])
            .map_err(|error| HostFault::Runtime(format!("in the opening, {error}")))?;
        Ok(Game { reservation: Some(reservation), ..game })
    }

    /// Black's and White's.
    pub fn memory_kib(&self) -> [u32; 2] {
        self.transcript.by_color(self.seats.each_ref().map(|seated| seated.memory_kib))
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Plays to the end, showing `watch` the game before each turn.
    pub fn play(self, mut watch: impl FnMut(&Transcript)) -> Result<GameRecord, HostFault> {
        self.play_while(|transcript| {
            watch(transcript);
            true
        })
    }

    /// As [`Game::play`], but interrupted once `is_wanted` says no.
    pub fn play_while(
        mut self,
        mut is_wanted: impl FnMut(&Transcript) -> bool,
    ) -> Result<GameRecord, HostFault> {
        loop {
            if let Some(verdict) = self.referee.verdict() {
                let memory_kib = self.memory_kib();
                let Game { transcript, reason, fault_micros, seats, reservation, .. } = self;
                drop((seats, reservation));
                return Ok(GameRecord { transcript, verdict, reason, fault_micros, memory_kib });
            }
            if !is_wanted(&self.transcript) {
                return Err(HostFault::Interrupted);
            }
            match self.question() {
                Some(question) => drop(self.swap2_turn(question)?),
                None => drop(self.turn()?),
            }
        }
    }

    fn transcribe_events(&mut self) {
        for event in &self.referee.events()[self.transcribed_events..] {
            if let Event::Moved { entry, .. } = *event {
                self.transcript.moves.push(entry);
                self.transcript.micros.push(0);
                self.packed_moves.extend(entry.to_bytes());
            }
        }
        self.transcribed_events = self.referee.events().len();
    }
}
