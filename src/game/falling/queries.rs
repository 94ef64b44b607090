//! What a [`Game`] tells of its falling piece. In placement mode there is none.

use std::time::Duration;

use super::Well;
use super::piece::{Motion, Pose};
use crate::game::{Game, Play};
use crate::grid::Point;
use crate::variant::Piece;

impl Game {
    /// The falling piece in its present orientation, and its cells.
    pub fn falling(&self) -> Option<(Piece, Vec<Point>)> {
        let (motion, pose) = self.motion()?;
        Some((motion.piece(self.dealt()?, pose), motion.cells(pose).collect()))
    }

    /// Whether the falling piece can be held.
    pub fn can_hold(&self) -> bool {
        self.well().is_some_and(|well| well.can_hold(&self.round))
    }

    /// The cells where the falling piece would land; `None` too if the rules show no ghost.
    pub fn ghost(&self) -> Option<Vec<Point>> {
        self.landing().filter(|_| self.variant().rules().falling.ghost)
    }

    pub(in crate::game) fn well(&self) -> Option<&Well> {
        match &self.play {
            Play::Falling(well) => Some(well),
            Play::Placement(_) => None,
        }
    }

    /// The falling piece, and the rule by which it moves on the present board.
    pub(crate) fn motion(&self) -> Option<(Motion<'_>, Pose)> {
        let (piece, pose) = self.well()?.active()?;
        Some((self.round.motion(piece.shape), pose))
    }

    /// The falling piece as it was dealt, which is how it would go on hold.
    pub(crate) fn dealt(&self) -> Option<Piece> {
        self.well()?.active().map(|(piece, _)| piece)
    }

    /// The cells where the falling piece would land.
    pub(crate) fn landing(&self) -> Option<Vec<Point>> {
        self.motion().map(|(motion, pose)| motion.cells(motion.dropped(pose)).collect())
    }

    /// The time that gravity now takes a row; zero is instant, and `None` no gravity.
    pub(crate) fn gravity(&self) -> Option<Duration> {
        self.round.gravity()
    }

    /// Whether gravity now takes no time, so that the piece falls to rest after every key.
    pub(crate) fn sinks(&self) -> bool {
        self.gravity() == Some(Duration::ZERO)
    }

    /// The time until the next piece enters, between pieces.
    pub(crate) fn entry_delay(&self) -> Option<Duration> {
        self.well()?.enter_at().map(|at| at.saturating_sub(self.round.time))
    }

    /// The time until a landed piece locks by itself.
    pub(crate) fn lock_delay(&self) -> Option<Duration> {
        self.well()?.lock_at(&self.round).map(|at| at.saturating_sub(self.round.time))
    }
}
