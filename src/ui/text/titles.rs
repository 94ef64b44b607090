//! What games are called on screen.
//!
//! A shipped game's name is what commands and files know it by, and its title is in the language
//! files. Any other game's name is its title, which its own `translations` may give in other languages.

use super::Text;
use crate::document::Node;
use crate::text::printable;
use crate::variant::rules::top_level::TRANSLATIONS;
use crate::variant::{LevelId, Pack, Variant};

impl Text {
    /// What to call `variant`.
    pub fn title(&self, variant: &Variant) -> String {
        let own = self.translation(variant.tree(), variant.name());
        self.game_name(own.unwrap_or(variant.name()), variant.level())
    }

    /// The line about `variant`, which may be empty.
    pub fn description(&self, variant: &Variant) -> String {
        self.line(Some(variant.tree()), variant.description())
    }

    pub fn pack_title(&self, pack: &Pack) -> String {
        self.line(pack.root().get("base"), pack.name())
    }

    pub fn pack_description(&self, pack: &Pack) -> String {
        self.line(pack.root().get("base"), pack.description())
    }

    fn line(&self, fields: Option<&Node>, words: &str) -> String {
        let own = fields.and_then(|fields| self.translation(fields, words));
        own.map_or_else(|| self.word(words), printable)
    }

    /// What the `translations` among a variant's `fields` have for `words` in this language.
    fn translation<'a>(&self, fields: &'a Node, words: &str) -> Option<&'a str> {
        TRANSLATIONS.find(fields)?.get(self.find("language.code")?)?.get(words)?.as_text()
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
