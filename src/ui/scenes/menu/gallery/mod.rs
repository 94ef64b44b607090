//! Every game, on shelves or as the answer to a search.
//!
//! The first screen owns the gallery and only lends it to the stack of scenes, so it is found again
//! as it was left.

mod card;
mod catalogue;
mod search;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Event, Id, Key, Ui, UiBuilder, vec2};
use serde_json::{Value, json};

use self::catalogue::{Catalogue, Shelf};
use self::view::View;
use crate::ui::app::App;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::link;
use crate::ui::widgets::{self, Button, KeyHint};

/// The most characters of a search, and of a shelf's name.
const LONGEST: usize = 40;

#[derive(Default)]
pub(super) struct Gallery {
    catalogue: Catalogue,
    query: String,
    /// 0 for every shelf, and then one for each.
    tab: usize,
    /// Whether a narrow screen shows the tabs, which it otherwise folds into one button.
    are_tabs_open: bool,
    /// The cards for the query or the tab. `None` once they must be picked again.
    view: Option<View>,
    /// The place in the view of the card that last had the focus, and has it again on coming back.
    favourite: usize,
    /// How many searches and tabs there have been. Each is scrolled from its top.
    lists: usize,
    /// The game whose shelf to open on, until the player or the catalogue has settled that.
    sought: Option<String>,
    was_opened: bool,
}

impl Gallery {
    /// Loads the shipped games ahead of the first visit.
    pub fn prepare(&mut self, app: &App) {
        self.follow_catalogue(false, app);
    }

    /// Gets ready for a visit. The first opens on the shelf of the game called `usual`, if any is.
    pub fn enter(&mut self, usual: Option<String>) {
        if !std::mem::replace(&mut self.was_opened, true) {
            self.sought = usual;
        }
        self.view = None;
    }

    fn follow_catalogue(&mut self, wants_mods: bool, app: &App) {
        let viewed = self.shelf().map(|shelf| shelf.group.clone());
        if self.catalogue.poll(wants_mods, app) {
            // A mod may have added a shelf before the one in view.
            let shelves = &self.catalogue.shelves;
            let same = shelves.iter().position(|shelf| Some(&shelf.group) == viewed.as_ref());
            (self.tab, self.view) = (same.map_or(0, |index| index + 1), None);
        }
        let Some(sought) = self.sought.as_deref() else { return };
        let place_on = |(shelf, tab): (&Shelf, usize)| {
            let mut cards = shelf.cards.iter().map(|card| &card.entries);
            Some((tab, cards.position(|it| it.iter().any(|it| it.name() == Some(sought)))?))
        };
        if let Some(place) = self.catalogue.shelves.iter().zip(1..).find_map(place_on) {
            self.begin_list();
            (self.tab, self.favourite) = place;
        }
    }

    fn shelf(&self) -> Option<&Shelf> {
        self.catalogue.shelves.get(self.tab.checked_sub(1)?)
    }

    fn begin_list(&mut self) {
        (self.view, self.favourite, self.sought, self.lists) = (None, 0, None, self.lists + 1);
    }

    /// Shows the field, which takes whatever is typed anywhere. Says whether Enter was pressed in it.
    fn search(&mut self, ui: &mut Ui, app: &App) -> bool {
        let (id, before) = (Id::unique("search"), self.query.clone());
        // Space presses the card that has the focus.
        let is_typed = |event: &Event| matches!(event, Event::Text(text) if text != " ");
        if ui.input(|input| input.events.iter().any(is_typed)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let mut is_cleared = !self.query.is_empty() && widgets::escape(ui);
        let field = ui.horizontal(|ui| {
            let clear = Button::new(app.tr("menu.clear")).small().mouse_only();
            let spare =
                if before.is_empty() { 0.0 } else { clear.natural_width(ui).max(44.0) + 9.0 };
            let field = widgets::text_field(ui, &mut self.query).id(id).char_limit(LONGEST);
            let width = ui.available_width() - spare;
            let field = ui.add(field.hint_text(app.tr("menu.search")).desired_width(width));
            is_cleared |= spare > 0.0 && clear.clicked(ui);
            field
        });
        if is_cleared {
            self.query.clear();
        }
        if self.query != before {
            self.begin_list();
            ui.ctx().request_repaint();
        }
        if field.inner.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowDown)) {
            field.inner.surrender_focus();
        }
        // A keyboard on the screen is put away with the same key, to see the answers.
        field.inner.lost_focus() && widgets::enter(ui) && !app.screen().touch
    }

    fn tabs(&mut self, ui: &mut Ui, app: &App) {
        let shelves = self.catalogue.shelves.iter().map(|shelf| shelf_name(shelf, app));
        let names: Vec<_> = [app.tr("menu.all")].into_iter().chain(shelves).collect();
        let folds = app.screen().narrow;
        if folds {
            let label = app.tr_with("menu.shelf", &[("name", &names[self.tab])]) + "  ▼";
            self.are_tabs_open ^= Button::new(label).tab(self.are_tabs_open).wide().clicked(ui);
        }
        let has_changed = match folds && !self.are_tabs_open {
            true => widgets::step_tabs(ui, &mut self.tab, names.len()),
            false => widgets::tabs(ui, &mut self.tab, &names),
        };
        if has_changed {
            self.are_tabs_open = false;
            self.begin_list();
            ui.ctx().request_repaint();
        }
    }

    fn shelves(&mut self, ui: &mut Ui, is_entered: bool, app: &mut App) -> Option<Go> {
        let words = search::words(&self.query);
        if words.is_empty() {
            self.tabs(ui, app);
        }
        let mut view = self.view.take().unwrap_or_else(|| match self.shelf() {
            _ if !words.is_empty() => View::of_search(&self.catalogue, &words),
            Some(shelf) => View::of_shelf(shelf),
            None => View::of_all(&self.catalogue, &|shelf| shelf_name(shelf, app)),
        });
        let opens_first = is_entered && !words.is_empty();
        let pressed = view.show(ui, &mut self.favourite, app).or(opens_first.then_some(0));
        let go = pressed.and_then(|place| view.open(place, app));
        if !self.catalogue.has_mods() {
            widgets::note(ui, &app.tr("menu.reading_mods"));
        } else if !words.is_empty() && view.is_empty() {
            widgets::note(ui, &app.tr("menu.not_found"));
        } else if words.is_empty() && self.shelf().is_none_or(|shelf| shelf.group.is_none()) {
            explain_mods(ui, app);
        }
        self.view = Some(view);
        go
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.follow_catalogue(true, app);
        // A mod that loads late must not take the player from where they have gone meanwhile.
        let is_input = |event: &Event| match event {
            Event::Key { pressed, .. } | Event::PointerButton { pressed, .. } => *pressed,
            other => matches!(other, Event::MouseWheel { .. }),
        };
        self.sought.take_if(|_| ui.input(|input| input.events.iter().any(is_input)));
        let hints = [
            KeyHint::new(&["←", "↑", "↓", "→"], app.tr("hint.choose")),
            KeyHint::new(&["Enter"], app.tr("hint.open")),
            KeyHint::new(&["PgUp", "PgDn"], app.tr("hint.shelves")),
            KeyHint::new(&["A–Z"], app.tr("menu.search")),
        ];
        let mut go = if ui.ctx().text_edit_focused() { None } else { link::open_pasted(ui, app) };
        let back = widgets::page(ui, app, &app.tr("menu.gallery"), &hints, |ui, app| {
            let is_entered = self.search(ui, app);
            // egui keeps how far a list is scrolled under its id, which here outlives the scene.
            let list = UiBuilder::new().scope_id(Id::unique(("gallery", self.lists)));
            let mut list = ui.new_child(list.max_rect(ui.available_rect_before_wrap()));
            list.spacing_mut().item_spacing = vec2(super::GAP, super::gap(app));
            if !self.catalogue.shelves.is_empty() {
                let shelves = |ui: &mut Ui| self.shelves(ui, is_entered, app);
                go = widgets::scroll(&mut list, "shelves", shelves).or(go.take());
            }
        });
        if back { Go::Back } else { go.unwrap_or(Go::Stay) }
    }
}

fn shelf_name(shelf: &Shelf, app: &App) -> String {
    match &shelf.group {
        Some(group) => app.text.word(group).chars().take(LONGEST).collect(),
        None if shelf.cards.iter().any(|card| card.entries[0].loaded.is_err()) => {
            app.tr("menu.mods") + " ⚠"
        }
        None => app.tr("menu.mods"),
    }
}

fn explain_mods(ui: &mut Ui, app: &App) {
    let Some(folder) = app.library.mods_folder() else { return };
    let key = app.host.browser().map_or("menu.mods_help", |_| "menu.mods_help_web");
    widgets::note(ui, &app.tr_with(key, &[("folder", &folder.display())]));
    if app.host.takes_dropped_files() {
        widgets::note(ui, &app.tr("menu.drop_help"));
    }
}

impl Scene for Rc<RefCell<Gallery>> {
    fn name(&self) -> &'static str {
        "gallery"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.borrow_mut().show(ui, app)
    }

    fn resume(&mut self, _: &mut App) {
        self.borrow_mut().view = None;
    }

    fn facts(&self) -> Value {
        let gallery = self.borrow();
        let names = |shelf: &Shelf| -> Value {
            shelf.cards.iter().map(|card| &*card.entries[0].listing.name).collect()
        };
        json!({
            "shelves": gallery.catalogue.shelves.iter().map(names).collect::<Value>(),
            "tab": gallery.tab,
            "query": gallery.query,
            "cards": gallery.view.as_ref().map(View::facts),
        })
    }
}
