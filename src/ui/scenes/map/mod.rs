//! The map of a pack: its levels along a [`trail`], and the [`card`] of the one that is chosen.

mod about;
mod card;
mod paint;
mod trail;

use std::time::Duration;

use egui::{Align, Key, Sense, Ui, UiBuilder, style::ScrollAnimation, vec2};
use serde_json::json;

use self::about::About;
use self::card::Card;
pub(crate) use self::paint::progress as paint_progress;
use self::trail::Trail;
use super::play::Play;
use crate::store::Progress;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::sound::Cue;
use crate::ui::watch::Watcher;
use crate::ui::widgets::{self, KeyHint};
use crate::variant::Pack;

const GAP: f32 = 12.0;
/// The height of the line of progress.
const PROGRESS: f32 = 26.0;
/// How often the pack's file is looked at.
const PERIOD: Duration = Duration::from_millis(200);

/// How the map must move to show the chosen level.
#[derive(Clone, Copy, PartialEq)]
enum Scroll {
    /// At once, to have it in the middle.
    Jump,
    /// Smoothly, and no further than it must.
    Follow,
}

pub(crate) struct Map {
    pack: Pack,
    progress: Progress,
    about: About,
    /// That of the chosen level.
    card: Card,
    /// Whether the chosen level is played as soon as it has loaded.
    plays: bool,
    scroll: Option<Scroll>,
    /// The size of the window in the latest frame.
    size: egui::Vec2,
    watcher: Option<Watcher>,
}

impl Map {
    /// A pack that `is_received` came in a link, and can be kept.
    pub fn new(pack: Pack, is_received: bool, app: &mut App) -> Map {
        let progress = app.profile.progress(&pack);
        let watch =
            |path: std::path::PathBuf| Watcher::new(app, PERIOD, move || vec![path.clone()]);
        Map {
            card: Card::new(&pack, progress.current, progress.stops[progress.current], app),
            watcher: pack.source().path.clone().map(watch),
            about: About::new(is_received),
            plays: false,
            scroll: Some(Scroll::Jump),
            size: egui::Vec2::ZERO,
            progress,
            pack,
        }
    }

    fn choose(&mut self, index: usize, app: &App) {
        (self.card, self.plays) =
            (Card::new(&self.pack, index, self.progress.stops[index], app), false);
        app.egui.request_repaint();
    }

    /// Reads the pack again if its file has been saved.
    fn follow_file(&mut self, app: &mut App) {
        if !self.watcher.as_ref().is_some_and(Watcher::changed) {
            return;
        }
        match self.pack.reread() {
            Ok(pack) => (self.progress, self.pack) = (app.profile.progress(&pack), pack),
            Err(report) => return app.warn(crate::store::first_line(&report)),
        }
        self.choose(self.card.index.min(self.pack.levels().len() - 1), app);
    }

    fn body(&mut self, ui: &mut Ui, app: &App) {
        let room = ui.max_rect();
        let (map, card) = if room.width() > room.height() {
            let (map, card) =
                room.split_left_right_at_x(room.right() - card::WIDTH.min(room.width() * 0.42));
            (map.with_max_x(map.right() - GAP), card)
        } else {
            let (map, card) = room.split_top_bottom_at_y(room.bottom() - card::HEIGHT);
            (map.with_max_y(map.bottom() - GAP / 2.0), card)
        };
        let (line, map) = map.split_top_bottom_at_y(map.top() + PROGRESS);
        let line = line.shrink2(vec2(4.0, 0.0)).with_max_y(line.bottom() - 6.0);
        paint::progress(ui.painter(), line, &self.pack, &self.progress, app);
        let mut map = ui.new_child(UiBuilder::new().id_salt("map").max_rect(map));
        widgets::scroll(&mut map, "map", |ui| {
            self.about.show(ui, &self.pack, app);
            self.trail(ui, app);
        });
        let chosen = (&self.pack.levels()[self.card.index], self.progress.stops[self.card.index]);
        self.plays |= self.card.show(ui, card, chosen, app) || widgets::enter(ui);
    }

    fn trail(&mut self, ui: &mut Ui, app: &App) {
        let (pack, painter) = (self.pack.clone(), ui.painter().clone());
        let trail = Trail::new(ui.available_rect_before_wrap(), pack.levels().len());
        ui.allocate_space(vec2(ui.available_width(), trail.height()));
        self.take_keys(ui, &trail, app);
        let seen = trail.within(ui.clip_rect());
        for index in seen.clone() {
            if let Some(&next) = self.progress.stops.get(index + 1) {
                paint::path(&painter, &trail, index, next, &app.theme);
            }
        }
        for index in seen {
            let (tile, id) = (trail.tile(index), ui.scope_id().with(index));
            let response = ui.interact(tile, id, Sense::CLICK);
            let is_pointed = widgets::is_pointed(&response);
            // A finger has no other way to look at a level than its first tap.
            if response.clicked() {
                let plays = index == self.card.index || !app.screen().touch;
                if index != self.card.index {
                    self.choose(index, app);
                    app.play(Cue::MenuMove);
                }
                self.plays = plays;
            }
            if is_pointed {
                ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            }
            let lit = ui.ctx().animate_bool(id, index == self.card.index);
            let tile = tile.expand(2.0 * ui.ctx().animate_bool(id.with("pointed"), is_pointed));
            let (level, stop) = (&pack.levels()[index], self.progress.stops[index]);
            paint::level(&painter, tile, level, stop, lit, &app.theme);
        }
        let tile = trail.tile(self.card.index).expand(trail::TILE);
        match self.scroll.take() {
            Some(Scroll::Jump) => {
                ui.scroll_to_rect_animation(tile, Some(Align::Center), ScrollAnimation::none());
                ui.ctx().request_repaint();
            }
            Some(Scroll::Follow) => ui.scroll_to_rect(tile, None),
            None => {}
        }
    }

    fn take_keys(&mut self, ui: &Ui, trail: &Trail, app: &App) {
        /// The rows that Page Up and Page Down move by.
        const PAGE: i32 = 4;
        let right = widgets::presses(ui, Key::ArrowLeft, Key::ArrowRight);
        let down = widgets::presses(ui, Key::ArrowUp, Key::ArrowDown)
            + PAGE * widgets::presses(ui, Key::PageUp, Key::PageDown);
        let index = trail.neighbour(self.card.index, right, down);
        if index != self.card.index {
            self.choose(index, app);
            self.scroll = Some(Scroll::Follow);
            app.play(Cue::MenuMove);
        }
    }

    /// Starts the chosen level, if that was asked for and it has loaded.
    fn play(&mut self, app: &mut App) -> Option<Go> {
        if self.card.is_loading() || !std::mem::take(&mut self.plays) {
            return None;
        }
        let Some(variant) = self.card.variant() else {
            app.play(Cue::Refuse);
            return None;
        };
        let request = Request::of_level(variant.clone(), &self.pack);
        Some(Go::push(Play::new(app, request).waiting()))
    }
}

impl Scene for Map {
    fn name(&self) -> &'static str {
        "map"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.follow_file(app);
        self.card.poll();
        if std::mem::replace(&mut self.size, ui.max_rect().size()) != self.size {
            self.scroll = Some(Scroll::Jump);
        }
        let hints = [
            KeyHint::new(&["←", "↑", "↓", "→"], app.tr("hint.choose")),
            KeyHint::new(&["Enter"], app.tr("rules.play")),
        ];
        let title = app.text.pack_title(&self.pack);
        if widgets::page(ui, app, &title, &hints, |ui, app| self.body(ui, app)) {
            return Go::Back;
        }
        self.about.poll(app).or_else(|| self.play(app)).unwrap_or(Go::Stay)
    }

    fn resume(&mut self, app: &mut App) {
        let progress = app.profile.progress(&self.pack);
        // A level that was only looked at, or lost again, stays chosen.
        let is_same = std::mem::replace(&mut self.progress, progress).stops == self.progress.stops;
        self.choose(if is_same { self.card.index } else { self.progress.current }, app);
        self.scroll = Some(Scroll::Jump);
    }

    fn facts(&self) -> serde_json::Value {
        let stops = self.progress.stops.iter();
        json!({
            "level": self.card.index + 1,
            "stars": stops.map(|stop| stop.is_open.then_some(stop.stars)).collect::<Vec<_>>(),
        })
    }
}
