//! A variant's board, groups and shapes as bit masks.
//!
//! Cell `(x, y)` is bit `y * stride + x`. The stride is one more than the width, so a column that
//! is never open stands between rows and a shift finds a cell's neighbour with no edge cases.

use super::bits::Bits;

/// A cell as `(x, y)`.
pub(super) type Spot = (usize, usize);

/// The geometry that never changes during a game.
pub(super) struct Model<const N: usize> {
    pub stride: usize,
    height: usize,
    /// Every cell that can ever be open.
    pub cells: Bits<N>,
    pub groups: Vec<Group<N>>,
    /// Cells beside a wall or a hole.
    pub rim: Bits<N>,
    /// Cells three or more steps from the rim.
    pub core: Bits<N>,
    /// Cells that share fewer groups with their left neighbour than neighbours can: a box's border.
    pub seam_left: Bits<N>,
    /// The same for the neighbour above.
    pub seam_above: Bits<N>,
}

/// Cells that clear together.
pub(super) struct Group<const N: usize> {
    pub cells: Bits<N>,
    pub size: i32,
    /// Whether it lies within one row or one column.
    pub straight: bool,
}

/// One orientation of a shape. Its anchor is the top left of its box.
#[derive(Clone)]
pub(super) struct Piece<const N: usize> {
    /// Its cells when anchored at bit 0.
    pub mask: Bits<N>,
    /// The same cells as a list, lowest first.
    pub offsets: Vec<usize>,
    /// The anchors that keep its box on the board.
    pub anchors: Bits<N>,
    /// Every distance from one of its cells to a later one, and 0.
    pub spans: Bits<N>,
}

/// The open cells of a group that one piece might fill.
#[derive(Clone, Copy)]
pub(super) struct Gap<const N: usize> {
    pub group: usize,
    pub first: usize,
    /// The open cells, moved so that the first is bit 0.
    pub pattern: Bits<N>,
}

impl<const N: usize> Model<N> {
    /// Whether a board of this size fits in `N` words.
    pub(super) fn holds(width: usize, height: usize) -> bool {
        (width + 1) * height <= Bits::<N>::CAPACITY && (N > 4 || width < 63)
    }

    pub(super) fn new(width: usize, height: usize, cells: &[Spot], groups: &[Vec<Spot>]) -> Self {
        let stride = width + 1;
        let mask = |spots: &[Spot]| spots.iter().map(|(x, y)| y * stride + x).collect::<Bits<N>>();
        let cells = mask(cells);
        let groups: Vec<Group<N>> = groups
            .iter()
            .map(|spots| Group {
                cells: mask(spots),
                size: spots.len() as i32,
                straight: spots.iter().all(|spot| spot.0 == spots[0].0)
                    || spots.iter().all(|spot| spot.1 == spots[0].1),
            })
            .collect();
        let inside =
            |set: Bits<N>| set & set.ahead(1) & set.back(1) & set.ahead(stride) & set.back(stride);
        let seam = |step: usize| {
            let areas = groups.iter().filter(|group| !group.straight);
            let (mut covered, mut joined) = (Bits::EMPTY, Bits::EMPTY);
            for area in areas {
                covered = covered | area.cells | area.cells.ahead(step);
                joined = joined | (area.cells & area.cells.ahead(step));
            }
            (cells & cells.ahead(step) & covered) - joined
        };
        Self {
            stride,
            height,
            cells,
            rim: cells - inside(cells),
            core: inside(inside(inside(cells))),
            seam_left: seam(1),
            seam_above: seam(stride),
            groups,
        }
    }

    /// Compiles a trimmed shape. One too large for the board gets no anchors.
    pub(super) fn piece(&self, spots: &[Spot]) -> Piece<N> {
        let right = spots.iter().map(|spot| spot.0).max().unwrap_or(0);
        let bottom = spots.iter().map(|spot| spot.1).max().unwrap_or(0);
        let columns = (self.stride - 1).saturating_sub(right);
        let rows = self.height.saturating_sub(bottom);
        let mut offsets: Vec<usize> = spots.iter().map(|&spot| self.index(spot)).collect();
        offsets.sort_unstable();
        if columns == 0 || rows == 0 {
            offsets.clear();
        }
        let mask: Bits<N> = offsets.iter().copied().collect();
        let row: Bits<N> = (0..columns).collect();
        Piece {
            mask,
            anchors: (0..rows).fold(Bits::EMPTY, |all, y| all | row.ahead(y * self.stride)),
            spans: (offsets.iter()).fold(Bits::EMPTY, |all, &offset| all | mask.back(offset)),
            offsets,
        }
    }

    pub(super) fn index(&self, (x, y): Spot) -> usize {
        y * self.stride + x
    }

    pub(super) fn spot(&self, index: usize) -> Spot {
        (index % self.stride, index / self.stride)
    }

    /// The stride, in a form that tells the compiler when a row is shorter than a word.
    #[inline(always)]
    pub(super) fn row(&self) -> usize {
        if N <= 4 { self.stride % 64 } else { self.stride }
    }

    /// Lists the groups that lack from 1 to `reach` cells.
    #[inline(always)]
    pub(super) fn gaps(&self, open: Bits<N>, reach: usize, gaps: &mut Vec<Gap<N>>) {
        gaps.clear();
        for (chunk, groups) in self.groups.chunks(64).enumerate() {
            // Flags first, because a branch on each group would be mispredicted half the time.
            let mut near = 0u64;
            for (i, group) in groups.iter().enumerate() {
                let missing = (group.cells & open).count() as usize;
                near |= u64::from(missing.wrapping_sub(1) < reach) << i;
            }
            while near != 0 {
                let group = 64 * chunk + near.trailing_zeros() as usize;
                near &= near - 1;
                let missing = self.groups[group].cells & open;
                let first = { missing }.pop().unwrap_or(0);
                let pattern = missing.back(first);
                gaps.push(Gap { group, first, pattern });
            }
        }
    }

    /// The cells of the groups that are full once only `open` is left. `gaps` are those from
    /// before the move, so a group that was already full does not count.
    #[inline(always)]
    pub(super) fn completed(&self, open: Bits<N>, gaps: &[Gap<N>]) -> Bits<N> {
        let mut full = Bits::EMPTY;
        for gap in gaps {
            let cells = self.groups[gap.group].cells;
            full = full | if (cells & open).is_empty() { cells } else { Bits::EMPTY };
        }
        full
    }

    /// The same, for when the gaps are not at hand: the full groups that `placed` is part of.
    #[inline(always)]
    pub(super) fn filled_by(&self, open: Bits<N>, placed: Bits<N>) -> Bits<N> {
        let mut full = Bits::EMPTY;
        for group in &self.groups {
            if (group.cells & open).is_empty() && !(group.cells & placed).is_empty() {
                full = full | group.cells;
            }
        }
        full
    }
}

impl<const N: usize> Piece<N> {
    /// The anchors at which every cell of the piece is open.
    #[inline(always)]
    pub(super) fn fits(&self, open: Bits<N>) -> Bits<N> {
        let mut fits = self.anchors;
        for &offset in &self.offsets {
            fits = fits & open.back(offset);
        }
        fits
    }

    /// Those of `fits` that complete a group.
    #[inline(always)]
    pub(super) fn clearing(&self, fits: Bits<N>, gaps: &[Gap<N>]) -> Bits<N> {
        let mut clearing = Bits::EMPTY;
        for gap in gaps {
            if (gap.pattern - self.spans).is_empty() {
                // An anchor fills the gap if the piece covers each of its cells from there.
                for &offset in &self.offsets {
                    let anchor = gap.first.wrapping_sub(offset);
                    if fits.has(anchor) & (gap.pattern - self.mask.back(offset)).is_empty() {
                        clearing.insert(anchor);
                    }
                }
            }
        }
        clearing
    }
}
