//! A short digest of a variant's rules, by which records are kept apart.
//!
//! Fingerprints are stored, so the digest of a given file must never change. That is why it is made
//! from what the file says and not from the compiled rules, which grow new fields.

use sha2::{Digest, Sha256};

use crate::document::{Layout, Node, Value};

/// Fields that change how a game looks or is controlled, but not how it plays.
const PRESENTATION: [&str; 7] =
    ["format", "name", "description", "group", "show", "labels", "keys"];

pub(super) fn of(tree: &Node) -> String {
    let mut tree = tree.clone();
    for field in PRESENTATION {
        tree.remove(field);
    }
    if let Some(goal) = tree.get_mut("goal") {
        goal.remove("text");
    }
    normalise(&mut tree, "");
    Sha256::digest(tree.print(Layout::Canonical))[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Removes differences of spelling from `node`, which stands under `field`.
fn normalise(node: &mut Node, field: &str) {
    match &mut node.value {
        Value::Text(text) => {
            *text = match field {
                "art" | "states" => text
                    .chars()
                    .map(|c| if c == '.' || c.is_whitespace() { '.' } else { '#' })
                    .collect(),
                "cells" | "regions" => text.replace(char::is_whitespace, "."),
                _ => text.split_whitespace().collect(),
            };
        }
        Value::List(items) | Value::Tuple(_, items) => {
            items.iter_mut().for_each(|item| normalise(item, field))
        }
        Value::Map(entries) => {
            entries.retain(|entry| !entry.node.is_none());
            entries.iter_mut().for_each(|entry| normalise(&mut entry.node, ""));
        }
        Value::Struct(_, entries) => {
            entries.retain(|entry| !matches!(entry.key.as_str(), "color" | "label"));
            entries.iter_mut().for_each(|entry| normalise(&mut entry.node, &entry.key));
        }
        Value::None | Value::Atom => {}
    }
}
