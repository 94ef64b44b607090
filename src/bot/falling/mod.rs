//! Move generation and bots for falling mode.
//!
//! [`reach`] finds where a piece can lock, with bit masks that [`mover`] compiles from the rules.
//! [`route`] finds the keys to one of those places with the game's own slow rule, and [`finish`]
//! locks the piece there. A [`player`] picks the place: it runs a [`search`], which asks
//! [`foresight`] what each lock would lead to and weighs the [`features`] of that.

mod features;
mod finish;
mod foresight;
mod lanes;
mod mover;
mod perft;
mod player;
mod reach;
mod route;
mod search;
mod stack;
#[cfg(test)]
mod tests;
mod tune;

use std::time::Duration;

pub(super) use perft::perft;
pub(crate) use route::finesse;

use super::census::Outcome;
use super::tuning::Job;
use super::{Bot, Skill, weights};
use crate::document::Report;
use crate::game::Game;
use crate::variant::{Mode, Variant};

const DEFAULT_WEIGHTS: &str = include_str!("../../../data/bots/falling.ron");

pub(super) fn bot(skill: Skill, variant: &Variant, seed: u64) -> Result<Box<dyn Bot>, Report> {
    let weights = weights::read(variant, DEFAULT_WEIGHTS)?;
    Ok(Box::new(player::Player::new(skill, variant, weights, seed)))
}

/// The text of a weights file for `variant`, tuned from the weights that it has now.
pub(super) fn tune(variant: &Variant, job: &mut Job<'_>) -> Result<String, Report> {
    let fitted = tune::fit(variant, weights::read(variant, DEFAULT_WEIGHTS)?, job);
    Ok(weights::write(Mode::Falling, &job.comment(variant), &fitted))
}

/// Every distinct lock of the falling piece, each with the fewest taps that make it.
pub(super) fn outcomes(game: &Game) -> impl Iterator<Item = Outcome> + '_ {
    let locks = route::Router::new(game).map(|router| router.all()).unwrap_or_default();
    locks.into_iter().filter_map(|((cells, spin), keys)| {
        Some(Outcome { cells, spin, moves: finish::finish(game, &keys, Duration::ZERO)? })
    })
}
