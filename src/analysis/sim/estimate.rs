//! A quick guess at how hard a variant is, cheap enough to make after every edit.

use std::sync::atomic::AtomicBool;

use super::summary::Summary;
use super::{Plan, Simulation, needs_thinking_time};
use crate::analysis::solver::{Verdict, solve};
use crate::bot::Skill;
use crate::document::Report;
use crate::game::{Game, Setup};
use crate::variant::Variant;

const GAMES: u64 = 32;
const MAX_TURNS: u32 = 300;
const THINK_MS: u32 = 1000;

/// How a casual player would find a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Difficulty {
    Gentle,
    Moderate,
    Hard,
    Brutal,
}

impl Difficulty {
    /// That of a game whose goal is reached in this share of tries, from 0 to 1.
    pub fn of_wins(share: f64) -> Self {
        grade(share, [0.75, 0.4, 0.1])
    }
}

/// How the `casual` bot did in a few short games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub games: usize,
    /// The median length; `None` if games that long were cut off.
    pub median_turns: Option<u64>,
    /// The median score, as far as the games were played.
    pub median_score: i64,
    /// How many games were not lost.
    pub survived: usize,
    pub won: usize,
    pub difficulty: Difficulty,
    /// For a puzzle, whether it can be solved.
    pub verdict: Option<Verdict>,
    /// The turns in the solution that was found.
    pub solution_turns: Option<u64>,
}

/// Lets `casual` play a few short games, and searches a puzzle for its solution.
///
/// # Errors
/// If the bot's weights do not load, or it fails to play.
pub(crate) async fn estimate(variant: &Variant) -> Result<Estimate, Report> {
    let plan = Plan {
        variant: variant.clone(),
        against: None,
        skill: Skill::Casual,
        setup: Setup::new(0),
        games: GAMES,
        max_turns: MAX_TURNS,
        think_ms: if needs_thinking_time(variant) { THINK_MS } else { 0 },
    };
    let simulation = Simulation::new(&plan);
    simulation.work(&AtomicBool::new(false)).await;
    let summary = Summary::of(&simulation.finish()?);
    let (turns, score) = summary.turns.zip(summary.score).expect("every game was played");

    // A game with a goal is as hard as it is to win; any other, as it is to stay alive in.
    let decided = summary.games - summary.cut_off;
    let difficulty = if variant.traits().can_win && decided > summary.cut_off {
        Difficulty::of_wins(summary.won as f64 / decided as f64)
    } else {
        let turns_a_death = summary.deaths_per_turn.map_or(0.0, |rate| 1.0 / rate.value);
        grade(turns_a_death, [300.0, 60.0, 20.0])
    };
    let start = Game::new(variant, 0);
    let verdict = if variant.traits().has_fixed_queue { Some(solve(&start).await?) } else { None };
    let solution_turns = match &verdict {
        Some(Verdict::Solved(moves)) => start.after(moves).ok().map(|end| end.turns()),
        _ => None,
    };
    Ok(Estimate {
        games: summary.games,
        median_turns: (!turns.median.at_least).then_some(turns.median.value as u64),
        median_score: score.median.value,
        survived: summary.games - summary.lost,
        won: summary.won,
        difficulty: solution_turns.map_or(difficulty, |turns| difficulty.min(hardest(turns))),
        verdict,
        solution_turns,
    })
}

/// How hard a puzzle of so many turns can be. A person plans that far and tries again, and the bot
/// does neither.
fn hardest(turns: u64) -> Difficulty {
    match turns {
        ..=2 => Difficulty::Gentle,
        3..=4 => Difficulty::Moderate,
        5..=7 => Difficulty::Hard,
        _ => Difficulty::Brutal,
    }
}

/// `least` holds the least ease that is gentle, moderate and hard.
fn grade(ease: f64, least: [f64; 3]) -> Difficulty {
    use Difficulty::*;
    let reached = [Gentle, Moderate, Hard].into_iter().zip(least).find(|&(_, least)| ease >= least);
    reached.map_or(Brutal, |(difficulty, _)| difficulty)
}
