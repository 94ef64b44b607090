//! A set of small numbers in a fixed number of words.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// The numbers below `64 * N`. With one word, each operation compiles to an instruction or two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const FULL: Self = Self([u64::MAX; N]);
    pub const LEN: usize = 64 * N;

    pub fn of(numbers: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }

    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn lowest(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn pop_lowest(&mut self) -> Option<usize> {
        let lowest = self.lowest()?;
        let word = &mut self.0[lowest / 64];
        *word &= *word - 1;
        Some(lowest)
    }

    /// The eight bits from `8 * index` up.
    pub fn byte(self, index: usize) -> u8 {
        (self.0[index / 8 % N] >> (index % 8 * 8)) as u8
    }

    /// Zero for an index beyond either end.
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Adds less than [`Self::LEN`] to each number.
impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % N, by % 64);
        Self(std::array::from_fn(|word| {
            let from = word.wrapping_sub(words);
            self.word(from) << bits | self.word(from.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

/// Takes less than [`Self::LEN`] from each number.
impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    fn shr(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % N, by % 64);
        Self(std::array::from_fn(|word| {
            self.word(word + words) >> bits | self.word(word + words + 1) << 1 << (63 - bits)
        }))
    }
}
