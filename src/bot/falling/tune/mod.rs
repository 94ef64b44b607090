//! Fits the falling weights to a variant.
//!
//! Good weights die too rarely for deaths to be counted. The survival weights are judged instead by
//! how high they let the stack get, which every piece says something about. The scoring weights are
//! judged by the pay of whole games, and so are those for chains. The [`network`] learns by
//! [`practice`].

mod guesses;
mod network;
mod practice;
#[cfg(test)]
mod tests;

use self::guesses::FIRST_GUESSES;
use super::chains::{self, Builder};
use super::features::Vector;
use super::player::Player;
use super::search::{Effort, Search};
use super::weights::{WEIGHT_SCALE, Weights};
use crate::bot::Skill;
use crate::bot::optimiser::Optimiser;
use crate::bot::tuning::{self, Job};
use crate::document::Report;
use crate::game::random::Stream;
use crate::game::{Ending, Game, odds, painted};
use crate::variant::rules::{Clearing, Fact};
use crate::variant::{Piece, Variant};
use crate::work;

const POPULATION: usize = 20;
const GENERATIONS: usize = 30;
/// Pieces that each candidate plays in a generation, for survival and for points.
const SURVIVAL_PIECES: usize = 30_000;
const SCORING_PIECES: usize = 600;
/// The longest game that is played for points.
const SCORING_GAME: u64 = 200;
const SCORING_EFFORT: Effort = Effort { width: 4, depth: 4, ..Effort::GREEDY };
/// The games in which a network must outdo the `scoring` weights.
const NETWORK_TRIALS: u64 = 8;
/// The pieces in one bout of practice at colours.
const BOUT: usize = 200;
/// The games of chains that one candidate from each generation plays, and the work of their turns.
const CHAIN_GAMES: usize = 90;
const CHAIN_BUDGET: usize = chains::BUDGET / 20;
/// How much worse each row of stack is than the one before.
const RISK_PER_ROW: f64 = 1.6;
/// How much worse it is to pass the limit than to reach it.
const OVERFLOW: f64 = 20.0;

/// The text of a weights file for `variant`. Tuning starts from first guesses, unless the variant
/// names a file on disk. So a shipped file does not depend on itself.
pub(in crate::bot) fn tune(variant: &Variant, job: &mut Job<'_>) -> Result<String, Report> {
    let (mut weights, start) = match variant.weights().and_then(|source| source.path.as_ref()) {
        Some(_) => (Weights { network: None, ..Weights::of(variant)? }, tuning::present(variant)),
        None => (FIRST_GUESSES, "first guesses"),
    };
    let (game, mut search) = (Game::new(variant, job.seed), Search::new(variant));
    let (slowness, rules) = (slowness(variant), variant.rules());
    let (has_groups, has_matches) = (!rules.groups.is_empty(), !rules.matches.is_empty());
    let pieces = job.scaled(SURVIVAL_PIECES).div_ceil(slowness);
    if has_groups || !has_matches {
        search.evaluator.weigh_colors(weights.colors, false);
        search.evaluator.has_goal = false;
        weights.survival =
            optimise(weights.survival, ("survival", GENERATIONS), job, &mut |survival, seed| {
                search.evaluator.look(&game, survival);
                risk(&game, &mut search, pieces, seed)
            });
        weights.survival.points = 0;
    }
    if let Some(colors) = weights.colors.filter(|_| has_matches) {
        let (rounds, bouts) =
            job.share(GENERATIONS * SURVIVAL_PIECES / slowness / BOUT, GENERATIONS);
        weights.colors = Some(optimise(colors, ("colors", rounds), job, &mut |colors, seed| {
            let weights = Weights { colors: Some(colors), ..weights.clone() };
            risk_of_colors(variant, weights, bouts * BOUT as u64, seed)
        }));
    }

    let builds_chains = Builder::new(&game, &search.evaluator.extent).is_some();
    if let Some(chains) = weights.chains.filter(|_| builds_chains) {
        let (rounds, games) = job.share(CHAIN_GAMES, GENERATIONS);
        // Long enough for shapes of two cells to fill the board twice.
        let length = (variant.board().points().count() as u64).min(SCORING_GAME);
        weights.chains = Some(optimise(chains, ("chains", rounds), job, &mut |chains, seed| {
            -pay(
                variant,
                &Weights { chains: Some(chains), ..weights.clone() },
                (games, length),
                seed,
            )
        }));
    } else if has_groups && search.evaluator.prices(&game).rewards_many {
        // A network that has had too little practice does worse than none.
        let network = network::fit(&game, job.scaled(network::POSITIONS), job);
        let learned = Weights { network, ..weights.clone() };
        let trial = |weights| pay(variant, weights, (NETWORK_TRIALS, SCORING_GAME), job.seed);
        if learned.network.is_some() && trial(&learned) > trial(&weights) {
            weights = learned;
        } else {
            let pieces = job.scaled(SCORING_PIECES).div_ceil(slowness) as u64;
            let games = (pieces / SCORING_GAME.min(pieces), SCORING_GAME.min(pieces));
            let cost = &mut |scoring, seed| {
                -pay(variant, &Weights { scoring, ..weights.clone() }, games, seed)
            };
            weights.scoring = optimise(weights.scoring, ("scoring", GENERATIONS), job, cost);
        }
    }
    Ok(weights.text(&job.comment(variant, start)))
}

/// About how many times longer a piece takes than in a game of rows.
fn slowness(variant: &Variant) -> usize {
    let (width, height) = (variant.board().width() as usize, variant.board().height() as usize);
    // Each lock then goes through the kernel.
    if variant.traits().clearing == Clearing::ByKinds { 30 + width * height / 10 } else { 1 }
}

/// Lowers `cost`, which is given the same seed for every candidate of a generation.
fn optimise<W: Vector>(
    start: W,
    (name, generations): (&str, usize),
    job: &mut Job<'_>,
    cost: &mut dyn FnMut(W, u64) -> f64,
) -> W {
    let start = scaled::<W>(&start.to_vec()).to_vec();
    let spread = |weight: &f64| weight.abs() / 6.0 + WEIGHT_SCALE as f64 / 40.0;
    let spreads: Vec<f64> = start.iter().map(spread).collect();
    let optimiser = Optimiser::new(&start, &spreads, POPULATION, job.seed);
    let rounds = (&*format!("a piece, for {name}"), generations);
    scaled(&job.refine(rounds, optimiser, &mut |weights, seed| cost(scaled(weights), seed)))
}

/// Only the weights' direction decides between locks, but constants are set against their length.
fn scaled<W: Vector>(weights: &[f64]) -> W {
    let length = weights.iter().map(|weight| weight * weight).sum::<f64>().sqrt().max(1.0);
    let weights: Vec<f64> = weights.iter().map(|it| it * WEIGHT_SCALE as f64 / length).collect();
    W::from_values(&weights)
}

/// The mean risk of the stacks that come of placing each piece with no look ahead. It starts afresh
/// at half the height. Pieces are drawn independently, which is harsher than any bag.
fn risk(game: &Game, search: &mut Search, pieces: usize, seed: u64) -> f64 {
    let (rules, evaluator) = (game.variant().rules(), &mut search.evaluator);
    let start = evaluator.forecast(game);
    let floor = evaluator.ground.survey(&start.stack).height;
    let limit = floor + ((rules.board.height() - floor) / 2).max(evaluator.ground.tallest);
    let (supply, odds): (Vec<Piece>, Vec<u32>) = odds(rules).into_iter().unzip();
    let risks: Vec<f64> = std::iter::successors(Some(1.0), |risk| Some(risk * RISK_PER_ROW))
        .take((limit - floor + 1) as usize)
        .collect();

    let (mut random, mut position, mut total) = (Stream::new("practice", seed), start.clone(), 0.0);
    for _ in 0..pieces {
        let piece = supply[random.weighted(&odds).unwrap_or(0)];
        search.view.queue = vec![painted(rules, piece, &mut random, 0)];
        let line = work::finish(search.plan(position, Effort::GREEDY));
        let judged =
            line.filter(|it| !it.is_final).map(|it| it.position.clone()).and_then(|next| {
                let rows = (search.evaluator.ground.survey(&next.stack).height - floor).max(0);
                Some((next, *risks.get(rows as usize)?))
            });
        let overflow = || (start.clone(), OVERFLOW * risks[risks.len() - 1]);
        let (next, risk) = judged.unwrap_or_else(overflow);
        (position, total) = (next, total + risk);
    }
    total / pieces as f64
}

/// The mean attack or points a piece over games of a set length. One that ends early earns no more.
fn pay(variant: &Variant, weights: &Weights, (games, length): (u64, u64), seed: u64) -> f64 {
    let score = |seed| {
        let mut player = Player::with_weights(Skill::Scorer, variant, weights.clone(), seed);
        (player.budget, player.chain_budget) = (Some(SCORING_EFFORT), CHAIN_BUDGET);
        let mut game = Game::new(variant, seed);
        (0..length).for_each(|_| play_turn(&mut player, &mut game));
        if variant.traits().has_attack { game.stats().attack as f64 } else { game.score() as f64 }
    };
    (0..games).map(|game| score(seed.wrapping_add(game))).sum::<f64>() / (games * length) as f64
}

/// The mean risk of a turn in whole games with no look ahead, less the fixed blocks that it clears
/// if there is a game to win. Colours need whole games, since no stack shows how near a win is.
fn risk_of_colors(variant: &Variant, weights: Weights, pieces: u64, seed: u64) -> f64 {
    let mut player = Player::with_weights(Skill::Best, variant, weights, seed);
    player.budget = Some(Effort::GREEDY);
    let kinds = &variant.rules().kinds;
    let fixed =
        |game: &Game| game.board().blocks().filter(|it| kinds.of(it.1).fixed).count() as f64;
    let (mut game, mut total) = (Game::new(variant, seed), 0.0);
    for turn in 1..=pieces {
        let before = fixed(&game);
        play_turn(&mut player, &mut game);
        let fill = game.tally().get(Fact::Stack) as f64 / f64::from(variant.board().height());
        total += if variant.traits().can_win { fixed(&game) - before } else { fill * fill * fill };
        if let Some(ending) = game.ending() {
            total += match ending {
                Ending::Won => -OVERFLOW,
                Ending::TimeUp | Ending::OutOfTurns => 0.0,
                _ => OVERFLOW,
            };
            game = Game::new(variant, seed.wrapping_add(turn));
        }
    }
    total / pieces as f64
}

fn play_turn(player: &mut Player, game: &mut Game) {
    for input in work::finish(player.moves(game)) {
        // Only a game that is over refuses a falling move.
        let _ = game.apply(input);
    }
}
