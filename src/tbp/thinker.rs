//! `scorer`, as a bot that is shown a game and asked for its moves later.

use crate::bot::{Player, Skill};
use crate::document::Report;
use crate::game::{Game, Move};
use crate::variant::{Piece, Variant};
use crate::work;

pub(super) struct Thinker {
    player: Player,
    /// The game that has yet to be thought about.
    game: Option<Game>,
    moves: Vec<Move>,
}

impl Thinker {
    pub fn new(variant: &Variant) -> Result<Self, Report> {
        Ok(Self { player: Player::new(Skill::Scorer, variant, 0)?, game: None, moves: Vec::new() })
    }

    /// `scorer` goes by the game's previews, and heeds no bag.
    pub fn look(&mut self, game: &Game, _queue: &[Piece], _bag: Option<&[usize]>) {
        self.game = Some(game.clone());
    }

    pub fn think(&mut self) -> bool {
        if let Some(game) = self.game.take() {
            self.moves = work::finish(self.player.moves(&game));
        }
        false
    }

    pub fn moves(&mut self, _: &Game) -> Vec<Move> {
        self.think();
        self.moves.clone()
    }
}
