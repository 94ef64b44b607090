//! The scenes about past games: the daily's calendar, and the records with their statistics.

mod calendar;
mod records;

pub(crate) use calendar::CalendarScene;
pub(crate) use records::RecordsScene;

use crate::replay::Replay;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::scene::Go;

/// Does `open` with a game's replay, or says why there is none.
fn with_replay(record: &Record, app: &mut App, open: fn(&Replay, &mut App) -> Go) -> Go {
    if app.profile.replay_path(record).is_none() {
        app.toast(app.tr("records.pruned"));
    }
    app.profile.replay(record).map_or(Go::Stay, |replay| open(&replay, app))
}
