//! The inputs that bring one shape to its place, mended as gravity moves it meanwhile.

use std::time::Duration;

use crate::bot::Step;
use crate::game::{Game, Move};
use crate::variant::rules::Key;

pub(super) struct Plan {
    /// Where the piece is to lock, and the moves that are left. One that is placed from a tray
    /// does not move by itself, and has no cells here.
    step: Step,
    /// The turns that the game had before it.
    turns: u64,
    /// The game time at which the last input is due.
    deadline: Duration,
}

impl Plan {
    /// The first turn of `moves`, which were chosen for `game`.
    pub fn new(game: &Game, mut moves: Vec<Move>, deadline: Duration) -> Self {
        let step = match moves.iter().position(|input| matches!(input, Move::Place { .. })) {
            Some(last) => {
                moves.truncate(last + 1);
                Step::idle(moves, None)
            }
            None => Step::played(game, moves),
        };
        Self { step: without_pauses(step), turns: game.turns(), deadline }
    }

    pub fn is_done(&self, game: &Game) -> bool {
        game.turns() > self.turns
    }

    /// Whether all that is left is to let the piece lock by itself.
    pub fn is_resting(&self) -> bool {
        matches!(self.step.moves.first(), Some(Move::Wait(_)))
    }

    /// The time from `now` to the next input, which spreads those that are left evenly.
    pub fn next_pause(&self, now: Duration) -> Duration {
        self.deadline.saturating_sub(now) / self.step.moves.len().max(1) as u32
    }

    /// The moves of the next input; none if the place cannot be reached any more.
    pub fn take_input(&mut self, game: &Game) -> Vec<Move> {
        let holds = self.step.moves.first() == Some(&Move::Tap(Key::Hold));
        let arrives = |way: &Step| is_same_lock(game, way, &self.step);
        if !(holds
            || self.step.cells.is_empty()
            || arrives(&Step::played(game, self.step.moves.clone())))
        {
            let Some(way) = Step::all(game).into_iter().find(arrives) else { return Vec::new() };
            self.step = without_pauses(way);
        }
        match self.step.moves.first() {
            None => Vec::new(),
            // A new way has found that the piece is where it should be.
            Some(Move::Wait(_)) => vec![Move::Wait(Duration::ZERO)],
            Some(_) => match self.step.moves.remove(0) {
                // Unlike a tap, these take no time of their own when a replay is watched.
                Move::Tap(key) => vec![Move::Press(key), Move::Release(key)],
                input => vec![input],
            },
        }
    }

    /// The moves that let go of the keys which it has left down.
    pub fn releases(&self) -> impl Iterator<Item = Move> + '_ {
        self.step.moves.iter().copied().filter(|input| matches!(input, Move::Release(_)))
    }
}

/// Whether two steps put the same kinds on the same cells, with the same spin.
fn is_same_lock(game: &Game, one: &Step, other: &Step) -> bool {
    let kinds = |step: &Step| {
        step.piece.map(|piece| game.variant().rules().letters(piece).collect::<Vec<_>>())
    };
    (&one.cells, one.spin) == (&other.cells, other.spin) && kinds(one) == kinds(other)
}

/// Keeps only the waits that lock the piece, since an opponent has its own pace.
fn without_pauses(mut step: Step) -> Step {
    let is_input = |input: &Move| matches!(input, Move::Tap(_) | Move::Place { .. });
    let locking =
        step.moves.split_off(step.moves.iter().rposition(is_input).map_or(0, |it| it + 1));
    step.moves.retain(|input| !matches!(input, Move::Wait(_)));
    step.moves.extend(locking);
    step
}
