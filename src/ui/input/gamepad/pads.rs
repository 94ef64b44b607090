//! Merges the buttons and the stick of each pad into one clean run of presses and releases.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::{Button, PadEvent};

/// How far a stick must lean to press a direction.
const PRESS: f32 = 0.55;
/// How far it must still lean to keep it. The gap stops a trembling thumb from tapping.
const KEEP: f32 = 0.35;
const FIRST_REPEAT: Duration = Duration::from_millis(280);
const NEXT_REPEAT: Duration = Duration::from_millis(75);

/// What one pad reports.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Report {
    /// A button went down (true) or came up.
    Switch(Button, bool),
    /// The left stick leans this far right and up, each from -1 to 1.
    Stick(f32, f32),
    Unplugged,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Switch(Button),
    Stick,
}

#[derive(Default)]
pub(crate) struct Pads {
    held: BTreeMap<(usize, Source), Button>,
    /// The press of the latest direction, and when it next repeats.
    repeating: Option<(PadEvent, Instant)>,
}

impl Pads {
    /// Takes a report from pad number `pad`. A button is down for as long as anything on
    /// that pad holds it.
    pub(crate) fn take(&mut self, pad: usize, report: Report, now: Instant) -> Vec<PadEvent> {
        let before = self.buttons(pad);
        match report {
            Report::Switch(button, down) => {
                self.set((pad, Source::Switch(button)), down.then_some(button));
            }
            Report::Stick(right, up) => {
                let stick = (pad, Source::Stick);
                self.set(stick, direction(right, up, self.held.get(&stick).copied()));
            }
            Report::Unplugged => self.held.retain(|&(holder, _), _| holder != pad),
        }
        let after = self.buttons(pad);
        let event = |button, pressed| {
            let is_echo = self.held.iter().any(|(&(other, _), &it)| other != pad && it == button);
            PadEvent { button, pressed, repeat: false, pad, is_echo }
        };

        let mut events = Vec::new();
        for &button in before.iter().filter(|button| !after.contains(button)) {
            self.repeating
                .take_if(|(repeating, _)| (repeating.pad, repeating.button) == (pad, button));
            events.push(event(button, false));
        }
        for &button in after.iter().filter(|button| !before.contains(button)) {
            use Button::{Down, Left, Right, StickUp, Up};
            if matches!(button, Up | StickUp | Down | Left | Right) {
                self.repeating = Some((event(button, true), now + FIRST_REPEAT));
            }
            events.push(event(button, true));
        }
        events
    }

    /// When [`Self::repeat`] next has something to give.
    pub(crate) fn next_repeat(&self) -> Option<Instant> {
        self.repeating.map(|(_, due)| due)
    }

    /// The held direction's next press, if it is due.
    pub(crate) fn repeat(&mut self, now: Instant) -> Option<PadEvent> {
        let (press, _) = self.repeating.filter(|&(_, due)| due <= now)?;
        self.repeating = Some((press, now + NEXT_REPEAT));
        Some(PadEvent { repeat: true, is_echo: false, ..press })
    }

    fn set(&mut self, source: (usize, Source), button: Option<Button>) {
        match button {
            Some(button) => self.held.insert(source, button),
            None => self.held.remove(&source),
        };
    }

    fn buttons(&self, pad: usize) -> Vec<Button> {
        let mut buttons = Vec::new();
        for (&(holder, _), &button) in &self.held {
            if holder == pad && !buttons.contains(&button) {
                buttons.push(button);
            }
        }
        buttons
    }
}

/// The one direction that a stick presses, favouring the one it `held`.
fn direction(right: f32, up: f32, held: Option<Button>) -> Option<Button> {
    [(Button::Left, -right), (Button::Right, right), (Button::StickUp, up), (Button::Down, -up)]
        .into_iter()
        .map(|(button, lean)| (button, lean - if held == Some(button) { KEEP } else { PRESS }))
        .filter(|&(_, margin)| margin >= 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(button, _)| button)
}
