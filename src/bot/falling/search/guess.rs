//! Looks one piece past those in sight.

use super::candidates::Branch;
use super::{Line, SLICE, Search};
use crate::bot::falling::evaluator::LOST;
use crate::bot::falling::weights::WEIGHT_SCALE;
use crate::work;

/// The most kinds of piece that a guess at the next one tries.
pub(super) const MAX_GUESSES: usize = 18;
/// What an unseen piece that would end the game counts as. It must not drown out the others.
const BAD_GUESS: i64 = -200 * WEIGHT_SCALE;

impl Search {
    /// Judges the longest lines again, by how well each would take the next piece: on average over
    /// what the bag has left, or at the worst if the dealer is spiteful. It spends up to `nodes`.
    pub(super) async fn guess(&mut self, nodes: usize) {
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
