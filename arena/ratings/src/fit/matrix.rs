//! Sparse matrices over the parameters of a fit: each player's strength, and then the advantage.

use super::cholesky::dot;

/// What two players' games add to a symmetric matrix over the parameters, in terms of the gap between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub players: [usize; 2],
    pub gap: f64,
    /// The cell that joins the gap and the advantage.
    pub cross: f64,
}

impl Link {
    /// The games of two pinned players tell only of the advantage.
    pub fn is_between_two(&self) -> bool {
        self.players[0] != self.players[1]
    }
}

/// A symmetric matrix over the parameters.
pub(crate) struct Matrix {
    pub links: Vec<Link>,
    /// The advantage's cell of the diagonal.
    pub advantage: f64,
}

impl Matrix {
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let last = vector.len() - 1;
        let mut product = vec![0.0; vector.len()];
        let mut for_advantage = self.advantage * vector[last];
        for &Link { players: [first, second], gap, cross } in &self.links {
            let difference = vector[first] - vector[second];
            let change = gap * difference + cross * vector[last];
            product[first] += change;
            product[second] -= change;
            for_advantage += cross * difference;
        }
        product[last] = for_advantage;
        product
    }

    pub fn diagonal(&self, size: usize) -> Vec<f64> {
        let mut diagonal = vec![0.0; size];
        diagonal[size - 1] = self.advantage;
        for link in self.links.iter().filter(|link| link.is_between_two()) {
            link.players.iter().for_each(|&player| diagonal[player] += link.gap);
        }
        diagonal
    }

    /// Nearly solves self·x = values, by conjugate gradients scaled by the diagonal. Only gaps matter, so
    /// the matrix is singular. A slight ridge keeps rounding errors from growing in that direction.
    pub fn solve(&self, values: Vec<f64>, tolerance: f64) -> Vec<f64> {
        let size = values.len();
        let diagonal = self.diagonal(size);
        let scaled = |rest: &[f64]| -> Vec<f64> {
            rest.iter()
                .zip(&diagonal)
                .map(|(rest, &cell)| if cell > 0.0 { rest / cell } else { 0.0 })
                .collect()
        };
        let (mut solution, mut direction, mut rest) = (vec![0.0; size], scaled(&values), values);
        let mut error = dot(&rest, &direction);
        let enough = error * tolerance;
        for _ in 0..4 * size + 20 {
            if error <= enough {
                break;
            }
            let mut bent = self.times(&direction);
            (0..size).for_each(|index| bent[index] += 1e-13 * diagonal[index] * direction[index]);
            let length = error / dot(&direction, &bent);
            for index in 0..size {
                solution[index] += length * direction[index];
                rest[index] -= length * bent[index];
            }
            let downhill = scaled(&rest);
            let earlier_error = std::mem::replace(&mut error, dot(&rest, &downhill));
            let kept = error / earlier_error;
            direction.iter_mut().zip(downhill).for_each(|(old, new)| *old = new + kept * *old);
        }
        solution
    }
}
