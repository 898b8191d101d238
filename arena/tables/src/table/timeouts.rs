//! What happens by itself: people come and go, flags fall, and deserted tables are cleared.

use arena_referee::{Action, Offer, Seat};

use super::state::{Table, TableCloseReason, TableContext};
use crate::{Millis, TableError};

const MINUTE: Millis = 60_000;
/// Ending a pause takes both players, so one who is losing must not be able to keep it for ever.
const LONGEST_PAUSE: Millis = 30 * MINUTE;
/// How long a seat, or a game that both players have left, is kept.
const KEPT_WHILE_AWAY: Millis = 60 * MINUTE;
/// Whoever goes away after a game has most likely gone for good.
const KEPT_AFTER_A_GAME: Millis = 10 * MINUTE;
/// Nobody else is waiting for such a game.
const SOLO_GAME_KEPT: Millis = 7 * 24 * 60 * MINUTE;
const KEPT_EMPTY: Millis = 5 * MINUTE;

#[derive(Clone, Copy)]
enum Timeout {
    Flag,
    EndPause,
    Remove(Seat),
    Close,
}

impl Table {
    /// Notes each user's newest tab at this table, and does what is due. It comes before and after
    /// every change.
    pub fn update(
        &mut self,
        newest_tab: impl Fn(i64) -> Option<i64>,
        context: &TableContext,
    ) -> Result<(), TableError> {
        for taken in self.seats.iter_mut().flatten() {
            if let Some(user) = taken.occupant.person() {
                taken.tab = newest_tab(user);
                taken.away_since = taken.tab.is_none().then(|| taken.away_since.unwrap_or(context.now));
            }
        }
        while let Some((_, timeout)) = self.next_timeout().filter(|&(due, _)| due <= context.now) {
            self.time_out(timeout, context.now)?;
        }
        self.begin_if_ready(context)
    }

    /// When [`Table::update`] will next have something to do, if nobody acts.
    pub fn deadline(&self) -> Option<Millis> {
        self.next_timeout().map(|(due, _)| due)
    }

    pub fn pause_ends_at(&self) -> Option<Millis> {
        let game = self.game_in_play().filter(|_| !self.is_solo())?;
        Some(game.site_time(game.referee().paused_at()?) + LONGEST_PAUSE)
    }

    /// A pause excuses absence, however it ends.
    pub(super) fn restart_grace(&mut self, now: Millis) {
        self.seats.iter_mut().flatten().for_each(|taken| taken.away_since = taken.away_since.and(Some(now)));
    }

    fn next_timeout(&self) -> Option<(Millis, Timeout)> {
        let timeouts = [
            self.game().and_then(|game| game.flag_falls_at()).map(|due| (due, Timeout::Flag)),
            self.pause_ends_at().map(|due| (due, Timeout::EndPause)),
            self.next_removal().map(|(due, seat)| (due, Timeout::Remove(seat))),
            self.empty_since.map(|since| (since + KEPT_EMPTY, Timeout::Close)),
        ];
        timeouts.into_iter().flatten().min_by_key(|&(due, _)| due).filter(|_| self.close_reason.is_none())
    }

    /// Whoever went away first. While their opponent is there, a game ends only by a claim.
    fn next_removal(&self) -> Option<(Millis, Seat)> {
        let absences = Seat::BOTH.map(|seat| Some((self.seats[seat.index()]?.away_since?, seat)));
        let (first_left, seat) = absences.into_iter().flatten().min_by_key(|&(since, _)| since)?;
        let due = match (self.game_in_play(), absences) {
            (None, _) if self.game.is_some() => first_left + KEPT_AFTER_A_GAME,
            (None, _) => first_left + KEPT_WHILE_AWAY,
            (Some(_), _) if self.is_solo() => first_left + SOLO_GAME_KEPT,
            (Some(_), [Some((one, _)), Some((other, _))]) => one.max(other) + KEPT_WHILE_AWAY,
            (Some(_), _) => return None,
        };
        Some((due, seat))
    }

    fn time_out(&mut self, timeout: Timeout, now: Millis) -> Result<(), TableError> {
        match (timeout, &mut self.game) {
            (Timeout::Flag, Some(game)) => game.act(Seat::First, Action::Flag, now)?,
            (Timeout::EndPause, Some(game)) => {
                game.act(Seat::First, Action::Grant(Offer::Resume), now)?;
                self.restart_grace(now);
            }
            (Timeout::Remove(seat), _) => self.abandon(seat, now)?,
            _ => self.close(TableCloseReason::Left),
        }
        Ok(())
    }
}
