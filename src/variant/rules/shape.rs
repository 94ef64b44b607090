//! Shapes: their art, orientations, tags and weights.

use std::collections::HashMap;

use super::body::{Body, Drawing};
use super::{MAX_SHAPES, kicks};
use crate::document::{Fields, Node, Place};
use crate::grid::{Board, Cell, Pattern, Point, art_cells};
use crate::text::quoted;
use crate::variant::Mode;
use crate::variant::checker::Checker;

const FIELDS: [&str; 10] =
    ["name", "art", "orientations", "color", "tags", "weight", "scale", "pivot", "states", "kicks"];
const MAX_WEIGHT: u32 = 1_000_000;
const MAX_TAGS: usize = 16;
const MAX_STATES: usize = 4;

/// A named shape and the ways it can be dealt.
#[derive(Clone, Debug)]
pub struct Shape {
    name: String,
    tags: Vec<String>,
    orientations: Vec<Pattern>,
    /// `None` leaves the colour to the theme.
    pub(crate) color: Option<[u8; 3]>,
    pub(crate) weight: u32,
    /// Its tags as indices into the formula scope's.
    pub(crate) tag_ids: Vec<usize>,
}

impl Shape {
    /// Its name, which no other shape of the variant has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tags by which limits, kicks, spins and formulas choose it.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// As drawn, then each clockwise quarter turn, then those of its mirror image if it has one.
    /// No two are alike.
    pub fn orientations(&self) -> &[Pattern] {
        &self.orientations
    }

    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    pub(crate) fn orientation_of(&self, pattern: &Pattern) -> Option<usize> {
        self.orientations.iter().position(|own| own == pattern)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orientations {
    Turned,
    Mirrored,
    AsDrawn,
}

/// A variant's shapes, with what later sections need to know about how they were written.
#[derive(Default)]
pub(super) struct Set<'n> {
    pub shapes: Vec<Shape>,
    pub drawings: Vec<Drawing>,
    nodes: Vec<&'n Node>,
    by_name: HashMap<&'n str, usize>,
    /// False if a shape was lost to a fault. An unknown name may then be that shape's, and is let be.
    pub whole: bool,
    /// Where the variant chose these shapes.
    pub place: Option<Place>,
}

pub(super) fn read_set<'n>(checker: &mut Checker, node: Option<&'n Node>) -> Set<'n> {
    let mut set =
        Set { whole: node.is_some(), place: node.map(|node| node.place.clone()), ..Set::default() };
    let mut names: HashMap<&str, &Node> = HashMap::new();
    let mut tag_ids: HashMap<String, usize> = HashMap::new();
    for item in checker.list(node, MAX_SHAPES, "shapes") {
        let fields = checker.fields(item, &FIELDS);
        let name_node = checker.required(item, "name");
        let name = checker.name(name_node);
        if let (Some(name), Some(node)) = (name, name_node) {
            check_name(checker, name, node, &mut names);
        }
        let shape = read_shape(checker, item, fields, name.unwrap_or("?"));
        let (Some(name), Some((mut shape, drawing))) = (name, shape) else {
            set.whole = false;
            continue;
        };
        for tag in &shape.tags {
            shape.tag_ids.push(*tag_ids.entry(tag.clone()).or_insert_with(|| {
                checker.scope.tags.push(tag.clone());
                checker.scope.tags.len() - 1
            }));
        }
        set.by_name.insert(name, set.shapes.len());
        set.shapes.push(shape);
        set.drawings.push(drawing);
        set.nodes.push(item);
    }
    if let Some(node) = node.filter(|_| set.whole && set.shapes.is_empty()) {
        checker.error(&node.place, "a game needs at least one shape");
        set.whole = false;
    }
    set.warn_of_twins(checker);
    set
}

fn check_name<'n>(
    checker: &mut Checker,
    name: &'n str,
    node: &'n Node,
    names: &mut HashMap<&'n str, &'n Node>,
) {
    if name.contains([',', ':']) || name.trim() != name {
        let message = "a shape's name cannot hold `,` or `:`, or begin or end with a space";
        checker.error_with(&node.place, message, "queues such as `L3:2,dot` use those marks");
    }
    if let Some(first) = names.insert(name, node).filter(|_| !checker.report.is_full()) {
        let help = format!(
            "the other is at {:?}; rename one, or include its set `without` it",
            first.place
        );
        checker.error_with(&node.place, format!("two shapes are named {}", quoted(name)), help);
    }
}

fn read_shape(
    checker: &mut Checker,
    item: &Node,
    fields: Fields<'_>,
    name: &str,
) -> Option<(Shape, Drawing)> {
    let choices = [
        ("Turned", Orientations::Turned),
        ("Mirrored", Orientations::Mirrored),
        ("AsDrawn", Orientations::AsDrawn),
    ];
    let orientations =
        checker.choice(fields.get("orientations"), &choices).unwrap_or(Orientations::Turned);
    let tags = checker.list(fields.get("tags"), MAX_TAGS, "tags");
    let tags = tags.iter().filter_map(|tag| checker.name(tag)).map(str::to_owned).collect();
    let color = checker.color(fields.get("color"));
    let weight = checker.number(fields.get("weight"), 0..=MAX_WEIGHT, "a weight").unwrap_or(1);
    let scale = checker.number(fields.get("scale"), 1..=Pattern::MAX_SIDE, "a scale").unwrap_or(1);
    let kicks = fields.get("kicks").map(|table| kicks::read_own(checker, table));

    let listed = fields.get("states").is_some();
    let arts = match fields.get("states") {
        Some(states) => {
            checker.ignored(
                fields,
                &["art", "orientations", "pivot"],
                "where a shape lists its `states`",
            );
            checker.list(states, MAX_STATES, "states")
        }
        None => std::slice::from_ref(checker.required(item, "art")?),
    };
    if arts.is_empty() {
        checker.error(&item.place, format!("shape {} lists no states", quoted(name)));
    }
    let arts: Vec<_> = arts.iter().map(|art| read_art(checker, art, name, scale)).collect();
    let (states, sizes): (Vec<_>, Vec<Point>) =
        arts.into_iter().collect::<Option<Vec<_>>>()?.into_iter().unzip();
    let size = sizes.into_iter().reduce(|a, b| Point::new(a.x.max(b.x), a.y.max(b.y)))?;
    let pivot = fields
        .get("pivot")
        .filter(|_| !listed)
        .and_then(|node| read_pivot(checker, node, &states[0], size, scale));

    let drawing = Drawing { states, listed, size, pivot, scale, orientations, kicks };
    let shape = Shape {
        name: name.to_owned(),
        tags,
        orientations: patterns(&drawing),
        color,
        weight,
        tag_ids: Vec::new(),
    };
    Some((shape, drawing))
}

/// The cells of a list of rows, and the size of its box, both scaled.
fn read_art(
    checker: &mut Checker,
    node: &Node,
    name: &str,
    scale: i32,
) -> Option<(Vec<Point>, Point)> {
    let rows = checker.list(node, usize::MAX, "rows");
    let rows: Vec<&str> = rows.iter().map(|row| checker.row(row)).collect::<Option<_>>()?;
    let mut marks =
        rows.iter().flat_map(|row| row.chars()).filter(|&c| c != '.' && !c.is_whitespace());
    if let Some(first) = marks.next()
        && let Some(other) = marks.find(|&mark| mark != first)
    {
        let message =
            format!("`{first}` and `{other}` are both plain cells in shape {}", quoted(name));
        checker.warn(
            &node.place,
            message,
            "only `.` and a space are gaps; draw every cell with one character",
        );
    }
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0) * scale as usize;
    let height = rows.len() * scale as usize;
    if width.max(height) > Pattern::MAX_SIDE as usize {
        let message = format!(
            "shape {} is {width} x {height}, and a shape can be at most 16 x 16",
            quoted(name)
        );
        checker.error(&node.place, message);
        return None;
    }
    let block = |cell: Point| {
        (0..scale * scale)
            .map(move |i| Point::new(cell.x * scale + i % scale, cell.y * scale + i / scale))
    };
    let cells: Vec<Point> = art_cells(&rows).into_iter().flat_map(block).collect();
    if cells.is_empty() {
        let help = "draw it as rows such as [\"##\", \"#.\"]: `.` is a gap and `#` a cell";
        checker.error_with(&node.place, format!("shape {} has no cells", quoted(name)), help);
        return None;
    }
    Some((cells, Point::new(width as i32, height as i32)))
}

/// A pivot in half cells: `(0, 0)` is the middle of the top left cell, and `(1, 1)` its lower right corner.
fn read_pivot(
    checker: &mut Checker,
    node: &Node,
    cells: &[Point],
    size: Point,
    scale: i32,
) -> Option<Point> {
    if node.name().is_some() {
        checker.choice(node, &[("Middle", ())])?;
        let (count, sum) =
            (cells.len() as i32, cells.iter().fold(Point::default(), |sum, &cell| sum + cell));
        let distance =
            |cell: &&Point| (cell.x * count - sum.x).pow(2) + (cell.y * count - sum.y).pow(2);
        return cells.iter().min_by_key(distance).map(|&cell| cell + cell);
    }
    let (x, y): (f64, f64) =
        checker.value(node, "`Middle`, or a cell of the art such as `(1, 0)`")?;
    let inside = |at: f64, side: i32| (-0.5..=f64::from(side / scale) - 0.5).contains(&at);
    if !inside(x, size.x)
        || !inside(y, size.y)
        || (x * 2.0).fract() != 0.0
        || (x - y).fract() != 0.0
    {
        let help = "name a cell, such as `(1, 0)`, or a corner between cells, such as `(0.5, 0.5)`";
        checker.error_with(
            &node.place,
            "a pivot must be the middle or a corner of a cell in the art's box",
            help,
        );
        return None;
    }
    let halves = |at: f64| ((at * 2.0) as i32 + 1) * scale - 1;
    Some(Point::new(halves(x), halves(y)))
}

fn patterns(drawing: &Drawing) -> Vec<Pattern> {
    let mut all: Vec<Pattern> = drawing.states.iter().map(|cells| Pattern::trim(cells).0).collect();
    if !drawing.listed && drawing.orientations != Orientations::AsDrawn {
        let turns =
            |first: Pattern| std::iter::successors(Some(first), |last| Some(last.turned())).take(4);
        let mirror = (drawing.orientations == Orientations::Mirrored).then(|| all[0].mirrored());
        all = all.into_iter().chain(mirror).flat_map(turns).collect();
    }
    let mut distinct = Vec::new();
    for pattern in all {
        if !distinct.contains(&pattern) {
            distinct.push(pattern);
        }
    }
    distinct
}

impl Set<'_> {
    fn warn_of_twins(&self, checker: &mut Checker) {
        let mut seen: HashMap<Vec<&[u64]>, &Shape> = HashMap::new();
        for (shape, node) in self.shapes.iter().zip(&self.nodes) {
            let mut look: Vec<&[u64]> = shape.orientations.iter().map(Pattern::rows).collect();
            look.sort();
            if let Some(twin) = seen
                .insert(look, shape)
                .filter(|twin| twin.tags == shape.tags && twin.name != shape.name)
            {
                let message =
                    format!("shapes {} and {} are alike", quoted(&twin.name), quoted(&shape.name));
                checker.warn(
                    &node.place,
                    message,
                    "to deal one shape more often, give it a `weight`",
                );
            }
        }
    }

    /// Warns of shapes that would end the game even on a board with every block cleared.
    pub fn warn_of_misfits(&self, checker: &mut Checker, start: &Board, bodies: &[Body]) {
        let mut board = start.clone();
        start.blocks().for_each(|(at, _)| board.set(at, Cell::Empty));
        let fits = |pattern: &Pattern| board.places(pattern).next().is_some();
        for (index, (shape, node)) in self.shapes.iter().zip(&self.nodes).enumerate() {
            let misfit = match checker.mode {
                Mode::Placement => !shape.orientations.iter().all(fits),
                Mode::Falling => bodies.get(index).is_some_and(|body| !body.can_enter(&board)),
            };
            if misfit {
                let how = if shape.orientations.iter().any(fits) {
                    " in some of its orientations"
                } else {
                    ""
                };
                let message =
                    format!("shape {} fits nowhere on this board{how}", quoted(&shape.name));
                checker.warn(
                    &node.place,
                    message,
                    "dealing it ends the game: enlarge the board, or leave it out",
                );
            }
        }
    }

    /// The shape that `name` names. If there is none, that is an error, unless `owner` was written
    /// for other shapes: then `owner` is shed.
    pub fn find(&self, checker: &mut Checker, name: &Node, owner: &Node) -> Option<usize> {
        let text = checker.name(name)?;
        let found = self.by_name.get(text).copied();
        if found.is_none() && checker.is_stale(owner) {
            checker.shed.push(owner.place.clone());
        } else if found.is_none() && self.whole {
            checker.unknown(&name.place, "shape", text, self.shapes.iter().map(Shape::name));
        }
        found
    }

    /// Whether there is anything to draw, which it is an error for there not to be.
    pub fn has_weight(&self, checker: &mut Checker) -> bool {
        let any = self.shapes.iter().any(|shape| shape.weight > 0);
        if let Some(first) = self.nodes.first().filter(|_| self.whole && !any) {
            checker.error(&first.place, "every shape has a weight of 0, so none can be dealt");
        }
        any && self.whole
    }
}
