//! The totals that ratings are fitted to.

use std::collections::BTreeMap;

/// Totals for each two players who met. Being whole numbers, they do not depend on the order of games.
#[derive(Clone, Debug)]
pub struct PairwiseResults {
    pub(crate) players: usize,
    /// By the two players' numbers, the lower first: their place in `totals`. A tree that held the totals
    /// itself would take twice the memory.
    places: BTreeMap<[u32; 2], u32>,
    totals: Vec<(Games, Pairs)>,
}

/// With each of two players as Black: Black's wins, draws and White's wins.
pub(crate) type Games = [[u64; 3]; 2];
pub(crate) type Pairs = [[u64; 3]; 3];

impl PairwiseResults {
    pub fn new(players: usize) -> PairwiseResults {
        PairwiseResults { players, places: BTreeMap::new(), totals: Vec::new() }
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
        let (games, _) = self.between(black, white);
        games[usize::from(black > white)].iter_mut().zip(counts).for_each(|(total, more)| *total += more);
    }

    /// Tells which of the games given to [`PairwiseResults::add`] were pairs on one opening. That changes only
    /// the intervals. `counts` is indexed by the result with `first` as Black, then by the result with
    /// `second` as Black: 0 if Black won, 1 for a draw, 2 if White won.
    pub fn add_pairs(&mut self, first: usize, second: usize, counts: [[u64; 3]; 3]) {
        if counts == [[0; 3]; 3] {
            return;
        }
        let (_, pairs) = self.between(first, second);
        for (one, row) in counts.into_iter().enumerate() {
            for (other, count) in row.into_iter().enumerate() {
                *if first < second { &mut pairs[one][other] } else { &mut pairs[other][one] } += count;
            }
        }
    }

    /// Each two players who have played, the lower number first, in order.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = ([usize; 2], &Games, &Pairs)> {
        let all = self.places.iter().map(|(players, &place)| {
            let (games, pairs) = &self.totals[place as usize];
            (players.map(|player| player as usize), games, pairs)
        });
        all.filter(|(_, games, _)| **games != Games::default())
    }

    fn between(&mut self, one: usize, other: usize) -> &mut (Games, Pairs) {
        let place = self.places.entry([one.min(other) as u32, one.max(other) as u32]).or_insert_with(|| {
            self.totals.push(Default::default());
            self.totals.len() as u32 - 1
        });
        &mut self.totals[*place as usize]
    }
}
