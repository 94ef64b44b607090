//! One shape's worth of moves, which is what plans, hints and move lists are made of.

use crate::game::{Event, Game, Move, Spin, Turn};
use crate::grid::Point;
use crate::variant::Piece;

/// One way to play one shape, in either mode. [`Step::all`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The moves that make it, in order.
    pub moves: Vec<Move>,
    /// The slot that the shape comes from; `None` in falling mode.
    pub slot: Option<usize>,
    /// The shape as it ends up facing, with its paint; `None` if nothing is placed.
    pub piece: Option<Piece>,
    /// Where the shape ends up, in reading order; none if it goes on hold, or the game ends first.
    pub cells: Vec<Point>,
    /// Whether it is turned into place.
    pub spin: Option<Spin>,
}

impl Step {
    /// Moves that place nothing.
    pub(super) fn idle(moves: Vec<Move>, slot: Option<usize>) -> Self {
        Self { moves, slot, piece: None, cells: Vec::new(), spin: None }
    }

    /// The step that `moves` make in a falling game, found by playing them on a copy.
    pub(crate) fn played(game: &Game, moves: Vec<Move>) -> Self {
        let mut game = game.clone();
        let turn = moves
            .iter()
            .flat_map(|&input| game.apply(input).unwrap_or_default())
            .find_map(Event::into_turn);
        match turn {
            Some(Turn { piece, cells, spin, .. }) => {
                Self { moves, slot: None, piece: Some(piece), cells, spin }
            }
            None => Self::idle(moves, None),
        }
    }
}

/// The moves of `steps`, one after another.
pub(crate) fn moves(steps: &[Step]) -> Vec<Move> {
    steps.iter().flat_map(|step| step.moves.iter().copied()).collect()
}
