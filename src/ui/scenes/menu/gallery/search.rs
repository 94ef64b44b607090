//! Finds games by words in any of the window's languages.

use crate::ui::scenes::menu::entry::Entry;
use crate::ui::text::Text;

/// How well a game answers a search, the best first.
pub(super) enum Relevance {
    /// The search is the whole of its file's name or of a title.
    Exact,
    Title,
    /// Some word is only in its description or its shelf's name.
    About,
}

impl Relevance {
    pub const COUNT: usize = 3;
}

/// What a game can be found by, [`folded`].
pub(super) struct Keywords {
    titles: Vec<String>,
    about: Vec<String>,
}

impl Keywords {
    pub fn of(entry: &Entry, languages: &[Text]) -> Keywords {
        let (mut titles, mut about) = (vec![folded(&entry.listing.name)], Vec::new());
        for text in languages {
            titles.push(folded(&entry.title(text)));
            about.extend([folded(&entry.description(text)), folded(&text.word(entry.group()))]);
        }
        Keywords { titles, about }
    }

    /// `None` unless it has every one of the `words`.
    pub fn answer(&self, words: &[String]) -> Option<Relevance> {
        let has = |texts: &[String], word: &String| texts.iter().any(|it| it.contains(word));
        if !words.iter().all(|word| has(&self.titles, word) || has(&self.about, word)) {
            None
        } else if self.titles.contains(&words.concat()) {
            Some(Relevance::Exact)
        } else if words.iter().all(|word| has(&self.titles, word)) {
            Some(Relevance::Title)
        } else {
            Some(Relevance::About)
        }
    }
}

/// The words of a search, as [`Keywords::answer`] takes them.
pub(super) fn words(query: &str) -> Vec<String> {
    query.split_whitespace().map(folded).filter(|word| !word.is_empty()).collect()
}

/// Letters and digits alone, in lower case, since people differ on spaces and hyphens.
fn folded(text: &str) -> String {
    text.replace('×', "x").to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}
