//! Applies a lock to a copy of the board, and says how good the result is.
//!
//! Bit masks and a table of [`Payoffs`] do for most locks. The kernel takes over for a lock that
//! completes a group on a board with ice, stone or cascades, or where a goal or an unusual formula
//! must see it; and for every lock where kinds decide what clears.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use super::colors::{PARTS, Palette};
use super::extent::ShapeExtent;
use super::features::{ColorFeatures, Features};
use super::mover::{Mover, Spot};
use super::network::{Estimator, Outlook};
use super::payoffs::{Payoff, Payoffs, Prices, TurnKind, pay};
use super::stack::{Stack, clears_simply};
use super::survey::Ground;
use super::view::View;
use super::weights::WEIGHT_SCALE;
use crate::game::kernel::{Placement, Position};
use crate::game::{Ending, Game, Spin};
use crate::grid::{Board, GroupKind};
use crate::variant::rules::{Arrival, Cancel, Clearing, Fact, Moment, Rules};
use crate::variant::{Piece, Variant};

/// The worth of a loss and of a win, which no weights file can outweigh.
pub(super) const LOST: i64 = -(1 << 56);
const WON: i64 = 1 << 58;
/// A block where pieces enter.
const PERIL: i64 = -20 * WEIGHT_SCALE;
/// A gem collected, or a garbage row or a fixed block cleared, in a game that can be won.
const PRIZE: i64 = WEIGHT_SCALE;
/// Pay is weighed in this many parts to the eighth of a row's, so that little is rounded away.
const PAY_PARTS: i64 = 16;

/// A piece, and where and how it locks.
#[derive(Clone, Copy)]
pub(super) struct Lock {
    /// As it was dealt.
    pub piece: Piece,
    pub spot: Spot,
    pub spin: Option<Spin>,
}

/// A game some turns ahead.
#[derive(Clone)]
pub(super) struct Forecast {
    pub stack: Stack,
    /// Present unless the rest says all that matters.
    pub exact: Option<Box<Position>>,
    /// Its state in the [`Payoffs`], where they are used.
    pub state: Option<usize>,
    /// The rows of attacks that can still be cancelled, and those that have arrived. Nobody knows
    /// where their gaps will be, so they are not in the stack, and only take room from it.
    pub owed: u32,
    pub risen: u32,
}

impl Forecast {
    pub fn bare(board: &Board) -> Self {
        Self { stack: Stack::new(board), exact: None, state: None, owed: 0, risen: 0 }
    }
}

/// What a turn comes to, apart from what it leaves.
pub(super) struct Appraisal {
    pub gain: i64,
    /// The worth of the end, if it ends the game.
    pub end: Option<i64>,
}

/// What the searches of one variant play for.
pub(super) struct Evaluator {
    variant: Variant,
    pub extent: ShapeExtent,
    pub weights: Features,
    /// In a game with matches, how to survey its colours and weigh them.
    colors: Option<(Palette, ColorFeatures)>,
    pub payoffs: Payoffs,
    /// If pay is wanted, an amount of it and the rows' worth that it counts as.
    pub rate: Option<(i64, i64)>,
    /// It judges stacks in place of the `weights`, while it `is_consulted`.
    pub estimator: Option<Estimator>,
    pub is_consulted: bool,
    /// Whether it sees wins and losses by formula.
    pub has_goal: bool,
    /// One lock in this many is tried. Where shapes are made of grains, their neighbours hardly differ.
    pub stride: usize,
    /// Whether gravity is instant.
    pub sinks: bool,
    pub ground: Ground,
    time: Duration,
    /// Whether the stack cannot even show that a lock clears nothing.
    is_by_kinds: bool,
    /// The rows of each group that is not a row.
    others: Vec<Vec<(i32, u64)>>,
}

impl Evaluator {
    pub fn new(variant: &Variant) -> Self {
        let (rules, extent) = (variant.rules(), ShapeExtent::new(variant.rules()));
        let others = rules.groups.iter().filter(|group| group.kind != GroupKind::Row);
        Self {
            variant: variant.clone(),
            weights: Features::default(),
            colors: None,
            payoffs: Payoffs::new(variant, extent.tallest as usize),
            rate: None,
            estimator: None,
            is_consulted: false,
            has_goal: variant.traits().has_goal(),
            stride: 1,
            sinks: false,
            ground: Ground {
                full: rules.board.full_row(),
                fixed: Vec::new(),
                tallest: extent.tallest,
            },
            time: Duration::ZERO,
            is_by_kinds: variant.traits().clearing == Clearing::ByKinds,
            others: others.map(|group| group.rows.to_vec()).collect(),
            extent,
        }
    }

    pub fn rules(&self) -> &Rules {
        self.variant.rules()
    }

    /// Has it weigh the colours of a game with matches.
    pub fn weigh_colors(&mut self, weights: Option<ColorFeatures>, can_win: bool) {
        self.colors = Palette::new(self.rules(), can_win).zip(weights);
        self.stride = self.colors.as_ref().map_or(1, |(palette, _)| palette.grain as usize);
    }

    /// Takes in what holds throughout a search of `game`, and plays it by `weights` with no heed to
    /// pay. Where only matches clear, only colours count.
    pub fn look(&mut self, game: &Game, weights: Features) {
        let board = game.board();
        let fixed = |y| {
            let fixed = board.special_in_row(y).filter(|(_, cell)| cell.is_fixed());
            fixed.fold(0, |row, (x, _)| row | 1 << x)
        };
        self.ground.fixed = board.ys().rev().map(fixed).collect();
        let is_colors_alone = self.colors.is_some() && self.rules().groups.is_empty();
        self.weights = if is_colors_alone { Features::default() } else { weights };
        (self.sinks, self.time) = (game.sinks(), game.time());
        (self.rate, self.is_consulted) = (None, false);
        self.payoffs.trim();
    }

    pub fn prices(&mut self, game: &Game) -> Prices {
        let state = self.payoffs.state(game.tally());
        self.payoffs.prices(state)
    }

    /// Has the estimator judge stacks, and counts the biggest plain clear as a point for each row.
    pub fn consult(&mut self, prices: &Prices) {
        self.weights = Features { points: WEIGHT_SCALE as i32 / 8, ..Features::default() };
        (self.rate, self.is_consulted) = (Some((prices.biggest, self.extent.tallest.into())), true);
    }

    pub fn forecast(&mut self, game: &Game) -> Forecast {
        let is_paid = self.rate.is_some();
        let is_exact = !clears_simply(game) || self.has_goal || is_paid && !self.payoffs.is_exact;
        let is_tabled = is_paid && (self.is_consulted || !is_exact);
        let owes_rows = is_paid && self.rules().attack.arrives == Arrival::Rows;
        Forecast {
            exact: is_exact.then(|| Box::new(game.position())),
            state: is_tabled.then(|| self.payoffs.state(game.tally())),
            owed: if owes_rows { game.owed() } else { 0 },
            ..Forecast::bare(game.board())
        }
    }

    /// Leaves in `after` what a lock leads to. Only a `thorough` look is sure to see the pay and
    /// the goal, and to give the exact board.
    #[inline(always)]
    pub fn play(
        &mut self,
        before: &Forecast,
        lock: Lock,
        mover: &Mover,
        thorough: bool,
        after: &mut Forecast,
    ) -> Appraisal {
        let Lock { spot, spin, .. } = lock;
        after.stack.copy_from(&before.stack);
        (after.state, after.owed, after.risen) = (before.state, before.owed, before.risen);
        let (rows, own) = after.stack.fill(mover, spot);
        let landing = (2 * spot.y + mover.forms[spot.form].rows.len()) as i32;
        let mut turn = Features { landing, ..Features::default() };
        let mut appraisal = Appraisal { gain: 0, end: None };
        let is_telling = || thorough || self.is_by_kinds || rows > 0 || spin.is_some();
        match &before.exact {
            Some(exact) if is_telling() || self.fills_other(&after.stack) => {
                appraisal = self.play_exactly(exact, lock, mover, &mut turn, after);
            }
            _ => {
                after.exact = None;
                if rows > 0 {
                    after.stack.drop_full_rows(self.ground.full);
                    (turn.cleared, turn.eroded) = (rows as i32, (rows * own) as i32);
                }
                if let Some(state) = before.state {
                    let kind =
                        TurnKind { rows: rows as usize, spin, empties: after.stack.top == 0 };
                    let Payoff { pay, lands, next } = self.payoffs.of(state, kind);
                    after.state = Some(next);
                    appraisal.gain = self.settle(pay, lands, after);
                }
            }
        }
        appraisal.gain += self.weights.weigh(&turn);
        let rules = self.rules();
        let is_above = spot.y + before.risen as usize >= rules.board.height() as usize;
        if is_above && !(rules.falling.safe_if_clearing && turn.cleared > 0) {
            appraisal.end.get_or_insert(LOST);
        }
        appraisal
    }

    /// Sets a turn's `pay` against the rows owed, lets some of them land, and gives its worth.
    #[inline(always)]
    fn settle(&self, pay: i64, lands: u32, after: &mut Forecast) -> i64 {
        if after.owed > 0 {
            let cancels = self.rules().attack.cancel != Cancel::None;
            let owed = after.owed.saturating_sub(if cancels { pay as u32 } else { 0 });
            let landed = owed.min(lands);
            (after.owed, after.risen) = (owed - landed, after.risen + landed);
        }
        let Some((amount, rows)) = self.rate.filter(|_| pay != 0) else { return 0 };
        let parts = pay.saturating_mul(8 * PAY_PARTS * rows) / amount.max(1);
        parts.clamp(-1 << 22, 1 << 22) * i64::from(self.weights.points) / PAY_PARTS
    }

    pub fn outlook(&self, view: &View, held: Option<Piece>, used: usize) -> Outlook {
        let estimator = self.estimator.as_ref().filter(|_| self.is_consulted);
        estimator.map_or(Outlook::default(), |it| it.outlook(view, held, used))
    }

    /// The worth of what a turn leaves. The stack is of no account after the game's last turn.
    #[inline(always)]
    pub fn prospects(
        &mut self,
        after: &Forecast,
        end: Option<i64>,
        outlook: Outlook,
        is_last: bool,
    ) -> i64 {
        if end == Some(WON) || is_last && end.is_none() {
            return end.unwrap_or(0);
        }
        let worth = match (&mut self.estimator, after.state) {
            (Some(estimator), Some(state)) if self.is_consulted => {
                estimator.read(after, (&mut self.payoffs, state), outlook)
            }
            _ => self.weights.weigh(&self.ground.survey(&after.stack)),
        };
        let rest = match (end, &self.colors, &after.exact) {
            (None, Some((palette, weights)), Some(exact)) => {
                weights.weigh(&palette.survey(self.rules(), &exact.board)) / i64::from(PARTS)
            }
            _ => end.unwrap_or(0),
        };
        worth + rest + PERIL * self.extent.blocked(&after.stack, after.risen as usize)
    }

    /// The work of the lock that led to `after`, in nodes.
    #[inline(always)]
    pub fn cost(&self, after: &Forecast) -> usize {
        let cells = || after.stack.free.len() * self.rules().board.width() as usize;
        let reading = self.estimator.as_ref().map_or(0, Estimator::cost);
        1 + reading
            + after.stack.top / 20
            + if after.exact.is_some() { 6 + cells() / 16 } else { 0 }
    }

    /// Hashes all that tells one position from another.
    pub fn hash(&self, position: &Forecast, hasher: &mut impl Hasher) {
        let Forecast { stack, exact, state, owed, risen } = position;
        let kinds = exact.as_ref().filter(|_| self.is_by_kinds).map(|it| &it.board);
        (&stack.free[..stack.top], kinds, state, owed, risen).hash(hasher);
    }

    /// Whether a group other than a row is full.
    #[inline(always)]
    fn fills_other(&self, stack: &Stack) -> bool {
        let floor = self.rules().board.height() - 1;
        let is_filled = |&(y, cells): &(i32, u64)| stack.free[(floor - y) as usize] & cells == 0;
        self.others.iter().any(|rows| rows.iter().all(is_filled))
    }

    /// Makes the lock by the kernel, and fills in the features of the `turn`.
    #[inline(never)]
    fn play_exactly(
        &mut self,
        before: &Position,
        Lock { piece, spot, spin }: Lock,
        mover: &Mover,
        turn: &mut Features,
        after: &mut Forecast,
    ) -> Appraisal {
        let (rules, mut exact) = (self.variant.rules(), Box::new(before.clone()));
        let placement =
            before.placement(rules, mover.piece(piece, spot), mover.cells(spot), self.time);
        let outcome = exact.play(rules, &Placement { spin, ..placement });

        let fact = |fact| exact.tally.get(fact);
        turn.cleared = fact(Fact::Groups) as i32;
        turn.eroded = turn.cleared * (fact(Fact::Cells) - fact(Fact::Kept)) as i32;
        let dug = before.tally.get(Fact::GarbageLeft) - fact(Fact::GarbageLeft);
        let vanished = outcome.chain.clears.iter().flat_map(|clear| &clear.vanished);
        let freed = vanished.filter(|&&(_, block)| rules.kinds.of(block).fixed).count() as i64;
        let prizes = if self.has_goal { PRIZE * (fact(Fact::Gems) + dug + freed) } else { 0 };
        let links = (fact(Fact::Chain) - 1).max(0);
        let gain = prizes
            + self.colors.as_ref().map_or(0, |(_, it)| i64::from(it.links) * links)
            + self.settle(pay(rules, &outcome), rules.attack.landing(exact.values(rules)), after);

        // The search counts the turns that are left itself.
        let end = match outcome.ending.filter(|_| self.has_goal) {
            Some(Ending::Won) => Some(WON),
            Some(Ending::Lost) => Some(LOST),
            _ => None,
        };
        exact.pass(rules, Moment::Enter, self.time);
        after.stack = Stack::new(&exact.board);
        after.state = after.state.map(|_| self.payoffs.state(&exact.tally));
        after.exact = Some(exact);
        Appraisal { gain, end }
    }
}
