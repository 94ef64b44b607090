//! A beam search through the pieces that a player can see, and one guess beyond them.
//!
//! Each turn has a [`Frontier`] of candidate locks. A *pass* goes through the turns in order, takes
//! the best candidates from each, and lists what can follow them in the next. What it leaves stays
//! there, so a further pass widens the beam and repeats no work, and the search can be asked for
//! its best line at any time.

mod candidates;
mod frontier;
mod guess;
mod history;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use self::candidates::{Branch, Candidate};
use self::frontier::Frontier;
use self::guess::MAX_GUESSES;
use self::history::History;
use super::evaluator::{Evaluator, Forecast, Lock};
use super::mover::{Mover, row_count};
use super::reach::Reach;
use super::view::View;
use crate::game::typical_pieces;
use crate::variant::{Piece, Variant};
use crate::work;

/// The work between two pauses, in nodes. A node is one lock weighed on a small board.
const SLICE: usize = 4000;

/// How hard one pass looks.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most lines that it takes on after each piece.
    pub width: usize,
    /// The most nodes that it spends. It follows one line to the end whatever that takes.
    pub nodes: usize,
    /// The most pieces to plan for.
    pub depth: usize,
    /// How many lines to play out after the last piece, for [`Search::plan`] to try against every
    /// piece that might come next. With none, it plays out only the best.
    pub guessed: usize,
}

impl Effort {
    pub const GREEDY: Self = Self { width: 1, nodes: usize::MAX, depth: 1, guessed: 0 };
}

/// One turn.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// Whether it begins with the hold key.
    pub holds: bool,
    pub lock: Lock,
}

/// A line of play.
pub(super) struct Line {
    /// `None` until it has a turn.
    pub first: Option<Choice>,
    pub position: Forecast,
    pub held: Option<Piece>,
    /// How many of the queue it has used.
    used: usize,
    pub turns: usize,
    /// The worth of its turns, and of those together with what they leave.
    pub gains: i64,
    pub value: i64,
    /// Whether the game is over.
    pub is_final: bool,
}

impl Line {
    /// The soonest win comes first, then the line that is seen to last the longest, then the best.
    fn rank(&self) -> (i8, i64, i64) {
        match (self.is_final, self.value > 0) {
            (true, true) => (1, -(self.turns as i64), self.value),
            (is_lost, _) => (-i8::from(is_lost), self.turns as i64, self.value),
        }
    }
}

/// Where a pass has got to.
#[derive(Default)]
struct Pass {
    /// The turn, from 0, and the lines that it has taken there.
    turn: usize,
    taken: usize,
    /// The work that had been done when it came to that turn.
    began: usize,
}

/// Searches of one variant, one after another.
pub(super) struct Search {
    pub evaluator: Evaluator,
    pub view: View,
    /// The nodes spent since the start.
    pub work: usize,
    /// Those that have been played out, in that order. The first has no turns.
    pub lines: Vec<Line>,
    best: Option<usize>,
    branches: Vec<Branch>,
    /// The candidates for each turn.
    frontiers: Vec<Frontier>,
    depth: usize,
    /// The highest gains of any line that has reached a position, by the position's hash.
    seen: HashMap<u64, i64>,
    pass: Pass,
    /// By shape and orientation.
    movers: HashMap<(usize, usize), Arc<Mover>>,
    /// What may come next, with its odds.
    guesses: Vec<(Piece, u32)>,
    reach: Reach<u64>,
    scratch: Forecast,
    /// The locks of the latest branch.
    found: Vec<Candidate>,
    history: History,
}

impl Search {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules();
        Self {
            evaluator: Evaluator::new(variant),
            view: View::default(),
            work: 0,
            lines: Vec::new(),
            best: None,
            branches: Vec::new(),
            frontiers: Vec::new(),
            depth: 0,
            seen: HashMap::default(),
            pass: Pass::default(),
            movers: HashMap::default(),
            guesses: typical_pieces(rules, MAX_GUESSES),
            reach: Reach::new(row_count(&rules.board)),
            scratch: Forecast::bare(&rules.board),
            found: Vec::new(),
            history: History::new(),
        }
    }

    pub fn mover(&mut self, piece: Piece) -> Arc<Mover> {
        let known = self.movers.entry((piece.shape, piece.orientation));
        known.or_insert_with(|| Arc::new(Mover::new(self.evaluator.rules(), piece))).clone()
    }

    /// Makes one pass from `position`, and then the guess. `None` if the falling piece cannot lock.
    pub async fn plan(&mut self, position: Forecast, mut effort: Effort) -> Option<&Line> {
        self.start(position, effort.depth);
        effort.nodes /= if effort.guessed > 0 { 2 } else { 1 };
        while self.advance(effort, SLICE) {
            work::pause().await;
        }
        if effort.guessed > 0 && self.view.turns_left.is_none_or(|it| it > self.depth as u64) {
            self.guess(effort.nodes).await;
        }
        self.best()
    }

    /// Begins a search of up to `depth` turns from `position`, with the present [`Self::view`].
    pub fn start(&mut self, position: Forecast, depth: usize) {
        self.reset(position, self.view.depth().min(depth).max(1));
        self.expand(0);
        // That must not use up the first turn's share, or a small pass would follow no line.
        self.pass.began = self.work;
    }

    fn reset(&mut self, position: Forecast, depth: usize) {
        let held = self.view.held;
        self.lines.clear();
        self.lines.push(Line {
            first: None,
            position,
            held,
            used: 0,
            turns: 0,
            gains: 0,
            value: 0,
            is_final: false,
        });
        self.branches.clear();
        self.frontiers.iter_mut().for_each(Frontier::clear);
        self.frontiers.resize_with(depth, Frontier::default);
        self.seen.clear();
        (self.depth, self.work, self.best, self.pass) = (depth, 0, None, Pass::default());
    }

    /// Goes on with a pass for about `slice` nodes, and says whether there is more of it to do.
    /// If not, the next call begins another.
    pub fn advance(&mut self, effort: Effort, slice: usize) -> bool {
        let (until, allowance) = (self.work.saturating_add(slice), effort.nodes / self.depth);
        while self.work < until {
            let Pass { turn, taken, began } = self.pass;
            let width = if turn + 1 < self.depth { effort.width } else { effort.guessed.max(1) };
            if taken < width
                && self.work - began <= allowance
                && let Some(candidate) = self.frontiers[turn].pop()
            {
                self.pass.taken += usize::from(self.take(candidate));
                continue;
            }
            let turn = if self.has_won() { 0 } else { (turn + 1) % self.depth };
            self.pass = Pass { turn, taken: 0, began: self.work };
            if turn == 0 {
                return false;
            }
        }
        true
    }

    /// Whether another pass would be of no use: it has found a win, or followed every line.
    pub fn is_exhausted(&self) -> bool {
        let is_followed = || self.frontiers[..self.depth - 1].iter().all(Frontier::is_empty);
        self.has_won() || self.pass.turn == 0 && is_followed()
    }

    fn has_won(&self) -> bool {
        self.best().is_some_and(|best| best.is_final && best.value > 0)
    }

    pub fn best(&self) -> Option<&Line> {
        self.best.map(|best| &self.lines[best])
    }

    /// Plays a candidate out and lists what can follow it, unless another line has reached
    /// its position with as much gained. Says whether it was new.
    fn take(&mut self, candidate: Candidate) -> bool {
        let (Branch { line, held, used, .. }, choice) = self.choice(candidate);
        let mover = self.mover(choice.lock.piece);
        let (before, evaluator) = (&self.lines[line], &mut self.evaluator);
        let mut position =
            Forecast { exact: None, stack: before.position.stack.clone(), ..before.position };
        let turn = evaluator.play(&before.position, choice.lock, &mover, true, &mut position);
        self.work += evaluator.cost(&position);
        let (turns, gains) = (before.turns + 1, before.gains + turn.gain);

        let mut hasher = FixedState::default().build_hasher();
        (turns, held, used).hash(&mut hasher);
        evaluator.hash(&position, &mut hasher);
        if turn.end.is_none() {
            let highest = self.seen.entry(hasher.finish()).or_insert(i64::MIN);
            if *highest >= gains {
                return false;
            }
            *highest = gains;
        }

        // Only the kernel can have seen more than was known of the candidate.
        let mut value = candidate.value;
        if position.exact.is_some() {
            let outlook = evaluator.outlook(&self.view, held, used);
            let is_last = self.view.turns_left == Some(turns as u64);
            value = gains + evaluator.prospects(&position, turn.end, outlook, is_last);
        }
        let (first, is_final) = (before.first.or(Some(choice)), turn.end.is_some());
        let line = Line { first, position, held, used, turns, gains, value, is_final };
        if self.best().is_none_or(|best| line.rank() > best.rank()) {
            self.best = Some(self.lines.len());
        }
        self.lines.push(line);
        if !is_final && turns < self.depth {
            self.expand(self.lines.len() - 1);
        }
        true
    }
}
