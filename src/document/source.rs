//! A file's text, however it was saved, and places within it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Diagnostic;
use crate::text::printable;

const MAX_MEGABYTES: usize = 4;
const MAX_BYTES: usize = MAX_MEGABYTES << 20;

/// Decoded text and the name that messages give it.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    /// Where it is on disk; `None` for shipped files and plain text.
    pub path: Option<PathBuf>,
    pub text: String,
}

/// A stretch of a [`Source`], in bytes.
#[derive(Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: &str, path: Option<&Path>, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}');
        // Old Mac files end lines with a bare CR, which would not end a comment.
        let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
        Arc::new(Self { name: printable(name), path: path.map(Path::to_owned), text })
    }

    /// Like [`Self::new`], for text that must keep within the limit on a file's size.
    pub fn limited(name: &str, path: Option<&Path>, text: &str) -> Result<Arc<Self>, Diagnostic> {
        if text.len() > MAX_BYTES { Err(too_large(name)) } else { Ok(Self::new(name, path, text)) }
    }

    /// Reads a file in UTF-8 or UTF-16, with or without a byte-order mark.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let name = path.display().to_string();
        let bytes = read_bytes(path)
            .map_err(|error| Diagnostic::error(format!("cannot read {name}: {error}")))?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large(&name));
        }
        let (encoding, mark) = Self::encoding(&bytes);
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let source = Self::new(&name, Some(path), &text);
        if !damaged {
            return Ok(source);
        }
        let start = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err(Diagnostic::error(format!("this is not {} text", encoding.name()))
            .at(&Place { source, range: start..start })
            .help("save the file again with the encoding UTF-8"))
    }

    /// The encoding of a file's bytes, and the length of its byte-order mark.
    pub fn encoding(bytes: &[u8]) -> (&'static Encoding, usize) {
        // Our files begin with an ASCII character, so a zero byte gives unmarked UTF-16 away.
        Encoding::for_bom(bytes).unwrap_or(match bytes {
            [1..=255, 0, ..] => (UTF_16LE, 0),
            [0, 1..=255, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        })
    }
}

/// At most one byte more than the limit, so that an endless file is refused as quickly as a large one.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::error(format!("{name} is too large: a file can be at most {MAX_MEGABYTES} MB"))
}

impl Place {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// A part of this place, by bytes from its start.
    pub fn part(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self { source: self.source.clone(), range: start + range.start..start + range.end }
    }

    pub fn is_in(&self, source: &Arc<Source>) -> bool {
        Arc::ptr_eq(&self.source, source)
    }

    /// The line and the column where it starts, each from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.range.start];
        (before.matches('\n').count() + 1, before[self.line().start..].chars().count() + 1)
    }

    /// The bytes of the line that it starts on.
    pub fn line(&self) -> Range<usize> {
        let (before, after) = self.source.text.split_at(self.range.start);
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        start..before.len() + after.find(['\r', '\n']).unwrap_or(after.len())
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.is_in(&other.source) && self.range == other.range
    }
}

impl std::fmt::Debug for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}
