//! The tools as buttons: in the title bar, in a row by the game, and in the menu.

use egui::{Rect, Ui, vec2};

use super::{Practice, Tool};
use crate::ui::app::App;
use crate::ui::stage::chrome;
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{self, Form, INSET, Strips};
use crate::ui::widgets::{self, Button, Part};

/// The row of buttons by the game has as many of these as fit.
const IN_ROW: [Tool; 7] =
    [Tool::Undo, Tool::Redo, Tool::Restart, Tool::Paint, Tool::Queue, Tool::Gravity, Tool::Finesse];

const IN_MENU: [Tool; 9] = {
    use Tool::*;
    [Restart, Undo, Redo, NewPieces, StartHere, Paint, Queue, Copy, Paste]
};
const UNDER_MENU: [Tool; 3] = [Tool::TouchControls, Tool::Settings, Tool::Leave];

/// Takes the room for the row of buttons from the stage. A phone on its side has none to spare, and
/// an upright one has it at the top, away from the thumbs.
pub(super) fn take_row(strips: &mut Strips, app: &App) -> Option<Rect> {
    let height = app.screen().target(30.0);
    match strips.form {
        Form::Roomy => {
            let row = strips.take_controls(height);
            strips.stage.max.y -= 4.0;
            Some(row)
        }
        Form::Upright => {
            let row = strips.stage.with_max_y(strips.stage.top() + height);
            strips.stage.min.y = row.bottom() + 4.0;
            Some(row)
        }
        Form::Short => None,
    }
}

/// All of the `screen` that is not the title bar or the `row` of buttons.
pub(super) fn steering_area(screen: Rect, strips: &Strips, row: Option<Rect>) -> Rect {
    match row {
        Some(row) if row.top() < strips.stage.top() => screen.with_min_y(row.bottom()),
        Some(row) => screen.with_min_y(strips.bar.bottom()).with_max_y(row.top()),
        None => screen.with_min_y(strips.bar.bottom()),
    }
}

impl Practice {
    /// A tool's button. A narrow screen has no room for its key.
    pub(super) fn button(&self, tool: Tool, app: &App) -> Button {
        let is_on = tool == Tool::Gravity && self.has_gravity
            || tool == Tool::Finesse && self.trainer.is_some();
        let cap = if app.screen().narrow { String::new() } else { self.cap(tool) };
        let button = Button::new(app.tr(tool.text_key())).key(cap);
        button.enabled(self.can_use(tool)).selected(is_on)
    }

    /// Shows the title bar and the row of buttons, and returns the tool of one that was pressed.
    pub(super) fn show_bars(
        &self,
        ui: &mut Ui,
        (strips, row): (&Strips, Option<Rect>),
        app: &App,
    ) -> Option<Tool> {
        let [second, third] = match row {
            Some(_) => [(Tool::Rules, Icon::Question), (Tool::Hint, Icon::Bulb)],
            None => [(Tool::Redo, Icon::Turn(1.0)), (Tool::Undo, Icon::Turn(-1.0))],
        };
        let in_bar = [(Tool::Menu, Icon::Pause), second, third];
        let buttons = in_bar.map(|(tool, icon)| (app.tr(tool.text_key()), Some(icon)));
        let variant = self.seat.game().variant();
        let mut name = app.text.title(variant);
        if !self.has_gravity {
            name = app.tr_with("practice.weightless", &[("game", &name)]);
        }
        let shown = chrome::bar(ui, strips, (&app.tr("practice.title"), &name), &buttons, app);
        let mut pressed = shown.iter().position(|it| it.1).map(|index| in_bar[index].0);

        let Some(row) = row else { return pressed };
        let least = if app.screen().keys && !app.screen().narrow { 104.0 } else { 66.0 };
        let count = IN_ROW.len().min((row.width() / least) as usize);
        let rooms = layout::across(row.expand2(vec2(INSET, 0.0)), count);
        for (tool, room) in IN_ROW.into_iter().zip(rooms) {
            let room = room.shrink2(vec2(INSET, 0.0));
            if chrome::button(ui, room, tool.text_key(), self.button(tool, app).small()) {
                pressed = Some(tool);
            }
        }
        pressed
    }

    /// Shows the menu, which has every tool, and returns the one that was chosen.
    pub(super) fn show_menu(&self, ui: &Ui, app: &App) -> Option<Tool> {
        // A browser's Back has opened the menu, and must not go round in a circle.
        let mut chosen =
            widgets::escape(ui).then_some(if app.went_back() { Tool::Leave } else { Tool::Resume });
        widgets::dialog_with_foot(ui, "practice", 440.0, |ui, part| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            let (above, tools): (_, &[Tool]) = match part {
                Part::Body => (self.show_switches(ui, app), &IN_MENU),
                Part::Foot => {
                    let resume = self.button(Tool::Resume, app).key(self.cap(Tool::Menu));
                    let is_touched = self.seat.touch_controls(app).is_some();
                    let tools = if is_touched { &UNDER_MENU } else { &UNDER_MENU[1..] };
                    (resume.primary().wide().clicked(ui).then_some(Tool::Resume), tools)
                }
            };
            let pressed =
                widgets::buttons(ui, tools.iter().map(|&it| self.button(it, app).small()));
            chosen = chosen.or(above).or(pressed.map(|index| tools[index]));
        });
        chosen
    }

    /// The head of the menu.
    fn show_switches(&self, ui: &mut Ui, app: &App) -> Option<Tool> {
        widgets::title(ui, &app.tr("practice.title"));
        widgets::note(ui, &app.tr("practice.about"));
        let mut switch = |key, mut is_on| widgets::toggle(ui, &app.tr(key), &mut is_on).changed();
        let gravity = switch("practice.gravity", self.has_gravity).then_some(Tool::Gravity);
        gravity.or(switch("practice.trainer", self.trainer.is_some()).then_some(Tool::Finesse))
    }
}
