//! Plays for points or a goal: a beam search over whole games, so that every formula counts just
//! as it does in play.

use std::collections::HashSet;
use std::rc::Rc;

use super::exhaust::fingerprint;
use super::hand;
use super::planner::Planner;
use crate::bot::Step;
use crate::game::{Ending, Game};
use crate::variant::rules::Fact;

/// What a unit of risk costs, in average turns' points.
const CAUTION: f32 = 1.2;
/// The risk that a placed cell usually adds. It is given back, or small shapes would all go first.
const RISK_A_CELL: f32 = 0.1;
/// The share of the latest turn's points that counts again, since a combo is likely to go on.
const MOMENTUM: f32 = 0.5;
/// What a gem and a cracked block are worth toward a goal, in average turns' points.
const GEM: f32 = 2.0;
const CRACK: f32 = 0.5;
/// Caution fades over this many turns before a limit on turns.
const LAST_TURNS: u64 = 6;

/// One way that the game could go.
pub(super) struct Line {
    pub game: Game,
    /// The slots whose shapes may be played, a bit each.
    known: u16,
    /// What its turns earned besides points.
    progress: f32,
    worth: f32,
    trail: Option<Rc<Trail>>,
}

struct Trail {
    step: Step,
    before: Option<Rc<Trail>>,
}

impl Drop for Trail {
    /// Lets go one link at a time, as a long trail would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut trail) = next.and_then(Rc::into_inner) {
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
pub(super) struct Pursuit<'a> {
    planner: &'a mut Planner,
    width: usize,
    /// Whether shapes dealt along the way may be played, which a fair player could not plan for.
    foresight: bool,
    /// The best first.
    pub lines: Vec<Line>,
}

impl<'a> Pursuit<'a> {
    pub fn new(planner: &'a mut Planner, game: Game, width: usize, foresight: bool) -> Self {
        let start = Line { game, known: u16::MAX, progress: 0.0, worth: 0.0, trail: None };
        Self { planner, width, foresight, lines: vec![start] }
    }

    /// Takes every line one step on, and keeps the best. A line that `is_goal` is kept alone. If no
    /// line can go on, this returns false and leaves them as they are.
    pub fn advance(&mut self, is_goal: &dyn Fn(&Game) -> bool) -> bool {
        let leader = &self.lines[0].game;
        let (score, rules) = (leader.score(), leader.variant().rules());
        let average = (score.unsigned_abs() as f32 / leader.turns().max(1) as f32).max(5.0);
        let left =
            rules.goal.turns.map_or(u64::MAX, |limit| limit.saturating_sub(leader.turns() + 1));
        let caution = CAUTION * left.min(LAST_TURNS) as f32 / LAST_TURNS as f32;

        let mut next = Vec::new();
        let count = (self.width * 4 / self.lines.len()).max(8);
        for line in self.lines.iter().filter(|line| !line.game.is_over()) {
            let plays = self.planner.shortlist(&line.game, line.known, count);
            let mut steps: Vec<Step> =
                plays.into_iter().map(|play| hand::step(rules, play)).collect();
            if self.foresight {
                steps.extend(hand::holds(&line.game));
            }
            for step in steps {
                let Some(game) = hand::after(&line.game, &step) else { continue };
                let is_goal = is_goal(&game);
                let points = |since: i64| game.score().saturating_sub(since) as f32 / average;
                let progress = line.progress + progress(&game, &step, caution);
                let worth = points(score) + MOMENTUM * points(line.game.score()) + progress
                    - caution * self.planner.risk(game.board());
                let spent = step.slot.filter(|_| !self.foresight).map_or(0, |slot| 1 << slot);
                let trail = Some(Rc::new(Trail { step, before: line.trail.clone() }));
                let line = Line { game, known: line.known & !spent, progress, worth, trail };
                if is_goal {
                    self.lines = vec![line];
                    return true;
                }
                next.push(line);
            }
        }
        // Without foresight, a lack of room may be down to shapes that the player cannot see yet.
        let is_lost = |line: &Line| match line.game.ending() {
            Some(Ending::NoRoom) => self.foresight,
            ending => matches!(ending, Some(Ending::Lost | Ending::Buried)),
        };
        next.sort_by(|a, b| is_lost(a).cmp(&is_lost(b)).then(b.worth.total_cmp(&a.worth)));
        let mut seen = HashSet::new();
        let is_new = |line: &Line| {
            let slots =
                if self.foresight { fingerprint(&line.game, false) } else { line.known.into() };
            seen.insert((
                super::exhaust::board_fingerprint(line.game.board()),
                slots,
                line.game.score(),
            ))
        };
        let next: Vec<Line> = next.into_iter().filter(is_new).take(self.width).collect();
        let went_on = !next.is_empty();
        if went_on {
            self.lines = next;
        }
        went_on
    }
}

/// What the step that led to `game` is worth besides its points.
fn progress(game: &Game, step: &Step, caution: f32) -> f32 {
    let fact = |fact| game.tally().get(fact) as f32;
    let has_goal = game.variant().rules().goal.win.is_some() && !step.cells.is_empty();
    let toward_goal =
        if has_goal { GEM * fact(Fact::Gems) + CRACK * fact(Fact::Cracked) } else { 0.0 };
    toward_goal + caution * RISK_A_CELL * step.cells.len() as f32
}

/// Steps that take `game` to one that `is_goal`, found with knowledge of the shapes to come. Each
/// width is tried in turn, for at most `turns` steps.
pub(super) fn pursue(
    planner: &mut Planner,
    game: &Game,
    widths: &[usize],
    turns: usize,
    is_goal: &dyn Fn(&Game) -> bool,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Vec<Step>> {
    for &width in widths {
        let mut pursuit = Pursuit::new(planner, game.clone(), width, true);
        for _ in 0..=turns {
            if is_goal(&pursuit.lines[0].game) {
                return Some(pursuit.lines[0].steps());
            }
            if is_cancelled() || !pursuit.advance(is_goal) {
                break;
            }
        }
    }
    None
}
