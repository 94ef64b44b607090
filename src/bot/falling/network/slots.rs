//! Finds spin set-ups, from nothing but a variant's shapes, kicks and spin rule.
//!
//! A *slot* is a place from which a piece could move no way at all, and which it reaches with a
//! spin by dropping, sliding and then turning once.

use crate::bot::falling::mover::{Kick, Mover, RowSet, Spot};
use crate::bot::falling::reach::{fitting, spread};
use crate::bot::falling::stack::Stack;
use crate::game::Spin;
use crate::variant::Piece;
use crate::variant::rules::Rules;

#[derive(Clone, Copy)]
pub(in crate::bot::falling) struct Slot {
    /// An index into [`Slots::movers`].
    pub mover: usize,
    pub spot: Spot,
    pub spin: Spin,
    /// The rows that it would clear, and the cells that its other rows would still lack.
    pub rows: usize,
    pub lacking: usize,
}

pub(in crate::bot::falling) struct Slots {
    /// The pieces that can spin.
    pub movers: Vec<Mover>,
    /// The stack that was last looked at, with only the cells in open air left empty.
    pub open: Stack,
    full: u64,
}

impl Slots {
    /// It finds none unless spins are `wanted`.
    pub fn new(rules: &Rules, wanted: bool) -> Self {
        let mut movers = Vec::new();
        for (shape, body) in rules.falling.bodies.iter().enumerate() {
            if wanted && !body.spins.is_empty() {
                movers
                    .extend(body.dealt.iter().map(|&it| Mover::new(rules, Piece::new(shape, it))));
            }
        }
        Self { movers, open: Stack::new(&rules.board), full: rules.board.full_row() }
    }

    /// Brings [`Self::open`] up to date. Gives the rows in which a piece could be under a roof.
    #[inline(always)]
    pub fn look(&mut self, stack: &Stack) -> RowSet {
        let Stack { free: open, top } = &mut self.open;
        open[stack.top..stack.top.max(*top)].fill(self.full);
        *top = stack.top;
        let (mut air, mut above, mut roofed, mut ways_in) = (self.full, self.full, 0, 0);
        for (open, &row) in open.iter_mut().zip(&stack.free[..stack.top]).rev() {
            air &= row;
            ways_in |= row & !air & (air << 1 | air >> 1);
            let is_roofed = ways_in != 0 && row & !above & (row << 1 | row >> 1) != 0;
            (*open, above, roofed) = (air, row, roofed << 1 | RowSet::from(is_roofed));
        }
        roofed
    }

    /// The slot that promises most, in the stack that was last looked at and its `roofed` rows.
    #[inline(always)]
    pub fn best(&self, free: &[u64], roofed: RowSet) -> Option<Slot> {
        let rank = |slot: &Slot| (slot.spin, slot.rows, !slot.lacking);
        let mut best: Option<Slot> = None;
        for (index, mover) in self.movers.iter().enumerate() {
            for (form, own) in mover.forms.iter().enumerate() {
                let mut rows = (0..own.rows.len()).fold(0, |rows, dy| rows | roofed >> dy);
                while let Some(y) = rows.checked_ilog2() {
                    rows ^= 1 << y;
                    let fits = |dy| fits(mover, form, free, y as i32 + dy);
                    let here = fits(0);
                    let mut stuck = here & !(here << 1 | here >> 1);
                    if stuck != 0 {
                        stuck &= !fits(1) & !fits(-1);
                    }
                    while stuck != 0 {
                        let spot = Spot { form, x: stuck.trailing_zeros() as usize, y: y as usize };
                        stuck &= stuck - 1;
                        let slot = self.slot(index, free, spot);
                        if slot.as_ref().map(rank) > best.as_ref().map(rank) {
                            best = slot;
                        }
                    }
                }
            }
        }
        best
    }

    /// The slot at `spot`, if the piece can spin into it.
    #[inline(always)]
    fn slot(&self, index: usize, free: &[u64], spot: Spot) -> Option<Slot> {
        let (mover, mut best) = (&self.movers[index], None);
        'turns: for &(from, turn) in &mover.forms[spot.form].arrivals {
            let turn = &mover.forms[from].turns[turn];
            // The kick decides which kind of spin it is, but not whether it is one.
            mover.spin(free, spot, turn.kicks.first()?.rule)?;
            for kick in &turn.kicks {
                if self.ends_at(mover, kick, free, spot) {
                    best = best.max(mover.spin(free, spot, kick.rule));
                }
                if best == Some(Spin::Full) {
                    break 'turns;
                }
            }
        }
        let mut slot = Slot { mover: index, spot, spin: best?, rows: 0, lacking: 0 };
        for (row, cells) in free[spot.y..].iter().zip(&mover.forms[spot.form].rows) {
            let lacking = (row ^ cells << spot.x).count_ones() as usize;
            slot.rows += usize::from(lacking == 0);
            slot.lacking += lacking;
        }
        Some(slot)
    }

    /// Whether a piece that is dropped and slid to where `kick` starts is then turned to `spot`.
    #[inline(always)]
    fn ends_at(&self, mover: &Mover, kick: &Kick, free: &[u64], spot: Spot) -> bool {
        let has =
            |columns: u64, dx: i32| columns.unbounded_shr((spot.x as i32 + dx) as u32) & 1 == 1;
        let y = spot.y as i32;
        let starts = fits(mover, kick.from, free, y - kick.dy);
        if !has(starts, -kick.dx) || !has(kick.columns, 0) || !kick.vetoes.is_empty() {
            return false;
        }
        let dropped = fits(mover, kick.from, &self.open.free, y - kick.dy);
        has(spread(dropped, starts, starts), -kick.dx)
            && kick.earlier.iter().all(|&(dx, dy)| !has(fits(mover, kick.to, free, y + dy), dx))
    }
}

/// The columns at which a form fits on row `y`.
#[inline(always)]
fn fits(mover: &Mover, form: usize, free: &[u64], y: i32) -> u64 {
    let form = &mover.forms[form];
    let rows = usize::try_from(y).ok().and_then(|y| free.get(y..y + form.rows.len()));
    rows.map_or(0, |rows| fitting(&form.cells, rows))
}
