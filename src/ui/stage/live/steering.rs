//! Turns a player's keys in falling mode into a game's presses and releases.

use std::time::Duration;

use egui::TouchId;
use web_time::Instant;

use super::LiveGame;
use crate::game::Move;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, ActionInput};
use crate::ui::input::{Control, Stroke};
use crate::variant::rules::Key;

/// What holds a key down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Control(Control),
    Finger(TouchId),
}

/// A key that the player has had down for some `time`.
#[derive(Clone, Copy)]
pub(crate) struct HeldKey {
    pub source: Source,
    pub key: Key,
    pub time: Duration,
}

/// The keys that the game knows to be down. Auto-shift is the game's, so repeats mean nothing.
#[derive(Default)]
pub(crate) struct Steering {
    down: Vec<(Source, Key)>,
}

impl Steering {
    /// Follows a key or a gamepad's button.
    pub fn steer(&mut self, input: ActionInput, live: &mut LiveGame, app: &App) {
        if let Action::Piece(key) = input.action {
            self.apply((Source::Control(input.control), key), input.stroke, input.at, live, app);
        }
    }

    /// Applies a press or a release at the moment it happened.
    pub fn apply(
        &mut self,
        (source, key): (Source, Key),
        stroke: Stroke,
        at: Instant,
        live: &mut LiveGame,
        app: &App,
    ) {
        let was_down = self.is_down(key);
        match stroke {
            Stroke::Down => self.down.push((source, key)),
            Stroke::Up => self.down.retain(|&down| down != (source, key)),
            Stroke::Repeat => {}
        }
        // Where two keys do one thing, each press counts, and only the last release.
        let press = stroke == Stroke::Down;
        let release = was_down && (press || !self.is_down(key));
        for (due, input) in [(release, Move::Release(key)), (press, Move::Press(key))] {
            if due {
                live.advance(at, app);
                live.apply(input, app);
            }
        }
    }

    /// Presses those of the `held` keys that are among `wanted` and went down while the game was not
    /// listening, in the order of `wanted`. A sideways key keeps the charge that it has built up.
    pub fn take_up(&mut self, held: &[HeldKey], wanted: &[&[Key]], live: &mut LiveGame, app: &App) {
        let in_order =
            wanted.iter().flat_map(|keys| held.iter().filter(|it| keys.contains(&it.key)));
        for &HeldKey { source, key, time } in in_order {
            let is_new = !self.is_down(key);
            if !self.down.contains(&(source, key)) {
                self.down.push((source, key));
            }
            if is_new && live.apply(Move::Press(key), app) && matches!(key, Key::Left | Key::Right)
            {
                live.apply(Move::Charge(time.as_millis().try_into().unwrap_or(u16::MAX)), app);
            }
        }
    }

    pub fn release_all(&mut self, live: &mut LiveGame, app: &App) {
        for (_, key) in self.down.drain(..) {
            live.apply(Move::Release(key), app);
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.down.iter().map(|&(_, key)| key)
    }

    fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|&(_, down)| down == key)
    }
}
