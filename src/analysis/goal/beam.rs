//! A search over whole games that keeps the best few after each turn. One that never has to let a
//! game go has tried everything.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::{Aim, slots_behind};
use crate::analysis::solver::succeeded;
use crate::bot::Step;
use crate::game::{Game, Move};
use crate::order::Orderable;
use crate::variant::Mode;
use crate::variant::rules::Key;
use crate::work;

/// A search in progress, one turn deeper with each [`Self::advance`].
pub(in crate::analysis) struct Beam<'a> {
    aim: &'a Aim,
    /// How many games it keeps, and how many of the snuggest places it tries from each.
    pub width: usize,
    pub sight: usize,
    /// The formula slots that can change how the game ends.
    slots: Vec<usize>,
    /// The best first. There is always one, and only a lone one can be over.
    lines: Vec<Line>,
    /// The moves of each turn that was kept, and the place here of the turn before.
    trail: Vec<(Vec<Move>, Option<usize>)>,
    /// How many turns it has tried.
    pub tried: usize,
    /// Whether it has passed over a place, or let go of a game that could go on.
    pub has_pruned: bool,
}

struct Line {
    game: Game,
    worth: i64,
    /// The latest turn, until it is moved to the trail.
    moves: Vec<Move>,
    before: Option<usize>,
}

impl<'a> Beam<'a> {
    pub fn new(aim: &'a Aim, game: Game, width: usize, sight: usize) -> Self {
        let rules = game.variant().rules();
        let gravity = rules.falling.timing.gravity.as_ref().map(|delay| &delay.formula);
        let formulas = [&rules.goal.win, &rules.goal.lose, &rules.goal.turns];
        let slots = slots_behind(rules, formulas.into_iter().flatten().chain(gravity), true);
        let slots = slots.into_iter().collect();
        let lines = vec![Line { game, worth: 0, moves: Vec::new(), before: None }];
        Self { aim, width, sight, slots, lines, trail: Vec::new(), tried: 0, has_pruned: false }
    }

    /// The game that looks best.
    pub fn best(&self) -> &Game {
        &self.lines[0].game
    }

    /// The moves of each turn that led to that.
    pub fn turns(&self) -> Vec<&[Move]> {
        let places = std::iter::successors(self.lines[0].before, |&at| self.trail[at].1);
        let mut turns: Vec<&[Move]> = places.map(|at| &self.trail[at].0[..]).collect();
        turns.reverse();
        turns
    }

    /// Whether games that differ in this formula slot are told apart.
    pub fn heeds(&self, slot: usize) -> bool {
        self.slots.contains(&slot)
    }

    /// Takes every game one turn on, and says whether any had a turn to make. `slip` gives each
    /// an error in its worth, or overlooks it. A win is kept alone, and so is the best loss if all are lost.
    pub async fn advance(&mut self, mut slip: impl FnMut() -> Option<i64>) -> bool {
        let (mut next, mut end, mut seen) = (Vec::new(), None::<Line>, HashSet::new());
        let lines = std::mem::take(&mut self.lines);
        for &Line { ref game, before, .. } in &lines {
            let (games, are_all) = next_games(game, self.sight);
            self.has_pruned |= !are_all;
            for (moves, game) in games {
                self.tried += 1;
                let error = slip();
                if succeeded(&game) && error.is_some() {
                    self.keep(vec![Line { game, worth: 0, moves, before }]);
                    return true;
                }
                let is_last_resort = game.is_over() || error.is_none();
                if !is_last_resort && !seen.insert(self.key(&game)) {
                    continue;
                }
                let worth = self.aim.worth(&game) + error.unwrap_or(0);
                let line = Line { game, worth, moves, before };
                let rank = |line: &Line| (succeeded(&line.game), !line.game.is_over(), line.worth);
                if !is_last_resort {
                    next.push(line);
                } else if end.as_ref().is_none_or(|end| rank(end) < rank(&line)) {
                    end = Some(line);
                }
            }
            if next.len() > 2 * self.width {
                self.prune(&mut next);
            }
            work::pause().await;
        }
        self.prune(&mut next);
        if next.is_empty() {
            next.extend(end);
        }
        let has_moved = !next.is_empty();
        if has_moved {
            self.keep(next);
        } else {
            self.lines = lines;
        }
        has_moved
    }

    fn prune(&mut self, lines: &mut Vec<Line>) {
        lines.order_by_key(|line| Reverse(line.worth));
        self.has_pruned |= lines.len() > self.width;
        lines.truncate(self.width);
    }

    fn keep(&mut self, mut lines: Vec<Line>) {
        for line in &mut lines {
            self.trail.push((std::mem::take(&mut line.moves), line.before));
            line.before = Some(self.trail.len() - 1);
        }
        self.lines = lines;
    }

    /// Equal for games that will go on alike, unless the play moves a seeded stream on.
    fn key(&self, game: &Game) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        let rules = game.variant().rules();
        let (dealer, values) = (game.dealer(), game.tally().values(rules));
        (game.board(), game.tray(), game.dealt(), game.held()).hash(&mut hasher);
        (dealer.drawn(), dealer.remaining(rules)).hash(&mut hasher);
        for &slot in &self.slots {
            (values.now[slot], values.before[slot]).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Each way to make the next turn, with the game that it leaves once the next piece has entered.
/// Of a piece's places only the `sight` snuggest are tried, and the flag says whether those were all.
pub(in crate::analysis) fn next_games(
    game: &Game,
    sight: usize,
) -> (impl Iterator<Item = (Vec<Move>, Game)> + Send, bool) {
    let hold = [Move::Tap(Key::Hold)];
    let holds = game.variant().mode() == Mode::Falling && game.can_hold();
    let held = holds.then(|| game.after(&hold).ok()).flatten();
    let (mut turns, mut are_all) = (Vec::new(), true);
    for (first, from) in [(&[][..], Some(game)), (&hold, held.as_ref())] {
        let Some(from) = from else { continue };
        let mut steps = Step::all(from);
        if steps.len() > sight {
            are_all = false;
            steps.order_by_key(|step| Reverse(snugness(from, step)));
            steps.truncate(sight);
        }
        turns.extend(steps.into_iter().map(|mut step| {
            step.moves.splice(..0, first.iter().copied());
            step.moves
        }));
    }
    // What is judged as a piece enters can win, even if that piece is blocked.
    turns.extend(held.filter(Game::is_over).map(|_| hold.to_vec()));
    let play = |mut moves: Vec<Move>| {
        let mut next = game.after(&moves).ok()?;
        while let Some(delay) = next.entry_delay().filter(|_| !next.is_over()) {
            moves.push(Move::Wait(delay.min(Move::MAX_WAIT)));
            next.apply(*moves.last()?).ok()?;
        }
        Some((moves, next))
    };
    (turns.into_iter().filter_map(play), are_all)
}

/// How much of a step's outline is met by the board, beside its size. A hold comes before all.
fn snugness(game: &Game, step: &Step) -> usize {
    let touching = game.board().touching(step.cells.iter().copied());
    if step.cells.is_empty() { usize::MAX } else { 64 * touching / (step.cells.len() + 3) }
}

/// Runs out when play has long come no nearer to the goal.
pub(in crate::analysis) struct Patience {
    least: i64,
    turns_left: usize,
}

impl Patience {
    const TURNS: usize = 80;

    pub fn new() -> Self {
        Self { least: i64::MAX, turns_left: Self::TURNS }
    }

    /// Counts the turn that led to `game`, and says whether to go on.
    pub fn lasts(&mut self, aim: &Aim, game: &Game) -> bool {
        let shortfall = aim.shortfall(game);
        if shortfall < self.least || !game.variant().traits().can_win {
            *self = Self { least: shortfall, ..Self::new() };
        }
        self.turns_left -= 1;
        self.turns_left > 0
    }
}
