//! The actions of falling mode, and the `keys` that a variant gives them by default.

use super::checker::Checker;
use crate::document::Node;

/// Key codes besides the letters, digits and number pad. Each names a physical position.
const NAMED_CODES: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Backspace ShiftLeft ShiftRight \
    ControlLeft ControlRight AltLeft AltRight CapsLock Comma Period Slash Semicolon Quote Backquote Backslash \
    BracketLeft BracketRight Minus Equal Insert Delete Home End PageUp PageDown";

/// Something that a player can do to a falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Key {
    /// `L`: one column left.
    Left,
    /// `R`: one column right.
    Right,
    /// `CW`: a clockwise quarter turn.
    Clockwise,
    /// `CCW`: an anticlockwise quarter turn.
    Anticlockwise,
    /// `180`: a half turn.
    Half,
    /// `D`: soft-drop one row, and keep on while it is held.
    Down,
    /// `SD`: soft-drop to the floor without locking.
    Floor,
    /// `HD`: drop to the floor and lock.
    HardDrop,
    /// `HOLD`: swap with the held piece.
    Hold,
}

impl Key {
    pub(crate) const ALL: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Half,
        Self::Down,
        Self::Floor,
        Self::HardDrop,
        Self::Hold,
    ];

    /// Its name in a list of moves.
    pub(crate) fn name(self) -> &'static str {
        ["L", "R", "CW", "CCW", "180", "D", "SD", "HD", "HOLD"][self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

pub(super) fn read(checker: &mut Checker, node: Option<&Node>) -> Vec<(Key, Vec<String>)> {
    let codes: Vec<String> = (NAMED_CODES.split_whitespace().map(str::to_owned))
        .chain(('A'..='Z').map(|letter| format!("Key{letter}")))
        .chain((0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]))
        .collect();
    let mut keys = Vec::new();
    let mut taken = Vec::new();
    for entry in checker.map(node) {
        let mut bound = Vec::new();
        for item in checker.list(&entry.node, 8, "keys") {
            let Some(code) = checker.name(item) else { continue };
            let is_known = |code: &str| codes.iter().any(|known| known == code);
            let spelt_out = ["Key", "Digit", "Arrow"].map(|prefix| format!("{prefix}{code}"));
            let meant = codes
                .iter()
                .find(|known| spelt_out.iter().any(|code| known.eq_ignore_ascii_case(code)));
            if let Some(meant) = meant {
                checker.error_with(
                    &item.place,
                    format!("unknown key `{code}`"),
                    format!("did you mean `{meant}`?"),
                );
            } else if !is_known(code) {
                checker.unknown(&item.place, "key", code, codes.iter().map(String::as_str));
            } else if taken.contains(&code) {
                checker.error(&item.place, format!("`{code}` is given to two actions"));
            }
            taken.push(code);
            bound.push(code.to_owned());
        }
        match Key::from_name(&entry.key) {
            Some(key) => keys.push((key, bound)),
            None => checker.unknown(&entry.place, "action", &entry.key, Key::ALL.map(Key::name)),
        }
    }
    keys
}
