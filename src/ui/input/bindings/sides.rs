//! The keys of two players at one keyboard. Each has one key for each move.

use egui::os::OperatingSystem;

use super::{Action, Binding, Keymap, Rebound};
use crate::ui::input::{Control, Device, KeyCode};
use crate::variant::Mode;

/// The name of each [`Binding`] that a side has a key for, with the left player's and the right's.
#[rustfmt::skip]
const USUAL: [(&str, [KeyCode; 2]); 17] = {
    use KeyCode::*;
    [
        ("left",         [KeyA, ArrowLeft]),
        ("right",        [KeyD, ArrowRight]),
        ("soft_drop",    [KeyS, ArrowDown]),
        ("hard_drop",    [KeyW, ArrowUp]),
        ("turn_right",   [KeyG, Period]),
        ("turn_left",    [KeyF, Comma]),
        ("turn_half",    [KeyT, KeyL]),
        ("hold",         [KeyQ, Slash]),
        ("cursor_left",  [KeyA, ArrowLeft]),
        ("cursor_right", [KeyD, ArrowRight]),
        ("cursor_up",    [KeyW, ArrowUp]),
        ("cursor_down",  [KeyS, ArrowDown]),
        ("place",        [KeyF, Period]),
        ("next_shape",   [KeyE, Comma]),
        ("turn_shape",   [KeyG, KeyL]),
        ("flip_shape",   [KeyT, KeyK]),
        ("hold_shape",   [KeyQ, Slash]),
    ]
};

impl Keymap {
    /// The keys of one `side` of the keyboard, with the buttons and pause keys of a lone player.
    pub fn of_side(mode: Mode, side: usize, rebound: &Rebound, os: OperatingSystem) -> Keymap {
        let is_taken = |control| {
            let holds =
                |it: &Binding| [0, 1].iter().any(|&s| it.key_of(s, rebound) == Some(control));
            Binding::of(mode).any(holds)
        };
        let mut bound = Keymap::new(mode, &[], rebound, os).bound;
        bound.retain(|&(control, action)| {
            control.device() == Device::Pad || action == Action::Pause && !is_taken(control)
        });
        let own = Binding::of(mode).filter_map(|it| Some((it.key_of(side, rebound)?, it.action)));
        bound.extend(own);
        Keymap { bound, device: Device::Keyboard, side: Some(side) }
    }
}

impl Binding {
    /// Its name in [`Rebound`] for one of two players.
    pub(super) fn entry_of(&self, side: usize) -> String {
        format!("player{}.{}", side + 1, self.name)
    }

    /// Whether it is a move for which each of two players has a key.
    pub fn has_sides(&self) -> bool {
        USUAL.iter().any(|(name, _)| *name == self.name)
    }

    /// Its key on one `side` of the keyboard, if it is a move that has one.
    pub fn key_of(&self, side: usize, rebound: &Rebound) -> Option<Control> {
        let (_, usual) = USUAL.iter().find(|(name, _)| *name == self.name)?;
        match rebound.get(&self.entry_of(side)) {
            Some(names) => Control::named(Device::Keyboard, names.first()?),
            None => Some(Control::Key(usual[side])),
        }
    }

    /// Makes `key` this action's on one `side`. A move of either side that had it gets the old one.
    pub fn set_key_of(&self, side: usize, key: Control, mode: Mode, rebound: &mut Rebound) {
        let old = Vec::from_iter(self.key_of(side, rebound).map(Control::name));
        for (other, owner) in Binding::of(mode).flat_map(|it| [(it, 0), (it, 1)]) {
            if other.key_of(owner, rebound) == Some(key) {
                rebound.insert(other.entry_of(owner), old.clone());
            }
        }
        rebound.insert(self.entry_of(side), vec![key.name()]);
    }

    /// Gives the action its usual key on both sides again.
    pub fn reset_sides(&self, rebound: &mut Rebound) {
        (0..2).for_each(|side| _ = rebound.remove(&self.entry_of(side)));
    }
}
