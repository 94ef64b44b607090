//! What turns are worth, found by playing made-up ones through the kernel.
//!
//! No formula is interpreted here, so the figures are right for any mod.

mod chains;
mod sample;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use self::sample::{Sample, Turn};
use crate::game::kernel::{Outcome, Placement, Position};
use crate::game::{Game, Spin};
use crate::grid::{Block, Board, GroupKind, Letter, Point};
use crate::order::Orderable;
use crate::variant::Mode;
use crate::variant::rules::{Collapse, Fact, Moment, Rules, SpinRule};

/// The most groups at once that the table goes up to, in each mode.
const MOST_ROWS: usize = 8;
const MOST_GROUPS: usize = 5;
const MOST_COLUMNS: usize = 5;
/// How many kinds of block are tried.
const MOST_KINDS: usize = 12;
/// How many clears ahead to look for a change in their worth.
const HORIZON: usize = 60;

/// How a turn differs from a plain one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Case {
    Plain,
    Spin(Spin),
    /// It is the last of so many alike in a row.
    InARow(usize),
    AllClear,
    /// The piece fell one row by soft drop.
    SoftDrop,
    HardDrop,
    /// One of the blocks that it clears holds a gem.
    Gem,
    /// One of them takes two hits.
    Ice,
    /// Its last group clears in a second round.
    Chain,
    /// Its group is of a kind that the formulas single out.
    Kind(GroupKind),
    /// One of the blocks that it clears is of this kind.
    Block(Letter),
    /// It fills a corner of the board.
    Corner,
    /// Each of its matches has so many blocks.
    Size(usize),
}

#[derive(Debug, Default)]
pub(crate) struct PointsTable {
    /// The shape that the plain turns were made with.
    pub shape: Option<usize>,
    /// The points for no group, one, two and so on. Only a case that changes them has a column.
    pub columns: Vec<(Case, Vec<Option<i64>>)>,
    /// The same for a chain of no match, one, two and so on.
    pub chains: Vec<(Case, Vec<Option<i64>>)>,
    /// The kind that those matches hold, where kinds differ in worth; and what the smallest match
    /// gives with each other kind that scores.
    pub matched: Option<Letter>,
    pub other_matches: Vec<(Letter, i64)>,
    /// What other cases add to a plain turn.
    pub bonuses: Vec<(Case, i64)>,
    /// After how many clears the next is first worth something else, and what. Where nothing
    /// clears, it counts moves.
    pub later: Option<(usize, i64)>,
    /// The scoring terms that gave points to any of these turns.
    pub explained: HashSet<Arc<str>>,
}

impl PointsTable {
    /// The figures for the first turn of `game`, which has not begun.
    pub fn of(game: &Game) -> PointsTable {
        Self::measuring(game, |outcome| outcome.points)
    }

    /// The same with attacks in place of points; `None` if the rules have none.
    pub fn of_attacks(game: &Game) -> Option<PointsTable> {
        let has_attack = game.variant().traits().has_attack;
        has_attack.then(|| Self::measuring(game, |outcome| outcome.attack.into()))
    }

    fn measuring(game: &Game, worth: fn(&Outcome) -> i64) -> PointsTable {
        let (rules, start) = (game.variant().rules(), &game.position());
        let mut scorer = Scorer { rules, start, worth, explained: HashSet::new() };
        let mut table = PointsTable::default();
        if !rules.groups.is_empty() || rules.matches.is_empty() {
            table.add_groups(&mut scorer);
        }
        if !rules.matches.is_empty() {
            table.shape = table.shape.or(typical_shapes(rules).first().copied());
            table.shape.and_then(|shape| chains::add(&mut table, &mut scorer, shape));
        }
        PointsTable { explained: scorer.explained, ..table }
    }

    /// Works out the figures for groups that clear when they are full, which plain blocks make.
    fn add_groups(&mut self, scorer: &mut Scorer<'_>) {
        let rules = scorer.rules;
        let (special, mut kinds): (Vec<_>, Vec<_>) =
            kinds(rules).partition(|&(fact, _)| is_read(rules, fact));
        if kinds.is_empty() {
            kinds.extend(special.first());
        }
        let kinds: Vec<_> = kinds.into_iter().map(|(_, kind)| kind).collect();
        let most = if rules.mode == Mode::Falling { MOST_ROWS } else { MOST_GROUPS };
        let heeds_corners = rules.mode == Mode::Placement && is_read(rules, Fact::Cornered);
        let sample = |shape| Sample::new(rules, (shape, heeds_corners.then_some(0)), &kinds, most);
        let Some(plain) = typical_shapes(rules).into_iter().find_map(sample) else { return };

        let mut columns = vec![(Case::Plain, scorer.column(&plain, Case::Plain))];
        let base = columns[0].1.clone();
        let spun = [Spin::Mini, Spin::Full]
            .map(|spin| (Case::Spin(spin), spinner(rules, spin).and_then(sample)));
        let spins = spun.iter().filter_map(|(case, sample)| Some((*case, sample.as_ref()?)));
        let others = [Case::InARow(2), Case::InARow(3), Case::AllClear].map(|case| (case, &plain));
        for (case, sample) in spins.chain(others) {
            let column = scorer.column(sample, case);
            if column.iter().zip(&base).any(|(own, plain)| own.is_some() && own != plain) {
                columns.push((case, column));
            }
        }
        // A third in a row is the first to go, and says nothing if it is as the second.
        if let Some(third) = columns.iter().position(|(case, _)| *case == Case::InARow(3))
            && (columns.len() > MOST_COLUMNS || columns[third].1 == columns[third - 1].1)
        {
            columns.remove(third);
        }

        let mut bonuses = Vec::new();
        for (case, groups) in bonus_cases(rules) {
            let points = scorer.points(&plain, groups, case);
            bonuses.extend(
                gain(points, scorer.points(&plain, groups, Case::Plain)).map(|gain| (case, gain)),
            );
        }
        // A gem of a kind needs no line of its own if it is worth what any gem is.
        let gem = bonuses.iter().find(|(case, _)| *case == Case::Gem).map(|&(_, gain)| gain);
        bonuses.retain(|&(case, gain)| match case {
            Case::Block(letter) => !(rules.kinds.block(letter).gem && gem == Some(gain)),
            _ => true,
        });
        if heeds_corners {
            bonuses.extend(scorer.corner(&plain).map(|gain| (Case::Corner, gain)));
        }
        for (_, kind) in special {
            let sample = Sample::new(rules, (plain.shape, None), &[kind], 1);
            let points = sample.and_then(|sample| scorer.points(&sample, 1, Case::Plain));
            bonuses.extend(
                gain(points, base.get(1).copied().flatten()).map(|gain| (Case::Kind(kind), gain)),
            );
        }
        // A combo that outlasts a miss has its column already.
        let second = columns.iter().find(|(case, _)| *case == Case::InARow(2));
        let second = second.and_then(|(_, points)| Some((1, (*points.get(1)?)?)));
        self.later = scorer.later(&plain).filter(|&later| Some(later) != second);
        (self.shape, self.columns, self.bonuses) = (Some(plain.shape), columns, bonuses);
    }
}

fn gain(points: Option<i64>, plain: Option<i64>) -> Option<i64> {
    Some(points?.saturating_sub(plain?)).filter(|&gain| gain != 0)
}

/// The kinds of group that the board has, each with the fact that counts it.
fn kinds(rules: &Rules) -> impl Iterator<Item = (Fact, GroupKind)> {
    Fact::GROUPS
        .into_iter()
        .filter(|(_, kind)| rules.groups.iter().any(|group| group.kind == *kind))
}

fn is_read(rules: &Rules, fact: Fact) -> bool {
    let counters = rules.counters.iter().filter_map(|counter| counter.schedule.at(Moment::Turn));
    rules
        .scoring
        .iter()
        .map(|term| &term.points)
        .chain(counters)
        .chain(&rules.attack.sends)
        .any(|formula| formula.reads(fact as usize))
}

/// The cases that this game allows and that have no column, each with the groups that it needs.
fn bonus_cases(rules: &Rules) -> impl Iterator<Item = (Case, usize)> {
    let falling = rules.mode == Mode::Falling;
    let all = [
        (falling, Case::SoftDrop, 0),
        (falling && rules.falling.hard_drop, Case::HardDrop, 0),
        (is_read(rules, Fact::Gems), Case::Gem, 1),
        (is_read(rules, Fact::Cracked), Case::Ice, 1),
        (rules.collapse == Collapse::Cascade, Case::Chain, 2),
    ];
    let all = all.into_iter().filter(|&(applies, ..)| applies);
    let kinds = rules.kinds.letters().take(MOST_KINDS).map(|letter| (Case::Block(letter), 1));
    all.map(|(_, case, groups)| (case, groups)).chain(kinds)
}

fn height(rules: &Rules, shape: usize) -> Option<i32> {
    rules.shapes[shape].orientations().iter().map(|pattern| pattern.height()).max()
}

/// The shapes, the best for an example first: the tallest if they fall, and else one of middling size.
fn typical_shapes(rules: &Rules) -> Vec<usize> {
    let mut shapes: Vec<usize> = (0..rules.shapes.len()).collect();
    if rules.mode == Mode::Falling {
        shapes.order_by_key(|&shape| Reverse(height(rules, shape)));
    } else {
        shapes.order_by_key(|&shape| rules.shapes[shape].orientations()[0].cells().count());
        shapes.rotate_left(rules.shapes.len() / 2);
    }
    shapes
}

/// The tallest shape that can make a spin of this kind.
fn spinner(rules: &Rules, spin: Spin) -> Option<usize> {
    let gives = |rule: &SpinRule| match *rule {
        SpinRule::Corners { .. } => true,
        SpinRule::Immobile { mini } => mini == (spin == Spin::Mini),
    };
    let bodies = rules.falling.bodies.iter().enumerate().filter(|_| rules.mode == Mode::Falling);
    let able = bodies.filter(|(_, body)| body.spins.iter().any(gives));
    able.map(|(shape, _)| shape).min_by_key(|&shape| Reverse(height(rules, shape)))
}

/// Plays samples on copies of a new game's position.
struct Scorer<'a> {
    rules: &'a Rules,
    start: &'a Position,
    worth: fn(&Outcome) -> i64,
    explained: HashSet<Arc<str>>,
}

impl Scorer<'_> {
    fn column(&mut self, sample: &Sample<'_>, case: Case) -> Vec<Option<i64>> {
        (0..=sample.most_groups()).map(|groups| self.points(sample, groups, case)).collect()
    }

    /// `None` if no such turn could be made up.
    fn points(&mut self, sample: &Sample<'_>, groups: usize, case: Case) -> Option<i64> {
        let (plain, mut position) = (sample.turn(groups)?, self.start.clone());
        let turn = match case {
            Case::InARow(_) | Case::AllClear if groups == 0 => return None,
            Case::InARow(turns) => {
                (1..turns).for_each(|_| _ = self.play(&mut position, &plain, case));
                plain
            }
            Case::AllClear => {
                // It may take a smaller shape, so only what the empty board adds is counted.
                let [with, without] = sample
                    .all_clear(groups)?
                    .map(|turn| self.play(&mut position.clone(), &turn, case));
                return Some(
                    self.play(&mut position, &plain, case)
                        .saturating_add(with.saturating_sub(without)),
                );
            }
            Case::Gem => plain.with_block(self.rules, Block { gem: true, ..Block::PLAIN }),
            Case::Ice => plain.with_block(self.rules, Block { hits: 2, ..Block::PLAIN }),
            Case::Block(letter) => plain.with_block(self.rules, self.rules.kinds.block(letter)),
            Case::Chain => plain.chained(self.rules)?,
            _ => plain,
        };
        Some(self.play(&mut position, &turn, case))
    }

    /// What a corner adds to a second move, since a first may have to be in one.
    fn corner(&mut self, sample: &Sample<'_>) -> Option<i64> {
        let corner = Sample::new(self.rules, (sample.shape, Some(1)), &[], 0)?.turn(0)?;
        let (inner, mut position) = (sample.turn(0)?, self.start.clone());
        self.play(&mut position, &inner, Case::Plain);
        let [with, without] =
            [corner, inner].map(|turn| Some(self.play(&mut position.clone(), &turn, Case::Plain)));
        gain(with, without)
    }

    /// Clears one group at a time, with a turn between to end any combo, until their worth changes.
    fn later(&mut self, sample: &Sample<'_>) -> Option<(usize, i64)> {
        let (none, mut position) = (sample.turn(0)?, self.start.clone());
        let one = if self.rules.groups.is_empty() { None } else { Some(sample.turn(1)?) };
        let mut worths = (0..HORIZON).map(|count| {
            let clearing = one.as_ref().map(|one| self.play(&mut position, one, Case::Plain));
            let between = self.play(&mut position, &none, Case::Plain);
            (count, clearing.unwrap_or(between))
        });
        let (_, first) = worths.next()?;
        worths.find(|&(_, points)| points != first)
    }

    fn play(&mut self, position: &mut Position, turn: &Turn, case: Case) -> i64 {
        let placement = self.prepare(position, &turn.board, (turn.shape, turn.blocks()), case);
        self.note(position.play(self.rules, &placement))
    }

    /// Readies `position` for a turn on `board`, and says how the `blocks` of `shape` are put down.
    fn prepare(
        &self,
        position: &mut Position,
        board: &Board,
        (shape, blocks): (usize, Vec<(Point, Block)>),
        case: Case,
    ) -> Placement {
        position.set_board(self.rules, board.clone());
        if self.rules.mode == Mode::Falling {
            position.pass(self.rules, Moment::Enter, Duration::ZERO);
        }
        let spin = if let Case::Spin(spin) = case { Some(spin) } else { None };
        let mut placement =
            Placement { shape, blocks, spin, effort: Default::default(), time: Duration::ZERO };
        placement.effort.soft_rows = (case == Case::SoftDrop).into();
        placement.effort.hard_rows = (case == Case::HardDrop).into();
        placement
    }

    /// The worth of a turn, whose terms are now explained.
    fn note(&mut self, outcome: Outcome) -> i64 {
        let worth = (self.worth)(&outcome);
        self.explained.extend(outcome.terms.into_iter().map(|(name, _)| name));
        worth
    }
}

#[cfg(test)]
mod tests;
