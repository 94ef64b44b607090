//! Faults and warnings, drawn the way a compiler draws them.

use std::fmt;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::Place;
use crate::order::Orderable;
use crate::text::{is_unprintable, printable};

/// How many errors, and how many warnings, a report keeps.
const MOST_OF_A_KIND: usize = 50;
/// A line of more bytes than this is not quoted, since drawing it for each fault would take long.
const LONGEST_QUOTED: usize = 20_000;

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// It is legal, but unlikely to be meant.
    Warning,
}

/// One fault or warning in a [`Report`]. All its text is safe to print.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// How it might be mended.
    pub help: Option<String>,
    pub(crate) place: Option<Place>,
}

impl Diagnostic {
    /// The name of the file that it points into. If it points nowhere, as when a file cannot be read
    /// or a replay is damaged, the message names the file.
    pub fn file(&self) -> Option<&str> {
        Some(&self.place.as_ref()?.source.name)
    }

    /// The line in [`Self::file`], from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.place.as_ref()?.line_and_column().0)
    }

    /// The column in [`Self::line`], in characters from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.place.as_ref()?.line_and_column().1)
    }

    pub(crate) fn error(message: impl AsRef<str>) -> Self {
        Self {
            severity: Severity::Error,
            message: printable(message.as_ref()),
            place: None,
            help: None,
        }
    }

    pub(crate) fn warning(message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    pub(crate) fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(printable(help.as_ref())), ..self }
    }

    fn group(&self) -> Group<'_> {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        Group::with_title(level.primary_title(&self.message))
            .elements(self.place.as_ref().map(quote))
            .elements(self.help.as_ref().map(|help| Level::HELP.message(help)))
    }
}

/// The line that `place` starts on, made printable, with the place underlined.
fn quote(place: &Place) -> Element<'_> {
    let clean = |range: std::ops::Range<usize>| {
        place.source.text[range].replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}")
    };
    let line = place.line();
    let (number, column) = place.line_and_column();
    if line.len() > LONGEST_QUOTED {
        return Origin::path(&place.source.name).line(number).char_column(column).into();
    }
    let end = place.range.end.min(line.end);
    let before = clean(line.start..place.range.start);
    let marked = clean(place.range.start..end);
    let span = before.len()..before.len() + marked.len();
    Snippet::source(before + &marked + &clean(end..line.end))
        .path(&place.source.name)
        .line_start(number)
        .annotation(AnnotationKind::Primary.span(span))
        .into()
}

/// Everything that is wrong with a file. It prints each fault with its place and its line quoted.
#[derive(Clone, Default)]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The files that were read or looked for: saving one of them may mend the faults.
    pub(crate) files: Vec<PathBuf>,
    left_out: usize,
}

impl Report {
    /// Each fault and warning, up to 50 of either.
    ///
    /// ```
    /// use gridlark::{Severity, Variant};
    ///
    /// let report = Variant::from_text(r#"Variant(extends: "clasic")"#).unwrap_err();
    /// let fault = &report.diagnostics()[0];
    /// assert_eq!(fault.severity, Severity::Error);
    /// assert_eq!((fault.line(), fault.column()), (Some(1), Some(18)));
    /// assert!(fault.help.as_ref().is_some_and(|help| help.contains("classic")));
    /// ```
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// Whether further errors would be left out, so that there is no point in wording them.
    pub(crate) fn is_full(&self) -> bool {
        self.is_full_of(Severity::Error)
    }

    pub(crate) fn is_full_of(&self, severity: Severity) -> bool {
        self.count(severity) >= MOST_OF_A_KIND
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        if self.is_full_of(diagnostic.severity) {
            self.left_out += 1;
        } else if !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Counts a fault that there is no room for.
    pub(crate) fn leave_out(&mut self) {
        self.left_out += 1;
    }

    /// Puts errors first, and each file's faults in the order of its lines.
    pub(crate) fn sort(&mut self) {
        self.diagnostics.order_by_key(|diagnostic| {
            let place = diagnostic
                .place
                .as_ref()
                .map(|place| (place.source.name.clone(), place.range.start));
            (diagnostic.severity, place)
        });
    }

    /// The report with terminal colours.
    pub(crate) fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<String> =
            self.diagnostics.iter().map(|each| renderer.render(&[each.group()])).collect();
        if self.left_out > 0 {
            parts.push(format!("...and {} more", self.left_out));
        }
        parts.join("\n\n")
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

// `unwrap`, and `?` in `main`, print this form, so it is the readable one too.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Report {}
