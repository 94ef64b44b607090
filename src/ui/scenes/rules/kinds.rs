//! The sentences about kinds of block: how they match, what each does, and how shapes get them.

use std::fmt::Display;

use super::sentences::listed;
use crate::grid::{Block, Cell, Letter};
use crate::ui::text::Text;
use crate::variant::rules::{Blast, BlockKind, Color, Fact, MatchRule, Paints, Rules};

/// What a kind is called; with no letter, a plain block.
pub(super) fn name(rules: &Rules, letter: Option<Letter>, text: &Text) -> String {
    match (letter, rules.kinds.get(letter).label.as_str()) {
        (None, _) => text.tr("rules.plain_block"),
        (Some(letter), "") => format!("“{letter}”"),
        (_, label) => text.word(label),
    }
}

pub(super) fn cell_name(rules: &Rules, cell: Cell, text: &Text) -> String {
    match cell {
        Cell::Block(Block { letter: None, gem: true, .. }) => text.tr("rules.gem_block"),
        Cell::Block(Block { letter: None, hits: 2.., .. }) => text.tr("rules.ice_block"),
        Cell::Block(block) => name(rules, block.letter, text),
        Cell::Stone => text.tr("rules.stone_block"),
        Cell::Hole => text.tr("rules.no_block"),
        Cell::Empty => text.tr("rules.gap"),
    }
}

pub(super) fn matches(rules: &Rules, text: &Text) -> Vec<String> {
    let sentence = |rule: &MatchRule| match rule {
        MatchRule::Connected(count) => text.tr_with("rules.connected", &[("count", count)]),
        MatchRule::Runs(count) => text.tr_with("rules.runs", &[("count", count)]),
        MatchRule::DiagonalRuns(count) => text.tr_with("rules.diagonal_runs", &[("count", count)]),
        MatchRule::Squares(side) => text.tr_with("rules.squares", &[("side", side)]),
        MatchRule::Paths => text.tr("rules.paths"),
    };
    let order = rules.blocks.in_order.then(|| text.tr("rules.in_order"));
    rules.matches.iter().map(sentence).chain(order).collect()
}

/// A line for each kind that is more than a colour.
pub(super) fn behaviours(rules: &Rules, text: &Text) -> Vec<String> {
    rules.kinds.iter().filter_map(|kind| Some(behaviour(rules, kind, text)?.1)).collect()
}

/// The line for a kind that is more than a colour, after the text keys of the sentences in it.
pub(crate) fn behaviour(
    rules: &Rules,
    kind: &BlockKind,
    text: &Text,
) -> Option<(Vec<&'static str>, String)> {
    let (keys, traits): (Vec<_>, Vec<_>) = traits(rules, kind, text).into_iter().flatten().unzip();
    let blanks: [(&str, &dyn Display); 2] =
        [("kind", &name(rules, kind.letter, text)), ("traits", &traits.join(" "))];
    (!keys.is_empty()).then(|| (keys, text.tr_with("rules.kind", &blanks)))
}

fn traits(rules: &Rules, kind: &BlockKind, text: &Text) -> [Option<(&'static str, String)>; 10] {
    let say = |key, blanks: &[(&str, &dyn Display)]| (key, text.tr_with(key, blanks));
    let when = |holds: bool, key| holds.then(|| say(key, &[]));
    let about = |key, other| say(key, &[("kind", &name(rules, Some(other), text))]);
    let blast = |blast: &Blast| match blast.formulas().each_ref().map(|formula| formula.text()) {
        [columns, rows] if columns == rows => say("rules.blast", &[("count", &columns)]),
        [columns, rows] => say("rules.blast_rows", &[("columns", &columns), ("rows", &rows)]),
    };
    let can_lose = rules.goal.lose.as_ref().is_some_and(|lose| lose.reads(Fact::Burnt as usize));
    let fuse = if can_lose { "rules.fuse_loses" } else { "rules.fuse" };
    [
        match kind.color() {
            Color::Like(like) => (kind.letter != Some(like)).then(|| about("rules.like", like)),
            Color::Wild => when(true, "rules.wild"),
            Color::None if kind.brittle => when(true, "rules.brittle"),
            Color::None => when(!rules.matches.is_empty(), "rules.matches_nothing"),
        },
        when(kind.fixed, "rules.never_falls"),
        when(kind.instant, "rules.instant"),
        when(kind.sturdy, "rules.sturdy"),
        (kind.becomes)
            .map(|next| about(if kind.whole { "rules.all_become" } else { "rules.becomes" }, next)),
        when(kind.gem, "rules.is_gem"),
        (kind.hits > 1).then(|| say("rules.hits", &[("count", &kind.hits)])),
        kind.blast.as_ref().map(blast),
        when(kind.purges, "rules.purges"),
        (kind.fuse > 0).then(|| {
            say(fuse, &[("count", &kind.fuse), ("ash", &cell_name(rules, kind.ash, text))])
        }),
    ]
}

/// What garbage is made of, unless it is plain.
pub(super) fn garbage(rules: &Rules, text: &Text) -> Option<String> {
    let blocks = &rules.garbage.blocks;
    let firsts = (0..blocks.len()).filter(|&index| !blocks[..index].contains(&blocks[index]));
    let cells = firsts.map(|index| blocks[index].map_or(Cell::Empty, Cell::Block));
    let names: Vec<_> = cells.map(|cell| cell_name(rules, cell, text)).collect();
    (blocks != &[Some(Block::PLAIN)])
        .then(|| text.tr_with("rules.garbage_blocks", &[("kinds", &listed(&names, text))]))
}

pub(super) fn painting(rules: &Rules, text: &Text) -> Vec<String> {
    let painting = &rules.supply.painting;
    let drawn = painting.letters.iter().zip(&painting.weights).filter(|&(_, &weight)| weight > 0);
    let names: Vec<_> = drawn.map(|(&letter, _)| name(rules, letter, text)).collect();
    let key = match painting.paints {
        Paints::Marks => "rules.paints_marks",
        Paints::Cells => "rules.paints_cells",
        Paints::Shapes => "rules.paints_shapes",
    };
    let painted =
        (!names.is_empty()).then(|| text.tr_with(key, &[("kinds", &listed(&names, text))]));
    let carried = painting.chances(0, 0).map(|(letter, percent)| {
        let kind = name(rules, Some(letter), text);
        text.tr_with("rules.carry", &[("kind", &kind), ("percent", &percent)])
    });
    let cycles = rules.shapes.iter().any(|shape| shape.cycles).then(|| text.tr("rules.cycles"));
    let varies = (!painting.varying.is_empty()).then(|| text.tr("rules.paint_varies"));
    painted.into_iter().chain(varies).chain(carried).chain(cycles).collect()
}
