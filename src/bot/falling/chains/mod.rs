//! Builds chains, where the rules pay for them.
//!
//! A beam search goes through the pieces in sight, and then through a few made-up queues. It keeps
//! the [`boards`] on which a block or two would set off the chain with the best [`prices`]. Each first
//! lock is credited, in each queue, with the best that it led to: a chain set off, or a board kept.
//! So a chain is set off when waiting would no longer add enough to it.

mod boards;
mod prices;

use std::cmp::Reverse;
use std::collections::HashMap;

use boards::{Boards, Put, boards_for};
use prices::ChainPrices;

use super::evaluator::Lock;
use super::extent::ShapeExtent;
use super::features::ChainFeatures;
use super::mover::{Mover, Spot, row_count};
use super::reach::Reach;
use super::search::Search;
use super::stack::Stack;
use super::view::View;
use crate::formula::Bounds;
use crate::game::random::Stream;
use crate::game::{Game, odds, painted};
use crate::grid::{Letter, Point, bits};
use crate::variant::Piece;
use crate::variant::rules::{Fact, Rank, Rules};
use crate::work;

/// The most work for one decision, in words searched for matches.
pub(super) const BUDGET: usize = 1_000_000;
/// How many queues are made up, and how many pieces are planned for in each, those in sight included.
const FUTURES: usize = 6;
const DEPTH: usize = 8;
/// How many times more work a piece in sight gets than a made-up one.
const IN_SIGHT: usize = 3;
/// A board's shape steers the beam, but scores nothing. It counts this many times less as a credit.
const SHAPE_DISCOUNT: i64 = 4;
/// The most first locks that are weighed, so that a set of them is a `u64`.
const MAX_FIRSTS: usize = 64;

/// What `scorer` keeps between turns, in a game of chains.
pub(super) struct Builder {
    boards: Box<dyn Boards>,
    prices: ChainPrices,
    /// The work of pricing one link.
    link_work: usize,
    reach: Reach<u64>,
    stack: Stack,
    blocks: Vec<(Point, Option<Letter>)>,
    /// Where each board of the present turn is among the beam's lines, by its hash.
    places: HashMap<u64, usize>,
}

/// A line of play.
#[derive(Clone, Copy)]
struct Line {
    board: usize,
    /// The first locks that lead to it, a bit each.
    firsts: u64,
    /// The worth of its turns, and of those together with what they leave.
    gains: i64,
    value: i64,
    /// What it is credited with if the search ends there.
    credit: i64,
}

/// The lines after some turns, and the best that each first lock has led to.
#[derive(Clone)]
struct Beam {
    lines: Vec<Line>,
    turns: i32,
    credits: [Option<i64>; MAX_FIRSTS],
}

/// What holds throughout one decision.
struct Job<'a> {
    rules: &'a Rules,
    weights: ChainFeatures,
    sinks: bool,
    /// It keeps each piece's moves, compiled.
    movers: &'a mut Search,
    /// The most work for one turn of one beam.
    allowance: usize,
}

impl Builder {
    /// `None` unless `game` is played for points, which chains bring, and bit sets can follow them.
    pub fn new(game: &Game, extent: &ShapeExtent) -> Option<Self> {
        let (rules, traits) = (game.variant().rules(), game.variant().traits());
        if !traits.matches_in_bits || traits.can_win || rules.goal.rank != Rank::Score {
            return None;
        }
        if may_lose_below_the_top(rules) {
            return None;
        }
        let floor = rules.board.height() - 1;
        let entrance = extent.entrance.iter().map(|&(y, cells)| (floor - y as i32, cells));
        let above = traits.can_lose.then_some((-1, rules.board.full_row()));
        let points = |(y, cells)| bits(cells).map(move |x| Point::new(x, y));
        let perilous: Vec<Point> = entrance.chain(above).flat_map(points).collect();
        Some(Self {
            boards: boards_for(game.variant(), &perilous)?,
            prices: ChainPrices::new(game)?,
            link_work: 100 + traits.formula_steps as usize / 2,
            reach: Reach::new(row_count(&rules.board)),
            stack: Stack::new(&rules.board),
            blocks: Vec::new(),
            places: HashMap::new(),
        })
    }

    /// The best of `firsts`, which are locks of the falling piece, within a `budget` of work. `None`
    /// if each of them soon loses, or if bit sets cannot stand for the board.
    pub async fn choose(
        &mut self,
        (game, view): (&Game, &View),
        firsts: &[Lock],
        movers: &mut Search,
        (weights, budget): (ChainFeatures, usize),
    ) -> Option<Lock> {
        if !self.boards.start(game.board()) {
            return None;
        }
        let (rules, sinks) = (game.variant().rules(), game.sinks());
        let turns_left = view.turns_left.into_iter().chain(turns_in_time(game)).min();
        let depth = turns_left.map_or(DEPTH, |left| left.clamp(1, DEPTH as u64) as usize);
        let seen = view.queue.len().min(depth);
        let futures = if seen < depth { FUTURES } else { 1 };
        let allowance = budget / (IN_SIGHT * (seen - 1) + futures * (depth - seen)).max(1);
        let mut job = Job { rules, weights, sinks, movers, allowance: IN_SIGHT * allowance };

        let firsts = &firsts[..firsts.len().min(MAX_FIRSTS)];
        let mut beam = self.begin(&mut job, firsts);
        for &piece in &view.queue[1..seen] {
            self.advance(&mut job, piece, &mut beam);
            work::pause().await;
        }

        job.allowance = allowance;
        let (mut totals, mut credited) = ([0; MAX_FIRSTS], 0_u64);
        let (supply, odds): (Vec<Piece>, Vec<u32>) = odds(rules).into_iter().unzip();
        let mut random = Stream::new("made-up queues", game.turns());
        for _ in 0..futures {
            let mut beam = beam.clone();
            for _ in seen..depth {
                let Some(drawn) = random.weighted(&odds) else { break };
                let piece = painted(rules, supply[drawn], &mut random, game.turns());
                self.advance(&mut job, piece, &mut beam);
            }
            let credits = beam.finish(turns_left.is_some_and(|left| left <= depth as u64));
            // A lock whose lines all fell out of the beam counts as the worst of the others.
            let least = credits.iter().flatten().min().copied().unwrap_or(0);
            for (number, (total, credit)) in totals.iter_mut().zip(credits).enumerate() {
                *total += credit.unwrap_or(least);
                credited |= u64::from(credit.is_some()) << number;
            }
            work::pause().await;
        }
        let best = bits(credited).max_by_key(|&number| (totals[number as usize], Reverse(number)));
        best.map(|number| firsts[number as usize])
    }

    /// The beam after the first turn.
    fn begin(&mut self, job: &mut Job<'_>, firsts: &[Lock]) -> Beam {
        let mut beam = Beam { lines: Vec::new(), turns: 1, credits: [None; MAX_FIRSTS] };
        for (number, lock) in firsts.iter().enumerate() {
            let line = Line { board: 0, firsts: 1 << number, gains: 0, value: 0, credit: 0 };
            let mover = job.movers.mover(lock.piece);
            self.lock(job, line, (lock.piece, &mover, lock.spot), &mut beam);
        }
        self.end_turn(&mut beam);
        beam
    }

    /// Takes the best lines of `beam` on by every lock of `piece`.
    fn advance(&mut self, job: &mut Job<'_>, piece: Piece, beam: &mut Beam) {
        let mover = &*job.movers.mover(piece);
        let (mut spots, mut work) = (Vec::new(), 0);
        beam.turns += 1;
        for line in std::mem::take(&mut beam.lines) {
            self.boards.stack(line.board, job.rules.board.full_row(), &mut self.stack);
            self.reach.search(self.stack.problem(mover, job.sinks));
            self.reach.landings(mover, |form, y, columns| {
                spots.extend(bits(columns).map(|x| Spot { form, x: x as usize, y }));
            });
            for spot in spots.drain(..) {
                self.lock(job, line, (piece, mover, spot), beam);
            }
            work +=
                self.boards.take_work() + self.link_work * std::mem::take(&mut self.prices.work);
            if work > job.allowance {
                break;
            }
        }
        self.end_turn(beam);
    }

    /// Puts the best lines first.
    fn end_turn(&mut self, beam: &mut Beam) {
        self.places.clear();
        beam.lines.sort_unstable_by_key(|line| (Reverse(line.value), line.board));
    }

    /// Adds to `beam` what one lock makes of `line`, and credits any chain that it sets off.
    fn lock(
        &mut self,
        Job { rules, weights, .. }: &Job<'_>,
        line: Line,
        (piece, mover, spot): (Piece, &Mover, Spot),
        beam: &mut Beam,
    ) {
        if spot.y >= rules.board.height() as usize {
            return;
        }
        self.blocks.clear();
        self.blocks.extend(mover.cells(spot).zip(rules.letters(mover.piece(piece, spot))));
        let Some(Put { board, hash, chain }) = self.boards.put(line.board, &self.blocks) else {
            return;
        };
        let so_far = ChainFeatures { turns: beam.turns, ..ChainFeatures::default() };
        if chain.links > 0 {
            let fired = self.prices.worth(chain);
            beam.credit(line.firsts, weights.weigh(&ChainFeatures { fired, ..so_far }));
        }
        let place = *self.places.entry(hash).or_insert(beam.lines.len());
        if let Some(same) = beam.lines.get_mut(place) {
            same.firsts |= line.firsts;
            return;
        }
        let gains = line.gains + i64::from(weights.spent) * chain.matched as i64;
        let found @ ChainFeatures { promise, crowding, .. } =
            self.boards.survey(board, &mut self.prices);
        let value = gains + weights.weigh(&ChainFeatures { turns: beam.turns, ..found });
        let core = weights.weigh(&ChainFeatures { promise, crowding, ..so_far });
        let credit = core + (value - core) / SHAPE_DISCOUNT;
        beam.lines.push(Line { board, gains, value, credit, ..line });
    }
}

/// Whether a formula could lose the game with every block inside the board. The search reads no
/// formula, so it would build into that.
fn may_lose_below_the_top(rules: &Rules) -> bool {
    let height = i64::from(rules.board.height());
    let bounds = |slot| match slot {
        _ if slot == Fact::Stack as usize => Bounds::up_to(height),
        _ if slot == Fact::Height as usize => Bounds::exactly(height),
        _ => Bounds::ANY,
    };
    rules.goal.lose.as_ref().is_some_and(|lose| lose.bounds(&bounds).can_hold())
}

/// How many more turns a time limit allows at the pace so far, the present one included.
fn turns_in_time(game: &Game) -> Option<u64> {
    let left = game.variant().rules().goal.time?.saturating_sub(game.time());
    let turns =
        (left.as_millis() as u64 * game.turns()).checked_div(game.time().as_millis() as u64)?;
    (game.turns() > 0).then_some(turns.max(1))
}

impl Beam {
    /// What each first lock is credited with in the end. If the game `is_over` by then, a chain that
    /// has not been set off is worth nothing.
    fn finish(mut self, is_over: bool) -> [Option<i64>; MAX_FIRSTS] {
        for line in std::mem::take(&mut self.lines) {
            self.credit(line.firsts, if is_over { i32::MIN.into() } else { line.credit });
        }
        self.credits
    }

    fn credit(&mut self, firsts: u64, worth: i64) {
        for number in bits(firsts) {
            let credit = &mut self.credits[number as usize];
            *credit = (*credit).max(Some(worth));
        }
    }
}
