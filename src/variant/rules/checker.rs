//! What every section of the rules needs while it is checked.

use std::ops::{Deref, DerefMut, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use super::{Kinds, MAX_MILLIS};
use crate::document::{Diagnostic, Fields, Node, Place, Reader, Source, Value};
use crate::formula::{Formula, Scope};
use crate::grid::Tiling;
use crate::variant::Mode;

/// Which files a resolved tree came from. That decides which faults are reported, and which
/// inherited items are dropped without one.
pub(in crate::variant) struct Lineage {
    /// The file that was asked for.
    pub own: Arc<Source>,
    /// The variants, as written, whose shapes were swapped for others later.
    pub stale: Vec<Place>,
    /// Whether the shapes came from a bare set or the command line, where no file could adapt the limits.
    pub lenient: bool,
}

/// A [`Reader`] that also knows the mode, the names that formulas may use, and the tree's origin.
pub(super) struct Checker {
    pub reader: Reader,
    pub origin: Lineage,
    pub mode: Mode,
    pub tiling: Tiling,
    pub scope: Scope,
    pub kinds: Kinds,
    /// Whether the variant declares a tick.
    pub ticks: bool,
    /// The formulas of the file itself, for the warnings that need the whole of the rules.
    pub own_formulas: Vec<(Place, Formula)>,
    /// Inherited list items that do not suit the new shapes, and are to be removed from the tree.
    pub dropped: Vec<Place>,
    /// About how many steps the searches have taken that do not grow with the size of the tree alone.
    pub work: usize,
}

impl Checker {
    pub fn new(reader: Reader, origin: Lineage) -> Self {
        Self {
            reader,
            origin,
            mode: Mode::Placement,
            tiling: Tiling::Squares,
            scope: Scope::default(),
            kinds: Kinds::default(),
            ticks: false,
            own_formulas: Vec::new(),
            dropped: Vec::new(),
            work: 0,
        }
    }

    /// Whether `node` was written for other shapes than the variant ends up with.
    pub fn is_stale(&self, node: &Node) -> bool {
        self.origin.stale.iter().any(|layer| layer.contains(&node.place))
    }

    /// Warns if the file itself sets one of `keys`, which do nothing `when`. Inherited ones get
    /// no warning.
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

    /// Whether the cells are squares. If not, `node`, which a message calls `what`, is an error.
    pub fn needs_squares(&mut self, node: &Node, what: &str) -> bool {
        self.needs_squares_with(node, what, "remove it, or set `tiling: Squares`")
    }

    /// The same, with other help.
    pub fn needs_squares_with(&mut self, node: &Node, what: &str, help: &str) -> bool {
        if self.tiling != Tiling::Squares {
            self.error_with(&node.place, format!("{what} cannot be used on hexagons"), help);
        }
        self.tiling == Tiling::Squares
    }

    /// A formula in quotes, or a plain number.
    pub fn formula<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<Formula> {
        let node = node.into()?;
        let formula = read_formula(&mut self.reader, node, &self.scope)?;
        if node.place.is_in(&self.origin.own) {
            self.own_formulas.push((node.place.clone(), formula.clone()));
        }
        Some(formula)
    }

    /// A formula whose value the game keeps within `range`. A plain number outside it is a mistake.
    pub fn formula_within<'n>(
        &mut self,
        node: impl Into<Option<&'n Node>>,
        range: RangeInclusive<i64>,
        what: &str,
    ) -> Option<Formula> {
        let node = node.into()?;
        let formula = self.formula(node)?;
        if let Some(number) = formula.as_constant().filter(|number| !range.contains(number)) {
            let bound = if number < *range.start() {
                format!("at least {}", range.start())
            } else {
                format!("at most {}", range.end())
            };
            self.error(&node.place, format!("{what} must be {bound}, not {number}"));
        }
        Some(formula)
    }

    /// A plain number of milliseconds, from `least` up.
    pub fn millis(&mut self, node: Option<&Node>, least: u64, what: &str) -> Option<Duration> {
        /// Below this, the author was more likely counting seconds.
        const SHORTEST_LIKELY: u64 = 100;
        let millis =
            self.number(node, least..=MAX_MILLIS, &format!("the milliseconds of {what}"))?;
        if (1..SHORTEST_LIKELY).contains(&millis) {
            let help = format!("for {millis} seconds, write {millis}_000");
            self.warn(&node?.place, format!("this is {millis} milliseconds"), help);
        }
        Some(Duration::from_millis(millis))
    }
}

pub(super) fn read_formula(reader: &mut Reader, node: &Node, scope: &Scope) -> Option<Formula> {
    let Value::Text(text) = &node.value else {
        if let Ok(truth) = node.place.text().parse::<bool>() {
            return Some(Formula::constant(truth.into()));
        }
        return reader.value(node, "a whole number or a formula in quotes").map(Formula::constant);
    };
    parse_formula(reader, text, scope, |range| node.place_in_text(range))
}

/// Parses `text`, reporting each fault at the place that `locate` gives for its bytes.
pub(super) fn parse_formula(
    reader: &mut Reader,
    text: &str,
    scope: &Scope,
    locate: impl Fn(std::ops::Range<usize>) -> Place,
) -> Option<Formula> {
    // Each fault comes with a suggestion, which is costly, and no more of them would be shown.
    if reader.report.is_full() {
        return None;
    }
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
