//! Searches that know which shapes are coming: proofs, solutions and reviews.

use std::collections::VecDeque;

use super::exhaust::{Found, exhaust, scale};
use super::planner::Planner;
use super::pursuit::pursue;
use super::weights::Weights;
use crate::bot::hindsight::{MAX_TURNS, is_finite, succeeded};
use crate::bot::{Rescue, Step, Verdict};
use crate::document::Report;
use crate::game::{Ending, Game, Move};
use crate::variant::rules::Refill;

/// The steps that may be spent on showing that a puzzle has no solution.
const SOLVE_BUDGET: usize = 2_000_000;
/// How many turns a review looks back, and the steps that it may spend on each.
const REVIEW_TURNS: usize = 24;
const REVIEW_BUDGET: usize = 40_000;

fn planner(game: &Game) -> Result<Planner, Report> {
    Ok(Planner::new(game.variant(), Weights::of(game.variant())?))
}

fn moves(steps: &[Step]) -> Vec<Move> {
    steps.iter().flat_map(|step| step.moves.iter().copied()).collect()
}

pub(in crate::bot) fn prove(game: &Game, target: i64) -> Result<Option<Vec<Move>>, Report> {
    let is_goal = |game: &Game| game.score() >= target;
    let steps = pursue(&mut planner(game)?, game, &[4, 16, 64], MAX_TURNS, &is_goal, &|| false);
    Ok(steps.as_deref().map(moves))
}

pub(in crate::bot) fn solve(
    game: &Game,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Verdict, Report> {
    let turns = MAX_TURNS / scale(game.board());
    if let Some(steps) =
        pursue(&mut planner(game)?, game, &[4, 32], turns, &succeeded, is_cancelled)
    {
        return Ok(Verdict::Solved(moves(&steps)));
    }
    Ok(match exhaust(game, SOLVE_BUDGET, &succeeded, is_cancelled) {
        Found::Steps(steps) => Verdict::Solved(moves(&steps)),
        Found::Nothing => Verdict::Impossible,
        Found::GaveUp => Verdict::Unknown,
    })
}

pub(in crate::bot) fn review(start: &Game, played: &[Move]) -> Result<Option<Rescue>, Report> {
    let Some((end, moments)) = last_moments(start, played) else { return Ok(None) };
    if succeeded(&end) || matches!(end.ending(), None | Some(Ending::TimeUp)) {
        return Ok(None);
    }
    let rules = end.variant().rules();
    let must_win = is_finite(&end) && rules.goal.win.is_some();
    let stuck = end.tray()[..rules.supply.tray].iter().flatten().count() as u64;
    let beyond = end.turns() + if rules.supply.refill == Refill::Empty { stuck.max(1) } else { 1 };
    let is_saved =
        |game: &Game| succeeded(game) || !must_win && !game.is_over() && game.turns() >= beyond;

    let mut planner = planner(start)?;
    let mut is_certain = true;
    for (kept, game) in moments.iter().rev() {
        // A guided search goes first because its rescues are tidier than the first that works.
        let turns = (beyond - game.turns()) as usize + REVIEW_TURNS;
        let guided = pursue(&mut planner, game, &[16], turns, &is_saved, &|| false);
        match guided
            .map_or_else(|| exhaust(game, REVIEW_BUDGET, &is_saved, &|| false), Found::Steps)
        {
            Found::Steps(steps) => {
                let seen = game.dealer().drawn();
                return Ok(Some(Rescue {
                    turn: game.turns(),
                    kept: *kept,
                    moves: moves(&steps),
                    steps,
                    is_certain,
                    needs_foresight: seen < end.dealer().drawn(),
                }));
            }
            Found::Nothing => {}
            Found::GaveUp => is_certain = false,
        }
    }
    Ok(None)
}

/// The game after `played`, and before each of its last turns with the moves made until then.
/// `None` if a move is refused.
fn last_moments(start: &Game, played: &[Move]) -> Option<(Game, VecDeque<(usize, Game)>)> {
    let mut game = start.clone();
    let mut moments = VecDeque::from([(0, game.clone())]);
    for (&input, kept) in played.iter().zip(1..) {
        let turns = game.turns();
        game.apply(input).ok()?;
        if game.turns() > turns && !game.is_over() {
            if moments.len() == REVIEW_TURNS {
                moments.pop_front();
            }
            moments.push_back((kept, game.clone()));
        }
    }
    Some((game, moments))
}
