//! The `options`, `counters` and `scoring` sections: the names that a variant adds to formulas,
//! and the points that come of them.

use std::sync::Arc;

use super::Fact;
use super::checker::Checker;
use super::field::{field, fields};
use super::top_level::{COUNTERS, OPTIONS};
use super::values::{Custom, Number, Text};
use crate::document::{Entry, Fields, Node, Value};
use crate::formula::{Each, Formula};
use crate::text::quoted;

/// No option goes further from zero than this.
const OPTION_BOUND: i64 = 1_000_000_000;
const MAX_CHOICES: usize = 32;

fields! {
    pub(super) OPTION_FIELDS {
        LABEL: Text = field("options.label", Text::Name).presentation();
        MIN: Number<i64> = field(
            "options.min",
            Number { range: -OPTION_BOUND..=OPTION_BOUND, default: 0, what: "`min`" },
        );
        MAX: Custom = field("options.max", Custom);
        CHOICES: Custom = field("options.choices", Custom);
        DEFAULT: Custom = field("options.default", Custom);
    }
}

/// A point of game time at which formulas run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Start,
    /// After a shape is placed or locked, and its groups have cleared.
    Turn,
    /// When a new piece enters, or the tray is refilled.
    Enter,
    Tick,
}

/// A formula for each [`Moment`] at which something happens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule([Option<Formula>; 4]);

/// A number that the player picks before a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// What formulas and [`Setup::options`](crate::Setup::options) call it.
    pub name: String,
    /// What to call it on screen.
    pub label: String,
    /// Its least value.
    pub min: i64,
    /// Its greatest value.
    pub max: i64,
    /// Its value unless the player picks another.
    pub default: i64,
    /// The only values that it may have, in rising order; empty if it may have any in its range.
    pub choices: Vec<i64>,
}

impl GameOption {
    /// Whether it may have this value.
    pub fn allows(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
            && (self.choices.is_empty() || self.choices.contains(&value))
    }

    /// The values that it may have, as a message names them.
    pub(crate) fn allowed_text(&self) -> String {
        match self.choices.iter().map(i64::to_string).collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => format!("from {} to {}", self.min, self.max),
            list => format!("one of {list}"),
        }
    }
}

pub(crate) struct Counter {
    pub name: String,
    /// Its new value at each moment.
    pub schedule: Schedule,
}

/// One part of a turn's points.
pub(crate) struct Term {
    pub name: Arc<str>,
    pub points: Formula,
}

impl Schedule {
    /// The key of each [`Moment`], in order.
    pub const FIELDS: [&str; 4] = ["start", "turn", "enter", "tick"];

    pub fn at(&self, moment: Moment) -> Option<&Formula> {
        self.0[moment as usize].as_ref()
    }

    /// Its formulas for the moments after the start.
    pub fn in_play(&self) -> impl Iterator<Item = &Formula> {
        self.0[Moment::Turn as usize..].iter().flatten()
    }

    /// A struct of [`Self::FIELDS`], or a lone formula for `default`.
    pub(super) fn read(checker: &mut Checker, node: &Node, default: Moment) -> Self {
        if matches!(node.value, Value::Struct(..)) {
            let fields = checker.fields(node, &Self::FIELDS);
            return Self::from_fields(checker, fields);
        }
        let mut schedule = Self::default();
        schedule.0[default as usize] = checker.formula(node);
        schedule
    }

    pub(super) fn from_fields(checker: &mut Checker, fields: Fields<'_>) -> Self {
        if let Some(node) = fields.get("tick").filter(|_| !checker.ticks) {
            checker.error_with(
                &node.place,
                "this never runs, since the variant has no tick",
                "add `tick: 5000` for one every 5 s",
            );
        }
        Self(Self::FIELDS.map(|key| checker.formula(fields.get(key))))
    }
}

/// Puts the facts, the options, the counters and the counts of each kind in scope, before any
/// formula is read.
pub(super) fn declare(checker: &mut Checker, variant: Fields<'_>) {
    checker.scope.names = Fact::ALL.iter().map(|&name| name.to_owned()).collect();
    let (options, counters) =
        (checker.map(OPTIONS.get(variant)), checker.map(COUNTERS.get(variant)));
    for Entry { key, place, .. } in options.into_iter().chain(counters) {
        let is_word = key.chars().all(|c| c.is_alphanumeric() || c == '_')
            && !key.starts_with(|c: char| c.is_ascii_digit());
        if !is_word || key == "true" || key == "false" {
            let help = "use letters, digits and `_`; `show` can give it any title";
            checker.error_with(
                place,
                format!("{} cannot be a name in a formula", quoted(key)),
                help,
            );
        } else if checker.scope.names[Fact::ALL.len()..].contains(key) {
            checker.error(place, format!("{} is both an option and a counter", quoted(key)));
        } else if Fact::ALL.contains(&key.as_str()) {
            // Not an error, so that adding a fact to the engine never breaks a mod that uses the name.
            checker.warn(
                place,
                format!("{} hides the fact of that name", quoted(key)),
                "give it another name",
            );
        }
        checker.scope.names.push(key.clone());
    }
    Fact::names_by_kind(&checker.kinds).for_each(|name| checker.scope.names.push(name));
    checker.scope.by_kind = Fact::BY_KIND.map(Fact::name).to_vec();
    checker.scope.inner =
        vec![(Fact::Link as usize, Each::Link), (Fact::Size as usize, Each::Group)];
}

pub(super) fn read_options(checker: &mut Checker, node: Option<&Node>) -> Vec<GameOption> {
    let entries = checker.map(node);
    let read = |entry: &Entry| {
        let fields = checker.section(Some(&entry.node), OPTION_FIELDS);
        let choices = read_choices(checker, CHOICES.get(fields));
        let (min, max) = if let (Some(&min), Some(&max)) = (choices.first(), choices.last()) {
            checker.ignored(fields, &[MIN.key(), MAX.key()], "where there are `choices`");
            (min, max)
        } else {
            let min = checker.read(fields, &MIN);
            let max = checker.required(&entry.node, MAX.key());
            (min, checker.number(max, min..=OPTION_BOUND, "`max`").unwrap_or(OPTION_BOUND))
        };
        let default = checker.value(DEFAULT.get(fields), "a whole number").unwrap_or(min);
        let label = checker.read(fields, &LABEL);
        let label = if label.is_empty() { entry.key.clone() } else { label };
        let option = GameOption { name: entry.key.clone(), label, min, max, default, choices };
        if let Some(node) = DEFAULT.get(fields).filter(|_| !option.allows(default)) {
            let allowed = option.allowed_text();
            checker.error(&node.place, format!("the default must be {allowed}, not {default}"));
        }
        option
    };
    entries.into_iter().map(read).collect()
}

fn read_choices(checker: &mut Checker, node: Option<&Node>) -> Vec<i64> {
    let mut choices: Vec<i64> = Vec::new();
    for item in checker.list(node, MAX_CHOICES, "choices") {
        let least = choices.last().map_or(-OPTION_BOUND, |last| last + 1);
        choices.extend(checker.number(
            item,
            least..=OPTION_BOUND,
            "the next of the rising choices",
        ));
    }
    choices
}

pub(super) fn read_counters(checker: &mut Checker, node: Option<&Node>) -> Vec<Counter> {
    let entries = checker.map(node);
    for Entry { key, node, .. } in
        entries.iter().filter(|entry| matches!(entry.node.value, Value::Atom))
    {
        let (name, value) = (quoted(key), node.place.text());
        let message = format!("{name} starts at 0 and is set to {value} after every turn");
        checker.warn(&node.place, message, format!("to start it there, write `(start: {value})`"));
    }
    let read = |entry: &Entry| Counter {
        name: entry.key.clone(),
        schedule: with_dice(checker, |checker| Schedule::read(checker, &entry.node, Moment::Turn)),
    };
    entries.into_iter().map(read).collect()
}

pub(super) fn read_scoring(checker: &mut Checker, node: Option<&Node>) -> Vec<Term> {
    let entries = checker.map(node);
    let read = |entry: &Entry| {
        let points = with_dice(checker, |checker| checker.formula(&entry.node))?;
        Some(Term { name: entry.key.as_str().into(), points })
    };
    entries.into_iter().filter_map(read).collect()
}

/// Reads formulas that may use `random`. Only those can that run just once at each moment, in a
/// known order: any other would draw anew whenever it was looked at.
fn with_dice<T>(checker: &mut Checker, read: impl FnOnce(&mut Checker) -> T) -> T {
    checker.scope.has_dice = true;
    let value = read(checker);
    checker.scope.has_dice = false;
    value
}
