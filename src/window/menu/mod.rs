//! The first screen.

use egui::Ui;

use super::app::App;
use super::scene::{Go, Scene};
use super::widgets::{self, Button};

#[derive(Default)]
pub(crate) struct Menu;

impl Scene for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let mut quit = false;
        let back = widgets::page(ui, app, "Gridlark", &[], |ui, app| {
            quit = Button::new(app.tr("menu.quit")).primary().clicked(ui);
        });
        if quit || back { Go::Back } else { Go::Stay }
    }
}
