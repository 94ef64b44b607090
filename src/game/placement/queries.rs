//! What a [`Game`] tells of its tray, and of where shapes may go. In falling mode there is none.

use super::Lying;
use crate::game::{Ending, Game, Play};
use crate::grid::{Block, Point};
use crate::variant::Piece;

impl Game {
    /// The slots that shapes can be placed from; none in falling mode. Where the rules allow holding,
    /// the last slot is the hold.
    pub fn tray(&self) -> &[Option<Piece>] {
        match &self.play {
            Play::Placement(tray) => tray.slots(),
            Play::Falling(_) => &[],
        }
    }

    /// Whether the shape in `slot` may be placed somewhere, turned or flipped if the rules allow that.
    pub fn can_place(&self, slot: usize) -> bool {
        let piece = self.tray().get(slot).copied().flatten();
        piece.is_some_and(|piece| {
            super::fits_somewhere(self.variant().rules(), &self.round.position, piece)
        })
    }

    /// Whether the game goes on, but only by lifting a shape: none in the tray can be placed.
    pub fn is_at_dead_end(&self) -> bool {
        let is_stuck = || matches!(&self.play, Play::Placement(tray) if tray.is_stuck(&self.round));
        !self.is_over() && !self.lying().is_empty() && is_stuck()
    }

    /// How the game has ended for a player who never lifts a shape, as the built-in bots never do:
    /// at a dead end, that player has [no room](Ending::NoRoom).
    pub fn ending_without_lifts(&self) -> Option<Ending> {
        self.ending().or_else(|| self.is_at_dead_end().then_some(Ending::NoRoom))
    }

    /// The slot whose shape covers the cell `at`, where the rules let
    /// [`Move::Lift`](crate::Move::Lift) take it back.
    pub fn slot_at(&self, at: Point) -> Option<usize> {
        let covers = |lying: &&Lying| lying.cells(self.variant().rules()).contains(&at);
        self.lying().iter().find(covers).map(|lying| lying.slot)
    }

    /// The placed shapes that can be lifted, the latest last.
    pub(crate) fn lying(&self) -> &[Lying] {
        match &self.play {
            Play::Placement(tray) => tray.lying(),
            Play::Falling(_) => &[],
        }
    }

    /// The shape from `slot`, if it lies on the board and can be lifted.
    pub(crate) fn lying_of(&self, slot: usize) -> Option<Lying> {
        self.lying().iter().copied().find(|lying| lying.slot == slot)
    }

    /// Which slot of the [tray](Self::tray) is the hold, if one is.
    pub(crate) fn hold_slot(&self) -> Option<usize> {
        self.tray().len().checked_sub(1).filter(|_| self.variant().rules().supply.hold)
    }

    /// Whether putting a shape from the tray on hold would bring new ones.
    pub(crate) fn holding_would_deal(&self) -> bool {
        matches!(&self.play, Play::Placement(tray) if tray.holding_would_deal(&self.round))
    }

    /// Every top left at which `piece` may be placed without turning it.
    pub(crate) fn places(&self, piece: Piece) -> impl Iterator<Item = Point> + '_ {
        super::places(self.variant().rules(), self.board(), self.tally(), piece)
    }

    /// Why `piece` may not go to `at`, where it fits, in the variant's own words.
    pub(crate) fn objection(&self, piece: Piece, at: Point) -> Option<&str> {
        let rules = self.variant().rules();
        Some(&rules.bans[super::objection(rules, &self.round.position, piece, at)?].reason)
    }

    /// What the next shape's blocks will be made of.
    pub(crate) fn next_block(&self) -> Block {
        self.round.position.next_block(self.variant().rules())
    }
}
