//! How a game is set up, and what it keeps.

use std::path::PathBuf;
use std::time::Duration;

use arena_players::HostFault;
use arena_records::Transcript;
use arena_referee::{GameEvent, GameTerms, Referee, Seat};
use arena_rules::{IllegalInList, Move, Position};
use arena_sandbox::{MemoryBudget, MemoryReservation};
use arena_sdk::wire::Start;
use arena_tournaments::{Conditions, LogQuota, ScheduledGame};

use crate::{BotSide, Contestant};

/// What the machine provides for scheduled games.
#[derive(Clone)]
pub struct HostResources {
    pub memory: MemoryBudget,
    /// A folder for engines' conversations.
    pub transcripts: Option<PathBuf>,
}

pub struct BotGame {
    pub(super) conditions: Conditions,
    pub(super) start: Start,
    pub(super) referee: Referee,
    /// The first is Black's, or in Swap2 the opener's.
    pub(super) seats: [SeatState; 2],
    pub(super) now: Duration,
    pub(super) transcript: Transcript,
    transcribed_events: usize,
    pub(super) packed_moves: Vec<u8>,
    pub(super) reason: Option<String>,
    pub(super) fault_micros: Option<u32>,
    /// After the seats, so that it is dropped after their memory.
    pub(super) reservation: Option<MemoryReservation>,
}

pub(super) struct SeatState {
    pub(super) side: BotSide,
    pub(super) log_quota: LogQuota,
    /// From a choice of colour, which has no move to go with.
    pub(super) waiting_log: Vec<u8>,
    pub(super) memory_kib: u32,
}

impl BotGame {
    /// The sides are Black, then White; in Swap2, the opener and the other. A given opening takes the place of Swap2.
    pub fn new(
        conditions: Conditions,
        start: Position,
        opening: &[Move],
        sides: [BotSide; 2],
    ) -> Result<BotGame, IllegalInList> {
        let terms = GameTerms {
            black: Seat::First,
            time: sides.each_ref().map(|side| side.time),
            move_limit: conditions.move_limit,
            swap2: conditions.swap2 && opening.is_empty(),
        };
        let mut game = BotGame {
            conditions,
            start: Start::of(&start),
            referee: Referee::new(start, opening, terms)?,
            seats: sides.map(|side| SeatState {
                side,
                log_quota: LogQuota::default(),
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
        host: &HostResources,
    ) -> Result<BotGame, HostFault> {
        let reservation =
            host.memory.reserve(contestants.iter().map(|bot| bot.most_memory(&conditions)).sum())?;
        let seeds = ScheduledGame::seeds(seed, number);
        let roles = if conditions.swap2 { ["opener", "responder"] } else { ["black", "white"] };
        let [first, second] = Seat::BOTH.map(Seat::index).map(|seat| {
            let (contestant, seed) = (contestants[seat], seeds[seat]);
            let name = || format!("{number}-{}.txt", roles[seat]);
            match &host.transcripts {
                Some(folder) => contestant.transcribed_side(&conditions, seed, &folder.join(name())),
                None => Ok(contestant.side(&conditions, seed)),
            }
        });
        let game = BotGame::new(conditions, Position::new(conditions.variant), opening, [first?, second?])
            .map_err(|error| HostFault::Runtime(format!("in the opening, {error}")))?;
        Ok(BotGame { reservation: Some(reservation), ..game })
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

    pub(super) fn transcribe_events(&mut self) {
        for event in &self.referee.events()[self.transcribed_events..] {
            if let GameEvent::Moved { entry, .. } = *event {
                self.transcript.moves.push(entry);
                self.transcript.micros.push(0);
                self.packed_moves.extend(entry.to_bytes());
            }
        }
        self.transcribed_events = self.referee.events().len();
    }
}
