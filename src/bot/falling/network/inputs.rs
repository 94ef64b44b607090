//! Describes a position to the network, as the inputs that hold in it.
//!
//! Inputs come in families. Each has a few measures, which stop at some bound, and an input for
//! every combination of them. A stretch of the surface shares its input with its mirror image.

use super::slots::Slots;
use crate::bot::falling::evaluator::Forecast;
use crate::bot::falling::extent::ShapeExtent;
use crate::bot::falling::stack::Stack;
use crate::bot::falling::view::View;
use crate::game::Spin;
use crate::grid::{Board, bits};
use crate::variant::Piece;
use crate::variant::rules::Rules;

/// Declares the families, each with its name in a file and how many values its measures have.
macro_rules! families {
    ($($(#[$doc:meta])* $family:ident $name:literal $sizes:expr,)*) => {
        #[derive(Clone, Copy)]
        enum Family {
            $($(#[$doc])* $family,)*
        }
        const FAMILIES: &[(&str, &[usize])] = &[$(($name, &$sizes)),*];
    };
}

families! {
    /// Whether it is attacked; whether the biggest clear has a bonus waiting.
    Game "game" [2, 2],
    /// The clearing turns in a row.
    Streak "streak" [7],
    /// Whether the held piece can spin; whether it is among the tallest.
    Held "held" [2, 2],
    /// For a piece that can spin, or one of the tallest: whether one is in sight; the wait for it.
    Wait "wait" [2, 2, 9],
    /// Whether it is attacked; the empty rows over the stack.
    Room "room" [2, 21],
    /// The empty rows where pieces enter.
    Entrance "entrance" [10],
    /// The first or the second slot: whether its spin is full; its rows; the cells lacking, in twos.
    Slot "slot" [2, 2, 4, 5],
    /// The three steps between four neighbouring columns.
    Steps "steps" [7, 7, 7],
    /// The two steps nearest to a wall.
    Wall "wall" [7, 7],
    /// How far the steps exceed those bounds, in all, apart from the sides of the lowest column.
    Cliffs "cliffs" [10],
    /// The depth of the lowest column below its lower side; by how much the other side is higher.
    Well "well" [8, 4],
    /// That column's distance from a wall; the rows that only it keeps from clearing.
    Ready "ready" [5, 6],
    /// A row's empty cells; whether they are apart; its holes; how many more the next one up has.
    Row "row" [6, 2, 3, 4],
    /// An empty cell under a block: those over it; its depth in its column; whether it is alone in
    /// its row, shut in, or beside open air.
    Cave "cave" [3, 7, 3],
    /// The same cell: whether it is the first; its depth; the empty cells straight beneath it.
    Shaft "shaft" [2, 4, 5],
}

/// The first input of each family, and then how many there are in all.
const STARTS: [usize; FAMILIES.len() + 1] = {
    let (mut starts, mut family) = ([0; FAMILIES.len() + 1], 0);
    while family < FAMILIES.len() {
        let (sizes, mut size, mut measure) = (FAMILIES[family].1, 1, 0);
        while measure < sizes.len() {
            (size, measure) = (size * sizes[measure], measure + 1);
        }
        starts[family + 1] = starts[family] + size;
        family += 1;
    }
    starts
};
pub(in crate::bot::falling) const COUNT: usize = STARTS[FAMILIES.len()];
/// A step between columns is told apart up to this many rows either way.
const STEEP: i32 = 3;
/// The slots that are counted, each as if those before it had been used.
const SLOTS: usize = 2;

#[inline(always)]
fn input<const N: usize>(family: Family, measures: [usize; N]) -> u16 {
    let (sizes, mut index) = (FAMILIES[family as usize].1, 0);
    for measure in 0..N {
        index = index * sizes[measure] + measures[measure].min(sizes[measure] - 1);
    }
    (STARTS[family as usize] + index) as u16
}

/// What a file calls an input: its family, and then its measures.
pub(super) fn name(input: usize) -> String {
    let family = STARTS.partition_point(|&start| start <= input) - 1;
    let ((name, sizes), mut index, mut measures) =
        (FAMILIES[family], input - STARTS[family], String::new());
    for size in sizes.iter().rev() {
        (measures, index) = (format!(" {}{measures}", index % size), index / size);
    }
    format!("{name}{measures}")
}

/// The reverse of [`name`].
pub(super) fn named(name: &str) -> Option<usize> {
    let mut words = name.split(' ');
    let first = words.next()?;
    let (family, mut index) = (FAMILIES.iter().position(|it| it.0 == first)?, 0);
    for &size in FAMILIES[family].1 {
        index = index * size + words.next()?.parse().ok().filter(|&it: &usize| it < size)?;
    }
    words.next().is_none().then_some(STARTS[family] + index)
}

/// What is known of the pieces and the attacks to come.
#[derive(Clone, Copy, Default)]
pub(in crate::bot::falling) struct Outlook {
    inputs: [u16; 3],
    is_attacked: bool,
}

pub(super) struct Inputs(pub Vec<u16>);

impl Inputs {
    #[inline(always)]
    fn add<const N: usize>(&mut self, family: Family, measures: [usize; N]) {
        self.0.push(input(family, measures));
    }
}

pub(super) struct Reader {
    pub inputs: Inputs,
    slots: Slots,
    /// For each shape, whether it can spin, and whether it is among the tallest.
    roles: Vec<[bool; 2]>,
    /// The board's size, and the columns in which pieces enter.
    width: usize,
    height: usize,
    entrance: u64,
    /// The stack with its slots used, and the heights of its columns.
    stack: Stack,
    heights: [u8; Board::MAX_SIDE as usize],
}

impl Reader {
    pub fn new(rules: &Rules, extent: &ShapeExtent, spins_pay: bool) -> Self {
        let roles = rules.shapes.iter().zip(&rules.falling.bodies).map(|(shape, body)| {
            let is_tallest = shape.orientations().iter().any(|it| it.height() == extent.tallest);
            [spins_pay && !body.spins.is_empty(), is_tallest]
        });
        Self {
            inputs: Inputs(Vec::new()),
            slots: Slots::new(rules, spins_pay),
            roles: roles.collect(),
            width: rules.board.width() as usize,
            height: rules.board.height() as usize,
            entrance: extent.entrance.iter().fold(0, |all, &(_, cells)| all | cells),
            stack: Stack::new(&rules.board),
            heights: [0; _],
        }
    }

    pub fn outlook(&self, view: &View, held: Option<Piece>, used: usize) -> Outlook {
        let queue = view.queue.get(used..).unwrap_or_default();
        let wait = |role: usize| {
            let has_role = |shape: usize| self.roles[shape][role];
            let seen = queue.iter().position(|piece| has_role(piece.shape));
            // On average, the pieces that have the role cut the others into equal runs.
            let run = |all: usize, with_role: usize| (all - with_role) / (with_role + 1);
            let unseen = match view.bag.iter().filter(|&&shape| has_role(shape)).count() {
                0 => {
                    let shapes = self.roles.len();
                    view.bag.len() + run(shapes, (0..shapes).filter(|&it| has_role(it)).count())
                }
                with_role => run(view.bag.len(), with_role),
            };
            input(Family::Wait, [role, seen.is_some().into(), seen.unwrap_or(queue.len() + unseen)])
        };
        let held = held.map_or([false; 2], |piece| self.roles[piece.shape]).map(usize::from);
        Outlook {
            inputs: [input(Family::Held, held), wait(0), wait(1)],
            is_attacked: view.is_attacked,
        }
    }

    /// Lists the [`Self::inputs`] that hold.
    #[inline(always)]
    pub fn read(
        &mut self,
        position: &Forecast,
        (is_primed, streak): (bool, usize),
        outlook: Outlook,
    ) {
        let Self { inputs, slots, stack, .. } = self;
        let is_attacked = outlook.is_attacked.into();
        inputs.0.clear();
        inputs.0.extend(outlook.inputs);
        inputs.add(Family::Game, [is_attacked, is_primed.into()]);
        inputs.add(Family::Streak, [streak]);

        stack.copy_from(&position.stack);
        let full = u64::MAX >> (64 - self.width);
        let room = self.height.saturating_sub((position.owed + position.risen) as usize);
        let is_in_the_way = |&row: &u64| !row & self.entrance != 0;
        let entrance = stack.free[..stack.top].iter().rposition(is_in_the_way).map_or(0, |y| y + 1);
        inputs.add(Family::Room, [is_attacked, room.saturating_sub(stack.top)]);
        inputs.add(Family::Entrance, [room.saturating_sub(entrance)]);

        // The rest is judged with the slots used, since their roofs are no flaws.
        for number in 0.. {
            let roofed = slots.look(stack);
            let slot =
                if roofed != 0 && number < SLOTS { slots.best(&stack.free, roofed) } else { None };
            let Some(slot) = slot else { break };
            let is_full = (slot.spin == Spin::Full).into();
            inputs.add(Family::Slot, [number, is_full, slot.rows, slot.lacking.div_ceil(2)]);
            stack.fill(&slots.movers[slot.mover], slot.spot);
            stack.drop_full_rows(full);
        }
        self.measure_heights();
        self.read_surface();
        self.read_rows(full);
    }

    /// Counts the open cells of eight columns at a time, a byte for each.
    #[inline(always)]
    fn measure_heights(&mut self) {
        const ONES: u64 = u64::MAX / 0xff;
        let Stack { free: open, top } = &self.slots.open;
        for first in (0..self.width).step_by(8) {
            let mut heights = *top as u64 * ONES;
            for row in &open[..*top] {
                let bits = ((row >> first & 0xff) * ONES) & 0x8040_2010_0804_0201;
                heights -= (bits + 0x7f * ONES) >> 7 & ONES;
            }
            self.heights[first..first + 8].copy_from_slice(&heights.to_le_bytes());
        }
    }

    #[inline(always)]
    fn read_surface(&mut self) {
        let (inputs, heights) = (&mut self.inputs, &self.heights[..self.width]);
        let lowest =
            (0..heights.len()).map(|x| usize::from(heights[x]) << 8 | x).min().unwrap_or(0);
        let (floor, well) = (lowest >> 8, lowest & 0xff);
        let mirrored = |step: usize| 2 * STEEP as usize - step;
        let (mut steps, mut cliffs) = ([0; 3], 0);
        for x in 1..heights.len() {
            let step = i32::from(heights[x]) - i32::from(heights[x - 1]);
            cliffs += if x == well || x - 1 == well { 0 } else { (step.abs() - STEEP).max(0) };
            steps = [steps[1], steps[2], (step.clamp(-STEEP, STEEP) + STEEP) as usize];
            let [a, b, c] = steps;
            if x == 2 {
                inputs.add(Family::Wall, [b, c]);
            } else if x > 2 {
                let image = input(Family::Steps, [mirrored(c), mirrored(b), mirrored(a)]);
                inputs.0.push(input(Family::Steps, steps).min(image));
            }
        }
        inputs.add(Family::Wall, [mirrored(steps[2]), mirrored(steps[1])]);
        inputs.add(Family::Cliffs, [cliffs as usize]);

        let side = |x: usize| usize::from(heights.get(x).copied().unwrap_or(u8::MAX));
        let (left, right) = (side(well.wrapping_sub(1)), side(well + 1));
        inputs.add(Family::Well, [left.min(right) - floor, left.abs_diff(right)]);
        let rows = &self.stack.free[floor..self.stack.top];
        let ready = rows.iter().take_while(|&&row| row == 1 << well).count();
        inputs.add(Family::Ready, [well.min(heights.len() - 1 - well), ready]);
    }

    #[inline(always)]
    fn read_rows(&mut self, full: u64) {
        let Self { inputs, stack: Stack { free, top }, heights, .. } = self;
        let count = |cells: u64| cells.count_ones() as usize;
        let (mut above, mut caves) = (full, 0);
        for (y, (&row, &open)) in free[..*top].iter().zip(&self.slots.open.free).enumerate().rev() {
            let (empty, is_split) = (count(row), count(row & !(row << 1)) > 1);
            let more = count(above).saturating_sub(empty);
            inputs.add(
                Family::Row,
                [empty.saturating_sub(1), is_split.into(), count(row & !open), more],
            );
            for x in bits(row & !above) {
                let (cell, depth) = (1 << x, usize::from(heights[x as usize]) - y - 2);
                let is_beside_air = (open << 1 | open >> 1) & cell != 0;
                let kind = usize::from(empty > 1) + usize::from(is_beside_air);
                let beneath = free[..y].iter().rev().take_while(|&&row| row & cell != 0).count();
                inputs.add(Family::Cave, [caves, depth, kind]);
                inputs.add(Family::Shaft, [caves, depth / 2, beneath]);
                caves += 1;
            }
            above = row;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random::Stream;
    use crate::grid::{Block, Cell, Point};
    use crate::variant::Variant;

    fn read(variant: &Variant, board: &Board) -> Reader {
        let mut reader = Reader::new(variant.rules(), &ShapeExtent::new(variant.rules()), true);
        reader.read(&Forecast::bare(board), (false, 0), Outlook::default());
        reader
    }

    #[test]
    fn every_input_has_a_name_of_its_own() {
        assert!((0..COUNT).all(|input| named(&name(input)) == Some(input)));
        assert_eq!(["", "room 0", "room 0 21", "room 0 0 0", "rum 0 0"].map(named), [None; 5]);
    }

    #[test]
    fn a_stack_is_judged_with_its_slot_used() {
        let variant = Variant::from_text(r#"Variant(extends: "classic")"#).unwrap();
        let board = variant.parse_board("####......\n###...####\n####.#####\n#.########").unwrap();
        let inputs = read(&variant, &board).inputs.0;
        let names: Vec<String> = inputs.into_iter().map(|input| name(input.into())).collect();
        for expected in ["room 0 16", "slot 0 1 2 0", "cave 0 0 0", "row 0 0 1 3", "row 5 0 0 3"] {
            assert!(names.iter().any(|name| name == expected), "no {expected} in {names:?}");
        }
    }

    #[test]
    fn heights_are_those_of_the_columns_at_any_width() {
        let mut random = Stream::new("heights", 0);
        for width in [4, 7, 8, 9, 17, 63, 64] {
            let fields = format!("board: (width: {width}), turning: (spins: [])");
            let variant = Variant::from_text(&format!(r#"Variant(extends: "classic", {fields})"#));
            let (variant, mut heights) = (variant.unwrap(), vec![0; width]);
            let mut board = variant.board().clone();
            for _ in 0..2 * width {
                let (x, height) = (random.index(width), 1 + random.index(20));
                board.set(Point::new(x as i32, 20 - height as i32), Cell::Block(Block::PLAIN));
                heights[x] = heights[x].max(height as u8);
            }
            assert_eq!(read(&variant, &board).heights[..width], heights);
        }
    }
}
