//! A rectangle of cells, with a bit mask a row for quick questions.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::{Block, Cell, Pattern, Point, Tiling, bits};

/// The playing field. It prints as its visible rows. Two boards are equal if they play alike.
///
/// ```
/// use gridlark::{Cell, Point, Variant};
///
/// let variant = Variant::from_text(r#"Variant(
///     board: (cells: ["..x", "@.."]),
///     shapes: [(name: "pair", art: ["xx"])],
/// )"#)?;
/// let (board, flat) = (variant.board(), &variant.shapes()[0].orientations()[0]);
/// assert_eq!(board.to_string(), "..#\n@..");
/// assert_eq!(board.get(Point::new(0, 1)), Cell::Stone);
/// assert!(board.places(flat).eq([Point::new(0, 0), Point::new(1, 1)]));
/// # Ok::<(), gridlark::Report>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    width: i32,
    height: i32,
    hidden: i32,
    tiling: Tiling,
    cells: Vec<Cell>,
    /// Kept in step with `cells` by `set`.
    rows: Vec<RowMasks>,
}

/// A bit for each cell of a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct RowMasks {
    /// Those that are not empty.
    filled: u64,
    /// Those of them that hold anything but [`Block::PLAIN`].
    special: u64,
}

/// What some cells of a board meet.
#[derive(Default)]
pub(crate) struct Contacts {
    /// Their sides that meet a block, and those that meet stone, a hole or an edge.
    pub edges: usize,
    pub walls: usize,
    /// Their corners that have a block beyond them.
    pub corners: usize,
    /// How many of them are at the end of a line on every axis.
    pub cornered: usize,
}

impl Board {
    /// The longest side of a visible board, which lets a row be one `u64`.
    pub(crate) const MAX_SIDE: i32 = 64;

    /// An empty board of squares with `hidden` more rows above the visible ones.
    pub(crate) fn new(width: i32, height: i32, hidden: i32) -> Self {
        let rows = (height + hidden) as usize;
        Self {
            width,
            height,
            hidden,
            tiling: Tiling::Squares,
            cells: vec![Cell::Empty; rows * width as usize],
            rows: vec![RowMasks::default(); rows],
        }
    }

    /// The same cells, fitted together in another way.
    pub(crate) fn tiled(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// Its width and its height.
    pub(crate) fn size(&self) -> Point {
        Point::new(self.width, self.height)
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of visible rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The number of rows above the visible ones.
    pub(crate) fn hidden(&self) -> i32 {
        self.hidden
    }

    /// The `y` of every row from the top, hidden ones included.
    pub(crate) fn ys(&self) -> Range<i32> {
        -self.hidden..self.height
    }

    /// The `y` of the highest row that is not empty, or else the height.
    pub(crate) fn top(&self) -> i32 {
        self.rows.iter().take_while(|row| row.filled == 0).count() as i32 - self.hidden
    }

    /// Every visible point in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// The mask of a whole row.
    pub(crate) fn full_row(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    /// Which cells of row `y`, one of [`Self::ys`], are not empty; bit `x` is column `x`.
    pub(crate) fn row(&self, y: i32) -> u64 {
        self.rows[(y + self.hidden) as usize].filled
    }

    /// Which cells of row `y` hold [`Block::PLAIN`]. Most do, so a pass over a board counts these at
    /// once and visits only the [others](Self::special_in_row).
    pub(crate) fn plain_in_row(&self, y: i32) -> u64 {
        let row = self.rows[(y + self.hidden) as usize];
        row.filled & !row.special
    }

    /// The column and the contents of each cell in row `y` that is neither empty nor a plain block.
    pub(crate) fn special_in_row(&self, y: i32) -> impl Iterator<Item = (i32, Cell)> + '_ {
        let first = (y + self.hidden) * self.width;
        let special = self.rows[(y + self.hidden) as usize].special;
        bits(special).map(move |x| (x, self.cells[(first + x) as usize]))
    }

    #[inline(always)]
    fn index(&self, at: Point) -> Option<usize> {
        let inside = (0..self.width).contains(&at.x) && self.ys().contains(&at.y);
        inside.then(|| ((at.y + self.hidden) * self.width + at.x) as usize)
    }

    /// The cell at a point. Everything beyond the edges is a [`Cell::Hole`].
    #[inline(always)]
    pub fn get(&self, at: Point) -> Cell {
        self.index(at).map_or(Cell::Hole, |index| self.cells[index])
    }

    #[inline]
    pub(crate) fn is_free(&self, at: Point) -> bool {
        self.get(at) == Cell::Empty
    }

    /// Changes a cell. Points beyond the edges stay holes.
    #[inline(always)]
    pub(crate) fn set(&mut self, at: Point, cell: Cell) {
        if let Some(index) = self.index(at) {
            self.cells[index] = cell;
            let row = &mut self.rows[(at.y + self.hidden) as usize];
            let put = |mask: u64, is_set: bool| mask & !(1 << at.x) | u64::from(is_set) << at.x;
            let is_filled = !matches!(cell, Cell::Empty);
            row.filled = put(row.filled, is_filled);
            row.special = put(row.special, is_filled && cell.block() != Some(Block::PLAIN));
        }
    }

    /// Whether `pattern`, with its top left at `at`, covers only empty cells.
    #[inline(always)]
    pub fn fits(&self, pattern: &Pattern, at: Point) -> bool {
        (0..=self.width - pattern.width()).contains(&at.x)
            && (-self.hidden..=self.height - pattern.height()).contains(&at.y)
            && (at.y..).zip(pattern.rows()).all(|(y, row)| self.row(y) & row << at.x == 0)
    }

    /// Every top left at which `pattern` fits on the visible board, in reading order.
    pub fn places<'a>(&'a self, pattern: &'a Pattern) -> impl Iterator<Item = Point> + 'a {
        (0..=self.height - pattern.height()).flat_map(move |y| {
            let free = |cell: Point| (!self.row(y + cell.y) & self.full_row()) >> cell.x;
            let xs = pattern
                .cells()
                .try_fold(u64::MAX, |xs, cell| Some(xs & free(cell)).filter(|&xs| xs != 0));
            bits(xs.unwrap_or(0)).map(move |x| Point::new(x, y))
        })
    }

    /// How many sides of `cells` meet an edge, or a cell that is not empty.
    pub(crate) fn touching(&self, cells: impl Iterator<Item = Point>) -> usize {
        let beside = cells.flat_map(|cell| self.tiling.sides().iter().map(move |&it| cell + it));
        beside.filter(|&cell| !self.is_free(cell)).count()
    }

    /// What lies around `cells`.
    pub(crate) fn contacts(&self, cells: impl Iterator<Item = Point>) -> Contacts {
        // Every placement asks, and the loops unroll only for a tiling that is known.
        match self.tiling {
            Tiling::Squares => self.contacts_on(Tiling::Squares, cells),
            Tiling::Hexagons => self.contacts_on(Tiling::Hexagons, cells),
        }
    }

    #[inline(always)]
    fn contacts_on(&self, tiling: Tiling, cells: impl Iterator<Item = Point>) -> Contacts {
        let mut contacts = Contacts::default();
        let is_block = |cell: Cell| usize::from(matches!(cell, Cell::Block(_)));
        for at in cells {
            let mut is_cornered = true;
            for &axis in tiling.axes() {
                let (before, after) = (self.get(at - axis), self.get(at + axis));
                contacts.edges += is_block(before) + is_block(after);
                contacts.walls += usize::from(before.is_fixed()) + usize::from(after.is_fixed());
                is_cornered &= matches!((before, after), (Cell::Hole, _) | (_, Cell::Hole));
            }
            let beyond = tiling.corners().iter().map(|&corner| self.get(at + corner));
            contacts.corners += beyond.map(is_block).sum::<usize>();
            contacts.cornered += usize::from(is_cornered);
        }
        contacts
    }

    /// Every block in reading order, hidden rows included.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Point, Block)> + '_ {
        let row = |y| self.blocks_in_row(y).map(move |(x, block)| (Point::new(x, y), block));
        self.ys().flat_map(row)
    }

    /// The column and the block of each block in row `y`, one of [`Self::ys`].
    pub(crate) fn blocks_in_row(&self, y: i32) -> impl Iterator<Item = (i32, Block)> + '_ {
        let cells = &self.cells[((y + self.hidden) * self.width) as usize..];
        bits(self.row(y)).filter_map(|x| Some((x, cells[x as usize].block()?)))
    }

    /// The visible rows from the top, each cell as its [`Cell::symbol`]. Hexagons stand two
    /// columns apart in staggered rows, without the holes at the rows' ends.
    pub fn art(&self) -> Vec<String> {
        self.tiling.draw(self.size(), Cell::Hole.symbol(), |at| self.get(at).symbol())
    }
}

impl Hash for Board {
    /// Searches hash many boards, so plain blocks are hashed a row at a time.
    fn hash<H: Hasher>(&self, state: &mut H) {
        for y in self.ys() {
            self.row(y).hash(state);
            self.special_in_row(y).for_each(|it| it.hash(state));
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.art().join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
