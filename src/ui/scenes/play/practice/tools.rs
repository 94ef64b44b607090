//! What the player can ask of the room, the keys that ask it, and what each tool does.

use egui::Ui;

use super::history::History;
use super::queue::QueueForm;
use super::trainer::Trainer;
use super::{Phase, Practice, clipboard};
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::input::{Control, Device, Input, KeyCode};
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::rules::RulesPage;
use crate::ui::scenes::settings::SettingsScene;
use crate::ui::sound::Cue;
use crate::ui::stage::layout;
use crate::ui::widgets;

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

impl Tool {
    pub fn text_key(self) -> &'static str {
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

impl Practice {
    /// The tool that a key or a gamepad's button stands for.
    fn tool_of(&self, control: Control) -> Option<Tool> {
        match self.seat.keymap().action(control) {
            Some(action) => ACTIONS.iter().find(|it| it.0 == action).map(|it| it.1),
            None => KEYS.iter().find(|it| Control::Key(it.0) == control).map(|it| it.1),
        }
    }

    /// The cap of a tool's key; empty if it has none.
    pub(super) fn cap(&self, tool: Tool) -> String {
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

    /// The tool that this frame's keys ask for, or that the player's absence does.
    pub(super) fn keyed_tool(&mut self, ui: &Ui, app: &App) -> Option<Tool> {
        let form = layout::strips(ui.max_rect(), app.screen().keys).form;
        let is_interrupted = self.seat.is_interrupted(form, app);
        // Over the game, a gamepad's buttons work the dialog.
        let counts = |control: &Control| self.takes_pad() || control.device() == Device::Keyboard;
        let presses = app.input.iter().filter_map(Input::press).filter(counts);
        let keyed = presses.filter_map(|control| self.tool_of(control)).next();
        // In play, Ctrl and C are a turn and a hold.
        let copy =
            ui.input(|input| input.events.contains(&egui::Event::Copy)).then_some(Tool::Copy);
        match self.phase {
            Phase::Playing if self.seat.must_choose_controls(app) => Some(Tool::TouchControls),
            Phase::Playing => {
                let is_away = is_interrupted || self.seat.has_stalled(app);
                if is_away {
                    self.seat.halt(app);
                }
                keyed.or((app.went_back() || is_away && self.has_gravity).then_some(Tool::Menu))
            }
            Phase::Menu => {
                copy.or(keyed.map(|it| if it == Tool::Menu { Tool::Resume } else { it }))
            }
            Phase::Painting => copy.or(keyed.and_then(|tool| match tool {
                Tool::Undo | Tool::Redo => Some(tool),
                Tool::Paint => Some(Tool::Resume),
                _ => None,
            })),
            Phase::Queueing(_) | Phase::Choosing => None,
        }
    }

    pub(super) fn run(&mut self, tool: Tool, ui: &Ui, app: &mut App) -> Go {
        self.awaits_paste = tool == Tool::Paste;
        ui.ctx().request_repaint();
        match tool {
            _ if !self.can_use(tool) => app.play(Cue::Refuse),
            Tool::Undo => self.travel(History::undo, app),
            Tool::Redo => self.travel(History::redo, app),
            Tool::Restart => self.travel(History::restart, app),
            Tool::NewPieces => {
                self.history.restart();
                self.deal_queue(self.history.present().clone(), app);
            }
            Tool::StartHere => {
                self.history.start_here();
                app.toast(app.tr("practice.started_here"));
            }
            Tool::Gravity => {
                self.has_gravity ^= true;
                self.deal_again(app);
            }
            Tool::Finesse => self.trainer = self.trainer.is_none().then(Trainer::default),
            Tool::Copy => widgets::copy(ui, clipboard::write(self.history.present()), app),
            Tool::Paste => app.host.paste_link(),
            Tool::Hint => {
                self.seat.ask_for_hint(app);
                self.phase = Phase::Playing;
            }
            Tool::Paint => {
                self.easel.is_key_down = false;
                self.halt(Phase::Painting, app);
            }
            Tool::Queue => self.halt(Phase::Queueing(QueueForm::new(&self.queue)), app),
            Tool::TouchControls => self.halt(Phase::Choosing, app),
            Tool::Menu => self.halt(Phase::Menu, app),
            Tool::Resume => {
                if matches!(std::mem::replace(&mut self.phase, Phase::Playing), Phase::Painting) {
                    self.travel(History::end_stroke, app);
                }
            }
            Tool::Rules => return Go::push(RulesPage::of(self.seat.game())),
            Tool::Settings => return Go::push(SettingsScene::default()),
            Tool::Leave => return Go::Back,
        }
        Go::Stay
    }
}
