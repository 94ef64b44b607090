//! The `clears` and `collapse` fields: which groups there are, and what falls when they go.

use std::ops::Range;

use super::board::Layout;
use crate::document::{Fields, Node};
use crate::grid::{Board, Group, GroupKind, Point};
use crate::variant::Mode;
use crate::variant::checker::Checker;

/// What the remaining blocks do after a clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collapse {
    /// They stay where they are.
    None,
    /// Each falls one row for every block that vanished beneath it.
    Rows,
    /// Blocks that touch fall together until they land.
    Cascade,
}

pub(super) fn read_collapse(checker: &mut Checker, fields: Fields<'_>) -> Collapse {
    let choices =
        [("None", Collapse::None), ("Rows", Collapse::Rows), ("Cascade", Collapse::Cascade)];
    match fields.entry("collapse") {
        Some(_) => checker.choice(fields.get("collapse"), &choices).unwrap_or(Collapse::None),
        None if checker.mode == Mode::Falling => Collapse::Rows,
        None => Collapse::None,
    }
}

pub(super) fn read(
    checker: &mut Checker,
    node: Option<&Node>,
    layout: Option<&Layout>,
) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut seen = Vec::new();
    for item in checker.list(node, 16, "kinds of group") {
        let Some(name) = checker.case(item, &["Rows", "Columns", "Boxes", "Regions", "Diagonals"])
        else {
            continue;
        };
        let size = match name {
            "Boxes" => box_size(checker, item),
            _ => checker.arguments::<0>(item, name).map(|_| (0, 0)),
        };
        let (Some(size), Some(layout)) = (size, layout) else { continue };
        if seen.contains(&(name, size)) {
            checker.error(&item.place, format!("`{name}` is listed twice"));
        }
        seen.push((name, size));
        groups.extend(groups_of(checker, item, name, size, layout));
    }

    let Some(layout) = layout else { return groups };
    if node.is_none() {
        groups.extend(rows(&layout.board));
        if checker.mode == Mode::Placement {
            groups.extend(columns(&layout.board));
        }
    }
    if let Some(place) = &layout.regions_place
        && !layout.regions.is_empty()
        && place.is_in(&checker.origin.own)
        && !seen.iter().any(|(name, _)| *name == "Regions")
    {
        checker.warn(place, "these regions never clear", "add `Regions` to `clears`");
    }
    groups
}

fn box_size(checker: &mut Checker, item: &Node) -> Option<(i32, i32)> {
    let sides = checker.arguments::<2>(item, "Boxes(width, height)")?;
    let [width, height] =
        sides.each_ref().map(|side| checker.number(side, 1..=Board::MAX_SIDE, "a box's side"));
    width.zip(height)
}

fn groups_of(
    checker: &mut Checker,
    item: &Node,
    name: &str,
    size: (i32, i32),
    layout: &Layout,
) -> Vec<Group> {
    let board = &layout.board;
    let side = board.width();
    match name {
        "Rows" => rows(board).collect(),
        "Columns" => columns(board).collect(),
        "Boxes" => {
            let boxes = boxes(board, size);
            if boxes.is_empty() {
                checker.warn(
                    &item.place,
                    "no box of this size fits on the board",
                    "make it smaller, or remove it",
                );
            }
            boxes
        }
        "Regions" => {
            if layout.regions.is_empty() {
                let help =
                    "draw them with a letter each, as in `board: (regions: [\"aab\", \"abb\"])`";
                checker.error_with(&item.place, "the board has no regions", help);
            }
            layout
                .regions
                .iter()
                .map(|cells| Group::new(GroupKind::Region, cells.iter().copied()))
                .collect()
        }
        _ if side != board.height() => {
            checker.error(
                &item.place,
                format!("diagonals need a square board, not {side} x {}", board.height()),
            );
            Vec::new()
        }
        _ => vec![
            Group::new(GroupKind::Diagonal, (0..side).map(|y| Point::new(y, y))),
            Group::new(GroupKind::Diagonal, (0..side).map(|y| Point::new(side - 1 - y, y))),
        ],
    }
}

fn rectangle(kind: GroupKind, xs: Range<i32>, ys: Range<i32>) -> Group {
    Group::new(kind, ys.flat_map(|y| xs.clone().map(move |x| Point::new(x, y))))
}

fn rows(board: &Board) -> impl Iterator<Item = Group> {
    board.ys().map(|y| rectangle(GroupKind::Row, 0..board.width(), y..y + 1))
}

fn columns(board: &Board) -> impl Iterator<Item = Group> {
    (0..board.width()).map(|x| rectangle(GroupKind::Column, x..x + 1, 0..board.height()))
}

/// Boxes tiled from the top left. Cells left over are in none.
fn boxes(board: &Board, (width, height): (i32, i32)) -> Vec<Group> {
    let corners = (0..board.height() / height)
        .flat_map(|y| (0..board.width() / width).map(move |x| (x * width, y * height)));
    corners.map(|(x, y)| rectangle(GroupKind::Box, x..x + width, y..y + height)).collect()
}
