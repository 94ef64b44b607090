//! One turn, from the blocks put down to the score. Nothing else knows how a turn goes.
//!
//! The game, the bots, the solver and the points table all call [`Position::play`]. A search that
//! needs the board and no figures calls its first stage, [`put`].

use std::sync::Arc;
use std::time::Duration;

use super::clearing::{self, Chain};
use super::event::Effort;
use super::tally::Tally;
use super::{Ending, Setup, Spin, collapse, fuses};
use crate::formula::{Formula, Values};
use crate::grid::{Block, Board, Cell, Point, Provenance};
use crate::variant::Piece;
use crate::variant::rules::{Collapse, Fact, Moment, Rules};

/// All that a turn reads and changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub board: Board,
    pub tally: Tally,
}

/// A shape about to fill its cells.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub shape: usize,
    /// Each cell, in reading order, and the block that goes there.
    pub blocks: Vec<(Point, Block)>,
    pub spin: Option<Spin>,
    pub effort: Effort,
    pub time: Duration,
}

/// What came of a placement. Its facts and counters are in the position's tally.
pub(crate) struct Outcome {
    pub chain: Chain,
    /// The cells whose fuse then ran out.
    pub burnt: Vec<Point>,
    /// The name and the points of each scoring term that gave any.
    pub terms: Vec<(Arc<str>, i64)>,
    /// The sum of those.
    pub points: i64,
    /// What it attacks an opponent with, before any of that cancels.
    pub attack: u32,
    /// How the goal ends the game, if it does.
    pub ending: Option<Ending>,
}

impl Position {
    /// The start of a game on `board`, with the counters at their first values.
    pub fn new(rules: &Rules, board: Board, setup: &Setup) -> Self {
        let mut tally = Tally::new(rules, setup);
        tally.survey(rules, &board);
        tally.count(rules, Moment::Start);
        Self { board, tally }
    }

    /// Swaps the board for another, and keeps the counters and the score.
    pub fn set_board(&mut self, rules: &Rules, board: Board) {
        self.tally.survey(rules, &board);
        self.board = board;
    }

    /// What formulas read.
    pub fn values<'a>(&'a self, rules: &'a Rules) -> Values<'a> {
        self.tally.values(rules)
    }

    /// What the next shape's blocks will be made of, before each is given its kind.
    pub fn next_block(&self, rules: &Rules) -> Block {
        Block::with_hits(rules.blocks.hits.as_ref().map_or(1, |hits| hits.eval(self.values(rules))))
    }

    /// `piece` on `cells` at `time`, made of the blocks that the rules now give it, with no spin.
    pub fn placement(
        &self,
        rules: &Rules,
        piece: Piece,
        cells: impl IntoIterator<Item = Point>,
        time: Duration,
    ) -> Placement {
        let shape = piece.shape;
        let base = Block { provenance: Provenance::placed(shape, time), ..self.next_block(rules) };
        let blocks = blocks(rules, piece, cells, base);
        Placement { shape, blocks, spin: None, effort: Effort::default(), time }
    }

    /// Makes a turn: fills and clears, burns fuses, records the facts, updates the counters, adds
    /// each scoring term, sizes the attack, and judges the goal.
    pub fn play(&mut self, rules: &Rules, placement: &Placement) -> Outcome {
        let Self { board, tally } = self;
        tally.begin_turn(rules, board, placement);
        fuses::shorten(&rules.kinds, board);
        let chain = put(rules, board, &placement.blocks);
        let burnt = fuses::burn_out(&rules.kinds, board);
        self.end_turn(rules, placement, chain, burnt)
    }

    /// Counts a turn as if `chain` had come of it, and leaves the board alone.
    pub fn play_made_up(&mut self, rules: &Rules, placement: &Placement, chain: Chain) -> Outcome {
        self.tally.begin_turn(rules, &self.board, placement);
        self.end_turn(rules, placement, chain, Vec::new())
    }

    fn end_turn(
        &mut self,
        rules: &Rules,
        placement: &Placement,
        chain: Chain,
        burnt: Vec<Point>,
    ) -> Outcome {
        let Self { board, tally } = self;
        tally.record(rules, board, placement, &chain, burnt.len());
        tally.survey(rules, board);
        tally.count(rules, Moment::Turn);
        let terms = tally.add_points(rules);
        let points = terms.iter().fold(0_i64, |sum, (_, points)| sum.saturating_add(*points));
        let attack = rules.attack.of(tally.values(rules));
        Outcome { chain, burnt, terms, points, attack, ending: self.judge(rules, placement.time) }
    }

    /// Empties `cells` and takes back the `points` that filling them gave. It is no turn.
    pub fn lift(&mut self, rules: &Rules, cells: &[Point], points: i64) {
        cells.iter().for_each(|&at| self.board.set(at, Cell::Empty));
        self.tally.survey(rules, &self.board);
        self.tally.take_points(points);
    }

    /// Runs the counters' formulas for a moment other than a turn.
    pub fn pass(&mut self, rules: &Rules, moment: Moment, time: Duration) {
        self.tally.set_time(time);
        self.tally.count(rules, moment);
    }

    /// The ending that the goal calls for at `time`. A win comes first.
    pub fn judge(&self, rules: &Rules, time: Duration) -> Option<Ending> {
        let turns = self.tally.get(Fact::Turns) as u64;
        // A goal such as "the board is empty" is not met by a game that has yet to begin.
        let has_begun = turns > 0 || !time.is_zero();
        let holds = |formula: &Option<Formula>| {
            has_begun && formula.as_ref().is_some_and(|it| it.eval(self.values(rules)) != 0)
        };
        if holds(&rules.goal.win) {
            Some(Ending::Won)
        } else if holds(&rules.goal.lose) {
            Some(Ending::Lost)
        } else {
            (self.turns_left(rules) == Some(0)).then_some(Ending::OutOfTurns)
        }
    }

    /// `None` if turns are not limited. There is always a first.
    pub fn turns_left(&self, rules: &Rules) -> Option<u64> {
        let limit = rules.goal.turns.as_ref()?.eval(self.values(rules)).max(1);
        Some((limit - self.tally.get(Fact::Turns)).max(0) as u64)
    }
}

/// The blocks of `piece` on its `cells`, which come in reading order: each is `base` with its kind.
pub(crate) fn blocks(
    rules: &Rules,
    piece: Piece,
    cells: impl IntoIterator<Item = Point>,
    base: Block,
) -> Vec<(Point, Block)> {
    let mut blocks = base.on(cells);
    if !rules.kinds.is_empty() {
        for ((_, block), letter) in blocks.iter_mut().zip(rules.letters(piece)) {
            *block = rules.kinds.get(letter).dress(base);
        }
    }
    if rules.collapse == Collapse::Pieces {
        collapse::bond(&mut blocks);
    }
    blocks
}

/// Puts `blocks` on `board`, and clears what that completes.
pub(crate) fn put(rules: &Rules, board: &mut Board, blocks: &[(Point, Block)]) -> Chain {
    blocks.iter().for_each(|&(at, block)| board.set(at, Cell::Block(block)));
    clearing::resolve(rules, board, blocks.iter().map(|&(at, _)| at).collect())
}

impl Placement {
    /// The cells that it fills, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone + '_ {
        self.blocks.iter().map(|&(at, _)| at)
    }
}
