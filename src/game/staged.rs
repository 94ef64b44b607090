//! A falling game that is taken up in the middle, from a description of it.

use super::falling::Well;
use super::kernel::Position;
use super::round::Round;
use super::{Game, Play, Setup};
use crate::variant::{Piece, Variant};

impl Game {
    /// A falling game at `position`, as the first of `queue` enters. What follows `queue` is made up,
    /// so the hold is closed if it would bring one of those pieces.
    pub(crate) fn staged(
        variant: &Variant,
        position: Position,
        held: Option<Piece>,
        queue: &[Piece],
    ) -> Self {
        let setup = Setup { queue: queue.to_vec(), ..Setup::new(0) };
        let mut round = Round::new(variant, &setup);
        (round.position, round.ending) = (position, None);
        let mut well = Well::new(&mut round, setup.handling);
        well.set_hold(held, held.is_some() || queue.len() > 1);
        round.events.clear();
        Self { round, play: Play::Falling(well.into()) }
    }
}
