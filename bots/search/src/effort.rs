//! When a search must stop.

use std::time::Duration;

use arena_sdk::Turn;

/// A tenth of a millisecond at most, and few enough looks that they cost next to nothing.
const NODES_BETWEEN_LOOKS: u64 = 64;

/// The effort is used up. A search hands it on with `?`, after it has taken its move back.
#[derive(Debug)]
pub struct Spent;

/// A count of nodes, with a limit on it, on the time, or on both.
pub struct Effort<'a> {
    nodes: u64,
    most_nodes: u64,
    next_look: u64,
    clock: Option<Clock<'a>>,
}

struct Clock<'a> {
    turn: &'a Turn<'a>,
    left_at_start: Duration,
    share: Share,
}

impl<'a> Effort<'a> {
    pub fn of_nodes(most_nodes: u64) -> Self {
        Effort { nodes: 0, most_nodes, next_look: 0, clock: None }
    }

    /// For one move, of so many that the bot still expects to think about.
    pub fn on_the_clock(turn: &'a Turn<'a>, moves_to_come: u32, most_nodes: u64) -> Self {
        let left_at_start = turn.time_left();
        let bank = turn.bank().map(|bank| (bank, turn.increment()));
        let share = Share::of(left_at_start, bank, turn.is_real_time(), moves_to_come);
        Effort { clock: Some(Clock { turn, left_at_start, share }), ..Effort::of_nodes(most_nodes) }
    }

    /// For the first of so many searches that share the time that is left, if any is.
    pub fn part(&self, searches: u64) -> Option<Effort<'a>> {
        let clock = self.clock.as_ref()?;
        let time = clock.share.usual.checked_sub(clock.elapsed())? / searches as u32;
        let clock = Clock {
            turn: clock.turn,
            left_at_start: clock.turn.time_left(),
            share: Share { usual: time, most: time },
        };
        Some(Effort { clock: Some(clock), ..Effort::of_nodes(self.most_nodes) })
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Roughly a tenth of the nodes that there is time for, at a node to the microsecond.
    pub fn a_tenth(&self) -> u32 {
        let in_time = self.clock.as_ref().map_or(u64::MAX, |clock| clock.share.usual.as_micros() as u64);
        (in_time.min(self.most_nodes) / 10).try_into().unwrap_or(u32::MAX)
    }

    /// Counts one node.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        if self.nodes < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Spent> {
        let is_late = |clock: &Clock| clock.elapsed() >= clock.share.most;
        if self.nodes > self.most_nodes || self.clock.as_ref().is_some_and(is_late) {
            return Err(Spent);
        }
        self.next_look = (self.nodes + NODES_BETWEEN_LOOKS).min(self.most_nodes.saturating_add(1));
        Ok(())
    }

    /// Whether to begin a deeper search. Time that is left over is of use only if it goes to a bank.
    pub fn allows_more(&self) -> bool {
        self.clock.as_ref().is_none_or(|clock| clock.elapsed() < clock.share.usual)
    }
}

impl Clock<'_> {
    fn elapsed(&self) -> Duration {
        self.left_at_start.saturating_sub(self.turn.time_left())
    }
}

/// One move's time: no search begins after `usual`, and any search ends at `most`.
#[derive(Debug, PartialEq)]
struct Share {
    usual: Duration,
    most: Duration,
}

impl Share {
    /// The meter is exact, so this covers only the nodes between two looks, and the answer.
    const METERED_MARGIN: Duration = Duration::from_micros(400);
    /// On a real clock, the system may run something else for a while.
    const REAL_MARGIN: Duration = Duration::from_millis(35);
    /// Even a move that is not thought about takes time, and a game may go on until the board is full.
    const GLANCE: Duration = Duration::from_micros(100);
    const MOST_MOVES: u32 = 200;

    /// `bank` is what is in it, and the increment.
    fn of(left: Duration, bank: Option<(Duration, Duration)>, is_real: bool, moves_to_come: u32) -> Share {
        let margin =
            if is_real { (Share::REAL_MARGIN + left / 50).min(left * 9 / 10) } else { Share::METERED_MARGIN };
        let safe = left.saturating_sub(margin);
        let Some((bank, increment)) = bank else { return Share { usual: safe, most: safe } };
        let reserve = Share::GLANCE.saturating_sub(increment) * Share::MOST_MOVES;
        let spare = bank.saturating_sub(margin + reserve);
        let fair = spare / moves_to_come.max(1) + increment;
        let most = (fair * 5 / 2).min(spare / 2).min(safe);
        Share { usual: if fair >= safe { most } else { (fair * 2 / 3).min(most) }, most }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn a_limit_for_each_move_is_used_up_to_the_margin() {
        let metered = Duration::from_micros(99_600);
        assert_eq!(Share::of(ms(100), None, false, 20), Share { usual: metered, most: metered });
        assert_eq!(Share::of(ms(100), None, true, 20).most, ms(63));
        assert_eq!(Share::of(ms(10), None, true, 20).most, ms(1));
    }

    #[test]
    fn a_bank_outlasts_the_longest_game_even_if_each_move_takes_the_most() {
        for (mut bank, increment) in [(ms(60_000), ms(0)), (ms(1000), ms(0)), (ms(50), ms(5))] {
            for _ in 0..200 {
                let taken = Share::of(bank, Some((bank, increment)), false, 2).most + ms(1) / 20;
                bank = bank.checked_sub(taken).expect("lost on time") + increment;
            }
        }
    }

    #[test]
    fn a_count_of_nodes_is_kept_exactly() {
        let mut effort = Effort::of_nodes(100);
        assert_eq!((0..200).filter(|_| effort.spend().is_ok()).count(), 100);
    }
}
