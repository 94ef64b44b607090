//! Counts the sequences of locks that a queue allows, many boards at a time.
//!
//! Each depth has a batch of boards, one to a lane. When a batch is full it is searched, and the
//! boards that its locks lead to go into the batch of the next depth. Where clearing is more
//! than dropping full rows, the game's own rule makes the boards, and only the last depth has a batch.

use super::lanes::{Bits, Lanes, Word};
use super::mover::{Mover, Spot, row_count};
use super::reach::{Problem, Reach};
use super::stack::{Stack, clears_simply};
use crate::bot::cpu;
use crate::game::{Game, kernel};
use crate::grid::{Board, bits};
use crate::variant::Piece;

/// How many sequences of distinct cell sets `queue` can lock at, from the board of `game`.
/// A piece that locks wholly above the board ends its sequence.
pub(in crate::bot) fn perft(game: &Game, queue: &[Piece]) -> u64 {
    // Each row of a batch is 128 bytes: more spills out of the registers, less pays more per step.
    match game.board().width() {
        _ if queue.is_empty() => 1,
        ..=16 => in_batches::<u16, 64>(game, queue),
        17..=32 => in_batches::<u32, 32>(game, queue),
        33.. => in_batches::<u64, 16>(game, queue),
    }
}

#[derive(Clone, Copy)]
struct Field {
    /// An empty row's free cells.
    full: u64,
    visible: usize,
    sinks: bool,
}

fn in_batches<W: Word, const N: usize>(game: &Game, queue: &[Piece]) -> u64 {
    let (rules, board) = (game.variant().rules(), game.board());
    let field =
        Field { full: board.full_row(), visible: board.height() as usize, sinks: game.sinks() };
    let movers: Vec<_> = queue.iter().map(|&piece| (piece, Mover::new(rules, piece))).collect();
    let (singly, batched) = movers.split_at(if clears_simply(game) { 0 } else { movers.len() - 1 });
    let batch = |mover| Batch::<W, N> {
        mover,
        free: vec![Lanes::of(field.full); row_count(board)],
        used: 0,
        top: 0,
        reach: Reach::new(row_count(board)),
        landings: Vec::new(),
        parent: Vec::new(),
    };
    let mut batches: Vec<_> = batched.iter().map(|(_, mover)| batch(mover)).collect();
    let mut nodes = 0;
    each_board(game, field, board, singly, &mut |stack| {
        let rows: Vec<W> = stack.free[..stack.top].iter().map(|&row| W::of(row)).collect();
        batches[0].offer(&rows, field);
        batches[0].used += 1;
        if batches[0].used == N {
            nodes += flush(field, &mut batches);
        }
    });
    nodes + (0..batches.len()).map(|depth| flush(field, &mut batches[depth..])).sum::<u64>()
}

/// Shows `found` what each sequence of locks of `movers` leaves, by the game's own clearing.
fn each_board(
    game: &Game,
    field: Field,
    board: &Board,
    movers: &[(Piece, Mover)],
    found: &mut dyn FnMut(&Stack),
) {
    let stack = Stack::new(board);
    let Some(((piece, mover), later)) = movers.split_first() else { return found(&stack) };
    let mut reach = Reach::new(stack.free.len());
    reach.search(stack.problem(mover, field.sinks));
    reach.landings(mover, |form, y, columns| {
        for x in bits(columns).filter(|_| y < field.visible) {
            let (rules, spot) = (game.variant().rules(), Spot { form, x: x as usize, y });
            let piece = mover.piece(*piece, spot);
            let blocks = kernel::blocks(rules, piece, mover.cells(spot), game.next_block());
            let mut board = board.clone();
            kernel::put(rules, &mut board, &blocks);
            each_board(game, field, &board, later, found);
        }
    });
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
