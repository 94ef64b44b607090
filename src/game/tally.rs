//! The numbers that formulas read: facts, options and counters, now and before the latest turn.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::Setup;
use super::clearing::{Chain, Clear};
use super::kernel::Placement;
use super::random::Dice;
use crate::formula::{Formula, Part, Values};
use crate::grid::{Block, Board, CellSet, Group, Point};
use crate::variant::Mode;
use crate::variant::rules::{Fact, Moment, Rules};

/// One value for each formula slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    /// The values now, and then those before. Searches copy a tally often, and one list is quicker.
    slots: Vec<i64>,
    /// The latest turn's shape.
    shape: Option<usize>,
    /// Its links, if any formula sums over them.
    links: Vec<Part>,
    dice: Dice,
}

impl Tally {
    pub(super) fn new(rules: &Rules, setup: &Setup) -> Self {
        let options = &setup.options;
        let mut now = vec![0; Fact::ALL.len()];
        now.extend(
            rules
                .options
                .iter()
                .map(|option| options.get(&option.name).copied().unwrap_or(option.default)),
        );
        now.resize(now.len() + rules.counters.len() + Fact::BY_KIND.len() * rules.kinds.len(), 0);
        Self { slots: now.repeat(2), shape: None, links: Vec::new(), dice: Dice::new(setup.seed) }
    }

    /// Draws other random numbers from now on.
    pub(super) fn reseed(&mut self, seed: u64) {
        self.dice = Dice::imagined(seed);
    }

    #[inline(always)]
    pub fn values<'a>(&'a self, rules: &'a Rules) -> Values<'a> {
        let tags = self.shape.map_or(&[][..], |shape| &rules.shapes[shape].tag_ids);
        let (now, before) = self.slots.split_at(self.slots.len() / 2);
        Values { now, before, tags, links: &self.links, dice: None }
    }

    /// The value of a formula that may draw random numbers.
    #[inline(always)]
    fn run(&mut self, rules: &Rules, formula: &Formula) -> i64 {
        let dice = Cell::new(self.dice);
        let roll = |bound| {
            let (number, next) = dice.get().roll(bound);
            dice.set(next);
            number
        };
        let value = formula.eval(Values { dice: Some(&roll), ..self.values(rules) });
        self.dice = dice.get();
        value
    }

    pub fn get(&self, fact: Fact) -> i64 {
        self.slots[fact as usize]
    }

    pub fn score(&self) -> i64 {
        self.get(Fact::Score)
    }

    /// The value that a formula would read under `name`.
    pub fn named(&self, rules: &Rules, name: &str) -> Option<i64> {
        let options = rules.options.iter().map(|option| option.name.as_str());
        let names = Fact::ALL
            .iter()
            .copied()
            .chain(options)
            .chain(rules.counters.iter().map(|c| c.name.as_str()));
        let named = names.zip(&self.slots).filter(|(own, _)| *own == name).last();
        named.map(|(_, &value)| value).or_else(|| {
            let place = Fact::names_by_kind(&rules.kinds).position(|own| own == name)?;
            Some(self.slots[rules.slots_by_kind(Fact::BY_KIND[0]).start + place])
        })
    }

    fn set(&mut self, fact: Fact, value: impl TryInto<i64>) {
        self.slots[fact as usize] = value.try_into().unwrap_or(i64::MAX);
    }

    /// Sets the count of each kind for `fact` to that among `blocks`.
    fn set_by_kind(&mut self, rules: &Rules, fact: Fact, blocks: impl Iterator<Item = Block>) {
        if rules.kinds.is_empty() {
            return;
        }
        let counts = &mut self.slots[rules.slots_by_kind(fact)];
        counts.fill(0);
        blocks.filter_map(|it| rules.kinds.place(it.letter?)).for_each(|place| counts[place] += 1);
    }

    pub(super) fn set_time(&mut self, time: Duration) {
        self.set(Fact::Time, time.as_millis());
    }

    /// Brings the facts about the board up to date.
    pub(super) fn survey(&mut self, rules: &Rules, board: &Board) {
        let (mut blocks, mut gems, mut ice, mut garbage_rows) = (0, 0, 0, 0);
        let top = board.top();
        let (mut stack, mut free, mut covered) = (0, (top.max(0) * board.width()) as u32, 0);
        // The columns that have had a block so far, from the top down.
        let mut roofed = 0_u64;
        for y in top..board.height() {
            let empty = board.full_row() & !board.row(y);
            let gaps = empty.count_ones();
            free += if y >= 0 { gaps } else { 0 };
            covered += (empty & roofed).count_ones();
            let mut has_garbage = false;
            roofed |= board.plain_in_row(y);
            blocks += board.width() as u32 - gaps;
            for (x, cell) in board.special_in_row(y) {
                blocks -= u32::from(cell.is_fixed());
                let Some(block) = cell.block() else { continue };
                roofed |= 1 << x;
                gems += i64::from(block.gem);
                ice += i64::from(block.hits > 1);
                has_garbage |= block.garbage;
            }
            garbage_rows += i64::from(has_garbage);
            stack += i32::from(roofed != 0);
        }
        self.set(Fact::Empty, blocks == 0);
        self.set(Fact::Blocks, blocks);
        self.set_by_kind(rules, Fact::Blocks, board.blocks().map(|(_, block)| block));
        self.set(Fact::Free, free);
        self.set(Fact::Covered, covered);
        self.set(Fact::GemsLeft, gems);
        self.set(Fact::IceLeft, ice);
        self.set(Fact::GarbageLeft, garbage_rows);
        self.set(Fact::Stack, stack);
        self.set(Fact::Width, board.width());
        self.set(Fact::Height, board.height());
    }

    /// Runs the counters' formulas for `moment`, in the order written.
    pub(super) fn count(&mut self, rules: &Rules, moment: Moment) {
        for (slot, counter) in (rules.first_counter()..).zip(&rules.counters) {
            if let Some(formula) = counter.schedule.at(moment) {
                self.slots[slot] = self.run(rules, formula);
            }
        }
    }

    /// Makes the present values those that `before(..)` reads.
    pub(super) fn remember(&mut self) {
        let half = self.slots.len() / 2;
        self.slots.copy_within(..half, half);
    }

    /// Goes back to the values that `before(..)` reads.
    pub(super) fn recall(&mut self) {
        let half = self.slots.len() / 2;
        self.slots.copy_within(half.., 0);
        self.links.clear();
    }

    /// Records what must be known of a turn before its blocks are on the board.
    pub(super) fn begin_turn(&mut self, rules: &Rules, board: &Board, placement: &Placement) {
        self.remember();
        self.set_time(placement.time);
        self.describe_place(rules, board, placement.shape, placement.cells());
    }

    /// Records the [facts of a place](Fact::OF_A_PLACE): `shape` is about to fill `cells`.
    pub(super) fn describe_place(
        &mut self,
        rules: &Rules,
        board: &Board,
        shape: usize,
        cells: impl Iterator<Item = Point> + Clone,
    ) {
        self.shape = Some(shape);
        let first = cells.clone().next().unwrap_or(Point::new(0, board.height() - 1));
        let (mut count, mut left, mut right, mut top, mut bottom) =
            (0, first.x, first.x, first.y, first.y);
        for Point { x, y } in cells.clone() {
            count += 1;
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
        }
        self.set(Fact::Cells, count);
        self.set(Fact::Landing, board.height() - 1 - bottom);
        self.set(Fact::Left, left);
        self.set(Fact::Right, right);
        self.set(Fact::Top, top);
        self.set(Fact::Bottom, bottom);
        if rules.mode == Mode::Falling {
            return self.set(Fact::Touching, board.touching(cells));
        }
        let contacts = board.contacts(cells);
        self.set(Fact::Touching, contacts.edges + contacts.walls);
        self.set(Fact::EdgeContacts, contacts.edges);
        self.set(Fact::CornerContacts, contacts.corners);
        self.set(Fact::Cornered, contacts.cornered);
    }

    /// Adds each scoring term to the score, in the order written, and lists those that gave points.
    pub(super) fn add_points(&mut self, rules: &Rules) -> Vec<(Arc<str>, i64)> {
        let mut terms = Vec::new();
        for term in &rules.scoring {
            let points = self.run(rules, &term.points);
            if points != 0 {
                self.set(Fact::Score, self.score().saturating_add(points));
                terms.push((term.name.clone(), points));
            }
        }
        terms
    }

    pub(super) fn take_points(&mut self, points: i64) {
        self.set(Fact::Score, self.score().saturating_sub(points));
    }

    /// Records the facts of a turn that has been made.
    pub(super) fn record(
        &mut self,
        rules: &Rules,
        board: &Board,
        placement: &Placement,
        chain: &Chain,
        burnt: usize,
    ) {
        let Placement { spin, effort, .. } = *placement;
        let cells = || placement.cells();
        self.set_by_kind(rules, Fact::Cells, placement.blocks.iter().map(|&(_, block)| block));
        self.set(Fact::Chain, chain.clears.len());
        self.set(Fact::Kept, survivors(board, cells(), chain));
        self.set(Fact::Burnt, burnt);
        self.set(Fact::Spin, spin.map_or(0, |spin| spin as i64 + 1));
        self.set(Fact::SoftDrop, effort.soft_rows);
        self.set(Fact::HardDrop, effort.hard_rows);
        if rules.summed_steps > 0 {
            let numbered = chain.clears.iter().zip(1..);
            self.links =
                numbered.map(|(clear, link)| self.link(rules, board, clear, link)).collect();
        }
        self.count_clears(rules, board, &chain.clears);
        let groups = self.get(Fact::Groups);
        self.set(Fact::Turns, self.get(Fact::Turns) + 1);
        self.set(Fact::Cleared, self.get(Fact::Cleared) + groups);
        self.set(Fact::Streak, if groups > 0 { self.get(Fact::Streak) + 1 } else { 0 });
    }

    /// Sets the facts about what `clears` did, be they one link or a whole chain.
    fn count_clears(&mut self, rules: &Rules, board: &Board, clears: &[Clear]) {
        let kinds =
            || clears.iter().flat_map(|clear| clear.groups_in(rules)).map(|group| group.kind);
        for (fact, kind) in Fact::GROUPS {
            self.set(fact, kinds().filter(|&own| own == kind).count());
        }
        self.set(Fact::Groups, kinds().count());

        let matches = || clears.iter().flat_map(|clear| &clear.matches);
        let likes = matches().fold(0_u64, |likes, it| likes | 1 << it.like.index());
        let matched = clears.iter().filter(|clear| !clear.matches.is_empty()).map(|clear| {
            CellSet::of(board, clear.matches.iter().flat_map(|it| it.group.cells())).count()
        });
        self.set(Fact::Matches, matches().count());
        self.set(Fact::Matched, matched.sum::<usize>());
        self.set(Fact::Colors, likes.count_ones());

        let vanished = || clears.iter().flat_map(|clear| &clear.vanished).map(|&(_, block)| block);
        let made = || clears.iter().flat_map(|clear| &clear.made).map(|&(_, block)| block);
        self.set(Fact::Vanished, vanished().count());
        self.set_by_kind(rules, Fact::Vanished, vanished());
        self.set(Fact::Made, made().count());
        self.set_by_kind(rules, Fact::Made, made());
        self.set(Fact::Gems, vanished().filter(|block| block.gem).count());
        self.set(Fact::Cracked, clears.iter().map(|clear| clear.cracked.len()).sum::<usize>());
    }

    /// What a sum reads for `clear`, the link of that `number`. This overwrites the facts about clears.
    fn link(&mut self, rules: &Rules, board: &Board, clear: &Clear, number: i64) -> Part {
        self.count_clears(rules, board, std::slice::from_ref(clear));
        let by_kind = [Fact::Vanished, Fact::Made].map(|fact| rules.slots_by_kind(fact));
        let slots = Fact::OF_A_TURN.chain(by_kind.into_iter().flatten());
        let value = |slot| if slot == Fact::Link as usize { number } else { self.slots[slot] };
        let group = |group: &Group| {
            let size = group.cells().filter(|&at| !board.get(at).is_fixed()).count();
            Part { values: vec![(Fact::Size as usize, size as i64)], parts: Vec::new() }
        };
        Part {
            values: slots.map(|slot| (slot, value(slot))).collect(),
            parts: clear.groups_in(rules).map(group).collect(),
        }
    }
}

/// How many of the blocks placed on `cells` are on the board after `chain`.
fn survivors(board: &Board, cells: impl Iterator<Item = Point>, chain: &Chain) -> usize {
    if chain.clears.is_empty() {
        return cells.count();
    }
    let follow = |own: &mut CellSet, falls: &[(Point, Point)]| {
        let moved = falls.iter().filter(|&&(from, _)| own.remove(from));
        moved.collect::<Vec<_>>().into_iter().for_each(|&(_, to)| _ = own.insert(to));
    };
    let mut own = CellSet::of(board, cells);
    follow(&mut own, &chain.settled);
    for clear in &chain.clears {
        clear.vanished.iter().for_each(|&(at, _)| _ = own.remove(at));
        follow(&mut own, &clear.fallen);
    }
    own.count()
}
