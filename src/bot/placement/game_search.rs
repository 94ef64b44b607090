//! Plays for points or a goal: a beam search over whole games, so that every formula counts just
//! as it does in play.

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};

use super::boards::board_hash;
use super::exhaustive::IsGoal;
use super::planner::Planner;
use super::plays;
use crate::bot::Step;
use crate::game::{Ending, Game};
use crate::order::Orderable;
use crate::variant::rules::Fact;
use crate::work;

/// What a unit of risk costs, in average turns' points.
const CAUTION: f32 = 1.2;
/// The risk that a placed cell usually adds. It is given back, or small shapes would all go first.
const RISK_A_CELL: f32 = 0.1;
/// The share of the latest turn's points that counts again, since a combo is likely to go on.
const MOMENTUM: f32 = 0.5;
/// What a gem and a hit on ice are worth toward a goal, in average turns' points.
const GEM: f32 = 3.0;
const CRACK: f32 = 2.0;
/// The share of that which is granted in advance, as the block's groups fill.
const IN_ADVANCE: f32 = 0.5;
/// The most gems and blocks of ice that are aimed at, which bounds the work.
const MAX_PRIZES: usize = 24;
/// Caution fades over this many turns before a limit on turns.
const LAST_TURNS: u64 = 6;

/// One way that the game could go.
#[derive(Clone)]
pub(super) struct Line {
    /// Boxed, since lines are moved about and sorted.
    pub game: Box<Game>,
    /// The slots whose shapes may be played, a bit each.
    known: u64,
    /// What its turns earned besides points.
    progress: f32,
    pub worth: f32,
    pub risk: f32,
    trail: Option<Arc<Trail>>,
}

struct Trail {
    step: Step,
    before: Option<Arc<Trail>>,
}

impl Drop for Trail {
    /// Lets go one link at a time, as a long trail would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut trail) = next.and_then(Arc::into_inner) {
            next = trail.before.take();
        }
    }
}

impl Line {
    /// The steps from where the search began.
    pub fn steps(&self) -> Vec<Step> {
        let trails = std::iter::successors(self.trail.as_deref(), |trail| trail.before.as_deref());
        let mut steps: Vec<Step> = trails.map(|trail| trail.step.clone()).collect();
        steps.reverse();
        steps
    }
}

/// A search in progress, one step deeper with each [`Self::advance`].
pub(super) struct GameSearch<'a> {
    planner: &'a mut Planner,
    width: usize,
    /// Whether shapes dealt along the way may be played, which a fair player could not plan for.
    sees_deals: bool,
    /// What points are measured from, and in.
    score: i64,
    average: f32,
    /// The best first.
    pub lines: Vec<Line>,
}

impl<'a> GameSearch<'a> {
    pub fn new(planner: &'a mut Planner, game: Game, width: usize, sees_deals: bool) -> Self {
        let (score, average) = (game.score(), average(&game));
        let game = Box::new(game);
        let start =
            Line { game, known: u64::MAX, progress: 0.0, worth: 0.0, risk: 0.0, trail: None };
        Self { planner, width, sees_deals, score, average, lines: vec![start] }
    }

    /// Takes every line one step on, and keeps the best. A line that `is_goal` is kept alone. If no
    /// line can go on, this returns false and leaves them as they are.
    pub async fn advance(&mut self, is_goal: IsGoal<'_>) -> bool {
        let lines = std::mem::take(&mut self.lines);
        if self.sees_deals {
            (self.score, self.average) = (lines[0].game.score(), average(&lines[0].game));
        }
        let count = (self.width * 4 / lines.len()).max(8);
        let mut next: Vec<Line> = Vec::with_capacity(lines.len() * count);
        for line in lines.iter().filter(|line| !line.game.is_over()) {
            let plays = self.planner.shortlist(&line.game, line.known, count).into_iter();
            let steps = plays.map(|play| plays::step(line.game.variant().rules(), play));
            let holds = if self.sees_deals { plays::holds(&line.game) } else { Vec::new() };
            next.extend(steps.chain(holds).filter_map(|step| self.extend(line, step)));
            work::pause().await;
        }
        // To a fair player, a lack of room may be down to shapes that the player cannot see yet.
        let is_lost = |line: &Line| match line.game.ending() {
            Some(Ending::NoRoom) => self.sees_deals,
            ending => matches!(ending, Some(Ending::Lost | Ending::Buried)),
        };
        let goes_on = !next.is_empty();
        next.order_by(|a, b| is_lost(a).cmp(&is_lost(b)).then(b.worth.total_cmp(&a.worth)));
        let mut seen = HashSet::with_capacity(self.width);
        let mut is_new = |line: &Line| {
            let tray = self.sees_deals.then(|| line.game.tray().to_vec());
            seen.insert((board_hash(line.game.board()), tray, line.known, line.game.score()))
        };
        self.lines = match next.iter().position(|line| is_goal(&line.game)) {
            Some(goal) => vec![next.swap_remove(goal)],
            None if goes_on => next.into_iter().filter(&mut is_new).take(self.width).collect(),
            None => lines,
        };
        goes_on
    }

    /// `line` and one more step, unless that is refused.
    pub fn extend(&mut self, line: &Line, step: Step) -> Option<Line> {
        let game = Box::new(line.game.after(&step.moves).ok()?);
        let points = |since: i64| game.score().saturating_sub(since) as f32 / self.average;
        let progress = line.progress + progress(&game, &step);
        let risk = self.planner.risk(game.board());
        let worth =
            points(self.score) + MOMENTUM * points(line.game.score()) + progress + nearness(&game)
                - caution(&game) * risk;
        let spent = step.slot.filter(|_| !self.sees_deals).map_or(0, |slot| 1 << slot);
        let trail = Some(Arc::new(Trail { step, before: line.trail.clone() }));
        Some(Line { game, known: line.known & !spent, progress, worth, risk, trail })
    }
}

/// The points of an average turn so far. Early on it is a guess on the low side.
fn average(game: &Game) -> f32 {
    (game.score().unsigned_abs() as f32 / game.turns().max(1) as f32).max(5.0)
}

/// Whether so few turns are left that a risky board matters less and less.
pub(super) fn is_nearly_done(game: &Game) -> bool {
    caution(game) < CAUTION
}

fn caution(game: &Game) -> f32 {
    let left = game.turns_left().unwrap_or(u64::MAX);
    CAUTION * (left.min(LAST_TURNS) as f32 / LAST_TURNS as f32)
}

/// What the step that led to `game` is worth besides its points.
fn progress(game: &Game, step: &Step) -> f32 {
    let fact = |fact| game.tally().get(fact) as f32;
    let has_goal = game.variant().traits().can_win && !step.cells.is_empty();
    let toward_goal =
        if has_goal { GEM * fact(Fact::Gems) + CRACK * fact(Fact::Cracked) } else { 0.0 };
    toward_goal + caution(game) * RISK_A_CELL * step.cells.len() as f32
}

/// How near the gems and the ice are to being hit, where there is a goal that they may be part of.
fn nearness(game: &Game) -> f32 {
    let (rules, board) = (game.variant().rules(), game.board());
    if !game.variant().traits().can_win {
        return 0.0;
    }
    let prizes = board.blocks().filter(|(_, block)| block.gem || block.hits > 1);
    let each = prizes.take(MAX_PRIZES).map(|(at, block)| {
        let groups = rules.groups.iter().filter(|group| group.contains(at));
        let fill = groups.map(|group| {
            let count = |within: &dyn Fn(i32) -> u64| {
                group.rows.iter().map(|&(y, mask)| (mask & within(y)).count_ones()).sum::<u32>()
                    as f32
            };
            count(&|y| board.row(y)) / count(&|_| u64::MAX)
        });
        let fullest = fill.fold(0.0, f32::max);
        fullest * fullest * if block.hits > 1 { CRACK } else { GEM }
    });
    IN_ADVANCE * each.sum::<f32>()
}

/// Steps that take `game` to one that `is_goal`, found with knowledge of the shapes to come. Each
/// width is tried in turn, for at most `turns` steps.
pub(crate) async fn search_ahead(
    planner: &mut Planner,
    game: &Game,
    widths: &[usize],
    turns: usize,
    is_goal: IsGoal<'_>,
) -> Option<Vec<Step>> {
    for &width in widths {
        let mut search = GameSearch::new(planner, game.clone(), width, true);
        for _ in 0..=turns {
            if is_goal(&search.lines[0].game) {
                return Some(search.lines[0].steps());
            }
            if !search.advance(is_goal).await {
                break;
            }
        }
    }
    None
}
