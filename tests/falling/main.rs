//! Move generation and the falling bots, through the library and the command line.

mod bots;
mod commands;

use gridlark::Variant;

fn variant(text: &str) -> Variant {
    Variant::from_text(text).unwrap_or_else(|report| panic!("{text}\n{report}"))
}
