//! The `show` and `labels` sections: the figures beside the board, and what a turn is called.

use std::time::Duration;

use super::checker::{Checker, parse_formula};
use super::facts::Fact;
use crate::document::{Entry, Node, Value};
use crate::formula::{Formula, Scope, Values};
use crate::order::Orderable;

/// A figure that the window shows.
pub(crate) struct Gauge {
    pub title: String,
    pub value: Formula,
    /// What to show from each value up, by rising value.
    names: Vec<(i64, String)>,
    /// Whether the value is a time in milliseconds.
    clock: bool,
}

/// A name for the turns that meet a condition.
pub(crate) struct Label {
    /// As written, with any `{formula}` in it.
    pub template: String,
    pub when: Formula,
    name: Template,
}

/// Text in which each `{formula}` stands for its value. Each part is literal text, and the formula
/// whose value follows it.
pub(crate) struct Template(Vec<(String, Option<Formula>)>);

impl Gauge {
    /// Whether it shows the combo: the fact `streak`, or a counter named `combo`.
    pub fn is_combo(&self) -> bool {
        self.names.is_empty() && matches!(self.value.text(), "combo" | "streak")
    }

    /// The whole seconds that it shows at `time`, if it is a clock that runs down.
    pub fn seconds_left(&self, values: Values<'_>, time: Duration) -> Option<u64> {
        let mut now = self.clock.then(|| values.now.to_vec())?;
        let [left, later] = [0, 1000].map(|ahead| {
            now[Fact::Time as usize] = time.as_millis() as i64 + ahead;
            self.value.eval(Values { now: &now, ..values })
        });
        (later < left).then_some(left.max(0) as u64 / 1000)
    }

    pub fn text(&self, values: Values<'_>) -> String {
        let value = self.value.eval(values);
        match self.names.iter().rfind(|(from, _)| *from <= value) {
            Some((_, name)) => name.clone(),
            None if self.clock => {
                format!("{}:{:02}", value.max(0) / 60_000, value.max(0) / 1000 % 60)
            }
            None => value.to_string(),
        }
    }
}

impl Label {
    pub fn text(&self, values: Values<'_>) -> String {
        self.name.fill(values)
    }
}

impl Template {
    /// Reads `text`, in which braces that hold no valid formula are plain text.
    pub(super) fn lenient(text: &str, scope: &Scope) -> Self {
        let part = |part: &str| {
            let (before, inside) = part.strip_suffix('}')?.rsplit_once('{')?;
            Some((before.to_owned(), Some(Formula::parse(inside, scope).ok()?)))
        };
        let parts = text.split_inclusive('}');
        Self(parts.map(|text| part(text).unwrap_or_else(|| (text.to_owned(), None))).collect())
    }

    pub fn fill(&self, values: Values<'_>) -> String {
        let value =
            |formula: &Option<Formula>| formula.as_ref().map(|each| each.eval(values).to_string());
        self.0
            .iter()
            .map(|(text, formula)| text.clone() + &value(formula).unwrap_or_default())
            .collect()
    }
}

pub(super) fn read_gauges(checker: &mut Checker, node: Option<&Node>) -> Vec<Gauge> {
    checker.map(node).into_iter().filter_map(|entry| read_gauge(checker, entry)).collect()
}

fn read_gauge(checker: &mut Checker, Entry { key, node, .. }: &Entry) -> Option<Gauge> {
    let title = key.clone();
    if !matches!(node.value, Value::Struct(..)) {
        return Some(Gauge {
            title,
            value: checker.formula(node)?,
            names: Vec::new(),
            clock: false,
        });
    }
    let fields = checker.fields(node, &["value", "names", "clock"]);
    let mut names = Vec::new();
    for entry in checker.map(fields.get("names")) {
        match entry.key.replace('_', "").parse() {
            Ok(from) => names.extend(checker.name(&entry.node).map(|name| (from, name.to_owned()))),
            Err(_) => checker.error_with(
                &entry.place,
                "expected a whole number",
                "write `{ 0: \"low\", 10: \"high\" }`",
            ),
        }
    }
    names.order();
    let clock = checker.flag(fields.get("clock")).unwrap_or(false);
    let value = checker.required(node, "value");
    Some(Gauge { title, value: checker.formula(value)?, names, clock })
}

pub(super) fn read_labels(checker: &mut Checker, node: Option<&Node>) -> Vec<Label> {
    checker.map(node).into_iter().filter_map(|entry| read_label(checker, entry)).collect()
}

fn read_label(checker: &mut Checker, entry: &Entry) -> Option<Label> {
    let key = Node { place: entry.place.clone(), value: Value::Text(entry.key.clone()) };
    let when = checker.formula(&entry.node);
    let mut parts = Vec::new();
    let mut rest = entry.key.as_str();
    while let Some((text, tail)) = rest.split_once('{') {
        let Some((formula, after)) = tail.split_once('}') else {
            checker.error_with(
                &entry.place,
                "a `{` in this label is never closed",
                "write `\"Combo x{combo}\"`",
            );
            return None;
        };
        let start = entry.key.len() - tail.len();
        let locate = |range: std::ops::Range<usize>| {
            key.place_in_text(start + range.start..start + range.end)
        };
        parts.push((
            text.to_owned(),
            parse_formula(&mut checker.reader, formula, &checker.scope, locate),
        ));
        rest = after;
    }
    parts.push((rest.to_owned(), None));
    Some(Label { template: entry.key.clone(), when: when?, name: Template(parts) })
}
