//! Which key or button does what in a game.

mod actions;
mod sides;

use std::collections::BTreeMap;

use egui::os::OperatingSystem;
use web_time::Instant;

use self::actions::BINDINGS;
pub(crate) use self::actions::{Action, Binding};
use crate::order::Orderable;
use crate::ui::input::{Control, Device, Input, Stroke, system_keys};
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};

/// What the player has rebound: the names of keys under an action's name, those of buttons
/// under `pad.` and its name, and two players' keys under `player1.` and `player2.`.
pub(crate) type Rebound = BTreeMap<String, Vec<String>>;

/// A press, repeat or release of an action's key or button.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActionInput {
    pub action: Action,
    pub stroke: Stroke,
    pub control: Control,
    pub at: Instant,
}

/// The keys and buttons of one game. None has two actions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keymap {
    bound: Vec<(Control, Action)>,
    /// The one whose caps are shown.
    pub device: Device,
    /// Which of two players at one keyboard it is for.
    side: Option<usize>,
}

/// Who says what a control does. An earlier one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claimant {
    Player,
    Variant,
    Usual,
}

impl Keymap {
    pub fn of(variant: &Variant, rebound: &Rebound, os: OperatingSystem) -> Keymap {
        Keymap::new(variant.mode(), &variant.rules().keys, rebound, os)
    }

    /// `own` holds a variant's keys.
    pub fn new(
        mode: Mode,
        own: &[(Key, Vec<String>)],
        rebound: &Rebound,
        os: OperatingSystem,
    ) -> Keymap {
        let claim = |binding: &Binding, device| {
            let named = |names: &[String]| {
                names.iter().filter_map(|name| Control::named(device, name)).collect()
            };
            let is_own =
                |(key, _): &&_| device == Device::Keyboard && Action::Piece(*key) == binding.action;
            let (claimant, controls) =
                match (rebound.get(&binding.entry(device)), own.iter().find(is_own)) {
                    (Some(names), _) => (Claimant::Player, named(names)),
                    (None, Some((_, names))) => (Claimant::Variant, named(names)),
                    (None, None) => (Claimant::Usual, binding.usual(device, os)),
                };
            (claimant, controls, binding.action)
        };
        let mut claims: Vec<_> = Binding::of(mode)
            .flat_map(|binding| Device::ALL.map(|device| claim(binding, device)))
            .collect();
        claims.order_by_key(|&(claimant, ..)| claimant);
        let mut keymap = Keymap::default();
        for (_, controls, action) in claims {
            for control in controls {
                if keymap.action(control).is_none() {
                    keymap.bound.push((control, action));
                }
            }
        }
        keymap
    }

    /// Reads the bindings again, for the same player at the same device.
    pub fn renew(&mut self, variant: &Variant, rebound: &Rebound, os: OperatingSystem) {
        let new = match self.side {
            Some(side) => Keymap::of_side(variant.mode(), side, rebound, os),
            None => Keymap::of(variant, rebound, os),
        };
        self.bound = new.bound;
    }

    pub fn action(&self, control: Control) -> Option<Action> {
        self.bound.iter().find(|(bound, _)| *bound == control).map(|&(_, action)| action)
    }

    /// What a frame's input asks for, in order. `now` is when that frame began.
    pub fn action_inputs(&self, input: &[Input], now: Instant) -> Vec<ActionInput> {
        let bound = |input: &Input| {
            let (control, stroke) = input.stroke()?;
            let at =
                if let Input::Key { at, .. } | Input::Pad { at, .. } = *input { at } else { now };
            Some(ActionInput { action: self.action(control)?, stroke, control, at })
        };
        input.iter().filter_map(bound).collect()
    }

    pub fn controls(&self, action: Action, device: Device) -> impl Iterator<Item = Control> {
        let bound = self.bound.iter().filter(move |(_, does)| *does == action);
        bound.map(|&(control, _)| control).filter(move |control| control.device() == device)
    }

    /// The cap of an action's first key or button; empty if it has none.
    pub fn label(&self, action: Action) -> String {
        self.controls(action, self.device).next().map(Control::label).unwrap_or_default()
    }
}

impl Binding {
    /// The actions of a mode.
    pub fn of(mode: Mode) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.mode.is_none_or(|only| only == mode))
    }

    /// Its name in [`Rebound`].
    fn entry(&self, device: Device) -> String {
        match device {
            Device::Keyboard => self.name.to_owned(),
            Device::Pad => format!("pad.{}", self.name),
        }
    }

    fn usual(&self, device: Device, os: OperatingSystem) -> Vec<Control> {
        match device {
            Device::Keyboard => {
                let free = self.keys.iter().filter(|key| !system_keys::is_taken(os, **key));
                free.copied().map(Control::Key).collect()
            }
            Device::Pad => self.buttons.iter().copied().map(Control::Pad).collect(),
        }
    }

    /// Gives `control` to this action and takes it from any that it would clash with.
    /// If the action has it already in `mode`, it loses it.
    pub fn toggle(&self, control: Control, mode: Mode, rebound: &mut Rebound, os: OperatingSystem) {
        let device = control.device();
        let mut controls: Vec<_> =
            Keymap::new(mode, &[], rebound, os).controls(self.action, device).collect();
        if controls.contains(&control) {
            controls.retain(|other| *other != control);
        } else {
            controls.push(control);
            let clashes = |other: &&Binding| self.mode.zip(other.mode).is_none_or(|(a, b)| a == b);
            for other in BINDINGS.iter().filter(clashes) {
                if let Some(names) = rebound.get_mut(&other.entry(device)) {
                    names.retain(|name| *name != control.name());
                }
            }
        }
        rebound.insert(self.entry(device), controls.into_iter().map(Control::name).collect());
    }

    /// Gives the action its usual keys and buttons again.
    pub fn reset(&self, rebound: &mut Rebound) {
        for device in Device::ALL {
            rebound.remove(&self.entry(device));
        }
    }
}

/// Every action, key or button in `rebound` that does not exist.
pub(crate) fn unknown_names(rebound: &Rebound) -> impl Iterator<Item = &String> {
    rebound.iter().flat_map(|(entry, names)| {
        let has_entry =
            |&device: &Device| BINDINGS.iter().any(|known| known.entry(device) == *entry);
        let is_of_side = |known: &Binding| {
            known.has_sides() && (0..2).any(|side| known.entry_of(side) == *entry)
        };
        let shared = BINDINGS.iter().any(is_of_side).then_some(Device::Keyboard);
        match Device::ALL.into_iter().find(has_entry).or(shared) {
            Some(device) => {
                names.iter().filter(|name| Control::named(device, name).is_none()).collect()
            }
            None => vec![entry],
        }
    })
}

#[cfg(test)]
mod tests;
