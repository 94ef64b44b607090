//! Small questions about a board that several searches ask.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::grid::{Board, Point};

/// The cells that are neither stone nor holes.
pub(super) fn playable(board: &Board) -> impl Iterator<Item = Point> {
    board.points().filter(|&at| !board.get(at).is_fixed())
}

/// About how many times dearer a move is on `board` than on a small one.
pub(crate) fn scale(board: &Board) -> usize {
    1 + (board.width() * board.height()) as usize / 200
}

/// Stands for a board in a search's table of those that it has seen.
pub(super) fn board_hash(board: &Board) -> u64 {
    FixedState::default().hash_one(board)
}
