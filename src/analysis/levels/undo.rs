//! Guesses the board before a turn: puts back groups that might have cleared, and lifts a shape out.
//! The guesses know little of the rules, so the game itself checks each by playing the turn.

use super::boards::{Palette, clears, flood, is_at_rest, pick, resolved};
use crate::analysis::goal::Aim;
use crate::analysis::solver::succeeded;
use crate::bot::Step;
use crate::bot::placement::scale;
use crate::game::random::Stream;
use crate::game::{Ending, Game, Setup, kernel, odds};
use crate::grid::{Block, Board, Cell, Mark, Point};
use crate::order::Orderable;
use crate::variant::rules::{Collapse, Fact, MatchRule, Paint, Rules};
use crate::variant::{Mode, Piece, Variant};

/// The work that one puzzle may take on a small board, in guesses: some twenty seconds. A turn that is
/// played to check a guess, and a whole puzzle that is tried, count as so many.
const BUDGET: usize = 6_000_000;
const TURN: usize = 150;
const PUZZLE: usize = 5_000;
/// The guesses at one group, at where a piece lay once the groups are back, at both, and at the piece.
const GROUP_GUESSES: usize = 30;
const PLACE_GUESSES: usize = 40;
const TURN_GUESSES: usize = 20;
const PIECE_GUESSES: usize = 8;

pub(super) struct Undoer<'a> {
    variant: &'a Variant,
    rules: &'a Rules,
    aim: &'a Aim,
    palette: &'a Palette,
    /// What can be dealt, and how often.
    pieces: Vec<Piece>,
    odds: Vec<u32>,
    work: usize,
}

/// A board that a piece has been lifted out of.
struct Lifted {
    board: Board,
    /// The piece as it would be dealt, and as it lay on its cells.
    dealt: Piece,
    placed: Piece,
    cells: Vec<Point>,
}

/// How an undone turn must go when it is played.
#[derive(Clone, Copy, PartialEq)]
enum Must {
    NotWin,
    Advance,
    WinOrAdvance,
}

/// Whether two boards are drawn alike.
pub(super) fn looks_alike(one: &Board, other: &Board) -> bool {
    let symbols = |(at, block)| (at, Cell::Block(block).symbol());
    one.blocks().map(symbols).eq(other.blocks().map(symbols))
}

impl<'a> Undoer<'a> {
    pub fn new(variant: &'a Variant, aim: &'a Aim, palette: &'a Palette) -> Self {
        let rules = variant.rules();
        let (pieces, odds) = odds(rules).into_iter().unzip();
        Self { variant, rules, aim, palette, pieces, odds, work: 0 }
    }

    pub fn can_go_on(&self) -> bool {
        self.work < BUDGET / scale(&self.rules.board)
    }

    pub fn spend_on_a_puzzle(&mut self) {
        self.work += PUZZLE;
    }

    /// One guess at the turn that left `end`: the board before, its piece, and whether that turn wins
    /// by itself. If not, it is one of several that add up to the goal.
    pub fn undo_last(&mut self, end: &Board, random: &mut Stream) -> Option<(Board, Piece, bool)> {
        self.work += PLACE_GUESSES;
        let most = if self.aim.reads(Fact::Chain) { 8 } else { 4 };
        let groups = if clears(self.rules) { 1 + random.index(most) } else { 0 };
        self.guess(end, self.deal(random)?, groups, Must::WinOrAdvance, random)
    }

    /// The board before an earlier turn, which left `after`, and its piece. Where turns add up to
    /// the goal, any that clears must bring it nearer.
    pub fn undo(
        &mut self,
        after: &Board,
        adds_up: bool,
        random: &mut Stream,
    ) -> Option<(Board, Piece)> {
        let likely = if adds_up { [0, 1, 2, 2] } else { [0, 0, 0, 1] };
        let clearing = if adds_up { Must::Advance } else { Must::NotWin };
        // Each piece gets all its guesses, or the smallest would nearly always be the one that fits.
        let (board, piece, _) = (0..PIECE_GUESSES).find_map(|_| {
            let (piece, groups) = (self.deal(random)?, pick(&likely, random));
            let mut undo = |groups, must, guesses| {
                (0..guesses).find_map(|_| self.guess(after, piece, groups, must, random))
            };
            let cleared = (groups > 0).then(|| undo(groups, clearing, TURN_GUESSES)).flatten();
            cleared.or_else(|| undo(0, Must::NotWin, 2))
        })?;
        Some((board, piece))
    }

    fn deal(&self, random: &mut Stream) -> Option<Piece> {
        Some(self.pieces[random.weighted(&self.odds)?])
    }

    fn guess(
        &mut self,
        after: &Board,
        piece: Piece,
        groups: usize,
        must: Must,
        random: &mut Stream,
    ) -> Option<(Board, Piece, bool)> {
        let is_chained = self.aim.reads(Fact::Chain) || random.below(2) == 0;
        let (mut board, mut latest) = (after.clone(), Vec::new());
        for link in 1..=groups {
            (board, latest) = (0..GROUP_GUESSES).find_map(|_| {
                self.work += 1;
                let (cells, blocks, is_match) = self.group(&board, &latest, random)?;
                let before = self.put_back(&board, &cells, &blocks, random)?;
                let (cleared, links) = resolved(self.rules, &before);
                let is_in_turn = !(is_match && is_chained) || links == link;
                (is_in_turn && looks_alike(&cleared, after)).then_some((before, cells))
            })?;
        }
        if latest.is_empty() {
            latest = board.blocks().map(|(at, _)| at).collect();
        }
        if latest.is_empty() {
            return None;
        }
        (0..PLACE_GUESSES).find_map(|_| {
            self.work += 1;
            let lifted = self.lift(&board, piece, pick(&latest, random), random)?;
            let has_won = self.check(&lifted, after, must)?;
            Some((lifted.board, lifted.dealt, has_won))
        })
    }

    /// The cells of a group in reading order, what it may be made of, and whether it is a match. It
    /// usually lies by the `latest`, and so splits that or is cleared with it.
    fn group(
        &self,
        board: &Board,
        latest: &[Point],
        random: &mut Stream,
    ) -> Option<(Vec<Point>, Vec<Block>, bool)> {
        let Rules { groups, matches, collapse, .. } = self.rules;
        let start = match collapse {
            _ if latest.is_empty() || random.below(8) == 0 => self.open_cell(board, random),
            Collapse::None => pick(latest, random) + pick(board.tiling().sides(), random),
            _ => pick(latest, random),
        };
        if board.get(start).is_fixed() {
            return None;
        }
        if matches.is_empty() || !groups.is_empty() && random.below(2) == 0 {
            let through: Vec<_> = groups.iter().filter(|group| group.contains(start)).collect();
            let group = through.get(random.index(through.len()))?;
            let is_shared = |at| *collapse == Collapse::None && latest.contains(&at);
            let cells = group.cells().filter(|&at| !board.get(at).is_fixed() && !is_shared(at));
            let cells: Vec<Point> = cells.collect();
            return (!cells.is_empty()).then(|| (cells, self.palette.ordinary.clone(), false));
        }
        let like = pick(&self.palette.ordinary, random);
        Some((match_cells(board, pick(matches, random), start, random), vec![like], true))
    }

    /// Any cell or, where blocks fall, one that is no higher than the top of its column.
    fn open_cell(&self, board: &Board, random: &mut Stream) -> Point {
        let x = random.index(board.width() as usize) as i32;
        let top = (0..board.height()).find(|&y| !board.is_free(Point::new(x, y)));
        let rows = match self.rules.collapse {
            Collapse::None => board.height(),
            _ => top.map_or(1, |top| board.height() - top + 1).min(board.height()),
        };
        Point::new(x, board.height() - 1 - random.index(rows as usize) as i32)
    }

    /// `board` with one of `blocks`, or now and then a prize, on each of `cells`. Where blocks fall,
    /// those that were there and above are a row higher. Elsewhere they were ice, if the goal counts that.
    fn put_back(
        &self,
        board: &Board,
        cells: &[Point],
        blocks: &[Block],
        random: &mut Stream,
    ) -> Option<Board> {
        let color = |block| self.rules.kinds.of(block).color();
        let mut prizes = self.palette.prizes.clone();
        prizes.retain(|&prize| blocks.len() > 1 || color(prize) == color(blocks[0]));
        let cracks = self.rules.collapse == Collapse::None && self.aim.reads(Fact::IceLeft);
        prizes.retain(|prize| prize.hits == 1);
        let mut board = board.clone();
        for &at in cells.iter().rev() {
            if let Some(block) =
                board.get(at).block().filter(|it| cracks && !it.gem && it.letter.is_none())
            {
                board.set(at, Cell::Block(Block::with_hits(i64::from(block.hits) + 1)));
                continue;
            }
            let is_prize = !prizes.is_empty() && random.below(4) == 0;
            let mut carried = Cell::Block(pick(if is_prize { &prizes } else { blocks }, random));
            let top = if self.rules.collapse == Collapse::None { at.y } else { 0 };
            for cell in (top..=at.y).rev().map(|y| Point::new(at.x, y)) {
                if !board.get(cell).is_fixed() {
                    let lifted = board.get(cell);
                    board.set(cell, std::mem::replace(&mut carried, lifted));
                }
            }
            if carried != Cell::Empty {
                return None;
            }
        }
        Some(board)
    }

    /// `board` without `piece`, lying some way that covers `cell`.
    fn lift(
        &self,
        board: &Board,
        mut piece: Piece,
        cell: Point,
        random: &mut Stream,
    ) -> Option<Lifted> {
        let rules = self.rules;
        let shape = &rules.shapes[piece.shape];
        let turns = rules.mode == Mode::Falling || rules.supply.turn;
        let facing =
            if turns { random.index(shape.orientations().len()) } else { piece.orientation };
        let pattern = &shape.orientations()[facing];
        let anchor = pattern.cells().nth(random.index(pattern.cells().count()))?;
        let cells = pattern.cells_at(cell - anchor);
        let mut paint = vec![None; shape.slots.len()];
        for (&at, mark) in cells.iter().zip(pattern.marks()) {
            let block = board.get(at).block().filter(|it| self.palette.ordinary.contains(it))?;
            if let Mark::Slot(slot) = mark {
                paint[usize::from(slot)] = block.letter;
            }
        }
        piece.paint = Paint::new(paint);
        let mut before = board.clone();
        cells.iter().for_each(|&at| before.set(at, Cell::Empty));
        let placed = Piece { orientation: facing, ..piece };
        let is_sound = is_at_rest(rules, &before) && self.looks_built(&before, &cells);
        is_sound.then_some(Lifted { board: before, dealt: piece, placed, cells })
    }

    /// Whether, in a falling game, no block floats and `cells` are open to the sky.
    fn looks_built(&self, board: &Board, cells: &[Point]) -> bool {
        if self.rules.mode == Mode::Placement {
            return true;
        }
        let sky = flood(board, board.ys().start, |at| board.is_free(at));
        sky.contains(cells[0]) && {
            let ground = flood(board, board.height() - 1, |at| !board.is_free(at));
            board.blocks().all(|(at, it)| ground.contains(at) || self.rules.kinds.of(it).fixed)
        }
    }

    /// Whether putting the piece back wins, if that can be done, leaves `after` and goes as it `must`.
    fn check(&mut self, lifted: &Lifted, after: &Board, must: Must) -> Option<bool> {
        let Lifted { board: before, dealt, placed, cells } = lifted;
        let (mut put, blocks) = (before.clone(), cells.iter().copied());
        kernel::put(
            self.rules,
            &mut put,
            &kernel::blocks(self.rules, *placed, blocks, Block::PLAIN),
        );
        if !looks_alike(&put, after) {
            return None;
        }
        self.work += TURN;
        let setup = Setup { board: Some(before.clone()), queue: vec![*dealt], ..Setup::default() };
        let game = Game::with_setup(self.variant, &setup).ok()?;
        let steps = Step::all(&game).into_iter().filter(|step| step.cells == *cells);
        steps.filter_map(|step| game.after(&step.moves).ok()).find_map(|next| {
            let has_won = succeeded(&next) || !self.variant.traits().can_win;
            let has_advanced = self.aim.shortfall(&next) < self.aim.shortfall(&game);
            let is_as_it_must = match must {
                Must::NotWin => next.ending() != Some(Ending::Won),
                Must::Advance => has_advanced && !has_won,
                Must::WinOrAdvance => has_won || has_advanced,
            };
            (is_as_it_must && looks_alike(next.board(), after)).then_some(has_won)
        })
    }
}

/// Cells from `start` that `rule` would count as a match, in reading order. Some may be off the board.
fn match_cells(board: &Board, rule: MatchRule, start: Point, random: &mut Stream) -> Vec<Point> {
    let tiling = board.tiling();
    let line = |step: Point, length: usize, random: &mut Stream| {
        let first = (0..random.index(length)).fold(start, |at, _| at - step);
        std::iter::successors(Some(first), |&at| Some(at + step)).take(length).collect()
    };
    let mut cells: Vec<Point> = match rule {
        MatchRule::Runs(length) => line(pick(tiling.axes(), random), length, random),
        MatchRule::DiagonalRuns(length) => line(pick(tiling.diagonals(), random), length, random),
        MatchRule::Paths => (0..board.width()).map(|x| Point::new(x, start.y)).collect(),
        MatchRule::Squares(side) => {
            (0..side * side).map(|it| start + Point::new(it % side, -(it / side))).collect()
        }
        MatchRule::Connected(size) => {
            let mut cells = vec![start];
            while cells.len() < size {
                let next = pick(&cells, random) + pick(tiling.sides(), random);
                cells.extend((!cells.contains(&next)).then_some(next));
            }
            cells
        }
    };
    cells.order_by_key(|at| (at.y, at.x));
    cells
}
