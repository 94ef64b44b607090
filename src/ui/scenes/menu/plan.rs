//! What the menu offers, as `resources/menu.ron` lists it.

use std::sync::LazyLock;

use serde::Deserialize;

pub(super) static PLAN: LazyLock<Plan> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../../resources/menu.ron")).expect("a test opens the menu")
});

#[derive(Deserialize)]
pub(super) struct Plan {
    /// Each door of the first screen, and the place of its colour in the theme's palette.
    pub doors: Vec<(Target, usize)>,
    pub small_doors: Vec<(Target, usize)>,
    /// The names of the games under each card of the gallery.
    pub cards: Vec<Vec<String>>,
}

/// Where a door leads.
#[derive(Deserialize)]
pub(super) enum Target {
    /// To the newest unfinished game, or else to the one played last.
    Continue,
    /// To today's game of an official daily.
    Daily(String),
    /// Into a game, or to the map of a pack.
    Game(String),
    Gallery,
}

impl Plan {
    pub fn all_doors(&self) -> impl Iterator<Item = &(Target, usize)> {
        self.doors.iter().chain(&self.small_doors)
    }
}

#[cfg(test)]
mod tests {
    use super::PLAN;
    use crate::variant::{DAILY, Kind, Library};

    #[test]
    fn the_cards_name_each_shipped_game_and_pack_once() {
        let listings = Library::embedded().listings_of(&[Kind::Variant, Kind::Pack]);
        let mut shipped: Vec<_> = listings.into_iter().map(|it| it.name).collect();
        let mut named = [PLAN.cards.concat(), vec![DAILY.into()]].concat();
        shipped.sort();
        named.sort();
        assert_eq!(named, shipped, "resources/menu.ron and data/ differ");
    }
}
