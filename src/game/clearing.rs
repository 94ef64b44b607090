//! What happens to a board once a shape is on it: groups clear, blocks fall, and chains follow.

use super::collapse::{Falls, collapse};
use super::hits::hit;
use super::matching::{Match, matches};
use crate::grid::{Block, Board, Cell, CellSet, Group, Point};
use crate::variant::Variant;
use crate::variant::rules::Rules;

/// Matches are sought for this many links. Blocks that become others can get their hits back, so
/// without it a chain could be long enough to hang a game.
pub(crate) const MAX_MATCHING_LINKS: usize = 999;

/// All that happened to the board after a shape was put on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chain {
    /// What fell before the first search for groups.
    pub settled: Falls,
    /// One for each link.
    pub clears: Vec<Clear>,
}

impl Chain {
    /// One that no board made, to see what the rules pay for it. Each link is one match of the
    /// rules' first colour, with that many blocks.
    pub fn made_up(rules: &Rules, sizes: impl Iterator<Item = usize>) -> Self {
        let link = |size| {
            let (rule, like) = (rules.matches.first()?, rules.kinds.likes().next()?);
            let group = Group::new(rule.kind(), rules.board.points().take(size));
            let vanished = rules.kinds.block(like).on(group.cells());
            let matches = vec![Match { group, like, first_new: Point::default() }];
            Some(Clear { matches, vanished, ..Clear::default() })
        };
        Self { settled: Vec::new(), clears: sizes.filter_map(link).collect() }
    }
}

/// One link of a chain: groups that were found together, and what came of them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clear {
    /// Indices into the rules' groups.
    pub(crate) groups: Vec<usize>,
    pub(crate) matches: Vec<Match>,
    /// The blocks that left the board, and where they were.
    pub vanished: Vec<(Point, Block)>,
    /// Blocks that took a hit and are still there.
    pub cracked: Vec<Point>,
    /// The blocks that matches merged into, and where they were made.
    pub made: Vec<(Point, Block)>,
    /// Where each block that then fell was, and where it came to rest.
    pub fallen: Vec<(Point, Point)>,
}

impl Clear {
    /// The groups that were completed, in a game of `variant`. Matches are among them.
    pub fn groups<'a>(&'a self, variant: &'a Variant) -> impl Iterator<Item = &'a Group> {
        self.groups_in(variant.rules())
    }

    pub(crate) fn groups_in<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a Group> {
        let full = self.groups.iter().filter_map(|&group| rules.groups.get(group));
        full.chain(self.matches.iter().map(|it| &it.group))
    }
}

/// Clears what the blocks on the `new` cells complete, and then what each fall or merge completes.
pub(super) fn resolve(rules: &Rules, board: &mut Board, mut new: Vec<Point>) -> Chain {
    let mut chain = Chain::default();
    if rules.collapse.settles() {
        chain.settled = collapse(rules, board, &[]);
        follow(&mut new, board, &chain.settled);
    }
    // New blocks whose matches were put off to a later link.
    let mut waiting = Vec::new();
    // A link with no match is followed by another only if blocks fell, so the chain ends.
    loop {
        let mut clear = Clear { groups: full_groups(rules, board, &new), ..Clear::default() };
        if chain.clears.len() < MAX_MATCHING_LINKS {
            new.append(&mut waiting);
            clear.matches = matches(rules, board, &new);
        }
        if clear.groups.is_empty() && clear.matches.is_empty() {
            return chain;
        }
        if rules.blocks.in_order {
            waiting = put_off(rules, board, &mut clear, &new);
        }
        hit(rules, board, &mut clear, chain.clears.len() + 1);
        clear.fallen = collapse(rules, board, &clear.vanished);
        new.clear();
        new.extend(clear.made.iter().map(|&(at, _)| at));
        follow(&mut new, board, &clear.fallen);
        waiting.retain(|&at| !board.is_free(at));
        chain.clears.push(clear);
    }
}

/// Leaves in `clear` only its full groups, or else the matches of its first colour. Gives the `new`
/// cells of the others.
fn put_off(rules: &Rules, board: &Board, clear: &mut Clear, new: &[Point]) -> Vec<Point> {
    let place = |it: &Match| rules.kinds.place(it.like);
    let first = clear.matches.iter().filter_map(place).min().filter(|_| clear.groups.is_empty());
    let later = clear.matches.extract_if(.., |it| place(it) != first);
    let cells = CellSet::of(board, later.flat_map(|it| it.group.cells().collect::<Vec<_>>()));
    new.iter().copied().filter(|&at| cells.contains(at)).collect()
}

/// Makes `new` the cells where those blocks, and all that fell, now are.
fn follow(new: &mut Vec<Point>, board: &Board, falls: &Falls) {
    // A cell that one of them left is empty, or holds a block that fell and so is new anyway.
    new.retain(|&at| !board.is_free(at));
    new.extend(falls.iter().map(|&(_, to)| to));
}

/// The rules' groups that filling `cells` would complete at once. Matches are not among them.
pub(crate) fn would_complete(rules: &Rules, board: &Board, cells: &[Point]) -> Vec<usize> {
    let mut board = board.clone();
    cells.iter().for_each(|&cell| board.set(cell, Cell::Stone));
    full_groups(rules, &board, cells)
}

/// Whether the cell `at` is part of a full group or of a match.
pub(super) fn is_in_group(rules: &Rules, board: &Board, at: Point) -> bool {
    !full_groups(rules, board, &[at]).is_empty() || !matches(rules, board, &[at]).is_empty()
}

/// The full groups that hold one of the `new` cells. One that was full already does not count again.
fn full_groups(rules: &Rules, board: &Board, new: &[Point]) -> Vec<usize> {
    let mut full = Vec::new();
    if new.is_empty() {
        return full;
    }
    // Every turn comes here, and a collected iterator would not be inlined.
    for (index, group) in rules.groups.iter().enumerate() {
        if group.is_full(board) && new.iter().any(|&cell| group.contains(cell)) {
            full.push(index);
        }
    }
    full
}
