//! Maximum likelihood for one connected group, by Newton's method. Strengths are in log-odds, and a
//! draw is half a win.

use crate::cholesky::Cholesky;

const MAX_STEPS: usize = 200;
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub first: usize,
    pub second: usize,
    pub games: f64,
    /// Scored by `first`.
    pub points: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub strength: f64,
    /// The standard error of the distance from the group's mean.
    pub error: f64,
}

pub(crate) fn fit(players: usize, pairings: &[Pairing]) -> Vec<Estimate> {
    let mut strengths = vec![0.0; players];
    let mut steps = 0;
    let information = loop {
        let (gradient, information) = slopes(&strengths, pairings);
        let step = information.solve(gradient);
        let widest =
            pairings.iter().map(|pair| (step[pair.first] - step[pair.second]).abs()).fold(0.0, f64::max);
        if widest < TOLERANCE || steps == MAX_STEPS {
            break information;
        }
        // Damped so, a step always raises a logistic likelihood (Sun and Tran-Dinh, 2019).
        let damping = widest.ln_1p() / widest;
        strengths.iter_mut().zip(step).for_each(|(strength, change)| *strength += damping * change);
        steps += 1;
    };
    let estimate = |(strength, inverse): (f64, f64)| Estimate {
        strength,
        error: (inverse - 1.0 / players as f64).max(0.0).sqrt(),
    };
    strengths.into_iter().zip(information.inverse_diagonal()).map(estimate).collect()
}

/// The gradient of the log-likelihood, and the information matrix with 1/n added to every cell.
/// Only differences of strength matter, so the matrix alone is singular. The addition holds the
/// mean at 0, and adds exactly 1/n to each cell of the inverse.
fn slopes(strengths: &[f64], pairings: &[Pairing]) -> (Vec<f64>, Cholesky) {
    let size = strengths.len();
    let mut gradient = vec![0.0; size];
    let mut information = vec![1.0 / size as f64; size * size];
    for &Pairing { first, second, games, points } in pairings {
        let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
        let weight = games * expected * (1.0 - expected);
        for (player, opponent, sign) in [(first, second, 1.0), (second, first, -1.0)] {
            gradient[player] += sign * (points - games * expected);
            information[player * size + player] += weight;
            information[player * size + opponent] -= weight;
        }
    }
    (gradient, Cholesky::new(size, information))
}
