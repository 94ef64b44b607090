//! Counts the sequences of locks that a queue allows, many boards at a time.
//!
//! Each depth has a batch of boards, one to a lane. When a batch is full it is searched, and the
//! boards that its locks lead to go into the batch of the next depth.

use super::lanes::{Bits, Lanes, Word};
use super::mover::{Mover, Spot};
use super::reach::{Problem, Reach};
use super::stack::{Stack, clears_simply};
use crate::bot::cpu;
use crate::game::{Game, clearing};
use crate::grid::{Block, Board, Point, bits};
use crate::variant::Piece;
use crate::variant::rules::Rules;

/// How many sequences of distinct cell sets `queue` can lock at, from the board of `game`.
/// A piece that locks wholly above the board ends its sequence. Placed blocks are `block`.
pub(crate) fn perft(game: &Game, queue: &[Piece], block: Block) -> u64 {
    let (rules, board) = (game.variant().rules(), game.board());
    let movers: Vec<Mover> = queue.iter().map(|&piece| Mover::new(rules, piece)).collect();
    let field = Field {
        full: board.full_row(),
        visible: board.height() as usize,
        sinks: super::route::sinks(game),
    };
    if !clears_simply(rules, board) {
        return one_by_one(rules, field, board, &movers, block);
    }
    // Each row of a batch is 128 bytes: more spills out of the registers, less pays more per step.
    match board.width() {
        ..=16 => in_batches::<u16, 64>(field, &Stack::new(board), &movers),
        17..=32 => in_batches::<u32, 32>(field, &Stack::new(board), &movers),
        33.. => in_batches::<u64, 16>(field, &Stack::new(board), &movers),
    }
}

#[derive(Clone, Copy)]
struct Field {
    /// An empty row's free cells.
    full: u64,
    visible: usize,
    sinks: bool,
}

/// For boards that need the game's own clearing.
fn one_by_one(rules: &Rules, field: Field, board: &Board, movers: &[Mover], block: Block) -> u64 {
    let Some((mover, later)) = movers.split_first() else { return 1 };
    let stack = Stack::new(board);
    let mut reach = Reach::new(stack.free.len());
    reach.search(stack.problem(mover, field.sinks));
    let mut nodes = 0;
    reach.landings(mover, |form, y, columns| {
        if later.is_empty() {
            nodes += columns.count();
        } else if y < field.visible {
            for x in bits(columns) {
                let cells: Vec<Point> = mover.cells(Spot { form, x: x as u32, y }).collect();
                let mut board = board.clone();
                clearing::put(rules, &mut board, &cells, block);
                nodes += one_by_one(rules, field, &board, later, block);
            }
        }
    });
    nodes
}

fn in_batches<W: Word, const N: usize>(field: Field, stack: &Stack, movers: &[Mover]) -> u64 {
    let batch = |mover| Batch::<W, N> {
        mover,
        free: vec![Lanes::of(field.full); stack.free.len()],
        used: 0,
        top: 0,
        reach: Reach::new(stack.free.len()),
        landings: Vec::new(),
        parent: Vec::new(),
    };
    let mut batches: Vec<_> = movers.iter().map(batch).collect();
    let Some(first) = batches.first_mut() else { return 1 };
    let rows: Vec<W> = stack.free[..stack.top].iter().map(|&row| W::of(row)).collect();
    first.offer(&rows, field);
    first.used = 1;
    (0..batches.len()).map(|depth| flush(field, &mut batches[depth..])).sum()
}

/// The boards that wait for one piece of the queue.
struct Batch<'a, W, const N: usize> {
    mover: &'a Mover,
    free: Vec<Lanes<W, N>>,
    /// How many lanes hold a board.
    used: usize,
    /// Every lane is empty from this row up.
    top: usize,
    reach: Reach<Lanes<W, N>>,
    /// A form, a row, and the columns where it lands on each board.
    landings: Vec<(usize, usize, Lanes<W, N>)>,
    /// The rows of the lane whose locks are being played.
    parent: Vec<W>,
}

/// Empties the first of `batches`, and returns the sequences that were completed meanwhile.
fn flush<W: Word, const N: usize>(field: Field, batches: &mut [Batch<'_, W, N>]) -> u64 {
    let Some((batch, deeper)) = batches.split_first_mut() else { return 0 };
    let nodes = cpu::fastest(
        #[inline(always)]
        || {
            let (mover, top, sinks) = (batch.mover, batch.top, field.sinks);
            batch.reach.search(Problem { mover, free: &batch.free, top, start: None, sinks });
            if deeper.is_empty() { batch.count() } else { batch.play(field, deeper) }
        },
    );
    batch.free[..batch.top].fill(Lanes::of(field.full));
    (batch.used, batch.top) = (0, 0);
    nodes
}

impl<W: Word, const N: usize> Batch<'_, W, N> {
    #[inline(always)]
    fn count(&self) -> u64 {
        // A lane's count fits in its word: four forms, each with at most a bit for every cell.
        let mut counts = Lanes::<W, N>::ZERO;
        self.reach.landings(
            self.mover,
            #[inline(always)]
            |_, _, columns| counts = counts.plus(columns.count()),
        );
        counts.0[..self.used].iter().map(|&count| count.into()).sum()
    }

    /// Passes the board after each lock to the next batch.
    #[inline(always)]
    fn play(&mut self, field: Field, deeper: &mut [Self]) -> u64 {
        self.landings.clear();
        self.reach.landings(self.mover, |form, y, columns| {
            if y < field.visible && columns.any() {
                self.landings.push((form, y, columns));
            }
        });
        let mut nodes = 0;
        for lane in 0..self.used {
            self.parent.clear();
            self.parent.extend(self.free[..self.top].iter().map(|row| row.0[lane]));
            while self.parent.pop_if(|row| *row == W::of(field.full)).is_some() {}
            deeper[0].offer(&self.parent, field);
            for (form, y, columns) in &self.landings {
                for x in bits(columns.0[lane].into()) {
                    deeper[0].add(&self.mover.forms[*form].rows, x, *y, field);
                    if deeper[0].used == N {
                        nodes += flush(field, deeper);
                        deeper[0].offer(&self.parent, field);
                    }
                }
            }
        }
        nodes
    }

    /// Copies `parent` into every unused lane, so that [`Self::add`] has only a piece to write.
    #[inline(always)]
    fn offer(&mut self, parent: &[W], field: Field) {
        self.top = self.top.max(parent.len());
        let mut unused = Lanes::<W, N>::ZERO;
        unused.0[self.used..].fill(!W::ZERO);
        for (y, row) in self.free[..self.top].iter_mut().enumerate() {
            let offered = Lanes([parent.get(y).copied().unwrap_or(W::of(field.full)); N]);
            *row = (*row & !unused) | (offered & unused);
        }
    }

    /// Locks a form with these `rows` on the next unused lane, and clears the rows that it fills.
    #[inline(always)]
    fn add(&mut self, rows: &[u64], x: i32, y: usize, field: Field) {
        let lane = self.used % N;
        self.used += 1;
        self.top = self.top.max(y + rows.len());
        let mut clears = false;
        for (row, &cells) in self.free[y..y + rows.len()].iter_mut().zip(rows) {
            row.0[lane] = row.0[lane] ^ W::of(cells << x);
            clears |= !row.0[lane].any();
        }
        if clears {
            let mut kept = y;
            for at in y..self.top {
                let row = std::mem::replace(&mut self.free[at].0[lane], W::of(field.full));
                if row.any() {
                    self.free[kept].0[lane] = row;
                    kept += 1;
                }
            }
        }
    }
}
