//! Between games: sitting down, standing up, getting ready, and deciding the colours.

use arena_referee::Seat;
use arena_rules::Color;

use super::state::{Table, TableCloseReason, TableContext, TakenSeat};
use crate::{ColorRule, Millis, Nigiri, Occupant, TableCommand, TableError, TableGame};

impl Table {
    /// Says why picking a colour in nigiri would start no game now.
    pub fn check_pick(&self) -> Result<(), TableError> {
        if self.is_anyone_away() { Err(TableError::OpponentIsAway) } else { Ok(()) }
    }

    /// Has this version of the table's bot play the next game. A game in play keeps its own.
    pub fn update_bot(&mut self, version_id: i64) {
        let is_between_games = self.game_in_play().is_none();
        let own = self
            .seats
            .iter_mut()
            .flatten()
            .filter(|taken| is_between_games && taken.occupant.bot().is_some());
        own.for_each(|taken| taken.occupant = Occupant::Bot(version_id));
    }

    pub(super) fn sit(&mut self, user: i64, now: Millis) -> Result<(), TableError> {
        let is_open = self.invited.is_none_or(|invited| invited == user);
        let free =
            self.seats.iter_mut().find(|taken| is_open && taken.is_none()).ok_or(TableError::NoFreeSeat)?;
        *free = Some(TakenSeat::new(Occupant::Person(user), self.invited.take().is_some(), now));
        self.empty_since = None;
        Ok(())
    }

    pub(super) fn turn_down(&mut self, user: i64) -> Result<(), TableError> {
        if self.invited != Some(user) {
            return Err(TableError::NotNow);
        }
        self.close(TableCloseReason::TurnedDown);
        Ok(())
    }

    pub(super) fn prepare(
        &mut self,
        seat: Seat,
        command: TableCommand,
        context: &TableContext,
    ) -> Result<(), TableError> {
        let own_step = self.nigiri.filter(|nigiri| nigiri.actor() == seat);
        match (command, own_step) {
            (TableCommand::Stand, _) => self.vacate(seat, context.now),
            (TableCommand::Leave, _) => self.leave(seat, context.now),
            (TableCommand::Ready | TableCommand::Pick { .. }, _) if !context.takes_new_games => {
                return Err(TableError::NoNewGames);
            }
            (TableCommand::Ready | TableCommand::NotReady, _) if self.nigiri.is_none() => {
                let occupant = self.seats[seat.index()].map(|taken| taken.occupant);
                let own = self.seats.iter_mut().flatten().filter(|taken| Some(taken.occupant) == occupant);
                own.for_each(|taken| taken.is_ready = command == TableCommand::Ready);
            }
            (TableCommand::Grab, Some(Nigiri::Grab)) => self.nigiri = Some(Nigiri::grabbed(context.random)),
            (TableCommand::Guess { odd }, Some(Nigiri::Guess { stones })) => {
                self.nigiri = Some(Nigiri::Pick { stones, guessed_odd: odd })
            }
            (TableCommand::Pick { color }, Some(Nigiri::Pick { .. })) => {
                self.check_pick()?;
                self.begin(if color == Color::Black { seat } else { !seat }, context.now)?
            }
            _ => return Err(TableError::NotNow),
        }
        Ok(())
    }

    /// A game never begins for someone who is away, however ready they were.
    pub(super) fn begin_if_ready(&mut self, context: &TableContext) -> Result<(), TableError> {
        let is_set = |taken: &Option<TakenSeat>| {
            taken.is_some_and(|taken| taken.is_ready && taken.away_since.is_none())
        };
        if !self.seats.iter().all(is_set) || self.unstored_game().is_some() {
            return Ok(());
        }
        self.unready();
        let opener = match (self.game().filter(|_| self.is_rematch), self.settings.colors) {
            _ if !context.takes_new_games => return Ok(()),
            (Some(last), _) => !last.opener(),
            (None, ColorRule::Black) => Seat::First,
            (None, ColorRule::White) => Seat::Second,
            (None, ColorRule::Random) => Seat::BOTH[(context.random % 2) as usize],
            (None, ColorRule::Nigiri) => {
                self.nigiri = Some(Nigiri::Grab);
                return Ok(());
            }
        };
        self.begin(opener, context.now)
    }

    fn begin(&mut self, opener: Seat, now: Millis) -> Result<(), TableError> {
        let [Some(first), Some(second)] = self.seats else { return Err(TableError::NotNow) };
        let number = self.game().map_or(1, |last| last.number() + 1);
        let (players, saved_game) = ([first.occupant, second.occupant], self.saved_game.take());
        self.game = Some(TableGame::begin(number, self.settings, players, opener, saved_game, now)?);
        (self.nigiri, self.is_rematch) = (None, true);
        Ok(())
    }

    pub(super) fn leave(&mut self, seat: Seat, now: Millis) {
        self.vacate(seat, now);
        if self.people().is_empty() {
            self.close(TableCloseReason::Left);
        }
    }

    pub(super) fn vacate(&mut self, seat: Seat, now: Millis) {
        if self.is_solo() || self.invited.is_some() {
            return self.close(TableCloseReason::Left);
        }
        self.seats[seat.index()] = None;
        self.has_host_left |= seat == Seat::First;
        (self.nigiri, self.is_rematch) = (None, false);
        self.empty_since = self.people().is_empty().then_some(now);
        // Whoever stays was ready for that opponent, and not for the next.
        self.unready();
    }

    pub(super) fn close(&mut self, close_reason: TableCloseReason) {
        (self.seats, self.invited, self.nigiri, self.close_reason) =
            ([None; 2], None, None, Some(close_reason));
    }

    fn unready(&mut self) {
        self.seats.iter_mut().flatten().for_each(|taken| taken.is_ready = taken.occupant.bot().is_some());
    }
}
