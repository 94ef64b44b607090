//! Every shape that some number of cells make when they touch side to side.

use std::collections::HashSet;

use crate::grid::{Pattern, Point, Tiling};
use crate::order::Orderable;

/// The most cells for which a game can have every shape: there are 1,285 of nine squares, and
/// 1,448 of eight hexagons.
pub(crate) fn largest_polyomino(tiling: Tiling) -> usize {
    match tiling {
        Tiling::Squares => 9,
        Tiling::Hexagons => 8,
    }
}

/// The polyominoes of `size` cells, counting turns and mirror images as one, flattest first.
pub(super) fn all(tiling: Tiling, size: usize) -> Vec<Pattern> {
    let mut found = HashSet::from([Pattern::trim(tiling, &[Point::default()]).0]);
    for _ in 1..size {
        found = found.iter().flat_map(grown).collect();
    }
    let mut found: Vec<Pattern> = found.into_iter().collect();
    found.order_by_key(rank);
    found
}

fn grown(pattern: &Pattern) -> Vec<Pattern> {
    let cells: Vec<Point> = pattern.cells().collect();
    let tiling = pattern.tiling();
    let around = cells.iter().flat_map(|&cell| tiling.sides().iter().map(move |&it| cell + it));
    let with = |cell| standard(&Pattern::trim(tiling, &[&cells[..], &[cell]].concat()).0);
    around.filter(|cell| !cells.contains(cell)).map(with).collect()
}

/// Sorts first the orientation that is flattest and has most cells low, as falling pieces enter.
fn rank(pattern: &Pattern) -> (i32, i32, Vec<u64>) {
    (pattern.height(), -pattern.cells().map(|cell| cell.y).sum::<i32>(), pattern.rows().to_vec())
}

/// The one form that stands for all of a pattern's turns and mirror images.
pub(super) fn standard(pattern: &Pattern) -> Pattern {
    let forms = pattern.clone().turns().chain(pattern.mirrored().turns());
    forms.min_by_key(rank).unwrap_or_else(|| pattern.clone())
}

/// Whether no turn of a pattern is its mirror image.
pub(super) fn is_chiral(pattern: &Pattern) -> bool {
    pattern.mirrored().turns().all(|turned| turned != *pattern)
}
