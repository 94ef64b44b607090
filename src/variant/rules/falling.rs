//! The `turning` and `piece` sections, which with `timing` make up falling mode.

use super::body::{Body, EntryRow, SharedRules, SpinRule};
use super::checker::Checker;
use super::field::{field, fields};
use super::kicks::{self, Table};
use super::set::Set;
use super::timing::{self, Timing};
use super::top_level::{PIECE, TURNING};
use super::values::{Custom, Flag, OneOf};
use crate::document::{Fields, Node};
use crate::grid::Board;
use crate::text::{quoted, suggestion};
use crate::variant::Mode;

/// Hidden rows beyond what the largest piece needs to enter and turn, left for upward kicks.
const HEADROOM: i32 = 4;

const ENTRY_ROWS: OneOf<EntryRow> = OneOf {
    choices: &[("Above", EntryRow::Above), ("Top", EntryRow::Top)],
    default: |_| EntryRow::Above,
};

fields! {
    pub(super) TURNING_FIELDS {
        KICKS: Custom = field("turning.kicks", Custom);
        HALF: Flag = field("turning.half", Flag { default: false });
        SPINS: Custom = field("turning.spins", Custom);
    }
}

fields! {
    pub(super) PIECE_FIELDS {
        ENTERS: OneOf<EntryRow> = field("piece.enters", ENTRY_ROWS);
        DROP_ON_ENTRY: Flag = field("piece.drop_on_entry", Flag { default: false });
        TURN_ON_ENTRY: Flag = field("piece.turn_on_entry", Flag { default: false });
        HOLD_ON_ENTRY: Flag = field("piece.hold_on_entry", Flag { default: false });
        HARD_DROP: Flag = field("piece.hard_drop", Flag { default: true });
        FLOOR_DROP: Flag = field("piece.floor_drop", Flag { default: true });
        SOFT_DROP_LOCKS: Flag = field("piece.soft_drop_locks", Flag { default: false });
        SAFE_IF_CLEARING: Flag = field("piece.safe_if_clearing", Flag { default: false });
        GHOST: Flag = field("piece.ghost", Flag { default: true });
    }
}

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
    /// Whether one key can drop the piece to the floor without locking it.
    pub floor_drop: bool,
    /// Whether holding the soft-drop key locks a piece that has landed.
    pub soft_drop_locks: bool,
    /// Whether a piece that clears may lock wholly above the board.
    pub safe_if_clearing: bool,
    pub ghost: bool,
}

pub(super) fn read(
    checker: &mut Checker,
    variant: Fields<'_>,
    set: &Set<'_>,
    board: Option<&Board>,
) -> Falling {
    let turning = checker.section(TURNING.get(variant), TURNING_FIELDS);
    let piece = checker.section(PIECE.get(variant), PIECE_FIELDS);
    let tables = kicks::read(checker, KICKS.get(turning));
    let spins = checker.list(SPINS.get(turning), 16, "spin rules");
    let spins: Vec<_> = spins.iter().filter_map(|rule| read_spin(checker, rule, set)).collect();
    let half_turn = checker.read(turning, &HALF);
    let row = checker.read(piece, &ENTERS);

    let mut bodies = Vec::new();
    if let Some(board) = board.filter(|_| checker.mode == Mode::Falling) {
        let shared = SharedRules { width: board.width(), row, half_turn };
        let no_kicks = Table::default();
        for (shape, drawing) in set.shapes.iter().zip(&set.drawings) {
            let serves = |tag: Option<&str>| tag.is_none_or(|tag| shape.has_tag(tag));
            let common = tables.iter().find(|table| serves(table.tag.as_deref()));
            let table = drawing.kicks.as_ref().or(common).unwrap_or(&no_kicks);
            let spins =
                spins.iter().filter(|(tag, _)| serves(*tag)).map(|&(_, rule)| rule).collect();
            bodies.push(Body::new(shape, drawing, table, spins, &shared));
        }
    }

    Falling {
        hidden_rows: bodies.iter().map(|body| 2 * body.size + HEADROOM).max().unwrap_or(0),
        bodies,
        half_turn,
        drop_on_entry: checker.read(piece, &DROP_ON_ENTRY),
        turn_on_entry: checker.read(piece, &TURN_ON_ENTRY),
        hold_on_entry: checker.read(piece, &HOLD_ON_ENTRY),
        hard_drop: checker.read(piece, &HARD_DROP),
        floor_drop: checker.read(piece, &FLOOR_DROP),
        soft_drop_locks: checker.read(piece, &SOFT_DROP_LOCKS),
        safe_if_clearing: checker.read(piece, &SAFE_IF_CLEARING),
        ghost: checker.read(piece, &GHOST),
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
    if let Some(tag) = tag.filter(|_| set.is_complete && !checker.is_stale(node))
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
