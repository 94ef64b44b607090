//! The four falling bots: what each looks at, and how its choice becomes moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::features::Features;
use super::finish::finish;
use super::foresight::{Foresight, Outline, Tariff, WEIGHT_SCALE};
use super::route::Router;
use super::search::{Choice, Effort, Search, Supply};
use crate::bot::noise::Noise;
use crate::bot::{Bot, Skill};
use crate::game::{Game, Move};
use crate::grid::Point;
use crate::variant::Variant;
use crate::variant::rules::{Fact, Goal, Key, Rank};

/// The most by which `casual` overrates a lock. With this it lasts about a hundred lines.
const SLIP: usize = 7 * WEIGHT_SCALE as usize / 2;
/// What `scorer` gives for an eighth of a row's points when it is not building for a big clear.
const MODEST_POINTS: i32 = WEIGHT_SCALE as i32 / 50;
/// How long a piece takes where the clock is part of the game. Elsewhere bots take no time.
const PACE: Duration = Duration::from_millis(400);

const BEST: Effort = Effort { width: 6, depth: usize::MAX, guessed: 0 };
pub(super) const SCORER: Effort = Effort { width: 16, ..BEST };
/// For a game whose every remaining piece is in sight.
const ENDGAME: Effort = Effort { width: 500, ..BEST };

/// The `falling` section of a weights file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// For staying alive.
    pub survival: Features,
    /// For building toward big clears, where they pay and the stack is low.
    pub scoring: Features,
}

pub(super) struct Player {
    skill: Skill,
    weights: Weights,
    /// How hard `scorer` looks.
    pub scorer: Effort,
    outline: Outline,
    search: Search,
    noise: Noise,
}

impl Bot for Player {
    fn moves(&mut self, game: &Game) -> Vec<Move> {
        self.turn(game).unwrap_or_default()
    }
}

impl Player {
    pub fn new(skill: Skill, variant: &Variant, weights: Weights, seed: u64) -> Self {
        let (outline, search) = (Outline::new(variant.rules()), Search::new(variant.rules()));
        Self { skill, weights, scorer: SCORER, outline, search, noise: Noise::new(seed) }
    }

    fn turn(&mut self, game: &Game) -> Option<Vec<Move>> {
        if game.is_over() {
            return None;
        }
        if let Some(delay) = game.entry_delay() {
            return after(game, Move::Wait(delay.min(Move::MAX_WAIT)), |game| self.turn(game));
        }
        let choice = self.choose(game)?;
        let mover = self.search.mover(game.variant().rules(), choice.piece);
        let cells: Vec<Point> = mover.cells(choice.spot).collect();
        let steer = |game: &Game| {
            let keys = Router::new(game)?.route(&cells, choice.spin).unwrap_or_default();
            finish(game, &keys, pace(game))
        };
        if choice.holds { after(game, Move::Tap(Key::Hold), steer) } else { steer(game) }
    }

    fn choose(&mut self, game: &Game) -> Option<Choice> {
        let supply = visible_supply(game)?;
        let rules = game.variant().rules();
        let mut sight = Foresight::new(game, &self.outline, self.weights.survival);
        if matches!(self.skill, Skill::Random | Skill::Casual) {
            let locks = self.search.locks(&sight, sight.position(game), &supply);
            let lock = match self.skill {
                Skill::Random => locks.get(self.noise.below(locks.len())),
                _ => locks.iter().max_by_key(|lock| lock.value + self.noise.below(SLIP) as i64),
            };
            return lock.map(|lock| lock.choice);
        }

        let (stack, height) = (game.tally().get(Fact::Stack), i64::from(rules.board.height()));
        let mut effort = BEST;
        if self.skill == Skill::Scorer {
            let tariff = Tariff::new(game, &self.outline);
            (sight.unit, sight.weights.points) = (Some(tariff.unit), MODEST_POINTS);
            if tariff.rewards_many && rules.goal.rank == Rank::Score && 2 * stack <= height {
                sight.weights = self.weights.scoring;
            }
            effort = self.scorer;
        }
        let in_sight = supply.queue.len() + usize::from(supply.held.is_some());
        if supply.turns_left.is_some_and(|turns| turns <= in_sight as u64) {
            effort = ENDGAME;
        } else if supply.queue.len() <= 2 && 3 * stack >= height {
            // With little in sight, it pays to try what might come once the stack is no longer low.
            effort.guessed = effort.width;
        }
        self.search.plan(&sight, sight.position(game), &supply, effort)?.first
    }
}

/// `first`, and then the moves that `rest` finds for the game as that leaves it.
fn after(
    game: &Game,
    first: Move,
    rest: impl FnOnce(&Game) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    let mut game = game.clone();
    game.apply(first).ok()?;
    Some([first].into_iter().chain(rest(&game).unwrap_or_default()).collect())
}

/// The pieces on screen, and how near the end is.
fn visible_supply(game: &Game) -> Option<Supply> {
    let rules = game.variant().rules();
    let (motion, pose) = game.motion()?;
    // A piece goes on hold as it was dealt, which for one that has been turned is its first state.
    let starts = motion.body.dealt.iter().map(|&dealt| (motion.body.entry[dealt], dealt));
    let dealt = starts.filter(|&(state, _)| state <= pose.state).max()?.1;
    let mut piece = motion.piece(pose);
    let has_moved = motion.enter(piece.orientation, None) != Some(pose);
    if has_moved {
        piece.orientation = dealt;
    }
    let held = game.held();
    let pieces = game.dealer().remaining(rules).map(|left| left + 1 + u64::from(held.is_some()));
    let turns = rules.goal.turns.map(|limit| limit.saturating_sub(game.turns()));
    Some(Supply {
        queue: [piece].into_iter().chain(game.previews()).collect(),
        pose: has_moved.then_some(pose),
        held,
        can_hold: game.can_hold(),
        turns_left: pieces.into_iter().chain(turns).min(),
    })
}

fn pace(game: &Game) -> Duration {
    let rules = game.variant().rules();
    let Goal { time, rank, .. } = rules.goal;
    if time.is_some() || rank == Rank::Time || rules.tick.is_some() { PACE } else { Duration::ZERO }
}
