//! The scenes that look back: the daily's calendar and the records.

mod calendar;
mod records;

pub(super) use calendar::CalendarScene;
pub(super) use records::RecordsScene;

use super::app::App;
use super::scene::Go;
use super::viewer::Viewer;
use crate::profile::Record;

/// Opens a game's replay, or says why there is none.
fn watch(record: &Record, app: &mut App) -> Go {
    if app.profile.replay_path(record).is_none() {
        app.toast(app.tr("records.pruned"));
    }
    app.profile.replay(record).map_or(Go::Stay, |replay| Viewer::open(&replay, app))
}
