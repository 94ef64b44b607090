//! Tries every way to play, depth first, which is the only search that can show there is none.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::boards::scale;
use super::plays::{self, Play};
use crate::bot::Step;
use crate::game::Game;
use crate::order::Orderable;
use crate::variant::rules::Clock;
use crate::work;

/// The longest line that is followed, which bounds the memory held.
const MAX_DEPTH: usize = 256;

/// The steps in a slice of work, on a small board.
const SLICE: usize = 500;

/// What a search looks for.
pub(crate) type IsGoal<'a> = &'a (dyn Fn(&Game) -> bool + Sync);

/// How a search ended.
pub(crate) enum Found {
    Steps(Vec<Step>),
    /// Every way was tried.
    Nothing,
    GaveUp,
}

/// A game on the way, and what has yet to be tried from it.
struct Fork {
    game: Game,
    plays: Vec<Play>,
    holds: Vec<Step>,
}

impl Fork {
    fn new(game: Game) -> Self {
        let mut plays = plays::plays(&game);
        let rules = game.variant().rules();
        // Snug places go last in the list, to be tried first: they solve most puzzles.
        plays.order_by_key(|&(pick, at)| {
            game.board().touching(rules.pattern(pick.piece).cells().map(|cell| cell + at))
        });
        Self { plays, holds: plays::holds(&game), game }
    }

    fn next(&mut self) -> Option<Step> {
        let play = self.plays.pop().map(|play| plays::step(self.game.variant().rules(), play));
        play.or_else(|| self.holds.pop())
    }
}

/// Looks for steps that take `game` to one that `is_goal`. It gives up after about `budget` steps
/// on a small board, and fewer on a large one.
pub(crate) async fn try_all(game: &Game, budget: usize, is_goal: IsGoal<'_>) -> Found {
    let (traits, scale) = (game.variant().traits(), scale(game.board()));
    let (mut budget, mut next_pause) = (budget / scale, budget / scale);
    // The search never waits or lifts, so where either can help it has not tried everything.
    let mut is_complete = traits.clock < Clock::Steers && !traits.can_lift;
    let mut seen = HashSet::new();
    let (mut forks, mut steps) = (vec![Fork::new(game.clone())], Vec::new());
    while let Some(fork) = forks.last_mut() {
        let Some(step) = fork.next() else {
            forks.pop();
            steps.pop();
            continue;
        };
        if budget == 0 {
            return Found::GaveUp;
        }
        if budget <= next_pause {
            next_pause = budget.saturating_sub(SLICE / scale);
            work::pause().await;
        }
        budget -= 1;
        let Ok(game) = fork.game.after(&step.moves) else { continue };
        if is_goal(&game) {
            steps.push(step);
            return Found::Steps(steps);
        }
        if game.is_over() || traits.has_transpositions() && !seen.insert(game_hash(&game)) {
            continue;
        }
        if forks.len() == MAX_DEPTH {
            is_complete = false;
            continue;
        }
        let fork = Fork::new(game);
        // Listing and sorting the plays is work too.
        budget = budget.saturating_sub(fork.plays.len() / 16);
        forks.push(fork);
        steps.push(step);
    }
    if is_complete { Found::Nothing } else { Found::GaveUp }
}

/// Equal for games that will go on alike. The formulas' values count only where they can matter.
fn game_hash(game: &Game) -> u64 {
    let with_tally = !game.variant().traits().follows_placements();
    let mut hasher = FixedState::default().build_hasher();
    (game.board(), game.tray(), game.turns()).hash(&mut hasher);
    (game.dealer().drawn(), with_tally.then(|| game.tally())).hash(&mut hasher);
    hasher.finish()
}
