//! The four falling bots: what each looks at, and how its choice becomes moves.

use std::cmp::Reverse;
use std::time::Duration;

use super::chains::{self, Builder};
use super::evaluator::{Forecast, LOST, Lock};
use super::network::{Estimator, Fitted};
use super::route::{Router, Target};
use super::search::{Choice, Effort, Search};
use super::steps::{await_piece, finish};
use super::view::View;
use super::weights::{WEIGHT_SCALE, Weights};
use crate::bot::Skill;
use crate::document::Report;
use crate::game::random::Stream;
use crate::game::{Game, Move};
use crate::grid::Point;
use crate::order::Orderable;
use crate::variant::Variant;
use crate::variant::rules::{Clock, Fact, Key};

/// The most by which `casual` overrates a lock. With this it lasts about a hundred lines.
const SLIP: usize = 7 * WEIGHT_SCALE as usize / 2;
/// What `scorer` gives for an eighth of a row's pay when it is not building for a big clear.
const MODEST_POINTS: i32 = WEIGHT_SCALE as i32 / 50;
/// How long a piece takes where the clock is part of the game. Elsewhere bots take no time.
const PACE: Duration = Duration::from_millis(400);

/// Its nodes keep a hint quick on any board.
const BEST: Effort = Effort { width: 6, nodes: 80_000, depth: usize::MAX, guessed: 0 };
const SCORER: Effort = Effort { width: 16, ..BEST };
/// For `scorer` where it pays to build.
const BUILDER: Effort = Effort { width: 48, ..BEST };
/// For a game whose every remaining piece is in sight.
const ENDGAME_WIDTH: usize = 500;
/// About the nodes that it takes to follow one line for one more piece.
const NODES_A_PIECE: usize = 50;

pub(in crate::bot) struct Player {
    skill: Skill,
    weights: Weights,
    /// How hard `best` and `scorer` look, if not as they usually do.
    pub(super) budget: Option<Effort>,
    pub(super) chain_budget: usize,
    /// Made for the first game that `scorer` is shown, and then `None` within if chains do not pay.
    builder: Option<Option<Builder>>,
    pub(super) search: Search,
    random: Stream,
}

impl Player {
    pub fn new(skill: Skill, variant: &Variant, seed: u64) -> Result<Self, Report> {
        Ok(Self::with_weights(skill, variant, Weights::of(variant)?, seed))
    }

    pub(super) fn with_weights(
        skill: Skill,
        variant: &Variant,
        weights: Weights,
        seed: u64,
    ) -> Self {
        let mut search = Search::new(variant);
        search.evaluator.weigh_colors(weights.colors, variant.traits().can_win);
        Self {
            skill,
            weights,
            budget: None,
            chain_budget: chains::BUDGET,
            builder: None,
            search,
            random: Stream::new("bot", seed),
        }
    }

    /// The bot whose moves are hints: `scorer` wherever more than lasting is at stake.
    pub fn for_hints(game: &Game) -> Result<Self, Report> {
        let (rules, traits) = (game.variant().rules(), game.variant().traits());
        let mut player = Self::new(Skill::Scorer, game.variant(), 0)?;
        let evaluator = &mut player.search.evaluator;
        let builds_chains = player.builder.insert(Builder::new(game, &evaluator.extent)).is_some();
        let can_plan = rules.supply.previews > 1;
        if traits.is_endless()
            && !builds_chains
            && !(can_plan && evaluator.prices(game).rewards_skill)
        {
            player.skill = Skill::Best;
        }
        Ok(player)
    }

    /// Has `best` or `scorer` weigh about this many locks for each piece.
    pub fn set_budget(&mut self, nodes: usize) {
        let depth = 1 + nodes / NODES_A_PIECE;
        self.budget = Some(Effort { width: usize::MAX, nodes, depth, guessed: 0 });
        self.chain_budget = chains::BUDGET / 100 * (nodes / NODES_A_PIECE).clamp(1, 100);
    }

    /// The moves that wait for a piece and lock it.
    pub async fn moves(&mut self, game: &Game) -> Vec<Move> {
        let (mut moves, game) = await_piece(game);
        if let Some(choice) = self.choose(&game).await {
            moves.extend(self.steer(&game, choice).unwrap_or_default());
        }
        moves
    }

    /// The moves that lock the falling piece, or the one that holding it brings.
    pub(super) fn steer(
        &mut self,
        game: &Game,
        Choice { holds, lock }: Choice,
    ) -> Option<Vec<Move>> {
        let mover = self.search.mover(lock.piece);
        let cells: Vec<Point> = mover.cells(lock.spot).collect();
        let orientation = mover.piece(lock.piece, lock.spot).orientation;
        let target = Target { cells: &cells, orientation, spin: lock.spin };
        let steer = |game: &Game| {
            let keys = Router::new(game)?.route(target).unwrap_or_default();
            finish(game, &keys, pace(game))
        };
        if !holds {
            return steer(game);
        }
        let mut moves = vec![Move::Tap(Key::Hold)];
        moves.extend(steer(&game.after(&moves).ok()?).unwrap_or_default());
        Some(moves)
    }

    async fn choose(&mut self, game: &Game) -> Option<Choice> {
        let view = View::of(game).filter(|_| !game.is_over())?;
        if matches!(self.skill, Skill::Random | Skill::Casual) {
            let locks = self.locks(game, &view);
            let lock = match self.skill {
                Skill::Random => locks.get(self.random.index(locks.len())),
                _ => locks.iter().max_by_key(|(_, value)| value + self.random.index(SLIP) as i64),
            };
            return lock.map(|&(lock, _)| Choice { holds: false, lock });
        }
        if let Some(lock) = self.build_chains(game, &view).await {
            return Some(Choice { holds: false, lock });
        }

        let position = self.look(game, view);
        let effort = self.effort(game);
        self.search.plan(position, effort).await?.first
    }

    /// How hard to search the position that it has looked at.
    fn effort(&mut self, game: &Game) -> Effort {
        let (rules, Search { evaluator, view, .. }) = (game.variant().rules(), &mut self.search);
        let usual = match self.skill {
            Skill::Scorer if !evaluator.prices(game).rewards_skill => SCORER,
            Skill::Scorer if evaluator.is_consulted => BUILDER,
            // Weights cannot say whether the next piece would keep a combo up, or fill a well.
            Skill::Scorer => Effort { guessed: BUILDER.width, ..BUILDER },
            _ => BEST,
        };
        let effort = self.budget.unwrap_or(usual);
        // With little in sight, it pays to try what might come once the stack is no longer low,
        // or if the worst is sure to.
        let is_high = 3 * game.tally().get(Fact::Stack) >= rules.board.height().into();
        if view.sees_the_end() {
            Effort { width: effort.width.max(ENDGAME_WIDTH), guessed: 0, ..effort }
        } else if rules.supply.draw.harm().is_some() || view.queue.len() <= 2 && is_high {
            Effort { guessed: effort.width.min(BUILDER.width), ..effort }
        } else {
            effort
        }
    }

    /// Every lock of the falling piece, with its worth for staying alive.
    fn locks(&mut self, game: &Game, view: &View) -> Vec<(Lock, i64)> {
        self.search.evaluator.look(game, self.weights.survival);
        self.search.view = view.clone();
        let position = self.search.evaluator.forecast(game);
        self.search.locks(position)
    }

    /// What `scorer` does in a game where chains pay.
    async fn build_chains(&mut self, game: &Game, view: &View) -> Option<Lock> {
        let weights = self.weights.chains.filter(|_| self.skill == Skill::Scorer)?;
        let extent = &self.search.evaluator.extent;
        self.builder.get_or_insert_with(|| Builder::new(game, extent)).as_ref()?;
        let mut locks = self.locks(game, view);
        locks.retain(|&(_, value)| value > LOST / 2);
        locks.order_by_key(|&(_, value)| Reverse(value));
        let firsts: Vec<Lock> = locks.into_iter().map(|(lock, _)| lock).collect();
        let (builder, effort) = (self.builder.as_mut()?.as_mut()?, (weights, self.chain_budget));
        builder.choose((game, view), &firsts, &mut self.search, effort).await
    }

    /// Tells the search what to play for in `game`, and gives the position to start from.
    pub(super) fn look(&mut self, game: &Game, view: View) -> Forecast {
        self.search.view = view;
        let (evaluator, rules) = (&mut self.search.evaluator, game.variant().rules());
        evaluator.look(game, self.weights.survival);
        if self.skill != Skill::Scorer {
            return evaluator.forecast(game);
        }
        let prices = evaluator.prices(game);
        let fitted = Fitted::of(game, evaluator, &prices);
        if let Some(network) = self.weights.network.as_ref().filter(|it| Some(it.fitted) == fitted)
        {
            if evaluator.estimator.is_none() {
                evaluator.estimator = Some(Estimator::new(network.clone(), evaluator));
            }
            evaluator.consult(&prices);
            return evaluator.forecast(game);
        }
        // A single often sends no attack. It then counts as half a row of the biggest clear.
        evaluator.rate = Some(match rules.attack.sends {
            Some(_) if prices.single < 1 && prices.biggest > 0 => {
                (prices.biggest, 2 * i64::from(evaluator.extent.tallest))
            }
            _ => (prices.single, 1),
        });
        evaluator.weights.points = MODEST_POINTS;
        let stack = game.tally().get(Fact::Stack) + i64::from(game.owed());
        if prices.rewards_many && 2 * stack <= rules.board.height().into() {
            evaluator.weights = self.weights.scoring;
        }
        evaluator.forecast(game)
    }
}

/// How long a bot lets each piece lie before it drops it.
fn pace(game: &Game) -> Duration {
    if game.variant().traits().clock >= Clock::Counts { PACE } else { Duration::ZERO }
}
