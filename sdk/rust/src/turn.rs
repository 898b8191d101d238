use std::fmt::Display;
use std::time::Duration;

use crate::host::Host;
use crate::wire::Request;
use crate::{Move, Report, Rng};

/// The clock, the random numbers and the log, for the length of one call.
pub struct Turn<'a> {
    pub(crate) request: &'a Request<'a>,
    pub(crate) rng: &'a mut Rng,
    pub(crate) host: &'a Host,
}

impl Turn<'_> {
    /// How much longer this move may take. A bot that goes past it loses, so keep a margin.
    pub fn time_left(&self) -> Duration {
        self.host.time_left()
    }

    /// The bot's time for the rest of the game as this move began, if the game has a bank.
    pub fn bank(&self) -> Option<Duration> {
        self.request.clocks.bank
    }

    pub fn opponent_bank(&self) -> Option<Duration> {
        self.request.clocks.opponent_bank
    }

    /// What each move adds to the bank.
    pub fn increment(&self) -> Duration {
        self.request.clocks.increment
    }

    /// Whether the clock counts real time, which a busy machine can take from a bot, rather than its work.
    pub fn is_real_time(&self) -> bool {
        self.request.clocks.real_time
    }

    /// The most memory that the bot may have, in bytes.
    pub fn memory_limit(&self) -> u64 {
        self.request.memory_limit
    }

    /// The length of move list at which the game is drawn.
    pub fn move_limit(&self) -> Option<u16> {
        self.request.move_limit
    }

    /// The moves so far, with the opening and any passes.
    pub fn moves(&self) -> Vec<Move> {
        Move::unpack(self.request.moves)
    }

    /// Random numbers that differ for each game and seat, and repeat when a game is played again.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// Writes a line to the log, which other players cannot see. `println!` goes nowhere.
    pub fn log(&self, line: impl Display) {
        self.host.log(&format!("{line}\n"));
    }

    /// Attaches a report to this move, in place of any earlier one.
    pub fn report(&self, report: Report) {
        self.host.report(report);
    }
}
