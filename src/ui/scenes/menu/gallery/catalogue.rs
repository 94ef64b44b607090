//! Every game there is, loaded in the background and sorted onto shelves.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::search::Keywords;
use crate::storage::Storage;
use crate::ui::app::App;
use crate::ui::scenes::menu::entry::Entry;
use crate::ui::scenes::menu::plan::PLAN;
use crate::ui::task::Task;
use crate::ui::text::{LANGUAGES, Text};
use crate::ui::watch::Watcher;
use crate::variant::{DAILY, Kind, Library, Variant};
use crate::work;

/// How many mods get a played board. A bot's turns cost far more than loading does.
const MOST_PLAYED: usize = 200;
/// How often the mods folder is looked at.
const PERIOD: Duration = Duration::from_millis(400);

/// A game and any near-twins of it, which are choices on its page.
pub(super) struct Card {
    /// At least one.
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub keywords: Vec<Keywords>,
}

/// The cards under one heading.
pub(super) struct Shelf {
    /// `None` is the shelf of every mod.
    pub group: Option<String>,
    pub cards: Vec<Arc<Card>>,
}

/// The shipped games and the mods load apart, so that no mod can hold the others up.
#[derive(Default)]
pub(super) struct Catalogue {
    shipped: Part,
    mods: Part,
    watcher: Option<Watcher>,
    /// The last holds the mods, and is there even when it is empty.
    pub shelves: Vec<Shelf>,
}

impl Catalogue {
    /// Moves the loading on, and says whether the shelves have changed. The mods folder is not
    /// touched until a call `wants_mods`.
    pub fn poll(&mut self, wants_mods: bool, app: &App) -> bool {
        let mut has_changed = self.shipped.poll(None, false, app);
        if wants_mods {
            let watcher = self.watcher.get_or_insert_with(|| {
                let library = app.library.clone();
                Watcher::new(app, PERIOD, move || library.mod_files())
            });
            has_changed |= self.mods.poll(Some(&app.library), watcher.changed(), app);
        }
        // Wait for the shipped games, whose shelves would push the mods' cards from under the pointer.
        has_changed &= self.shipped.loads > 0;
        if has_changed {
            self.shelve();
        }
        has_changed
    }

    /// Whether the mods have been read yet.
    pub fn has_mods(&self) -> bool {
        self.mods.loads > 0
    }

    /// Every card, once.
    pub fn cards(&self) -> impl Iterator<Item = &Arc<Card>> + Clone {
        self.shipped.cards.iter().chain(&self.mods.cards)
    }

    fn shelve(&mut self) {
        let mut shelves: Vec<Shelf> = Vec::new();
        for card in self.cards().filter(|card| !card.entries[0].group().is_empty()) {
            let group = card.entries[0].group();
            match shelves.iter_mut().find(|shelf| shelf.group.as_deref() == Some(group)) {
                Some(shelf) => shelf.cards.push(card.clone()),
                None => {
                    shelves.push(Shelf { group: Some(group.into()), cards: vec![card.clone()] })
                }
            }
        }
        shelves.push(Shelf { group: None, cards: self.mods.cards.clone() });
        self.shelves = shelves;
    }
}

/// Cards that load twice: at once with their boards as they start, and then with played ones.
#[derive(Default)]
struct Part {
    cards: Vec<Arc<Card>>,
    loading: Option<Task<Vec<Arc<Card>>>>,
    /// How many loads have been finished.
    loads: usize,
}

impl Part {
    /// Loads the mods of `library`, or else the shipped games. Says whether there are new cards.
    fn poll(&mut self, library: Option<&Library>, is_stale: bool, app: &App) -> bool {
        let loaded = Task::finish(&mut self.loading);
        let is_new = loaded.is_some();
        if let Some(cards) = loaded {
            (self.cards, self.loads) = (cards, self.loads + 1);
        }
        if is_stale || self.loading.is_none() && self.loads < 2 {
            self.loading = Some(Task::start(app, load(library.cloned(), self.loads > 0)));
        }
        is_new
    }
}

async fn load(mods: Option<Library>, played: bool) -> Vec<Arc<Card>> {
    let library = mods.as_ref().map_or_else(Library::embedded, Library::snapshot);
    let mut entries = Vec::new();
    for listing in library.listings_in_slices(&Kind::PLAYABLE_OR_PACK).await {
        // The daily challenge has its door, and is no game without a date.
        let is_shown = listing.kind != Kind::ShapeSet && listing.name != DAILY;
        if listing.path.is_some() || mods.is_none() && is_shown {
            entries.push(Entry::load(&library, listing));
            work::pause().await;
        }
    }
    drop_used_shape_sets(library.storage(), &mut entries);
    for entry in entries.iter_mut().take(if played { MOST_PLAYED } else { 0 }) {
        entry.illustrate().await;
    }
    let mut twins: Vec<Vec<Entry>> = Vec::new();
    for names in PLAN.cards.iter().filter(|_| mods.is_none()) {
        let take = |name: &String| {
            let place = entries.iter().position(|entry| entry.listing.name == *name)?;
            Some(entries.remove(place))
        };
        twins.push(names.iter().filter_map(take).collect());
    }
    twins.extend(entries.into_iter().map(|entry| vec![entry]));
    let (languages, mut cards) = (LANGUAGES.map(|it| Text::new(it.code)), Vec::new());
    for entries in twins.into_iter().filter(|entries| !entries.is_empty()) {
        work::pause().await;
        let keywords = entries.iter().map(|entry| Keywords::of(entry, &languages)).collect();
        cards.push(Arc::new(Card { entries, keywords }));
    }
    cards
}

/// Drops the shape sets that are part of some game, and were not meant as games of their own.
fn drop_used_shape_sets(storage: &dyn Storage, entries: &mut Vec<Entry>) {
    let games = entries.iter().filter(|entry| entry.listing.kind != Kind::ShapeSet);
    let files = games.filter_map(Entry::variant).flat_map(Variant::files);
    let parts: HashSet<_> = files.map(|it| storage.canonical(it)).collect();
    entries.retain(|Entry { listing, loaded, .. }| {
        let is_part =
            listing.path.as_deref().is_some_and(|path| parts.contains(&storage.canonical(path)));
        listing.kind != Kind::ShapeSet || loaded.is_err() || !is_part
    });
}
