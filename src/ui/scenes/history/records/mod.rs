//! The records: for each set of rules and options, lists of its games and its statistics.

mod measuring;
mod plot;
mod rows;
mod shelves;
mod statistics;

use egui::{Align2, Key, Rect, Ui, UiBuilder};
use serde_json::json;

use self::plot::{Line, Plot, Unit};
use self::rows::Verb;
use self::shelves::{Shelf, View};
use self::statistics::Statistics;
use crate::order::Orderable;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::input::KeyCode;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::link::Share;
use crate::ui::scenes::play::Play;
use crate::ui::scenes::viewer::Viewer;
use crate::ui::stage::draw;
use crate::ui::widgets::{self, Button, KeyHint, presses};
use crate::variant::Variant;

pub(crate) struct RecordsScene {
    shelves: Vec<Shelf>,
    shelf: usize,
    view: View,
    /// The games in the list, as indices into the shelf's.
    listed: Vec<usize>,
    row: usize,
    /// Whether the lists must scroll to what is chosen.
    moved: bool,
    dialog: Option<Dialog>,
    /// Those of the shelf, from the first frame in which they are on show.
    statistics: Option<Statistics>,
}

#[derive(Clone, Copy)]
enum Dialog {
    /// The list of shelves, on a screen that has no room for it beside the games.
    Shelves,
    /// The question before the chosen game is given up.
    GiveUp,
}

/// With less height than this under its tabs, a shelf has no plot.
const ROOM_FOR_PLOT: f32 = 300.0;

fn stepped(index: usize, by: i32, count: usize) -> usize {
    index.saturating_add_signed(by as isize).min(count.saturating_sub(1))
}

impl RecordsScene {
    pub fn new(app: &mut App) -> RecordsScene {
        let shelves = shelves::read(app);
        let mut scene = RecordsScene {
            shelves,
            shelf: 0,
            view: View::Best,
            listed: Vec::new(),
            row: 0,
            moved: false,
            dialog: None,
            statistics: None,
        };
        scene.choose(0, None);
        scene
    }

    /// Opens on the statistics of `variant`, or else of the last game played that has some.
    pub fn statistics(variant: Option<&Variant>, app: &mut App) -> RecordsScene {
        let (mut scene, rules) = (RecordsScene::new(app), variant.map(Variant::rules_digest));
        let has_some = |shelf: &Shelf| shelf.views().contains(&View::Statistics);
        let is_own =
            |shelf: &Shelf| has_some(shelf) && Some(shelf.games[0].rules()) == rules.as_deref();
        let own = scene.shelves.iter().position(is_own);
        let shelf = own.or_else(|| scene.shelves.iter().position(has_some));
        scene.choose(shelf.unwrap_or(0), Some(View::Statistics));
        scene
    }

    /// Shows a shelf, in `view` if it has that, or else in the first view that has something in it.
    fn choose(&mut self, shelf: usize, view: Option<View>) {
        let list = |view| self.shelves.get(shelf).map(|shelf| shelf.list(view)).unwrap_or_default();
        let views = self.views(shelf);
        let filled = || views.iter().copied().find(|&view| !list(view).is_empty());
        let view = view.filter(|view| views.contains(view)).or_else(filled).unwrap_or(View::Best);
        (self.listed, self.shelf, self.view, self.row, self.moved) =
            (list(view), shelf, view, 0, true);
        self.statistics = None;
    }

    /// Shows another shelf. Statistics stay on show, so that games can be compared.
    fn turn_to(&mut self, shelf: usize) {
        self.choose(shelf, Some(self.view).filter(|&view| view == View::Statistics));
    }

    fn views(&self, shelf: usize) -> Vec<View> {
        self.shelves.get(shelf).map_or_else(|| vec![View::Best], Shelf::views)
    }

    fn read_again(&mut self, app: &mut App) {
        let (old, row) = (std::mem::replace(&mut self.shelves, shelves::read(app)), self.row);
        let is_same = |new: &Shelf| old.get(self.shelf).is_some_and(|old| old.is_same(new));
        let same = self.shelves.iter().position(is_same);
        self.choose(same.unwrap_or(0), same.map(|_| self.view));
        self.row = stepped(row, 0, self.listed.len());
    }

    fn chosen(&self) -> Option<&Record> {
        Some(&self.shelves.get(self.shelf)?.games[*self.listed.get(self.row)?])
    }

    fn is_unfinished(&self) -> bool {
        self.shelves.get(self.shelf).is_some_and(|shelf| shelf.unfinished)
    }

    fn take_keys(&mut self, ui: &Ui) {
        let shelf =
            stepped(self.shelf, presses(ui, Key::PageUp, Key::PageDown), self.shelves.len());
        let views = self.views(self.shelf);
        let view = views.iter().position(|&view| view == self.view).unwrap_or(0);
        let view = stepped(view, presses(ui, Key::ArrowLeft, Key::ArrowRight), views.len());
        if shelf != self.shelf {
            self.turn_to(shelf);
        } else if views[view] != self.view && !self.is_unfinished() {
            self.choose(shelf, Some(views[view]));
        }
        let row = stepped(self.row, presses(ui, Key::ArrowUp, Key::ArrowDown), self.listed.len());
        self.moved |= std::mem::replace(&mut self.row, row) != row;
    }

    /// Draws everything, and returns what the player asked to do with the chosen game.
    fn body(&mut self, ui: &mut Ui, app: &mut App) -> Option<Verb> {
        if self.shelves.is_empty() {
            ui.centered_and_justified(|ui| widgets::note(ui, &app.tr("records.none")));
            return None;
        }
        let (mut room, moved) = (ui.max_rect(), std::mem::take(&mut self.moved));
        let mut child =
            |name, rect: Rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        if !app.screen().narrow {
            let side = room.with_max_x(room.left() + (room.width() * 0.26).clamp(160.0, 220.0));
            draw::panel(child("panel", side).painter(), side, &app.theme);
            self.shelf_list(&mut child("shelves", side.shrink(6.0)), moved, app);
            room.min.x = side.right() + 14.0;
        }
        let mut main = child("games", room);
        if app.screen().narrow && rows::picker(&mut main, &self.shelves[self.shelf], app) {
            (self.dialog, self.moved) = (Some(Dialog::Shelves), true);
        }
        if !self.is_unfinished() {
            self.tabs(&mut main, app);
            self.plot(&mut main, app);
        }
        let shelf = &mut self.shelves[self.shelf];
        if self.view == View::Statistics {
            let statistics = self.statistics.get_or_insert_with(|| Statistics::new(shelf, app));
            statistics.poll(shelf, app);
            statistics.show(
                &mut main,
                &shelf.games,
                presses(ui, Key::ArrowUp, Key::ArrowDown),
                app,
            );
            return None;
        }
        let (row, verb) = rows::games(&mut main, shelf, &self.listed, (self.row, moved), app);
        if self.moved || row != self.row {
            ui.ctx().request_repaint();
        }
        self.row = row;
        verb
    }

    /// Shows the list of shelves, and says whether one was chosen.
    fn shelf_list(&mut self, ui: &mut Ui, moved: bool, app: &App) -> bool {
        let clicked = rows::shelves(ui, &self.shelves, (self.shelf, moved), app);
        clicked.inspect(|&shelf| self.turn_to(shelf)).is_some()
    }

    /// Shows the open dialog, and says whether the player has agreed to give up the chosen game.
    fn ask(&mut self, dialog: Dialog, ui: &Ui, app: &App) -> bool {
        let answer = match dialog {
            Dialog::GiveUp => {
                let [title, cost, safe, go] =
                    ["records.ask_give_up", "records.give_up_cost", "back", "records.give_up"]
                        .map(|key| app.tr(key));
                let buttons = [Button::new(safe).key("Esc"), Button::new(go)];
                widgets::question(ui, [&title, &cost], buttons)
            }
            Dialog::Shelves => {
                let all = self.shelves.len() as f32 * app.screen().target(rows::SHELF);
                let height = all.min(ui.ctx().content_rect().height() - 150.0);
                let is_done = widgets::dialog(ui, "shelves", 320.0, |ui| {
                    widgets::title(ui, &app.tr("records.game"));
                    let size = egui::vec2(ui.available_width(), height);
                    let list = ui.allocate_ui(size, |ui| self.shelf_list(ui, self.moved, app));
                    Button::new(app.tr("back")).key("Esc").quiet().wide().clicked(ui) || list.inner
                });
                (is_done || widgets::escape(ui)).then_some(false)
            }
        };
        if answer.is_some() {
            self.dialog = None;
            ui.ctx().request_repaint();
        }
        answer == Some(true)
    }

    /// The views' tabs, and the best result.
    fn tabs(&mut self, ui: &mut Ui, app: &App) {
        let best = self.shelves[self.shelf].best().map(|best| app.text.your_best(best));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
            for view in self.views(self.shelf) {
                let tab = Button::new(app.tr(view.key())).tab(view == self.view).mouse_only();
                if tab.clicked(ui) {
                    self.choose(self.shelf, Some(view));
                }
            }
            // Where it does not fit, it is still the first of the Best list.
            let room = ui.available_rect_before_wrap();
            if let Some(best) = best.filter(|_| room.width() > 130.0) {
                let (at, ink) =
                    ((room.right_center(), Align2::RIGHT_CENTER), app.theme.colors.muted);
                draw::line(ui.painter(), at, &best, fonts::regular(14.0), ink, room.width());
            }
        });
    }

    fn plot(&mut self, ui: &mut Ui, app: &App) {
        if ui.available_height() < ROOM_FOR_PLOT || self.shelves[self.shelf].is_pack() {
            return;
        }
        let games = &self.shelves[self.shelf].games;
        let mut plotted: Vec<usize> = self.listed.clone();
        plotted.order();
        let points: Vec<_> =
            plotted.iter().filter_map(|&game| Some((game, games[game].figure()?))).collect();
        let height = (ui.available_height() * 0.42).min(260.0);
        let chosen = self.listed.get(self.row).copied();
        let plot = Plot { points, unit: Unit::of(games[0].rank), line: Line::BestSoFar };
        if let Some(game) = plot.show(ui, height, (games, chosen), app) {
            self.row = self.listed.iter().position(|&listed| listed == game).unwrap_or(self.row);
            self.moved = true;
        }
    }
}

impl Scene for RecordsScene {
    fn name(&self) -> &'static str {
        "records"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let takes_keys = self.dialog.is_none();
        let agreed = self.dialog.is_some_and(|dialog| self.ask(dialog, ui, app));
        if takes_keys {
            self.take_keys(ui);
        }
        let mut hints = vec![
            KeyHint::new(&["PgUp", "PgDn"], app.tr("records.game")),
            KeyHint::new(&["↑", "↓"], app.tr("hint.choose")),
        ];
        hints.extend(match self.is_unfinished() {
            true => [
                KeyHint::new(&["Enter"], app.tr("menu.continue")),
                KeyHint::new(&["Del"], app.tr("records.give_up")),
            ],
            false => [
                KeyHint::new(&["←", "→"], app.tr("records.list")),
                KeyHint::new(&["Enter"], app.tr("calendar.watch")),
            ],
        });
        if self.view == View::Statistics {
            hints = vec![hints[0].clone(), hints[2].clone()];
        }
        hints.retain(|_| !self.shelves.is_empty());
        let mut verb = (takes_keys && widgets::enter(ui)).then_some(Verb::Open);
        if widgets::page(ui, app, &app.tr("records.title"), &hints, |ui, app| {
            verb = self.body(ui, app).or(verb)
        }) {
            return Go::Back;
        }
        if verb == Some(Verb::GiveUp) {
            self.dialog = Some(Dialog::GiveUp);
            ui.ctx().request_repaint();
        }
        let open = verb == Some(Verb::Open);
        let Some(game) = self.chosen().cloned() else { return Go::Stay };
        if !self.is_unfinished() {
            return match verb {
                Some(Verb::Open) => super::with_replay(&game, app, Viewer::open),
                Some(Verb::Send) => super::with_replay(&game, app, Share::open),
                _ => Go::Stay,
            };
        }
        let give_up = agreed || takes_keys && app.pressed(KeyCode::Delete);
        if give_up {
            app.profile.discard(&game);
        } else if open && let Some(play) = Play::resume_save(app, &game) {
            return Go::push(play);
        }
        if give_up || open {
            self.read_again(app);
            ui.ctx().request_repaint();
        }
        Go::Stay
    }

    fn resume(&mut self, app: &mut App) {
        self.read_again(app);
    }

    fn facts(&self) -> serde_json::Value {
        let shelf = self.shelves.get(self.shelf);
        let score = |&game: &usize| shelf.map(|shelf| shelf.games[game].standing.score);
        json!({
            "shelves": self.shelves.iter().map(|shelf| &shelf.title).collect::<Vec<_>>(),
            "scores": self.listed.iter().take(20).map(score).collect::<Vec<_>>(),
            "row": self.row,
            "plots": self.statistics.as_ref().map(Statistics::facts),
        })
    }
}

#[cfg(test)]
mod tests;
