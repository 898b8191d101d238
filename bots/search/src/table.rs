//! The transposition table: what earlier searches found out about a position.

/// The scores that a search still cares about lie strictly between `alpha` and `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const OPEN: Window = Window { alpha: -32_000, beta: 32_000 };

    /// Asks only whether the score is above `alpha`.
    pub const fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    pub const fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub const fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search in this window has shown by returning the score.
    pub const fn bound(self, score: i32) -> Bound {
        match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }

    /// Whether knowing this makes a search in the window needless.
    pub const fn is_settled_by(self, score: i32, bound: Bound) -> bool {
        match bound {
            Bound::AtLeast => score >= self.beta,
            Bound::AtMost => score <= self.alpha,
            Bound::Exact => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    key: u64,
    pub score: i16,
    pub depth: i16,
    best: u16,
    pub bound: Bound,
    age: u8,
}

impl Entry {
    /// The best move, as the number of its point.
    pub fn best(self) -> Option<usize> {
        self.best.checked_sub(1).map(usize::from)
    }
}

/// A key has two places, which share a line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([Entry; 2]);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    /// Takes at most so many bytes.
    pub fn new(bytes: usize) -> Table {
        let count = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2();
        Table { buckets: vec![Bucket::default(); count], age: 0 }
    }

    /// Lets what is stored so far make way for a new search.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.place(key)].0.into_iter().find(|entry| entry.key == key)
    }

    /// Without a best move, any that was known is kept.
    #[inline]
    pub fn put(&mut self, key: u64, depth: i32, score: i32, bound: Bound, best: Option<usize>) {
        let (place, age) = (self.place(key), self.age);
        let [first, second] = &mut self.buckets[place].0;
        let worth = |entry: &Entry| (entry.key != key, entry.age == age, entry.depth);
        let entry = if worth(first) <= worth(second) { first } else { second };
        let best = best.or(entry.best().filter(|_| entry.key == key)).map_or(0, |best| best as u16 + 1);
        *entry = Entry { key, score: score as i16, depth: depth as i16, best, bound, age };
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shallower_entry_makes_way_and_then_the_older() {
        let mut table = Table::new(0);
        let kept = |table: &Table| (1..=4).filter(|&key| table.get(key).is_some()).collect::<Vec<_>>();
        for (key, depth) in [(1, 9), (2, 3), (3, 5)] {
            table.put(key, depth, 0, Bound::Exact, None);
        }
        assert_eq!(kept(&table), [1, 3]);
        table.grow_older();
        table.put(2, 1, 0, Bound::Exact, None);
        table.put(4, 1, 0, Bound::Exact, None);
        assert_eq!(kept(&table), [2, 4]);
    }

    #[test]
    fn a_best_move_outlives_a_search_that_found_none() {
        let mut table = Table::new(0);
        table.put(1, 2, 50, Bound::AtLeast, Some(0));
        table.put(1, 3, -50, Bound::AtMost, None);
        assert_eq!(table.get(1).map(|entry| (entry.score, entry.best())), Some((-50, Some(0))));
    }
}
