//! For tests: pairs of games that differ in one field, for every field that there is.

use std::collections::BTreeMap;

use super::{Accepts, FIELDS, Field};
use crate::variant::{Mode, Variant};

/// What every sample game has, by path.
const BASE: [(&str, &str); 4] = [
    ("board.width", "9"),
    ("board.height", "9"),
    ("shapes.name", r#""I""#),
    ("shapes.art", r###"["##", "#."]"###),
];

/// A value for each field whose description does not suggest one.
const CUSTOM: &[(&str, &str)] = &[
    ("format", "1"),
    ("translations", r#"{ "ko": { "Caves": "동굴" } }"#),
    ("extends", r#""tens""#),
    ("board.cells", r##"["#"]"##),
    ("board.regions", r#"["aa"]"#),
    ("board.labels", r#"["Jan . 2"]"#),
    ("kinds.color", r##""#123""##),
    ("kinds.sign", r#""1""#),
    ("kinds.like", r#""g""#),
    ("kinds.becomes", r#""g""#),
    ("kinds.ash", r#""@""#),
    ("shapes.art", r##"["#"]"##),
    ("shapes.color", r##""#123""##),
    ("shapes.tags", r#"["hard"]"#),
    ("shapes.pivot", "Middle"),
    ("shapes.states", r##"[["#"]]"##),
    ("shapes.kicks", "(push: true)"),
    ("supply.limits", "[MaxSame(3)]"),
    ("supply.paint", r#"{ "r": 1 }"#),
    ("supply.carry", r#"{ "r": 50 }"#),
    ("refuse", r#"{ "Not at the top": "top == 0" }"#),
    ("garbage.cells", r#"["x.x"]"#),
    ("scatter", r##"{ "#": 3 }"##),
    ("attack.block", r#""2""#),
    ("options.max", "7"),
    ("options.choices", "[1, 3]"),
    ("options.default", "2"),
    ("counters", r#"{ "lines": "lines + groups" }"#),
    ("scoring", r#"{ "placed": "cells" }"#),
    ("show", r#"{ "Turns": "turns" }"#),
    ("labels", r#"{ "Double": "groups == 2" }"#),
    ("daily.targets", "[(100, 900)]"),
    ("daily.open", r#"["day"]"#),
    ("timing.frame_rate", "50"),
    ("turning.kicks", r#""srs""#),
    ("turning.spins", "[Immobile]"),
    ("keys", r#"{ "L": ["KeyA"] }"#),
    ("bot", r#""falling""#),
];

/// A path, and another field that must be set for the fields under that path to load or to matter.
const NEEDS: &[(&str, (&str, &str))] = &[
    ("board.tiling", ("shapes.art", r##"["# #"]"##)),
    ("clears", ("board.regions", r#"["aa"]"#)),
    ("kinds", ("kinds.hits", "1")),
    ("kinds", ("clears", "[Connected(3)]")),
    ("kinds.ash", ("kinds.fuse", "5")),
    ("kinds.whole", ("kinds.becomes", r#""g""#)),
    ("supply.paint", ("kinds.hits", "1")),
    ("supply.paints", ("supply.paint", r#"{ "g": 1 }"#)),
    ("supply.lift", ("supply.draw", r#"Fixed(["I"])"#)),
    ("supply.lift", ("clears", "[]")),
    ("supply.carry", ("kinds.hits", "1")),
    ("garbage.blocks", ("garbage.start", "1")),
    ("supply.window", ("supply.limits", "[MaxSame(3)]")),
    ("supply.window", ("supply.refill", "Each")),
    ("garbage.tick", ("tick", "5000")),
    ("garbage.gaps", ("garbage.start", "1")),
    ("garbage.repeat", ("garbage.start", "1")),
    ("garbage.cells", ("garbage.start", "1")),
    ("garbage.copy", ("garbage.start", "1")),
    ("garbage.at_once", ("garbage.enter", "1")),
    ("attack", ("attack.sends", "1")),
    ("options", ("options.max", "5")),
    ("goal.text", ("goal.turns", "9")),
    ("goal.rank", ("goal.win", r#""score > 9""#)),
    ("goal.second_star", ("goal.win", r#""score > 9""#)),
    ("goal.third_star", ("goal.win", r#""score > 9""#)),
    ("daily", ("daily.targets", "[(100, 200)]")),
    ("timing.renew", ("timing.lock", "500")),
    ("timing.frame_rate", ("timing.gravity", "Frames(30)")),
];

/// Two games that differ only in `field`.
pub(crate) struct Change {
    pub field: &'static Field,
    /// The field, its new value and the mode, for a message.
    pub name: String,
    pub before: Variant,
    pub after: Variant,
}

/// In each mode, every field that applies changed from its default: to each of its choices, if it has them.
pub(crate) fn changes() -> Vec<Change> {
    let mut changes = Vec::new();
    for mode in [Mode::Placement, Mode::Falling] {
        for top in FIELDS.iter().filter(|top| top.applies_in(mode)) {
            let fields = [top].into_iter().chain(top.children());
            for &field in fields.filter(|field| field.applies_in(mode)) {
                changes.extend(changes_to(field, mode));
            }
        }
    }
    changes
}

fn sample(path: &str) -> Option<&'static str> {
    CUSTOM.iter().find(|(known, _)| *known == path).map(|&(_, value)| value)
}

fn changes_to(field: &'static Field, mode: Mode) -> Vec<Change> {
    let (path, mode_name) = (field.path, format!("{mode:?}"));
    let needs = NEEDS.iter().filter(|(under, _)| path.starts_with(under)).map(|&(_, need)| need);
    let base: Vec<_> = BASE.into_iter().chain([("mode", &*mode_name)]).chain(needs).collect();
    let with = |value: &str| Variant::from_text(&text(&[&base[..], &[(path, value)]].concat()));
    let values: Vec<String> = match field.kind.accepts(mode) {
        Accepts::Flag { default } => vec![(!default).to_string()],
        Accepts::Number { range, default } => {
            vec![if default < *range.end() { default + 1 } else { default - 1 }.to_string()]
        }
        Accepts::OneOf { choices, default } => {
            let others = choices.into_iter().filter(|&it| it != default && it != mode_name);
            others.map(str::to_owned).collect()
        }
        Accepts::AnyOf { choices, default } => {
            choices.iter().filter(|&&it| [it] != default).map(|it| format!("[{it}]")).collect()
        }
        Accepts::Text => vec![sample(path).unwrap_or(r#""other""#).to_owned()],
        // A time needs the larger, and a count may need the smaller.
        Accepts::Amount { .. } => vec![if with("500").is_ok() { "500" } else { "2" }.to_owned()],
        Accepts::Section(_) | Accepts::Items(_) => Vec::new(),
        Accepts::Custom => match sample(path) {
            Some(value) => vec![value.to_owned()],
            None => panic!("`{path}` needs a value in `CUSTOM`, in {}", file!()),
        },
    };
    let change = |value: String| {
        let name = format!("`{path}: {value}` in {mode:?} mode");
        let [before, after] = [Variant::from_text(&text(&base)), with(&value)]
            .map(|game| game.unwrap_or_else(|report| panic!("{name} does not load:\n{report}")));
        Change { field, name, before, after }
    };
    values.into_iter().map(change).collect()
}

/// A variant with these values, of which the later wins. It has one shape, at most one option, and
/// either no kind or two.
fn text(values: &[(&str, &str)]) -> String {
    let mut top = String::new();
    let mut sections: BTreeMap<&str, String> = BTreeMap::new();
    for (path, value) in values.iter().copied().collect::<BTreeMap<_, _>>() {
        match path.split_once('.') {
            Some((section, key)) => {
                *sections.entry(section).or_default() += &format!("{key}: {value},")
            }
            None => top += &format!("{path}: {value},"),
        }
    }
    for (section, fields) in sections {
        top += &match section {
            "shapes" => format!("shapes: [({fields})],"),
            "kinds" => format!("kinds: {{ \"r\": ({fields}), \"g\": () }},"),
            "options" => format!("options: {{ \"level\": ({fields}) }},"),
            _ => format!("{section}: ({fields}),"),
        };
    }
    format!("Variant({top})")
}
