//! The first screen: a few [`doors`], one of which leads to the [`gallery`] of every game.

mod broken;
mod doors;
mod entry;
mod gallery;
mod header;
pub(crate) mod logo;
mod panel;
mod plan;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use egui::{Ui, UiBuilder};

use self::broken::Broken;
use self::doors::{Doors, Finder};
use self::gallery::Gallery;
use self::header::Header;
use super::backup::Reminder;
use super::map::Map;
use super::play::{MatchViewer, Play};
use super::viewer::Viewer;
use crate::ui::app::App;
use crate::ui::input::system_keys;
use crate::ui::request::{FileNames, Request};
use crate::ui::scene::{Go, Scene};
use crate::ui::widgets::{self, KeyHint};
use crate::versus::MatchReplay;

const GAP: f32 = 12.0;
/// How soon a menu that is left open notices the new day.
const DATE_CHECK: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Menu {
    header: Header,
    /// Read from the profile when first needed, and again after every game.
    doors: Option<Doors>,
    /// The door that was last opened, which has the focus on coming back.
    opened: usize,
    finder: Finder,
    gallery: Rc<RefCell<Gallery>>,
    reminder: Reminder,
}

/// The space between two rows of doors or cards.
fn gap(app: &App) -> f32 {
    if app.screen().is_small() { 8.0 } else { GAP }
}

/// Plays a file, or shows why it cannot be played.
pub(crate) fn open_file(path: PathBuf, app: &mut App) -> Go {
    if path.extension().is_some_and(|extension| extension == "replay") {
        return Viewer::open_file(&path, app);
    }
    if path.extension().is_some_and(|extension| extension == "match") {
        let replay = MatchReplay::load(app.host.home().storage(), &path);
        return Go::push_or_warn(replay.map(|replay| MatchViewer::new(replay, app)), app);
    }
    if let Ok(pack) = app.library.pack(&path) {
        return Go::push(Map::new(pack, false, app));
    }
    let origin = FileNames::of(path);
    match origin.load(&app.library) {
        Ok(variant) => Go::push(Play::new(app, Request::watching(variant, Some(origin)))),
        Err(report) => Go::push(Broken::new(origin, &report)),
    }
}

impl Menu {
    fn body(&mut self, ui: &mut Ui, height: f32, app: &mut App) -> Option<Go> {
        // Loading waits for the first frame, with which it would compete for the processor.
        if app.egui.cumulative_frame_nr() == 0 {
            app.egui.request_repaint();
            return None;
        }
        self.doors.take_if(|doors| doors.are_stale(app));
        ui.ctx().request_repaint_after(DATE_CHECK);
        let doors =
            self.doors.get_or_insert_with(|| Doors::read(&mut self.finder, &self.gallery, app));
        let top = ui.cursor().top();
        let backup = self.reminder.show(ui, app);
        let height = height - (ui.cursor().top() - top) - 1.0;
        let go = doors.show(ui, height, &mut self.opened, app);
        self.gallery.borrow_mut().prepare(app);
        go.or(backup)
    }
}

impl Scene for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let [top, room, foot] = widgets::frame(ui);
        let chosen = self.header.show(ui, top, app);
        let mut body = ui.new_child(UiBuilder::new().max_rect(room));
        let opened = widgets::scroll(&mut body, "doors", |ui| self.body(ui, room.height(), app));
        widgets::hints(
            ui.painter(),
            foot,
            &[
                KeyHint::new(&["←", "↑", "↓", "→"], app.tr("hint.choose")),
                KeyHint::new(&["Enter"], app.tr("hint.open")),
                KeyHint::new(
                    &[system_keys::full_screen_label(app.egui.os())],
                    app.tr("settings.fullscreen"),
                ),
            ],
        );
        chosen.or(opened).or_else(|| super::link::open_pasted(ui, app)).unwrap_or(Go::Stay)
    }

    fn resume(&mut self, _: &mut App) {
        (self.doors, self.reminder) = Default::default();
    }

    fn facts(&self) -> serde_json::Value {
        self.doors.as_ref().map(Doors::facts).into()
    }
}
