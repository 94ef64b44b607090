//! Seeded randomness that stays the same for ever.
//!
//! `rand` promises the output of a named generator, but not that of its ranges and shuffles, so
//! those are written here and pinned by golden tests.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

/// A sequence of random numbers for one purpose.
#[derive(Clone, Debug)]
pub(crate) struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// Each purpose has a stream of its own, so that drawing more for one never shifts another.
    pub fn new(purpose: &str, seed: u64) -> Self {
        let key = Sha256::new().chain_update(purpose).chain_update(seed.to_le_bytes()).finalize();
        Self(Xoshiro256PlusPlus::from_seed(key.into()))
    }

    /// A number from 0 up to but not including `bound`, each equally likely; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        let bound = bound.max(1);
        loop {
            let value = self.0.next_u64();
            // Values in the last, partial multiple of `bound` would favour small results. The first
            // test spares nearly all of them a division.
            if value < u64::MAX - bound || value < u64::MAX - u64::MAX % bound {
                return value % bound;
            }
        }
    }

    /// An index into `length` items; 0 if there are none.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// An index into `weights`, as likely as its weight; `None` if they are all zero.
    pub fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let mut ticket = self.below(weights.iter().map(|&weight| u64::from(weight)).sum());
        for (index, &weight) in weights.iter().enumerate() {
            match ticket.checked_sub(weight.into()) {
                Some(rest) => ticket = rest,
                None => return Some(index),
            }
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// The numbers that formulas draw. Unlike a [`Stream`] it is small and can be compared, since it is
/// part of every position that a search holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dice {
    seed: u64,
    rolls: u64,
    /// Whether they stand in for a game's own, in a copy that must not know its future.
    is_imagined: bool,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, rolls: 0, is_imagined: false }
    }

    pub fn imagined(seed: u64) -> Self {
        Self { is_imagined: true, ..Self::new(seed) }
    }

    /// A number as [`Stream::below`] gives, and the dice for the next.
    pub fn roll(self, bound: u64) -> (u64, Self) {
        let purpose = if self.is_imagined { "imagined random" } else { "random" };
        let number = Stream::new(&format!("{purpose} {}", self.rolls), self.seed).below(bound);
        (number, Self { rolls: self.rolls + 1, ..self })
    }
}

/// Real numbers, for tuning bots. No rule may use them.
impl Stream {
    /// A number from 0 up to but not including 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
