//! The axes on which ratings are plotted.

use serde_json::{Value, json};

const STEP: i32 = 50;

pub struct VerticalAxis {
    low: i32,
    high: i32,
}

impl VerticalAxis {
    /// From one round figure to another, with all the ratings strictly between.
    pub fn around(ratings: impl Iterator<Item = i32> + Clone) -> Option<VerticalAxis> {
        let (least, most) = (ratings.clone().min()?, ratings.max()?);
        Some(VerticalAxis {
            low: (least - 1).div_euclid(STEP) * STEP,
            high: (most.div_euclid(STEP) + 1) * STEP,
        })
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

/// The level axis that the intervals in a table share.
pub struct HorizontalAxis {
    low: f64,
    high: f64,
}

impl HorizontalAxis {
    const MOST_STEPS: f64 = 5.0;

    pub fn around(ratings: impl Iterator<Item = f64> + Clone) -> HorizontalAxis {
        let least = ratings.clone().reduce(f64::min).unwrap_or(0.0);
        let most = ratings.reduce(f64::max).unwrap_or(0.0);
        let margin = (0.06 * (most - least)).max(1.0);
        HorizontalAxis { low: least - margin, high: most + margin }
    }

    /// From 0% at the left to 100% at the right.
    pub fn place_of(&self, elo: f64) -> String {
        format!("{:.1}%", 100.0 * (elo - self.low) / (self.high - self.low))
    }

    /// A few round figures, and their places.
    pub fn marks(&self) -> Vec<Value> {
        let least_step = (self.high - self.low) / HorizontalAxis::MOST_STEPS;
        let mut steps = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let Some(step) = steps.find(|&step| step >= least_step) else { return Vec::new() };
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        let mark = |elo: f64| json!({"elo": elo as i64, "x": self.place_of(elo)});
        multiples.map(|multiple| mark(multiple as f64 * step)).collect()
    }
}
