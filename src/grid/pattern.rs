//! A set of cells with no margin: one orientation of a shape.

use std::collections::HashMap;

use super::{Letter, Point, Tiling, bits};
use crate::order::Orderable;

/// A set of cells, trimmed so that it touches every side of its box. The cells need not touch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    tiling: Tiling,
    width: i32,
    rows: Vec<u64>,
    /// One for each cell in reading order, or none if all are plain.
    marks: Vec<Mark>,
}

/// What a cell of a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    Plain,
    Kind(Letter),
    /// Whatever the piece has in the slot of this number, which is filled as it is dealt.
    Slot(u8),
}

impl Pattern {
    /// The longest side of a shape.
    pub(crate) const MAX_SIDE: i32 = 16;

    /// Trims `cells`, which span at most 64 columns, and says where the trimmed box began.
    pub(crate) fn trim(tiling: Tiling, cells: &[Point]) -> (Self, Point) {
        let least = |axis: fn(&Point) -> i32| cells.iter().map(axis).min().unwrap_or(0);
        let corner = Point::new(least(|cell| cell.x), least(|cell| cell.y));
        let mut pattern = Self { tiling, width: 0, rows: Vec::new(), marks: Vec::new() };
        for &cell in cells {
            let Point { x, y } = cell - corner;
            pattern.width = pattern.width.max(x + 1);
            pattern.rows.resize(pattern.rows.len().max(y as usize + 1), 0);
            pattern.rows[y as usize] |= 1 << x;
        }
        (pattern, corner)
    }

    /// [`Self::trim`], with a mark for each of `cells`. No marks at all stand for plain ones.
    pub(crate) fn trim_marked(tiling: Tiling, cells: &[Point], marks: &[Mark]) -> (Self, Point) {
        let (mut pattern, corner) = Self::trim(tiling, cells);
        if marks.iter().any(|&mark| mark != Mark::Plain) {
            let mut marked: Vec<_> = cells.iter().zip(marks).collect();
            marked.order_by_key(|(cell, _)| (cell.y, cell.x));
            pattern.marks = marked.into_iter().map(|(_, &mark)| mark).collect();
        }
        (pattern, corner)
    }

    /// The mark of each cell, in reading order.
    pub(crate) fn marks(&self) -> impl Iterator<Item = Mark> + '_ {
        self.cells().enumerate().map(|(index, _)| *self.marks.get(index).unwrap_or(&Mark::Plain))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Columns from the leftmost cell to the rightmost.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Rows from the top cell to the bottom one.
    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    /// The cells in reading order, from the top left of the box.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        (0..).zip(&self.rows).flat_map(|(y, &row)| bits(row).map(move |x| Point::new(x, y)))
    }

    /// The cells that it covers with its top left at `at`, in reading order.
    pub(crate) fn cells_at(&self, at: Point) -> Vec<Point> {
        let mut cells = Vec::with_capacity(self.rows.len() * self.width as usize);
        self.cells().for_each(|cell| cells.push(cell + at));
        cells
    }

    /// One mask a row from the top; bit `x` is column `x`.
    pub(crate) fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// The pattern after the least clockwise turn: a quarter, or on hexagons a sixth.
    pub(crate) fn turned(&self) -> Self {
        self.mapped(|cell| self.tiling.turn(cell))
    }

    /// This pattern, and then each of its clockwise turns.
    pub(crate) fn turns(self) -> impl Iterator<Item = Self> {
        let count = self.tiling.turns();
        std::iter::successors(Some(self), |last| Some(last.turned())).take(count)
    }

    /// The pattern flipped left to right.
    pub(crate) fn mirrored(&self) -> Self {
        self.mapped(|cell| self.tiling.mirror(cell))
    }

    fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self::trim_marked(self.tiling, &self.cells().map(map).collect::<Vec<_>>(), &self.marks).0
    }

    /// The pattern drawn in `#` and `.`, a string a row. A cell of a kind is its letter, and one
    /// that gets its kind as it is dealt is `?`. Hexagons stand two columns apart.
    pub fn art(&self) -> Vec<String> {
        let marks: HashMap<Point, Mark> = self.cells().zip(self.marks()).collect();
        let symbol = |at| match marks.get(&at) {
            None => '.',
            Some(Mark::Plain) => '#',
            Some(Mark::Kind(letter)) => letter.symbol(),
            Some(Mark::Slot(_)) => '?',
        };
        self.tiling.draw(Point::new(self.width, self.height()), '.', symbol)
    }
}

/// The columns and rows of text at which a drawing has cells. In it `.` or a space is a gap
/// and any other character a cell.
pub(crate) fn art_cells(rows: &[impl AsRef<str>]) -> Vec<Point> {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let drawn =
            (0..).zip(row.as_ref().chars()).filter(|&(_, c)| c != '.' && !c.is_whitespace());
        cells.extend(drawn.map(|(x, _)| Point::new(x, y)));
    }
    cells
}
