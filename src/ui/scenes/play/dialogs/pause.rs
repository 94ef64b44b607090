//! The menu of a paused game.

use egui::Ui;

use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::request::Request;
use crate::ui::scene::Go;
use crate::ui::scenes::play::command::Command;
use crate::ui::scenes::play::seat::Seat;
use crate::ui::scenes::settings::SettingsScene;
use crate::ui::widgets::{self, Button};

/// A button's text key, the action whose key does the same, and its command.
type Entry<'a> = (&'a str, Option<Action>, fn() -> Command);

/// Shows the menu. `leave_key` is the text key of the button that leaves the game.
pub(in crate::ui::scenes::play) fn pause(
    ui: &Ui,
    request: &Request,
    seat: &Seat,
    leave_key: &str,
    app: &App,
) -> Option<Command> {
    // A browser's Back has paused the game, and must not go round in a circle.
    let escaped = if app.went_back() { Command::Go(Go::Back) } else { Command::Resume };
    let command = widgets::escape(ui).then_some(escaped);
    let mut entries: Vec<Entry<'_>> = vec![
        ("play.resume", Some(Action::Pause), || Command::Resume),
        ("action.retry", Some(Action::Retry), || Command::Retry),
        ("action.rules", Some(Action::Rules), || Command::Rules),
        ("menu.settings", None, || Command::Go(Go::push(SettingsScene::default()))),
        (leave_key, None, || Command::Go(Go::Back)),
    ];
    if seat.touch_controls(app).is_some() {
        entries.insert(3, ("settings.touch_controls", None, || Command::ChooseControls));
    }
    if seat.session().has_reached_target() {
        entries.insert(1, ("daily.finish", None, || Command::Finish));
    } else if request.rival.is_some() && seat.game().turns() > 0 {
        entries.insert(1, ("link.finish", None, || Command::Finish));
    }
    let button = |&(key, action, _): &Entry<'_>| {
        let cap = action.map(|action| seat.keymap().label(action));
        Button::new(app.tr(key)).key(cap.unwrap_or_default())
    };
    let pressed = widgets::menu(ui, &app.tr("play.paused"), entries.iter().map(button).collect());
    pressed.map(|index| entries[index].2()).or(command)
}
