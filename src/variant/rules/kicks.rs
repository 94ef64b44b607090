//! Kick tables: where else a piece is tried when a turn does not fit.

use crate::document::{Fields, Node, Reader};
use crate::grid::Point;

/// The names of a shape's states: as it enters, turned right, turned twice, turned left.
const STATES: [char; 4] = ['0', 'R', '2', 'L'];
/// The key that serves every turn with no key of its own.
const ANY: &str = "any";
const MAX_KICKS: usize = 32;
const MAX_REACH: i32 = 16;

#[derive(Clone, Debug, Default)]
pub(in crate::variant) struct Table {
    /// `None` serves every shape.
    pub tag: Option<String>,
    pub push: bool,
    pub center_column: bool,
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
pub(in crate::variant) fn read(reader: &mut Reader, node: Option<&Node>) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    for item in reader.list(node, 64, "kick tables") {
        if tables.iter().any(|table| table.tag.is_none()) {
            let help = "the first table that matches is used, so put the one with no tag last";
            reader.warn(&item.place, "no shape can use this table", help);
        }
        let fields = reader.fields(item, &["tag", "offsets", "push", "center_column"]);
        tables.push(read_table(reader, fields));
    }
    tables
}

/// A table that one shape has for itself.
pub(super) fn read_own(reader: &mut Reader, node: &Node) -> Table {
    let fields = reader.fields(node, &["offsets", "push", "center_column"]);
    read_table(reader, fields)
}

fn read_table(reader: &mut Reader, fields: Fields<'_>) -> Table {
    let turns =
        (0..4).flat_map(|from| (0..4).filter(move |&to| to != from).map(move |to| key(from, to)));
    let known: Vec<String> = turns.chain([ANY.to_owned()]).collect();
    let mut offsets = Vec::new();
    for entry in reader.map(fields.get("offsets")) {
        if !known.contains(&entry.key) {
            reader.unknown(&entry.place, "turn", &entry.key, known.iter().map(String::as_str));
        }
        let steps = reader.list(&entry.node, MAX_KICKS, "kicks");
        offsets.push((
            entry.key.clone(),
            steps.iter().filter_map(|step| read_offset(reader, step)).collect(),
        ));
    }
    Table {
        tag: reader.name(fields.get("tag")).map(str::to_owned),
        push: reader.flag(fields.get("push")).unwrap_or(false),
        center_column: reader.flag(fields.get("center_column")).unwrap_or(false),
        offsets,
    }
}

/// Files write `(right, up)`, as published tables do.
fn read_offset(reader: &mut Reader, node: &Node) -> Option<Point> {
    let parts = reader.arguments::<2>(node, "(right, up)")?;
    let [right, up] =
        parts.each_ref().map(|part| reader.number(part, -MAX_REACH..=MAX_REACH, "a kick"));
    Some(Point::new(right?, -up?))
}
