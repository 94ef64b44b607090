//! Lists the locks that can follow a line, with and without the hold, and weighs each.

use std::cmp::Reverse;

use super::history::History;
use super::{Choice, Line, Search};
use crate::bot::cpu;
use crate::bot::falling::evaluator::{Forecast, Lock};
use crate::bot::falling::mover::Spot;
use crate::bot::falling::reach::Problem;
use crate::game::Spin;
use crate::grid::bits;
use crate::variant::Piece;

/// A piece that a line can go on with, and what that leaves of the hold and the queue.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub line: usize,
    pub holds: bool,
    pub piece: Piece,
    pub held: Option<Piece>,
    pub used: usize,
}

/// A lock of a branch's piece, not yet played out. There are very many, so it is kept small.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub value: i64,
    /// Its branch, and a byte each for its form, row and column. The order is total, so that it
    /// does not depend on how the library keeps a heap.
    place: Reverse<(u32, u32)>,
    spin: Option<Spin>,
}

impl Candidate {
    /// A number of 96 bits that orders the candidates of one branch.
    pub fn rank(&self) -> i128 {
        i128::from(self.value) << 32 | i128::from(!self.place.0.1)
    }
}

impl Search {
    /// Every lock of the falling piece, with its worth.
    pub fn locks(&mut self, position: Forecast) -> Vec<(Lock, i64)> {
        self.reset(position, 1);
        let piece = self.view.queue[0];
        self.weigh(Branch { line: 0, holds: false, piece, held: None, used: 1 }, false);
        self.found.iter().map(|&it| (self.choice(it).1.lock, it.value)).collect()
    }

    #[inline]
    pub(super) fn choice(&self, candidate: Candidate) -> (Branch, Choice) {
        let Candidate { place: Reverse((branch, spot)), spin, .. } = candidate;
        let (branch, [_, form, y, x]) = (self.branches[branch as usize], spot.to_be_bytes());
        let spot = Spot { form: form.into(), x: x.into(), y: y.into() };
        (branch, Choice { holds: branch.holds, lock: Lock { piece: branch.piece, spot, spin } })
    }

    /// Adds the candidates that go on from a line.
    pub(super) fn expand(&mut self, line: usize) {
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
            self.frontiers[turns].add(&self.found);
        }
    }

    /// Lists each lock of a branch's piece in [`Self::found`].
    pub(super) fn weigh(&mut self, branch: Branch, is_last: bool) {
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
                            let spot = Spot { form, x: x as usize, y };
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
                            let bytes = [0, form as u8, y as u8, x as u8];
                            let place = Reverse((number, u32::from_be_bytes(bytes)));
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
}
