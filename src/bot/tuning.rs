//! What `gridlark tune` asks of each mode's tuner.

use crate::text::printable;
use crate::variant::Variant;

/// One run of a tuner. The same variant, weights, seed and effort give the same file.
pub(crate) struct Job<'a> {
    pub seed: u64,
    /// How much work to do, as a percentage of the usual.
    pub effort: u32,
    /// Is told how it is going, a line at a time.
    pub listener: &'a mut dyn FnMut(&str),
}

impl Job<'_> {
    pub fn progress(&mut self, line: &str) {
        (self.listener)(line);
    }

    /// What a weights file says of its own making. `start` names the weights that it began with.
    pub fn comment(&self, variant: &Variant, start: &str) -> String {
        let (name, Self { seed, effort, .. }) = (printable(variant.name()), self);
        format!(
            "Fitted to `{name}` by `gridlark tune --seed {seed} --effort {effort}`,\nstarting from {start}."
        )
    }

    /// `usual`, scaled by the effort, and at least 1.
    pub fn scaled(&self, usual: usize) -> usize {
        (usual * self.effort as usize / 100).max(1)
    }
}
