//! The rules of a game, checked and compiled. Each section's fields and types are beside the code
//! that reads them; [`field`] says how a field is described.

mod advice;
mod art;
mod attack;
mod bans;
mod blast;
pub(super) mod board;
mod body;
mod cell_labels;
mod checker;
mod clears;
mod counters;
mod display;
mod facts;
mod falling;
mod feasible;
mod field;
mod goal;
mod honeycomb;
mod keys;
pub(super) mod kicks;
mod kinds;
mod lifting;
mod limits;
mod look;
mod open_cells;
mod paint;
pub(super) mod piece;
mod powers;
#[cfg(test)]
pub(crate) mod samples;
mod set;
mod shape;
mod sources;
mod spawns;
mod supply;
#[cfg(test)]
mod tests;
mod timing;
pub(crate) mod top_level;
mod traits;
mod values;

use std::ops::Range;
use std::time::Duration;

pub(crate) use art::orientations_of;
pub(crate) use attack::{Arrival, Attack, Cancel};
pub(crate) use bans::Ban;
pub(crate) use blast::{Blast, Charge};
pub(crate) use board::{TILING, tiling_of};
pub(crate) use body::{Body, Rotation, SpinRule, State};
use checker::Checker;
pub(super) use checker::Lineage;
pub(crate) use clears::{Collapse, MatchRule, default_clears};
pub use counters::GameOption;
pub(crate) use counters::{Counter, Moment, Schedule, Term};
pub(crate) use display::{Gauge, Label};
pub(crate) use facts::Fact;
pub(crate) use falling::Falling;
pub(crate) use field::{Accepts, Field, FieldList, ValueKind, choice_name};
pub use goal::Rank;
pub(super) use goal::STARS;
pub(crate) use goal::{Daily, Goal};
pub use keys::Key;
pub(crate) use kinds::{BlockKind, Color, Kinds, kinds_of};
pub(crate) use limits::{Limit, Subject};
pub(crate) use look::{Look, look_of};
pub(crate) use open_cells::OpenCells;
pub(crate) use paint::{Painting, Paints};
pub use piece::Piece;
pub(crate) use piece::{Paint, split_piece};
pub use shape::Shape;
pub(crate) use shape::{ORIENTATIONS, WEIGHT};
pub(crate) use spawns::{Blocks, GARBAGE_CELLS, Garbage, Scatter};
pub(crate) use supply::{CARRY, DRAW, Draw, LIMITS, MAX_BAG, MAX_TRAY, PAINT, Refill, Supply};
pub(crate) use timing::{Delay, Renew, Timing};
use top_level as top;
pub(crate) use top_level::FIELDS;
pub(crate) use traits::{Clearing, Clock, Traits};

use super::Mode;
use crate::document::{Node, Reader, Report};
use crate::grid::{Board, Group, Letter, Mark, Pattern, Point};

/// The fields of a shape set.
pub(super) const SET_FIELDS: [&str; 4] = ["format", "name", "description", "shapes"];
pub(crate) const MAX_SHAPES: usize = 4096;
/// The longest time that a file may state, in milliseconds: a day.
pub(super) const MAX_MILLIS: u64 = 24 * 60 * 60 * 1000;

/// Everything that a game needs to know about its variant.
pub(crate) struct Rules {
    pub name: String,
    pub description: String,
    /// The heading that the menu lists it under; may be empty.
    pub group: String,
    pub mode: Mode,
    pub board: Board,
    /// The words that are written on some of its cells.
    pub cell_labels: Vec<(Point, String)>,
    pub kinds: Kinds,
    pub groups: Vec<Group>,
    pub matches: Vec<MatchRule>,
    pub collapse: Collapse,
    pub shapes: Vec<Shape>,
    pub supply: Supply,
    pub bans: Vec<Ban>,
    pub blocks: Blocks,
    pub garbage: Garbage,
    pub scatter: Vec<Scatter>,
    pub attack: Attack,
    /// Formula slots are the facts, then these options, the counters, and the counts of each kind.
    pub options: Vec<GameOption>,
    pub counters: Vec<Counter>,
    pub tick: Option<Duration>,
    pub scoring: Vec<Term>,
    /// The steps inside all the formulas' sums, which run once for each link or group of a turn.
    pub summed_steps: u64,
    pub gauges: Vec<Gauge>,
    pub labels: Vec<Label>,
    pub look: Look,
    pub goal: Goal,
    pub daily: Option<Daily>,
    /// In placement mode nothing reads this, and it has no bodies.
    pub falling: Falling,
    /// The variant's own default keys for some actions, as W3C key codes such as `ArrowUp`.
    pub keys: Vec<(Key, Vec<String>)>,
}

impl Rules {
    pub fn pattern(&self, piece: Piece) -> &Pattern {
        &self.shapes[piece.shape].orientations()[piece.orientation]
    }

    /// Whether blocks can make a match.
    pub fn has_matches(&self) -> bool {
        !self.matches.is_empty() || self.kinds.iter().any(|kind| kind.instant)
    }

    /// The kind of each cell of `piece`, in reading order.
    pub fn letters(&self, piece: Piece) -> impl Iterator<Item = Option<Letter>> + '_ {
        self.pattern(piece).marks().map(move |mark| match mark {
            Mark::Plain => None,
            Mark::Kind(letter) => Some(letter),
            Mark::Slot(slot) => piece.paint.get(slot),
        })
    }

    /// The formula slots that count each kind for `fact`, which is one of [`Fact::BY_KIND`].
    pub fn slots_by_kind(&self, fact: Fact) -> Range<usize> {
        let earlier = Fact::BY_KIND.iter().take_while(|&&other| other != fact).count();
        let first = self.first_counter() + self.counters.len() + earlier * self.kinds.len();
        first..first + self.kinds.len()
    }

    /// `None` unless the board shows a date.
    pub fn open_cells(&self) -> Option<&OpenCells> {
        self.daily.as_ref()?.open.as_ref()
    }

    /// The formula slot of the first counter.
    pub fn first_counter(&self) -> usize {
        Fact::ALL.len() + self.options.len()
    }
}

/// Checks a resolved tree, and takes out of it the inherited items that do not suit its shapes.
/// `reader` holds what resolving found. The rules come with their warnings, and the steps that
/// this took are added to `work`.
pub(super) fn check(
    reader: Reader,
    origin: Lineage,
    tree: &mut Node,
    work: &mut usize,
) -> Result<(Rules, Report), Report> {
    let mut checker = Checker::new(reader, origin);
    let rules = read(&mut checker, tree);
    *work = work.saturating_add(checker.work);
    tree.prune(&checker.dropped.into_iter().collect());
    let report = checker.reader.into_report();
    match rules {
        Some(rules) if !report.has_errors() => Ok((rules, report)),
        _ => Err(report),
    }
}

/// Sections are read even after a fault, so that all faults are found.
fn read(checker: &mut Checker, tree: &Node) -> Option<Rules> {
    let resolved = !checker.report.has_errors();
    let fields = top::open(checker, tree);
    for key in [top::BOARD.key(), top::SHAPES.key()] {
        if resolved && fields.get(key).is_none() {
            let help = "give one, or start from another game with `extends: \"placement\"`";
            checker.error_with(&tree.place, format!("the field `{key}` is missing"), help);
        }
    }

    board::read_tiling(checker, tree);
    kinds::read(checker, top::KINDS.get(fields));
    let painting = paint::read(checker, tree);
    let mut set = set::read(checker, top::SHAPES.get(fields), &painting);
    let tick = checker.read(fields, &top::TICK);
    checker.ticks = top::TICK.get(fields).is_some();
    counters::declare(checker, fields);

    let layout = board::read(checker, top::BOARD.get(fields));
    let falling = falling::read(checker, fields, &set, layout.as_ref().map(|layout| &layout.board));
    let layout = layout.map(|layout| layout.with_hidden_rows(falling.hidden_rows));
    let (groups, matches) = clears::read(checker, top::CLEARS.get(fields), layout.as_ref());
    let supply = supply::read(checker, top::SUPPLY.get(fields), &set, painting);
    if supply.flip {
        set.shapes.iter_mut().for_each(Shape::add_mirror_images);
    }
    set.warn_of_duplicates(checker, &supply);
    if let Some(layout) = &layout {
        set.warn_of_misfits(checker, &supply, &layout.board, &falling.bodies);
    }

    let labels = board::LABELS.find(tree).filter(|_| checker.mode == Mode::Placement);
    let rules = Rules {
        name: checker.read(fields, &top::NAME),
        description: checker.read(fields, &top::DESCRIPTION),
        group: checker.read(fields, &top::GROUP),
        mode: checker.mode,
        kinds: checker.kinds.clone(),
        groups,
        matches,
        collapse: clears::read_collapse(checker, fields),
        supply,
        bans: bans::read(checker, top::REFUSE.get(fields)),
        blocks: spawns::read_blocks(checker, top::BLOCKS.get(fields)),
        garbage: spawns::read_garbage(
            checker,
            top::GARBAGE.get(fields),
            layout.as_ref().map(|layout| &layout.board),
        ),
        scatter: spawns::read_scatter(checker, top::SCATTER.get(fields)),
        attack: attack::read(checker, top::ATTACK.get(fields)),
        options: counters::read_options(checker, top::OPTIONS.get(fields)),
        counters: counters::read_counters(checker, top::COUNTERS.get(fields)),
        tick,
        scoring: counters::read_scoring(checker, top::SCORING.get(fields)),
        gauges: display::read_gauges(checker, top::SHOW.get(fields)),
        labels: display::read_labels(checker, top::LABELS.get(fields)),
        look: checker.read(fields, &top::LOOK),
        goal: goal::read(checker, top::GOAL.get(fields)),
        daily: goal::read_daily(
            checker,
            top::DAILY.get(fields),
            layout.as_ref().map(|layout| &layout.board),
        ),
        falling,
        keys: keys::read(checker, top::KEYS.get(fields)),
        summed_steps: checker.scope.summed_steps.get(),
        shapes: set.shapes,
        cell_labels: cell_labels::read(checker, labels, &layout.as_ref()?.board),
        board: layout?.board,
    };
    if !checker.report.has_errors() {
        lifting::check(checker, tree, &rules);
        bans::check_work(checker, top::REFUSE.get(fields), &rules);
        advice::warn(checker, fields, &rules);
    }
    Some(rules)
}
