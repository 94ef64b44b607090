//! The commented files that a modder starts from.

use std::path::{Path, PathBuf};

use super::library::{file_stem, is_shipped};
use super::resolve::BASE_OF_SETS;
use super::{Kind, Opened, Variant};
use crate::document::{Diagnostic, Layout, Node, Report, Source};

/// The sections that a starter spells out, each with its comment. The rest are inherited unseen.
const SECTIONS: [(&str, &str); 10] = [
    (
        "board",
        "Up to 64 x 64. `cells: [\"-..-\", \"#2*@\"]` draws holes, blocks, ice, gems and stone.",
    ),
    (
        "supply",
        "How shapes are drawn (Random, Even, Bag, History, Fixed), and which may come together.",
    ),
    ("clears", "What clears when full: Rows, Columns, Boxes(width, height), Regions, Diagonals."),
    ("collapse", "What the other blocks then do: None, Rows, Cascade, Cells, Pieces or Sand."),
    ("attack", "What a turn sends in a match, and how much of what is owed arrives after it."),
    ("timing", "In milliseconds, unless Frames(..) or Micros(..) says otherwise."),
    ("counters", "Updated after each turn, in this order. Any formula can read them."),
    ("scoring", "Each term is added after the counters. Set one to None to drop it."),
    ("show", "The figures beside the board."),
    ("goal", "How the game is won or lost."),
];
const GOAL_EXAMPLE: &str = "    // To give the game an end:\n    // goal: (text: \"Score 1,000 in 40 turns\", win: \"score >= 1000\", turns: 40),\n";

/// A new variant and an editable copy of its shapes, not yet written.
pub(crate) struct Starter {
    pub files: [(PathBuf, String); 2],
}

impl Starter {
    /// A starter to be saved at `path`, made from a variant or a shape set.
    pub fn new(path: &Path, opened: Opened, shapes: Option<&Path>) -> Result<Self, Report> {
        // A shipped base is there on every machine. Any other is copied in, so that the starter stands alone.
        let base = match (opened.kind(), is_shipped(opened.source())) {
            (Kind::Variant, true) => Some(file_stem(Path::new(&opened.source().name))),
            (Kind::Variant, false) => None,
            _ => Some(BASE_OF_SETS.to_owned()),
        };
        let variant = opened.load(shapes)?;
        let set = set_text(&variant);
        if Source::limited("", None, &set).is_err() {
            let message = "these shapes are too many to copy: include them by name instead";
            return Err(Diagnostic::error(message).into());
        }
        let name = file_stem(path);
        let set_path = path.with_file_name(format!("{name}-shapes.ron"));
        let game = game_text(&variant, &name, base.as_deref());
        Ok(Self { files: [(path.to_owned(), game), (set_path, set)] })
    }
}

fn game_text(variant: &Variant, name: &str, base: Option<&str>) -> String {
    let extends = base.map_or(String::new(), |base| {
        format!(
            "\n    // Whatever this file leaves out comes from here.\n    extends: \"{base}\",\n"
        )
    });
    let sections = sections(variant, base.is_none());
    format!(
        r#"// Save this file and the running game reloads. `gridlark check` finds faults, and
// docs/reference.md lists every field.
Variant(
    name: "{name}",
    description: "A game of my own",
{extends}
    // A set's name, a file beside this one, or a list of shapes.
    shapes: "{name}-shapes.ron",
{sections})
"#
    )
}

/// The usual sections with their comments, and with `all` the others too.
fn sections(variant: &Variant, all: bool) -> String {
    let tree = variant.tree();
    let field =
        |key: &str, node: &Node| format!("    {key}: {},\n", node.print_at(Layout::Readable, 1));
    let mut text = String::new();
    for entry in tree
        .entries()
        .iter()
        .filter(|entry| !matches!(&*entry.key, "name" | "description" | "shapes"))
    {
        match SECTIONS.iter().find(|(key, _)| *key == entry.key) {
            Some((key, comment)) => {
                text += &format!("\n    // {comment}\n{}", field(key, &entry.node))
            }
            None if all => text += &format!("\n{}", field(&entry.key, &entry.node)),
            None => {}
        }
    }
    if tree.get("goal").is_none() {
        text += &format!("\n{GOAL_EXAMPLE}");
    }
    text
}

fn set_text(variant: &Variant) -> String {
    let mut text = String::from(
        "// In art, `.` is a gap and `#` a cell. A shape may also have a `color`, a `weight`, `tags`,\n\
         // and `orientations`: Turned (the default), Mirrored or AsDrawn.\nShapeSet(\n    shapes: [\n",
    );
    for shape in variant.tree().get("shapes").into_iter().flat_map(Node::items) {
        text += &format!("        {},\n", shape_text(shape).replace('\n', "\n        "));
    }
    text + "    ],\n)\n"
}

/// A shape with its art last, a row a line, so that it looks like itself.
pub(crate) fn shape_text(shape: &Node) -> String {
    let fields = shape.entries().iter().filter(|entry| entry.key != "art");
    let fields: Vec<String> = fields
        .map(|entry| format!("{}: {}", entry.key, entry.node.print(Layout::Readable)))
        .collect();
    let art = shape.get("art").map_or(String::new(), |art| {
        let row = |row: &Node| format!("    {},\n", row.print(Layout::Readable));
        format!(", art: [\n{}]", art.items().iter().map(row).collect::<String>())
    });
    format!("({}{art})", fields.join(", "))
}
