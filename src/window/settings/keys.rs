//! Rebinding keys.

use egui::{Align2, Sense, Ui};

use crate::variant::Mode;
use crate::window::app::App;
use crate::window::bindings::{BINDINGS, Binding};
use crate::window::input::{Input, KeyCode, key_label};
use crate::window::widgets::{self, Button};
use crate::window::{draw, fonts};

/// Keys that mean the same on every screen.
const RESERVED: [KeyCode; 3] = [KeyCode::Escape, KeyCode::F10, KeyCode::F11];

#[derive(Default)]
pub(super) struct KeysTab {
    /// The action that the next key goes to.
    listening: Option<&'static Binding>,
}

impl KeysTab {
    /// Gives a pressed key to the action that waits for one. Says whether one was waiting.
    pub fn listen(&mut self, app: &mut App) -> bool {
        let Some(binding) = self.listening else { return false };
        for input in &app.input {
            match *input {
                Input::Key { code, pressed: true, .. } if !RESERVED.contains(&code) => {
                    binding.toggle(code, &mut app.profile.settings.keys);
                }
                Input::Key { pressed: true, .. } | Input::FocusLost | Input::Pad { .. } => {}
                _ => continue,
            }
            self.listening = None;
            break;
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, mode: Mode, app: &mut App) {
        let colors = app.theme.colors;
        widgets::note(ui, &app.tr("settings.keys_about"));
        ui.add_space(6.0);
        let bindings =
            || BINDINGS.iter().filter(|binding| binding.mode.is_none_or(|only| only == mode));
        for binding in bindings() {
            let (room, row) =
                widgets::row(ui, &app.tr(&format!("action.{}", binding.name)), Sense::click());
            widgets::focus_by_default(&row);
            if row.clicked() {
                self.listening = Some(binding);
            }
            let (painter, keys) =
                (ui.painter().with_clip_rect(room), binding.keys(&app.settings().keys));
            let say = |key, color| {
                let at = (room.left_center(), Align2::LEFT_CENTER);
                draw::line(&painter, at, &app.tr(key), fonts::bold(14.0), color, room.width());
            };
            if self.listening.is_some_and(|waiting| waiting.action == binding.action) {
                say("settings.press", colors.accent);
            } else if keys.is_empty() {
                say("settings.unbound", colors.bad);
            } else {
                keys.into_iter().fold(room.left_center(), |left, key| {
                    widgets::keycap(&painter, left, &key_label(key), colors.text).right_center()
                        + egui::vec2(5.0, 0.0)
                });
            }
        }
        ui.add_space(8.0);
        if Button::new(app.tr("settings.reset")).small().clicked(ui) {
            bindings().for_each(|binding| _ = app.profile.settings.keys.remove(binding.name));
        }
    }
}
