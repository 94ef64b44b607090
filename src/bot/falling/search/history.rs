//! Remembers which kinds of lock have hardly ever been among a piece's best, so that a search can
//! pass them over. It is the history heuristic of chess programs: it knows no rule, and learns as
//! the bot plays.

use crate::bot::falling::mover::{MAX_STATES, Mover, Spot};
use crate::bot::falling::stack::Stack;

/// There are two to this power kinds. Locks that share one by chance are judged together.
const BITS: u32 = 15;
/// How many of a piece's locks count as its best.
const BEST: usize = 3;
/// What a lock adds to the doubt about its kind, if it is among the best and if it is not.
const IF_BEST: i16 = -300;
const IF_NOT: i16 = 16;
/// The doubt from which a kind is passed over, and the least that there can be.
const TOO_DOUBTFUL: i16 = 48;
const TRUSTED: i16 = -600;

pub(super) struct History {
    /// By kind.
    doubts: Vec<i16>,
    /// The kind, if any, and the value of each lock of the present piece that has been tried.
    pub tried: Vec<(Option<usize>, i64)>,
}

impl History {
    pub fn new() -> Self {
        Self { doubts: vec![0; 1 << BITS], tried: Vec::new() }
    }

    /// A number for a lock's shape, form and surroundings: a column on each side, and two rows
    /// beneath. `None` if it completes a row, and so must always be tried.
    #[inline(always)]
    pub fn kind(stack: &Stack, shape: usize, mover: &Mover, spot: Spot) -> Option<usize> {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let form = &mover.forms[spot.form];
        let mix = |hash: u64, row: u64| {
            (hash ^ (row << 1 >> spot.x & form.window)).wrapping_mul(ODD).rotate_left(23)
        };
        let (mut hash, mut clears) = (((shape * MAX_STATES + spot.form) as u64) << 40, false);
        for y in [spot.y.wrapping_sub(2), spot.y.wrapping_sub(1)] {
            hash = mix(hash, stack.free.get(y).copied().unwrap_or(0));
        }
        for (&row, &cells) in stack.free[spot.y..].iter().zip(&form.rows) {
            (hash, clears) = (mix(hash, row), clears | (row == cells << spot.x));
        }
        (!clears).then_some((hash.wrapping_mul(ODD) >> (64 - BITS)) as usize)
    }

    /// Whether to pass a lock of this kind over. Each time wears the doubt down, so that every kind
    /// is tried now and then.
    #[inline(always)]
    pub fn passes_over(&mut self, kind: usize) -> bool {
        let is_doubted = self.doubts[kind] > TOO_DOUBTFUL;
        self.doubts[kind] -= i16::from(is_doubted);
        is_doubted
    }

    /// Learns from the locks that were [tried](Self::tried), and forgets them.
    pub fn learn(&mut self) {
        let mut best = [i64::MIN; BEST];
        for &(_, mut value) in &self.tried {
            for best in &mut best {
                (*best, value) = (value.max(*best), value.min(*best));
            }
        }
        for (kind, value) in self.tried.drain(..) {
            if let Some(doubt) = kind.map(|kind| &mut self.doubts[kind]) {
                let change = if value >= best[BEST - 1] { IF_BEST } else { IF_NOT };
                *doubt = (*doubt + change).clamp(TRUSTED, -TRUSTED);
            }
        }
    }
}
