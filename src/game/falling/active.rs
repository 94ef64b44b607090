//! The piece in play, and the clocks that make it fall and lock.

use std::time::Duration;

use super::piece::{Kick, Pose};
use crate::game::event::Effort;
use crate::game::round::Round;
use crate::grid::Point;
use crate::variant::Piece;
use crate::variant::rules::{Renew, Rotation};

/// How many kicks may lift a piece before it must reach a new lowest row. Without a bound, some
/// tables would let a piece climb a wall as fast as it falls, for ever.
const MAX_LIFTS: u32 = 32;
/// No piece locks by itself sooner than this after it enters, so that any stretch of time holds a
/// bounded number of turns.
const SHORTEST_STAY: Duration = Duration::from_millis(16);

#[derive(Clone)]
pub(super) struct Active {
    /// As it was dealt, which is how it goes on hold.
    pub dealt: Piece,
    pub pose: Pose,
    /// Set while its last movement is a turn.
    pub kick: Option<Kick>,
    pub effort: Effort,
    pub landed: bool,
    /// When gravity last moved it.
    pub fell_at: Duration,
    entered_at: Duration,
    /// When its lock delay runs out. This stands even while a kick has it in the air.
    deadline: Option<Duration>,
    /// The lowest row that its box has reached.
    lowest: i32,
    /// Moves that have renewed the lock delay, once it has landed on its lowest row.
    renewals: Option<u32>,
    /// Kicks that have lifted it since it reached that row.
    lifts: u32,
}

impl Active {
    pub fn new(round: &Round, dealt: Piece, pose: Pose) -> Self {
        let mut active = Self {
            dealt,
            pose,
            kick: None,
            effort: Effort::default(),
            landed: false,
            fell_at: round.time,
            entered_at: round.time,
            deadline: None,
            lowest: pose.at.y,
            renewals: None,
            lifts: 0,
        };
        active.move_to(round, pose, false);
        active
    }

    /// Moves one column, and says whether it could.
    pub fn shift(&mut self, round: &Round, step: Point) -> bool {
        let Some(pose) = round.motion(self.dealt.shape).shifted(self.pose, step) else {
            return false;
        };
        self.kick = None;
        self.move_to(round, pose, true);
        true
    }

    /// Turns, and says whether it could.
    pub fn turn(&mut self, round: &Round, rotation: Rotation) -> bool {
        let Some((pose, kick)) = round.motion(self.dealt.shape).turned(self.pose, rotation) else {
            return false;
        };
        if pose.at.y < self.pose.at.y {
            if self.lifts == MAX_LIFTS {
                return false;
            }
            self.lifts += 1;
        }
        self.kick = Some(kick);
        self.move_to(round, pose, true);
        true
    }

    /// Falls up to `most` rows, and says how many it did.
    pub fn fall(&mut self, round: &Round, most: u32) -> u32 {
        if self.landed || most == 0 {
            return 0;
        }
        let pose = round.motion(self.dealt.shape).lowered(self.pose, most);
        let rows = pose.at.y.abs_diff(self.pose.at.y);
        self.move_to(round, pose, false);
        (self.kick, self.fell_at) = (None, round.time);
        rows
    }

    /// Rises until it fits a board that has changed under it, and says whether it could.
    pub fn ride(&mut self, round: &Round) -> bool {
        let motion = round.motion(self.dealt.shape);
        let mut lifts = (0..motion.board.ys().len() as i32).map(|rows| Point::new(0, -rows));
        let Some(pose) = lifts.find_map(|lift| motion.shifted(self.pose, lift)) else {
            return false;
        };
        self.kick = self.kick.filter(|_| pose == self.pose);
        // The rows that it has been through rose too, so a fall from here reaches a new one.
        self.lowest -= self.pose.at.y - pose.at.y;
        self.move_to(round, pose, false);
        true
    }

    /// Takes a new pose, and starts, renews or keeps the lock delay as the rules say.
    fn move_to(&mut self, round: &Round, pose: Pose, by_player: bool) {
        let renew = round.variant.rules().falling.timing.renew;
        self.pose = pose;
        if pose.at.y > self.lowest {
            (self.lowest, self.lifts, self.renewals) = (pose.at.y, 0, None);
            self.deadline = self.deadline.filter(|_| renew == Renew::Never);
        } else if let (true, Renew::Moves(most), Some(used)) = (by_player, renew, self.renewals)
            && used < most
        {
            (self.renewals, self.deadline) = (Some(used + 1), None);
        }

        let was_landed = self.landed;
        self.landed = round.motion(self.dealt.shape).shifted(pose, Point::DOWN).is_none();
        if !(self.landed || was_landed) {
            return;
        }
        match round.delay(|timing| &timing.lock) {
            Some(delay) if self.landed => {
                self.renewals.get_or_insert(0);
                self.deadline.get_or_insert(round.time + delay);
            }
            // Gravity rested while the piece did. Without a lock delay it never rests.
            Some(_) => self.fell_at = round.time,
            None => {}
        }
    }

    /// When it locks if it stays as it is: at the end of its lock delay, or else when gravity,
    /// which now takes `row_time`, next fails to move it.
    pub fn lock_at(&self, row_time: Option<Duration>) -> Option<Duration> {
        self.no_sooner_than(self.deadline.or(row_time.map(|row_time| self.fell_at + row_time))?)
    }

    /// The first time from `due` on at which it may lock by itself; `None` while it is in the air.
    pub fn no_sooner_than(&self, due: Duration) -> Option<Duration> {
        self.landed.then(|| due.max(self.entered_at + SHORTEST_STAY))
    }
}
