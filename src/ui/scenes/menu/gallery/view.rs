//! The cards in view: which they are, where each goes, and where it leads.

use std::ops::Range;
use std::sync::Arc;

use egui::{Id, Rect, Ui, Vec2, vec2};

use super::card::{self, Achieved};
use super::catalogue::{Card, Catalogue, Shelf};
use super::search::Relevance;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::lobby::Lobby;
use crate::ui::scenes::menu::entry::Entry;
use crate::ui::scenes::menu::panel;
use crate::ui::widgets;

/// The least width of a card that has another beside it.
const NARROWEST: f32 = 300.0;

/// A card in a view.
struct Item {
    card: Arc<Card>,
    /// Which of the card's games it stands for: all of them, or the one that a search found.
    games: Range<usize>,
    /// Read from the profile when it is first seen.
    achieved: Option<Achieved>,
}

impl Item {
    fn new(card: &Arc<Card>, games: Range<usize>) -> Item {
        Item { card: card.clone(), games, achieved: None }
    }

    fn whole(card: &Arc<Card>) -> Item {
        Item::new(card, 0..card.entries.len())
    }

    fn first(&self) -> &Entry {
        &self.card.entries[self.games.start]
    }

    fn show(&mut self, ui: &Ui, id: Id, rect: Rect, app: &mut App) -> egui::Response {
        let entries = &self.card.entries[self.games.clone()];
        let tint = entries[0].loaded.is_err().then_some(app.theme.colors.bad);
        let response = panel::show(ui, id, rect, tint, &app.theme);
        if ui.is_rect_visible(rect) {
            let achieved = self.achieved.get_or_insert_with(|| Achieved::read(entries, app));
            card::paint(ui.painter(), rect, entries, achieved, app);
        }
        response
    }
}

pub(super) struct View {
    items: Vec<Item>,
    /// Each heading, which may be empty, and the items under it.
    sections: Vec<(String, Range<usize>)>,
}

impl View {
    fn plain(items: Vec<Item>) -> View {
        View { sections: vec![(String::new(), 0..items.len())], items }
    }

    pub fn of_shelf(shelf: &Shelf) -> View {
        View::plain(shelf.cards.iter().map(Item::whole).collect())
    }

    /// Every shelf under its `name`. A mod is shown only among the mods.
    pub fn of_all(catalogue: &Catalogue, name: &dyn Fn(&Shelf) -> String) -> View {
        let mut view = View { items: Vec::new(), sections: Vec::new() };
        for shelf in &catalogue.shelves {
            let (start, is_mods) = (view.items.len(), shelf.group.is_none());
            let belongs = |card: &&Arc<Card>| card.entries[0].listing.path.is_some() == is_mods;
            view.items.extend(shelf.cards.iter().filter(belongs).map(Item::whole));
            if is_mods || view.items.len() > start {
                view.sections.push((name(shelf), start..view.items.len()));
            }
        }
        view
    }

    /// Each game that has all of the `words`, the best answers first.
    pub fn of_search(catalogue: &Catalogue, words: &[String]) -> View {
        let mut found: [Vec<Item>; Relevance::COUNT] = Default::default();
        for card in catalogue.cards() {
            for (game, keywords) in card.keywords.iter().enumerate() {
                if let Some(answer) = keywords.answer(words) {
                    found[answer as usize].push(Item::new(card, game..game + 1));
                }
            }
        }
        View::plain(found.into_iter().flatten().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Shows the cards, and returns the place of one that was pressed. The one at `favourite` takes
    /// the focus if nothing has it, and one that has the focus becomes it.
    pub fn show(&mut self, ui: &mut Ui, favourite: &mut usize, app: &mut App) -> Option<usize> {
        let (room, gap) = (ui.available_width(), ui.spacing().item_spacing);
        let columns = (((room + gap.x) / (NARROWEST + gap.x)) as usize).max(1);
        let is_tight = app.screen().narrow || ui.ctx().content_rect().height() < 680.0;
        let height = if is_tight { 124.0 } else { 142.0 };
        let step = vec2(((room + gap.x) / columns as f32).floor(), height + gap.y);
        // The arrow keys can reach only what is laid out, and there may be thousands.
        let near = ui.clip_rect().expand2(Vec2::Y * 2.0 * step.y);
        let mut pressed = None;
        for (heading, places) in &self.sections {
            if !heading.is_empty() {
                ui.add_space(4.0);
                widgets::section(ui, heading);
            }
            let rows = places.len().div_ceil(columns) as f32;
            let (_, all) = ui.allocate_space(vec2(room, (rows * step.y - gap.y).max(0.0)));
            for (index, place) in places.clone().enumerate() {
                let corner =
                    all.min + step * vec2((index % columns) as f32, (index / columns) as f32);
                let (rect, id) =
                    (Rect::from_min_size(corner, step - gap), ui.scope_id().with(place));
                if near.intersects(rect) || place == *favourite {
                    let response = self.items[place].show(ui, id, rect, app);
                    if response.has_focus() || response.clicked() {
                        *favourite = place;
                    } else if place == *favourite {
                        widgets::focus_by_default(&response);
                    }
                    pressed = pressed.or(response.clicked().then_some(place));
                }
            }
        }
        pressed
    }

    /// Opens a game's page, on the choice that was played last.
    pub fn open(&self, place: usize, app: &mut App) -> Option<Go> {
        let item = self.items.get(place)?;
        let (entries, last) = (&item.card.entries, &*app.settings().last_played);
        let chosen = item.games.clone().find(|&game| entries[game].name() == Some(last));
        Some(match entries.iter().map(|entry| entry.page(app)).collect() {
            Some(pages) => Go::push(Lobby::among(pages, chosen.unwrap_or(item.games.start))),
            None => item.first().start(app),
        })
    }

    /// The name of each card's file.
    pub fn facts(&self) -> serde_json::Value {
        self.items.iter().map(|item| &*item.first().listing.name).collect()
    }
}
