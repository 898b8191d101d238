//! Adam (Kingma and Ba, 2015), with the weights' decay kept apart from the gradient.

pub struct Adam {
    /// Running means of each gradient, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.999;
    /// Large enough that a weight which is seldom used moves slowly.
    const FLOOR: f32 = 1e-5;

    pub fn new(weights: usize) -> Adam {
        Adam { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0 }
    }

    /// Moves the weights against their gradients, and clears those.
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], rate: f32, decay: f32) {
        self.steps += 1;
        let unbiased = rate * (1.0 - Adam::SQUARE_MEMORY.powi(self.steps)).sqrt()
            / (1.0 - Adam::MEAN_MEMORY.powi(self.steps));
        // Means that fade into subnormal numbers would be slow to work with.
        let flushed = |number: f32| if number.abs() < 1e-30 { 0.0 } else { number };
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(moments) {
            *mean = flushed(*gradient + Adam::MEAN_MEMORY * (*mean - *gradient));
            *square =
                flushed(*gradient * *gradient + Adam::SQUARE_MEMORY * (*square - *gradient * *gradient));
            *weight =
                flushed(*weight - unbiased * *mean / (square.sqrt() + Adam::FLOOR) - rate * decay * *weight);
            *gradient = 0.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_lopsided_bowl() {
        let (mut adam, mut weights) = (Adam::new(2), [0.0, 0.0]);
        for _ in 0..2000 {
            let mut gradients = [100.0 * (weights[0] - 1.0), 0.1 * (weights[1] + 2.0)];
            adam.step(&mut weights, &mut gradients, 0.01, 0.0);
        }
        assert!((weights[0] - 1.0).abs() < 0.01 && (weights[1] + 2.0).abs() < 0.01, "{weights:?}");
    }
}
