//! A board as the searches see it: only which cells are empty, from the floor up.

use super::mover::{Mover, Spot, row_count};
use super::reach::Problem;
use crate::game::Game;
use crate::grid::{Block, Board, Cell};
use crate::variant::rules::Clearing;

/// Most stacks are no higher than this, and a fixed number of rows is copied without a call to `memcpy`.
const LOW: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stack {
    /// The empty cells of each row, hidden rows included.
    pub free: Vec<u64>,
    /// The lowest row from which all are empty.
    pub top: usize,
}

/// Whether [`Stack::drop_full_rows`] is all that clearing will ever do to the board of `game`.
/// Other boards are left to the kernel.
pub(super) fn clears_simply(game: &Game) -> bool {
    let (traits, board) = (game.variant().traits(), game.board());
    let is_plain = |(_, cell): (i32, Cell)| cell.block().is_some_and(Block::is_plain);
    let row_is_plain =
        |y| board.row(y) != board.full_row() && board.special_in_row(y).all(is_plain);
    traits.clearing == Clearing::DropRows && !traits.varies_blocks && board.ys().all(row_is_plain)
}

impl Stack {
    pub fn new(board: &Board) -> Self {
        let full = board.full_row();
        let free: Vec<u64> =
            board.ys().rev().take(row_count(board)).map(|y| !board.row(y) & full).collect();
        let top = free.iter().rposition(|&row| row != full).map_or(0, |y| y + 1);
        Self { free, top }
    }

    pub fn problem<'a>(&'a self, mover: &'a Mover, sinks: bool) -> Problem<'a, u64> {
        Problem { mover, free: &self.free, top: self.top, start: None, sinks }
    }

    /// Becomes a copy of `other`, a stack of the same board, without touching most empty rows.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let rows = self.top.max(other.top);
        match (self.free.first_chunk_mut::<LOW>(), other.free.first_chunk()) {
            (Some(own), Some(others)) if rows <= LOW => *own = *others,
            _ => self.free[..rows].copy_from_slice(&other.free[..rows]),
        }
        self.top = other.top;
    }

    /// Fills a piece's cells. Returns how many rows that filled, and how many of its cells they hold.
    #[inline(always)]
    pub fn fill(&mut self, mover: &Mover, spot: Spot) -> (u32, u32) {
        let rows = &mover.forms[spot.form].rows;
        self.top = self.top.max(spot.y + rows.len());
        let (mut filled, mut own) = (0, 0);
        for (row, &cells) in self.free[spot.y..].iter_mut().zip(rows) {
            *row ^= cells << spot.x;
            if *row == 0 && cells != 0 {
                filled += 1;
                own += cells.count_ones();
            }
        }
        (filled, own)
    }

    /// Pushes some rows in from below, whose empty cells are `gaps`. The highest rows may be lost.
    pub fn raise(&mut self, rows: usize, gaps: u64) {
        let (all, rows) = (self.free.len(), rows.min(self.free.len()));
        self.free.copy_within(..all - rows, rows);
        self.free[..rows].fill(gaps);
        self.top = all.min(self.top + rows);
    }

    /// Removes the full rows and lowers the rest. An empty row is `full`.
    #[inline(always)]
    pub fn drop_full_rows(&mut self, full: u64) {
        let mut kept = 0;
        for y in 0..self.top {
            let row = std::mem::replace(&mut self.free[y], full);
            if row != 0 {
                self.free[kept] = row;
                kept += 1;
            }
        }
        self.top = self.free[..kept].iter().rposition(|&row| row != full).map_or(0, |y| y + 1);
    }
}
