//! Turns any variant into a pack of levels that are proved winnable, from the easiest to the hardest.
//!
//! A variant with a `Fixed` queue gives puzzles, which [`puzzle`] builds backward from a win. Any
//! other gives a board, a seed, a goal and a limit on turns, which [`dealt`] fits to a win rate.
//! Each level is drawn from a stream of its own, so they can be made in any order.

mod boards;
mod dealt;
mod draft;
mod puzzle;
#[cfg(test)]
mod tests;
mod undo;

use std::cmp::Reverse;
use std::collections::HashSet;

use draft::{Base, Draft};

use super::difficulty::Win;
use crate::document::{Diagnostic, Report};
use crate::game::random::Stream;
use crate::order::Orderable;
use crate::variant::Variant;

/// A level whose win rate is this near to the one asked for is taken at once.
const TOLERANCE: usize = 10;
/// Otherwise the nearest of this many is.
const CANDIDATES: usize = 4;
/// How often a level that repeats another is made again.
const REMAKES: usize = 8;

/// What pack to make.
pub(crate) struct Order {
    pub count: usize,
    pub seed: u64,
    /// The win rates, in percent, to aim at for the first level and for the last.
    pub rates: [usize; 2],
}

pub(crate) struct Maker {
    base: Base,
    order: Order,
}

/// A finished level.
pub(crate) struct Level {
    draft: Draft,
    /// Its [difficulty](super::difficulty).
    pub percent: usize,
    /// A win that earns every star.
    pub proof: Win,
}

impl Maker {
    pub fn new(variant: &Variant, order: Order) -> Result<Self, Report> {
        Ok(Self { base: Base::of(variant)?, order })
    }

    /// The level for the place `index` of the order, from 0.
    pub fn make(&self, index: usize) -> Result<Level, Report> {
        self.remake(index, 0)
    }

    fn remake(&self, index: usize, round: usize) -> Result<Level, Report> {
        let Order { count, seed, rates: [first, last] } = self.order;
        let span = (count - 1).max(1);
        let rate = (first * (span - index) + last * index) / span;
        let mut random = Stream::new(&format!("level {index} {round}"), seed);
        // From 0 to 100: how large a task to set.
        let mut size = 100 - rate;
        let mut nearest: Option<Level> = None;
        for _ in 0..CANDIDATES {
            let made = match self.base.variant.traits().has_fixed_queue {
                true => puzzle::make(&self.base, size, &mut random),
                false => dealt::make(&self.base, index, size, rate, &mut random),
            }?;
            let Some(level) = made else { break };
            size = (size + level.percent / 2).saturating_sub(rate / 2).min(100);
            let miss = |level: &Level| level.percent.abs_diff(rate);
            nearest = nearest.into_iter().chain([level]).min_by_key(miss);
            if nearest.as_ref().is_some_and(|level| miss(level) <= TOLERANCE) {
                break;
            }
        }
        nearest.ok_or_else(|| self.gave_up("no level was found that could be won"))
    }

    fn gave_up(&self, why: &str) -> Report {
        let help = "play it, to see that `goal.win` can be met, or ask for less in the goal";
        Diagnostic::error(format!("{}: {why}", self.base.variant.source().name)).help(help).into()
    }

    /// Replaces any of `levels`, which [`Self::make`] gave, that repeats another, and sorts them.
    pub fn arrange(&self, levels: &mut [Level]) -> Result<(), Report> {
        let mut seen = HashSet::new();
        for (index, level) in levels.iter_mut().enumerate() {
            let mut round = 0;
            while !seen.insert(self.base.level_text(&level.draft)) {
                round += 1;
                if round > REMAKES {
                    return Err(self.gave_up(&format!("only {index} different levels were found")));
                }
                *level = self.remake(index, round)?;
            }
        }
        levels.order_by_key(|level| (Reverse(level.percent), level.proof.turns));
        Ok(())
    }

    /// The file of a pack of `levels`.
    pub fn pack_text(&self, levels: &[Level]) -> String {
        let entry = |(level, number): (&Level, usize)| {
            let fields = self.base.level_text(&level.draft);
            format!("        // {number}: won {}% of the time\n        {fields},\n", level.percent)
        };
        let (entries, seed) = (levels.iter().zip(1..).map(entry), self.order.seed);
        let pack = self.base.pack_text(&entries.collect::<String>());
        format!("// Made by `gridlark levels` from seed {seed}. Every level can be won.\n{pack}")
    }
}
