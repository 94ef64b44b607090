//! A falling game for practice, stopped between two pieces, where anything about it may be changed.

use super::{Controls, Phase, Well};
use crate::game::round::Round;
use crate::game::{Dealer, Ending, Game, Handling, Play, collapse};
use crate::grid::{Board, Cell, Point};
use crate::variant::{Piece, Variant};

/// The pieces to play with.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Queue {
    pub held: Option<Piece>,
    /// The first is the one that falls.
    pub pieces: Vec<Piece>,
}

/// A game as a piece is about to enter. It has no ending, and its goal will give it none.
#[derive(Clone)]
pub(crate) struct Checkpoint {
    round: Round,
    well: Well,
    /// It is dealt already, so that no formula counts it twice. `None` if the supply has run out.
    piece: Option<Piece>,
}

impl Checkpoint {
    /// Takes back the piece of `game`, or deals its next. `None` in placement mode.
    pub fn of(game: &Game) -> Option<Self> {
        let (mut round, mut well) = (game.round.clone(), game.well()?.clone());
        round.begin_practice(false);
        well.controls = Controls::new(Handling::default());
        if well.active().is_none() && round.ending != Some(Ending::Blocked) {
            round.ending = None;
            well.next_piece(&mut round);
        }
        let has_run_out = round.ending.take() == Some(Ending::OutOfShapes);
        well.phase = Phase::Waiting(round.time);
        Some(Self { piece: well.latest.filter(|_| !has_run_out), round, well })
    }

    /// The game from here. Without gravity, nothing happens until the player does something.
    pub fn play(&self, has_gravity: bool, handling: Handling) -> Game {
        let Self { mut round, mut well, piece } = self.clone();
        round.begin_practice(has_gravity);
        well.controls = Controls::new(handling);
        match piece {
            Some(piece) => well.enter(&mut round, piece),
            None => round.end(Ending::OutOfShapes),
        }
        well.settle(&mut round);
        round.events.clear();
        Game { round, play: Play::Falling(well.into()) }
    }

    pub fn variant(&self) -> &Variant {
        &self.round.variant
    }

    pub fn board(&self) -> &Board {
        &self.round.position.board
    }

    /// Swaps the board for another of the same variant. The score and the counters stay.
    pub fn set_board(&mut self, board: Board) {
        self.round.position.set_board(self.round.variant.rules(), board);
    }

    /// Puts `cell` at each of `points`, and says whether that changed any.
    pub fn paint(&mut self, points: &[Point], cell: Cell) -> bool {
        let mut board = self.board().clone();
        points.iter().for_each(|&at| board.set(at, cell));
        collapse::break_bonds(&mut board);
        let has_changed = board != *self.board();
        self.set_board(board);
        has_changed
    }

    /// The pieces that have been chosen or are in view.
    pub fn queue(&self) -> Queue {
        let pieces = self.piece.into_iter().chain(self.round.dealer.coming()).collect();
        Queue { held: self.well.held, pieces }
    }

    /// Deals `queue`, and after it the variant's own supply from its start, by `seed`. Where the
    /// rules have no hold, a held piece falls first.
    pub fn set_queue(&mut self, queue: &Queue, seed: u64) {
        let Self { round, well, piece } = self;
        let (rules, all) = (round.variant.rules(), [queue.held.as_slice(), &queue.pieces].concat());
        round.dealer = Dealer::new(rules, seed, &all);
        well.held = queue.held.filter(|_| rules.supply.hold).and_then(|_| round.deal());
        (*piece, well.has_held) = (round.deal(), false);
    }
}

impl Game {
    /// Whether it is played from a [`Checkpoint`], and so has no goal.
    pub(crate) fn is_practice(&self) -> bool {
        self.round.is_practice
    }
}
