//! `scorer` for those who keep the time themselves: it thinks until it is asked for a move.

use super::player::Player;
use super::search::Effort;
use super::view::View;
use crate::bot::Skill;
use crate::document::Report;
use crate::game::{Game, Move};
use crate::variant::{Piece, Variant};

/// The nodes of one slice, and the most for one position, which bounds the memory.
const SLICE: usize = 600;
const MOST: usize = 1_000_000;
/// The most pieces that it plans for, however many it is told of.
const DEPTH: usize = 12;
/// Each pass adds one part in this many to the work done before it.
const GROWTH: usize = 3;

pub(crate) struct Thinker {
    player: Player,
    /// That of the present pass; `None` if there is nothing to think about.
    effort: Option<Effort>,
    has_position: bool,
}

impl Thinker {
    /// # Errors
    /// The faults of the weights file that the variant names.
    pub fn new(variant: &Variant) -> Result<Self, Report> {
        Ok(Self {
            player: Player::new(Skill::Scorer, variant, 0)?,
            effort: None,
            has_position: false,
        })
    }

    /// Turns to the position of `game`. In place of its previews, `queue` follows the falling piece,
    /// and then the shapes that are left in the `bag`, if those are known.
    pub fn look(&mut self, game: &Game, queue: &[Piece], bag: Option<&[usize]>) {
        let view = View::of(game);
        (self.has_position, self.effort) = (view.is_some(), None);
        let Some(mut view) = view else { return };
        view.queue.truncate(1);
        view.queue.extend(queue);
        view.bag = bag.unwrap_or_default().to_vec();
        let position = self.player.look(game, view);
        self.player.search.start(position, DEPTH);
        self.effort = Some(Effort { width: usize::MAX, nodes: 0, depth: DEPTH, guessed: 0 });
    }

    /// Thinks for one slice, and says whether another would be of use.
    pub fn think(&mut self) -> bool {
        let (search, Some(effort)) = (&mut self.player.search, &mut self.effort) else {
            return false;
        };
        if !search.advance(*effort, SLICE) {
            effort.nodes = search.work / GROWTH;
            if search.work > MOST || search.is_exhausted() {
                self.effort = None;
            }
        }
        self.effort.is_some()
    }

    /// The best turn so far in `game`, which it last looked at; empty if there is none.
    pub fn moves(&mut self, game: &Game) -> Vec<Move> {
        while self.player.search.best().is_none() && self.think() {}
        let best = self.player.search.best().filter(|_| self.has_position);
        let choice = best.and_then(|line| line.first);
        choice.and_then(|choice| self.player.steer(game, choice)).unwrap_or_default()
    }
}
