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
    let mut command = widgets::escape(ui).then_some(escaped);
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
    let columns = if app.screen().short { 2 } else { 1 };
    widgets::dialog(ui, "pause", 60.0 + 200.0 * columns as f32, |ui| {
        widgets::title(ui, &app.tr("play.paused"));
        ui.add_space(4.0);
        for row in entries.chunks(columns) {
            ui.columns(row.len(), |uis| {
                for (ui, &(key, action, answer)) in uis.iter_mut().zip(row) {
                    let cap = action.map(|action| seat.keymap().label(action));
                    let button = Button::new(app.tr(key)).wide().key(cap.unwrap_or_default());
                    let is_main = action == Some(Action::Pause);
                    if (if is_main { button.primary() } else { button }).clicked(ui) {
                        command = Some(answer());
                    }
                }
            });
        }
    });
    command
}
