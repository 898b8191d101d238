//! Fits the model to samples.
//!
//! Most patterns are rare. So a row is learned as the sum of three parts: one for all patterns that are alike to
//! the colour itself, one for those alike to its opponent, and a small one of its own.

use arena_sdk::{Color, Rng};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use house_search::five::network::{REACH, ROWS, Weights};
use house_search::five::{lines, shapes};

use super::model::{Head, Losses, Model, Row, random_row};
use super::sample::Sample;
use crate::adam::Adam;

/// Pairs of views of a side.
const LIKENESSES: usize = (2 << REACH) * (2 << REACH);
/// A row's own part fades quickly unless the games keep it up.
const OWN_DECAY: f32 = 0.2;
const SHARED_DECAY: f32 = 0.005;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Parts {
    own: [Row; ROWS],
    shared: Shared,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shared {
    by_likeness: [[Row; LIKENESSES]; 2],
    cell_bias: Row,
    heads: [Head; 2],
}

pub struct Learner {
    pub parts: Box<Parts>,
    /// By row: its two likenesses, or none if it has no stones and must stay at zero.
    likenesses: Vec<Option<[usize; 2]>>,
    /// Whether the colours share one head.
    is_symmetric: bool,
    model: Box<Model>,
    gradient: Box<Model>,
    part_gradients: Box<Parts>,
    adams: [Adam; 2],
}

impl Parts {
    pub fn random(rng: &mut Rng) -> Box<Parts> {
        let mut parts: Box<Parts> = bytemuck::zeroed_box();
        parts.shared.by_likeness.as_flattened_mut().fill_with(|| random_row(0.1, rng));
        parts.shared.heads = [Head::random(rng); 2];
        parts
    }
}

impl Learner {
    pub fn new(parts: Box<Parts>, is_symmetric: bool) -> Learner {
        let sides: Vec<_> = lines::sides(REACH).collect();
        let pairs = sides
            .iter()
            .enumerate()
            .flat_map(|(last, one)| sides[..=last].iter().map(move |other| [one, other]));
        let likenesses = |pair: [&Vec<Option<Color>>; 2]| {
            let likeness = |color| {
                let [one, other] = pair.map(|side| shapes::view(side, color));
                one.max(other) * (2 << REACH) + one.min(other)
            };
            pair.into_iter().flatten().any(Option::is_some).then(|| Color::BOTH.map(likeness))
        };
        let mut learner = Learner {
            parts,
            likenesses: pairs.map(likenesses).collect(),
            is_symmetric,
            model: bytemuck::zeroed_box(),
            gradient: bytemuck::zeroed_box(),
            part_gradients: bytemuck::zeroed_box(),
            adams: [size_of::<[Row; ROWS]>(), size_of::<Shared>()]
                .map(|bytes| Adam::new(bytes / size_of::<f32>())),
        };
        learner.assemble();
        learner
    }

    pub fn weights(&self) -> Box<Weights> {
        self.model.quantized()
    }

    /// Counts a sample towards the next step, and returns the value that the model gives it.
    pub fn see(&mut self, sample: &Sample, losses: &mut Losses) -> f32 {
        self.model.learn(sample, &mut self.gradient, losses)
    }

    pub fn step(&mut self, samples: usize, rate: f32) {
        let Parts { own, shared } = &mut *self.part_gradients;
        for ((&slopes, own), likenesses) in
            self.gradient.rows.iter().zip(own.iter_mut()).zip(&self.likenesses)
        {
            let Some([ours, theirs]) = *likenesses else { continue };
            *own = slopes / samples as f32;
            shared.by_likeness[0][ours] += *own;
            shared.by_likeness[1][theirs] += *own;
        }
        shared.cell_bias = self.gradient.cell_bias / samples as f32;
        let head_gradients = cast_slice_mut::<_, f32>(&mut shared.heads).iter_mut();
        head_gradients
            .zip(cast_slice::<_, f32>(&self.gradient.heads))
            .for_each(|(mean, sum)| *mean = sum / samples as f32);
        bytemuck::write_zeroes(&mut *self.gradient);

        self.adams[0].step(cast_slice_mut(&mut self.parts.own), cast_slice_mut(own), rate, OWN_DECAY);
        let [weights, gradients] =
            [&mut self.parts.shared, shared].map(|all| cast_slice_mut(std::slice::from_mut(all)));
        self.adams[1].step(weights, gradients, rate, SHARED_DECAY);
        self.assemble();
    }

    fn assemble(&mut self) {
        let Parts { own, shared } = &mut *self.parts;
        shared.cell_bias = shared.cell_bias.min(Row::ZERO);
        if self.is_symmetric {
            shared.heads[1] = shared.heads[0];
        }
        for ((row, &own), likenesses) in self.model.rows.iter_mut().zip(&*own).zip(&self.likenesses) {
            *row = likenesses.map_or(Row::ZERO, |[ours, theirs]| {
                own + shared.by_likeness[0][ours] + shared.by_likeness[1][theirs]
            });
        }
        (self.model.cell_bias, self.model.heads) = (shared.cell_bias, shared.heads);
    }
}
