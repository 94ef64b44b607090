//! The scenes that look back: the daily's calendar, the records, and the replay viewer.

mod calendar;
mod records;
mod viewer;

pub(super) use calendar::CalendarScene;
use egui::{Key, Ui};
pub(super) use records::RecordsScene;
pub(crate) use viewer::Viewer;

use super::app::App;
use super::scene::Go;
use crate::profile::Record;

/// How many more times `more` was pressed in this frame than `less`. A gamepad sends these too.
fn presses(ui: &Ui, less: Key, more: Key) -> i32 {
    ui.input(|input| input.num_presses(more) as i32 - input.num_presses(less) as i32)
}

fn is_confirmed(ui: &Ui) -> bool {
    ui.input(|input| {
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        input.events.iter().any(is_enter)
    })
}

/// Opens a game's replay, or says why there is none.
fn watch(record: &Record, app: &mut App) -> Go {
    if app.profile.replay_path(record).is_none() {
        app.toast(app.tr("records.pruned"));
    }
    app.profile.replay(record).map_or(Go::Stay, |replay| Viewer::open(&replay, app))
}
