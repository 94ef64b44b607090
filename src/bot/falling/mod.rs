//! Move generation and bots for falling mode.
//!
//! [`reach`] finds where a piece can lock, with bit masks that [`mover`] compiles from the rules.
//! [`route`] finds the keys to one of those places with the game's own slow rule, and [`steps`]
//! locks the piece there. A [`player`] picks the place: it runs a [`search`] of the pieces in
//! [`view`], which asks [`evaluator`] what each lock would lead to. That is worth its [`payoffs`],
//! and what the [`network`] or the weighed [`features`] make of the stack. Where chains pay, `scorer`
//! leaves the choice to [`chains`]. A [`thinker`] runs the same search until it is asked for a move.

mod chains;
mod colors;
mod evaluator;
mod extent;
mod features;
mod lanes;
mod mover;
mod network;
mod payoffs;
mod perft;
mod player;
mod reach;
mod route;
mod search;
mod stack;
mod steps;
mod survey;
#[cfg(test)]
mod tests;
mod thinker;
mod tune;
mod view;
mod weights;

pub(crate) use payoffs::has_back_to_back;
pub(super) use perft::perft;
pub(super) use player::Player;
pub(crate) use route::{Input, Target, finesse, finesse_inputs};
pub(super) use steps::all_steps;
pub(crate) use steps::await_piece;
pub(crate) use thinker::Thinker;
pub(super) use tune::tune;
pub(super) use weights::Weights;
