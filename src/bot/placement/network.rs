//! Turns a board's features into its risk: a weighted sum, plus a layer of rectified units for
//! what a sum cannot say, such as "no way to clear matters only on a crowded board".
//!
//! Playing uses only `+`, `*` and `max` in a fixed order, so it is the same on every platform.

use super::features::{COUNT, Features};
use crate::bot::cpu::fastest;
use crate::bot::reals::normal;
use crate::game::random::Stream;

/// Sums worked out side by side: the plain one first, then one for each unit.
pub(super) const LANES: usize = 32;

type Lanes = [f32; LANES];

#[derive(Clone)]
pub(super) struct Network {
    /// For each feature, its weight in each sum.
    pub inputs: [Lanes; COUNT],
    pub biases: Lanes,
    /// What each unit adds to the risk. The plain sum counts once, whatever stands here.
    pub outputs: Lanes,
}

impl Network {
    pub(super) const ZERO: Self =
        Self { inputs: [[0.0; LANES]; COUNT], biases: [0.0; LANES], outputs: [0.0; LANES] };

    pub(super) fn risk(&self, features: &Features) -> f32 {
        fastest(
            #[inline(always)]
            || self.total(&self.sums(features)),
        )
    }

    /// The plain sum that slopes as this does when each unit is on half the time. It ranks boards
    /// sensibly far from those that the network was fitted to.
    pub(super) fn flattened(&self) -> Self {
        let mut flat = Self::ZERO;
        for (flat, weights) in flat.inputs.iter_mut().zip(&self.inputs) {
            let units = weights.iter().zip(&self.outputs).skip(1);
            flat[0] = weights[0] + units.map(|(weight, output)| weight * output / 2.0).sum::<f32>();
        }
        flat
    }

    #[inline(always)]
    fn sums(&self, features: &Features) -> Lanes {
        let mut sums = self.biases;
        for (weights, feature) in self.inputs.iter().zip(features) {
            for lane in 0..LANES {
                sums[lane] += weights[lane] * feature;
            }
        }
        sums
    }

    #[inline(always)]
    fn total(&self, sums: &Lanes) -> f32 {
        let mut risk = sums[0];
        for (output, sum) in self.outputs.iter().zip(sums).skip(1) {
            risk += output * sum.max(0.0);
        }
        risk
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.inputs.iter_mut().chain([&mut self.biases, &mut self.outputs])
    }
}

/// Fits a [`Network`] by gradient descent (Adam), on features scaled to a common spread.
pub(super) struct Learner {
    scaled: Network,
    means: Features,
    scales: Features,
    gradient: Network,
    momentum: Network,
    energy: Network,
    /// The share of `energy` that is still the zero that it started from.
    unfilled: f32,
}

impl Learner {
    /// Starts with a risk of 0 everywhere. `boards` are typical ones, for the scaling.
    pub(super) fn new(boards: &[Features], random: &mut Stream) -> Self {
        let mean = |of: &dyn Fn(&Features) -> f32| {
            boards.iter().map(of).sum::<f32>() / boards.len().max(1) as f32
        };
        let means: Features = std::array::from_fn(|i| mean(&|board| board[i]));
        let scales = std::array::from_fn(|i| {
            let spread = mean(&|board| (board[i] - means[i]) * (board[i] - means[i])).sqrt();
            if spread > 1e-4 { 1.0 / spread.max(0.05) } else { 0.0 }
        });
        let mut scaled = Network::ZERO;
        for weights in &mut scaled.inputs {
            for weight in weights.iter_mut().skip(1) {
                *weight = 0.1 * normal(random) as f32;
            }
        }
        let zero = || Network::ZERO;
        Self {
            scaled,
            means,
            scales,
            gradient: zero(),
            momentum: zero(),
            energy: zero(),
            unfilled: 1.0,
        }
    }

    /// The network so far, over unscaled features.
    pub(super) fn network(&self) -> Network {
        let mut network = self.scaled.clone();
        for (i, weights) in network.inputs.iter_mut().enumerate() {
            for (weight, bias) in weights.iter_mut().zip(&mut network.biases) {
                *weight *= self.scales[i];
                *bias -= *weight * self.means[i];
            }
        }
        network
    }

    /// Notes one example. `slope` is given the present estimate and returns the loss's derivative.
    #[inline(always)]
    pub(super) fn observe(&mut self, board: &Features, slope: impl FnOnce(f32) -> f32) {
        let board: Features = std::array::from_fn(|i| (board[i] - self.means[i]) * self.scales[i]);
        let sums = self.scaled.sums(&board);
        let slope = slope(self.scaled.total(&sums));
        let mut slopes = [0.0; LANES];
        for lane in 0..LANES {
            self.gradient.outputs[lane] += slope * sums[lane].max(0.0);
            slopes[lane] = if sums[lane] > 0.0 { slope * self.scaled.outputs[lane] } else { 0.0 };
        }
        slopes[0] = slope;
        for (row, feature) in self.gradient.rows().zip(board.iter().chain(&[1.0])) {
            for lane in 0..LANES {
                row[lane] += slopes[lane] * feature;
            }
        }
    }

    /// Moves the weights against the examples noted since the last step.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        self.unfilled *= 0.999;
        let rate = rate * (1.0 - self.unfilled).sqrt();
        let history = self.momentum.rows().zip(self.energy.rows());
        let rows = self.scaled.rows().zip(self.gradient.rows()).zip(history);
        for ((weights, gradient), (momentum, energy)) in rows {
            for lane in 0..LANES {
                // The small constants keep an idle weight's history out of the slow denormal range.
                let slope = std::mem::take(&mut gradient[lane]) + 1e-12;
                momentum[lane] = 0.9 * momentum[lane] + 0.1 * slope;
                energy[lane] = 0.999 * energy[lane] + 0.001 * slope * slope;
                weights[lane] -= rate * momentum[lane] / (energy[lane].sqrt() + 1e-3);
            }
        }
    }
}
