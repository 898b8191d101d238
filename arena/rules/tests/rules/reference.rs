//! A second implementation of the rules that looks at one point at a time, to compare with the bitboards.

use std::collections::{BTreeSet, HashMap};

use arena_rules::{Color, Point, Position};

type Step = (i8, i8);
const AXES: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Grid {
    size: u8,
    stones: HashMap<Point, Color>,
}

impl Grid {
    pub fn of(position: &Position) -> Grid {
        Grid { size: position.size(), stones: position.stones().collect() }
    }

    fn with_black(&self, point: Point) -> Grid {
        let mut grid = self.clone();
        grid.stones.insert(point, Color::Black);
        grid
    }

    fn ray(&self, from: Point, (dx, dy): Step, color: Color) -> Vec<Point> {
        let along = (1..).map_while(|distance| from.offset(dx * distance, dy * distance, self.size));
        along.take_while(|point| self.stones.get(point) == Some(&color)).collect()
    }

    pub fn row_lengths(&self, point: Point, color: Color) -> [usize; 4] {
        AXES.map(|(dx, dy)| {
            1 + self.ray(point, (dx, dy), color).len() + self.ray(point, (-dx, -dy), color).len()
        })
    }

    pub fn flips(&self, point: Point, color: Color) -> BTreeSet<Point> {
        let directions = AXES.into_iter().flat_map(|(dx, dy)| [(dx, dy), (-dx, -dy)]);
        let closed = directions.filter_map(|(dx, dy)| {
            let ray = self.ray(point, (dx, dy), !color);
            let end = ray.last()?.offset(dx, dy, self.size)?;
            (self.stones.get(&end) == Some(&color)).then_some(ray)
        });
        closed.flatten().collect()
    }

    fn empty_nearby(&self, point: Point, axis: usize) -> Vec<Point> {
        let (dx, dy) = AXES[axis];
        let nearby = (-4..=4).filter_map(|distance| point.offset(dx * distance, dy * distance, self.size));
        nearby.filter(|other| !self.stones.contains_key(other)).collect()
    }

    /// For each way to make exactly five through the point, the four stones that it completes.
    fn fours(&self, point: Point, axis: usize) -> Vec<BTreeSet<Point>> {
        let (dx, dy) = AXES[axis];
        let completed = self.empty_nearby(point, axis).into_iter().map(|gap| {
            self.ray(gap, (dx, dy), Color::Black)
                .into_iter()
                .chain(self.ray(gap, (-dx, -dy), Color::Black))
                .collect()
        });
        completed.filter(|four: &BTreeSet<Point>| four.len() == 4 && four.contains(&point)).collect()
    }

    pub fn is_forbidden(&self, point: Point) -> bool {
        let lengths = self.row_lengths(point, Color::Black);
        if lengths.iter().any(|&length| length >= 5) {
            return !lengths.contains(&5);
        }
        let grid = self.with_black(point);
        let fours: BTreeSet<_> = (0..4).flat_map(|axis| grid.fours(point, axis)).collect();
        let is_three = |&axis: &usize| {
            grid.empty_nearby(point, axis).into_iter().any(|next| {
                let fours = grid.with_black(next).fours(point, axis);
                let is_straight = fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&next);
                is_straight && !grid.row_lengths(next, Color::Black).contains(&5) && !grid.is_forbidden(next)
            })
        };
        fours.len() >= 2 || (0..4).filter(is_three).count() >= 2
    }
}
