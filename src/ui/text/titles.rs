//! What games are called on screen.
//!
//! A shipped game's name is what commands and files know it by, and its title is in the language
//! files. Any other game's name is its title.

use super::Text;
use crate::text::printable;
use crate::variant::{LevelId, Variant};

impl Text {
    /// What to call `variant`.
    pub fn title(&self, variant: &Variant) -> String {
        self.game_name(variant.name(), variant.level())
    }

    /// What to call a game of which only the `name` is at hand, and which may be a `level`.
    pub fn game_name(&self, name: &str, level: Option<&LevelId>) -> String {
        printable(&match level {
            Some(id) if name == id.plain_name() => format!("{} {}", self.word(&id.pack), id.number),
            Some(id) => format!("{}: {}", id.number, self.word(name)),
            None => self.find(&format!("title.{name}")).map_or_else(|| self.word(name), Into::into),
        })
    }
}
