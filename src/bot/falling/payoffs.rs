//! What a variant pays for a turn: its attack where it has one, and else its points.
//!
//! Most games pay by the rows cleared, the spin, whether the board is left empty, and counters
//! such as a combo. Each set of counters is then a *state*, and a table says what each kind of turn
//! pays in it and which state follows. The kernel fills the table in on demand, from made-up turns.

use std::collections::HashMap;
use std::time::Duration;

use super::extent::ShapeExtent;
use crate::formula::Formula;
use crate::game::kernel::{Outcome, Placement, Position};
use crate::game::{Game, Spin, Tally};
use crate::grid::{Block, Board, Cell, Point};
use crate::variant::rules::{Fact, Moment, Rank, Rules};
use crate::variant::{Piece, Variant};

/// The states that are kept from one search to the next.
const MAX_STATES: usize = 2000;
/// The facts that a made-up turn gets right.
const FOLLOWED: [Fact; 14] = {
    use Fact::*;
    [
        Groups, Rows, Chain, Vanished, Spin, SoftDrop, HardDrop, Empty, Width, Height, Time, Turns,
        Cleared, Streak,
    ]
};

/// All that the table knows of a turn.
#[derive(Clone, Copy)]
pub(super) struct TurnKind {
    pub rows: usize,
    pub spin: Option<Spin>,
    pub empties: bool,
}

impl TurnKind {
    const fn plain(rows: usize) -> Self {
        Self { rows, spin: None, empties: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Payoff {
    pub pay: i64,
    /// The most of what is owed that arrives after the turn.
    pub lands: u32,
    /// The state after it.
    pub next: usize,
}

/// What plain clears pay when no combo or bonus is running.
pub(super) struct Prices {
    /// For one row, and for as many as the tallest shape spans.
    pub single: i64,
    pub biggest: i64,
    /// Whether pay is what the game is played for, and many rows at once pay clearly more than one
    /// at a time.
    pub rewards_many: bool,
    /// Whether some spin pays more than the same clear without it.
    pub rewards_spins: bool,
    /// Whether it is played for pay, and big clears, spins or combos add to that.
    pub rewards_skill: bool,
}

struct State {
    tally: Tally,
    /// By [`TurnKind`].
    payoffs: Vec<Option<Payoff>>,
    is_primed: Option<bool>,
}

pub(super) struct Payoffs {
    variant: Variant,
    /// The most rows that one piece can clear.
    tallest: usize,
    /// The facts and counters on which pay depends.
    slots: Vec<usize>,
    /// Whether the table is right about every turn on a board of plain blocks.
    pub is_exact: bool,
    states: Vec<State>,
    /// Each state's number, by the values of its `slots`.
    numbers: HashMap<Vec<i64>, usize>,
}

impl Payoffs {
    pub fn new(variant: &Variant, tallest: usize) -> Self {
        let rules = variant.rules();
        let mut unread: Vec<&Formula> = match &rules.attack.sends {
            Some(sends) => rules.attack.lands.iter().chain([sends]).collect(),
            None => rules.scoring.iter().map(|term| &term.points).collect(),
        };
        let (first, mut slots) = (rules.first_counter(), vec![Fact::Streak as usize]);
        let counters = first..first + rules.counters.len();
        let mut is_exact = rules.kinds.is_empty();
        while let Some(formula) = unread.pop() {
            is_exact &= !formula.is_random() && !formula.reads_tags();
            for slot in (0..counters.end).filter(|&slot| formula.reads(slot)) {
                if !slots.contains(&slot) {
                    slots.push(slot);
                    let counter = slot.checked_sub(first).map(|it| &rules.counters[it]);
                    unread.extend(counter.iter().flat_map(|it| it.schedule.in_play()));
                }
            }
        }
        let is_followed = |&slot: &usize| {
            slot >= Fact::ALL.len() || FOLLOWED.iter().any(|&fact| fact as usize == slot)
        };
        is_exact &= slots.iter().all(is_followed);
        let (states, numbers) = (Vec::new(), HashMap::new());
        Self { variant: variant.clone(), tallest, slots, is_exact, states, numbers }
    }

    /// Bounds the table. The numbers of states are void afterwards.
    pub fn trim(&mut self) {
        if self.states.len() > MAX_STATES {
            self.states.clear();
            self.numbers.clear();
        }
    }

    /// The number of the state that `tally` is in.
    pub fn state(&mut self, tally: &Tally) -> usize {
        let values = tally.values(self.variant.rules()).now;
        let key = self.slots.iter().map(|&slot| values[slot]).collect();
        *self.numbers.entry(key).or_insert_with(|| {
            let payoffs = vec![None; 6 * (self.tallest + 1)];
            self.states.push(State { tally: tally.clone(), payoffs, is_primed: None });
            self.states.len() - 1
        })
    }

    pub fn tally(&self, state: usize) -> &Tally {
        &self.states[state].tally
    }

    #[inline(always)]
    pub fn of(&mut self, state: usize, turn: TurnKind) -> Payoff {
        let spin = turn.spin.map_or(0, |spin| spin as usize + 1);
        let index = 6 * turn.rows + 2 * spin + usize::from(turn.empties);
        self.states[state].payoffs[index].unwrap_or_else(|| self.learn(state, turn, index))
    }

    /// Whether the biggest clear would pay more than it does after a single, as back-to-back does.
    #[inline(always)]
    pub fn is_primed(&mut self, state: usize) -> bool {
        self.states[state].is_primed.unwrap_or_else(|| self.learn_if_primed(state))
    }

    pub fn prices(&mut self, state: usize) -> Prices {
        // A quiet turn ends any combo, and a single any bonus that only big clears keep up.
        let mut calm = self.of(state, TurnKind::plain(0)).next;
        if self.is_primed(calm) {
            calm = self.after_a_single(calm);
        }
        // What a piece earns without clearing is no part of a price.
        let base = self.of(calm, TurnKind::plain(0)).pay;
        let tallest = self.tallest;
        let mut price = |rows, spin| {
            self.of(calm, TurnKind { spin, ..TurnKind::plain(rows) }).pay.saturating_sub(base)
        };
        let (single, biggest) = (price(1, None), price(tallest, None));
        let rewards_spins = price(1, Some(Spin::Full)).max(price(1, Some(Spin::Mini))) > single;
        let singly = single.max(0).saturating_mul(tallest as i64);
        let rules = self.variant.rules();
        let is_for_pay = rules.attack.sends.is_some() || rules.goal.rank == Rank::Score;
        let rewards_many = is_for_pay && biggest > singly.saturating_add(singly / 4);
        let cleared = self.of(calm, TurnKind::plain(1));
        let rewards_combos = self.of(cleared.next, TurnKind::plain(1)).pay > cleared.pay;
        let rewards_skill = rewards_many || is_for_pay && (rewards_spins || rewards_combos);
        Prices { single, biggest, rewards_many, rewards_spins, rewards_skill }
    }

    /// The state after a single and a quiet turn.
    fn after_a_single(&mut self, state: usize) -> usize {
        let cleared = self.of(state, TurnKind::plain(1)).next;
        self.of(cleared, TurnKind::plain(0)).next
    }

    #[inline(never)]
    fn learn_if_primed(&mut self, state: usize) -> bool {
        let biggest = TurnKind::plain(self.tallest);
        let (calm, broken) = (self.of(state, TurnKind::plain(0)).next, self.after_a_single(state));
        let is_primed = self.of(calm, biggest).pay > self.of(broken, biggest).pay;
        *self.states[state].is_primed.insert(is_primed)
    }

    /// Plays an upright bar that completes the turn's rows on an otherwise bare board.
    #[inline(never)]
    fn learn(&mut self, state: usize, turn: TurnKind, index: usize) -> Payoff {
        let (rules, tally) = (self.variant.rules(), self.states[state].tally.clone());
        let (width, height) = (rules.board.width(), rules.board.height());
        let mut board = Board::new(width, height, rules.board.hidden());
        // Unless the board is to be left empty, some of the bar must stay.
        let length = if turn.empties { turn.rows } else { self.tallest.max(turn.rows + 1) };
        let (rows, length) = (turn.rows as i32, length as i32);
        for y in height - rows..height {
            (1..width).for_each(|x| board.set(Point::new(x, y), Cell::Block(Block::PLAIN)));
        }
        let time = Duration::from_millis(tally.get(Fact::Time) as u64);
        let mut position = Position { board, tally };
        let cells = (height - length..height).map(|y| Point::new(0, y));
        let mut bar = position.placement(rules, Piece::new(0, 0), cells, time);
        // Ice would hide what a clear pays.
        bar.blocks.iter_mut().for_each(|(_, block)| *block = Block::PLAIN);
        let outcome = position.play(rules, &Placement { spin: turn.spin, ..bar });
        let (pay, lands) = (pay(rules, &outcome), rules.attack.landing(position.values(rules)));
        position.pass(rules, Moment::Enter, time);
        let next = self.state(&position.tally);
        *self.states[state].payoffs[index].insert(Payoff { pay, lands, next })
    }
}

/// Whether a bonus is waiting for the biggest clear in `game`, whatever its counters call that.
pub(crate) fn has_back_to_back(game: &Game) -> bool {
    let tallest = ShapeExtent::new(game.variant().rules()).tallest;
    let mut payoffs = Payoffs::new(game.variant(), tallest as usize);
    let state = payoffs.state(game.tally());
    payoffs.is_primed(state)
}

/// What a turn with this `outcome` paid.
pub(super) fn pay(rules: &Rules, outcome: &Outcome) -> i64 {
    if rules.attack.sends.is_some() { outcome.attack.into() } else { outcome.points }
}
