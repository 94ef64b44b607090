//! Some of a board's cells.

use super::{Board, Point, bits};

/// A bit for each cell of a board, hidden rows included. Its points must lie on that board.
#[derive(Clone, Debug, Hash)]
pub(crate) struct CellSet {
    hidden: i32,
    rows: Vec<u64>,
}

impl CellSet {
    pub fn empty(board: &Board) -> Self {
        Self { hidden: board.hidden(), rows: vec![0; board.ys().len()] }
    }

    pub fn of(board: &Board, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut set = Self::empty(board);
        cells.into_iter().for_each(|at| _ = set.insert(at));
        set
    }

    pub fn contains(&self, at: Point) -> bool {
        self.rows[(at.y + self.hidden) as usize] >> at.x & 1 == 1
    }

    /// Adds a cell, and says whether it was missing.
    pub fn insert(&mut self, at: Point) -> bool {
        let was_missing = !self.contains(at);
        self.rows[(at.y + self.hidden) as usize] |= 1 << at.x;
        was_missing
    }

    /// Takes a cell out, and says whether it was there.
    pub fn remove(&mut self, at: Point) -> bool {
        let was_there = self.contains(at);
        self.rows[(at.y + self.hidden) as usize] &= !(1 << at.x);
        was_there
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its cells in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let rows = (-self.hidden..).zip(&self.rows);
        rows.flat_map(|(y, &row)| bits(row).map(move |x| Point::new(x, y)))
    }
}
