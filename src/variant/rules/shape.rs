//! One shape: its name, tags, colour and weight, and the orientations that its art gives.

use super::art::{Drawing, Orientations};
use super::checker::{Checker, read_formula};
use super::field::{field, fields};
use super::limits::{self, after_dealing};
use super::paint::{Legend, Painting};
use super::values::{Custom, Number, OneOf, OptionalFormula, Text};
use crate::document::{Fields, Node, Value};
use crate::formula::Formula;
use crate::grid::Pattern;
use crate::order::Orderable;

const MAX_WEIGHT: u32 = 1_000_000;
/// One weight can be laid over thousands of shapes, and each is read at every draw.
const LONGEST_WEIGHT: usize = 500;
const MAX_TAGS: usize = 16;
const ORIENTATION_SETS: OneOf<Orientations> = OneOf {
    choices: &[
        ("Turned", Orientations::Turned),
        ("Mirrored", Orientations::Mirrored),
        ("AsDrawn", Orientations::AsDrawn),
        ("Cycled", Orientations::Cycled),
    ],
    default: |_| Orientations::Turned,
};

fields! {
    pub(super) FIELDS {
        pub(super) NAME: Text = field("shapes.name", Text::Name);
        pub(super) ART: Custom = field("shapes.art", Custom);
        pub(crate) ORIENTATIONS: OneOf<Orientations> = field("shapes.orientations", ORIENTATION_SETS);
        COLOR: Custom = field("shapes.color", Custom).presentation();
        TAGS: Custom = field("shapes.tags", Custom);
        pub(crate) WEIGHT: OptionalFormula = field("shapes.weight", OptionalFormula { default: Some(1) });
        pub(super) SCALE: Number<i32> =
            field("shapes.scale", Number { range: 1..=Pattern::MAX_SIDE, default: 1, what: "a scale" });
        pub(super) PIVOT: Custom = field("shapes.pivot", Custom);
        pub(super) STATES: Custom = field("shapes.states", Custom);
        pub(super) KICKS: Custom = field("shapes.kicks", Custom);
    }
}

/// A named shape and the ways it can be dealt.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) name: String,
    pub(super) tags: Vec<String>,
    pub(super) orientations: Vec<Pattern>,
    /// How many of those are its own. The rest are mirror images that only a flip gives.
    pub(super) own: usize,
    /// `None` leaves the colour to the theme.
    pub(crate) color: Option<[u8; 3]>,
    /// If it varies, this is what it starts at, or 1 if that is 0.
    pub(crate) weight: u32,
    pub(crate) varying_weight: Option<Formula>,
    /// Its tags as indices into the formula scope's.
    pub(crate) tag_ids: Vec<usize>,
    /// For each slot that a piece of it fills, whether that is painted. The others stay plain
    /// unless they carry a kind.
    pub(crate) slots: Vec<bool>,
    /// Whether a turn moves its kinds on by one cell, and leaves the cells where they are.
    pub(crate) cycles: bool,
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

    /// Its red, green and blue; `None` if its file leaves the colour to the front end.
    pub fn color(&self) -> Option<[u8; 3]> {
        self.color
    }

    /// As drawn, then each clockwise turn, then those of its mirror image if it has one.
    /// No two are alike. Where the rules allow flips, the mirror images that it lacks come last,
    /// and are never dealt.
    pub fn orientations(&self) -> &[Pattern] {
        &self.orientations
    }

    /// The first of its [orientations](Self::orientations): those that can be dealt.
    pub(crate) fn own_orientations(&self) -> &[Pattern] {
        &self.orientations[..self.own]
    }

    /// Adds the mirror image of each orientation, in the order that `Mirrored` would give them.
    pub(super) fn add_mirror_images(&mut self) {
        let mut images: Vec<Pattern> = self.orientations.iter().map(Pattern::mirrored).collect();
        let turns: Vec<Pattern> = images[0].clone().turns().collect();
        if !self.cycles {
            images.order_by_key(|image| turns.iter().position(|turn| turn == image));
        }
        images.retain(|image| !self.orientations.contains(image));
        self.orientations.extend(images);
    }

    /// Its weight once `dealt` pieces, or `trays` whole trays, have been dealt.
    pub(crate) fn weight_at(&self, dealt: u64, trays: u64) -> u32 {
        self.varying_weight.as_ref().map_or(self.weight, |it| weight_at(it, dealt, trays))
    }

    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    pub(crate) fn orientation_of(&self, pattern: &Pattern) -> Option<usize> {
        self.orientations.iter().position(|own| own == pattern)
    }
}

/// A shape called `name`, and how it is drawn.
pub(super) fn read(
    checker: &mut Checker,
    item: &Node,
    fields: Fields<'_>,
    name: &str,
    painting: &Painting,
) -> Option<(Shape, Drawing)> {
    let tags = checker.list(TAGS.get(fields), MAX_TAGS, "tags");
    let tags = tags.iter().filter_map(|tag| checker.name(tag)).map(str::to_owned).collect();
    let color = checker.color(COLOR.get(fields));
    let (weight, varying_weight) =
        WEIGHT.get(fields).and_then(|it| read_weight(checker, it)).unwrap_or((1, None));
    if STATES.get(fields).is_some() {
        let when = "where a shape lists its `states`";
        checker.ignored(fields, &[ART.key(), ORIENTATIONS.key(), PIVOT.key()], when);
    }
    for (key, node) in [(SCALE.key(), SCALE.get(fields)), (STATES.key(), STATES.get(fields))] {
        if node.is_some_and(|node| !checker.needs_squares(node, &format!("`{key}`"))) {
            return None;
        }
    }
    let legend = Legend { kinds: &checker.kinds, painting };
    let drawing = Drawing::read(&mut checker.reader, item, name, checker.tiling, legend)?;
    let (name, orientations) = (name.to_owned(), drawing.patterns());
    let (slots, cycles) = (drawing.slots.clone(), drawing.cycles());
    let shape = Shape {
        name,
        tags,
        own: orientations.len(),
        orientations,
        color,
        weight,
        varying_weight,
        tag_ids: Vec::new(),
        slots,
        cycles,
    };
    Some((shape, drawing))
}

pub(super) fn read_weight(checker: &mut Checker, node: &Node) -> Option<(u32, Option<Formula>)> {
    let Value::Text(text) = &node.value else {
        return Some((checker.number(node, 0..=MAX_WEIGHT, "a weight")?, None));
    };
    if text.len() > LONGEST_WEIGHT {
        checker
            .error(&node.place, format!("a weight can have at most {LONGEST_WEIGHT} characters"));
        return None;
    }
    let formula = read_formula(checker, node, &limits::scope())?;
    let first = weight_at(&formula, 0, 0);
    Some(if formula.as_constant().is_some() {
        (first, None)
    } else {
        (first.max(1), Some(formula))
    })
}

pub(super) fn weight_at(formula: &Formula, dealt: u64, trays: u64) -> u32 {
    after_dealing(formula, dealt, trays).clamp(0, MAX_WEIGHT.into()) as u32
}
