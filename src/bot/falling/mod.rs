//! Move generation and bots for falling mode.
//!
//! [`reach`] finds where a piece can lock, with bit masks that [`mover`] compiles from the rules.
//! [`route`] finds the keys to one of those places with the game's own slow rule, and [`steps`]
//! locks the piece there. A [`player`] picks the place: it runs a [`search`], which asks
//! [`evaluator`] what each lock would lead to and weighs the [`features`] of that. Where chains pay,
//! `scorer` leaves the choice to [`chains`].

mod chains;
mod colors;
mod evaluator;
mod features;
mod lanes;
mod mover;
mod perft;
mod player;
mod reach;
mod route;
mod row_points;
mod search;
mod stack;
mod steps;
#[cfg(test)]
mod tests;
mod tune;
mod weights;

pub(super) use perft::perft;
pub(super) use player::Player;
pub(crate) use route::{Input, Target, finesse, finesse_inputs};
pub(super) use steps::all_steps;
pub(crate) use steps::await_piece;
pub(super) use tune::tune;
pub(super) use weights::Weights;
