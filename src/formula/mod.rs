//! Integer formulas: the small language of scoring, counters, gravity and goals.
//!
//! Names are bound to slots when a formula is parsed, and the only loops are [`sums`] over one
//! turn, so evaluating one cannot fail and takes a time that is known in advance.

mod bounds;
mod conditions;
mod names;
mod parse;
mod shortfall;
mod sums;
mod token;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;

pub(crate) use bounds::Bounds;
pub(crate) use conditions::Condition;
use names::Names;
pub(crate) use shortfall::Scale;
pub(crate) use sums::{Each, Part};

/// The deepest nesting of brackets, calls and signs.
const MAX_DEPTH: usize = 64;
/// The most steps inside all the sums of one scope. A turn can have thousands of groups.
const MAX_SUMMED_STEPS: u64 = 4000;
/// The steps that it takes to set a sum up for one part, and to draw a random number.
const SUM_STEPS: u64 = 20;
const RANDOM_STEPS: u64 = 50;

/// A checked formula.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formula {
    text: String,
    root: Expr,
}

/// The names that a formula may use. Each one's index is its slot in [`Values`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub names: Names,
    pub tags: Names,
    /// The names that may have a kind after them. Each `name(kind)` is among `names`.
    pub by_kind: Vec<&'static str>,
    /// The slots that have a value only within a sum, and what that sum must go through.
    pub inner: Vec<(usize, Each)>,
    /// Whether `random` may be used.
    pub has_dice: bool,
    /// The steps inside every sum that has been parsed so far.
    pub summed_steps: Cell<u64>,
}

/// What a formula reads, laid out as its [`Scope`] was.
#[derive(Clone, Copy, Default)]
pub(crate) struct Values<'a> {
    pub now: &'a [i64],
    /// The same slots as they stood before the latest turn.
    pub before: &'a [i64],
    /// The tags of the latest turn's shape.
    pub tags: &'a [usize],
    /// The links of the latest turn.
    pub links: &'a [Part],
    /// Draws a number from 0 up to but not including the one given.
    pub dice: Option<&'a dyn Fn(u64) -> u64>,
}

impl<'a> Values<'a> {
    /// These slots, with no turn behind them.
    pub fn of(now: &'a [i64]) -> Self {
        Self { now, before: now, ..Self::default() }
    }
}

/// A mistake in a formula's text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Expr {
    Number(i64),
    Now(usize),
    Before(usize),
    Tagged(usize),
    /// Operators of one precedence, applied from the left. Kept flat so that a long sum is not deep.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    If(Box<[Expr; 3]>),
    Abs(Box<Expr>),
    Random(Box<Expr>),
    Sum(Each, Box<Expr>),
    /// Entries by rising key, and the index.
    Table(Vec<(i64, Expr)>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Formula {
    /// Parses `text`, reporting every unknown name and the first fault of syntax.
    pub fn parse(text: &str, scope: &Scope) -> Result<Self, Vec<Fault>> {
        let root = parse::parse(text, scope)?;
        Ok(Self { text: text.split_whitespace().collect::<Vec<_>>().join(" "), root })
    }

    pub fn constant(value: i64) -> Self {
        Self { text: value.to_string(), root: Expr::Number(value) }
    }

    /// The formula as written, on one line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its value, if it is a plain number.
    pub fn as_constant(&self) -> Option<i64> {
        match self.root {
            Expr::Number(value) => Some(value),
            _ => None,
        }
    }

    /// Whether it mentions the name in `slot`.
    pub fn reads(&self, slot: usize) -> bool {
        self.root.any(&|part| matches!(part, Expr::Now(read) | Expr::Before(read) if *read == slot))
    }

    /// Whether it mentions some name both as it is and as it was `before`.
    pub fn reads_a_change(&self) -> bool {
        let earlier = RefCell::new(BTreeSet::new());
        self.root.any(&|part| {
            earlier.borrow_mut().extend(if let Expr::Before(it) = part { Some(*it) } else { None });
            false
        });
        self.root.any(&|part| matches!(part, Expr::Now(slot) if earlier.borrow().contains(slot)))
    }

    /// Whether it mentions `tagged`.
    pub fn reads_tags(&self) -> bool {
        self.root.any(&|part| matches!(part, Expr::Tagged(_)))
    }

    /// Whether it mentions `random`.
    pub fn is_random(&self) -> bool {
        self.root.any(&|part| matches!(part, Expr::Random(_)))
    }

    /// The most operations that evaluating it can take, if each sum has one part to go through.
    pub fn steps(&self) -> u64 {
        self.root.steps()
    }

    pub fn eval(&self, values: Values<'_>) -> i64 {
        self.root.eval(&values)
    }
}

impl Expr {
    /// As [`Self::eval`], but with no call for a number or a name, which most operands are.
    #[inline(always)]
    fn operand(&self, values: &Values<'_>) -> i64 {
        match self {
            Self::Number(value) => *value,
            Self::Now(slot) => values.now[*slot],
            _ => self.eval(values),
        }
    }

    fn eval(&self, values: &Values<'_>) -> i64 {
        match self {
            Self::Number(value) => *value,
            Self::Now(slot) => values.now[*slot],
            Self::Before(slot) => values.before[*slot],
            Self::Tagged(tag) => values.tags.contains(tag).into(),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.operand(values), |left, (operator, right)| {
                    operator.apply(left, right.operand(values))
                })
            }
            Self::If(parts) => parts[if parts[0].eval(values) != 0 { 1 } else { 2 }].eval(values),
            Self::Abs(inner) => inner.eval(values).saturating_abs(),
            Self::Random(bound) => {
                let bound = bound.eval(values).max(0) as u64;
                values.dice.map_or(0, |roll| roll(bound) as i64)
            }
            Self::Sum(each, term) => sums::sum(*each, term, values),
            Self::Table(entries, index) => {
                let index = index.eval(values);
                let reached = entries.partition_point(|(key, _)| *key <= index);
                entries[reached.saturating_sub(1)].1.eval(values)
            }
        }
    }

    fn steps(&self) -> u64 {
        1 + match self {
            Self::Number(_) | Self::Now(_) | Self::Before(_) | Self::Tagged(_) => 0,
            Self::Chain(first, rest) => {
                first.steps() + rest.iter().map(|(_, e)| e.steps()).sum::<u64>()
            }
            Self::If(parts) => parts[0].steps() + parts[1].steps().max(parts[2].steps()),
            Self::Abs(inner) => inner.steps(),
            Self::Random(bound) => RANDOM_STEPS + bound.steps(),
            Self::Sum(_, term) => SUM_STEPS + term.steps(),
            Self::Table(entries, index) => {
                index.steps() + entries.iter().map(|(_, e)| e.steps()).max().unwrap_or(0)
            }
        }
    }

    /// Whether `test` holds for any number, name, tag or draw in it.
    fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Number(_) | Self::Now(_) | Self::Before(_) | Self::Tagged(_) => test(self),
            Self::Chain(first, rest) => first.any(test) || rest.iter().any(|(_, e)| e.any(test)),
            Self::If(parts) => parts.iter().any(|part| part.any(test)),
            Self::Abs(inner) | Self::Sum(_, inner) => inner.any(test),
            Self::Random(bound) => test(self) || bound.any(test),
            Self::Table(entries, index) => {
                index.any(test) || entries.iter().any(|(_, e)| e.any(test))
            }
        }
    }
}

impl Operator {
    #[inline(always)]
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}
