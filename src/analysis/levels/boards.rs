//! Random boards that look drawn: symmetric figures for placement, and skylines for falling.

use crate::analysis::goal::Aim;
use crate::game::kernel;
use crate::game::random::Stream;
use crate::grid::{Block, Board, Cell, CellSet, Letter, Mark, Point};
use crate::order::Orderable;
use crate::variant::Mode;
use crate::variant::rules::Rules;

/// The blocks that a board can be drawn with.
pub(super) struct Palette {
    /// What shapes are made of.
    pub ordinary: Vec<Block>,
    /// What the goal counts.
    pub prizes: Vec<Block>,
}

impl Palette {
    pub fn new(rules: &Rules, aim: &Aim) -> Self {
        let drawn = rules.shapes.iter().flat_map(|shape| shape.orientations()[0].marks());
        let drawn = drawn.filter_map(|it| if let Mark::Kind(it) = it { Some(it) } else { None });
        let painted = rules.supply.painting.letters.iter().copied().flatten();
        let dealt: Vec<Letter> = drawn.chain(painted).collect();
        let kinds = || rules.kinds.letters().map(|letter| rules.kinds.block(letter));
        let is_dealt = |block: &Block| block.letter.is_some_and(|letter| dealt.contains(&letter));
        let mut ordinary: Vec<Block> = kinds().filter(is_dealt).collect();
        if ordinary.is_empty() || rules.matches.is_empty() {
            ordinary = vec![Block::PLAIN];
        }
        let mut prizes: Vec<Block> = kinds().filter(|&it| aim.is_prize(rules, it)).collect();
        if prizes.is_empty() {
            let plain = [Block { gem: true, ..Block::PLAIN }, Block::with_hits(2)];
            prizes.extend(plain.into_iter().filter(|&it| aim.is_prize(rules, it)));
        }
        Self { ordinary, prizes }
    }
}

/// One of `items`, of which there must be some.
pub(super) fn pick<T: Copy>(items: &[T], random: &mut Stream) -> T {
    items[random.index(items.len())]
}

/// Whether anything can ever clear.
pub(super) fn clears(rules: &Rules) -> bool {
    !rules.groups.is_empty() || !rules.matches.is_empty()
}

/// The board after whatever is ready to fall or to clear has, and how many links that took.
pub(super) fn resolved(rules: &Rules, board: &Board) -> (Board, usize) {
    let (mut after, blocks) = (board.clone(), board.blocks().collect::<Vec<_>>());
    let links = kernel::put(rules, &mut after, &blocks).clears.len();
    (after, links)
}

pub(super) fn is_at_rest(rules: &Rules, board: &Board) -> bool {
    resolved(rules, board).0 == *board
}

/// The cells that `are_open` and are joined, side to side, to such a cell of row `y`.
pub(super) fn flood(board: &Board, y: i32, are_open: impl Fn(Point) -> bool) -> CellSet {
    let mut reached = CellSet::empty(board);
    let mut waiting: Vec<Point> = (0..board.width()).map(|x| Point::new(x, y)).collect();
    while let Some(at) = waiting.pop() {
        let is_inside = (0..board.width()).contains(&at.x) && board.ys().contains(&at.y);
        if is_inside && are_open(at) && reached.insert(at) {
            waiting.extend(board.tiling().sides().iter().map(|&side| at + side));
        }
    }
    reached
}

/// Adds blocks to one board, and never leaves anything ready to clear or to fall.
pub(super) struct Painter<'a> {
    rules: &'a Rules,
    palette: &'a Palette,
    random: &'a mut Stream,
    /// Whether the figure is the same in a mirror, and after a half turn.
    symmetry: (bool, bool),
    pub board: Board,
}

impl<'a> Painter<'a> {
    pub fn new(
        rules: &'a Rules,
        palette: &'a Palette,
        board: Board,
        random: &'a mut Stream,
    ) -> Self {
        let symmetry = match rules.mode {
            Mode::Placement => pick(&[(true, false), (false, true), (true, true)], random),
            Mode::Falling => (false, false),
        };
        Self { rules, palette, random, symmetry, board }
    }

    /// Fills about `percent` of the free cells.
    pub fn fill(&mut self, percent: usize) {
        let free: Vec<Point> = self.board.points().filter(|&at| self.board.is_free(at)).collect();
        let wanted = self.board.blocks().count() + free.len() * percent / 100;
        if self.rules.mode == Mode::Falling || self.rules.collapse.settles() {
            return self.skyline(self.board.height() as usize * percent / 100);
        }
        for _ in 0..free.len().min(200) {
            if self.board.blocks().count() < wanted {
                let axis = pick(self.board.tiling().axes(), self.random);
                let start = pick(&free, self.random);
                let stroke = [start, start + axis, start + axis + axis];
                let length = pick(&[1, 2, 2, 3], self.random);
                let cells = self.images(&stroke[..length]);
                self.paint(&cells, &self.palette.ordinary);
            }
        }
    }

    /// Stacks blocks about `rows` high, with a well or two down to the floor.
    pub fn skyline(&mut self, rows: usize) {
        let (width, floor) = (self.board.width(), self.board.height() - 1);
        let mut heights: Vec<usize> = Vec::new();
        while heights.len() < width as usize {
            let height = rows / 2 + self.random.index(rows + 1);
            heights.extend(std::iter::repeat_n(height, 1 + self.random.index(3)));
        }
        for _ in 0..=self.random.index(2) {
            let wide = 1 + self.random.index(3);
            heights
                .iter_mut()
                .skip(self.random.index(width as usize))
                .take(wide)
                .for_each(|it| *it = 0);
        }
        for (x, height) in (0..width).zip(heights) {
            for y in (0..=floor).rev().take(height) {
                // Another colour may do where the first would make a match.
                let cell = [Point::new(x, y)];
                if !(0..4).any(|_| self.paint(&cell, &self.palette.ordinary)) {
                    break;
                }
            }
        }
    }

    /// Lets a block jut out from the top of a column, where the rules would leave it there.
    pub fn overhang(&mut self) {
        let board = &self.board;
        let tops = board.blocks().map(|(at, _)| at).filter(|&at| board.is_free(at + Point::UP));
        let beside = tops.flat_map(|at| [at + Point::LEFT, at + Point::RIGHT]);
        let is_over_a_gap = |&at: &Point| board.is_free(at) && board.is_free(at + Point::DOWN);
        let cells: Vec<Point> = beside.filter(is_over_a_gap).collect();
        if !cells.is_empty() {
            let cell = pick(&cells, self.random);
            self.paint(&[cell], &self.palette.ordinary);
        }
    }

    /// Turns at least `count` blocks into prizes, or else empty cells, as far as that can be done.
    pub fn hide_prizes(&mut self, count: usize) {
        let prizes = &self.palette.prizes;
        let mut cells: Vec<Point> = self.board.points().collect();
        self.random.shuffle(&mut cells);
        cells.retain(|&at| !self.board.get(at).is_fixed() && !prizes.is_empty());
        cells.retain(|&at| self.rules.mode == Mode::Placement || !self.board.is_free(at));
        cells.order_by_key(|&at| self.board.is_free(at));
        for at in cells {
            if self.board.blocks().filter(|(_, block)| prizes.contains(block)).count() >= count {
                break;
            }
            let mut images = self.images(&[at]);
            images.retain(|&it| self.board.is_free(it) == self.board.is_free(at));
            self.paint(&images, prizes);
        }
    }

    /// `cells`, and where the symmetry puts them too.
    fn images(&self, cells: &[Point]) -> Vec<Point> {
        let (tiling, last) = (self.board.tiling(), self.board.size() - Point::new(1, 1));
        let shift = Point::new((last.x - tiling.mirror(last).x) / 2, 0);
        let mut images = cells.to_vec();
        if self.symmetry.0 {
            images.extend(cells.iter().map(|&at| tiling.mirror(at) + shift));
        }
        if self.symmetry.1 {
            images.extend(images.clone().into_iter().map(|at| last - at));
        }
        images
    }

    /// Puts one of `blocks` on each of `cells` that is no stone or hole, if the board then rests.
    fn paint(&mut self, cells: &[Point], blocks: &[Block]) -> bool {
        let mut board = self.board.clone();
        for &at in cells.iter().filter(|&&at| !self.board.get(at).is_fixed()) {
            board.set(at, Cell::Block(pick(blocks, self.random)));
        }
        let rests = is_at_rest(self.rules, &board);
        if rests {
            self.board = board;
        }
        rests
    }
}
