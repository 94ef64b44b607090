//! The `supply` section: how shapes are drawn, and how many the player has or sees.

use super::MAX_SHAPES;
use super::checker::Checker;
use super::feasible::{self, Dealing};
use super::field::{field, fields};
use super::limits::{self, Limit};
use super::paint::{PAINTED, Painting, Paints};
use super::piece::{self, Piece};
use super::set::Set;
use super::values::{Cases, Custom, Flag, Number, OneOf, OptionalNumber};
use crate::document::{Node, Value};
use crate::formula::Formula;
use crate::variant::Mode::Placement;

pub(crate) const MAX_TRAY: usize = 32;
const MAX_PREVIEWS: usize = 8;
const MAX_WINDOW: usize = 16;
pub(crate) const MAX_BAG: u64 = 65_536;
const MAX_QUEUE: usize = 10_000;
const DEFAULT_TRAY: usize = 3;
const DRAWS: Cases<Draw> = Cases {
    choices: &["Random", "Even", "Bag", "History", "Worst(\"stack\")", "Fixed([\"I\"])"],
    default: ("Random", Draw::Random),
};
const REFILLS: OneOf<Refill> = OneOf {
    choices: &[("Empty", Refill::Empty), ("Each", Refill::Each)],
    default: |_| Refill::Empty,
};

fields! {
    pub(super) FIELDS {
        pub(crate) DRAW: Cases<Draw> = field("supply.draw", DRAWS).often_misplaced();
        TRAY: Number<usize> = field(
            "supply.tray",
            Number { range: 1..=MAX_TRAY, default: DEFAULT_TRAY, what: "a tray's size" },
        )
        .only_in(Placement)
        .often_misplaced();
        REFILL: OneOf<Refill> = field("supply.refill", REFILLS).only_in(Placement);
        PREVIEWS: Number<usize> = field(
            "supply.previews",
            Number { range: 0..=MAX_PREVIEWS, default: 0, what: "the number of previews" },
        )
        .often_misplaced();
        HOLD: Flag = field("supply.hold", Flag { default: false }).often_misplaced();
        TURN: Flag = field("supply.turn", Flag { default: false }).only_in(Placement);
        FLIP: Flag = field("supply.flip", Flag { default: false }).only_in(Placement);
        pub(super) LIFT: Flag = field("supply.lift", Flag { default: false }).only_in(Placement);
        PLACEABLE: Flag = field("supply.placeable", Flag { default: false }).only_in(Placement);
        pub(crate) LIMITS: Custom = field("supply.limits", Custom).often_misplaced();
        WINDOW: OptionalNumber<usize> =
            field("supply.window", OptionalNumber { range: 1..=MAX_WINDOW, what: "a window's length" });
        pub(crate) PAINT: Custom = field("supply.paint", Custom).often_misplaced();
        pub(super) PAINTS: OneOf<Paints> = field("supply.paints", PAINTED);
        pub(crate) CARRY: Custom = field("supply.carry", Custom).often_misplaced();
    }
}

pub(crate) struct Supply {
    pub draw: Draw,
    /// The number of slots; 1 in falling mode.
    pub tray: usize,
    pub refill: Refill,
    pub previews: usize,
    pub hold: bool,
    /// Whether shapes can be turned in the tray.
    pub turn: bool,
    /// Whether they can be mirrored there.
    pub flip: bool,
    /// Whether a placed shape can be taken back to its slot.
    pub lift: bool,
    /// Whether a tray is redrawn until all of it can be placed.
    pub placeable: bool,
    pub limits: Vec<Limit>,
    /// Limits hold for every run of this many pieces; `None` means for each tray.
    pub window: Option<usize>,
    pub painting: Painting,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Draw {
    /// Independently, by weight.
    Random,
    /// Independently, whatever the weights.
    Even,
    /// From a shuffled bag that holds each shape as often as its weight.
    Bag,
    /// By weight, with up to `tries` draws to find a shape that is not among the last `size`.
    History { size: usize, tries: usize, start: Vec<usize>, never_first: Vec<usize> },
    /// The piece whose best place leaves this formula largest.
    Worst(Formula),
    /// These pieces and no more.
    Fixed(Vec<Piece>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refill {
    /// When every slot is empty.
    Empty,
    /// As soon as a slot is.
    Each,
}

pub(super) fn read(
    checker: &mut Checker,
    node: Option<&Node>,
    set: &Set<'_>,
    painting: Painting,
) -> Supply {
    let fields = checker.section(node, FIELDS);
    if painting.letters.is_empty() {
        checker.ignored(fields, &[PAINTS.key()], "where there is no `paint`");
    }
    let placing = checker.mode == Placement;
    let draw = DRAW
        .kind
        .read(checker, DRAW.get(fields), |checker, node, name| read_draw(checker, node, name, set));
    let tray = checker.read(fields, &TRAY);
    let refill = checker.read(fields, &REFILL);
    let window = checker.read(fields, &WINDOW);
    let window = match refill {
        _ if !placing => Some(window.unwrap_or(DEFAULT_TRAY)),
        Refill::Each => Some(window.unwrap_or(tray)),
        Refill::Empty => {
            checker.ignored(
                fields,
                &[WINDOW.key()],
                "where whole trays are dealt: limits hold for each tray",
            );
            None
        }
    };
    let is_fixed = matches!(draw, Draw::Fixed(_));
    if is_fixed {
        checker.ignored(fields, &[LIMITS.key(), PLACEABLE.key()], "with a `Fixed` queue");
    }

    let mut supply = Supply {
        draw,
        tray: if placing { tray } else { 1 },
        refill,
        previews: checker.read(fields, &PREVIEWS),
        hold: checker.read(fields, &HOLD),
        turn: checker.read(fields, &TURN),
        flip: checker.read(fields, &FLIP),
        lift: checker.read(fields, &LIFT),
        placeable: checker.read(fields, &PLACEABLE) && !is_fixed,
        limits: Vec::new(),
        window,
        painting,
    };
    if let Some(node) = PLACEABLE.get(fields).filter(|_| supply.placeable && supply.previews > 0) {
        let help =
            "a tray that is chosen to fit cannot be shown before it is dealt: set `previews: 0`";
        checker.error_with(&node.place, "`placeable` and `previews` cannot be used together", help);
    }
    if let Some(node) =
        DRAW.get(fields).filter(|_| supply.draw.harm().is_some() && supply.previews > 0)
    {
        let help = "a shape that is chosen for the board cannot be shown ahead: set `previews: 0`";
        checker.error_with(&node.place, "`Worst` and `previews` cannot be used together", help);
    }
    if !is_fixed {
        let limits = limits::read(checker, LIMITS.get(fields), set);
        if set.has_weight(checker) {
            let dealing = Dealing { tray: supply.tray, window, from_bag: supply.draw == Draw::Bag };
            supply.limits = feasible::check(checker, limits, dealing, set);
        }
    }
    supply
}

fn read_draw(checker: &mut Checker, node: &Node, name: &str, set: &Set<'_>) -> Option<Draw> {
    match name {
        "History" => {
            let fields = checker.optional_fields(node, &["size", "tries", "start", "never_first"]);
            Some(Draw::History {
                size: checker.number(fields.get("size"), 1..=64, "a history's size").unwrap_or(4),
                tries: checker
                    .number(fields.get("tries"), 1..=64, "the number of tries")
                    .unwrap_or(4),
                start: read_shapes(checker, fields.get("start"), set),
                never_first: read_shapes(checker, fields.get("never_first"), set),
            })
        }
        "Worst" => {
            let [harm] = checker.arguments(node, "Worst(\"stack\")")?;
            checker.formula(harm).map(Draw::Worst)
        }
        "Fixed" => {
            let [queue] = checker.arguments(node, "Fixed([\"I\", \"L:2\"])")?;
            if matches!(&queue.value, Value::List(items) if items.is_empty()) {
                checker.error(&queue.place, "a fixed queue needs at least one piece");
            }
            let items = checker.list(queue, MAX_QUEUE, "pieces");
            let read = |item: &Node| {
                let text = checker.string(item).filter(|_| set.is_complete)?;
                piece::read(&mut checker.reader, (&set.shapes, &checker.kinds), text, &item.place)
            };
            Some(Draw::Fixed(items.iter().filter_map(read).collect()))
        }
        _ => {
            checker.arguments::<0>(node, name)?;
            let fixed = set.shapes.iter().filter(|shape| shape.varying_weight.is_none());
            let size: u64 = fixed.map(|shape| u64::from(shape.weight)).sum();
            if name == "Bag" && size > MAX_BAG {
                let message = format!(
                    "a bag can hold at most {MAX_BAG} pieces, and the weights add up to {size}"
                );
                checker.error(&node.place, message);
            }
            Some(match name {
                "Even" => Draw::Even,
                "Bag" => Draw::Bag,
                _ => Draw::Random,
            })
        }
    }
}

fn read_shapes(checker: &mut Checker, node: Option<&Node>, set: &Set<'_>) -> Vec<usize> {
    let items = checker.list(node, MAX_SHAPES, "shapes");
    items.iter().filter_map(|item| set.find(checker, item, item)).collect()
}

impl Supply {
    /// Whether the first tray holds every shape that the game will ever deal.
    pub fn is_one_tray(&self) -> bool {
        matches!(&self.draw, Draw::Fixed(queue) if queue.len() <= self.tray)
    }
}

impl Draw {
    /// The formula by which the worst piece is chosen, if it is.
    pub fn harm(&self) -> Option<&Formula> {
        if let Self::Worst(harm) = self { Some(harm) } else { None }
    }

    /// How likely this way of drawing makes a shape of the given weight.
    pub fn weigh(&self, weight: u32) -> u32 {
        if matches!(self, Self::Even) { weight.min(1) } else { weight }
    }
}
