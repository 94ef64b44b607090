//! How a board shows its boxes, regions and diagonals.

use egui::{Color32, Painter, Stroke};

use super::Lattice;
use super::tiles::SMALLEST_FOR_TEXT;
use crate::grid::{Board, Cell, Group, GroupKind, Point, Tiling};
use crate::ui::theme::Theme;

/// How far each tint is from the theme's `cell` towards its `cell_alt`.
const TINTS: [f32; 8] = [0.0, 1.0, 0.5, 0.75, 0.25, 0.9, 0.4, 0.65];

/// A straight stretch of the edge between two boxes or regions.
#[derive(Clone, Debug)]
struct Border {
    /// The first and the last cell along it, and the step across it.
    cells: [Point; 2],
    across: Point,
}

/// What a board's groups look like. It is worked out once for a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Markings {
    width: i32,
    /// For each cell in reading order, its place in [`TINTS`].
    tints: Vec<usize>,
    borders: Vec<Border>,
    has_regions: bool,
    pub(super) on_diagonal: Vec<Point>,
}

impl Markings {
    pub fn new(board: &Board, groups: &[Group]) -> Markings {
        let (width, height) = (board.width(), board.height());
        let index = |at: Point| {
            let visible = at.y >= 0 && board.get(at) != Cell::Hole;
            visible.then(|| (at.y * width + at.x) as usize)
        };
        let has_regions = groups.iter().any(|group| group.kind == GroupKind::Region);
        let mut area_of = vec![None; (width * height) as usize];
        let mut tints = vec![0; area_of.len()];
        let areas = groups.iter().filter(|g| matches!(g.kind, GroupKind::Box | GroupKind::Region));
        for (area, group) in areas.enumerate() {
            // The first tint that no neighbour has. Boxes come out as a chequerboard, and regions
            // take the hues in turn.
            let sides = board.tiling().sides();
            let around = group.cells().flat_map(|cell| sides.iter().map(move |&step| cell + step));
            let taken: Vec<usize> = around
                .filter_map(index)
                .filter(|&i| area_of[i].is_some())
                .map(|i| tints[i])
                .collect();
            let choice =
                |nth| if has_regions { (area + nth) % (TINTS.len() - 1) + 1 } else { nth ^ 1 };
            let tint = (0..TINTS.len()).map(choice).find(|tint| !taken.contains(tint));
            for cell in group.cells().filter_map(index) {
                (area_of[cell], tints[cell]) = (Some(area), tint.unwrap_or(0));
            }
        }
        let mut borders = Vec::new();
        for &across in board.tiling().axes() {
            let is_border = |at: &Point| {
                index(*at).zip(index(*at + across)).is_some_and(|(a, b)| area_of[a] != area_of[b])
            };
            // The sides of hexagons never run straight on.
            let (along, joins) =
                (Point::new(across.y, across.x), board.tiling() == Tiling::Squares);
            let starts = |at: &Point| is_border(at) && !(joins && is_border(&(*at - along)));
            for first in board.points().filter(starts) {
                let next = |&at: &Point| Some(at + along).filter(|it| joins && is_border(it));
                let last = std::iter::successors(Some(first), next).last().unwrap_or(first);
                borders.push(Border { cells: [first, last], across });
            }
        }
        let diagonals = groups.iter().filter(|group| group.kind == GroupKind::Diagonal);
        let on_diagonal =
            diagonals.flat_map(Group::cells).filter(|&at| index(at).is_some()).collect();
        Markings { width, tints, borders, has_regions, on_diagonal }
    }

    /// Which of the [`Self::floors`] a cell has.
    pub(super) fn tint(&self, at: Point) -> usize {
        self.tints.get((at.y * self.width + at.x) as usize).copied().unwrap_or(0)
    }

    /// The colours of empty cells. Regions have a hue each, and boxes differ only in shade.
    pub(super) fn floors(&self, theme: &Theme) -> [Color32; TINTS.len()] {
        std::array::from_fn(|tint| {
            let shade = |share| theme.colors.cell.lerp_to_gamma(theme.colors.cell_alt, share);
            if self.has_regions && tint > 0 {
                let ground = shade(0.5 + TINTS[tint] / 2.0);
                theme.tinted(
                    ground,
                    theme.palette_color(tint - 1).lerp_to_gamma(Color32::WHITE, 0.15),
                )
            } else {
                shade(TINTS[tint])
            }
        })
    }

    /// Draws the borders, which go over the blocks. A region's is a light line in a dark channel, to
    /// be seen between blocks of any colour.
    pub(super) fn paint_borders(&self, painter: &Painter, theme: &Theme, lattice: Lattice) {
        let colors = theme.colors;
        let strokes: &[_] = match self.has_regions {
            _ if lattice.cell < SMALLEST_FOR_TEXT => &[],
            true => &[(0.22, colors.well), (0.075, colors.muted.lerp_to_gamma(colors.text, 0.5))],
            false => &[(0.045, colors.rim.lerp_to_gamma(colors.muted, 0.45))],
        };
        for &(share, color) in strokes {
            let stroke = Stroke::new((share * lattice.cell).round().max(1.0), color);
            for Border { cells, across } in &self.borders {
                let [[from, to], [last_from, last_to]] = cells.map(|at| lattice.side(at, *across));
                let runs_on = (last_to - to).dot(to - from) >= 0.0;
                let [from, to] = if runs_on { [from, last_to] } else { [last_from, to] };
                // The ends overlap at a corner, and stop short of the rim.
                let cap = (to - from).normalized() * (stroke.width / 2.0).min(lattice.cell * 0.06);
                painter.line_segment([from - cap, to + cap], stroke);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::Themes;
    use crate::variant::Library;

    #[test]
    fn neighbouring_areas_differ_in_tint_and_have_a_border_all_along() {
        let theme = Themes::shipped().get("");
        for (name, kind) in [("jigsaw", GroupKind::Region), ("placement", GroupKind::Box)] {
            let variant = Library::embedded().load(name).unwrap();
            let (board, groups) = (variant.board(), variant.groups());
            let markings = Markings::new(board, groups);
            let area = |at| groups.iter().position(|it| it.kind == kind && it.contains(at));
            let floor = |at| markings.floors(&theme)[markings.tint(at)];
            for at in board.points() {
                for step in
                    [Point::RIGHT, Point::DOWN].into_iter().filter(|&it| area(at + it).is_some())
                {
                    let is_along = |Border { cells: [first, last], across }: &&Border| {
                        let is_within = (first.x..=last.x).contains(&at.x)
                            && (first.y..=last.y).contains(&at.y);
                        *across == step && is_within
                    };
                    let differ = area(at) != area(at + step);
                    assert_eq!(floor(at) != floor(at + step), differ, "{name} {at:?}");
                    assert_eq!(
                        markings.borders.iter().filter(is_along).count(),
                        usize::from(differ)
                    );
                }
            }
        }
    }
}
