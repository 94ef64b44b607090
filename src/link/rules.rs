//! A variant as one file that names none but shipped files, and that file as a variant again.
//!
//! The ways to write such a file are only guesses. Each is loaded, and is used only if it gives the
//! very same game.

use std::path::Path;
use std::sync::Arc;

use super::Fault;
use crate::document::{Entry, Layout, Node, Report, Source, Value};
use crate::order::Orderable;
use crate::variant::{Former, Kind, Library, Opened, Variant, is_shipped, shape_text};

/// How many shipped games are tried as a base, the nearest first.
const MOST_BASES: usize = 3;

/// The files that give `variant`, the most readable first. `None` stands for the shipped variant of
/// its name.
pub(super) fn texts(variant: &Variant) -> impl Iterator<Item = Option<String>> {
    let gives_it = |text: Option<&str>| {
        let loaded = open(&Library::embedded(), variant.name(), text).and_then(|it| it.load(None));
        loaded.is_ok_and(|loaded| is_same(loaded.tree(), variant.tree()))
    };
    let is_shipped = gives_it(None);
    let as_written = move || as_written(variant).filter(|text| gives_it(Some(text)));
    let from_base = move || {
        let mut nearest = from_bases(variant).into_iter().take(MOST_BASES);
        nearest.find(|text| gives_it(Some(text))).or_else(|| Some(standalone(variant)))
    };
    let own = std::iter::once_with(as_written).chain(std::iter::once_with(from_base));
    is_shipped
        .then_some(None)
        .into_iter()
        .chain(own.take(if is_shipped { 0 } else { 2 }).filter(Option::is_some))
}

/// Loads a code's file. It is tried with today's shipped files, and then with one correction after
/// another undone, until it has the fingerprint that it had for its sender.
pub(super) fn load(
    name: &str,
    text: Option<&str>,
    fingerprint: &str,
    corrected: &'static [Former],
) -> Result<Variant, Fault> {
    let mut first_fault = None;
    for undone in 0..=corrected.len() {
        let library = Library::embedded().with_former(&corrected[..undone]);
        match open(&library, name, text).and_then(|opened| opened.load(None)) {
            Ok(variant) if variant.fingerprint() == fingerprint => return Ok(variant),
            Ok(_) => {}
            Err(report) => _ = first_fault.get_or_insert(report),
        }
    }
    let differs = || Fault::unplayable("its rules do not have the fingerprint that it states");
    Err(first_fault.map_or_else(differs, Fault::Unplayable))
}

pub(super) fn open<'a>(
    library: &'a Library,
    name: &str,
    text: Option<&str>,
) -> Result<Opened<'a>, Report> {
    let Some(text) = text else { return library.open(Path::new(name), &[Kind::Variant]) };
    // A file that gives itself no name has that of its source.
    library.open_parsed(Arc::new(Node::parse(&Source::new(&format!("{name}.ron"), None, text))?))
}

pub(super) fn is_same(one: &Node, other: &Node) -> bool {
    one.print(Layout::Canonical) == other.print(Layout::Canonical)
}

/// The author's own text, comments and all, with their shapes and kicks copied in. Their weights for
/// bots stay behind, as they do from a replay.
pub(super) fn as_written(variant: &Variant) -> Option<String> {
    let source = variant.source();
    // Rules that came from a replay have no author's text.
    (source.text != variant.resolved_text()).then_some(())?;
    let (root, tree) = (Node::parse(source).ok()?, variant.tree());
    let copied = |written: Option<&Node>, resolved: Option<&Node>, key| {
        let (written, list) = (written?, resolved?);
        let is_theirs = |item: &&Node| !item.place.is_in(source) && !is_shipped(&item.place.source);
        let file = Node::parse(&list.items().iter().find(is_theirs)?.place.source).ok()?;
        // A file's own list has its comments, but is not always the whole of what was meant.
        let whole = file.get(key).filter(|own| is_same(own, list));
        let text = whole.map_or_else(|| value_text(key, list), |own| own.place.text().to_owned());
        Some((written.place.range.clone(), text))
    };
    let has_own_weights = variant.weights().is_some_and(|weights| !is_shipped(weights));
    let bot = root.get("bot").filter(|_| has_own_weights);
    let mut edits: Vec<_> = (copied(root.get("shapes"), tree.get("shapes"), "shapes").into_iter())
        .chain(copied(kicks(&root), kicks(tree), "tables"))
        .chain(bot.map(|bot| (bot.place.range.clone(), "None".to_owned())))
        .collect();
    edits.order_by_key(|(range, _)| range.start);
    let mut text = source.text.clone();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    Some(text.replace("\r\n", "\n"))
}

fn kicks(variant: &Node) -> Option<&Node> {
    variant.get("turning")?.get("kicks")
}

/// The whole game, naming no other file.
pub(super) fn standalone(variant: &Variant) -> String {
    file_text(variant.tree(), None)
}

/// `variant` as what it changes in each shipped game that it might extend, or in none, the shortest first.
fn from_bases(variant: &Variant) -> Vec<String> {
    let library = Library::embedded();
    let (mut bases, mut sets) = (Vec::new(), Vec::new());
    for listing in library.listings() {
        let Ok(shipped) = library.load_listing(&listing) else { continue };
        let list = if listing.kind == Kind::Variant { &mut bases } else { &mut sets };
        list.push((listing.name, shipped.tree().clone()));
    }
    let shapes = variant.tree().get("shapes").map(|shapes| with_named_set(shapes, &sets));
    let text = |mut changes: Node, base| {
        if let Some(shapes) = shapes.clone().filter(|_| changes.get("shapes").is_some()) {
            changes.set("shapes", shapes);
        }
        file_text(&changes, base)
    };
    let mut texts = vec![text(variant.tree().clone(), None)];
    for (name, base) in &mut bases {
        // These two are never inherited.
        base.remove("name");
        base.remove("description");
        texts.push(text(changes(base, variant.tree()), Some(name.as_str())));
    }
    texts.order_by_key(String::len);
    texts
}

/// What must be laid over `base` to give `wanted`. Nothing can take a field away again, so a base
/// that has one too many saves nothing.
fn changes(base: &Node, wanted: &Node) -> Node {
    let mut laid = wanted.clone();
    if let Value::Struct(_, entries) | Value::Map(entries) = &mut laid.value
        && base.entries().iter().all(|entry| wanted.entry(&entry.key).is_some())
    {
        entries.retain_mut(|Entry { key, node, .. }| {
            let Some(inherited) = base.entry(key) else { return true };
            let differs = !is_same(&inherited.node, node);
            *node = changes(&inherited.node, node);
            differs
        });
    }
    laid
}

/// `shapes`, with a name for the longest run of them that is one of the `sets`.
fn with_named_set(shapes: &Node, sets: &[(String, Node)]) -> Node {
    let printed = |list: &Node| -> Vec<String> {
        list.items().iter().map(|shape| shape.print(Layout::Canonical)).collect()
    };
    let own = printed(shapes);
    let runs = sets.iter().filter_map(|(name, tree)| {
        let set = printed(tree.get("shapes")?);
        let start = own.windows(set.len()).position(|run| run == set)?;
        Some((name, start..start + set.len()))
    });
    let Some((name, run)) = runs.max_by_key(|(_, run)| run.len()) else { return shapes.clone() };
    let node = |value| Node { place: shapes.place.clone(), value };
    let (named, mut items) = (node(Value::Text(name.clone())), shapes.items().to_vec());
    if run.len() == items.len() {
        return named;
    }
    items.splice(run, [named]);
    node(Value::List(items))
}

/// A file with the fields of `tree`, laid out as a person would.
fn file_text(tree: &Node, base: Option<&str>) -> String {
    let field =
        |entry: &Entry| format!("    {}: {},\n", entry.key, value_text(&entry.key, &entry.node));
    let (titles, rules): (Vec<_>, Vec<_>) =
        tree.entries().iter().partition(|entry| ["name", "description"].contains(&&*entry.key));
    let [titles, rules] = [titles, rules].map(|it| it.into_iter().map(field).collect::<String>());
    let extends = base.map_or(String::new(), |base| format!("    extends: \"{base}\",\n"));
    format!("Variant(\n{titles}{extends}{rules})\n")
}

/// A field's value as it stands at the top level of a file. Shapes are drawn a row a line.
fn value_text(key: &str, node: &Node) -> String {
    if key != "shapes" || node.items().is_empty() {
        return node.print_at(Layout::Readable, 1);
    }
    let item = |item: &Node| match item.get("art") {
        Some(_) => format!("        {},\n", shape_text(item).replace('\n', "\n        ")),
        None => format!("        {},\n", item.print_at(Layout::Readable, 2)),
    };
    format!("[\n{}    ]", node.items().iter().map(item).collect::<String>())
}
