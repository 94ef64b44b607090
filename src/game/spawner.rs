//! The cells that the game itself adds: garbage rows and scattered blocks.

use super::clearing::is_in_group;
use super::kernel::Position;
use super::random::Stream;
use super::{Edition, Ending, Event};
use crate::formula::Values;
use crate::grid::{Block, Board, Cell, Point};
use crate::order::Orderable;
use crate::variant::Mode;
use crate::variant::rules::{Moment, Rules, Schedule};

/// Cells are owed at any moment. They arrive between turns, when no piece is in their way, unless
/// the rules want garbage at once.
#[derive(Clone, Debug)]
pub(super) struct Spawner {
    edition: Edition,
    garbage: Stream,
    garbage_blocks: Stream,
    scatter: Stream,
    rows_owed: usize,
    /// For each kind that the rules scatter.
    cells_owed: Vec<usize>,
    /// The columns left open in the latest garbage row.
    gaps: Vec<i32>,
    /// Which row of a written pattern is next.
    pattern_row: i32,
}

impl Spawner {
    pub fn new(rules: &Rules, seed: u64, edition: Edition) -> Self {
        Self {
            edition,
            garbage: Stream::new("garbage", seed),
            garbage_blocks: Stream::new("garbage blocks", seed),
            scatter: Stream::new("scatter", seed),
            rows_owed: 0,
            cells_owed: vec![0; rules.scatter.len()],
            gaps: Vec::new(),
            pattern_row: 0,
        }
    }

    /// Draws from other streams from now on.
    pub fn reseed(&mut self, seed: u64) {
        self.garbage = Stream::new("imagined garbage", seed);
        self.garbage_blocks = Stream::new("imagined garbage blocks", seed);
        self.scatter = Stream::new("imagined scatter", seed);
    }

    /// Adds what the rules call for at `moment`, up to what could ever fit.
    pub fn owe(&mut self, rules: &Rules, moment: Moment, values: Values<'_>) {
        let rows = rules.board.ys().len();
        let add = |owed: &mut usize, schedule: &Schedule, most: usize| {
            let more =
                schedule.at(moment).map_or(0, |formula| formula.eval(values).clamp(0, most as i64));
            *owed = most.min(*owed + more as usize);
        };
        add(&mut self.rows_owed, &rules.garbage.rows, rows + 1);
        for (owed, scatter) in self.cells_owed.iter_mut().zip(&rules.scatter) {
            add(owed, &scatter.count, rows * rules.board.width() as usize);
        }
    }

    pub fn rows_owed(&self) -> usize {
        self.rows_owed
    }

    /// How many rows and cells are owed.
    pub fn owed(&self) -> usize {
        self.rows_owed + self.cells_owed.iter().sum::<usize>()
    }

    /// Puts all that is owed on the board, and says if that ends the game.
    pub fn pay(
        &mut self,
        rules: &Rules,
        position: &mut Position,
        events: &mut Vec<Event>,
    ) -> Option<Ending> {
        let ending = self.pay_rows(rules, position, events);
        let board = &mut position.board;
        let mut scattered = Vec::new();
        for (index, scatter) in rules.scatter.iter().enumerate() {
            let count = std::mem::take(&mut self.cells_owed[index]);
            scattered.extend(scatter_cells(&mut self.scatter, rules, board, scatter.cell, count));
        }
        if !scattered.is_empty() {
            events.push(Event::Scattered(scattered));
        }
        ending
    }

    /// The same for garbage rows alone.
    pub fn pay_rows(
        &mut self,
        rules: &Rules,
        position: &mut Position,
        events: &mut Vec<Event>,
    ) -> Option<Ending> {
        let rows = std::mem::take(&mut self.rows_owed);
        let mut buried = false;
        for _ in 0..rows {
            let row = self.next_row(rules, position);
            buried |= !raise(&mut position.board, row);
        }
        if rows > 0 {
            events.push(Event::Garbage(rows));
        }
        buried.then_some(Ending::Buried)
    }

    /// The block, if any, that the next garbage row has in each column.
    fn next_row(&mut self, rules: &Rules, position: &Position) -> Vec<Option<Block>> {
        let (garbage, board) = (&rules.garbage, &position.board);
        let columns = 0..board.width();
        let floor = board.height() - 1;
        let filled: Vec<bool> = if garbage.copies && board.blocks_in_row(floor).next().is_some() {
            columns.map(|x| board.get(Point::new(x, floor)).block().is_some()).collect()
        } else if let Some(pattern) = &garbage.pattern {
            let y = self.pattern_row;
            self.pattern_row = (y + 1) % pattern.height();
            return columns.map(|x| pattern.get(Point::new(x, y)).block()).collect();
        } else {
            let values = position.values(rules);
            if self.gaps.is_empty() || self.garbage.below(100) >= garbage.repeat(values) {
                self.move_gaps(garbage.gaps(values), board);
            }
            columns.map(|x| !self.gaps.contains(&x)).collect()
        };
        let mut block = || garbage.blocks[self.garbage_blocks.index(garbage.blocks.len())];
        filled.into_iter().map(|is_filled| is_filled.then(&mut block).flatten()).collect()
    }

    /// Picks `count` gaps for a row that does not repeat the one before, where there is a choice.
    fn move_gaps(&mut self, count: usize, board: &Board) {
        let mut columns = open_columns(board);
        self.garbage.shuffle(&mut columns);
        if 2 * count < columns.len() || self.edition == Edition::First {
            // There is room for every gap to move, and the old ones go last.
            columns.order_by_key(|x| self.gaps.contains(x));
        } else if count < columns.len() {
            // Moving them all would leave little or nothing to chance, so one that moves is enough.
            while self.gaps.len() == count && columns[..count].iter().all(|x| self.gaps.contains(x))
            {
                self.garbage.shuffle(&mut columns);
            }
        }
        columns.truncate(count);
        self.gaps = columns;
    }
}

/// Fills the cell `at`, and says whether it did. It must be empty, and not the last of a group,
/// which nothing could then clear.
pub(super) fn try_fill(rules: &Rules, board: &mut Board, at: Point, cell: Cell) -> bool {
    if !board.is_free(at) {
        return false;
    }
    board.set(at, cell);
    let completes = is_in_group(rules, board, at);
    if completes {
        board.set(at, Cell::Empty);
    }
    !completes
}

/// Fills up to `count` seeded cells, as far as [`try_fill`] allows.
pub(super) fn scatter_cells(
    places: &mut Stream,
    rules: &Rules,
    board: &mut Board,
    cell: Cell,
    count: usize,
) -> Vec<Point> {
    let mut filled = Vec::new();
    if count == 0 {
        return filled;
    }
    let is_fixed = cell.block().is_some_and(|block| rules.kinds.of(block).fixed);
    let mut candidates: Vec<Point> = match rules.mode {
        Mode::Placement => board.points().collect(),
        // It needs nothing to lie on, but pieces need room above it.
        Mode::Falling if is_fixed => {
            board.points().filter(|at| 3 * at.y >= board.height()).collect()
        }
        Mode::Falling => (0..board.width()).map(|x| top_of_column(board, x)).collect(),
    };
    while filled.len() < count && !candidates.is_empty() {
        let at = candidates.swap_remove(places.index(candidates.len()));
        if at.y < 0 || !try_fill(rules, board, at, cell) {
            continue;
        }
        filled.push(at);
        if rules.mode == Mode::Falling && !is_fixed {
            candidates.push(at + Point::UP);
        }
    }
    filled
}

/// The columns in which a garbage row can have a gap.
pub(super) fn open_columns(board: &Board) -> Vec<i32> {
    let is_open = |&x: &i32| !board.get(Point::new(x, board.height() - 1)).is_fixed();
    (0..board.width()).filter(is_open).collect()
}

/// Pushes each column up by one, past its stones and holes, to make room for `row`. False if a
/// block leaves the top.
pub(super) fn raise(board: &mut Board, row: Vec<Option<Block>>) -> bool {
    let mut kept_all = true;
    for (x, block) in (0..).zip(row) {
        let mut carried =
            block.map_or(Cell::Empty, |it| Cell::Block(Block { garbage: true, ..it }));
        let mut moved = false;
        for at in board.ys().rev().map(|y| Point::new(x, y)) {
            let cell = board.get(at);
            if !cell.is_fixed() {
                board.set(at, std::mem::replace(&mut carried, cell));
                moved = true;
            }
        }
        kept_all &= !moved || carried == Cell::Empty;
    }
    kept_all
}

/// Where a single block dropped down column `x` would land.
pub(super) fn top_of_column(board: &Board, x: i32) -> Point {
    let first_filled = board.ys().find(|&y| !board.is_free(Point::new(x, y)));
    Point::new(x, first_filled.unwrap_or(board.height()) - 1)
}
