//! Questions about a variant or a game, answered by playing it.

pub(crate) mod difficulty;
mod goal;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod levels;
pub(crate) mod points_table;
pub(crate) mod review;
pub(crate) mod sim;
pub(crate) mod solver;
#[cfg(test)]
mod tests;

use crate::grid::{Board, Cell};
use crate::variant::rules::Rules;

/// The game's board with its stone and holes, and no blocks.
fn bare_board(rules: &Rules) -> Board {
    let mut bare = rules.board.clone();
    rules.board.blocks().for_each(|(at, _)| bare.set(at, Cell::Empty));
    bare
}
