//! What happens by itself: people come and go, flags fall, and deserted tables are cleared.

use arena_referee::{Action, Offer, Seat};

use super::{Closure, Context, Table};
use crate::{Millis, Refusal};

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
enum Chore {
    Flag,
    EndPause,
    Remove(Seat),
    Close,
}

impl Table {
    /// Notes each user's newest tab at this table, and does what is due. It comes before and after
    /// every change.
    pub fn keep_up(
        &mut self,
        newest_tab: impl Fn(i64) -> Option<i64>,
        context: &Context,
    ) -> Result<(), Refusal> {
        for chair in self.chairs.iter_mut().flatten() {
            if let Some(user) = chair.occupant.person() {
                chair.tab = newest_tab(user);
                chair.away_since = chair.tab.is_none().then(|| chair.away_since.unwrap_or(context.now));
            }
        }
        while let Some((_, chore)) = self.next_chore().filter(|&(due, _)| due <= context.now) {
            self.attend_to(chore, context.now)?;
        }
        self.begin_if_ready(context)
    }

    /// When [`Table::keep_up`] will next have something to do, if nobody acts.
    pub fn deadline(&self) -> Option<Millis> {
        self.next_chore().map(|(due, _)| due)
    }

    pub fn pause_ends_at(&self) -> Option<Millis> {
        let round = self.round_in_play().filter(|_| !self.is_solo())?;
        Some(round.site_time(round.referee().paused_at()?) + LONGEST_PAUSE)
    }

    /// A pause excuses absence, however it ends.
    pub(super) fn restart_grace(&mut self, now: Millis) {
        self.chairs.iter_mut().flatten().for_each(|chair| chair.away_since = chair.away_since.and(Some(now)));
    }

    fn next_chore(&self) -> Option<(Millis, Chore)> {
        let chores = [
            self.round().and_then(|round| round.flag_falls_at()).map(|due| (due, Chore::Flag)),
            self.pause_ends_at().map(|due| (due, Chore::EndPause)),
            self.next_removal().map(|(due, seat)| (due, Chore::Remove(seat))),
            self.empty_since.map(|since| (since + KEPT_EMPTY, Chore::Close)),
        ];
        chores.into_iter().flatten().min_by_key(|&(due, _)| due).filter(|_| self.closure.is_none())
    }

    /// Whoever went away first. While their opponent is there, a game ends only by a claim.
    fn next_removal(&self) -> Option<(Millis, Seat)> {
        let absences = Seat::BOTH.map(|seat| Some((self.chairs[seat.index()]?.away_since?, seat)));
        let (first_left, seat) = absences.into_iter().flatten().min_by_key(|&(since, _)| since)?;
        let due = match (self.round_in_play(), absences) {
            (None, _) if self.round.is_some() => first_left + KEPT_AFTER_A_GAME,
            (None, _) => first_left + KEPT_WHILE_AWAY,
            (Some(_), _) if self.is_solo() => first_left + SOLO_GAME_KEPT,
            (Some(_), [Some((one, _)), Some((other, _))]) => one.max(other) + KEPT_WHILE_AWAY,
            (Some(_), _) => return None,
        };
        Some((due, seat))
    }

    fn attend_to(&mut self, chore: Chore, now: Millis) -> Result<(), Refusal> {
        match (chore, &mut self.round) {
            (Chore::Flag, Some(round)) => round.act(Seat::First, Action::Flag, now)?,
            (Chore::EndPause, Some(round)) => {
                round.act(Seat::First, Action::Grant(Offer::Resume), now)?;
                self.restart_grace(now);
            }
            (Chore::Remove(seat), _) => self.abandon(seat, now)?,
            _ => self.close(Closure::Left),
        }
        Ok(())
    }
}
