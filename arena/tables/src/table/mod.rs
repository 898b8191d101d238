mod playing;
mod playing_on;
mod seating;
mod upkeep;

use arena_records::Record;
use arena_referee::Seat;
use serde::{Deserialize, Serialize};

use crate::{Command, Millis, Nigiri, Opponent, RatedPosition, Receipt, Refusal, Round, Settings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    settings: Settings,
    chairs: [Option<Chair>; 2],
    /// The user who is challenged, until they answer. Nobody else may sit down.
    invited: Option<i64>,
    nigiri: Option<Nigiri>,
    /// The game in play, or else the last one.
    round: Option<Round>,
    /// The pair in the chairs played the last game.
    is_rematch: bool,
    /// The first seat has been given up, so whoever has it need not be the host.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_host_left: bool,
    empty_since: Option<Millis>,
    closure: Option<Closure>,
    /// The saved game that the first one will play on from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prelude: Option<Box<Record>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chair {
    pub occupant: Occupant,
    pub is_ready: bool,
    /// The person's newest tab at this table, which alone may play.
    pub tab: Option<i64>,
    /// Since when they have had none.
    pub away_since: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occupant {
    /// A user's id.
    Person(i64),
    /// A version's id.
    Bot(i64),
}

impl Occupant {
    pub fn person(self) -> Option<i64> {
        if let Occupant::Person(id) = self { Some(id) } else { None }
    }

    pub fn bot(self) -> Option<i64> {
        if let Occupant::Bot(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Closure {
    Left,
    TurnedDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Playing,
    Closed,
}

/// What a table must be told of the world.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub now: Millis,
    /// How long a player may be away before the opponent may claim the win.
    pub grace: Millis,
    pub takes_new_games: bool,
    pub random: u64,
}

impl Table {
    /// A table with the host in the first seat. Naming an opponent makes the host ready.
    pub fn new(
        settings: Settings,
        host: i64,
        opponent: Opponent,
        context: &Context,
    ) -> Result<Table, Refusal> {
        settings.check(opponent)?;
        if !context.takes_new_games {
            return Err(Refusal::NoNewGames);
        }
        let (second, invited) = match opponent {
            Opponent::Anyone => (None, None),
            Opponent::Person(id) if id == host => return Err(Refusal::SelfChallenge),
            Opponent::Person(id) => (None, Some(id)),
            Opponent::Bot(id) => (Some(Occupant::Bot(id)), None),
            Opponent::SameScreen => (Some(Occupant::Person(host)), None),
        };
        let seated = |occupant| Chair::new(occupant, opponent != Opponent::Anyone, context.now);
        Ok(Table {
            settings,
            chairs: [Some(Occupant::Person(host)), second].map(|occupant| occupant.map(seated)),
            invited,
            nigiri: None,
            round: None,
            is_rematch: false,
            has_host_left: false,
            empty_since: None,
            closure: None,
            prelude: None,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn chairs(&self) -> [Option<Chair>; 2] {
        self.chairs
    }

    pub fn invited(&self) -> Option<i64> {
        self.invited
    }

    pub fn nigiri(&self) -> Option<Nigiri> {
        self.nigiri
    }

    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub fn round_in_play(&self) -> Option<&Round> {
        self.round().filter(|round| !round.is_over())
    }

    /// The game in play, unless it is paused.
    pub fn running_round(&self) -> Option<&Round> {
        self.round_in_play().filter(|round| round.referee().paused_at().is_none())
    }

    /// Whoever has the seat, or is challenged to take it.
    pub fn meant_for(&self, seat: Seat) -> Option<Occupant> {
        self.chairs[seat.index()].map(|chair| chair.occupant).or(self.invited.map(Occupant::Person))
    }

    /// Whether the seat has moved on from this tab.
    pub fn has_newer_tab(&self, seat: Seat, tab: i64) -> bool {
        self.chairs[seat.index()].and_then(|chair| chair.tab) > Some(tab)
    }

    pub fn is_rematch(&self) -> bool {
        self.is_rematch
    }

    /// Whether whoever opened the table has had the first seat ever since.
    pub fn has_host(&self) -> bool {
        !self.has_host_left && self.chairs[Seat::First.index()].is_some()
    }

    /// The seat that the next person to sit down gets.
    pub fn free_seat(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| self.chairs[seat.index()].is_none())
            .filter(|_| self.has_free_seat())
    }

    /// The version of the bot that has a seat.
    pub fn bot(&self) -> Option<i64> {
        self.chairs.iter().flatten().find_map(|chair| chair.occupant.bot())
    }

    /// While a rated game is in play.
    pub fn rated_position(&self) -> Option<RatedPosition> {
        let round = self.round_in_play().filter(|_| self.settings.is_rated)?;
        Some(RatedPosition::of(round.referee().position()))
    }

    pub fn closure(&self) -> Option<Closure> {
        self.closure
    }

    pub fn phase(&self) -> Phase {
        match (self.closure, self.round_in_play()) {
            (Some(_), _) => Phase::Closed,
            (None, Some(_)) => Phase::Playing,
            (None, None) => Phase::Waiting,
        }
    }

    /// The users in the seats, each once.
    pub fn people(&self) -> Vec<i64> {
        let mut people: Vec<_> =
            self.chairs.iter().flatten().filter_map(|chair| chair.occupant.person()).collect();
        people.dedup();
        people
    }

    pub fn has_free_seat(&self) -> bool {
        self.chairs.contains(&None) && self.invited.is_none() && self.closure.is_none()
    }

    pub fn is_anyone_away(&self) -> bool {
        self.chairs.iter().flatten().any(|chair| chair.away_since.is_some())
    }

    /// In a rated game, a player hears nobody at the table but these. `None` if they hear everyone.
    pub fn heard_by(&self, user: i64) -> Option<Vec<i64>> {
        let is_at_stake = self.settings.is_rated && self.round_in_play().is_some();
        (is_at_stake && self.seat_of(user).is_some()).then(|| self.people())
    }

    /// One person has both seats, or plays a bot. They need nobody's consent.
    pub fn is_solo(&self) -> bool {
        self.chairs.iter().all(Option::is_some) && self.people().len() == 1
    }

    /// The user's seat. At one screen, it is the seat that must act next.
    pub fn seat_of(&self, user: i64) -> Option<Seat> {
        let due = match (self.nigiri, self.round_in_play()) {
            (Some(nigiri), _) => nigiri.actor(),
            (None, Some(round)) => round.referee().seat_to_move(),
            (None, None) => Seat::First,
        };
        let is_theirs = |seat: &Seat| {
            self.chairs[seat.index()].is_some_and(|chair| chair.occupant.person() == Some(user))
        };
        [due, !due].into_iter().find(is_theirs)
    }

    /// A finished game that has not been stored. No other begins until [`Table::mark_stored`].
    pub fn unstored_round(&self) -> Option<&Round> {
        self.round().filter(|round| round.is_over() && round.receipt().is_none() && !round.is_aborted())
    }

    pub fn mark_stored(&mut self, receipt: Receipt) {
        self.round.iter_mut().for_each(|round| round.set_receipt(receipt));
    }

    /// Does what the user asks, from this tab if they are at the table. A refusal changes nothing,
    /// except that a move which comes too late brings down the flag.
    pub fn obey(
        &mut self,
        user: i64,
        tab: Option<i64>,
        command: Command,
        context: &Context,
    ) -> Result<(), Refusal> {
        if self.closure.is_some() {
            return Err(Refusal::TableClosed);
        }
        match (command, self.seat_of(user)) {
            (Command::Sit, Some(_)) => Ok(()),
            (Command::Sit, None) => self.sit(user, context.now),
            (Command::TurnDown, _) => self.turn_down(user),
            (_, None) => Err(Refusal::NotSeated),
            (_, Some(seat)) if tab.is_some_and(|tab| self.has_newer_tab(seat, tab)) => Err(Refusal::OtherTab),
            (Command::InGame { game, play }, Some(seat)) => {
                let was_paused = self.pause_ends_at().is_some();
                self.play(seat, game, play, context)?;
                if was_paused && self.pause_ends_at().is_none() {
                    self.restart_grace(context.now);
                }
                Ok(())
            }
            (Command::Leave, Some(seat)) if self.is_solo() => self.abandon(seat, context.now),
            _ if self.round_in_play().is_some() => Err(Refusal::GameInPlay),
            (command, Some(seat)) => self.prepare(seat, command, context),
        }
    }
}

impl Chair {
    fn new(occupant: Occupant, is_ready: bool, now: Millis) -> Chair {
        Chair { occupant, is_ready, tab: None, away_since: occupant.person().map(|_| now) }
    }
}
