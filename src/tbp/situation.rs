//! A game as far as the protocol's messages describe it.

use std::time::Duration;

use super::dialect::{self, Dialect, flipped, tall_board};
use super::message::{COLUMNS, Filled, Lock, Start, Tetromino};
use crate::game::kernel::{Placement, Position};
use crate::game::{Game, Setup};
use crate::grid::{Block, Cell, Point};
use crate::variant::Piece;
use crate::variant::rules::Fact;

/// A longer combo is taken for one of this length.
const LONGEST_COMBO: u64 = 64;
const I: Tetromino = Tetromino(0);

pub(super) struct Situation {
    pub position: Position,
    pub held: Option<Piece>,
    /// The piece in play, and those that are known to follow it.
    pub queue: Vec<Piece>,
}

impl Situation {
    /// What the player of `game` sees.
    pub fn of(game: &Game) -> Self {
        let queue = game.dealt().into_iter().chain(game.previews()).collect();
        Self { position: game.position(), held: game.held(), queue }
    }

    /// The protocol tells of a combo and of back-to-back, but a variant counts those under any names, or
    /// not at all. So clears that would have led to them are played first.
    pub fn from_start(dialect: &Dialect, start: &Start) -> Self {
        let rules = dialect.variant.rules();
        let position = Position::new(rules, tall_board(), &Setup::new(0));
        let mut situation = Self { position, held: None, queue: Vec::new() };
        let singles = start.combo.min(LONGEST_COMBO).saturating_sub(start.back_to_back.into());
        (0..singles).for_each(|_| situation.rehearse(dialect, 1));
        if start.back_to_back {
            situation.rehearse(dialect, 4);
            if start.combo == 0 {
                situation.rehearse(dialect, 0);
            }
        }
        situation.set_blocks(dialect, &start.blocks);
        situation.held = start.hold.map(|held| dialect.piece(held));
        situation.queue = start.queue.iter().map(|&piece| dialect.piece(piece)).collect();
        situation
    }

    /// Clears so many `rows` with an upright I, and leaves a block behind.
    fn rehearse(&mut self, dialect: &Dialect, rows: i32) {
        let row = |y| (1..COLUMNS as i32).map(move |x| Point::new(x, y));
        let cells = (0..rows).flat_map(row).chain([Point::new(1, rows)]);
        self.set_blocks(dialect, &cells.map(|at| (at, Some(I))).collect::<Vec<_>>());
        let centre = Point::new(0, 2);
        self.put(dialect, Lock { piece: I, turns: 1, centre, spin: None });
    }

    fn set_blocks(&mut self, dialect: &Dialect, blocks: &[Filled]) {
        let mut board = tall_board();
        for &(at, piece) in blocks {
            board.set(flipped(at), Cell::Block(Block { garbage: piece.is_none(), ..Block::PLAIN }));
        }
        self.position.set_board(dialect.variant.rules(), board);
    }

    /// The filled cells, as the protocol numbers them.
    pub fn blocks(&self, dialect: &Dialect) -> Vec<Filled> {
        let piece = |block: Block| block.shape().map(|shape| dialect.tetromino(shape));
        self.position.board.blocks().map(|(at, block)| (flipped(at), piece(block))).collect()
    }

    pub fn count(&self, fact: Fact) -> u64 {
        self.position.tally.get(fact) as u64
    }

    /// Whether locking `piece` next takes a hold; `None` if even that does not bring it.
    pub fn needs_hold(&self, piece: Piece) -> Option<bool> {
        let choices = [self.queue.first(), self.held.as_ref().or(self.queue.get(1))];
        let is_wanted = |it: &Option<&Piece>| it.is_some_and(|it| it.shape == piece.shape);
        let choice = choices.iter().position(is_wanted).filter(|_| !self.queue.is_empty());
        choice.map(|choice| choice == 1)
    }

    /// Makes a turn. The other end may steer by other rules, so the piece need only fit.
    pub fn play(&mut self, dialect: &Dialect, lock: Lock) -> Result<(), String> {
        let Some(holds) = self.needs_hold(dialect.piece(lock.piece)) else {
            return Err(format!("cannot play {lock}: that piece is neither in play nor on hold"));
        };
        if !dialect::cells(lock).iter().all(|&at| self.position.board.is_free(at)) {
            return Err(format!("cannot play {lock}: it does not fit there"));
        }
        let first = self.queue.remove(0);
        if holds && self.held.replace(first).is_none() {
            self.queue.remove(0);
        }
        self.put(dialect, lock);
        Ok(())
    }

    fn put(&mut self, dialect: &Dialect, lock: Lock) {
        let (rules, piece) = (dialect.variant.rules(), dialect.piece(lock.piece));
        let placement = self.position.placement(rules, piece, dialect::cells(lock), Duration::ZERO);
        self.position.play(rules, &Placement { spin: lock.spin, ..placement });
    }

    /// The game with the first of `queue` in play, if there is one. It lacks any rows that are higher
    /// than the variant's pieces can get.
    pub fn game(&self, dialect: &Dialect, queue: &[Piece]) -> Option<Game> {
        let (variant, mut position) = (&dialect.variant, self.position.clone());
        let mut board = variant.board().clone();
        for y in board.ys() {
            for at in (0..board.width()).map(|x| Point::new(x, y)) {
                board.set(at, position.board.get(at));
            }
        }
        position.set_board(variant.rules(), board);
        (!queue.is_empty()).then(|| Game::staged(variant, position, self.held, queue))
    }
}
