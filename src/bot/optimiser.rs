//! The one black-box optimiser behind `gridlark tune`: a covariance-adapting evolution strategy
//! (CMA-ES).
//!
//! It only ranks costs, so it copes with noise, and it learns which weights move together, which
//! matters because board features overlap heavily.

use super::reals::{exp, ln, normal};
use crate::game::random::Stream;

/// Minimises a cost over real vectors, a [`generation`](Self::generation) at a time.
pub(super) struct Optimiser {
    mean: Vec<f64>,
    step: f64,
    covariance: Vec<Vec<f64>>,
    /// Where the mean has been heading lately, which stretches the covariance that way.
    path: Vec<f64>,
    /// The same without the covariance's shape: a long one asks for longer steps.
    round_path: Vec<f64>,
    /// How much the best, the second best and so on count toward the next mean.
    shares: Vec<f64>,
    population: usize,
    random: Stream,
}

/// A candidate's offset from the mean, before and after the covariance shapes it.
struct Draw {
    round: Vec<f64>,
    shaped: Vec<f64>,
    cost: f64,
}

impl Optimiser {
    /// Starts at `start`, first trying changes of about `spreads` in each coordinate.
    pub(super) fn new(start: &[f64], spreads: &[f64], population: usize, seed: u64) -> Self {
        let (size, population) = (start.len(), population.max(4));
        let parents = population / 2;
        let ranks = (1..=parents).map(|rank| ln((parents as f64 + 0.5) / rank as f64));
        let total: f64 = ranks.clone().sum();
        let mut covariance = vec![vec![0.0; size]; size];
        for (i, spread) in spreads.iter().enumerate() {
            covariance[i][i] = spread * spread;
        }
        Self {
            mean: start.to_vec(),
            step: 1.0,
            covariance,
            path: vec![0.0; size],
            round_path: vec![0.0; size],
            shares: ranks.map(|share| share / total).collect(),
            population,
            random: Stream::new("optimiser", seed),
        }
    }

    /// The best estimate so far. Under noise it is better than the luckiest candidate.
    pub(super) fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// Tries some candidates, moves toward those of the lowest `cost`, and returns their mean cost.
    /// Where play is random, `cost` should give every candidate the same luck.
    pub(super) fn generation(&mut self, mut cost: impl FnMut(&[f64]) -> f64) -> f64 {
        let factor = cholesky(&self.covariance);
        let mut draws = Vec::new();
        for _ in 0..self.population {
            let round: Vec<f64> = self.mean.iter().map(|_| normal(&mut self.random)).collect();
            let shaped: Vec<f64> = factor.iter().map(|row| dot(row, &round)).collect();
            let offsets = self.mean.iter().zip(&shaped);
            let candidate: Vec<f64> = offsets.map(|(mean, y)| mean + self.step * y).collect();
            draws.push(Draw { round, shaped, cost: cost(&candidate) });
        }
        draws.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.adapt(&draws);
        draws.iter().map(|draw| draw.cost).sum::<f64>() / draws.len() as f64
    }

    /// Updates the mean, the covariance and the step from `draws`, the best first.
    fn adapt(&mut self, draws: &[Draw]) {
        let parents: Vec<(&f64, &Draw)> = self.shares.iter().zip(draws).collect();

        // The method's standard learning rates, from the dimension and the effective parent count.
        let n = self.mean.len() as f64;
        let mass = 1.0 / dot(&self.shares, &self.shares);
        let path_rate = (4.0 + mass / n) / (n + 4.0 + 2.0 * mass / n);
        let step_rate = (mass + 2.0) / (n + mass + 5.0);
        let from_path = 2.0 / ((n + 1.3) * (n + 1.3) + mass);
        let from_parents =
            (2.0 * (mass - 2.0 + 1.0 / mass) / ((n + 2.0) * (n + 2.0) + mass)).min(1.0 - from_path);
        let damping = 1.0 + step_rate + 2.0 * (((mass - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);
        let follow = |old: f64, new: f64, rate: f64| {
            (1.0 - rate) * old + (rate * (2.0 - rate) * mass).sqrt() * new
        };

        for i in 0..self.mean.len() {
            let shaped: f64 = parents.iter().map(|(w, draw)| *w * draw.shaped[i]).sum();
            let round: f64 = parents.iter().map(|(w, draw)| *w * draw.round[i]).sum();
            self.mean[i] += self.step * shaped;
            self.path[i] = follow(self.path[i], shaped, path_rate);
            self.round_path[i] = follow(self.round_path[i], round, step_rate);
        }
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                let products = parents.iter().map(|(w, d)| *w * d.shaped[i] * d.shaped[j]);
                *entry = (1.0 - from_path - from_parents) * *entry
                    + from_path * self.path[i] * self.path[j]
                    + from_parents * products.sum::<f64>();
            }
        }
        let expected = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let length = dot(&self.round_path, &self.round_path).sqrt();
        self.step *= exp((step_rate / damping * (length / expected - 1.0)).min(1.0));
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The lower triangle `L` with `L Lᵀ = matrix`. A coordinate with no spread stays fixed.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut lower = vec![vec![0.0; matrix.len()]; matrix.len()];
    for i in 0..matrix.len() {
        for j in 0..=i {
            let rest = matrix[i][j] - dot(&lower[i][..j], &lower[j][..j]);
            if i == j {
                lower[i][j] = rest.max(0.0).sqrt();
            } else if lower[j][j] > 0.0 {
                lower[i][j] = rest / lower[j][j];
            }
        }
    }
    lower
}
