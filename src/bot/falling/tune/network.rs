//! Fits the network from nothing, by gradient descent on the lessons of [`Practice`].

use std::collections::VecDeque;
use std::sync::Arc;

use super::practice::{Lesson, Practice};
use crate::bot::falling::lanes::Lanes;
use crate::bot::falling::network::{COUNT, Network, UNITS, value};
use crate::bot::tuning::Job;
use crate::game::Game;
use crate::game::random::Stream;

/// The positions that are usually searched, and how many reports they are divided into.
pub(super) const POSITIONS: usize = 1_600_000;
const ROUNDS: usize = 20;
/// The lines that a search keeps at first, and how many more it comes to keep.
const WIDTH: (usize, f32) = (2, 5.0);
/// For each new lesson, it goes over this many of the latest eighth.
const REPLAYS: usize = 6;
/// The size of the first steps, which shrink to nothing, and the range of the first weights.
const RATE: f32 = 3e-5;
const SPREAD: f32 = 0.04;
/// How many times longer the steps of the rarest inputs are.
const BOOST: f32 = 15.0;

/// Learns from so many `positions`. `None` if `game` is not one for a network.
pub(super) fn fit(game: &Game, positions: usize, job: &mut Job<'_>) -> Option<Network> {
    let (mut practice, mut random) = (Practice::new(game, job.seed)?, Stream::new("fit", job.seed));
    let (mut lessons, mut uses) = (VecDeque::new(), vec![0_u32; COUNT]);
    let round = positions.div_ceil(ROUNDS);
    for done in 1..=round * ROUNDS {
        let progress = done as f32 / (round * ROUNDS) as f32;
        let lesson = practice.lesson(WIDTH.0 + (progress * WIDTH.1) as usize);
        let network = practice.network();
        for input in lesson.inputs.iter().map(|&input| usize::from(input)) {
            // Weights start at random, so that the units differ, but not before they are needed.
            if uses[input] == 0 {
                let weights = [(); UNITS].map(|()| SPREAD * (random.fraction() as f32 - 0.5));
                Arc::make_mut(&mut network.weights)[input] = Lanes(weights);
            }
            uses[input] = uses[input].saturating_add(1);
        }
        lessons.push_back(lesson);
        if lessons.len() > (1000 + done / 8).min(POSITIONS / 8) {
            lessons.pop_front();
        }
        let boost = |input: usize| (done as f32 / uses[input] as f32).sqrt().min(BOOST);
        for _ in 0..REPLAYS {
            let lesson = &lessons[random.index(lessons.len())];
            learn(network, lesson, |input| RATE * (1.0 - progress) * boost(input));
        }
        if done % round == 0 {
            let (round, pay) = (done / round, practice.take_mean_pay());
            job.progress(&format!("round {round} of {ROUNDS}: {pay:.3} a piece, for the network"));
        }
    }
    Some(practice.network().clone())
}

/// One step down the squared error, at the `rate` of each input.
fn learn(network: &mut Network, lesson: &Lesson, rate: impl Fn(usize) -> f32) {
    let sums = network.sums(&lesson.inputs);
    let error = lesson.worth - value(&sums);
    let slopes: [f32; UNITS] = std::array::from_fn(|unit| match sums.0[unit] > 0.0 {
        false => 0.0,
        true if unit < UNITS / 2 => error,
        true => -error,
    });
    let weights = Arc::make_mut(&mut network.weights);
    for input in lesson.inputs.iter().map(|&input| usize::from(input)) {
        let rate = rate(input);
        weights[input].0.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += rate * slope);
    }
}
