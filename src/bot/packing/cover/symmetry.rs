//! The turns and reflections of a tiling, and what they make of a figure.

use crate::grid::{Point, Tiling};
use crate::order::Orderable;

/// Some cells in reading order, measured from the first. Equal figures differ only by a shift.
pub(super) type Figure = Vec<Point>;

/// A reflection or none, and then some turns, about the cell at 0, 0.
#[derive(Clone, Copy)]
pub(super) struct Isometry {
    tiling: Tiling,
    mirrors: bool,
    turns: usize,
}

impl Isometry {
    /// All eight of squares or twelve of hexagons. The first changes nothing.
    pub fn all(tiling: Tiling) -> impl Iterator<Item = Self> {
        let whole = tiling.turns();
        (0..2 * whole).map(move |it| Self { tiling, mirrors: it >= whole, turns: it % whole })
    }

    pub fn apply(self, cell: Point) -> Point {
        let cell = if self.mirrors { self.tiling.mirror(cell) } else { cell };
        (0..self.turns).fold(cell, |cell, _| self.tiling.turn(cell))
    }

    /// The figure that `cells` become, and where its first cell is.
    pub fn image(self, cells: &[Point]) -> (Figure, Point) {
        figure(cells.iter().map(|&cell| self.apply(cell)).collect())
    }
}

/// The figure of `cells`, and where its first cell is.
pub(super) fn figure(mut cells: Vec<Point>) -> (Figure, Point) {
    cells.order_by_key(|cell| (cell.y, cell.x));
    let first = cells.first().copied().unwrap_or_default();
    cells.iter_mut().for_each(|cell| *cell = *cell - first);
    (cells, first)
}
