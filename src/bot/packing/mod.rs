//! Packing puzzles as exact cover: from a game to a [`Puzzle`], and from its answer back to moves.

mod cover;

pub(crate) use cover::Aim;
use cover::{Answer, Fit, Puzzle, Search, Stock};

use super::Step;
use crate::game::placement::choices;
use crate::game::{Game, Move};
use crate::grid::{Pattern, Point};
use crate::order::Orderable;
use crate::variant::Piece;
use crate::variant::rules::{MAX_TRAY, Rules};
use crate::work;

/// The steps of a search that nobody can stop: a few seconds. The largest of the pentomino
/// rectangles takes a fiftieth of them to search whole.
pub(crate) const BUDGET: u64 = 100_000_000;
/// A hint shares as many among two long searches, and two short ones for each shape.
const LONG: u64 = BUDGET / 4;
const SHORT: u64 = LONG / MAX_TRAY as u64;

/// A search for ways to fill a game's board from its tray, with the placed shapes left where they are.
pub(crate) struct Filling<'a> {
    pub game: &'a Game,
    /// The slots of each stock.
    slots: Vec<Vec<usize>>,
    search: Search,
}

/// Whether `game` is a packing puzzle that is under way, with all its shapes dealt.
pub(crate) fn is_packing(game: &Game) -> bool {
    game.variant().traits().is_packing
        && game.dealer().remaining(game.variant().rules()) == Some(0)
        && !game.is_over()
        && game.board().points().any(|at| game.board().is_free(at))
}

impl<'a> Filling<'a> {
    /// `game` must be [a packing puzzle](is_packing).
    pub async fn new(game: &'a Game, aim: Aim) -> Self {
        let (board, rules) = (game.board(), game.variant().rules());
        let (mut kinds, mut slots) = (Vec::new(), Vec::<Vec<usize>>::new());
        for (slot, piece) in game.tray().iter().enumerate() {
            let Some(piece) = *piece else { continue };
            // Two shapes that look alike make different solutions, but only a count cares.
            let kind = ((aim == Aim::Count).then_some(piece.shape), forms(rules, piece));
            match kinds.iter().position(|known| *known == kind) {
                Some(stock) => slots[stock].push(slot),
                None => {
                    kinds.push(kind);
                    slots.push(vec![slot]);
                }
            }
        }
        let stocks = kinds.into_iter().zip(&slots);
        let puzzle = Puzzle {
            tiling: board.tiling(),
            free: board.points().filter(|&at| board.is_free(at)).collect(),
            stocks: stocks.map(|((_, forms), slots)| Stock { forms, count: slots.len() }).collect(),
        };
        Self { game, slots, search: Search::new(&puzzle, aim).await }
    }

    /// Searches for about `budget` steps. Several threads can do so at once.
    pub async fn work(&self, budget: u64) {
        self.search.work(budget).await;
    }

    /// The number of solutions, once all have been counted.
    pub fn count(&self) -> Option<u128> {
        if let Answer::Counted(count) = self.search.answer() { Some(count) } else { None }
    }

    /// A step for each piece of the solution, if one was found. They can be made in any order.
    pub fn steps(&self) -> Option<Vec<Step>> {
        let Answer::Found(fits) = self.search.answer() else { return None };
        let mut slots: Vec<_> = self.slots.iter().map(|slots| slots.iter().copied()).collect();
        let step = |Fit { stock, cells }| step_to(self.game, slots[stock].next()?, &cells);
        fits.into_iter().map(step).collect()
    }
}

/// The cells of each way that `piece` can face, whatever their kinds, in an order that is the same
/// for all pieces that can face the same ways.
fn forms(rules: &Rules, piece: Piece) -> Vec<Vec<Point>> {
    let faces = choices(rules, piece).map(|(_, faced)| rules.pattern(faced).cells().collect());
    let mut forms: Vec<Vec<Point>> = faces.collect();
    forms.order();
    forms.dedup();
    forms
}

/// The step that puts the shape in `slot` on `cells`.
fn step_to(game: &Game, slot: usize, cells: &[Point]) -> Option<Step> {
    let rules = game.variant().rules();
    let (wanted, at) = Pattern::trim(game.board().tiling(), cells);
    let (twist, piece) = choices(rules, game.tray()[slot]?)
        .find(|&(_, faced)| rules.pattern(faced).rows() == wanted.rows())?;
    Some(Step {
        moves: twist.moves(slot).chain([Move::Place { slot, at }]).collect(),
        slot: Some(slot),
        piece: Some(piece),
        cells: wanted.cells_at(at),
        spin: None,
    })
}

/// The search for one solution, after about `budget` steps.
pub(crate) async fn search(game: &Game, budget: u64) -> Filling<'_> {
    let filling = Filling::new(game, Aim::Find).await;
    filling.work(budget).await;
    filling
}

/// The moves that lift the shapes of `slots`, and the game after them.
pub(crate) fn lifted(game: &Game, slots: &[usize]) -> (Vec<Move>, Game) {
    let lifts: Vec<Move> = slots.iter().map(|&slot| Move::Lift { slot }).collect();
    let after = game.after(&lifts).expect("a lifted shape fits where it lay, so the game goes on");
    (lifts, after)
}

/// The slots whose shapes can be lifted, the latest first.
pub(crate) fn placed(game: &Game) -> Vec<usize> {
    game.lying().iter().rev().map(|lying| lying.slot).collect()
}

/// Steps that finish the puzzle as it stands. Only the first turn is worth a long search, since a
/// bot that finds nothing goes on to ask at every turn.
pub(super) async fn solution(game: &Game) -> Option<Vec<Step>> {
    search(game, if game.turns() == 0 { LONG } else { SHORT }).await.steps()
}

/// The snuggest piece of a solution that extends the board. If none is found, a lift.
pub(super) async fn hint(game: &Game) -> Option<Step> {
    if let Some(steps) = search(game, LONG).await.steps() {
        let touching = |step: &Step| game.board().touching(step.cells.iter().copied());
        return steps.into_iter().rev().max_by_key(touching);
    }
    let slot = in_the_way(game).await?;
    let cells = game.lying_of(slot)?.cells(game.variant().rules());
    Some(Step {
        moves: vec![Move::Lift { slot }],
        slot: Some(slot),
        piece: None,
        cells,
        spin: None,
    })
}

/// The latest shape whose lifting is enough. Failing that, one of some that are enough together,
/// and of which none can stay.
async fn in_the_way(game: &Game) -> Option<usize> {
    let mut slots = placed(game);
    for &slot in &slots {
        if is_enough(game, &[slot], SHORT).await {
            return Some(slot);
        }
    }
    if slots.len() < 2 || !is_enough(game, &slots, LONG).await {
        return None;
    }
    for index in (0..slots.len()).rev() {
        let slot = slots.remove(index);
        if !is_enough(game, &slots, SHORT).await {
            slots.insert(index, slot);
        }
    }
    slots.first().copied()
}

/// Whether a solution is found once the shapes of `slots` are lifted.
async fn is_enough(game: &Game, slots: &[usize], budget: u64) -> bool {
    work::pause().await;
    search(&lifted(game, slots).1, budget).await.steps().is_some()
}
