//! Writes a [`Node`] out again as RON, without its comments.

use super::{Entry, Node, Value};
use crate::order::Orderable;

/// Lines longer than this are broken where the layout allows.
const WIDTH: usize = 100;
/// Deeper than any field lies, lines are not broken: their indentation could outgrow the memory.
const DEEPEST_INDENT: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// Indented, for people.
    Readable,
    /// One line with a struct's fields sorted, so that equal values print equally. Fingerprints
    /// are made from this form, so it must never change.
    Canonical,
}

impl Node {
    pub fn print(&self, layout: Layout) -> String {
        self.print_at(layout, 0)
    }

    /// As it would print `depth` levels of indentation into a file.
    pub fn print_at(&self, layout: Layout, depth: usize) -> String {
        let print = |node: &Node| node.print_at(layout, depth + 1);
        let entry = |key: String, entry: &Entry| format!("{key}: {}", print(&entry.node));
        let (name, brackets, items): (_, _, Vec<String>) = match &self.value {
            Value::None => return "None".to_owned(),
            Value::Atom => return self.place.text().to_owned(),
            Value::Text(text) => return string(text),
            Value::Tuple(Some(name), items) if items.is_empty() => return name.clone(),
            Value::Tuple(name, items) => (name, ['(', ')'], items.iter().map(print).collect()),
            Value::List(items) => (&None, ['[', ']'], items.iter().map(print).collect()),
            Value::Map(entries) => {
                (&None, ['{', '}'], entries.iter().map(|e| entry(string(&e.key), e)).collect())
            }
            Value::Struct(name, entries) => {
                let mut fields: Vec<String> =
                    entries.iter().map(|e| entry(e.key.clone(), e)).collect();
                if layout == Layout::Canonical {
                    fields.order();
                }
                (name, ['(', ')'], fields)
            }
        };
        let (name, [open, close]) = (name.as_deref().unwrap_or_default(), brackets);
        let length = items.iter().map(|item| item.len() + 2).sum::<usize>();
        // In `Frames("...")`, a formula of several lines brings its own indentation.
        let wraps_text = matches!(self.value, Value::Tuple(Some(_), _))
            && self.items().first().is_some_and(|first| first.as_text().is_some());
        let fits = length + depth * 4 < WIDTH || depth >= DEEPEST_INDENT;
        if layout == Layout::Canonical || wraps_text || fits {
            return format!("{name}{open}{}{close}", items.join(", "));
        }
        let indent = "    ".repeat(depth);
        let lines: String = items.iter().map(|item| format!("{indent}    {item},\n")).collect();
        format!("{name}{open}\n{lines}{indent}{close}")
    }
}

/// A string literal. Little is escaped, so that a long formula keeps its lines. `Debug` escapes
/// more, and what it escapes changes with the compiler's Unicode tables.
pub(crate) fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\t' => literal.push(c),
            '"' | '\\' => literal.extend(['\\', c]),
            _ if c.is_control() => literal.extend(c.escape_unicode()),
            _ => literal.push(c),
        }
    }
    literal + "\""
}
