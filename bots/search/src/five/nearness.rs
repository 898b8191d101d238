//! The merit that a move has from its distance to the last two, looked up by the step from each.

use arena_sdk::{Point, Variant};

use super::board::Stone;
use super::cells::CELLS;
use super::network::{self, DISTANCES};

/// Rows of a grid in which no step between two points of a board runs over into the next row.
const STRIDE: usize = 64;
/// Where the step from a point to itself lies.
const MIDDLE: usize = 20 * STRIDE + 20;
/// From here on there are zeros, for a move that was never made.
const NOWHERE: usize = 2 * MIDDLE;
const STEPS: usize = STRIDE * STRIDE;

pub struct Nearness {
    /// In the grid, by cell.
    places: [u16; CELLS],
    /// For the last move and the one before.
    by_step: Box<[[i16; STEPS]; 2]>,
}

impl Nearness {
    pub fn new(variant: Variant, by_distance: &[[i16; DISTANCES]; 2]) -> Nearness {
        let mut nearness = Nearness { places: [0; CELLS], by_step: bytemuck::zeroed_box() };
        for point in variant.points() {
            let (down, right) = (usize::from(point.row) * STRIDE, usize::from(point.column));
            nearness.places[point.index(variant.size())] = (down + right) as u16;
            for (by_step, by_distance) in nearness.by_step.iter_mut().zip(by_distance) {
                let merit = by_distance[network::distance(point, Point::new(0, 0))];
                for row in [MIDDLE - down, MIDDLE + down] {
                    (by_step[row - right], by_step[row + right]) = (merit, merit);
                }
            }
        }
        nearness
    }

    /// By cell.
    #[inline(always)]
    pub fn after(&self, stones: &[Stone]) -> impl Fn(usize) -> i32 + use<'_> {
        let place = |cell: usize| usize::from(self.places[cell % CELLS]);
        let corners =
            [0, 1].map(|age| stones.iter().nth_back(age).map_or(NOWHERE, |stone| MIDDLE - place(stone.cell)));
        move |cell| {
            let merit = |age: usize| self.by_step[age][(corners[age] + place(cell)) % STEPS];
            i32::from(merit(0) + merit(1))
        }
    }
}
