//! What every stored file but the settings shares: one JSON value a line, the first of which says
//! what the file is. Lines can be appended, and damage to one spares the others.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};

use crate::document::{Diagnostic, Report};
use crate::storage::Storage;
use crate::text::quoted;

/// A kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub kind: &'static str,
    /// The version that this release writes. It reads that and every older one.
    pub version: u32,
    pub max_megabytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Label {
    gridlark: String,
    format: u32,
}

/// Why a stored file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// Nothing is known to be wrong with it, so it must be left as it is.
    #[error("{0}")]
    Unreadable(std::io::Error),
    #[error(
        "it has format {found}, and this release reads up to format {newest}; update Gridlark to open it"
    )]
    Newer { found: u32, newest: u32 },
    #[error("it is too large: {0}")]
    TooLarge(String),
    #[error("line {line}: {why}")]
    Damaged { line: usize, why: String },
}

impl Fault {
    pub fn damaged(line: usize, why: impl ToString) -> Self {
        Self::Damaged { line, why: why.to_string() }
    }

    pub fn cut_short(line: usize) -> Self {
        Self::damaged(line, "the file is cut short")
    }

    pub fn report(&self, name: impl std::fmt::Display) -> Report {
        Diagnostic::error(match self {
            Self::Damaged { line, why } => format!("{name}:{line}: {why}"),
            Self::Unreadable(error) => format!("cannot read {name}: {error}"),
            _ => format!("{name}: {self}"),
        })
        .into()
    }
}

/// One line of a file.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    /// With its line break, if it has one.
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// Whether the file stops in the middle of this line.
    pub fn is_cut(self) -> bool {
        !self.bytes.ends_with(b"\n")
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Fault> {
        serde_json::from_slice(self.bytes).map_err(|error| {
            if self.is_cut() && error.is_eof() {
                return Fault::cut_short(self.number);
            }
            // The parser counts lines from this one, and may quote any amount of the file.
            let text = error.to_string();
            let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
            let cause: String = cause.chars().take(200).collect();
            Fault::damaged(self.number, format!("{cause}, at column {}", error.column()))
        })
    }
}

/// The lines that are not blank.
pub(crate) fn split(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
    lines.map(|(bytes, number)| Line { number, bytes }).filter(|l| !l.bytes.trim_ascii().is_empty())
}

impl Format {
    pub fn max_bytes(self) -> u64 {
        self.max_megabytes << 20
    }

    pub fn too_large(self) -> Fault {
        Fault::TooLarge(format!("{} files can be at most {} MB", self.kind, self.max_megabytes))
    }

    /// Reads a whole file, unless it is larger than this format allows.
    pub fn read(self, storage: &dyn Storage, path: &Path) -> Result<Vec<u8>, Fault> {
        storage.read(path, self.max_bytes()).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => self.too_large(),
            _ => Fault::Unreadable(error),
        })
    }

    /// A file's first line.
    pub fn label(self) -> String {
        line(&Label { gridlark: self.kind.to_owned(), format: self.version })
    }

    /// Checks the first line, and gives the others.
    pub fn open(self, bytes: &[u8]) -> Result<impl Iterator<Item = Line<'_>>, Fault> {
        self.open_version(bytes).map(|(_, lines)| lines)
    }

    /// The same, with the file's own version.
    pub fn open_version(
        self,
        bytes: &[u8],
    ) -> Result<(u32, impl Iterator<Item = Line<'_>>), Fault> {
        if bytes.len() as u64 > self.max_bytes() {
            return Err(self.too_large());
        }
        let mut lines = split(bytes);
        let first = lines.next().ok_or_else(|| Fault::damaged(1, "the file is empty"))?;
        let foreign = format!("this is not a Gridlark {} file", self.kind);
        match first.parse::<Label>() {
            Ok(Label { gridlark, .. }) if gridlark != self.kind => {
                Err(Fault::damaged(1, format!("{foreign}: its kind is {}", quoted(&gridlark))))
            }
            Ok(Label { format, .. }) if format > self.version => {
                Err(Fault::Newer { found: format, newest: self.version })
            }
            Ok(Label { format: format @ 1.., .. }) => Ok((format, lines)),
            _ => Err(Fault::damaged(1, foreign)),
        }
    }
}

/// `value` as a line.
pub(crate) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values have only text for keys") + "\n"
}

/// Reads a name that will be a file's, so that no stored file can point outside its folder.
pub(crate) fn file_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = String::deserialize(from)?;
    let allowed = |c: u8| matches!(c, b'0'..=b'9' | b'a'..=b'f' | b'-');
    if (1..=64).contains(&name.len()) && name.bytes().all(allowed) {
        Ok(name)
    } else {
        Err(D::Error::custom(format!("{} is not a game's id", quoted(&name))))
    }
}
