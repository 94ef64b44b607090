//! A shape as it falls: its states, the turns between them, and where it enters.

use super::Shape;
use super::art::{Drawing, Orientations};
use super::kicks::Table;
use crate::grid::{Board, Pattern, Point};
use crate::order::Orderable;

/// A way to turn. Its discriminant indexes [`State::turns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    Clockwise,
    Half,
    Anticlockwise,
}

/// When a lock straight after a turn counts as a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpinRule {
    /// Three corners of the box are filled. It is full if both beside the shape's point are, or if
    /// a quarter turn used the kick numbered `full_kick` from 1; otherwise it is a mini.
    Corners { full_kick: Option<usize> },
    /// The piece cannot move left, right or up.
    Immobile { mini: bool },
}

/// The rows that a piece enters on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EntryRow {
    /// Its lowest cells are just above the board.
    Above,
    /// Its highest cells are on the top row.
    Top,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    /// The side of the square box that it turns in.
    pub size: i32,
    /// One to four states, and as many again for a mirror image. No turn leads from one image to the other.
    pub states: Vec<State>,
    /// The state that each of the shape's orientations enters in.
    pub entry: Vec<usize>,
    /// The orientations that the supply deals: the art as drawn, and its mirror image.
    pub dealt: Vec<usize>,
    /// Whether a turned piece is first moved back inside the walls by the least amount.
    pub push: bool,
    /// Whether kicks are refused when the first blocked cell, in reading order, is in the box's middle column.
    pub center_column: bool,
    pub spins: Vec<SpinRule>,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// Its cells from the top left of the box, in reading order.
    pub cells: Vec<Point>,
    /// The same cells trimmed, as an index into the shape's orientations...
    pub orientation: usize,
    /// ...and where that pattern's top left is in the box.
    pub corner: Point,
    /// Where the box's top left is when it enters in this state.
    pub spawn: Point,
    /// The unit step toward the side of the box that the shape leans to, if there is one.
    pub point: Option<Point>,
    /// By [`Rotation`]; `None` where the piece cannot turn that way.
    pub turns: [Option<Turning>; 3],
}

#[derive(Clone, Debug)]
pub(crate) struct Turning {
    pub to: usize,
    /// Steps of the box to try in order, with y down.
    pub kicks: Vec<Point>,
}

/// What all of a variant's bodies have in common.
pub(super) struct SharedRules {
    pub width: i32,
    pub row: EntryRow,
    pub half_turn: bool,
}

impl Body {
    pub(super) fn new(
        shape: &Shape,
        drawing: &Drawing,
        table: &Table,
        spins: Vec<SpinRule>,
        shared: &SharedRules,
    ) -> Self {
        let (size, first) = boxed(drawing);
        let turned = |cells: &Vec<Point>| {
            Some(cells.iter().map(|c| Point::new(size - 1 - c.y, c.x)).collect())
        };
        let turns = |first: Vec<Point>| {
            std::iter::successors(Some(first), turned).take(4).collect::<Vec<_>>()
        };
        let mirror: Vec<Point> =
            first.iter().map(|cell| Point::new(size - 1 - cell.x, cell.y)).collect();
        let mut images = match drawing.orientations {
            _ if drawing.listed => vec![drawing.states.clone()],
            Orientations::AsDrawn | Orientations::Cycled => vec![vec![first; drawing.states.len()]],
            _ => vec![turns(first)],
        };
        let mirrored = drawing.pattern(&mirror, 0).0;
        if !drawing.listed
            && drawing.orientations == Orientations::Mirrored
            && images[0].iter().all(|cells| drawing.pattern(cells, 0).0 != mirrored)
        {
            images.push(turns(mirror));
        }

        let (push, center_column) = (table.push, table.center_column);
        let mut body = Self {
            size,
            states: Vec::new(),
            entry: Vec::new(),
            dealt: Vec::new(),
            push,
            center_column,
            spins,
        };
        for image in images {
            let (base, count) = (body.states.len(), image.len());
            for (from, mut cells) in image.into_iter().enumerate() {
                let (pattern, corner) = drawing.pattern(&cells, from);
                cells.order_by_key(|cell| (cell.y, cell.x));
                let turning = |quarters: usize| {
                    // Counting four quarters as a whole number of cycles keeps anticlockwise the
                    // reverse of clockwise for a shape of three states.
                    let to = (from + if quarters == 3 { count - 1 } else { quarters }) % count;
                    let scaled =
                        |kick: &Point| Point::new(kick.x * drawing.scale, kick.y * drawing.scale);
                    let kicks = table.kicks(from, to).iter().map(scaled).collect();
                    (count > 1 && (quarters != 2 || shared.half_turn))
                        .then_some(Turning { to: base + to, kicks })
                };
                body.states.push(State {
                    orientation: shape.orientation_of(&pattern).unwrap_or(0),
                    corner,
                    spawn: spawn(&pattern, corner, size, drawing, shared),
                    point: leaning(&cells, size),
                    turns: [turning(1), turning(2), turning(3)],
                    cells,
                });
            }
            body.dealt.push(body.states[base].orientation);
        }
        let first_state =
            |orientation| body.states.iter().position(|state| state.orientation == orientation);
        body.entry =
            (0..shape.orientations().len()).map(|each| first_state(each).unwrap_or(0)).collect();
        body
    }

    /// Whether every image that is dealt has room to enter, between the walls of `board`.
    pub(super) fn can_enter(&self, board: &Board) -> bool {
        self.dealt.iter().map(|&orientation| &self.states[self.entry[orientation]]).all(|state| {
            let cells = || state.cells.iter().map(|&cell| cell + state.spawn);
            cells().all(|cell| board.is_free(cell))
        })
    }
}

/// The side of the square that a drawing turns in, and its first state's cells inside that square.
fn boxed(drawing: &Drawing) -> (i32, Vec<Point>) {
    let cells = &drawing.states[0];
    let side = drawing.size.x.max(drawing.size.y);
    let (side, shift) = match drawing.pivot {
        _ if drawing.listed => (side, Point::default()),
        Some(pivot) => {
            let reach =
                |cell: &Point| (2 * cell.x - pivot.x).abs().max((2 * cell.y - pivot.y).abs());
            let radius = cells.iter().map(reach).max().unwrap_or(0);
            (radius + 1, Point::new((radius - pivot.x) / 2, (radius - pivot.y) / 2))
        }
        None => (side, Point::new((side - drawing.size.x) / 2, (side - drawing.size.y) / 2)),
    };
    (side, cells.iter().map(|&cell| cell + shift).collect())
}

fn spawn(
    pattern: &Pattern,
    corner: Point,
    size: i32,
    drawing: &Drawing,
    shared: &SharedRules,
) -> Point {
    let left = match drawing.pivot {
        // A pivot's box may be lopsided, so it is the cells that are centred.
        Some(_) => (shared.width - pattern.width()).div_euclid(2),
        None => (shared.width - size).div_euclid(2) + corner.x,
    };
    let top = if shared.row == EntryRow::Above { -pattern.height() } else { 0 };
    Point::new(left.min(shared.width - pattern.width()).max(0), top) - corner
}

fn leaning(cells: &[Point], size: i32) -> Option<Point> {
    let middle = Point::new(size - 1, size - 1);
    let lean = cells.iter().fold(Point::default(), |lean, &cell| lean + cell + cell - middle);
    match lean.x.abs().cmp(&lean.y.abs()) {
        std::cmp::Ordering::Greater => Some(Point::new(lean.x.signum(), 0)),
        std::cmp::Ordering::Less => Some(Point::new(0, lean.y.signum())),
        std::cmp::Ordering::Equal => None,
    }
}
