//! Rebinding keys and buttons.

use egui::{Align2, Painter, Rect, Sense, Ui, vec2};

use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::input::bindings::{Binding, Keymap};
use crate::ui::input::{Control, Device, Input};
use crate::ui::stage::draw;
use crate::ui::widgets::{self, Button};
use crate::variant::Mode;

#[derive(Default)]
pub(super) struct KeysTab {
    /// The action that the next press goes to, and its row.
    listening: Option<(&'static Binding, Mode, egui::Id)>,
    /// The device whose keys or buttons are shown.
    device: Device,
}

impl KeysTab {
    /// Gives a press to the action that waits for one. Says whether one was waiting.
    pub fn listen(&mut self, ui: &Ui, app: &mut App) -> bool {
        self.device.follow(&app.input);
        let Some((binding, mode, row)) = self.listening else { return false };
        // egui has already dropped the focus if the press was Escape.
        ui.memory_mut(|memory| memory.request_focus(row));
        let pressed = app.input.iter().find_map(Input::press);
        if let Some(control) = pressed.filter(|control| !control.is_reserved()) {
            binding.toggle(control, mode, &mut app.profile.settings.keys, app.egui.os());
        }
        let clicked = ui.input(|input| input.pointer.any_pressed());
        if pressed.is_some() || clicked || app.went_back() || app.input.contains(&Input::FocusLost)
        {
            self.listening = None;
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, mode: Mode, app: &mut App) {
        widgets::note(ui, &app.tr("settings.keys_about"));
        ui.add_space(6.0);
        let keymap = Keymap::new(mode, &[], &app.settings().keys, app.egui.os());
        for binding in Binding::of(mode) {
            let name = app.tr(&format!("action.{}", binding.name));
            let (room, row) = widgets::row(ui, &name, Sense::click());
            widgets::focus_by_default(&row);
            if row.clicked() {
                self.listening = Some((binding, mode, row.id));
            }
            let is_waiting = self.listening.is_some_and(|(.., id)| id == row.id);
            let controls = keymap.controls(binding.action, self.device);
            caps(&ui.painter().with_clip_rect(room), room, controls, is_waiting, app);
        }
        ui.add_space(8.0);
        if Button::new(app.tr("settings.reset")).small().clicked(ui) {
            Binding::of(mode).for_each(|binding| binding.reset(&mut app.profile.settings.keys));
        }
    }
}

/// The labels of an action's keys. They stay while it waits for a press, since pressing one removes it.
fn caps(
    painter: &Painter,
    room: Rect,
    controls: impl Iterator<Item = Control>,
    is_waiting: bool,
    app: &App,
) {
    let colors = app.theme.colors;
    let end = controls.fold(room.left_center(), |left, control| {
        widgets::keycap(painter, left, &control.label(), colors.text).right_center()
            + vec2(5.0, 0.0)
    });
    let (words, color) = if is_waiting {
        (app.tr("settings.press"), colors.accent)
    } else if end == room.left_center() {
        (app.tr("settings.unbound"), colors.muted)
    } else {
        return;
    };
    let at = (end, Align2::LEFT_CENTER);
    draw::line(painter, at, &words, fonts::bold(14.0), color, room.right() - end.x);
}
