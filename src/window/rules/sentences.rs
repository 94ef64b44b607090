//! A variant's rules in sentences. They are made from its data, so a mod gets them too.

use crate::grid::{Cell, GroupKind, Point};
use crate::variant::rules::{Collapse, Draw, Moment, Rank, Refill, Rules, Subject};
use crate::variant::{Mode, Variant};
use crate::window::text::{self, Text};

/// Sentences under a heading.
pub(super) struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

pub(super) fn sections(variant: &Variant, text: &Text) -> Vec<Section> {
    let rules = variant.rules();
    vec![
        Section { heading: text.tr("rules.goal"), lines: goal(rules, text) },
        Section { heading: text.tr("rules.board"), lines: board(rules, text) },
        Section { heading: text.tr("rules.supply"), lines: supply(rules, text) },
    ]
}

/// The sentences whose conditions hold.
fn those(text: &Text, sentences: &[(bool, &str)]) -> Vec<String> {
    sentences.iter().filter(|(holds, _)| *holds).map(|(_, key)| text.tr(key)).collect()
}

fn goal(rules: &Rules, text: &Text) -> Vec<String> {
    let goal = &rules.goal;
    let mut lines = Vec::new();
    if goal.text.is_empty() {
        lines.extend(
            goal.win.as_ref().map(|win| text.tr_with("rules.win", &[("formula", &win.text())])),
        );
        lines.extend(
            goal.lose.as_ref().map(|lose| text.tr_with("rules.lose", &[("formula", &lose.text())])),
        );
    } else {
        lines.push(text.word(&goal.text));
    }
    lines.extend(
        goal.time.map(|time| text.tr_with("rules.time", &[("time", &text::short_clock(time))])),
    );
    lines.extend(goal.turns.map(|turns| text.tr_with("rules.turns", &[("count", &turns)])));
    lines.extend(those(
        text,
        &[
            (goal.rank == Rank::Score, "rules.rank_score"),
            (goal.rank == Rank::Time, "rules.rank_time"),
            (goal.rank == Rank::Turns, "rules.rank_turns"),
            (rules.mode == Mode::Falling, "rules.end_falling"),
            (rules.mode == Mode::Placement, "rules.end_placement"),
        ],
    ));
    lines
}

fn board(rules: &Rules, text: &Text) -> Vec<String> {
    let board = &rules.board;
    let mut lines =
        vec![text.tr_with("rules.size", &[("width", &board.width()), ("height", &board.height())])];
    let has = |kind| rules.groups.iter().any(|group| group.kind == kind);
    let kinds = those(
        text,
        &[
            (has(GroupKind::Row), "rules.rows"),
            (has(GroupKind::Column), "rules.columns"),
            (has(GroupKind::Box), "rules.boxes"),
            (has(GroupKind::Region), "rules.regions"),
            (has(GroupKind::Diagonal), "rules.diagonals"),
        ],
    );
    if !kinds.is_empty() {
        lines.push(text.tr_with("rules.clears", &[("groups", &kinds.join(", "))]));
    }
    let drawn = (0..board.height())
        .flat_map(|y| (0..board.width()).map(move |x| board.get(Point::new(x, y))));
    let cells: Vec<Cell> = drawn.chain(rules.scatter.iter().map(|scatter| scatter.cell)).collect();
    let blocks = || cells.iter().filter_map(|cell| cell.block());
    lines.extend(those(
        text,
        &[
            (!kinds.is_empty() && rules.collapse == Collapse::None, "rules.collapse_none"),
            (rules.collapse == Collapse::Rows, "rules.collapse_rows"),
            (rules.collapse == Collapse::Cascade, "rules.collapse_cascade"),
            (rules.blocks.hits.is_some() || blocks().any(|block| block.hits > 1), "rules.ice"),
            (blocks().any(|block| block.gem), "rules.gems"),
            (cells.contains(&Cell::Stone), "rules.stone"),
            (rules.blocks.fade.is_some(), "rules.fade"),
            (
                [Moment::Turn, Moment::Enter, Moment::Tick]
                    .iter()
                    .any(|&at| rules.garbage.rows.at(at).is_some()),
                "rules.garbage",
            ),
        ],
    ));
    lines
}

fn supply(rules: &Rules, text: &Text) -> Vec<String> {
    let (supply, falling) = (&rules.supply, rules.mode == Mode::Falling);
    let mut lines = vec![match &supply.draw {
        Draw::Random | Draw::Even => text.tr("rules.random"),
        Draw::Bag => text.tr("rules.bag"),
        Draw::History { size, .. } => text.tr_with("rules.history", &[("count", size)]),
        Draw::Fixed(pieces) => text.tr_with("rules.fixed", &[("count", &pieces.len())]),
    }];
    if !falling {
        lines.push(match supply.refill {
            Refill::Empty => text.tr_with("rules.tray_empty", &[("count", &supply.tray)]),
            Refill::Each => text.tr_with("rules.tray_each", &[("count", &supply.tray)]),
        });
    }
    for limit in &supply.limits {
        let (count, among) = (limit.count(0, 0), supply.window.unwrap_or(supply.tray));
        let rises = count != limit.count(1 << 20, 1 << 20);
        let tag = match &limit.subject {
            Subject::Same if !rises => {
                lines.push(text.tr_with("rules.max_same", &[("count", &count), ("among", &among)]));
                continue;
            }
            Subject::Marked { tag: Some(tag), .. } if !rises => text.word(tag),
            _ => {
                lines.push(text.tr_with("rules.limit", &[("limit", &limit.text)]));
                continue;
            }
        };
        lines.push(
            text.tr_with(
                "rules.max_tagged",
                &[("count", &count), ("among", &among), ("tag", &tag)],
            ),
        );
    }
    if supply.previews > 0 {
        lines.push(text.tr_with("rules.previews", &[("count", &supply.previews)]));
    }
    lines.extend(those(
        text,
        &[
            (supply.hold, "rules.hold"),
            (!falling && supply.turn, "rules.turn"),
            (!falling && !supply.turn, "rules.no_turn"),
            (!falling && supply.placeable, "rules.placeable"),
            (falling && rules.falling.half_turn, "rules.half_turn"),
            (falling && !rules.falling.hard_drop, "rules.no_hard_drop"),
            (falling && rules.falling.turn_on_entry, "rules.turn_on_entry"),
            (falling && rules.falling.timing.shift_delay.is_some(), "rules.own_handling"),
        ],
    ));
    lines
}
