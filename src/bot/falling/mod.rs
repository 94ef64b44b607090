//! Move generation and bots for falling mode.
//!
//! [`reach`] finds where a piece can lock, with bit masks that [`mover`] compiles from the rules.
//! [`route`] finds the keys to one of those places with the game's own slow rule, and [`finish`]
//! locks the piece there.

mod finish;
mod lanes;
mod mover;
mod perft;
mod reach;
mod route;
mod stack;

use std::time::Duration;

pub(super) use perft::perft;
pub(crate) use route::finesse;

use super::census::Outcome;
use crate::game::Game;

/// Every distinct lock of the falling piece, each with the fewest taps that make it.
pub(super) fn outcomes(game: &Game) -> impl Iterator<Item = Outcome> + '_ {
    let locks = route::Router::new(game).map(|router| router.all()).unwrap_or_default();
    locks.into_iter().filter_map(|((cells, spin), keys)| {
        Some(Outcome { cells, spin, moves: finish::finish(game, &keys, Duration::ZERO)? })
    })
}
