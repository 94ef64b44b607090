//! The settings. Each takes effect as it is changed.

mod credits;
mod forms;
mod keys;
mod try_out;

use egui::{Ui, UiBuilder, vec2};

use self::keys::KeysTab;
use self::try_out::TryOut;
use crate::ui::app::App;
use crate::ui::scene::{Go, Scene};
use crate::ui::widgets::{self, KeyHint};
use crate::variant::Mode;

/// The height of the board and its button, where they are under the form.
const BOARD: f32 = 260.0;
/// The height under the form of handling in which its chosen row is explained.
const ABOUT: f32 = 58.0;

#[derive(Clone, Copy)]
enum Tab {
    General,
    Handling,
    Keys(Mode),
    Credits,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::General, "settings.general"),
    (Tab::Handling, "settings.handling"),
    (Tab::Keys(Mode::Falling), "settings.falling_keys"),
    (Tab::Keys(Mode::Placement), "settings.placement_keys"),
    (Tab::Credits, "settings.credits"),
];

#[derive(Default)]
pub(crate) struct SettingsScene {
    tab: usize,
    keys: KeysTab,
    try_out: TryOut,
}

impl SettingsScene {
    /// The form, with the board beside it, or under it on a narrow screen.
    fn body(&mut self, ui: &mut Ui, app: &mut App) {
        let (room, (tab, name)) = (ui.available_rect_before_wrap(), TABS[self.tab]);
        if app.screen().narrow {
            return widgets::scroll(ui, name, |ui| {
                self.form(ui, app);
                if !matches!(tab, Tab::Credits) {
                    let (_, board) = ui.allocate_space(vec2(room.width(), BOARD));
                    self.try_out.show(ui, board, app);
                }
            });
        }
        let (form, board) =
            room.split_left_right_at_x(room.right() - (room.width() * 0.3).min(300.0));
        let explains = matches!(tab, Tab::Handling) && !app.screen().for_fingers;
        let (form, foot) =
            form.split_top_bottom_at_y(form.bottom() - if explains { ABOUT } else { 0.0 });
        let mut child = |rect| ui.new_child(UiBuilder::new().max_rect(rect));
        if let Some(about) = widgets::scroll(&mut child(form), name, |ui| self.form(ui, app)) {
            widgets::note(&mut child(foot.shrink2(vec2(14.0, 6.0))), &about);
        }
        self.try_out.show(ui, board.with_min_x(board.left() + 16.0), app);
    }

    /// Returns any words to show under it.
    fn form(&mut self, ui: &mut Ui, app: &mut App) -> Option<String> {
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            match TABS[self.tab].0 {
                Tab::General => forms::general(ui, app),
                Tab::Handling => return forms::handling(ui, app),
                Tab::Keys(mode) => self.keys.show(ui, mode, app),
                Tab::Credits => credits::show(ui, app),
            }
            None
        })
    }
}

impl Scene for SettingsScene {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        // While one of these has the keyboard, no key may also work the form.
        let captured = self.keys.listen(ui, app) | self.try_out.listen(ui, app);
        if captured {
            ui.input_mut(|input| {
                input.events.retain(|event| !matches!(event, egui::Event::Key { .. }))
            });
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            ui.ctx().request_repaint_after_secs(0.25);
        }
        let hints = self.try_out.hints(app).unwrap_or_else(|| {
            let choose = KeyHint::new(&["↑", "↓"], app.tr("hint.choose"));
            let mut hints = match TABS[self.tab].0 {
                Tab::Credits => vec![KeyHint::new(&["↑", "↓"], app.tr("hint.scroll"))],
                Tab::Keys(_) => vec![choose, KeyHint::new(&["Enter"], app.tr("hint.rebind"))],
                _ => vec![choose, KeyHint::new(&["←", "→"], app.tr("hint.change"))],
            };
            hints.push(KeyHint::new(&["PgUp", "PgDn"], app.tr("hint.tabs")));
            hints
        });
        let back = widgets::page(ui, app, &app.tr("menu.settings"), &hints, |ui, app| {
            widgets::tabs(ui, &mut self.tab, &TABS.map(|(_, key)| app.tr(key)));
            self.body(ui, app);
        });
        if back { Go::Back } else { Go::Stay }
    }

    fn takes_pad(&self) -> bool {
        self.try_out.is_on()
    }

    fn facts(&self) -> serde_json::Value {
        self.try_out.facts()
    }
}
