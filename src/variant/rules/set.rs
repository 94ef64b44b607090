//! The `shapes` field: a game's shapes together, and what is wrong or odd about them as a set.

use std::collections::HashMap;

use super::art::Drawing;
use super::body::Body;
use super::checker::Checker;
use super::paint::Painting;
use super::shape::{self, Shape};
use super::{Draw, MAX_SHAPES, Supply};
use crate::document::{Node, Place};
use crate::grid::{Board, Cell, Pattern};
use crate::order::Orderable;
use crate::text::quoted;
use crate::variant::Mode;

/// A variant's shapes, with what later sections need to know about how they were written.
#[derive(Default)]
pub(super) struct Set<'n> {
    pub shapes: Vec<Shape>,
    pub drawings: Vec<Drawing>,
    nodes: Vec<&'n Node>,
    by_name: HashMap<&'n str, usize>,
    /// False if a shape failed to load. An unknown name may then be that shape's, so it is not reported.
    pub is_complete: bool,
    /// Where the variant chose these shapes.
    pub place: Option<Place>,
}

pub(super) fn read<'n>(
    checker: &mut Checker,
    node: Option<&'n Node>,
    painting: &Painting,
) -> Set<'n> {
    let mut set = Set {
        is_complete: node.is_some(),
        place: node.map(|node| node.place.clone()),
        ..Set::default()
    };
    let mut names: HashMap<&str, &Node> = HashMap::new();
    let mut tag_ids: HashMap<String, usize> = HashMap::new();
    for item in checker.list(node, MAX_SHAPES, "shapes") {
        let fields = checker.section(Some(item), shape::FIELDS);
        let name_node = checker.required(item, shape::NAME.key());
        let name = checker.name(name_node);
        if let (Some(name), Some(node)) = (name, name_node) {
            check_name(checker, name, node, &mut names);
        }
        let shape = shape::read(checker, item, fields, name.unwrap_or("?"), painting);
        let (Some(name), Some((mut shape, drawing))) = (name, shape) else {
            set.is_complete = false;
            continue;
        };
        let id = |tag: &String| {
            *tag_ids.entry(tag.clone()).or_insert_with(|| {
                checker.scope.tags.push(tag.clone());
                checker.scope.tags.len() - 1
            })
        };
        shape.tag_ids = shape.tags().iter().map(id).collect();
        set.by_name.insert(name, set.shapes.len());
        set.shapes.push(shape);
        set.drawings.push(drawing);
        set.nodes.push(item);
    }
    if let Some(node) = node.filter(|_| set.is_complete && set.shapes.is_empty()) {
        checker.error(&node.place, "a game needs at least one shape");
        set.is_complete = false;
    }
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

impl Set<'_> {
    /// For each shape, the orientations in which `supply` can deal it, as a mask.
    fn dealt(&self, supply: &Supply) -> Vec<u64> {
        let Draw::Fixed(queue) = &supply.draw else {
            return self.shapes.iter().map(|it| if it.weight > 0 { u64::MAX } else { 0 }).collect();
        };
        let mut dealt = vec![0; self.shapes.len()];
        queue.iter().for_each(|piece| dealt[piece.shape] |= 1 << piece.orientation);
        dealt
    }

    pub fn warn_of_duplicates(&self, checker: &mut Checker, supply: &Supply) {
        let mut seen: HashMap<Vec<&Pattern>, &Shape> = HashMap::new();
        let shapes = self.shapes.iter().zip(&self.nodes).zip(self.dealt(supply));
        for ((shape, node), _) in shapes.filter(|&(_, dealt)| dealt != 0) {
            let mut look: Vec<&Pattern> = shape.own_orientations().iter().collect();
            look.order_by_key(|pattern| (pattern.rows(), pattern.marks().collect::<Vec<_>>()));
            if let Some(twin) = seen
                .insert(look, shape)
                .filter(|twin| twin.tags() == shape.tags() && twin.name() != shape.name())
            {
                let message = format!(
                    "shapes {} and {} are alike",
                    quoted(twin.name()),
                    quoted(shape.name())
                );
                checker.warn(
                    &node.place,
                    message,
                    "to deal one shape more often, give it a `weight`",
                );
            }
        }
    }

    /// Warns of dealt shapes that would end the game even on a board with every block cleared.
    pub fn warn_of_misfits(
        &self,
        checker: &mut Checker,
        supply: &Supply,
        start: &Board,
        bodies: &[Body],
    ) {
        let mut board = start.clone();
        start.blocks().for_each(|(at, _)| board.set(at, Cell::Empty));
        let fits = |pattern: &Pattern| board.places(pattern).next().is_some();
        let fits_either_way = |it: &Pattern| fits(it) || supply.flip && fits(&it.mirrored());
        let dealt = self.dealt(supply);
        for (index, (shape, node)) in self.shapes.iter().zip(&self.nodes).enumerate() {
            checker.work += shape.orientations().len() * (board.width() * board.height()) as usize;
            let is_dealt_misfit =
                |(number, pattern)| dealt[index] >> number & 1 == 1 && !fits_either_way(pattern);
            let misfit = match checker.mode {
                _ if dealt[index] == 0 => false,
                Mode::Placement if supply.turn => !shape.orientations().iter().any(fits),
                Mode::Placement => (0_u32..).zip(shape.own_orientations()).any(is_dealt_misfit),
                Mode::Falling => bodies.get(index).is_some_and(|body| !body.can_enter(&board)),
            };
            if misfit {
                let how = if shape.orientations().iter().any(fits) {
                    " in some of its orientations"
                } else {
                    ""
                };
                let message =
                    format!("shape {} fits nowhere on this board{how}", quoted(shape.name()));
                checker.warn(
                    &node.place,
                    message,
                    "dealing it ends the game: enlarge the board, or leave it out",
                );
            }
        }
    }

    /// The shape that `name` names. If there is none, that is an error, unless `owner` was written
    /// for other shapes: then `owner` is dropped.
    pub fn find(&self, checker: &mut Checker, name: &Node, owner: &Node) -> Option<usize> {
        let text = checker.name(name)?;
        let found = self.by_name.get(text).copied();
        if found.is_none() && checker.is_stale(owner) {
            checker.dropped.push(owner.place.clone());
        } else if found.is_none() && self.is_complete {
            checker.unknown(&name.place, "shape", text, self.shapes.iter().map(Shape::name));
        }
        found
    }

    /// Whether any shape can be dealt. Reports an error if every weight is 0.
    pub fn has_weight(&self, checker: &mut Checker) -> bool {
        let any = self.shapes.iter().any(|shape| shape.weight > 0);
        if let Some(first) = self.nodes.first().filter(|_| self.is_complete && !any) {
            checker.error(&first.place, "every shape has a weight of 0, so none can be dealt");
        }
        any && self.is_complete
    }
}
