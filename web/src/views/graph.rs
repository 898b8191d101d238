//! The upright axis of a graph of ratings.

const STEP: i32 = 50;

pub struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    /// From one round figure to another, with all the ratings strictly between.
    pub fn around(ratings: impl Iterator<Item = i32> + Clone) -> Option<Axis> {
        let (least, most) = (ratings.clone().min()?, ratings.max()?);
        Some(Axis { low: (least - 1).div_euclid(STEP) * STEP, high: (most.div_euclid(STEP) + 1) * STEP })
    }

    /// The top, the middle and the bottom.
    pub fn marks(&self) -> [i32; 3] {
        [self.high, (self.high + self.low) / 2, self.low]
    }

    /// From 0 at the top to 100 at the bottom.
    pub fn depth_of(&self, elo: i32) -> f64 {
        100.0 * f64::from(self.high - elo) / f64::from(self.high - self.low)
    }
}
