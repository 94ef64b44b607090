//! Which keys and buttons the player has down, whatever the game and the dialogs make of them.

use web_time::Instant;

use crate::ui::input::bindings::{Action, Keymap};
use crate::ui::input::{Control, Input, Stroke};
use crate::ui::stage::live::{HeldKey, Source};

/// Each control that is down and since when, the latest last.
#[derive(Default)]
pub(super) struct Held(Vec<(Control, Instant)>);

impl Held {
    /// Follows this frame's input.
    pub fn follow(&mut self, input: &[Input], now: Instant) {
        for input in input {
            match input.stroke() {
                Some((control, Stroke::Up)) => self.0.retain(|&(own, _)| own != control),
                // A repeat reveals a key that went down while another scene had the input.
                Some((control, _)) if self.0.iter().all(|&(own, _)| own != control) => {
                    self.0.push((control, now));
                }
                None if *input == Input::FocusLost => self.0.clear(),
                _ => {}
            }
        }
    }

    /// Those that steer a falling piece.
    pub fn piece_keys(&self, keymap: &Keymap, now: Instant) -> Vec<HeldKey> {
        let held = |&(control, since): &(Control, Instant)| {
            let Action::Piece(key) = keymap.action(control)? else { return None };
            let time = now.saturating_duration_since(since);
            Some(HeldKey { source: Source::Control(control), key, time })
        };
        self.0.iter().filter_map(held).collect()
    }
}
