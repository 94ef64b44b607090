//! Changes to a RON text that leave every other byte as it was.

use std::sync::Arc;

use super::brackets::{Brackets, Splice, indentation, line_ending, restyle};
use super::route::{Route, Step, items};
use crate::document::{Diagnostic, Node, Source, Value, literal};
use crate::order::Orderable;

pub(super) type Patched = Result<(), Diagnostic>;

/// The fields that say what a file or a level is. They go before the others, in this order.
const HEADING: [&str; 5] = ["format", "name", "description", "author", "unlock"];

/// A text that parses, and goes on parsing: a change that would break it is refused.
pub(super) struct Patch {
    pub root: Arc<Node>,
    /// Where routes begin: the root, or in a pack its base or a level.
    scope: Route,
}

impl Patch {
    /// A `scope` that the text lacks is added to it.
    pub fn new(root: Arc<Node>, scope: &Route) -> Result<Self, Diagnostic> {
        let mut patch = Self { root, scope: Route::default() };
        if scope.find(&patch.root).is_none() {
            patch.set(scope, "()")?;
        }
        Ok(Self { scope: scope.clone(), ..patch })
    }

    /// The value at which routes begin.
    pub fn top(&self) -> &Node {
        self.scope.written(&self.root).expect("a patch changes only what is within its scope")
    }

    fn text(&self) -> &str {
        &self.root.place.source.text
    }

    fn splice(&mut self, mut splices: Vec<Splice>) -> Patched {
        splices.order_by_key(|(range, _)| (range.start, range.end));
        let (old, mut new, mut done) = (self.text(), String::new(), 0);
        for (range, replacement) in &splices {
            new.extend([&old[done..range.start], replacement]);
            done = range.end;
        }
        new += &old[done..];
        if new != old {
            let Source { name, path, .. } = &*self.root.place.source;
            self.root = Arc::new(Node::parse(&Source::limited(name, path.as_deref(), &new)?)?);
        }
        Ok(())
    }

    fn replacement(&self, node: &Node, value: &str) -> Splice {
        let range = node.place.range.clone();
        let indent = indentation(self.text(), range.start);
        (range, restyle(self.text(), value, indent))
    }

    fn brackets(&self, route: &Route) -> Result<Brackets<'_>, Diagnostic> {
        route.written(self.top()).and_then(Brackets::of).ok_or_else(no_such_value)
    }

    /// Writes a value, and the fields and entries that lead to it where they are missing.
    pub fn set(&mut self, route: &Route, value: &str) -> Patched {
        let mut node = self.top();
        for (depth, step) in route.0.iter().enumerate() {
            if let Some((_, child)) = step.follow(node) {
                node = child;
                continue;
            }
            let holds = match (step, &node.value) {
                (Step::Field(_), Value::Struct(..)) | (Step::Key(_), Value::Map(_)) => true,
                (Step::Field(_), Value::Tuple(_, arguments)) => arguments.is_empty(),
                _ => false,
            };
            let splices = match Brackets::of(node).filter(|_| holds) {
                Some(brackets) => {
                    // A list that trails a line of short fields, as art does, stays last.
                    let count = node.entries().len();
                    let trails = node.entries().last().is_some_and(|last| {
                        matches!(last.node.value, Value::List(_))
                            && !brackets.starts_line(count - 1)
                    });
                    let last = count - usize::from(trails && matches!(step, Step::Field(_)));
                    let index = place_in_heading(node, step).filter(|_| depth == 0).unwrap_or(last);
                    brackets.insert(index, &[entry(&route.0[depth..], value)?])
                }
                None => {
                    let name = node.name().unwrap_or_default();
                    let whole = format!("{name}{}", enclosed(&route.0[depth..], value)?);
                    vec![self.replacement(node, &whole)]
                }
            };
            return self.splice(splices);
        }
        self.splice(vec![self.replacement(node, value)])
    }

    /// Replaces a value with text from another file, comments and all.
    pub fn paste(&mut self, route: &Route, value: &str) -> Patched {
        let range = route.written(self.top()).ok_or_else(no_such_value)?.place.range.clone();
        let value = value.replace("\r\n", "\n").replace('\n', line_ending(self.text()));
        self.splice(vec![(range, value)])
    }

    /// Takes a value out, if it is written. A struct or a map that this leaves blank goes too.
    pub fn remove(&mut self, route: &Route) -> Patched {
        let (parent, Some(step)) = (route.parent(), route.0.last()) else { return Ok(()) };
        let Some((index, _)) = parent.written(self.top()).and_then(|node| step.follow(node)) else {
            return Ok(());
        };
        self.splice(self.brackets(&parent)?.remove(index))?;
        let is_nameless = parent.written(self.top()).is_some_and(|node| node.name().is_none());
        let is_field = matches!(parent.0.last(), Some(Step::Field(_)));
        let is_left_empty = is_nameless && is_field && self.brackets(&parent)?.is_blank();
        if is_left_empty && !matches!(step, Step::Item(_)) { self.remove(&parent) } else { Ok(()) }
    }

    pub fn insert(&mut self, list: &Route, index: usize, values: &[String]) -> Patched {
        if values.is_empty() {
            return Ok(());
        }
        self.splice(self.brackets(list)?.insert(index, values))
    }

    /// Swaps the item at `index` with the next.
    pub fn swap(&mut self, list: &Route, index: usize) -> Patched {
        self.splice(self.brackets(list)?.swap(index))
    }

    /// Gives a map's entry another key.
    pub fn rename(&mut self, route: &Route, key: &str) -> Patched {
        let map = route.parent().written(self.top()).ok_or_else(no_such_value)?;
        let (index, _) =
            route.0.last().and_then(|step| step.follow(map)).ok_or_else(no_such_value)?;
        self.splice(vec![(map.entries()[index].place.range.clone(), literal(key))])
    }

    /// Makes a list hold the rows of a drawing, touching only those that differ.
    pub fn set_rows(&mut self, list: &Route, rows: &[String]) -> Patched {
        let new: Vec<String> = rows.iter().map(|row| literal(row)).collect();
        let old = match list.written(self.top()).map(|node| &node.value) {
            Some(Value::List(old)) if !old.is_empty() => old,
            _ => return self.set(list, &block(&new)),
        };
        let is_same = |(old, new): &(&Node, &String)| old.as_text() == Some(new.as_str());
        let head = old.iter().zip(rows).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(rows[head..].iter().rev());
        let tail = tail.take_while(is_same).count();
        let (old_end, new_end) = (old.len() - tail, rows.len() - tail);
        let shared = old_end.min(new_end);
        let changed = (head..shared).filter(|&row| !is_same(&(&old[row], &rows[row])));
        self.splice(changed.map(|row| (old[row].place.range.clone(), new[row].clone())).collect())?;
        self.insert(list, shared, &new[shared..new_end])?;
        (shared..old_end).rev().try_for_each(|row| self.remove(&list.item(row)))
    }

    /// Gives the rows of many drawings new text, with one parse. Each keeps its number of rows.
    pub fn set_drawings(&mut self, drawings: &[(Route, Vec<String>)]) -> Patched {
        let mut splices = Vec::new();
        for (list, rows) in drawings {
            let pairs = items(list.written(self.top())).iter().zip(rows);
            let changed = pairs.filter(|(old, new)| old.as_text() != Some(new));
            splices.extend(changed.map(|(old, new)| (old.place.range.clone(), literal(new))));
        }
        self.splice(splices)
    }

    /// How many items a list has.
    pub fn count(&self, list: &Route) -> usize {
        items(list.written(self.top())).len()
    }
}

/// Where among the fields of `node` a new one goes, if it is of the [`HEADING`].
fn place_in_heading(node: &Node, step: &Step) -> Option<usize> {
    let Step::Field(key) = step else { return None };
    let earlier = &HEADING[..HEADING.iter().position(|known| known == key)?];
    let before = node.entries().iter().rposition(|entry| earlier.contains(&&*entry.key));
    Some(before.map_or(0, |index| index + 1))
}

/// A list with an item a line.
pub(super) fn block(values: &[String]) -> String {
    let line = |value: &String| format!("    {},\n", value.replace('\n', "\n    "));
    format!("[\n{}]", values.iter().map(line).collect::<String>())
}

/// `key: value`, with the brackets that the later steps need around the value.
fn entry(steps: &[Step], value: &str) -> Result<String, Diagnostic> {
    let key = match &steps[0] {
        Step::Field(name) => name.clone(),
        Step::Key(key) => literal(key),
        Step::Item(_) => return Err(no_such_value()),
    };
    Ok(format!("{key}: {}", enclosed(&steps[1..], value)?))
}

fn enclosed(steps: &[Step], value: &str) -> Result<String, Diagnostic> {
    Ok(match steps.first() {
        None => value.to_owned(),
        Some(Step::Key(_)) => format!("{{\n    {},\n}}", entry(steps, value)?),
        Some(_) => format!("({})", entry(steps, value)?),
    })
}

pub(super) fn no_such_value() -> Diagnostic {
    Diagnostic::error("this part of the file is not written as expected: mend its text first")
}
