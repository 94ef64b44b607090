//! Bit-parallel reachability: every position that a shape can get to, a whole row at a time.
//!
//! Moves sideways and down are flooded from the top. A kick is then tried only from rows that have
//! changed, towards rows that still have a position which fits and is not reached.
//!
//! All of it is inlined, so that it is compiled with the instructions that its caller chose.

use super::lanes::Bits;
use super::mover::{Kick, MAX_STATES, Mover, RowSet, Spot};
use crate::game::Spin;

/// What to search.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a, B> {
    pub mover: &'a Mover,
    /// The empty cells, a row each from the floor up.
    pub free: &'a [B],
    /// Every cell from this row up is empty.
    pub top: usize,
    /// Where the piece is, if it has moved since it entered.
    pub start: Option<Spot>,
    /// Whether gravity is instant, so that keys act only on a piece at rest.
    pub sinks: bool,
}

/// The positions of one form in one row.
#[derive(Clone, Copy)]
struct Row<B> {
    fits: B,
    reached: B,
}

/// The result of a search, and the memory for the next.
pub(super) struct Reach<B> {
    /// One row for all that is below the floor, then the board's, then one for the ceiling.
    rows: Vec<[Row<B>; MAX_STATES]>,
    /// The row that stands for itself and all above it: open sky, or the ceiling.
    last: usize,
    /// For each form, the rows in which some position may fit and not be reached.
    open: [RowSet; MAX_STATES],
    /// For each form, the rows that gained positions since their kicks were tried.
    fresh: [RowSet; MAX_STATES],
}

impl<B: Bits> Reach<B> {
    pub fn new(rows: usize) -> Self {
        let rows = vec![[Row { fits: B::ZERO, reached: B::ZERO }; MAX_STATES]; rows + 2];
        Self { rows, last: 0, open: [0; MAX_STATES], fresh: [0; MAX_STATES] }
    }

    #[inline(always)]
    pub fn search(&mut self, problem: Problem<'_, B>) {
        let Problem { mover, top, start, sinks, .. } = problem;
        if start.is_none() && !sinks && mover.sky.is_some_and(|sky| top <= sky) {
            self.start_from_sky(problem);
        } else {
            self.start_from_spot(problem);
        }
        // The first kick of a turn is the cheapest to test, and leaves the others fewer open rows.
        for turn in mover.forms.iter().flat_map(|form| &form.turns) {
            if let Some(kick) = turn.kicks.first() {
                let gained = self.try_kick(problem, kick, self.fresh[kick.from]);
                self.flood(turn.to, gained, sinks);
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (from, form) in mover.forms.iter().enumerate() {
                let fresh = std::mem::take(&mut self.fresh[from]);
                for turn in &form.turns {
                    if fresh == 0 || self.open[turn.to] == 0 {
                        continue;
                    }
                    let mut gained = 0;
                    for kick in &turn.kicks {
                        gained |= self.try_kick(problem, kick, fresh);
                    }
                    self.flood(turn.to, gained, sinks);
                    changed |= gained != 0;
                }
            }
        }
    }

    /// Calls `found` with each distinct form and row, and the columns where it can come to rest.
    #[inline(always)]
    pub fn landings(&self, mover: &Mover, mut found: impl FnMut(usize, usize, B)) {
        for (index, form) in mover.forms.iter().enumerate().filter(|(at, form)| form.twin == *at) {
            for (y, pair) in self.rows[..self.last + 2].windows(2).enumerate() {
                let mut reached = pair[1][index].reached;
                for &alike in &form.alike {
                    reached = reached | pair[1][alike].reached;
                }
                found(index, y, reached & !pair[0][index].fits);
            }
        }
    }

    /// With room above the stack, every form gets to every column there: no need to search it.
    #[inline(always)]
    fn start_from_sky(&mut self, Problem { mover, free, top, .. }: Problem<'_, B>) {
        self.last = top;
        let rows = &mut self.rows[1..top + 2];
        for (index, form) in mover.forms.iter().enumerate() {
            self.fresh[index] = RowSet::MAX;
            if form.twin < index {
                self.open[index] = self.open[form.twin];
                for row in &mut *rows {
                    row[index] = row[form.twin];
                }
                continue;
            }
            let mut reached = B::of(form.columns);
            rows[top][index] = Row { fits: reached, reached };
            let mut open = 0;
            for (y, row) in rows[..top].iter_mut().enumerate().rev() {
                let fits = fitting(&form.cells, &free[y..]);
                reached = reached & fits;
                open <<= 1;
                if (fits ^ reached).any() {
                    reached = spread(reached, fits, fits);
                    open |= RowSet::from((fits ^ reached).any());
                }
                row[index] = Row { fits, reached };
            }
            self.open[index] = open;
        }
    }

    #[inline(always)]
    fn start_from_spot(&mut self, Problem { mover, free, start, sinks, .. }: Problem<'_, B>) {
        self.last = free.len();
        for (index, form) in mover.forms.iter().enumerate() {
            (self.open[index], self.fresh[index]) = (0, 0);
            for (y, row) in self.rows[1..].iter_mut().enumerate() {
                let is_inside = y + form.rows.len() <= free.len();
                let fits = if is_inside { fitting(&form.cells, &free[y..]) } else { B::ZERO };
                row[index] = Row { fits, reached: B::ZERO };
                self.open[index] |= RowSet::from(fits.any()) << y;
            }
        }
        let spot = start.or(mover.entry).filter(|spot| spot.y < free.len());
        let Some(Spot { form, x, y }) = spot else { return };
        let here = B::of(1 << x) & self.rows[y + 1][form].fits;
        let drops = start.is_none() && mover.drops_on_entry;
        let lower = if drops { here & self.rows[y][form].fits } else { B::ZERO };
        self.rows[y + 1][form].reached = here ^ lower;
        self.rows[y][form].reached = lower;
        // The piece is on row `y` or on the row beneath it.
        self.flood(form, 0b11 << y >> 1, sinks);
    }

    /// Follows moves sideways and down from the rows that `gained` positions.
    #[inline(always)]
    fn flood(&mut self, form: usize, mut gained: RowSet, sinks: bool) {
        while let Some(y) = gained.checked_ilog2() {
            let (bit, y) = (1 << y, y as usize);
            let steerable = self.steerable(form, y as i32, sinks);
            let row = &mut self.rows[y + 1][form];
            let reached = spread(row.reached, row.fits, steerable);
            row.reached = reached;
            if !(row.fits ^ reached).any() {
                self.open[form] &= !bit;
            }
            self.fresh[form] |= bit;
            let below = &mut self.rows[y][form];
            let falling = reached & (below.fits ^ below.reached);
            below.reached = below.reached | falling;
            gained = (gained ^ bit) | if falling.any() { bit >> 1 } else { 0 };
        }
    }

    /// Tries one kick from the `fresh` rows, and returns the rows that gained by it.
    #[inline(always)]
    fn try_kick(&mut self, problem: Problem<'_, B>, kick: &Kick, fresh: RowSet) -> RowSet {
        // A rotation serves for both directions. A row that wraps round only costs a needless test.
        let mut targets = fresh.rotate_left(kick.dy.cast_unsigned()) & self.open[kick.to];
        let mut gained = 0;
        while targets != 0 {
            let y = targets.trailing_zeros() as usize;
            let bit = targets & targets.wrapping_neg();
            targets ^= bit;
            let row = &self.rows[y + 1][kick.to];
            if let Some(arrivals) = self.kicked(problem, kick, y as i32, row.fits ^ row.reached) {
                let row = &mut self.rows[y + 1][kick.to];
                row.reached = row.reached | arrivals;
                gained |= bit;
            }
        }
        gained
    }

    /// Those of the `wanted` positions of row `y`, if any, at which a turn ends by way of `kick`.
    #[inline(always)]
    fn kicked(&self, problem: Problem<'_, B>, kick: &Kick, y: i32, wanted: B) -> Option<B> {
        let mut arrivals = self.row(kick.from, y - kick.dy).reached.moved(kick.dx) & wanted;
        if !arrivals.any() {
            return None;
        }
        for &(dx, dy) in &kick.earlier {
            arrivals = arrivals & !self.row(kick.to, y + dy).fits.moved(-dx);
        }
        if !problem.sinks && kick.columns == u64::MAX && kick.vetoes.is_empty() {
            return arrivals.any().then_some(arrivals);
        }
        let steerable = self.steerable(kick.from, y - kick.dy, problem.sinks);
        arrivals = arrivals & steerable.moved(kick.dx) & B::of(kick.columns);
        let mut undecided = arrivals;
        for cell in &kick.vetoes {
            let row = usize::try_from(y + cell.dy).ok().and_then(|y| problem.free.get(y));
            let blocked = undecided & !row.map_or(B::ZERO, |row| row.moved(-cell.dx));
            undecided = undecided ^ blocked;
            if cell.forbids {
                arrivals = arrivals ^ blocked;
            }
        }
        arrivals.any().then_some(arrivals)
    }

    #[inline(always)]
    fn row(&self, form: usize, y: i32) -> &Row<B> {
        // The remainder changes nothing, but spares a bounds check.
        &self.rows[((y + 1).max(0) as usize).min(self.last + 1)][form % MAX_STATES]
    }

    /// The positions from which a key acts.
    #[inline(always)]
    fn steerable(&self, form: usize, y: i32, sinks: bool) -> B {
        if sinks { !self.row(form, y - 1).fits } else { !B::ZERO }
    }
}

impl Reach<u64> {
    /// The best spin with which the piece can lock at a landing of the last search.
    #[inline(always)]
    pub fn spin(&self, problem: Problem<'_, u64>, spot: Spot) -> Option<Spin> {
        let mover = problem.mover;
        let mut best = None;
        for form in std::iter::once(spot.form).chain(mover.forms[spot.form].alike.iter().copied()) {
            let spot = Spot { form, ..spot };
            for &(from, turn) in &mover.forms[form].arrivals {
                for kick in &mover.forms[from].turns[turn].kicks {
                    // The kick decides which kind of spin it is, but not whether it is one.
                    let Some(spin) = mover.spin(problem.free, spot, kick.rule) else { break };
                    if self.kicked(problem, kick, spot.y as i32, 1 << spot.x).is_some() {
                        best = best.max(Some(spin));
                    }
                }
            }
        }
        best
    }
}

/// The columns at which `cells` fit with their lowest on the first row of `free`.
#[inline(always)]
pub(super) fn fitting<B: Bits>(cells: &[(u32, usize)], free: &[B]) -> B {
    let mut fits = !B::ZERO;
    for &(dx, dy) in cells {
        fits = fits & free[dy].left(dx);
    }
    fits
}

/// All that moves sideways lead to from `reached`, moving on only from `steerable` positions.
#[inline(always)]
pub(super) fn spread<B: Bits>(mut reached: B, fits: B, steerable: B) -> B {
    let track = fits & steerable;
    // A carry runs right along a stretch of track, and one cell past it, in a single addition.
    reached = reached | ((track.plus(reached & track) ^ track) & fits);
    loop {
        reached = reached | ((reached & track).left(1) & fits);
        let more = (reached & track).left(1) & fits & !reached;
        if !more.any() {
            return reached;
        }
        reached = reached | more;
    }
}
