//! The verdict on a packing puzzle.

use super::{Verdict, succeeded};
use crate::bot::packing::{BUDGET, Filling, lifted, placed, search};
use crate::bot::step;
use crate::game::{Game, Move};

impl Filling<'_> {
    /// What a search for one solution has shown.
    pub fn verdict(&self) -> Verdict {
        // A game that is under way may have too few turns left.
        let wins = |moves: &Vec<Move>| self.game.after(moves).is_ok_and(|end| succeeded(&end));
        match self.steps().as_deref().map(step::moves).filter(wins) {
            Some(moves) => Verdict::Solved(moves),
            None if self.count() == Some(0) => Verdict::Impossible,
            None => Verdict::Unknown,
        }
    }
}

/// A solution that keeps the placed shapes or else, if they can be lifted, one that begins afresh.
pub(super) async fn solve(game: &Game) -> Verdict {
    let verdict = search(game, BUDGET).await.verdict();
    if matches!(verdict, Verdict::Solved(_)) || game.lying().is_empty() {
        return verdict;
    }
    let (lifts, afresh) = lifted(game, &placed(game));
    match search(&afresh, BUDGET).await.verdict() {
        Verdict::Solved(moves) => Verdict::Solved([lifts, moves].concat()),
        verdict => verdict,
    }
}
