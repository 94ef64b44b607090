//! Questions about a game that may be answered with knowledge of the shapes to come.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Skill, Step, placement};
use crate::document::Report;
use crate::game::{Ending, Game, Move};
use crate::variant::Mode;

/// The most turns in a proof or a solution.
pub(super) const MAX_TURNS: usize = 2_000;

/// Whether a game can be solved.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// These moves solve it.
    Solved(Vec<Move>),
    /// Every way to play was tried.
    Impossible,
    /// The search gave up or was cancelled, or the game has no end to reach.
    Unknown,
}

/// How a lost game could have gone on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rescue {
    /// How many of the player's turns stand, and how many moves those took.
    pub turn: u64,
    pub kept: usize,
    /// What to play from there, as moves and again shape by shape.
    pub moves: Vec<Move>,
    pub steps: Vec<Step>,
    /// Whether every later moment was shown to be hopeless, not merely given up on.
    pub is_certain: bool,
    /// Whether it begins before the shapes that ended the game could be seen.
    pub needs_foresight: bool,
}

/// Moves that take `game` to a score of `target`, if some are found.
pub(crate) fn prove(game: &Game, target: i64) -> Result<Option<Vec<Move>>, Report> {
    match game.variant().mode() {
        Mode::Placement => placement::prove(game, target),
        Mode::Falling => play_until(game, &|game| game.score() >= target, &|| false),
    }
}

/// Whether `game` can be won or, where it has no goal, played to the end of its shapes or turns.
/// The work is bounded: a few seconds at most.
pub(crate) fn solve(game: &Game, cancel: &AtomicBool) -> Result<Verdict, Report> {
    let is_cancelled = || cancel.load(Ordering::Relaxed);
    let rules = game.variant().rules();
    if game.is_over() {
        return Ok(if succeeded(game) { Verdict::Solved(Vec::new()) } else { Verdict::Impossible });
    }
    if !is_finite(game) && rules.goal.win.is_none() {
        return Ok(Verdict::Unknown);
    }
    match rules.mode {
        Mode::Placement => placement::solve(game, &is_cancelled),
        Mode::Falling => {
            Ok(play_until(game, &succeeded, &is_cancelled)?
                .map_or(Verdict::Unknown, Verdict::Solved))
        }
    }
}

/// The last moment at which the placement game that `moves` lost could have been saved, and how.
/// `None` if it was not lost, or if no rescue is found among its last turns.
pub(crate) fn review(start: &Game, moves: &[Move]) -> Result<Option<Rescue>, Report> {
    match start.variant().mode() {
        Mode::Placement => placement::review(start, moves),
        Mode::Falling => Ok(None),
    }
}

/// Whether the game was won or, where it has no goal, played to its end.
pub(super) fn succeeded(game: &Game) -> bool {
    match game.ending() {
        Some(Ending::OutOfShapes | Ending::OutOfTurns) => game.variant().rules().goal.win.is_none(),
        ending => ending == Some(Ending::Won),
    }
}

/// Whether the game must end after so many turns.
pub(super) fn is_finite(game: &Game) -> bool {
    let rules = game.variant().rules();
    game.dealer().remaining(rules).is_some() || rules.goal.turns.is_some()
}

/// The moves by which `scorer` reaches a game that `is_goal`, if it does.
fn play_until(
    game: &Game,
    is_goal: &dyn Fn(&Game) -> bool,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Option<Vec<Move>>, Report> {
    let mut bot = Skill::Scorer.bot(game.variant(), 0)?;
    let (mut game, mut played) = (game.clone(), Vec::new());
    for _ in 0..MAX_TURNS {
        if is_goal(&game) || game.is_over() || is_cancelled() {
            break;
        }
        let moves = bot.moves(&game).into_iter();
        played.extend(moves.take_while(|&input| game.apply(input).is_ok()));
    }
    Ok(is_goal(&game).then_some(played))
}
