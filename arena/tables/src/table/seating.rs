//! Between games: sitting down, standing up, getting ready, and deciding the colours.

use arena_referee::Seat;
use arena_rules::Color;

use super::{Chair, Closure, Context, Occupant, Table};
use crate::{Colors, Command, Millis, Nigiri, Refusal, Round};

impl Table {
    /// Says why picking a colour in nigiri would start no game now.
    pub fn check_pick(&self) -> Result<(), Refusal> {
        if self.is_anyone_away() { Err(Refusal::OpponentIsAway) } else { Ok(()) }
    }

    /// Has this version of the table's bot play the next game. A game in play keeps its own.
    pub fn update_bot(&mut self, version_id: i64) {
        let is_between_games = self.round_in_play().is_none();
        let own = self
            .chairs
            .iter_mut()
            .flatten()
            .filter(|chair| is_between_games && chair.occupant.bot().is_some());
        own.for_each(|chair| chair.occupant = Occupant::Bot(version_id));
    }

    pub(super) fn sit(&mut self, user: i64, now: Millis) -> Result<(), Refusal> {
        let is_open = self.invited.is_none_or(|invited| invited == user);
        let free =
            self.chairs.iter_mut().find(|chair| is_open && chair.is_none()).ok_or(Refusal::NoFreeSeat)?;
        *free = Some(Chair::new(Occupant::Person(user), self.invited.take().is_some(), now));
        self.empty_since = None;
        Ok(())
    }

    pub(super) fn turn_down(&mut self, user: i64) -> Result<(), Refusal> {
        if self.invited != Some(user) {
            return Err(Refusal::NotNow);
        }
        self.close(Closure::TurnedDown);
        Ok(())
    }

    pub(super) fn prepare(&mut self, seat: Seat, command: Command, context: &Context) -> Result<(), Refusal> {
        let own_step = self.nigiri.filter(|nigiri| nigiri.actor() == seat);
        match (command, own_step) {
            (Command::Stand, _) => self.vacate(seat, context.now),
            (Command::Leave, _) => self.leave(seat, context.now),
            (Command::Ready | Command::Pick { .. }, _) if !context.takes_new_games => {
                return Err(Refusal::NoNewGames);
            }
            (Command::Ready | Command::NotReady, _) if self.nigiri.is_none() => {
                let occupant = self.chairs[seat.index()].map(|chair| chair.occupant);
                let own = self.chairs.iter_mut().flatten().filter(|chair| Some(chair.occupant) == occupant);
                own.for_each(|chair| chair.is_ready = command == Command::Ready);
            }
            (Command::Grab, Some(Nigiri::Grab)) => self.nigiri = Some(Nigiri::grabbed(context.random)),
            (Command::Guess { odd }, Some(Nigiri::Guess { stones })) => {
                self.nigiri = Some(Nigiri::Pick { stones, guessed_odd: odd })
            }
            (Command::Pick { color }, Some(Nigiri::Pick { .. })) => {
                self.check_pick()?;
                self.begin(if color == Color::Black { seat } else { !seat }, context.now)?
            }
            _ => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// A game never begins for someone who is away, however ready they were.
    pub(super) fn begin_if_ready(&mut self, context: &Context) -> Result<(), Refusal> {
        let is_set =
            |chair: &Option<Chair>| chair.is_some_and(|chair| chair.is_ready && chair.away_since.is_none());
        if !self.chairs.iter().all(is_set) || self.unstored_round().is_some() {
            return Ok(());
        }
        self.unready();
        let opener = match (self.round().filter(|_| self.is_rematch), self.settings.colors) {
            _ if !context.takes_new_games => return Ok(()),
            (Some(last), _) => !last.opener(),
            (None, Colors::Black) => Seat::First,
            (None, Colors::White) => Seat::Second,
            (None, Colors::Random) => Seat::BOTH[(context.random % 2) as usize],
            (None, Colors::Nigiri) => {
                self.nigiri = Some(Nigiri::Grab);
                return Ok(());
            }
        };
        self.begin(opener, context.now)
    }

    fn begin(&mut self, opener: Seat, now: Millis) -> Result<(), Refusal> {
        let [Some(first), Some(second)] = self.chairs else { return Err(Refusal::NotNow) };
        let number = self.round().map_or(1, |last| last.number() + 1);
        let (players, prelude) = ([first.occupant, second.occupant], self.prelude.take());
        self.round = Some(Round::begin(number, self.settings, players, opener, prelude, now)?);
        (self.nigiri, self.is_rematch) = (None, true);
        Ok(())
    }

    pub(super) fn leave(&mut self, seat: Seat, now: Millis) {
        self.vacate(seat, now);
        if self.people().is_empty() {
            self.close(Closure::Left);
        }
    }

    pub(super) fn vacate(&mut self, seat: Seat, now: Millis) {
        if self.is_solo() || self.invited.is_some() {
            return self.close(Closure::Left);
        }
        self.chairs[seat.index()] = None;
        self.has_host_left |= seat == Seat::First;
        (self.nigiri, self.is_rematch) = (None, false);
        self.empty_since = self.people().is_empty().then_some(now);
        // Whoever stays was ready for that opponent, and not for the next.
        self.unready();
    }

    pub(super) fn close(&mut self, closure: Closure) {
        (self.chairs, self.invited, self.nigiri, self.closure) = ([None; 2], None, None, Some(closure));
    }

    fn unready(&mut self) {
        self.chairs.iter_mut().flatten().for_each(|chair| chair.is_ready = chair.occupant.bot().is_some());
    }
}
