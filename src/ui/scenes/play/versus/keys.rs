//! The page on which two players at one keyboard see and change their keys.

use egui::{Id, Ui};

use super::names;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, Binding};
use crate::ui::input::{Control, Input};
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::play::seat::allows;
use crate::ui::widgets::{self, Button};
use crate::variant::Variant;
use crate::variant::rules::Look;

pub(super) struct SideKeys {
    variant: Variant,
    /// The action and the side that the next key goes to, and its button.
    listening: Option<(&'static Binding, usize, Id)>,
}

impl SideKeys {
    pub fn new(variant: &Variant) -> SideKeys {
        SideKeys { variant: variant.clone(), listening: None }
    }

    /// Gives a key to the action that waits for one. The page gets no input meanwhile.
    fn listen(&mut self, ui: &Ui, app: &mut App) {
        let Some((binding, side, button)) = self.listening else { return };
        let pressed = app.input.iter().find_map(Input::press);
        if let Some(key @ Control::Key(_)) = pressed
            && !key.is_reserved()
        {
            binding.set_key_of(side, key, self.variant.mode(), &mut app.profile.settings.keys);
        }
        if pressed.is_some() || app.went_back() || ui.input(|input| input.pointer.any_pressed()) {
            self.listening = None;
        }
        ui.input_mut(|input| input.events.clear());
        ui.memory_mut(|memory| {
            memory.request_focus(button);
            memory.move_focus(egui::FocusDirection::None);
        });
    }

    fn has_use(&self, action: Action) -> bool {
        let supply = &self.variant.rules().supply;
        match action {
            Action::Piece(key) => allows(&self.variant, key),
            Action::TurnShape => supply.turn,
            Action::FlipShape => supply.flip,
            Action::HoldShape => supply.hold,
            _ => true,
        }
    }

    fn row(&mut self, ui: &mut Ui, binding: &'static Binding, app: &App) {
        ui.columns(3, |uis| {
            uis[0].add_space(7.0);
            uis[0].vertical(|ui| ui.label(app.tr(&format!("action.{}", binding.name))));
            for (side, ui) in uis[1..].iter_mut().enumerate() {
                let is_waiting = self
                    .listening
                    .is_some_and(|(it, of, _)| (it.action, of) == (binding.action, side));
                let label = match binding.key_of(side, &app.settings().keys) {
                    Some(key) if !is_waiting => key.label(),
                    _ => app.tr(if is_waiting { "match.press" } else { "settings.unbound" }),
                };
                let button = ui.add(Button::new(label).small().wide().selected(is_waiting));
                widgets::focus_by_default(&button);
                if button.clicked() {
                    self.listening = Some((binding, side, button.id));
                }
            }
        });
    }
}

impl Scene for SideKeys {
    fn name(&self) -> &'static str {
        "match keys"
    }

    fn look(&self) -> Look {
        self.variant.rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.listen(ui, app);
        let mode = self.variant.mode();
        let back = widgets::column_page(ui, app, &app.tr("match.keys"), |ui, app| {
            ui.columns(3, |uis| {
                for (side, ui) in uis[1..].iter_mut().enumerate() {
                    ui.vertical_centered(|ui| widgets::section(ui, &names::player(side, app)));
                }
            });
            for binding in Binding::of(mode).filter(|it| it.has_sides()) {
                if self.has_use(binding.action) {
                    self.row(ui, binding, app);
                }
            }
            widgets::note(ui, &app.tr("match.keys_about"));
            if Button::new(app.tr("settings.reset")).small().clicked(ui) {
                Binding::of(mode).for_each(|it| it.reset_sides(&mut app.profile.settings.keys));
            }
        });
        if back { Go::Back } else { Go::Stay }
    }
}
