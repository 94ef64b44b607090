//! The `turning` and `piece` sections, which with `timing` make up falling mode.

use super::body::{Body, EntryRow, Field, SpinRule};
use super::checker::Checker;
use super::kicks::{self, Table};
use super::set::Set;
use super::timing::{self, Timing};
use crate::document::{Fields, Node};
use crate::grid::Board;
use crate::text::{quoted, suggestion};
use crate::variant::Mode;

/// Hidden rows beyond what the largest piece needs to enter and turn, left for upward kicks.
const HEADROOM: i32 = 4;

pub(crate) struct Falling {
    /// One for each shape.
    pub bodies: Vec<Body>,
    pub hidden_rows: i32,
    pub timing: Timing,
    pub half_turn: bool,
    /// Whether a piece falls one row as it enters, if it can.
    pub drop_on_entry: bool,
    /// Whether a turning key that is down as a piece enters turns it.
    pub turn_on_entry: bool,
    /// Whether the hold key, if it is down as a piece enters, holds it.
    pub hold_on_entry: bool,
    pub hard_drop: bool,
    /// Whether holding the soft-drop key locks a piece that has landed.
    pub soft_drop_locks: bool,
    pub ghost: bool,
}

pub(super) fn read(
    checker: &mut Checker,
    variant: Fields<'_>,
    set: &Set<'_>,
    board: Option<&Board>,
) -> Falling {
    let turning = checker.fields(variant.get("turning"), &["kicks", "half", "spins"]);
    let known = [
        "enters",
        "drop_on_entry",
        "turn_on_entry",
        "hold_on_entry",
        "hard_drop",
        "soft_drop_locks",
        "ghost",
    ];
    let piece = checker.fields(variant.get("piece"), &known);
    let tables = kicks::read(checker, turning.get("kicks"));
    let spins = checker.list(turning.get("spins"), 16, "spin rules");
    let spins: Vec<_> = spins.iter().filter_map(|rule| read_spin(checker, rule, set)).collect();
    let half_turn = checker.flag(turning.get("half")).unwrap_or(false);
    let rows = [("Above", EntryRow::Above), ("Top", EntryRow::Top)];
    let row = checker.choice(piece.get("enters"), &rows).unwrap_or(EntryRow::Above);

    let mut bodies = Vec::new();
    if let Some(board) = board.filter(|_| checker.mode == Mode::Falling) {
        let (field, no_kicks) = (Field { width: board.width(), row, half_turn }, Table::default());
        for (shape, drawing) in set.shapes.iter().zip(&set.drawings) {
            let serves = |tag: Option<&str>| tag.is_none_or(|tag| shape.has_tag(tag));
            let shared = tables.iter().find(|table| serves(table.tag.as_deref()));
            let table = drawing.kicks.as_ref().or(shared).unwrap_or(&no_kicks);
            let spins =
                spins.iter().filter(|(tag, _)| serves(*tag)).map(|&(_, rule)| rule).collect();
            bodies.push(Body::new(shape, drawing, table, spins, &field));
        }
    }

    let mut flag = |key, default| checker.flag(piece.get(key)).unwrap_or(default);
    Falling {
        hidden_rows: bodies.iter().map(|body| 2 * body.size + HEADROOM).max().unwrap_or(0),
        bodies,
        half_turn,
        drop_on_entry: flag("drop_on_entry", false),
        turn_on_entry: flag("turn_on_entry", false),
        hold_on_entry: flag("hold_on_entry", false),
        hard_drop: flag("hard_drop", true),
        soft_drop_locks: flag("soft_drop_locks", false),
        ghost: flag("ghost", true),
        timing: timing::read(checker, variant, board.map_or(1, Board::height)),
    }
}

/// A spin rule, and the tag of the shapes it is for.
fn read_spin<'n>(
    checker: &mut Checker,
    node: &'n Node,
    set: &Set<'_>,
) -> Option<(Option<&'n str>, SpinRule)> {
    let corners = checker.case(node, &["Corners", "Immobile"])? == "Corners";
    let fields =
        checker.optional_fields(node, &["tag", if corners { "full_kick" } else { "mini" }]);
    let rule = match corners {
        true => SpinRule::Corners {
            full_kick: checker.number(fields.get("full_kick"), 1..=32, "a kick's number"),
        },
        false => SpinRule::Immobile { mini: checker.flag(fields.get("mini")).unwrap_or(false) },
    };
    let tag = checker.name(fields.get("tag"));
    if let Some(tag) = tag.filter(|_| set.whole && !checker.is_stale(node))
        && !set.shapes.iter().any(|shape| shape.has_tag(tag))
    {
        let help = suggestion(tag, checker.scope.tags.iter().map(String::as_str));
        checker.warn(
            &node.place,
            format!("no shape has the tag {}, so none can spin this way", quoted(tag)),
            help,
        );
    }
    Some((tag, rule))
}
