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
