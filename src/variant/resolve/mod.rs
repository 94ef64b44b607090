//! Follows a file's references until one tree holds the whole game.

mod draft;
mod find;
mod sets;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use find::File;
pub(crate) use find::canonical;

use super::checker::{Checker, Origin};
use super::library::{Kind, Library, file_stem};
use super::{Loaded, Variant, rules};
use crate::document::{MAX_ENTRIES, Node, Reader, Report, Source, Value};
use crate::text::{printable, quoted, suggestion};

/// The most levels of `extends`, and of sets that include sets.
const MAX_LEVELS: usize = 32;
/// The newest format of variants, shape sets and kicks.
const FORMAT: u32 = 1;
/// The variant that plays a bare shape set.
pub(super) const HOST_OF_SETS: &str = "placement";

/// The state of one load.
pub(super) struct Resolver<'a> {
    library: &'a Library,
    reader: Reader,
    /// The files being resolved, outermost first.
    stack: Vec<Arc<Source>>,
    /// The shapes of each set already resolved, by its identity; `None` for a broken one.
    sets: HashMap<String, Option<Arc<[Node]>>>,
    includes: usize,
    /// The bytes that `with` has copied to shapes.
    copied: usize,
}

/// A variant with its bases merged in.
struct Merged {
    tree: Node,
    /// The files merged, the most basic first.
    layers: Vec<Arc<Source>>,
    /// How many of the layers were written for other shapes than the tree now has.
    stale: usize,
    weights: Option<Arc<Source>>,
}

impl<'a> Resolver<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            reader: Reader::default(),
            stack: Vec::new(),
            sets: HashMap::new(),
            includes: 0,
            copied: 0,
        }
    }

    pub fn into_report(mut self) -> Report {
        self.reader.report.sort();
        self.reader.report
    }

    /// Resolves and checks `file`, which is `None` if a fault has been reported already.
    pub fn load(self, file: Option<File>, shapes: Option<&Path>) -> Result<Variant, Report> {
        self.load_or_keep(file, shapes, &mut None)
    }

    /// Like [`Self::load`]. A tree that resolves but fails its checks is left in `faulty`.
    fn load_or_keep(
        mut self,
        file: Option<File>,
        shapes: Option<&Path>,
        faulty: &mut Option<Node>,
    ) -> Result<Variant, Report> {
        let Some((merged, origin)) = file.and_then(|file| self.resolve(file, shapes)) else {
            return Err(self.into_report());
        };
        let Merged { mut tree, weights, .. } = merged;
        let mut checker = Checker::new(self.reader, origin);
        let rules = rules::check(&mut checker, &tree);
        tree.prune(&checker.shed);
        let mut report = checker.reader.report;
        report.sort();
        match rules {
            Some(rules) if !report.has_errors() => {
                Ok(Variant(Arc::new(Loaded { rules, tree, weights, warnings: report })))
            }
            _ => {
                *faulty = Some(tree);
                Err(report)
            }
        }
    }

    fn resolve(&mut self, file: File, shapes: Option<&Path>) -> Option<(Merged, Origin)> {
        let own = file.source.clone();
        let root = file.root.clone();
        let (mut merged, mut swapped_in) = match file.kind {
            Kind::Variant => (self.variant(file)?, None),
            Kind::ShapeSet => (self.host_of_sets()?, Some(file)),
            other => {
                self.reader.error(&root.place, format!("this is a {}, not a game", other.noun()));
                return None;
            }
        };
        if let Some(shapes) = shapes {
            swapped_in = Some(self.argument(shapes, &[Kind::ShapeSet])?);
        }
        let lenient = swapped_in.is_some();
        if let Some(set) = swapped_in {
            let place = set.root.place.clone();
            let shapes = self.set(set, &place)?;
            merged.tree.set("shapes", Node { place, value: Value::List(shapes.to_vec()) });
            merged.stale = merged.layers.len();
        }
        // These two describe a file rather than its rules, so they are never inherited.
        let stem =
            Value::Text(printable(&file_stem(Path::new(&own.name))).chars().take(64).collect());
        merged.tree.set(
            "name",
            root.get("name").cloned().unwrap_or(Node { place: root.place.clone(), value: stem }),
        );
        match root.get("description") {
            Some(description) => merged.tree.set("description", description.clone()),
            None => drop(merged.tree.remove("description")),
        }
        let origin = Origin { own, stale: merged.layers[..merged.stale].to_vec(), lenient };
        Some((merged, origin))
    }

    fn host_of_sets(&mut self) -> Option<Merged> {
        let shipped = Library::shipped();
        let host = Resolver::new(&shipped).argument(Path::new(HOST_OF_SETS), &[Kind::Variant])?;
        let mut merged = self.variant(host)?;
        merged.weights = None;
        Some(merged)
    }

    fn variant(&mut self, file: File) -> Option<Merged> {
        let File { source, mut root, .. } = file;
        if !self.reader.format(root.get("format"), FORMAT) {
            return None;
        }
        let Value::Struct(name, _) = &mut root.value else {
            return self
                .reader
                .mismatch(&root, "a variant's fields, such as `extends: \"placement\"`");
        };
        *name = None;
        let base = match root.remove("extends") {
            Some(extends) => {
                let base = self.reference(&extends, Kind::Variant)?;
                Some(self.nested(&source, &base.source.clone(), &extends.place, |this| {
                    this.variant(base)
                })?)
            }
            None => None,
        };

        let has_shapes = root.get("shapes").is_some();
        self.inline_shapes(&mut root);
        self.inline_kicks(&mut root);
        let names_weights = root.entries().iter().any(|entry| entry.key == "bot");
        let weights = root
            .remove("bot")
            .and_then(|bot| self.reference(&bot, Kind::Weights))
            .map(|file| file.source);

        let Some(mut merged) = base else {
            return Some(Merged { tree: root, layers: vec![source], stale: 0, weights });
        };
        self.warn_of_idle_removals(&merged.tree, &root);
        merged.tree.merge(root);
        if has_shapes {
            merged.stale = merged.layers.len();
        }
        if names_weights {
            merged.weights = weights;
        }
        merged.layers.push(source);
        Some(merged)
    }

    /// Warns of each `"key": None` in `over` that takes nothing away from `base`.
    fn warn_of_idle_removals(&mut self, base: &Node, over: &Node) {
        for section in
            over.entries().iter().filter(|section| matches!(section.node.value, Value::Map(_)))
        {
            let keys = || {
                base.get(&section.key)
                    .into_iter()
                    .flat_map(Node::entries)
                    .map(|entry| entry.key.as_str())
            };
            for entry in
                section.node.entries().iter().take(MAX_ENTRIES).filter(|entry| entry.node.is_none())
            {
                if keys().all(|key| key != entry.key) {
                    let message = format!("there is no {} to remove", quoted(&entry.key));
                    self.reader.warn(
                        &entry.place,
                        message,
                        suggestion(&entry.key, keys().take(MAX_ENTRIES)),
                    );
                }
            }
        }
    }

    /// Replaces the name of a kicks file with its tables.
    fn inline_kicks(&mut self, root: &mut Node) {
        let Some(kicks) = root.get_mut("turning").and_then(|turning| turning.get_mut("kicks"))
        else {
            return;
        };
        if kicks.as_text().is_none() {
            return;
        }
        let tables = self.reference(kicks, Kind::Kicks).and_then(|file| {
            let fields = self.reader.fields(&file.root, &["format", "description", "tables"]);
            self.reader.sentence(fields.get("description"));
            self.reader.format(fields.get("format"), FORMAT).then_some(())?;
            self.reader.required(&file.root, "tables").cloned()
        });
        *kicks = tables.unwrap_or(Node { place: kicks.place.clone(), value: Value::None });
    }
}
