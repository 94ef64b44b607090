//! What the player can ask of the room, and the keys, buttons and menu that ask it.

use egui::{Rect, Ui};

use super::Practice;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::input::{Control, KeyCode};
use crate::ui::stage::chrome;
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{self, Form, INSET, Strips};
use crate::ui::widgets::{self, Button, Part};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Undo,
    Redo,
    Restart,
    /// Restart, and draw afresh all the pieces that the player has not chosen.
    NewPieces,
    StartHere,
    Paint,
    Queue,
    Gravity,
    Finesse,
    Copy,
    Paste,
    Hint,
    Rules,
    Settings,
    TouchControls,
    Menu,
    /// Close whatever is over the game.
    Resume,
    Leave,
}

/// The keys of the room's own. A key that the game has a use for is left to the game.
const KEYS: [(KeyCode, Tool); 9] = [
    (KeyCode::KeyU, Tool::Undo),
    (KeyCode::Backspace, Tool::Undo),
    (KeyCode::KeyY, Tool::Redo),
    (KeyCode::KeyN, Tool::NewPieces),
    (KeyCode::KeyM, Tool::StartHere),
    (KeyCode::KeyB, Tool::Paint),
    (KeyCode::KeyQ, Tool::Queue),
    (KeyCode::KeyG, Tool::Gravity),
    (KeyCode::KeyF, Tool::Finesse),
];

/// The tools that every game has, and that the player may have rebound.
const ACTIONS: [(Action, Tool); 4] = [
    (Action::Retry, Tool::Restart),
    (Action::Hint, Tool::Hint),
    (Action::Rules, Tool::Rules),
    (Action::Pause, Tool::Menu),
];

/// The row of buttons by the game has as many of these as fit.
const IN_ROW: [Tool; 7] =
    [Tool::Undo, Tool::Redo, Tool::Restart, Tool::Paint, Tool::Queue, Tool::Gravity, Tool::Finesse];

impl Tool {
    fn text_key(self) -> &'static str {
        match self {
            Tool::Undo => "action.undo",
            Tool::Redo => "practice.redo",
            Tool::Restart => "action.retry",
            Tool::NewPieces => "practice.new_pieces",
            Tool::StartHere => "practice.start_here",
            Tool::Paint => "practice.paint",
            Tool::Queue => "practice.queue",
            Tool::Gravity => "practice.gravity",
            Tool::Finesse => "practice.finesse",
            Tool::Copy => "practice.copy",
            Tool::Paste => "practice.paste",
            Tool::Hint => "action.hint",
            Tool::Rules => "action.rules",
            Tool::Settings => "menu.settings",
            Tool::TouchControls => "settings.touch_controls",
            Tool::Menu => "practice.menu",
            Tool::Resume => "play.resume",
            Tool::Leave => "play.leave",
        }
    }
}

/// Takes the room for the row of buttons from the stage. A phone on its side has none to spare, and
/// an upright one has it at the top, away from the thumbs.
pub(super) fn take_row(strips: &mut Strips, app: &App) -> Option<Rect> {
    let height = app.screen().target(30.0);
    match strips.form {
        Form::Roomy => Some(strips.take_controls(height)),
        Form::Upright => {
            let row = strips.stage.with_max_y(strips.stage.top() + height);
            strips.stage.min.y = row.bottom() + 4.0;
            Some(row)
        }
        Form::Short => None,
    }
}

impl Practice {
    /// The tool that a key or a gamepad's button stands for.
    pub(super) fn tool_of(&self, control: Control) -> Option<Tool> {
        match self.seat.keymap().action(control) {
            Some(action) => ACTIONS.iter().find(|it| it.0 == action).map(|it| it.1),
            None => KEYS.iter().find(|it| Control::Key(it.0) == control).map(|it| it.1),
        }
    }

    /// The cap of a tool's key; empty if it has none.
    fn cap(&self, tool: Tool) -> String {
        let action =
            ACTIONS.iter().find(|it| it.1 == tool).map(|it| self.seat.keymap().label(it.0));
        let mut own = KEYS.iter().map(|it| Control::Key(it.0));
        let own = own.find(|&key| self.tool_of(key) == Some(tool)).map(Control::label);
        action.or(own).unwrap_or_default()
    }

    /// Whether a tool would do anything.
    pub(super) fn can_use(&self, tool: Tool) -> bool {
        match tool {
            Tool::Undo => self.history.can_undo(),
            Tool::Redo => self.history.can_redo(),
            Tool::Hint => !self.seat.game().is_over(),
            _ => true,
        }
    }

    pub(super) fn button(&self, tool: Tool, app: &App) -> Button {
        let is_on = tool == Tool::Gravity && self.has_gravity
            || tool == Tool::Finesse && self.trainer.is_some();
        let button = Button::new(app.tr(tool.text_key())).key(self.cap(tool));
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
        let name = app.text.title(variant);
        let shown = chrome::bar(ui, strips, (&app.tr("practice.title"), &name), &buttons, app);
        let mut pressed = shown.iter().position(|it| it.1).map(|index| in_bar[index].0);

        let Some(row) = row else { return pressed };
        let least = if app.screen().keys { 104.0 } else { 66.0 };
        let count = IN_ROW.len().min((row.width() / least) as usize);
        let rooms = layout::across(row.expand2(egui::vec2(INSET, 0.0)), count);
        for (tool, room) in IN_ROW.into_iter().zip(rooms) {
            let room = room.shrink2(egui::vec2(INSET, 0.0));
            if chrome::button(ui, room, tool.text_key(), self.button(tool, app).small()) {
                pressed = Some(tool);
            }
        }
        pressed
    }

    /// Shows the menu, which has every tool, and returns the one that was chosen.
    pub(super) fn show_menu(&self, ui: &Ui, app: &App) -> Option<Tool> {
        use Tool::*;
        // A browser's Back has opened the menu, and must not go round in a circle.
        let mut chosen =
            widgets::escape(ui).then_some(if app.went_back() { Leave } else { Resume });
        widgets::dialog_with_foot(ui, "practice", 440.0, |ui, part| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
            let mut tools = match part {
                Part::Body => {
                    vec![Undo, Redo, Restart, NewPieces, StartHere, Paint, Queue, Copy, Paste]
                }
                Part::Foot => vec![Settings, Leave],
            };
            if matches!(part, Part::Body) {
                widgets::title(ui, &app.tr("practice.title"));
                widgets::note(ui, &app.tr("practice.about"));
                for (tool, key, mut is_on) in [
                    (Gravity, "practice.gravity", self.has_gravity),
                    (Finesse, "practice.trainer", self.trainer.is_some()),
                ] {
                    chosen = chosen.or(widgets::toggle(ui, &app.tr(key), &mut is_on)
                        .changed()
                        .then_some(tool));
                }
                tools.extend(self.seat.touch_controls(app).map(|_| TouchControls));
            } else if self.button(Resume, app).key(self.cap(Menu)).primary().wide().clicked(ui) {
                chosen = Some(Resume);
            }
            let pressed =
                widgets::buttons(ui, tools.iter().map(|&it| self.button(it, app).small()));
            chosen = chosen.or(pressed.map(|index| tools[index]));
        });
        chosen
    }
}
