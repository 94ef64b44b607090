//! The four placement bots.

use super::beam::{Effort, Guide};
use super::boards::scale;
use super::exhaustive::{Found, try_all};
use super::features::OUTLINE;
use super::game_search::{GameSearch, is_nearly_done};
use super::planner::{Planner, QUICK};
use super::plays::{self, Play};
use super::search::{Search, SearchStart, search_for};
use crate::bot::{Skill, Step, packing};
use crate::document::Report;
use crate::game::random::Stream;
use crate::game::{Ending, Game};
use crate::variant::Variant;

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

pub(in crate::bot) struct Player(Strategy);

/// How each skill plays, with what it keeps between turns.
enum Strategy {
    Random(Stream),
    Casual(Box<dyn Search>),
    Best(Box<Planner>),
    Scorer(Box<Planner>),
}

impl Player {
    pub fn new(skill: Skill, variant: &Variant, seed: u64) -> Result<Self, Report> {
        Ok(Self(match skill {
            Skill::Random => Strategy::Random(Stream::new("bot", seed)),
            Skill::Casual => Strategy::Casual(search_for(variant)),
            Skill::Best => Strategy::Best(Planner::of(variant)?.into()),
            Skill::Scorer => Strategy::Scorer(Planner::of(variant)?.into()),
        }))
    }

    pub(super) fn best(planner: Planner) -> Self {
        Self(Strategy::Best(planner.into()))
    }

    /// Its plan, as far as that is sure to hold.
    pub async fn steps(&mut self, game: &Game) -> Vec<Step> {
        if game.is_over() {
            return Vec::new();
        }
        let solution = match self.0 {
            Strategy::Best(_) | Strategy::Scorer(_) if packing::is_packing(game) => {
                packing::solution(game).await
            }
            Strategy::Scorer(_) => solve_puzzle(game).await,
            _ => None,
        };
        if let Some(solution) = solution {
            return solution;
        }
        // Filling the hold costs nothing and widens the choice. A careless player does it only when stuck.
        let hold = plays::holds(game).pop();
        let steps = match &mut self.0 {
            Strategy::Random(random) => {
                let plays = plays::plays(game);
                steps(game, plays.get(random.index(plays.len())).copied())
            }
            Strategy::Casual(search) => steps(game, glance(search.as_mut(), game)),
            Strategy::Best(_) | Strategy::Scorer(_) if hold.is_some() => Vec::new(),
            Strategy::Best(planner) => steps(game, planner.plan(game).await),
            Strategy::Scorer(planner) => score(planner, game).await,
        };
        if steps.is_empty() { hold.into_iter().collect() } else { settled(game, steps) }
    }
}

fn steps(game: &Game, plays: impl IntoIterator<Item = Play>) -> Vec<Step> {
    plays.into_iter().map(|play| plays::step(game.variant().rules(), play)).collect()
}

/// As many of `steps` as can be played without another look.
fn settled(game: &Game, mut steps: Vec<Step>) -> Vec<Step> {
    let traits = game.variant().traits();
    if traits.refills_early || traits.adds_blocks || traits.has_secrets {
        steps.truncate(1);
    } else if !traits.follows_placements() {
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
    let picks = plays::picks(game.variant().rules(), game.tray());
    let effort = Effort { width: 1, fringe: 0, places: 64, judged: 1, ..QUICK };
    search.run(SearchStart::of(game, &picks, 1), &Guide { midway: GLANCE, last: GLANCE }, effort);
    search.plan(0, &picks)
}

fn is_won(game: &Game) -> bool {
    game.ending() == Some(Ending::Won)
}

/// A fixed queue is part of the rules, so a player may know it.
async fn solve_puzzle(game: &Game) -> Option<Vec<Step>> {
    let traits = game.variant().traits();
    if !traits.has_fixed_queue || !traits.can_win || traits.adds_blocks || traits.has_secrets {
        return None;
    }
    match try_all(game, PUZZLE_BUDGET, &is_won).await {
        Found::Steps(steps) => Some(steps),
        Found::Nothing | Found::GaveUp => None,
    }
}

/// The most rewarding way to place the tray, unless it is not worth leaving the safest way for.
async fn score(planner: &mut Planner, game: &Game) -> Vec<Step> {
    let depth = plays::depth(game);
    let safest = steps(game, planner.plan(game).await);
    let leeway = if game.variant().traits().can_win { GOAL_LEEWAY } else { 0.0 };
    let alarm =
        planner.weights.expert.as_ref().map_or(f32::MAX, |expert| expert.alarms[1] + leeway);
    let width = (SCORER_LINES / (depth * scale(game.board()))).clamp(1, 16);
    let mut search = GameSearch::new(planner, game.for_look_ahead(), width, false);
    let start = search.lines[0].clone();
    let safe = safest.iter().try_fold(start, |line, step| search.extend(&line, step.clone()));
    let mut reached = 0;
    while reached < depth && search.advance(&is_won).await {
        reached += 1;
    }

    let rich = &search.lines[0];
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
