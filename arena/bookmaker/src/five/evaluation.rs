//! A position is worth the sum, over the empty points and both colours, of a weight for each pair
//! of shapes that would cross there.

use std::fmt;
use std::str::FromStr;

use arena_rules::Color;

use super::shapes::{self, Shape};

const PAIRS: usize = Shape::ALL.len() * (Shape::ALL.len() + 1) / 2;
/// The pairs of the side to move, and then those of the other side.
pub const FEATURES: usize = 2 * PAIRS;
/// The score of an evaluation of 1.
pub const UNIT: i32 = 1024;
/// A point's value is kept so much finer than a score, because hundreds are added up.
pub const FINENESS: i32 = 256;

/// For Black to move, and for White to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub [Vec<f64>; 2]);

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().flatten().try_for_each(|weight| writeln!(f, "{weight}"))
    }
}

impl FromStr for Weights {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Weights, Self::Err> {
        match text.lines().map(str::parse).collect::<Result<Vec<f64>, _>>() {
            Ok(all) if all.len() == 2 * FEATURES => {
                Ok(Weights([all[..FEATURES].into(), all[FEATURES..].into()]))
            }
            _ => Err("these are not weights; make them with `arena-bookmaker learn`"),
        }
    }
}

/// The shapes that one colour would make on a point, in four bits for each of the four lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crossing(pub u16);

impl Crossing {
    fn shapes(self) -> [usize; 4] {
        [0, 4, 8, 12].map(|shift| usize::from(self.0 >> shift & 15))
    }

    pub fn features(self, is_movers: bool) -> [usize; 6] {
        let [a, b, c, d] = self.shapes();
        let first = if is_movers { 0 } else { PAIRS };
        [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)]
            .map(|(x, y)| first + x.max(y) * (x.max(y) + 1) / 2 + x.min(y))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    Four,
    /// An open four or a double four.
    Unstoppable,
    Five,
}

/// What a crossing means to the search.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// With Black to move, and with White to move.
    pub value: [i32; 2],
    /// How early the move is tried.
    pub urgency: u8,
    pub threat: Threat,
    /// Whether a second line through the point could then become a four.
    pub leads_on: bool,
    pub may_be_foul: bool,
}

pub struct Tables {
    shapes: Box<[[Shape; 2]; 1 << 16]>,
    prospects: [Box<[Prospect; 1 << 16]>; 2],
}

impl Tables {
    pub fn new(weights: &Weights) -> Tables {
        let prospects = Color::BOTH
            .map(|color| tabulate(|code| prospect(Crossing(code), color, weights).unwrap_or_default()));
        let shapes = shapes::table();
        Tables { shapes: tabulate(|line| shapes[usize::from(line)]), prospects }
    }

    pub fn shapes(&self, line: u16) -> [Shape; 2] {
        self.shapes[usize::from(line)]
    }

    pub fn prospect(&self, color: Color, crossing: Crossing) -> &Prospect {
        &self.prospects[color.index()][usize::from(crossing.0)]
    }
}

/// An array, unlike a vector, needs no check of a 16-bit index.
fn tabulate<T>(entry: impl Fn(u16) -> T) -> Box<[T; 1 << 16]> {
    let entries: Vec<T> = (0..=u16::MAX).map(entry).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for each index"))
}

fn prospect(crossing: Crossing, color: Color, weights: &Weights) -> Option<Prospect> {
    const URGENCY: [u16; Shape::ALL.len()] = [0, 1, 3, 5, 13, 16, 14, 30, 36, 26, 200, 500];
    let mut shapes = crossing.shapes();
    shapes.sort_unstable();
    let (best, second) = (*Shape::ALL.get(shapes[3])?, Shape::ALL[shapes[2]]);
    let threat = match (best, second) {
        (Shape::Five, _) => Threat::Five,
        (Shape::OpenFour, _) | (_, Shape::Four) => Threat::Unstoppable,
        (Shape::Four, _) => Threat::Four,
        (Shape::OpenThree | Shape::WideThree, _) => Threat::Three,
        _ => Threat::None,
    };
    let value = Color::BOTH.map(|mover| {
        let sum: f64 = crossing.features(mover == color).iter().map(|&at| weights.0[mover.index()][at]).sum();
        (sum * f64::from(UNIT * FINENESS)).round() as i32
    });
    let urgency = shapes.iter().map(|&shape| URGENCY[shape]).sum::<u16>() + URGENCY[second as usize];
    let urgency = u8::try_from(urgency).unwrap_or(u8::MAX);
    Some(Prospect {
        value,
        urgency,
        threat,
        leads_on: second >= Shape::Three,
        may_be_foul: best >= Shape::OpenFour || second >= Shape::OpenThree,
    })
}
