//! What a player knows besides the board.

use crate::game::Game;
use crate::game::falling::piece::Pose;
use crate::variant::Piece;
use crate::variant::rules::Fact;

#[derive(Clone, Default)]
pub(super) struct View {
    /// The falling piece, then the previews.
    pub queue: Vec<Piece>,
    /// The shapes that the bag still holds after those. Their order must not be read.
    pub bag: Vec<usize>,
    /// Where the falling piece is, if it has moved since it entered.
    pub pose: Option<Pose>,
    pub held: Option<Piece>,
    /// Whether the falling piece can be held; the rules say whether later ones can.
    pub can_hold: bool,
    /// How many more turns the game can last, if that is known.
    pub turns_left: Option<u64>,
    /// Whether there is garbage on the board or on its way, so that more is to be expected.
    pub is_attacked: bool,
}

impl View {
    /// `None` if no piece is falling.
    pub fn of(game: &Game) -> Option<Self> {
        let rules = game.variant().rules();
        let (piece, (motion, pose)) = (game.dealt()?, game.motion()?);
        let has_moved = motion.enter(piece.orientation, None) != Some(pose);
        let held = game.held();
        let pieces = game.dealer().remaining(rules).map(|it| it + 1 + u64::from(held.is_some()));
        Some(Self {
            queue: [piece].into_iter().chain(game.previews()).collect(),
            bag: game.dealer().bag().iter().copied().collect(),
            pose: has_moved.then_some(pose),
            held,
            can_hold: game.can_hold(),
            turns_left: pieces.into_iter().chain(game.turns_left()).min(),
            is_attacked: game.owed() > 0 || game.tally().get(Fact::GarbageLeft) > 0,
        })
    }

    /// The turns that a search can plan for.
    pub fn depth(&self) -> usize {
        match self.turns_left {
            Some(turns) if self.sees_the_end() => turns as usize,
            // Lines that have used the hold must not run out of pieces before those that have not.
            _ => self.queue.len(),
        }
    }

    /// Whether every piece that remains is in sight.
    pub fn sees_the_end(&self) -> bool {
        let pieces = self.queue.len() + usize::from(self.held.is_some());
        self.turns_left.is_some_and(|turns| turns <= pieces as u64)
    }
}
