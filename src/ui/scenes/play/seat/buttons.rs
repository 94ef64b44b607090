//! The buttons by a placement game's tray, for the moves that a drag cannot make.

use egui::Ui;

use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::stage::live::LiveGame;
use crate::ui::stage::{Arrangement, chrome};
use crate::ui::widgets::Button;
use crate::variant::Mode;

/// The text key and the action of each button that the game has a use for.
pub(super) fn offered(live: &LiveGame) -> Vec<(&'static str, Action)> {
    let rules = live.game().variant().rules();
    let all = [
        (live.as_session().is_some_and(Session::allows_undo), "action.undo", Action::Undo),
        (rules.supply.turn, "action.turn_shape", Action::TurnShape),
        (rules.supply.flip, "action.flip_shape", Action::FlipShape),
        (rules.supply.lift, "action.lift_shape", Action::LiftShape),
        (rules.supply.hold, "action.hold_shape", Action::HoldShape),
    ];
    let offered = all.into_iter().filter(|&(allowed, ..)| allowed && rules.mode == Mode::Placement);
    offered.map(|(_, key, action)| (key, action)).collect()
}

/// Shows the buttons, and returns the action of the one pressed.
pub(super) fn show(
    ui: &mut Ui,
    view: &Arrangement,
    live: &LiveGame,
    is_playing: bool,
    app: &App,
) -> Option<Action> {
    let mut pressed = None;
    for ((key, action), &room) in offered(live).into_iter().zip(&view.buttons) {
        let has_use = match action {
            Action::Undo => live.as_session().is_some_and(Session::can_undo),
            Action::LiftShape => !live.game().lying().is_empty(),
            _ => true,
        };
        let button = Button::new(app.tr(key)).for_touch().enabled(is_playing && has_use);
        if chrome::button(ui, room, (key, room.left() as i32), button) {
            pressed = Some(action);
        }
    }
    pressed
}
