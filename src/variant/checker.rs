//! What every section of the rules needs while it is checked.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Mode;
use crate::document::{Diagnostic, Fields, Node, Place, Reader, Source, Value};
use crate::formula::{Formula, Scope};

/// How a resolved tree came about, which decides who is to blame for what.
pub(super) struct Origin {
    /// The file that was asked for.
    pub own: Arc<Source>,
    /// The files whose shapes were swapped for others later.
    pub stale: Vec<Arc<Source>>,
    /// Whether the shapes came from a bare set or the command line, where no file could adapt the limits.
    pub lenient: bool,
}

/// A [`Reader`] that also knows the mode, the names that formulas may use, and the tree's origin.
pub(super) struct Checker {
    pub reader: Reader,
    pub origin: Origin,
    pub mode: Mode,
    pub scope: Scope,
    /// Whether the variant declares a tick.
    pub ticks: bool,
    /// Inherited list items that make no sense with the new shapes, and so leave the rules.
    pub shed: Vec<Place>,
}

impl Checker {
    pub fn new(reader: Reader, origin: Origin) -> Self {
        Self {
            reader,
            origin,
            mode: Mode::Placement,
            scope: Scope::default(),
            ticks: false,
            shed: Vec::new(),
        }
    }

    /// Whether `node` was written for other shapes than the variant ends up with.
    pub fn is_stale(&self, node: &Node) -> bool {
        self.origin.stale.iter().any(|source| node.place.is_in(source))
    }

    /// Warns if the file itself sets one of `keys`, which do nothing `when`. Inherited ones are
    /// not its author's doing.
    pub fn ignored(&mut self, fields: Fields<'_>, keys: &[&str], when: &str) {
        for entry in keys.iter().filter_map(|key| fields.entry(key)) {
            if entry.place.is_in(&self.origin.own) && !entry.node.is_none() {
                self.reader.warn(
                    &entry.place,
                    format!("`{}` is ignored {when}", entry.key),
                    "remove it",
                );
            }
        }
    }

    /// Warns about `keys` unless the game is in `mode`.
    pub fn only_in(&mut self, mode: Mode, fields: Fields<'_>, keys: &[&str]) {
        if self.mode != mode {
            self.ignored(fields, keys, &format!("in {:?} mode", self.mode));
        }
    }

    /// A formula in quotes, or a plain number.
    pub fn formula<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<Formula> {
        read_formula(&mut self.reader, node.into()?, &self.scope)
    }
}

pub(super) fn read_formula(reader: &mut Reader, node: &Node, scope: &Scope) -> Option<Formula> {
    let Value::Text(text) = &node.value else {
        return reader.value(node, "a whole number or a formula in quotes").map(Formula::constant);
    };
    parse_formula(reader, text, scope, |range| node.place_in_text(range))
}

/// Parses `text`, blaming each fault on the place that `locate` gives for its bytes.
pub(super) fn parse_formula(
    reader: &mut Reader,
    text: &str,
    scope: &Scope,
    locate: impl Fn(std::ops::Range<usize>) -> Place,
) -> Option<Formula> {
    let faults = match Formula::parse(text, scope) {
        Ok(formula) => return Some(formula),
        Err(faults) => faults,
    };
    for fault in faults {
        let diagnostic = Diagnostic::error(fault.message).at(&locate(fault.range));
        reader.add(fault.help.into_iter().fold(diagnostic, Diagnostic::help));
    }
    None
}

impl Deref for Checker {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Checker {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}
