//! Whether a game can be won, and how.
//!
//! A packing puzzle is an exact cover, on which [`packing`] gives the verdict. Any other game goes to [`search`].

mod packing;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use search::PROOF_TIME;
pub(super) use search::seek_goal;

pub(crate) use crate::bot::packing::{Aim, Filling, is_packing};
use crate::daily;
use crate::document::Report;
use crate::game::{Ending, Game, Move};

/// Whether a game can be solved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// These moves solve it.
    Solved(Vec<Move>),
    /// Every way to play was tried.
    Impossible,
    /// The search gave up, or the game has no end to reach.
    Unknown,
}

/// Whether `game` can be won or, where it has no goal, played to the end of its shapes or turns.
/// The work is bounded, but can take seconds.
pub(crate) async fn solve(game: &Game) -> Result<Verdict, Report> {
    if game.is_over() {
        return Ok(if succeeded(game) { Verdict::Solved(Vec::new()) } else { Verdict::Impossible });
    }
    if is_packing(game) { Ok(packing::solve(game).await) } else { search::solve(game).await }
}

/// Moves that take `game` to a score of `target`, if some are found.
pub(crate) async fn prove(game: &Game, target: i64) -> Result<Option<Vec<Move>>, Report> {
    if is_packing(game)
        && let Verdict::Solved(moves) = packing::solve(game).await
        && game.after(&moves).is_ok_and(|end| daily::reaches(end.score(), target))
    {
        return Ok(Some(moves));
    }
    search::prove(game, target).await
}

/// Whether the game was won or, where it has no goal, played to its end.
pub(super) fn succeeded(game: &Game) -> bool {
    match game.ending() {
        Some(Ending::OutOfShapes | Ending::OutOfTurns) => !game.variant().traits().can_win,
        ending => ending == Some(Ending::Won),
    }
}

/// Whether the game must end after so many turns.
pub(crate) fn is_finite(game: &Game) -> bool {
    let traits = game.variant().traits();
    traits.has_fixed_queue || traits.limits_turns
}

/// Whether another seed may give another game than `start`.
pub(crate) fn varies(start: &Game) -> bool {
    let (traits, board) = (start.variant().traits(), start.variant().board());
    !traits.has_fixed_queue || traits.has_secrets || traits.adds_blocks || start.board() != board
}
