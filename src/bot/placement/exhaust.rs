//! Tries every way to play, depth first, which is the only search that can show there is none.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::hand::{self, Play};
use crate::bot::Step;
use crate::game::Game;
use crate::grid::{Board, Point};
use crate::variant::rules::{Fact, Moment, Rules};

/// The longest line that is followed, which bounds the memory held.
const MAX_DEPTH: usize = 256;

/// How a search ended.
pub(super) enum Found {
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
        let mut plays = hand::plays(&game);
        let rules = game.variant().rules();
        // Snug places go last in the list, to be tried first: they solve most puzzles.
        plays.sort_by_cached_key(|&(pick, at)| {
            let cells = rules.pattern(pick.piece).cells();
            let beside = cells.flat_map(|cell| {
                [Point::LEFT, Point::RIGHT, Point::UP, Point::DOWN].map(|side| cell + at + side)
            });
            beside.filter(|&cell| !game.board().is_free(cell)).count()
        });
        Self { plays, holds: hand::holds(&game), game }
    }

    fn next(&mut self) -> Option<Step> {
        let play = self.plays.pop().map(|play| hand::step(self.game.variant().rules(), play));
        play.or_else(|| self.holds.pop())
    }
}

/// Looks for steps that take `game` to one that `is_goal`. It gives up after about `budget` steps
/// on a small board, and fewer on a large one.
pub(super) fn exhaust(
    game: &Game,
    budget: usize,
    is_goal: &dyn Fn(&Game) -> bool,
    is_cancelled: &dyn Fn() -> bool,
) -> Found {
    let rules = game.variant().rules();
    let (is_plain, spawns) = (hand::is_plain(rules), hand::spawns(rules));
    let mut budget = budget / scale(game.board());
    // The search never waits, so where time can matter it has not tried everything.
    let mut is_complete = !is_timed(rules);
    let mut seen = HashSet::new();
    let (mut forks, mut steps) = (vec![Fork::new(game.clone())], Vec::new());
    while let Some(fork) = forks.last_mut() {
        let Some(step) = fork.next() else {
            forks.pop();
            steps.pop();
            continue;
        };
        if budget == 0 || is_cancelled() {
            return Found::GaveUp;
        }
        budget -= 1;
        let Some(game) = hand::after(&fork.game, &step) else { continue };
        if is_goal(&game) {
            steps.push(step);
            return Found::Steps(steps);
        }
        // What a game has spawned decides what it spawns next, so such games never merge.
        if game.is_over() || !(spawns || seen.insert(fingerprint(&game, !is_plain))) {
            continue;
        }
        if forks.len() == MAX_DEPTH {
            is_complete = false;
            continue;
        }
        let fork = Fork::new(game);
        budget = budget.saturating_sub(fork.plays.len() / 16);
        forks.push(fork);
        steps.push(step);
    }
    if is_complete { Found::Nothing } else { Found::GaveUp }
}

/// Whether waiting could change what happens.
fn is_timed(rules: &Rules) -> bool {
    let counters = rules.counters.iter().map(|counter| &counter.schedule);
    let schedules = counters
        .chain(rules.scatter.iter().map(|scatter| &scatter.count))
        .chain([&rules.garbage.rows]);
    let mut formulas = schedules
        .flat_map(|schedule| [Moment::Turn, Moment::Enter].map(|moment| schedule.at(moment)))
        .chain([&rules.goal.win, &rules.goal.lose, &rules.blocks.hits].map(Option::as_ref))
        .flatten()
        .chain(rules.scoring.iter().map(|term| &term.points));
    rules.tick.is_some() || formulas.any(|formula| formula.reads(Fact::Time as usize))
}

/// About how many times dearer a move is on `board` than on a small one.
pub(super) fn scale(board: &Board) -> usize {
    1 + (board.width() * board.height()) as usize / 200
}

/// Equal for games that will go on alike. The formulas' values count only if asked for.
fn fingerprint(game: &Game, with_tally: bool) -> u64 {
    let mut hasher = DefaultHasher::new();
    (board_fingerprint(game.board()), game.tray(), game.turns()).hash(&mut hasher);
    (game.dealer().drawn(), with_tally.then(|| game.tally())).hash(&mut hasher);
    hasher.finish()
}

/// Equal for boards that differ only in which shapes their blocks came from.
pub(super) fn board_fingerprint(board: &Board) -> u64 {
    let mut hasher = DefaultHasher::new();
    board.ys().for_each(|y| hasher.write_u64(board.row(y)));
    for (at, block) in board.blocks().filter(|(_, block)| block.hits > 1 || block.gem) {
        (at, block.hits, block.gem).hash(&mut hasher);
    }
    hasher.finish()
}
