//! The pause before a dialog that the game opens by itself.

use std::time::Duration;

use egui::{Event, Key, Ui};
use web_time::Instant;

use crate::ui::app::App;
use crate::ui::input::bindings::{Action, Keymap};
use crate::ui::input::{Stroke, touches};
use crate::ui::stage::Stage;

/// The dialog waits this long, so that the board is seen and late key presses cannot answer it.
const DELAY: Duration = Duration::from_millis(1100);
/// It then waits until no move has been typed, and no finger has moved, for this long.
const QUIET: Duration = Duration::from_millis(600);

pub(super) struct Wait {
    until: Instant,
}

impl Wait {
    /// It begins once all `stages` are at rest.
    pub fn after(stages: &[&Stage], app: &App) -> Wait {
        let rest = stages.iter().map(|stage| stage.rest(app.now)).max();
        Wait { until: rest.unwrap_or(app.now) + DELAY }
    }

    /// For a dialog that the player has asked for.
    pub fn none(app: &App) -> Wait {
        Wait { until: app.now }
    }

    /// How long the dialog has been due; `None` while it must wait. Call it in every frame.
    pub fn poll(&mut self, ui: &Ui, keymaps: &[&Keymap], app: &App) -> Option<Duration> {
        if app.now >= self.until {
            // Space drops or places a shape, so however late it comes it presses no button.
            let is_space = |event: &Event| matches!(event, Event::Key { key: Key::Space, .. });
            ui.input_mut(|input| input.events.retain(|event| !is_space(event)));
            return Some(app.now - self.until);
        }
        let mut inputs = keymaps.iter().flat_map(|it| it.action_inputs(&app.input, app.now));
        let is_typed = inputs.any(|it| it.stroke != Stroke::Up && is_move(it.action));
        if is_typed || !touches::of_frame(ui.ctx()).is_empty() {
            self.until = self.until.max(app.now + QUIET);
        }
        ui.ctx().request_repaint_after(self.until - app.now);
        None
    }
}

fn is_move(action: Action) -> bool {
    matches!(action, Action::Piece(_) | Action::Cursor(..) | Action::Place)
}
