//! Makes up turns: a shape, and boards on which it completes more and more groups.

use std::cmp::Reverse;

use crate::analysis::bare_board;
use crate::game::{kernel, would_complete};
use crate::grid::{Block, Board, Cell, Group, GroupKind, Point};
use crate::variant::Mode;
use crate::variant::rules::Rules;

/// How many places of each orientation are looked at, from the floor up.
const PLACES: usize = 64;
/// Fewer are where they would take more tests than this of whether a cell is in a group.
const TESTS: usize = 100_000;
const FILLED: Cell = Cell::Block(Block::PLAIN);

/// A shape about to fill some cells of a board.
#[derive(Clone)]
pub(super) struct Turn {
    pub shape: usize,
    pub cells: Vec<Point>,
    pub board: Board,
}

/// A shape's place, and the boards that are ready for it.
pub(super) struct Sample<'a> {
    rules: &'a Rules,
    pub shape: usize,
    cells: Vec<Point>,
    /// Each has one more group filled but for `cells`, and no other blocks.
    boards: Vec<Board>,
    /// How many groups the shape completes alone, on the first of them.
    fewest: usize,
}

impl<'a> Sample<'a> {
    /// Puts `shape` where it meets the most groups of `kinds`, and readies up to `most` of them.
    /// If `cornered` is given, just so many of its cells are in a corner of the board.
    pub fn new(
        rules: &'a Rules,
        (shape, cornered): (usize, Option<usize>),
        kinds: &[GroupKind],
        most: usize,
    ) -> Option<Self> {
        let bare = bare_board(rules);
        let met = |cells: &[Point]| -> Vec<&Group> {
            let wanted = rules.groups.iter().filter(|group| kinds.contains(&group.kind));
            wanted.filter(|group| cells.iter().any(|&at| group.contains(at))).collect()
        };
        let places = rules.shapes[shape].orientations().iter().flat_map(|pattern| {
            let places: Vec<_> = bare.places(pattern).collect();
            let tests = pattern.cells().count() * rules.groups.len().max(1);
            let lowest = places.into_iter().rev().take((TESTS / tests).clamp(1, PLACES));
            lowest.map(|at| pattern.cells().map(|cell| cell + at).collect::<Vec<_>>())
        });
        let is_wanted = |cells: &Vec<Point>| {
            cornered.is_none_or(|count| bare.contacts(cells.iter().copied()).cornered == count)
        };
        let cells = places.filter(is_wanted).min_by_key(|cells| Reverse(met(cells).len()))?;
        let mut groups = met(&cells);
        if rules.mode == Mode::Falling {
            // Rows fill from the floor.
            groups.reverse();
        }

        let fewest = would_complete(rules, &bare, &cells).len();
        let mut sample = Sample { rules, shape, cells, boards: vec![bare], fewest };
        for group in groups {
            if sample.boards.len() <= most {
                sample.ready(group);
            }
        }
        Some(sample)
    }

    fn ready(&mut self, group: &Group) {
        let last = &self.boards[self.boards.len() - 1];
        let mut board = last.clone();
        let gaps = group.cells().filter(|&at| last.is_free(at) && !self.cells.contains(&at));
        gaps.for_each(|at| board.set(at, FILLED));
        // Filling one group can fill another that crosses it.
        if self.completed(&board).len() == self.most_groups() + 1 {
            self.boards.push(board);
        }
    }

    fn completed(&self, board: &Board) -> Vec<usize> {
        would_complete(self.rules, board, &self.cells)
    }

    pub fn most_groups(&self) -> usize {
        self.fewest + self.boards.len() - 1
    }

    /// The turn that completes just so many groups, and leaves something on the board if it can.
    pub fn turn(&self, groups: usize) -> Option<Turn> {
        let board = self.boards.get(groups.checked_sub(self.fewest)?)?.clone();
        Some(Turn { shape: self.shape, cells: self.cells.clone(), board }.with_survivor(self.rules))
    }

    /// A turn that empties the board, for which the shape loses the cells that would not clear;
    /// and the same turn with a block left over.
    pub fn all_clear(&self, groups: usize) -> Option<[Turn; 2]> {
        let board = self.boards.get(groups.checked_sub(self.fewest)?)?.clone();
        let completed = self.completed(&board);
        let clears =
            |at: &Point| completed.iter().any(|&group| self.rules.groups[group].contains(*at));
        let cells = self.cells.iter().copied().filter(clears).collect();
        let turn = Turn { shape: self.shape, cells, board };
        Some([turn.clone(), turn.with_survivor(self.rules)])
    }
}

impl Turn {
    /// What it puts down. The table is for plain blocks, whatever the rules make shapes of.
    pub fn blocks(&self) -> Vec<(Point, Block)> {
        Block::PLAIN.on(self.cells.iter().copied())
    }

    /// The board afterwards, and how many rounds of clearing there were.
    fn outcome(&self, rules: &Rules) -> (Board, usize) {
        let mut board = self.board.clone();
        let rounds = kernel::put(rules, &mut board, &self.blocks()).clears.len();
        (board, rounds)
    }

    /// Adds a block that takes no part, if the turn would otherwise leave the board empty.
    fn with_survivor(self, rules: &Rules) -> Turn {
        if self.outcome(rules).0.blocks().next().is_some() {
            return self;
        }
        let completed = |turn: &Turn| would_complete(rules, &turn.board, &turn.cells);
        let board = &self.board;
        let cells = (0..board.height())
            .rev()
            .flat_map(|y| (0..board.width()).map(move |x| Point::new(x, y)));
        let mut tries =
            cells.filter(|&at| board.is_free(at) && !self.cells.contains(&at)).map(|at| {
                let mut turn = self.clone();
                turn.board.set(at, FILLED);
                turn
            });
        tries.find(|turn| completed(turn) == completed(&self)).unwrap_or_else(|| self.clone())
    }

    /// Swaps one of the blocks that will clear for `block`.
    pub fn with_block(mut self, rules: &Rules, block: Block) -> Turn {
        let completed = would_complete(rules, &self.board, &self.cells);
        let mut cells = completed.iter().flat_map(|&group| rules.groups[group].cells());
        if let Some(at) = cells.find(|&at| self.board.get(at).block().is_some()) {
            self.board.set(at, Cell::Block(block));
        }
        self
    }

    /// Lifts the topmost block out of its group, to fall back in after the first clear.
    pub fn chained(mut self, rules: &Rules) -> Option<Turn> {
        let (at, _) =
            self.board.blocks().next().filter(|&(at, _)| self.board.is_free(at + Point::UP))?;
        self.board.set(at, Cell::Empty);
        self.board.set(at + Point::UP, FILLED);
        (self.outcome(rules).1 == 2).then_some(self)
    }
}
