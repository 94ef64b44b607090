//! A beam search through the pieces that a player can see, and one guess beyond them.
//!
//! Each turn has a heap of candidate locks. A *pass* goes through the turns in order, takes the
//! best candidates from each heap, and lists what can follow them in the next. What it leaves stays
//! in the heaps, so a further pass widens the beam and repeats no work, and the search can be
//! asked for its best line at any time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::evaluator::{Evaluator, Forecast, LOST, Lock};
use super::history::History;
use super::mover::{Mover, Spot, row_count};
use super::reach::{Problem, Reach};
use super::view::View;
use super::weights::WEIGHT_SCALE;
use crate::bot::cpu;
use crate::game::{Spin, typical_pieces};
use crate::grid::bits;
use crate::variant::{Piece, Variant};
use crate::work;

/// The work between two pauses, in nodes. A node is one lock weighed on a small board.
const SLICE: usize = 4000;
/// The most kinds of piece that a guess at the next one tries.
const MAX_GUESSES: usize = 18;
/// What an unseen piece that would end the game counts as. It must not drown out the others.
const BAD_GUESS: i64 = -200 * WEIGHT_SCALE;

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

/// A piece that a line can go on with, and what that leaves of the hold and the queue.
#[derive(Clone, Copy)]
struct Branch {
    line: usize,
    holds: bool,
    piece: Piece,
    held: Option<Piece>,
    used: usize,
}

/// A lock of a branch's piece, not yet played out. There are very many, so it is kept small.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    value: i64,
    /// Its branch, form, row and column, a byte each but the first. The order is total, so that it
    /// does not depend on how the library keeps a heap.
    place: Reverse<(u32, [u8; 3])>,
    spin: Option<Spin>,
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
    /// The first has no turns.
    pub lines: Vec<Line>,
    best: Option<usize>,
    branches: Vec<Branch>,
    heaps: Vec<BinaryHeap<Candidate>>,
    depth: usize,
    /// The highest gains of any line that has come to a position, by the position's hash.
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
            heaps: Vec::new(),
            depth: 0,
            seen: HashMap::new(),
            pass: Pass::default(),
            movers: HashMap::new(),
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

    /// Every lock of the falling piece, with its worth.
    pub fn locks(&mut self, position: Forecast) -> Vec<(Lock, i64)> {
        self.reset(position, 1);
        let piece = self.view.queue[0];
        self.weigh(Branch { line: 0, holds: false, piece, held: None, used: 1 }, false);
        self.found.iter().map(|&it| (self.choice(it).1.lock, it.value)).collect()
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
        self.heaps.iter_mut().for_each(BinaryHeap::clear);
        self.heaps.resize_with(depth, BinaryHeap::new);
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
                && let Some(candidate) = self.heaps[turn].pop()
            {
                self.pass.taken += usize::from(self.take(candidate));
                continue;
            }
            let is_won = self.best().is_some_and(|best| best.rank().0 > 0);
            let turn = if is_won { 0 } else { (turn + 1) % self.depth };
            self.pass = Pass { turn, taken: 0, began: self.work };
            if turn == 0 {
                return false;
            }
        }
        true
    }

    /// Whether every line has been followed up to the last turn, so that no pass can find more.
    pub fn is_exhausted(&self) -> bool {
        self.pass.turn == 0 && self.heaps[..self.depth - 1].iter().all(BinaryHeap::is_empty)
    }

    pub fn best(&self) -> Option<&Line> {
        self.best.map(|best| &self.lines[best])
    }

    fn choice(&self, candidate: Candidate) -> (Branch, Choice) {
        let Candidate { place: Reverse((branch, [form, y, x])), spin, .. } = candidate;
        let branch = self.branches[branch as usize];
        let spot = Spot { form: form.into(), x: x.into(), y: y.into() };
        (branch, Choice { holds: branch.holds, lock: Lock { piece: branch.piece, spot, spin } })
    }

    /// Plays a candidate out and lists what can follow it, unless its position has been come to
    /// as well by another way. Says whether it was new.
    fn take(&mut self, candidate: Candidate) -> bool {
        let (Branch { line, held, used, .. }, choice) = self.choice(candidate);
        let mover = self.mover(choice.lock.piece);
        let (before, evaluator) = (&self.lines[line], &mut self.evaluator);
        let mut position =
            Forecast { exact: None, stack: before.position.stack.clone(), ..before.position };
        let turn = evaluator.play(&before.position, choice.lock, &mover, true, &mut position);
        self.work += evaluator.cost(&position);
        let (turns, gains) = (before.turns + 1, before.gains + turn.gain);

        let mut hasher = DefaultHasher::new();
        (turns, held, used).hash(&mut hasher);
        evaluator.hash(&position, &mut hasher);
        let highest = self.seen.entry(hasher.finish()).or_insert(i64::MIN);
        if *highest >= gains && turn.end.is_none() {
            return false;
        }
        *highest = if turn.end.is_none() { gains } else { *highest };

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

    /// Adds the candidates that go on from a line.
    fn expand(&mut self, line: usize) {
        let Line { held, used, turns, .. } = self.lines[line];
        let (next, after) = (self.view.queue.get(used).copied(), self.view.queue.get(used + 1));
        let can_hold =
            if line == 0 { self.view.can_hold } else { self.evaluator.rules().supply.hold };
        let swap = match (held, after) {
            (Some(piece), _) if held != next => Some((piece, used + 1)),
            (None, Some(&piece)) => Some((piece, used + 2)),
            _ => None,
        };
        let plain = next.map(|piece| Branch { line, holds: false, piece, held, used: used + 1 });
        let swapped =
            swap.map(|(piece, used)| Branch { line, holds: true, piece, held: next, used });
        for branch in plain.into_iter().chain(swapped.filter(|_| can_hold)) {
            self.weigh(branch, self.view.turns_left == Some(turns as u64 + 1));
            // A piece that cannot enter ends the game before it can be held.
            if self.found.is_empty() {
                return;
            }
            self.found.iter().for_each(|&candidate| self.heaps[turns].push(candidate));
        }
    }

    /// Lists each lock of a branch's piece in [`Self::found`].
    fn weigh(&mut self, branch: Branch, is_last: bool) {
        let (mover, number) = (&*self.mover(branch.piece), self.branches.len() as u32);
        self.branches.push(branch);
        let Self { evaluator, view, lines, reach, scratch, found, work, history, .. } = self;
        let Line { position, gains, .. } = &lines[branch.line];
        let pose = view.pose.filter(|_| branch.line == 0 && !branch.holds);
        let start = pose.and_then(|pose| mover.spot(pose));
        let problem = Problem { start, ..position.stack.problem(mover, evaluator.sinks) };
        // Spins matter only for their pay, or for a goal.
        let can_spin = mover.can_spin() && (position.exact.is_some() || position.state.is_some());
        let outlook = evaluator.outlook(view, branch.held, branch.used);
        *work += mover.forms[0].cells.len() * problem.free.len() / 16;
        found.clear();
        // Only the network is slow enough for passing over to pay.
        let learns = evaluator.is_consulted && !is_last;
        let mut skips = 0;
        cpu::fastest(
            #[inline(always)]
            || {
                reach.search(problem);
                reach.landings(
                    mover,
                    #[inline(always)]
                    |form, y, columns| {
                        for x in bits(columns) {
                            if skips > 0 {
                                skips -= 1;
                                continue;
                            }
                            skips = evaluator.stride - 1;
                            let spot = Spot { form, x: x as u32, y };
                            let spin = if can_spin { reach.spin(problem, spot) } else { None };
                            let mut kind = None;
                            if learns && spin.is_none() {
                                kind =
                                    History::kind(&position.stack, branch.piece.shape, mover, spot);
                            }
                            let can_pass = branch.line > 0 && !found.is_empty();
                            if can_pass && kind.is_some_and(|it| history.passes_over(it)) {
                                continue;
                            }
                            let lock = Lock { piece: branch.piece, spot, spin };
                            let turn = evaluator.play(position, lock, mover, false, scratch);
                            let rest = evaluator.prospects(scratch, turn.end, outlook, is_last);
                            *work += evaluator.cost(scratch);
                            let place = Reverse((number, [form as u8, y as u8, x as u8]));
                            found.push(Candidate { value: gains + turn.gain + rest, place, spin });
                            if learns {
                                history.tried.push((kind, turn.gain + rest));
                            }
                        }
                    },
                );
            },
        );
        if learns {
            history.learn();
        }
    }

    /// Judges the longest lines again, by how well each would take the next, unseen piece.
    async fn guess(&mut self, nodes: usize) {
        let is_open = |line: &Line| line.turns == self.depth && !line.is_final;
        let open: Vec<usize> =
            (0..self.lines.len()).filter(|&it| is_open(&self.lines[it])).collect();
        if open.len() < 2 || self.best().is_some_and(|best| best.is_final) {
            return;
        }
        let (until, mut paused, mut most) = (self.work + nodes, self.work, i64::MIN);
        for line in open {
            let Line { held, used, value, .. } = self.lines[line];
            let best_with = |search: &mut Self, piece| {
                search.weigh(Branch { line, holds: false, piece, held, used }, false);
                search.found.iter().map(|it| it.value).max()
            };
            let swapped = held.and_then(|held| best_with(self, held)).unwrap_or(LOST);
            let (mut sum, mut total, mut least) = (0, 0, i64::MAX);
            for index in 0..self.guesses.len() {
                let ((piece, odds), bag) = (self.guesses[index], &self.view.bag);
                if !bag.is_empty() && !bag.contains(&piece.shape) {
                    continue;
                }
                let best = best_with(self, piece).map_or(LOST, |best| best.max(swapped));
                let best = best.clamp(value + BAD_GUESS, -LOST);
                sum += i128::from(best) * i128::from(odds);
                total += i128::from(odds);
                least = least.min(best);
                if self.work > until {
                    return;
                }
                if self.work > paused + SLICE {
                    paused = self.work;
                    work::pause().await;
                }
            }
            let is_spiteful = self.evaluator.rules().supply.draw.harm().is_some();
            let value = if is_spiteful { least } else { (sum / total.max(1)) as i64 };
            if value > most {
                (most, self.best) = (value, Some(line));
            }
        }
    }
}
