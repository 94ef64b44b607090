//! How hard a level is: how often a player with a [person's limits](super::goal::person) wins it.

use super::goal::person;
use super::solver::{is_finite, succeeded};
use crate::game::{Game, Move};
use crate::order::Orderable;

/// How many tries a difficulty rests on.
pub(crate) const TRIES: usize = 32;

/// What came of some tries at one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Difficulty {
    pub tries: usize,
    /// The fewest turns first.
    pub wins: Vec<Win>,
}

/// One way to win.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Win {
    pub moves: Vec<Move>,
    pub turns: u64,
}

impl Difficulty {
    /// The share of tries that were won, from 0 to 100.
    pub fn percent(&self) -> usize {
        100 * self.wins.len() / self.tries.max(1)
    }

    /// Makes more tries at `game`, until there have been so many.
    pub async fn try_until(&mut self, game: &Game, tries: usize) {
        while self.tries < tries {
            let (moves, end) = person::play(game, self.tries as u64).await;
            self.tries += 1;
            self.wins.extend(succeeded(&end).then(|| Win { moves, turns: end.turns() }));
        }
        self.wins.order_by_key(|win| win.turns);
    }
}

/// The result of [`TRIES`] tries at `game`, each with the same deal and other slips. It is the same
/// each time, and `None` if the game has no goal and no end, or is won by lifting shapes and trying
/// again, which the person never does.
pub(crate) async fn difficulty(game: &Game) -> Option<Difficulty> {
    let traits = game.variant().traits();
    if !traits.can_win && !is_finite(game) || traits.can_lift {
        return None;
    }
    let mut difficulty = Difficulty::default();
    difficulty.try_until(game, TRIES).await;
    Some(difficulty)
}
