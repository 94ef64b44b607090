//! Kick tables: where else a piece is tried when a turn does not fit.

use crate::document::{Fields, Node};
use crate::grid::Point;
use crate::variant::checker::Checker;

/// The names of a shape's states: as it enters, turned right, turned twice, turned left.
const STATES: [char; 4] = ['0', 'R', '2', 'L'];
/// The key that serves every turn with no key of its own.
const ANY: &str = "any";
const MAX_KICKS: usize = 32;
const MAX_REACH: i32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// `None` serves every shape.
    pub tag: Option<String>,
    pub push: bool,
    pub centre_column: bool,
    offsets: Vec<(String, Vec<Point>)>,
}

impl Table {
    /// The steps to try, in order and with y down, for a turn between two states.
    pub fn kicks(&self, from: usize, to: usize) -> &[Point] {
        const IN_PLACE: &[Point] = &[Point::new(0, 0)];
        let find = |key: &str| self.offsets.iter().find(|(own, _)| own == key);
        find(&key(from, to)).or_else(|| find(ANY)).map_or(IN_PLACE, |(_, offsets)| offsets)
    }
}

fn key(from: usize, to: usize) -> String {
    format!("{}{}", STATES[from], STATES[to])
}

/// A variant's tables. The first that matches a shape is its table.
pub(super) fn read(checker: &mut Checker, node: Option<&Node>) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    for item in checker.list(node, 64, "kick tables") {
        if tables.iter().any(|table| table.tag.is_none()) {
            let help = "the first table that matches is used, so put the one with no tag last";
            checker.warn(&item.place, "no shape can use this table", help);
        }
        let fields = checker.fields(item, &["tag", "offsets", "push", "centre_column"]);
        tables.push(read_table(checker, fields));
    }
    tables
}

/// A table that one shape has for itself.
pub(super) fn read_own(checker: &mut Checker, node: &Node) -> Table {
    let fields = checker.fields(node, &["offsets", "push", "centre_column"]);
    read_table(checker, fields)
}

fn read_table(checker: &mut Checker, fields: Fields<'_>) -> Table {
    let turns =
        (0..4).flat_map(|from| (0..4).filter(move |&to| to != from).map(move |to| key(from, to)));
    let known: Vec<String> = turns.chain([ANY.to_owned()]).collect();
    let mut offsets = Vec::new();
    for entry in checker.map(fields.get("offsets")) {
        if !known.contains(&entry.key) {
            checker.unknown(&entry.place, "turn", &entry.key, known.iter().map(String::as_str));
        }
        let steps = checker.list(&entry.node, MAX_KICKS, "kicks");
        offsets.push((
            entry.key.clone(),
            steps.iter().filter_map(|step| read_offset(checker, step)).collect(),
        ));
    }
    Table {
        tag: checker.name(fields.get("tag")).map(str::to_owned),
        push: checker.flag(fields.get("push")).unwrap_or(false),
        centre_column: checker.flag(fields.get("centre_column")).unwrap_or(false),
        offsets,
    }
}

/// Files write `(right, up)`, as published tables do.
fn read_offset(checker: &mut Checker, node: &Node) -> Option<Point> {
    let parts = checker.arguments::<2>(node, "(right, up)")?;
    let [right, up] =
        parts.each_ref().map(|part| checker.number(part, -MAX_REACH..=MAX_REACH, "a kick"));
    Some(Point::new(right?, -up?))
}
