//! Turns a frame's keys and pad buttons into actions, and those of falling mode into moves.

use std::time::Instant;

use super::{Machine, Table};
use crate::game::Move;
use crate::variant::Mode;
use crate::variant::rules::Key;
use crate::window::app::App;
use crate::window::bindings::{Action, Keymap};
use crate::window::gamepad::{Context, PadAction};
use crate::window::input::{Input, KeyCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Down,
    Repeat,
    Up,
}

/// One use of an action's key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Act {
    pub action: Action,
    pub stroke: Stroke,
    /// `None` for a pad.
    key: Option<KeyCode>,
    at: Instant,
}

pub(crate) fn pad_context(mode: Mode) -> Context {
    match mode {
        Mode::Falling => Context::Falling,
        Mode::Placement => Context::Placement,
    }
}

/// What this frame's input asks for, in order.
pub(crate) fn acts(app: &App, keymap: &Keymap, mode: Mode) -> Vec<Act> {
    let stroke = |pressed| if pressed { Stroke::Down } else { Stroke::Up };
    let act = |input: &Input| {
        Some(match *input {
            Input::Key { code, pressed, at } => {
                Act { action: keymap.action(code)?, stroke: stroke(pressed), key: Some(code), at }
            }
            Input::Repeat(code) => Act {
                action: keymap.action(code)?,
                stroke: Stroke::Repeat,
                key: Some(code),
                at: app.now,
            },
            Input::Pad { event, at } => {
                let action = pad_action(event.action(pad_context(mode))?, mode)?;
                Act { action, stroke: stroke(event.pressed), key: None, at }
            }
            _ => return None,
        })
    };
    app.input.iter().filter_map(act).collect()
}

fn pad_action(action: PadAction, mode: Mode) -> Option<Action> {
    Some(match (action, mode) {
        (PadAction::Left, Mode::Falling) => Action::Piece(Key::Left),
        (PadAction::Right, Mode::Falling) => Action::Piece(Key::Right),
        (PadAction::TurnCw, Mode::Falling) => Action::Piece(Key::Clockwise),
        (PadAction::TurnCcw, _) => Action::Piece(Key::Anticlockwise),
        (PadAction::TurnHalf, _) => Action::Piece(Key::Half),
        (PadAction::SoftDrop, _) => Action::Piece(Key::Down),
        (PadAction::HardDrop, _) => Action::Piece(Key::HardDrop),
        (PadAction::Hold, _) => Action::Piece(Key::Hold),
        (PadAction::Left, _) => Action::Cursor(-1, 0),
        (PadAction::Right, _) => Action::Cursor(1, 0),
        (PadAction::Up, _) => Action::Cursor(0, -1),
        (PadAction::Down, _) => Action::Cursor(0, 1),
        (PadAction::TurnCw, _) => Action::TurnShape,
        (PadAction::Confirm, _) => Action::Place,
        (PadAction::Back, _) => Action::HoldShape,
        (PadAction::Previous, _) => Action::Slot(-1),
        (PadAction::Next, _) => Action::Slot(1),
        (PadAction::Hint, _) => Action::Hint,
        (PadAction::Undo, _) => Action::Undo,
        (PadAction::Pause, _) => Action::Pause,
        (PadAction::Restart, _) => return None,
    })
}

/// The keys that are steering a falling piece. Auto-shift is the game's, so repeats mean nothing,
/// and neither does a key that was down before the game began.
#[derive(Default)]
pub(crate) struct Steering {
    down: Vec<(Option<KeyCode>, Key)>,
}

impl Steering {
    /// Applies an act at the moment it happened.
    pub fn steer(&mut self, act: Act, table: &mut Table<impl Machine>, app: &App) {
        let Action::Piece(key) = act.action else { return };
        let was_down = self.is_down(key);
        self.note(act);
        // Where two keys do one thing, each press counts, and only the last release.
        let press = act.stroke == Stroke::Down;
        let release = was_down && (press || !self.is_down(key));
        for (due, input) in [(release, Move::Release(key)), (press, Move::Press(key))] {
            if due {
                table.advance(act.at, app);
                table.apply(input, app);
            }
        }
    }

    /// Remembers an act and tells the game nothing, as during a countdown.
    pub fn note(&mut self, act: Act) {
        match (act.action, act.stroke) {
            (Action::Piece(key), Stroke::Down) => self.down.push((act.key, key)),
            (Action::Piece(key), Stroke::Up) => self.down.retain(|&down| down != (act.key, key)),
            _ => {}
        }
    }

    /// Hands the game the sideways keys that were held through a countdown, and forgets the rest.
    pub fn begin(&mut self, table: &mut Table<impl Machine>, app: &App) {
        self.down.retain(|(_, key)| matches!(key, Key::Left | Key::Right));
        for &(_, key) in &self.down {
            table.apply(Move::Press(key), app);
        }
    }

    pub fn release_all(&mut self, table: &mut Table<impl Machine>, app: &App) {
        for (_, key) in self.down.drain(..) {
            table.apply(Move::Release(key), app);
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.down.iter().map(|&(_, key)| key)
    }

    fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|&(_, down)| down == key)
    }
}
