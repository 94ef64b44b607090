//! The four placement bots.

use super::assumptions::{is_plain, spawns};
use super::beam::{Effort, Guide};
use super::boards::scale;
use super::exhaust::{Found, exhaust};
use super::features::OUTLINE;
use super::hand::{self, Play};
use super::planner::{Planner, QUICK};
use super::pursuit::{Pursuit, is_nearly_done};
use super::search::{Position, Search, search_for};
use crate::bot::{Bot, Skill, Step, step};
use crate::document::Report;
use crate::game::random::Stream;
use crate::game::{Ending, Game, Move};
use crate::variant::Variant;
use crate::variant::rules::{Draw, Refill};

/// All that `casual` looks at: how many blocks are left, and how ragged they are.
const GLANCE: [i32; OUTLINE] = [1, 0, 1, 0, 0, 0, 0, 0];
/// How many ways to play `scorer` follows, times the shapes that it plans for.
const SCORER_LINES: usize = 48;
/// The most risk that `scorer` takes on for points, beyond that of the safest plan.
const DARING: f32 = 3.0;
/// How far past the last alarm it goes for a goal, which caution alone never reaches.
const GOAL_LEEWAY: f32 = 1.0;
/// The steps that `scorer` may spend on solving a puzzle outright.
const PUZZLE_BUDGET: usize = 8_000;

pub(in crate::bot) struct Player(Mind);

/// What each skill keeps between turns.
enum Mind {
    Random(Stream),
    Casual(Box<dyn Search>),
    Best(Box<Planner>),
    Scorer(Box<Planner>),
}

impl Bot for Player {
    fn moves(&mut self, game: &Game) -> Vec<Move> {
        step::moves(&self.steps(game))
    }
}

impl Player {
    pub fn new(skill: Skill, variant: &Variant, seed: u64) -> Result<Self, Report> {
        Ok(Self(match skill {
            Skill::Random => Mind::Random(Stream::new("bot", seed)),
            Skill::Casual => Mind::Casual(search_for(variant)),
            Skill::Best => Mind::Best(Planner::of(variant)?.into()),
            Skill::Scorer => Mind::Scorer(Planner::of(variant)?.into()),
        }))
    }

    /// Its plan, as far as that is sure to hold.
    pub fn steps(&mut self, game: &Game) -> Vec<Step> {
        if game.is_over() {
            return Vec::new();
        }
        if let Mind::Scorer(_) = self.0
            && let Some(solution) = solve_puzzle(game)
        {
            return solution;
        }
        // Filling the hold costs nothing and widens the choice. A careless player does it only when stuck.
        let hold = hand::holds(game).pop();
        let steps = match &mut self.0 {
            Mind::Random(random) => {
                let plays = hand::plays(game);
                steps(game, plays.get(random.index(plays.len())).copied())
            }
            Mind::Casual(search) => steps(game, glance(search.as_mut(), game)),
            Mind::Best(_) | Mind::Scorer(_) if hold.is_some() => Vec::new(),
            Mind::Best(planner) => steps(game, planner.plan(game)),
            Mind::Scorer(planner) => score(planner, game),
        };
        if steps.is_empty() { hold.into_iter().collect() } else { settled(game, steps) }
    }
}

fn steps(game: &Game, plays: impl IntoIterator<Item = Play>) -> Vec<Step> {
    plays.into_iter().map(|play| hand::step(game.variant().rules(), play)).collect()
}

/// As many of `steps` as can be played without another look.
fn settled(game: &Game, mut steps: Vec<Step>) -> Vec<Step> {
    let rules = game.variant().rules();
    if rules.supply.refill == Refill::Each || spawns(rules) {
        steps.truncate(1);
    } else if !is_plain(rules) {
        // A goal may end the game part way, and a formula may change what blocks are made of.
        let mut game = Some(game.clone());
        steps.retain(|step| {
            game = game.as_ref().and_then(|game| game.after(&step.moves).ok());
            game.is_some()
        });
    }
    steps
}

/// The one placement that looks tidiest.
fn glance(search: &mut dyn Search, game: &Game) -> Vec<Play> {
    let picks = hand::picks(game.variant().rules(), game.tray());
    let effort = Effort { width: 1, fringe: 0, places: 64, judged: 1, ..QUICK };
    search.run(Position::of(game, &picks, 1), &Guide { midway: GLANCE, last: GLANCE }, effort);
    search.plan(0, &picks)
}

fn is_won(game: &Game) -> bool {
    game.ending() == Some(Ending::Won)
}

/// A fixed queue is part of the rules, so a player may know it.
fn solve_puzzle(game: &Game) -> Option<Vec<Step>> {
    let rules = game.variant().rules();
    if !matches!(rules.supply.draw, Draw::Fixed(_)) || rules.goal.win.is_none() || spawns(rules) {
        return None;
    }
    match exhaust(game, PUZZLE_BUDGET, &is_won, &|| false) {
        Found::Steps(steps) => Some(steps),
        Found::Nothing | Found::GaveUp => None,
    }
}

/// The most rewarding way to place the tray, unless it is not worth leaving the safest way for.
fn score(planner: &mut Planner, game: &Game) -> Vec<Step> {
    let depth = hand::depth(game);
    let safest = steps(game, planner.plan(game));
    let leeway = if game.variant().rules().goal.win.is_some() { GOAL_LEEWAY } else { 0.0 };
    let alarm =
        planner.weights.expert.as_ref().map_or(f32::MAX, |expert| expert.alarms[1] + leeway);
    let width = (SCORER_LINES / (depth * scale(game.board()))).clamp(1, 16);
    let mut pursuit = Pursuit::new(planner, game.for_look_ahead(), width, false);
    let start = pursuit.lines[0].clone();
    let safe = safest.iter().try_fold(start, |line, step| pursuit.extend(&line, step.clone()));
    let reached = (0..depth).take_while(|_| pursuit.advance(&is_won)).count();

    let rich = &pursuit.lines[0];
    let is_better = match &safe {
        _ if matches!(rich.game.ending(), Some(Ending::Won | Ending::OutOfTurns)) => true,
        Some(safe) if is_won(&safe.game) => false,
        Some(safe) if reached == safest.len() => {
            let is_reckless =
                rich.risk > safe.risk && (rich.risk > alarm || rich.risk > safe.risk + DARING);
            safe.game.ending() == Some(Ending::Lost)
                || rich.worth > safe.worth && (!is_reckless || is_nearly_done(&rich.game))
        }
        _ => reached >= safest.len(),
    };
    if is_better { rich.steps() } else { safest }
}
