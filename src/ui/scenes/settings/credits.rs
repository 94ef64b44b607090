//! The credits: the built-in fonts, whose licences ask that their notices go with every copy.

use egui::{Key, RichText, Ui, vec2};

use crate::ui::app::App;
use crate::ui::{fonts, widgets};

/// How far an arrow key scrolls, in points.
const STEP: f32 = 60.0;

pub(super) fn show(ui: &mut Ui, app: &App) {
    let up = widgets::presses(ui, Key::ArrowDown, Key::ArrowUp);
    ui.scroll_with_delta(vec2(0.0, STEP * up as f32));
    widgets::note(ui, &app.tr("settings.credits_about"));
    for (name, notice) in fonts::notices() {
        ui.add_space(12.0);
        ui.label(RichText::new(name).font(fonts::bold(17.0)));
        // A licence's own line breaks would leave a narrow screen ragged.
        for paragraph in notice.replace('\r', "").split("\n\n") {
            widgets::note(ui, &paragraph.trim().replace('\n', " "));
        }
    }
}
