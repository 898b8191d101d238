//! The network of `house_search::five::network` in floating point, with its gradients.

use arena_sdk::Rng;
use bytemuck::{Pod, Zeroable};
use house_search::five::network::{
    self, CHANNELS, DISTANCES, FEATURE_UNIT, ROWS, UNIT, WEIGHT_UNIT, WIDTH, Weights,
};
use wide::f32x16;

use super::sample::Sample;

/// Sums over the whole board are large, and are scaled down for the hidden layer.
const POOLING: f32 = 0.125;
/// The moves' loss counts for this much beside the value's.
const POLICY_SHARE: f32 = 0.3;

pub type Row = f32x16;
/// The side to move's channels, and then its opponent's.
type Vector = [Row; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub rows: [Row; ROWS],
    pub cell_bias: Row,
    pub heads: [Head; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    hidden: Layer,
    policy: Layer,
    value: Vector,
    /// Only the first is used.
    value_bias: [f32; CHANNELS],
    nearness: [[f32; WIDTH]; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Layer {
    weights: [Vector; WIDTH],
    biases: Vector,
}

/// Sums of cross entropies, and how often the likeliest move was the one that the search chose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub value: f32,
    pub policy: f32,
    pub hits: f32,
}

impl Head {
    pub fn random(rng: &mut Rng) -> Head {
        let mut vector = |spread| [(); 2].map(|()| random_row(spread, rng));
        let mut layer = |spread| Layer { weights: [(); WIDTH].map(|()| vector(spread)), biases: vector(0.3) };
        Head { hidden: layer(0.3), policy: layer(0.05), value: vector(0.1), ..Head::zeroed() }
    }

    fn quantized(&self) -> network::Head {
        // The engine's sums are features, which its layer takes for units.
        let pooling = POOLING * (UNIT / FEATURE_UNIT) as f32;
        let value = quantize::<WIDTH>(&lanes(self.value), WEIGHT_UNIT as f32);
        let [bias] = quantize(&self.value_bias, UNIT as f32);
        network::Head {
            hidden: self.hidden.quantized(pooling),
            policy: self.policy.quantized(1.0),
            value: std::array::from_fn(|input| value.get(input).copied().unwrap_or(bias)),
            nearness: self.nearness.map(|merits| quantize::<DISTANCES>(&merits, UNIT as f32)),
        }
    }
}

impl Layer {
    fn apply(&self, inputs: Vector) -> Vector {
        lanes(inputs)
            .into_iter()
            .zip(self.weights)
            .fold(self.biases, |sum, (input, weights)| plus(sum, weights, input))
    }

    /// Adds to `gradient` and returns the slopes of the inputs, given those of the outputs.
    fn learn(&self, inputs: Vector, slopes: Vector, gradient: &mut Layer) -> Vector {
        gradient.biases = plus(gradient.biases, slopes, 1.0);
        for (input, gradient) in lanes(inputs).into_iter().zip(&mut gradient.weights) {
            *gradient = plus(*gradient, slopes, input);
        }
        bytemuck::cast(self.weights.map(|weights| dot(weights, slopes)))
    }

    fn quantized(&self, factor: f32) -> [[i16; WIDTH]; WIDTH + 1] {
        std::array::from_fn(|input| match self.weights.get(input) {
            Some(&weights) => quantize(&lanes(weights), factor * WEIGHT_UNIT as f32),
            None => quantize(&lanes(self.biases), UNIT as f32),
        })
    }
}

impl Model {
    pub fn quantized(&self) -> Box<Weights> {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        for (stored, row) in weights.rows.iter_mut().zip(&self.rows) {
            *stored = quantize(row.as_array(), FEATURE_UNIT as f32);
        }
        weights.cell_bias = quantize(self.cell_bias.as_array(), FEATURE_UNIT as f32);
        weights.heads = self.heads.each_ref().map(Head::quantized);
        weights
    }

    /// Adds the sample's gradient and losses, and returns the value that the model gave it, in logarithmic odds.
    pub fn learn(&self, sample: &Sample, gradient: &mut Model, losses: &mut Losses) -> f32 {
        let (head, head_gradient) = (&self.heads[sample.head], &mut gradient.heads[sample.head]);
        let features =
            |rows: &[[u16; 4]; 2]| {
                positive(rows.map(|rows| {
                    rows.iter().fold(self.cell_bias, |sum, &row| sum + self.rows[usize::from(row)])
                }))
            };
        let features: Vec<Vector> = sample.cells.iter().map(features).collect();
        let total = features.iter().fold([Row::ZERO; 2], |total, &cell| plus(total, cell, POOLING));
        let hidden = positive(head.hidden.apply(total));

        let value = dot(hidden, head.value) + head.value_bias[0];
        let chance = (1.0 / (1.0 + (-value).exp())).clamp(1e-6, 1.0 - 1e-6);
        losses.value -= sample.chance * chance.ln() + (1.0 - sample.chance) * (1.0 - chance).ln();
        let value_slope = chance - sample.chance;
        head_gradient.value = plus(head_gradient.value, hidden, value_slope);
        head_gradient.value_bias[0] += value_slope;

        let weights = head.policy.apply(hidden);
        let merit = |(&cell, &[last, before]): (&Vector, &[usize; 2])| {
            dot(cell, weights) + head.nearness[0][last] + head.nearness[1][before]
        };
        let merit_slopes = sample.best.map_or_else(Vec::new, |best| {
            softmax_slopes(features.iter().zip(&sample.distances).map(merit).collect(), best, losses)
        });
        let mut weight_slopes = [Row::ZERO; 2];
        for ((&slope, &cell), distances) in merit_slopes.iter().zip(&features).zip(&sample.distances) {
            weight_slopes = plus(weight_slopes, cell, slope);
            head_gradient
                .nearness
                .iter_mut()
                .zip(distances)
                .for_each(|(merits, &distance)| merits[distance] += slope);
        }

        let hidden_slopes = plus(
            head.policy.learn(hidden, weight_slopes, &mut head_gradient.policy),
            head.value,
            value_slope,
        );
        let total_slopes =
            head.hidden.learn(total, where_positive(hidden, hidden_slopes), &mut head_gradient.hidden);
        let pooled_slopes = total_slopes.map(|slopes| slopes * POOLING);
        for (place, (rows, &cell)) in sample.cells.iter().zip(&features).enumerate() {
            let slopes = where_positive(
                cell,
                plus(pooled_slopes, weights, merit_slopes.get(place).copied().unwrap_or(0.0)),
            );
            for (rows, slopes) in rows.iter().zip(slopes) {
                gradient.cell_bias += slopes;
                rows.iter().for_each(|&row| gradient.rows[usize::from(row)] += slopes);
            }
        }
        value
    }
}

fn softmax_slopes(mut merits: Vec<f32>, best: usize, losses: &mut Losses) -> Vec<f32> {
    let highest = merits.iter().copied().fold(f32::MIN, f32::max);
    losses.hits += f32::from(merits[best] == highest);
    merits.iter_mut().for_each(|merit| *merit = (*merit - highest).max(-30.0).exp());
    let sum: f32 = merits.iter().sum();
    losses.policy -= (merits[best] / sum).ln();
    merits[best] -= sum;
    merits.iter_mut().for_each(|slope| *slope *= POLICY_SHARE / sum);
    merits
}

pub fn random_row(spread: f32, rng: &mut Rng) -> Row {
    Row::from_array([(); CHANNELS].map(|()| spread * (2.0 * rng.fraction() as f32 - 1.0)))
}

fn quantize<const N: usize>(numbers: &[f32], unit: f32) -> [i16; N] {
    std::array::from_fn(|place| (numbers[place] * unit).round() as i16)
}

fn lanes(vector: Vector) -> [f32; WIDTH] {
    bytemuck::cast(vector)
}

#[inline]
fn plus(sum: Vector, vector: Vector, factor: f32) -> Vector {
    [sum[0] + vector[0] * factor, sum[1] + vector[1] * factor]
}

#[inline]
fn dot(one: Vector, other: Vector) -> f32 {
    (one[0] * other[0] + one[1] * other[1]).reduce_add()
}

#[inline]
fn positive(vector: Vector) -> Vector {
    vector.map(|half| half.fast_max(Row::ZERO))
}

#[inline]
fn where_positive(outputs: Vector, slopes: Vector) -> Vector {
    [0, 1].map(|half| outputs[half].simd_gt(Row::ZERO) & slopes[half])
}
