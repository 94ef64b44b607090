//! Which keys are down, and when a held sideways key next repeats.

use std::time::Duration;

use super::piece::rotation;
use crate::game::Handling;
use crate::game::round::Round;
use crate::variant::rules::{Key, Rotation};

/// The shortest repeat that is not instant, which bounds the work that a held key can cause.
const FASTEST_REPEAT: Duration = Duration::from_millis(1);
/// Where there is no gravity, what a soft drop is reckoned from.
pub(super) const NOMINAL_GRAVITY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Controls {
    handling: Handling,
    /// The keys that are down and since when, the latest last.
    down: Vec<(Key, Duration)>,
    repeat: Repeat,
    /// Until when the hard-drop key is ignored.
    guard_until: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Off,
    At(Duration),
    /// Repeats take no time: the piece is kept against the wall.
    Sliding,
}

impl Controls {
    pub fn new(handling: Handling) -> Self {
        Self { handling, down: Vec::new(), repeat: Repeat::Off, guard_until: Duration::ZERO }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|&(own, _)| own == key)
    }

    /// The sideways key that wins, which is the latest, and when it was pressed.
    fn sideways(&self) -> Option<(Key, Duration)> {
        self.down.iter().rfind(|(key, _)| matches!(key, Key::Left | Key::Right)).copied()
    }

    pub fn press(&mut self, round: &Round, key: Key) {
        self.down.push((key, round.time));
        if matches!(key, Key::Left | Key::Right) {
            self.repeat = Repeat::At(round.time + self.shift_delay(round));
        }
    }

    /// Brings the first repeat forward by `held_ms`, but no nearer than one repeat from now.
    pub fn charge(&mut self, round: &Round, held_ms: u16) {
        if let Repeat::At(due) = self.repeat {
            let soonest = due.min(round.time + self.shift_repeat(round));
            self.repeat = Repeat::At(due.saturating_sub(millis(held_ms)).max(soonest));
        }
    }

    pub fn release(&mut self, round: &Round, key: Key) {
        let winner = self.sideways();
        self.down.retain(|&(own, _)| own != key);
        if self.sideways() != winner {
            // The other key takes over, with the charge that it has built up unless that is cancelled.
            let cancels = self.handling.cancel_on_reverse && is_left_to_player(round);
            let resume = |(_, since): (Key, Duration)| {
                let since = if cancels { round.time } else { since };
                (since + self.shift_delay(round)).max(round.time + self.shift_repeat(round))
            };
            self.repeat = self.sideways().map(resume).map_or(Repeat::Off, Repeat::At);
        }
    }

    pub fn next_repeat(&self) -> Option<Duration> {
        match self.repeat {
            Repeat::At(due) => Some(due),
            _ => None,
        }
    }

    /// Takes the repeat that is due now, and gives the key that it repeats.
    pub fn take_repeat(&mut self, round: &Round) -> Option<Key> {
        self.repeat = match self.shift_repeat(round) {
            Duration::ZERO => Repeat::Sliding,
            repeat => Repeat::At(round.time + repeat.max(FASTEST_REPEAT)),
        };
        self.sideways().map(|(key, _)| key)
    }

    /// The key that keeps the piece against a wall, if one does.
    pub fn sliding(&self) -> Option<Key> {
        self.sideways().filter(|_| self.repeat == Repeat::Sliding).map(|(key, _)| key)
    }

    /// Pauses repeats after `key`, which made a hard drop or a turn.
    pub fn cut(&mut self, round: &Round, key: Key) {
        let own = self.handling.turn_cut_ms.filter(|_| key != Key::HardDrop);
        let own = millis(own.unwrap_or(self.handling.cut_ms));
        let cut = round.delay(|timing| &timing.cut).unwrap_or(own);
        self.repeat = match self.repeat {
            Repeat::At(due) => Repeat::At(due.max(round.time + cut)),
            Repeat::Sliding if !cut.is_zero() => Repeat::At(round.time + cut),
            unchanged => unchanged,
        };
    }

    /// The turn that a key which is down gives a piece as it enters.
    pub fn entry_turn(&self, round: &Round) -> Option<Rotation> {
        let is_allowed = round.variant.rules().falling.turn_on_entry
            || self.handling.turn_on_entry && is_left_to_player(round);
        self.down.iter().rev().find_map(|&(key, _)| rotation(key)).filter(|_| is_allowed)
    }

    /// Whether a piece goes on hold as it enters.
    pub fn holds_on_entry(&self, round: &Round) -> bool {
        self.is_down(Key::Hold)
            && (round.variant.rules().falling.hold_on_entry
                || self.handling.hold_on_entry && is_left_to_player(round))
    }

    /// Notes that the piece has locked or gone on hold.
    pub fn end_piece(&mut self, round: &Round) {
        if self.handling.soft_drop_ends {
            self.release(round, Key::Down);
        }
    }

    pub fn start_guard(&mut self, round: &Round) {
        self.guard_until = round.time + millis(self.handling.guard_ms);
    }

    pub fn is_guarding(&self, round: &Round) -> bool {
        round.time < self.guard_until
    }

    /// The time that a row takes while the soft-drop key is down, under the given gravity.
    pub fn soft_drop(&self, round: &Round, gravity: Option<Duration>) -> Duration {
        let gravity = gravity.unwrap_or(NOMINAL_GRAVITY);
        let own = || gravity.checked_div(self.handling.soft_drop_factor.into()).unwrap_or_default();
        round.delay(|timing| &timing.soft_drop).unwrap_or_else(own).min(gravity)
    }

    fn shift_delay(&self, round: &Round) -> Duration {
        round.delay(|timing| &timing.shift_delay).unwrap_or(millis(self.handling.delay_ms))
    }

    fn shift_repeat(&self, round: &Round) -> Duration {
        round.delay(|timing| &timing.shift_repeat).unwrap_or(millis(self.handling.repeat_ms))
    }
}

/// Rules that fix the auto-shift delay reproduce some game's own feel, so they take no extras.
fn is_left_to_player(round: &Round) -> bool {
    round.variant.rules().falling.timing.shift_delay.is_none()
}

fn millis(count: u16) -> Duration {
    Duration::from_millis(count.into())
}
