//! How a game opens: with which session, and in which phase.

use std::time::Duration;

use super::countdown;
use super::dialogs::Intro;
use super::phase::Phase;
use super::recorder::Recorder;
use crate::replay::Session;
use crate::store::Record;
use crate::ui::app::App;

/// The intro, if there is a save to offer or a day's earlier plays to show, and otherwise a new
/// game. `beat` is the length of each number of its countdown.
pub(super) fn intro_or_start(
    recorder: &mut Recorder,
    save: Option<Record>,
    beat: Duration,
    app: &mut App,
) -> (Session, Phase) {
    match Intro::new(save, recorder.day_so_far(app)) {
        Some(intro) => (recorder.backdrop(app), Phase::Intro(Box::new(intro))),
        None => (recorder.start(app), Phase::starting(&recorder.request().variant, beat)),
    }
}

/// The saved game if the player `continues` it. Otherwise it is given up for a new one.
pub(super) fn after_intro(
    recorder: &mut Recorder,
    save: Option<&Record>,
    continues: bool,
    app: &mut App,
) -> (Session, Phase) {
    match save.and_then(|save| app.profile.resume(save)) {
        Some(session) if continues => {
            return (session, Phase::continuing(&recorder.request().variant));
        }
        Some(mut session) => _ = app.profile.finish(&mut session),
        None => {}
    }
    (recorder.start(app), Phase::starting(&recorder.request().variant, countdown::SLOW))
}
