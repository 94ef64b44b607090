//! A puzzle prepared for the sweep: its cells numbered, and every place of every shape found.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::symmetry::{Figure, Isometry, figure};
use super::{Fit, Puzzle};
use crate::grid::{Point, Tiling};
use crate::work;

/// From this many pairs of a board's and a form's cells, finding its places is a slice of work.
const SLICE: usize = 10_000;

/// The board is turned so that its rows are as short as they can be, since the sweep then meets its
/// mistakes soonest. For the same reason, parts of it that no shape can bridge are set one under
/// another, the smallest first. Cells are numbered in reading order, with one that is never free after
/// each row.
pub(super) struct Layout {
    /// Where each free cell is in the puzzle.
    pub cells: Vec<Option<Point>>,
    stride: i32,
    /// The most awkward shapes first, so that the easy ones are left for the last gaps.
    pub forms: Vec<Form>,
    /// What a cell's number differs by from those of its later neighbours. `None` if some shape
    /// could fill a cell whose neighbours are all taken.
    pub sides: Option<[usize; 3]>,
    /// A bit for each piece that no solution can spare.
    pub needed: u64,
}

/// One orientation of one stock.
pub(super) struct Form {
    pub stock: usize,
    /// A bit for each piece of that stock.
    pub pieces: u64,
    figure: Figure,
    /// What the numbers of its cells differ by from that of its first.
    pub offsets: Vec<usize>,
    /// For each cell, how many places are stood for by the one that begins there. It is 0 where the
    /// form does not fit, or where a symmetric place stands for it.
    pub copies: Vec<u8>,
}

impl Layout {
    /// `None` if it is plain without a search that there is no solution.
    pub async fn new(puzzle: &Puzzle) -> Option<Self> {
        let Puzzle { tiling, free, stocks } = puzzle;
        let is_joined = stocks.iter().all(|stock| regions(*tiling, &stock.forms[0]).len() == 1);
        let mut parts = if is_joined { regions(*tiling, free) } else { vec![free.clone()] };
        let (sums, pieces) = (sums(puzzle), stocks.iter().map(|stock| stock.count).sum());
        let adds_up = |cells: &Vec<Point>| sums.get(cells.len()) == Some(&true);
        if parts.len() > pieces || !parts.iter().chain([free]).all(adds_up) {
            return None;
        }

        parts.sort_by_key(Vec::len);
        let width = |view| parts.iter().map(|part| extent(view, part).1.x).max();
        let view = Isometry::all(*tiling).min_by_key(|&view| width(view))?;
        let stride = width(view)? + 1;
        let cells = stacked(&parts, view, stride);
        let mut layout = Self { cells, stride, forms: Vec::new(), sides: None, needed: 0 };
        if is_joined && stocks.iter().all(|stock| stock.size() > 1) {
            let slant = if *tiling == Tiling::Hexagons { stride - 1 } else { 1 };
            layout.sides = Some([1, stride, slant].map(|step| step as usize));
        }

        let spare = sums.len() - 1 - free.len();
        let (mut first_piece, mut places) = (0, vec![0; stocks.len()]);
        let mut is_covered = vec![false; layout.cells.len()];
        for (index, stock) in stocks.iter().enumerate() {
            let pieces = ((1 << stock.count) - 1) << first_piece;
            first_piece += stock.count;
            layout.needed |= if stock.size() > spare { pieces } else { 0 };
            for cells in &stock.forms {
                let form = layout.form(index, pieces, view.image(cells).0);
                for start in form.starts() {
                    form.offsets.iter().for_each(|offset| is_covered[start + offset] = true);
                    places[index] += 1;
                }
                if form.starts().next().is_some() {
                    layout.forms.push(form);
                }
                if layout.cells.len() * cells.len() > SLICE {
                    work::pause().await;
                }
            }
            if places[index] == 0 && layout.needed & pieces != 0 {
                return None;
            }
        }
        layout.forms.sort_by_key(|form| (Reverse(form.offsets.len()), places[form.stock]));
        let single = layout.forms.iter().filter(|form| form.pieces.is_power_of_two());
        if let Some(pivot) = single.map(|form| form.stock).min_by_key(|&stock| places[stock]) {
            layout.break_symmetry(*tiling, pivot).await;
        }
        layout.cells.iter().map(Option::is_some).eq(is_covered).then_some(layout)
    }

    /// The piece that `form` makes when it begins at the cell `start`.
    pub fn fit(&self, form: usize, start: usize) -> Fit {
        let Form { stock, offsets, .. } = &self.forms[form];
        let cells = offsets.iter().filter_map(|offset| self.cells[start + offset]);
        Fit { stock: *stock, cells: cells.collect() }
    }

    /// How many cells from its first a piece can reach or wall in.
    pub fn reach(&self) -> usize {
        let last = self.forms.iter().filter_map(|form| form.offsets.last()).max();
        1 + last.map_or(0, |&last| last).max(self.stride as usize)
    }

    fn point(&self, cell: usize) -> Point {
        Point::new(cell as i32 % self.stride, cell as i32 / self.stride)
    }

    /// The number of the free cell at `at`, if there is one.
    fn number(&self, at: Point) -> Option<usize> {
        let number = usize::try_from(at.y * self.stride + at.x).ok()?;
        ((0..self.stride).contains(&at.x) && self.cells.get(number)?.is_some()).then_some(number)
    }

    fn form(&self, stock: usize, pieces: u64, figure: Figure) -> Form {
        let fits = |at| figure.iter().all(|&cell| self.number(at + cell).is_some());
        let copies = (0..self.cells.len()).map(|start| fits(self.point(start)).into()).collect();
        let offsets = figure.iter().map(|cell| (cell.y * self.stride + cell.x) as usize).collect();
        Form { stock, pieces, figure, offsets, copies }
    }

    /// Finds the isometries that leave the board and each stock as they are. Of the places of `pivot`,
    /// a stock of one piece, that these take to one another, only the earliest is kept: the others
    /// have as many solutions as it has.
    async fn break_symmetry(&mut self, tiling: Tiling, pivot: usize) {
        let free = (0..self.cells.len()).filter(|&cell| self.cells[cell].is_some());
        let free: Vec<Point> = free.map(|cell| self.point(cell)).collect();
        let (board, first) = figure(free.clone());
        // For each symmetry, the form that each form becomes, and how its first cell then moves.
        let mut symmetries = Vec::new();
        for isometry in Isometry::all(tiling) {
            let (image, moved) = isometry.image(&free);
            let image_of = |form: &Form| {
                let (figure, start) = isometry.image(&form.figure);
                let is_it = |other: &Form| other.stock == form.stock && other.figure == figure;
                Some((self.forms.iter().position(is_it)?, start + first - moved))
            };
            if image == board {
                let images: Option<Vec<_>> = self.forms.iter().map(image_of).collect();
                symmetries.extend(images.map(|images| (isometry, images)));
                work::pause().await;
            }
        }
        for form in 0..self.forms.len() {
            let starts = self.forms[form].starts().filter(|_| self.forms[form].stock == pivot);
            for start in starts.collect::<Vec<_>>() {
                let images = symmetries.iter().map(|(isometry, images)| {
                    let (image, shift) = images[form];
                    (self.number(isometry.apply(self.point(start)) + shift), image)
                });
                let mut orbit: Vec<_> = images.collect();
                orbit.sort_unstable();
                orbit.dedup();
                let is_earliest = orbit[0] == (Some(start), form);
                self.forms[form].copies[start] = if is_earliest { orbit.len() as u8 } else { 0 };
            }
        }
    }
}

impl Form {
    /// The cells at which it may begin.
    pub fn starts(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.copies.len()).filter(|&start| self.copies[start] > 0)
    }
}

/// The cells of `parts` as `view` shows them, in rows of `stride`, with an empty row after each part.
fn stacked(parts: &[Vec<Point>], view: Isometry, stride: i32) -> Vec<Option<Point>> {
    let mut cells = Vec::new();
    for part in parts {
        let ((corner, size), first) = (extent(view, part), cells.len());
        cells.resize(first + (stride * (size.y + 1)) as usize, None);
        for &cell in part {
            let at = view.apply(cell) - corner;
            cells[first + (at.y * stride + at.x) as usize] = Some(cell);
        }
    }
    cells
}

/// The top left and the size of the box round `cells`, as `view` shows them.
fn extent(view: Isometry, cells: &[Point]) -> (Point, Point) {
    let boxes = cells.iter().map(|&cell| view.apply(cell)).map(|at| (at, at));
    let widen = |(least, most): (Point, Point), (at, _): (Point, Point)| {
        let least = Point::new(least.x.min(at.x), least.y.min(at.y));
        (least, Point::new(most.x.max(at.x), most.y.max(at.y)))
    };
    let (least, most) = boxes.reduce(widen).unwrap_or_default();
    (least, most - least + Point::new(1, 1))
}

/// The parts of `cells` that are joined side to side.
fn regions(tiling: Tiling, cells: &[Point]) -> Vec<Vec<Point>> {
    let mut unseen: HashSet<Point> = cells.iter().copied().collect();
    let flood = |&seed: &Point| {
        let (mut pending, mut region) = (vec![seed], Vec::new());
        while let Some(at) = pending.pop() {
            if unseen.remove(&at) {
                pending.extend(tiling.sides().iter().map(|&side| at + side));
                region.push(at);
            }
        }
        region
    };
    cells.iter().map(flood).filter(|region| !region.is_empty()).collect()
}

/// For each area up to that of all the pieces, whether some of them add up to it.
fn sums(puzzle: &Puzzle) -> Vec<bool> {
    let sizes = puzzle.stocks.iter().flat_map(|it| std::iter::repeat_n(it.size(), it.count));
    sizes.fold(vec![true], |sums, size| {
        let has = |area: usize| sums.get(area) == Some(&true);
        (0..sums.len() + size).map(|area| has(area) || area >= size && has(area - size)).collect()
    })
}
