//! The evidence that ratings are fitted to.

use std::collections::BTreeMap;

/// Totals for each two players who met. Being whole numbers, they do not depend on the order of games.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) players: usize,
    /// By the two players' numbers, the lower first. So are the keys of `pairs`.
    pub(crate) games: BTreeMap<[usize; 2], Games>,
    pub(crate) pairs: BTreeMap<[usize; 2], Pairs>,
}

/// With each of two players as Black: Black's wins, draws and White's wins.
pub(crate) type Games = [[u64; 3]; 2];
pub(crate) type Pairs = [[u64; 3]; 3];

impl Results {
    pub fn new(players: usize) -> Results {
        Results { players, games: BTreeMap::new(), pairs: BTreeMap::new() }
    }

    /// Adds Black's wins, draws and White's wins. Games against oneself are left out.
    ///
    /// # Panics
    /// If either is not one of the players.
    pub fn add(&mut self, black: usize, white: usize, counts: [u64; 3]) {
        assert!(black.max(white) < self.players, "no such player");
        if black == white || counts == [0; 3] {
            return;
        }
        let games = self.games.entry([black.min(white), black.max(white)]).or_default();
        games[usize::from(black > white)].iter_mut().zip(counts).for_each(|(total, more)| *total += more);
    }

    /// Tells which of the games given to [`Results::add`] were pairs on one opening. That changes only
    /// the intervals. `counts` is indexed by the result with `first` as Black, then by the result with
    /// `second` as Black: 0 if Black won, 1 for a draw, 2 if White won.
    pub fn add_pairs(&mut self, first: usize, second: usize, counts: [[u64; 3]; 3]) {
        if counts == [[0; 3]; 3] {
            return;
        }
        let pairs = self.pairs.entry([first.min(second), first.max(second)]).or_default();
        for (one, row) in counts.into_iter().enumerate() {
            for (other, count) in row.into_iter().enumerate() {
                *if first < second { &mut pairs[one][other] } else { &mut pairs[other][one] } += count;
            }
        }
    }
}
