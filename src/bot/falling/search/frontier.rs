//! The candidates of one turn that have not been taken yet.

use std::collections::BinaryHeap;

use super::candidates::Candidate;

/// Gives out its candidates best first. Few are ever taken, so only the best of each batch is in
/// the heap, and the next is looked for when that one goes.
#[derive(Default)]
pub(super) struct Frontier {
    /// The best of each batch, and where in `rest` its others start and end.
    heads: BinaryHeap<(Candidate, usize, usize)>,
    rest: Vec<Candidate>,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.rest.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// Adds the candidates of one branch.
    pub fn add(&mut self, batch: &[Candidate]) {
        self.rest.extend_from_slice(batch);
        self.promote(self.rest.len() - batch.len(), self.rest.len());
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        let (best, start, end) = self.heads.pop()?;
        self.promote(start, end);
        Some(best)
    }

    /// Moves the best of what is left of a batch to the heap.
    fn promote(&mut self, start: usize, end: usize) {
        let batch = &mut self.rest[start..end];
        // With the index in the low bits, the search has no branch to mispredict.
        let ranks = batch.iter().zip(0..).map(|(it, index)| it.rank() << 32 | index);
        let Some(best) = ranks.reduce(i128::max) else { return };
        batch.swap(0, best as u32 as usize);
        self.heads.push((batch[0], start + 1, end));
    }
}
