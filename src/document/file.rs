//! From a file's bytes, however they were saved, to a [`Source`] of bounded size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Diagnostic, Place, Source};

const MAX_MEGABYTES: usize = 4;
const MAX_BYTES: usize = MAX_MEGABYTES << 20;

impl Source {
    /// Like [`Self::new`], for text that must keep within the limit on a file's size.
    pub fn limited(name: &str, path: Option<&Path>, text: &str) -> Result<Arc<Self>, Diagnostic> {
        if text.len() > MAX_BYTES { Err(too_large(name)) } else { Ok(Self::new(name, path, text)) }
    }

    /// Reads a file in UTF-8 or UTF-16, with or without a byte-order mark.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::read_with_bytes(path).map(|(source, _)| source)
    }

    /// Like [`Self::read`], for a caller that will write the file back in the form it had.
    pub fn read_with_bytes(path: &Path) -> Result<(Arc<Self>, Vec<u8>), Diagnostic> {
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
            return Ok((source, bytes));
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
