//! How a game went: why it ended, and its result beside the personal best.

use std::time::Duration;

use egui::{RichText, Ui};

use super::daily::{self, praise};
use crate::game::{Ending, Game};
use crate::replay::Session;
use crate::store::{Finish, Recap};
use crate::ui::app::App;
use crate::ui::{fonts, text, widgets};

/// The headline of a game that is no daily.
pub(super) fn of_game(ui: &mut Ui, session: &Session, finish: &Finish, app: &App) {
    let ending = session.game().cause_of_end();
    let title = ending.map(|ending| app.text.ending(ending));
    widgets::title(ui, &title.map_or_else(|| app.tr("results.finished"), |[title, _]| title));
    cause(ui, session.game(), app);
    result(ui, session, app);
    match &finish.previous_best {
        _ if session.is_assisted() => _ = widgets::note(ui, &app.tr("play.assisted")),
        _ if session.head.has_chosen_seed() => _ = widgets::note(ui, &app.tr("records.not_a_best")),
        Some(best) if !finish.new_best => _ = widgets::note(ui, &app.text.your_best(best)),
        _ => new_best(ui, finish, app),
    }
}

/// The headline of a daily, and its story. They have been on show for `age`.
pub(super) fn of_daily(
    ui: &mut Ui,
    (session, finish): (&Session, &Finish),
    recap: &Recap,
    age: Duration,
    app: &App,
) {
    let has_reached = recap.story.to_target.is_some();
    let title = match has_reached {
        true if recap.is_puzzle() => "results.solved",
        true => "results.reached",
        false => "level.lost",
    };
    widgets::title(ui, &app.tr(title));
    if !has_reached {
        cause(ui, session.game(), app);
    }
    result(ui, session, app);
    // A solved puzzle's result is its moves, which is all that its outcome would say.
    if text::result_key(session.game()) != "figure.moves" {
        ui.label(RichText::new(app.text.daily_outcome(recap)).font(fonts::bold(15.0)));
    }
    ui.add_space(3.0);
    if recap.standing.check_mark {
        // A game that its target ends has had no other moment for this.
        if session.game().ending() == Some(Ending::Won) && !app.screen().short {
            daily::week(ui, recap, age, app);
        }
        praise(ui, app.tr("link.check_mark"), app);
    }
    daily::caveat(ui, recap, app);
    new_best(ui, finish, app);
    daily::story(ui, recap, age, app);
}

/// Why a game ended, unless it was won: that goes without saying.
fn cause(ui: &mut Ui, game: &Game, app: &App) {
    if let Some(ending) = game.cause_of_end().filter(|&ending| ending != Ending::Won) {
        widgets::note(ui, &app.text.ending(ending)[1]);
    }
}

fn result(ui: &mut Ui, session: &Session, app: &App) {
    if has_result(session.game()) {
        let result = app.text.result(session.head.rank, &session.standing());
        let size = if app.screen().short { 34.0 } else { 46.0 };
        ui.label(RichText::new(result).font(fonts::bold(size)).color(app.theme.colors.accent));
    }
}

fn new_best(ui: &mut Ui, finish: &Finish, app: &App) {
    if let Some(best) = finish.previous_best.as_ref().filter(|_| finish.new_best) {
        praise(ui, app.tr_with("results.new_best", &[("best", &app.text.result_of(best))]), app);
    }
}

/// Whether the figure that ranks a game says anything, as the score does not where nothing scores.
pub(super) fn has_result(game: &Game) -> bool {
    text::result_key(game) != "figure.score" || !game.variant().rules().scoring.is_empty()
}
