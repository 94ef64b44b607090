//! Reads typed values out of nodes. A bad value is reported and read as missing, so that one pass
//! finds every fault.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::{Diagnostic, Entry, Node, Place, Report, Value};
use crate::text::{is_unprintable, quoted, suggestion};

/// The most entries in a map.
pub(crate) const MAX_ENTRIES: usize = 256;
/// The most characters in a name.
pub(crate) const MAX_NAME: usize = 64;
/// The most characters in a sentence.
pub(crate) const MAX_SENTENCE: usize = 300;

/// Collects faults while values are read. Its methods take a node or an `Option` of one.
#[derive(Default)]
pub(crate) struct Reader {
    pub report: Report,
}

/// A struct whose field names have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(Option<&'a Node>);

impl<'a> Fields<'a> {
    /// The value of a field, unless it is missing or `None`.
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0?.get(key)
    }

    /// A field as written, even if it is `None`.
    pub fn entry(self, key: &str) -> Option<&'a Entry> {
        self.0?.entry(key)
    }
}

impl Reader {
    /// All that it found, errors first.
    pub fn into_report(mut self) -> Report {
        self.report.sort();
        self.report
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.report.add(diagnostic);
    }

    pub fn error(&mut self, place: &Place, message: impl AsRef<str>) {
        self.add(Diagnostic::error(message).at(place));
    }

    pub fn error_with(&mut self, place: &Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.add(Diagnostic::error(message).at(place).help(help));
    }

    pub fn warn(&mut self, place: &Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.add(Diagnostic::warning(message).at(place).help(help));
    }

    /// Reports a word that is not among `known`, with the nearest that is.
    pub fn unknown<'k>(
        &mut self,
        place: &Place,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        let help = if self.report.is_full() { String::new() } else { suggestion(word, known) };
        self.error_with(place, format!("unknown {what} {}", quoted(word)), help);
    }

    /// Reports that `node` is not the kind of value that belongs there.
    pub fn mismatch<T>(&mut self, node: &Node, expected: &str) -> Option<T> {
        let found = node.place.text().lines().next().unwrap_or_default();
        self.error(&node.place, format!("expected {expected}, found {}", quoted(found)));
        None
    }

    /// A struct that may have only the `known` fields.
    pub fn fields<'n>(&mut self, node: impl Into<Option<&'n Node>>, known: &[&str]) -> Fields<'n> {
        let Some(node) = node.into() else { return Fields(None) };
        match &node.value {
            Value::Struct(_, entries) => {
                for entry in entries.iter().filter(|entry| !known.contains(&entry.key.as_str())) {
                    self.unknown(&entry.place, "field", &entry.key, known.iter().copied());
                }
                Fields(Some(node))
            }
            Value::Tuple(Some(_), items)
                if items.is_empty() && node.place.text().ends_with(')') =>
            {
                Fields(None)
            }
            _ => {
                Fields(self.mismatch(
                    node,
                    &format!("fields in round brackets, as in `({}: ...)`", known[0]),
                ))
            }
        }
    }

    /// Like [`Self::fields`], for a choice that may also stand bare, as `History` may.
    pub fn optional_fields<'n>(&mut self, node: &'n Node, known: &[&str]) -> Fields<'n> {
        self.fields(node.place.text().ends_with(')').then_some(node), known)
    }

    /// A field that `node` must have.
    pub fn required<'n>(&mut self, node: &'n Node, key: &str) -> Option<&'n Node> {
        let field = node.get(key);
        if field.is_none() && (matches!(node.value, Value::Struct(..)) || node.name().is_some()) {
            self.error(&node.place, format!("the field `{key}` is missing"));
        }
        field
    }

    /// A list of at most `most` items, which a message calls `what`.
    pub fn list<'n>(
        &mut self,
        node: impl Into<Option<&'n Node>>,
        most: usize,
        what: &str,
    ) -> &'n [Node] {
        let Some(node) = node.into() else { return &[] };
        match &node.value {
            Value::List(items) if items.len() <= most => items,
            Value::List(items) => {
                self.error(
                    &node.place,
                    format!("there can be at most {most} {what}, not {}", items.len()),
                );
                &[]
            }
            _ => self
                .mismatch(node, &format!("a list of {what} in square brackets"))
                .unwrap_or_default(),
        }
    }

    /// The entries of a map in the order written, less those set to `None`.
    pub fn map<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Vec<&'n Entry> {
        self.map_with_keys_up_to(MAX_NAME, node.into())
    }

    /// Like [`Self::map`], with keys of at most `longest` characters.
    pub fn map_with_keys_up_to<'n>(
        &mut self,
        longest: usize,
        node: Option<&'n Node>,
    ) -> Vec<&'n Entry> {
        let Some(node) = node else { return Vec::new() };
        match &node.value {
            Value::Map(entries) if entries.len() <= MAX_ENTRIES => entries
                .iter()
                .filter(|entry| {
                    !entry.node.is_none() && self.is_plain(&entry.key, &entry.place, longest)
                })
                .collect(),
            Value::Map(_) => {
                self.error(&node.place, format!("there can be at most {MAX_ENTRIES} entries"));
                Vec::new()
            }
            _ => self
                .mismatch(node, "entries in braces, as in `{ \"name\": ... }`")
                .unwrap_or_default(),
        }
    }

    /// Any value that serde can read from the node's text, which a message calls `expected`.
    pub fn value<'n, T: DeserializeOwned>(
        &mut self,
        node: impl Into<Option<&'n Node>>,
        expected: &str,
    ) -> Option<T> {
        let node = node.into()?;
        node.parsed().or_else(|| self.mismatch(node, expected))
    }

    pub fn flag<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<bool> {
        self.value(node, "`true` or `false`")
    }

    /// A whole number within `range`, which a message calls `what`.
    pub fn number<'n, T>(
        &mut self,
        node: impl Into<Option<&'n Node>>,
        range: RangeInclusive<T>,
        what: &str,
    ) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let node = node.into()?;
        let written: i64 = self.value(node, "a whole number")?;
        let number = T::try_from(written).ok().filter(|number| range.contains(number));
        if number.is_none() {
            self.error(
                &node.place,
                format!("{what} must be from {} to {}, not {written}", range.start(), range.end()),
            );
        }
        number
    }

    /// A string as it is, whatever it holds.
    pub fn string<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<&'n str> {
        let node = node.into()?;
        node.as_text().or_else(|| self.mismatch(node, "text in double quotes"))
    }

    /// One row of a drawing.
    pub fn row<'n>(&mut self, node: &'n Node) -> Option<&'n str> {
        let row = self.string(node)?;
        if row.contains('\n') {
            self.error_with(
                &node.place,
                "a row cannot hold a line break",
                "write each row as a string of its own",
            );
            return None;
        }
        Some(row)
    }

    /// A short string that is safe to print.
    pub fn name<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<&'n str> {
        let node = node.into()?;
        self.string(node).filter(|text| self.is_plain(text, &node.place, MAX_NAME))
    }

    /// A line of prose that is safe to print.
    pub fn sentence<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<&'n str> {
        let node = node.into()?;
        self.string(node)
            .filter(|text| text.is_empty() || self.is_plain(text, &node.place, MAX_SENTENCE))
    }

    /// Whether `text` is printable, not blank and at most `most` characters long. Reports it if not.
    fn is_plain(&mut self, text: &str, place: &Place, most: usize) -> bool {
        let fault = if text.trim().is_empty() {
            "this cannot be blank".to_owned()
        } else if text.chars().count() > most {
            format!("this can be at most {most} characters long")
        } else if text.contains(is_unprintable) {
            "this cannot hold a line break or another control character".to_owned()
        } else {
            return true;
        };
        self.error(place, fault);
        false
    }

    /// Which of `names` the node is, as `Name`, `Name(1)` or `Name(a: 1)`.
    pub fn case(&mut self, node: &Node, names: &[&'static str]) -> Option<&'static str> {
        let found = names.iter().copied().find(|&name| node.name() == Some(name));
        match (found, node.name(), node.as_text()) {
            (Some(_), ..) => {}
            (_, Some(word), _) => self.unknown(&node.place, "choice", word, names.iter().copied()),
            (_, _, Some(word)) => {
                self.error_with(
                    &node.place,
                    "a choice takes no quotes",
                    suggestion(word, names.iter().copied()),
                );
            }
            _ => return self.mismatch(node, &format!("one of {}", names.join(", "))),
        }
        found
    }

    /// The value that goes with a bare name, or with `None` if that is among the names.
    pub fn choice<'n, T: Copy>(
        &mut self,
        node: impl Into<Option<&'n Node>>,
        choices: &[(&'static str, T)],
    ) -> Option<T> {
        let node = node.into()?;
        if let Some(none) = choices.iter().find(|choice| node.is_none() && choice.0 == "None") {
            return Some(none.1);
        }
        let name = self.case(node, &choices.iter().map(|choice| choice.0).collect::<Vec<_>>())?;
        let [] = self.arguments(node, name)?;
        choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1)
    }

    /// The `N` values of `Name(a, b)`. `usage` shows how it is written.
    pub fn arguments<'n, const N: usize>(
        &mut self,
        node: &'n Node,
        usage: &str,
    ) -> Option<&'n [Node; N]> {
        let arguments = match &node.value {
            Value::Tuple(_, items) => items.as_slice().try_into().ok(),
            _ => None,
        };
        arguments.or_else(|| self.mismatch(node, &format!("`{usage}`")))
    }

    /// A colour written `"#rrggbb"` or `"#rgb"`.
    pub fn color<'n>(&mut self, node: impl Into<Option<&'n Node>>) -> Option<[u8; 3]> {
        let node = node.into()?;
        let hex = node.as_text().and_then(|text| text.strip_prefix('#'));
        let digits = hex.and_then(|hex| {
            hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()
        });
        match digits.as_deref() {
            Some(&[r, g, b]) => Some([r * 17, g * 17, b * 17]),
            Some(&[r1, r0, g1, g0, b1, b0]) => Some([r1 << 4 | r0, g1 << 4 | g0, b1 << 4 | b0]),
            _ => self.mismatch(node, "a colour such as \"#4caf50\""),
        }
    }

    /// Checks a file's `format` against the `newest` that this release reads.
    pub fn format<'n>(&mut self, node: impl Into<Option<&'n Node>>, newest: u32) -> bool {
        let Some(node) = node.into() else { return true };
        match self.number(node, 1..=u32::MAX, "the format") {
            Some(format) if format > newest => {
                let message = format!(
                    "this file has format {format}, and this release reads up to format {newest}"
                );
                self.error_with(&node.place, message, "update Gridlark to open it");
                false
            }
            format => format.is_some(),
        }
    }
}
