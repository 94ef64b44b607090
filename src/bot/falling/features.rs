//! What the bots look at in a stack, and how much each thing weighs.

use serde::{Deserialize, Serialize};

use super::stack::Stack;

/// Weights as the tuner sees them.
pub(super) trait Vector: Copy {
    fn to_vec(self) -> Vec<f64>;

    /// The reverse of [`Self::to_vec`], rounded.
    fn from_values(values: &[f64]) -> Self;
}

/// Declares a struct together with what walks its fields, so that they cannot fall out of step.
macro_rules! features {
    ($(#[$about:meta])* $type:ident: $($(#[$doc:meta])* $name:ident,)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $type {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl $type {
            #[inline(always)]
            pub fn weigh(&self, amounts: &Self) -> i64 {
                0 $(+ i64::from(self.$name) * i64::from(amounts.$name))*
            }
        }

        impl Vector for $type {
            fn to_vec(self) -> Vec<f64> {
                vec![$(self.$name.into()),*]
            }

            fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter().map(|value| value.round() as i32);
                Self { $($name: values.next().unwrap_or(0),)* }
            }
        }
    };
}

features! {
    /// A number for each feature: how much of it there is, or what one of it is worth.
    Features:

    // A turn. These add up along a line of play.
    /// The height of the piece's middle, in half rows.
    landing,
    /// Groups completed.
    cleared,
    /// Groups completed, times the piece's own cells that vanished.
    eroded,
    /// Points scored, in eighths of what clearing one row gives.
    points,

    // The stack at the end of the line.
    /// Rows up to the highest block.
    height,
    /// Stretches of empty cells in a row, beyond the first.
    breaks,
    /// Empty cells right beneath a filled one.
    caves,
    /// Empty cells anywhere beneath a block.
    holes,
    /// Rows with a hole.
    holed_rows,
    /// Holes with open air beside them, which a tuck may fill.
    open_holes,
    /// Blocks that lie above a hole.
    burden,
    /// Open cells with both neighbours filled.
    slots,
    /// For each slot, the empty cells straight beneath it.
    wells,
    /// The part of `slots` and `wells` that is in the deepest column.
    shaft,
    /// Rows that lack one cell, in open air, up to the height of the tallest piece.
    ready,
    /// Whether two columns side by side are level.
    flat,
    /// How many of a step up and a step down, by one row, the surface has.
    steps,
    /// The same for steps of two rows.
    ledges,
}

features! {
    /// The same for a game with matches.
    ColorFeatures:

    // A turn.
    /// The links of its chain beyond the first.
    links,

    // The board.
    /// The hits that the blocks still need.
    blocks,
    /// Sets of matching neighbours, lone blocks included.
    clumps,
    /// Changes of colour down each column.
    layers,
    /// Empty cells right beneath a block that can fall.
    gaps,
    /// In a game that can be won, the `layers` over each fixed block.
    buried,
    /// The blocks over each fixed one, if they all match it.
    primed,
    /// The cube of each column's height, where a full one is 10.
    heights,
    /// The steps between neighbouring columns.
    bumps,
    /// With paths, the square of the width of each clump in open air, where wall to wall is 16.
    spans,
    /// The same for the clumps that touch a wall.
    wall_spans,
}

features! {
    /// The same for building chains.
    ChainFeatures:

    // A line of play.
    /// Its turns.
    turns,
    /// The worth of a chain that it sets off, where it ends there.
    fired,
    /// The blocks that it matches, where it goes on building.
    spent,

    // The best chain that a few blocks of one colour, dropped on one column, would set off.
    /// Its worth.
    promise,
    /// How many blocks that takes.
    keys,
    /// The height of that column.
    trigger,
    /// The columns, up to two on each side, that lie between it and a higher one.
    elbow_room,
    /// `pairs` and `triples` among the blocks that the chain would leave.
    spare_pairs,
    spare_triples,

    // The board.
    /// Pairs of matching neighbours.
    pairs,
    /// Blocks with two or more matching neighbours.
    triples,
    /// The rows by which columns are lower than both of their neighbours, and higher.
    pits,
    peaks,
    /// The squares of the steps between neighbouring columns.
    bumps,
    /// Each column's height over the mean, times its distance from the nearer wall.
    middle,
    /// It grows with the square of how far the board is past a safe fill.
    crowding,
}

/// What stays the same from one stack to the next.
pub(super) struct Ground {
    /// An empty row's free cells.
    pub full: u64,
    /// Stones and missing cells, a row each from the floor.
    pub fixed: Vec<u64>,
    /// The most rows that one piece spans.
    pub tallest: i32,
}

impl Ground {
    /// The features of a stack, with those of a turn left at zero.
    ///
    /// It makes several passes, since a single one would have more values than there are registers.
    #[inline(always)]
    pub fn survey(&self, stack: &Stack) -> Features {
        let (free, fixed) = (&stack.free[..stack.top], &self.fixed[..stack.top]);
        let mut found = Features::default();
        self.count_gaps(free, fixed, &mut found);
        let deepest = self.trace_surface(free, fixed, &mut found);
        found.shaft = shaft(free, deepest & deepest.wrapping_neg());
        found.burden = if found.holes > 0 { burden(free, fixed) } else { 0 };
        found
    }

    /// Counts each kind of empty cell, from the top down.
    #[inline(always)]
    fn count_gaps(&self, free: &[u64], fixed: &[u64], found: &mut Features) {
        let (mut above, mut covered) = (self.full, 0);
        for (y, (&row, &fixed)) in free.iter().zip(fixed).enumerate().rev() {
            let (holes, open) = (row & covered, row & !covered);
            found.breaks += count(row & !(row << 1)) - 1;
            found.caves += count(row & !above);
            if holes == 0 {
                found.ready += i32::from(count(open) == 1);
            } else {
                found.holes += count(holes);
                found.holed_rows += 1;
                found.open_holes += count(holes & (open << 1 | open >> 1));
            }
            let slots = open & !(row << 1) & !(row >> 1);
            found.slots += count(slots);
            found.wells += depth_under(slots, &free[..y]);
            (above, covered) = (row, covered | self.full & !row & !fixed);
        }
        found.ready = found.ready.min(self.tallest);
    }

    /// Measures the height and the steps of the surface, and gives the deepest columns.
    #[inline(always)]
    fn trace_surface(&self, free: &[u64], fixed: &[u64], found: &mut Features) -> u64 {
        let mut surface = Surface::default();
        let (mut above, mut covered, mut deepest) = (self.full, 0, self.full);
        for (&row, &fixed) in free.iter().zip(fixed).rev() {
            let open = row & !covered;
            surface.add(above & !row & !covered);
            deepest = if open == 0 { deepest } else { open };
            (above, covered) = (row, covered | self.full & !row & !fixed);
            found.height += i32::from(covered != 0);
        }
        surface.add(above & !covered);
        (found.flat, found.steps, found.ledges) = surface.kinds();
        deepest
    }
}

#[inline(always)]
fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// The slots and wells in the open part of one `column`.
#[inline(always)]
fn shaft(free: &[u64], column: u64) -> i32 {
    // Each cell counts once for every slot that it is in or under.
    let (mut total, mut slots) = (0, 0);
    for &row in free.iter().rev().take_while(|&row| row & column != 0) {
        slots += i32::from(row & (column << 1 | column >> 1) == 0);
        total += slots;
    }
    total
}

/// How many blocks lie above a hole.
#[inline(always)]
fn burden(free: &[u64], fixed: &[u64]) -> i32 {
    let (mut total, mut gaps) = (0, 0);
    for (&row, &fixed) in free.iter().zip(fixed) {
        gaps = (gaps | row) & !fixed;
        total += count(gaps & !row);
    }
    total
}

/// How many empty cells lie in an unbroken line beneath each of `columns`, in all.
#[inline(always)]
fn depth_under(mut columns: u64, below: &[u64]) -> i32 {
    let mut depth = 0;
    for row in below.iter().rev() {
        columns &= row;
        if columns == 0 {
            break;
        }
        depth += count(columns);
    }
    depth
}

/// The steps between neighbouring columns, gathered from the top down.
#[derive(Default)]
struct Surface {
    /// The columns whose top was one row higher, and two.
    higher: [u64; 2],
    level: u64,
    /// By the step's size, where it goes up to the right and where to the left.
    rises: [[u64; 2]; 2],
}

impl Surface {
    /// Takes the columns whose top is in the next row down.
    #[inline(always)]
    fn add(&mut self, tops: u64) {
        self.level |= tops & tops >> 1;
        for (rises, higher) in self.rises.iter_mut().zip(self.higher) {
            rises[0] |= tops & higher >> 1;
            rises[1] |= tops & higher << 1;
        }
        self.higher = [tops, self.higher[0]];
    }

    #[inline(always)]
    fn kinds(&self) -> (i32, i32, i32) {
        let ways = |[right, left]: [u64; 2]| i32::from(right != 0) + i32::from(left != 0);
        (i32::from(self.level != 0), ways(self.rises[0]), ways(self.rises[1]))
    }
}
