//! Counts the features of a stack, a row at a time.

use super::features::Features;
use super::stack::Stack;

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

#[cfg(test)]
mod tests {
    use std::fmt;

    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    const TALLEST: i32 = 1;

    /// Rows from the floor up, of `.` for empty cells, `#` for blocks and `@` for fixed cells.
    struct Drawing {
        rows: Vec<Vec<char>>,
        width: i32,
    }

    impl fmt::Debug for Drawing {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.rows.iter().rev().try_for_each(|row| write!(f, "\n{}", String::from_iter(row)))
        }
    }

    impl Drawing {
        fn at(&self, x: i32, y: i32) -> char {
            if y < 0 || !(0..self.width).contains(&x) {
                return '@';
            }
            self.rows.get(y as usize).map_or('.', |row| row[x as usize])
        }

        fn masks(&self, symbol: char) -> Vec<u64> {
            let push = |mask: u64, &cell: &char| mask << 1 | u64::from(cell == symbol);
            self.rows.iter().map(|row| row.iter().rev().fold(0, push)).collect()
        }

        /// The features as they are defined, a cell at a time.
        fn survey(&self) -> Features {
            type Test<'a> = &'a dyn Fn(i32, i32) -> bool;
            let (width, top) = (self.width, self.rows.len() as i32);
            let cells = || (0..top).flat_map(|y| (0..width).map(move |x| (x, y)));
            let in_row = |y, test: Test<'_>| (0..width).filter(|&x| test(x, y)).count() as i32;
            let all = |test: Test<'_>| (0..top).map(|y| in_row(y, test)).sum::<i32>();
            let rows = |test: &dyn Fn(i32) -> bool| (0..top).filter(|&y| test(y)).count() as i32;

            let (free, block) = (|x, y| self.at(x, y) == '.', |x, y| self.at(x, y) == '#');
            let covered = |x, y: i32| (y + 1..top).any(|y| block(x, y));
            let hole = |x, y| free(x, y) && covered(x, y);
            let open = |x, y| free(x, y) && !covered(x, y);
            let slot = |x, y| open(x, y) && !free(x - 1, y) && !free(x + 1, y);
            let depth =
                |(x, y): (i32, i32)| (0..y).rev().take_while(|&y| free(x, y)).count() as i32;
            let slots = || cells().filter(|&(x, y)| slot(x, y));
            let deepest = cells().find(|&(x, y)| open(x, y)).map_or(0, |(x, _)| x);
            let in_shaft = |&(x, y): &(i32, i32)| x == deepest && (y..top).all(|y| free(x, y));
            let burdens = |x, y| {
                let mut below = (0..y).rev().take_while(|&y| self.at(x, y) != '@');
                block(x, y) && below.any(|y| free(x, y))
            };
            let is_top = |x, y| !free(x, y) && open(x, y + 1);
            let has_step = |dx, dy| {
                let is_step = |x, y| is_top(x, y) && is_top(x + dx, y + dy);
                i32::from((-1..top).any(|y| in_row(y, &is_step) > 0))
            };
            Features {
                height: cells().rfind(|&(x, y)| block(x, y)).map_or(0, |(_, y)| y + 1),
                breaks: all(&|x, y| free(x, y) && !free(x - 1, y)) - top,
                caves: all(&|x, y| free(x, y) && !free(x, y + 1)),
                holes: all(&hole),
                holed_rows: rows(&|y| in_row(y, &hole) > 0),
                open_holes: all(&|x, y| hole(x, y) && (open(x - 1, y) || open(x + 1, y))),
                burden: all(&burdens),
                slots: all(&slot),
                wells: slots().map(depth).sum(),
                shaft: slots().filter(in_shaft).map(|slot| 1 + depth(slot)).sum(),
                ready: rows(&|y| in_row(y, &hole) == 0 && in_row(y, &open) == 1).min(TALLEST),
                flat: has_step(1, 0),
                steps: has_step(1, 1) + has_step(-1, 1),
                ledges: has_step(1, 2) + has_step(-1, 2),
                ..Features::default()
            }
        }
    }

    fn drawing() -> impl Strategy<Value = Drawing> {
        let mixes = select(&["...#", ".##", ".####@", "..#@"][..]);
        (select(&[2, 3, 4, 10, 64][..]), mixes).prop_flat_map(|(width, mix)| {
            let row = prop::collection::vec(select(Vec::from_iter(mix.chars())), width);
            prop::collection::vec(row, 0..8)
                .prop_map(move |rows| Drawing { rows, width: width as i32 })
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_survey_equals_a_count_cell_by_cell(drawing in drawing()) {
            let (full, fixed) = (u64::MAX >> (64 - drawing.width), drawing.masks('@'));
            let stack = Stack { free: drawing.masks('.'), top: fixed.len() };
            let ground = Ground { full, fixed, tallest: TALLEST };
            prop_assert_eq!(ground.survey(&stack), drawing.survey());
        }
    }
}
