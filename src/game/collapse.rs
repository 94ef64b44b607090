//! How blocks fall: by rows, in chunks, as the pieces that they came in, one by one, or as sand.

use crate::grid::{Block, Board, Cell, CellSet, Point, bits};
use crate::variant::rules::{Collapse, Kinds, Rules};

/// Where each block that moved was, and where it came to rest.
pub(super) type Falls = Vec<(Point, Point)>;

/// The sides that the bits of [`Block::bonds`] stand for, in the order that a tiling gives them.
/// Opposites differ in their lowest bit.
const SIDES: [Point; 4] = [Point::LEFT, Point::RIGHT, Point::UP, Point::DOWN];

/// Lets the board fall as the rules say, after `vanished` have left it.
pub(super) fn collapse(rules: &Rules, board: &mut Board, vanished: &[(Point, Block)]) -> Falls {
    let kinds = &rules.kinds;
    match rules.collapse {
        Collapse::None => Vec::new(),
        Collapse::Rows => {
            let gone = CellSet::of(board, vanished.iter().map(|&(at, _)| at));
            close_gaps(kinds, board, |at, _| gone.contains(at))
        }
        Collapse::Cells => close_gaps(kinds, board, |_, cell| cell == Cell::Empty),
        Collapse::Cascade => {
            let is_loose = |block| !kinds.of(block).fixed;
            drop_chunks(kinds, board, |block, _, other| is_loose(block) && is_loose(other))
        }
        Collapse::Pieces => {
            break_bonds(board);
            drop_chunks(kinds, board, |block, side, _| block.bonds >> side & 1 == 1)
        }
        Collapse::Sand => pour(kinds, board),
    }
}

/// Joins each of a shape's blocks to the others at its sides.
pub(super) fn bond(blocks: &mut [(Point, Block)]) {
    let cells: Vec<Point> = blocks.iter().map(|&(at, _)| at).collect();
    for (at, block) in blocks {
        let sides = (0..SIDES.len()).filter(|&side| cells.contains(&(*at + SIDES[side])));
        block.bonds = sides.fold(0, |bonds, side| bonds | 1 << side);
    }
}

/// Forgets each bond to a block that has gone.
pub(super) fn break_bonds(board: &mut Board) {
    for (at, block) in board.blocks().filter(|(_, block)| block.bonds != 0).collect::<Vec<_>>() {
        let holds = |&side: &i32| {
            let other = board.get(at + SIDES[side as usize]).block();
            other.is_some_and(|other| other.bonds >> (side ^ 1) & 1 == 1)
        };
        let bonds = bits(block.bonds.into()).filter(holds).fold(0, |all, side| all | 1 << side);
        board.set(at, Cell::Block(Block { bonds, ..block }));
    }
}

/// Lowers each block by the number of gaps beneath it, down to the nearest cell that stays put.
fn close_gaps(kinds: &Kinds, board: &mut Board, is_gap: impl Fn(Point, Cell) -> bool) -> Falls {
    let mut fallen = Vec::new();
    let top = board.top();
    for x in 0..board.width() {
        let mut drop = 0;
        for at in (top..board.height()).rev().map(|y| Point::new(x, y)) {
            match board.get(at) {
                cell if is_gap(at, cell) => drop += 1,
                cell if kinds.stays_put(cell) => drop = 0,
                cell @ Cell::Block(_) if drop > 0 => {
                    board.set(at, Cell::Empty);
                    board.set(at + Point::new(0, drop), cell);
                    fallen.push((at, at + Point::new(0, drop)));
                }
                _ => {}
            }
        }
    }
    fallen
}

/// Lets every chunk fall until it lands. `joins` says whether a block holds on to the one at a side.
fn drop_chunks(
    kinds: &Kinds,
    board: &mut Board,
    joins: impl Fn(Block, usize, Block) -> bool,
) -> Falls {
    let mut falling = lift_chunks(board, joins);
    let mut fallen = Vec::new();
    let mut drop = Point::default();
    while !falling.is_empty() {
        // A chunk that lands goes back on the board, where it may stop the chunks above it.
        let count = falling.len();
        falling.retain(|chunk| {
            let is_free = chunk.iter().all(|&(at, block)| {
                board.is_free(at + drop + Point::DOWN) && !kinds.of(block).fixed
            });
            if !is_free {
                chunk.iter().for_each(|&(at, block)| board.set(at + drop, Cell::Block(block)));
                if drop.y > 0 {
                    fallen.extend(chunk.iter().map(|&(at, _)| (at, at + drop)));
                }
            }
            is_free
        });
        if falling.len() == count {
            drop = drop + Point::DOWN;
        }
    }
    fallen
}

/// Takes every block off the board, in chunks, the lowest chunk first.
fn lift_chunks(
    board: &mut Board,
    joins: impl Fn(Block, usize, Block) -> bool,
) -> Vec<Vec<(Point, Block)>> {
    let (rows, width) = (board.top()..board.height(), board.width());
    let (mut chunks, mut chunk) = (Vec::new(), Vec::with_capacity(rows.len() * width as usize));
    for start in rows.rev().flat_map(|y| (0..width).rev().map(move |x| Point::new(x, y))) {
        let Some(block) = board.get(start).block() else { continue };
        board.set(start, Cell::Empty);
        chunk.push((start, block));
        let mut next = 0;
        while let Some(&(from, block)) = chunk.get(next) {
            for (side, &step) in SIDES.iter().enumerate() {
                let at = from + step;
                if let Some(other) = board.get(at).block().filter(|&it| joins(block, side, it)) {
                    board.set(at, Cell::Empty);
                    chunk.push((at, other));
                }
            }
            next += 1;
        }
        chunks.push(chunk.clone());
        chunk.clear();
    }
    chunks
}

/// Takes the grains from the floor up, and each all the way to rest. A grain only ever moves into
/// rows that are done, and cannot unsettle them, so one pass is enough.
fn pour(kinds: &Kinds, board: &mut Board) -> Falls {
    let mut fallen = Vec::new();
    for y in board.ys().rev().skip(1) {
        let gaps = !board.row(y + 1) & board.full_row();
        let mut loose: Vec<i32> = bits(board.row(y) & (gaps | gaps << 1 | gaps >> 1)).collect();
        // Rows take turns to start from each side, so that a heap leans neither way.
        if y & 1 == 1 {
            loose.reverse();
        }
        for from in loose.into_iter().map(|x| Point::new(x, y)) {
            let cell = board.get(from);
            let path = std::iter::successors(Some(from), |&at| trickle(kinds, board, at));
            if !kinds.stays_put(cell)
                && let Some(to) = path.skip(1).last()
            {
                board.set(from, Cell::Empty);
                board.set(to, cell);
                fallen.push((from, to));
            }
        }
    }
    fallen
}

/// Where a grain goes next: straight down, or else down one side, unless a wall is in the way.
fn trickle(kinds: &Kinds, board: &Board, at: Point) -> Option<Point> {
    if board.is_free(at + Point::DOWN) {
        return Some(at + Point::DOWN);
    }
    let first = if (at.x + at.y) & 1 == 0 { -1 } else { 1 };
    let beside = [first, -first].map(|x| at + Point::new(x, 0)).into_iter();
    let mut open = beside.filter(|&side| !kinds.stays_put(board.get(side)));
    open.find_map(|side| Some(side + Point::DOWN).filter(|&below| board.is_free(below)))
}
