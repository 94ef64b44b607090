//! The top of the menu: the logo, and buttons for the other scenes or else one that lists them.

use egui::{Align, Layout, Rect, Ui, UiBuilder};

use super::logo;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::backup::Backup;
use crate::ui::scenes::editor::Editor;
use crate::ui::scenes::history::{CalendarScene, RecordsScene};
use crate::ui::scenes::settings::SettingsScene;
use crate::ui::widgets::{self, Button};

const GAP: f32 = 2.0;
/// The room that the logo needs alone, and with the name.
const MARK: f32 = 56.0;
const NAMED: f32 = 176.0;

/// Where a button leads.
type Open = fn(&mut App) -> Go;

/// Each button's text key and what it opens, from left to right.
fn destinations(app: &App) -> [(&'static str, Open); 6] {
    [
        ("link.open", |app| {
            app.host.paste_link();
            Go::Stay
        }),
        ("menu.calendar", |app| Go::push(CalendarScene::new(app))),
        ("records.title", |app| Go::push(RecordsScene::new(app))),
        ("menu.editor", |app| Go::push(Editor::new(app, None))),
        ("menu.settings", |_| Go::push(SettingsScene::default())),
        match app.host.browser() {
            Some(_) => ("backup.title", |_| Go::push(Backup::default())),
            None => ("menu.quit", |_| Go::Quit),
        },
    ]
}

#[derive(Default)]
pub(super) struct Header {
    is_listing: bool,
}

impl Header {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, app: &mut App) -> Option<Go> {
        let destinations = destinations(app);
        let buttons = || destinations.iter().map(|(key, _)| Button::new(app.tr(key)));
        let layout = Layout::right_to_left(Align::Center);
        let mut bar = ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
        bar.spacing_mut().item_spacing.x = GAP;
        let width = |button: Button| app.screen().target(button.small().natural_width(ui)) + GAP;

        let mut chosen = None;
        if app.screen().narrow || buttons().map(width).sum::<f32>() + MARK > room.width() {
            self.is_listing |= Button::new(app.tr("menu.more")).small().clicked(&mut bar);
        } else {
            self.is_listing = false;
            for (index, button) in buttons().enumerate().rev() {
                chosen = chosen.or(button.small().quiet().clicked(&mut bar).then_some(index));
            }
        }
        logo::paint(ui.painter(), &app.theme, room.left_center(), bar.available_width() > NAMED);
        if self.is_listing {
            chosen = self.list(ui, buttons(), app);
        }
        chosen.map(|index| destinations[index].1(app))
    }

    /// Shows the buttons in a dialog, and returns the one that was chosen.
    fn list(&mut self, ui: &Ui, buttons: impl Iterator<Item = Button>, app: &App) -> Option<usize> {
        let (chosen, back) = widgets::dialog(ui, "more", 320.0, |ui| {
            widgets::title(ui, &app.tr("menu.more"));
            let chosen = if app.screen().short {
                widgets::buttons(ui, buttons)
            } else {
                let pressed: Vec<_> = buttons.map(|it| it.wide().clicked(ui)).collect();
                pressed.iter().position(|&pressed| pressed)
            };
            let back = ui.add(Button::new(app.tr("back")).key("Esc").quiet().wide());
            widgets::focus_by_default(&back);
            (chosen, back.clicked())
        });
        if chosen.is_some() || back || widgets::escape(ui) {
            self.is_listing = false;
            ui.ctx().request_repaint();
        }
        chosen
    }
}
