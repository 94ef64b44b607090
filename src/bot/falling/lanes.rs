//! A row of cells as bits, on one board or on many at once.
//!
//! Shapes and kicks are only known at run time, so the move generator is an interpreter. Running
//! it on many boards side by side pays for each interpreted step once. The lanes are plain arrays:
//! the compiler turns their loops into whatever vector instructions the caller was built for.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A row in which bit `x` is column `x`.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const ZERO: Self;

    /// As many of the low bits of `row` as there is room for, on every board.
    fn of(row: u64) -> Self;
    fn any(self) -> bool;
    fn left(self, columns: u32) -> Self;
    fn right(self, columns: u32) -> Self;
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// How many bits are set, on each board.
    fn count(self) -> Self;

    /// Moves every bit `dx` columns to the right, or to the left if that is negative.
    #[inline(always)]
    fn moved(self, dx: i32) -> Self {
        match dx {
            0 => self,
            ..0 => self.left(dx.unsigned_abs()),
            1.. => self.right(dx.unsigned_abs()),
        }
    }
}

/// A row of one board.
pub(super) trait Word: Bits + Eq + Into<u64> {}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {}

        impl Bits for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn of(row: u64) -> Self {
                row as Self
            }
            #[inline(always)]
            fn any(self) -> bool {
                self != 0
            }
            #[inline(always)]
            fn left(self, columns: u32) -> Self {
                self >> columns
            }
            #[inline(always)]
            fn right(self, columns: u32) -> Self {
                self << columns
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn count(self) -> Self {
                self.count_ones() as Self
            }
        }
    )*};
}
words!(u16, u32, u64);

/// The same row of `N` boards.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<W, const N: usize>(pub [W; N]);

impl<W: Word, const N: usize> Lanes<W, N> {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(W, W) -> W) -> Self {
        for lane in 0..N {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, change: impl Fn(W) -> W) -> Self {
        self.zip(self, |word, _| change(word))
    }
}

impl<W: Word, const N: usize> Bits for Lanes<W, N> {
    const ZERO: Self = Self([W::ZERO; N]);

    #[inline(always)]
    fn of(row: u64) -> Self {
        Self([W::of(row); N])
    }
    #[inline(always)]
    fn any(self) -> bool {
        // Stopping at the first lane that is set would keep this from becoming one vector test.
        let mut any = false;
        for lane in 0..N {
            any |= self.0[lane].any();
        }
        any
    }
    #[inline(always)]
    fn left(self, columns: u32) -> Self {
        self.map(|word| word.left(columns))
    }
    #[inline(always)]
    fn right(self, columns: u32) -> Self {
        self.map(|word| word.right(columns))
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, W::plus)
    }
    #[inline(always)]
    fn count(self) -> Self {
        self.map(W::count)
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<W: Word, const N: usize> $operator for Lanes<W, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, W::$method)
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<W: Word, const N: usize> Not for Lanes<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(W::not)
    }
}
