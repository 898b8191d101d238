//! Fits a linear evaluation to the results of games.

/// Keeps the weights of rare features small, and the equations solvable.
const RIDGE: f64 = 20.0;

pub struct Sample {
    pub features: Vec<f32>,
    /// From -1, a loss, to 1, a win.
    pub result: f64,
}

/// The result that an evaluation predicts. Unlike `tanh`, a square root is the same on every machine.
pub fn expected_result(evaluation: f64) -> f64 {
    evaluation / (1.0 + evaluation * evaluation).sqrt()
}

/// One Gauss-Newton step towards the least squared error.
pub fn improve(weights: &mut [f64], samples: &[Sample]) {
    let count = weights.len();
    // The upper triangle of the normal equations, each with its right-hand side last.
    let mut rows = vec![vec![0.0; count + 1]; count];
    let mut terms = vec![0.0; count + 1];
    for Sample { features, result } in samples {
        let evaluation = features.iter().zip(&*weights).map(|(&x, weight)| f64::from(x) * weight).sum();
        let expected = expected_result(evaluation);
        let doubt = 1.0 - expected * expected;
        let slope = doubt * doubt.sqrt();
        terms.iter_mut().zip(features).for_each(|(term, &x)| *term = slope * f64::from(x));
        terms[count] = result - expected;
        for (index, row) in rows.iter_mut().enumerate().filter(|&(index, _)| terms[index] != 0.0) {
            add_multiple(&mut row[index..], terms[index], &terms[index..]);
        }
    }
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] += RIDGE;
        row[count] -= RIDGE * weights[index];
    }
    weights.iter_mut().zip(solve(rows)).for_each(|(weight, step)| *weight += step);
}

/// Gaussian elimination of a symmetric, positive definite system.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let count = rows.len();
    for pivot in 0..count {
        let (above, below) = rows.split_at_mut(pivot + 1);
        let source = &above[pivot];
        for (index, row) in (pivot + 1..).zip(below) {
            add_multiple(&mut row[index..], -source[index] / source[pivot], &source[index..]);
        }
    }
    let mut solution = vec![0.0; count];
    for (index, row) in rows.iter().enumerate().rev() {
        let known: f64 = (index + 1..count).map(|other| row[other] * solution[other]).sum();
        solution[index] = (row[count] - known) / row[index];
    }
    solution
}

fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(sum, term)| *sum += factor * term);
}

#[cfg(test)]
mod tests {
    use arena_sdk::Rng;

    use super::*;

    #[test]
    fn planted_weights_are_recovered() {
        let (planted, mut rng) = ([0.3, -0.2, 0.05], Rng::new(1));
        let sample = |_| {
            let features = planted.map(|_| rng.below(9) as f32 - 3.0).to_vec();
            let evaluation = features.iter().zip(planted).map(|(&x, weight)| f64::from(x) * weight).sum();
            Sample { features, result: expected_result(evaluation) }
        };
        let samples: Vec<Sample> = (0..5000).map(sample).collect();
        let mut weights = [0.0; 3];
        (0..5).for_each(|_| improve(&mut weights, &samples));
        assert!(
            weights.iter().zip(planted).all(|(found, planted)| (found - planted).abs() < 0.01),
            "{weights:?}"
        );
    }
}
