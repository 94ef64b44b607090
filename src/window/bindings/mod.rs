//! Which key does what in a game.

use std::collections::BTreeMap;

use super::input::{KeyCode, key_label, key_name, key_named};
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};

/// What the player has rebound: key names by action name.
pub(crate) type Rebound = BTreeMap<String, Vec<String>>;

/// Something that a key can do in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// An input of falling mode.
    Piece(Key),
    /// A step of the placement cursor, right and down.
    Cursor(i32, i32),
    Place,
    /// A step along the tray.
    Slot(i32),
    TurnShape,
    HoldShape,
    Undo,
    Hint,
    Rules,
    Retry,
    Pause,
}

/// An action, the name that settings and language files know it by, and its usual keys.
pub(crate) struct Binding {
    pub action: Action,
    pub name: &'static str,
    /// `None` for both modes.
    pub mode: Option<Mode>,
    usual: &'static [KeyCode],
}

const fn bind(
    action: Action,
    name: &'static str,
    mode: Option<Mode>,
    usual: &'static [KeyCode],
) -> Binding {
    Binding { action, name, mode, usual }
}

const FALLING: Option<Mode> = Some(Mode::Falling);
const PLACEMENT: Option<Mode> = Some(Mode::Placement);

#[rustfmt::skip]
pub(crate) const BINDINGS: [Binding; 23] = {
    use Action::*;
    use KeyCode::*;
    [
        bind(Piece(Key::Left),          "left",           FALLING,   &[ArrowLeft]),
        bind(Piece(Key::Right),         "right",          FALLING,   &[ArrowRight]),
        bind(Piece(Key::Down),          "soft_drop",      FALLING,   &[ArrowDown]),
        bind(Piece(Key::HardDrop),      "hard_drop",      FALLING,   &[Space]),
        bind(Piece(Key::Floor),         "floor",          FALLING,   &[KeyS]),
        bind(Piece(Key::Clockwise),     "turn_right",     FALLING,   &[ArrowUp, KeyX]),
        bind(Piece(Key::Anticlockwise), "turn_left",      FALLING,   &[KeyZ, ControlLeft]),
        bind(Piece(Key::Half),          "turn_half",      FALLING,   &[KeyA]),
        bind(Piece(Key::Hold),          "hold",           FALLING,   &[KeyC, ShiftLeft]),
        bind(Cursor(-1, 0),             "cursor_left",    PLACEMENT, &[ArrowLeft]),
        bind(Cursor(1, 0),              "cursor_right",   PLACEMENT, &[ArrowRight]),
        bind(Cursor(0, -1),             "cursor_up",      PLACEMENT, &[ArrowUp]),
        bind(Cursor(0, 1),              "cursor_down",    PLACEMENT, &[ArrowDown]),
        bind(Place,                     "place",          PLACEMENT, &[Enter, Space]),
        bind(Slot(1),                   "next_shape",     PLACEMENT, &[Tab, KeyE]),
        bind(Slot(-1),                  "previous_shape", PLACEMENT, &[KeyQ]),
        bind(TurnShape,                 "turn_shape",     PLACEMENT, &[KeyX]),
        bind(HoldShape,                 "hold_shape",     PLACEMENT, &[KeyC]),
        bind(Action::Undo,               "undo",           PLACEMENT, &[KeyU, Backspace]),
        bind(Hint,                      "hint",           None,      &[KeyH]),
        bind(Rules,                     "rules",          None,      &[F1]),
        bind(Retry,                     "retry",          None,      &[KeyR]),
        bind(Action::Pause,              "pause",          None,      &[Escape, KeyP]),
    ]
};

/// The keys of one game. No key has two actions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keymap(Vec<(KeyCode, Action)>);

impl Keymap {
    /// The player's own keys, then the variant's, then the usual ones.
    pub fn of(variant: &Variant, rebound: &Rebound) -> Keymap {
        Keymap::new(variant.mode(), &variant.rules().keys, rebound)
    }

    pub fn new(mode: Mode, own: &[(Key, Vec<String>)], rebound: &Rebound) -> Keymap {
        let codes = |names: &[String]| names.iter().filter_map(|name| key_named(name)).collect();
        let source = |binding: &Binding| -> (u8, Vec<KeyCode>) {
            let variants = own.iter().find(|(key, _)| Action::Piece(*key) == binding.action);
            match (rebound.get(binding.name), variants) {
                (Some(names), _) => (0, codes(names)),
                (None, Some((_, names))) => (1, codes(names)),
                (None, None) => (2, binding.usual.to_vec()),
            }
        };
        let in_mode =
            BINDINGS.iter().filter(|binding| binding.mode.is_none_or(|only| only == mode));
        let mut claims: Vec<_> = in_mode.map(|binding| (source(binding), binding.action)).collect();
        claims.sort_by_key(|((rank, _), _)| *rank);
        let mut keymap = Keymap::default();
        for ((_, codes), action) in claims {
            for code in codes {
                if keymap.action(code).is_none() {
                    keymap.0.push((code, action));
                }
            }
        }
        keymap
    }

    pub fn action(&self, code: KeyCode) -> Option<Action> {
        self.0.iter().find(|(key, _)| *key == code).map(|&(_, action)| action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = KeyCode> {
        self.0.iter().filter(move |(_, does)| *does == action).map(|&(key, _)| key)
    }

    /// The cap of an action's first key; empty if it has none.
    pub fn label(&self, action: Action) -> String {
        self.keys(action).next().map(key_label).unwrap_or_default()
    }
}

impl Binding {
    /// The keys that do this in a variant with no keys of its own.
    pub fn keys(&self, rebound: &Rebound) -> Vec<KeyCode> {
        let mode = self.mode.unwrap_or(Mode::Falling);
        Keymap::new(mode, &[], rebound).keys(self.action).collect()
    }

    /// Gives `code` to this action and takes it from any that it would clash with.
    /// If the action has that key already, it loses it.
    pub fn toggle(&self, code: KeyCode, rebound: &mut Rebound) {
        let mut keys = self.keys(rebound);
        if keys.contains(&code) {
            keys.retain(|key| *key != code);
        } else {
            keys.push(code);
            let clashes = |other: &&Binding| self.mode.zip(other.mode).is_none_or(|(a, b)| a == b);
            for other in BINDINGS.iter().filter(clashes) {
                if let Some(names) = rebound.get_mut(other.name) {
                    names.retain(|name| *name != key_name(code));
                }
            }
        }
        rebound.insert(self.name.to_owned(), keys.into_iter().map(key_name).collect());
    }
}

/// Every action or key in `rebound` that does not exist.
pub(crate) fn unknown_names(rebound: &Rebound) -> impl Iterator<Item = &String> {
    let actions = rebound.keys().filter(|name| BINDINGS.iter().all(|known| known.name != *name));
    actions.chain(rebound.values().flatten().filter(|name| key_named(name).is_none()))
}

#[cfg(test)]
mod tests;
