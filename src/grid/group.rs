//! A set of cells that clear together.

use super::{Board, Point, bits};

/// How a group was made, which formulas can count by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GroupKind {
    /// From wall to wall.
    Row,
    /// From the top to the floor. On hexagons it leans to either side.
    Column,
    /// One of the rectangles that tile the board.
    Box,
    /// Drawn in the variant's file.
    Region,
    /// From corner to corner.
    Diagonal,
    /// Matching blocks joined side to side.
    Cluster,
    /// Matching blocks in a line.
    Run,
    /// Matching blocks in a square.
    Square,
    /// Matching blocks joined from the left wall to the right.
    Path,
}

/// Cells that clear together. Stones and holes among them count as filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// How it was made.
    pub kind: GroupKind,
    /// The `y` and the mask of each row that it has cells in, from the top.
    pub(crate) rows: Vec<(i32, u64)>,
}

impl Group {
    /// A group of `cells`, which come in reading order.
    pub(crate) fn new(kind: GroupKind, cells: impl IntoIterator<Item = Point>) -> Self {
        let mut rows: Vec<(i32, u64)> = Vec::new();
        for Point { x, y } in cells {
            match rows.last_mut() {
                Some((last, mask)) if *last == y => *mask |= 1 << x,
                _ => rows.push((y, 1 << x)),
            }
        }
        Self { kind, rows }
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.rows.iter().flat_map(|&(y, mask)| bits(mask).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn contains(&self, cell: Point) -> bool {
        self.rows.iter().any(|&(y, mask)| y == cell.y && mask >> cell.x & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn is_full(&self, board: &Board) -> bool {
        self.rows.iter().all(|&(y, mask)| board.row(y) & mask == mask)
    }
}
