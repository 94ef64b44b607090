//! Files that people write: decoded, parsed into values that remember their place, and read with
//! every fault reported at once. Nothing here knows what a variant is.

mod diagnostic;
mod file;
mod node;
mod parse;
mod print;
mod reader;
mod scanner;
mod source;
mod syntax;

pub use diagnostic::{Diagnostic, Report, Severity};
pub(crate) use node::{Entry, Node, Value};
pub(crate) use print::{Layout, string as literal};
pub(crate) use reader::{Fields, MAX_ENTRIES, MAX_NAME, MAX_SENTENCE, Reader};
pub(crate) use source::{Place, Source};

#[cfg(test)]
mod tests;
