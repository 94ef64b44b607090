//! Turns presses and drags on a canvas into the cells that they pass over.

use egui::{Event, Id, PointerButton, Pos2, Rect, TouchPhase, Ui};

use crate::grid::Point;
use crate::ui::stage::draw::Lattice;

/// The part of a stroke that was made in one frame.
pub(crate) struct Dab {
    pub button: PointerButton,
    pub at: Pos2,
    /// Every cell on the pointer's way, so that a fast drag leaves no gaps.
    pub cells: Vec<Point>,
    pub begins: bool,
    pub shift: bool,
    /// The same for a whole stroke.
    pub gesture: Id,
}

#[derive(Default)]
pub(crate) struct Stroke {
    held: Option<(PointerButton, Point)>,
    count: u64,
}

impl Stroke {
    /// This frame's dabs of strokes that began in `canvas`, which they may only if `may_begin`.
    pub fn follow(&mut self, ui: &Ui, canvas: Rect, lattice: Lattice, may_begin: bool) -> Vec<Dab> {
        let is_on_top = |at| ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        let mut dabs: Vec<Dab> = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            let (at, pressed) = match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if may_begin && canvas.contains(pos) && is_on_top(pos) =>
                {
                    self.held = Some((button, lattice.cell_at(pos)));
                    self.count += 1;
                    (pos, Some(modifiers))
                }
                Event::PointerMoved(pos) => (pos, None),
                Event::PointerButton { pressed: false, .. }
                | Event::Touch { phase: TouchPhase::Cancel, .. } => {
                    self.held = None;
                    continue;
                }
                _ => continue,
            };
            let Some((button, last)) = &mut self.held else { continue };
            let cell = lattice.cell_at(at);
            let (cells, gesture) =
                (line(std::mem::replace(last, cell), cell), ui.scope_id().with(self.count));
            // A dab may cost a load of the whole game, so a frame's moves make one.
            if let Some(dab) = dabs.last_mut().filter(|dab| dab.gesture == gesture) {
                dab.cells.extend(cells);
                continue;
            }
            dabs.push(Dab {
                button: *button,
                at,
                cells,
                begins: pressed.is_some(),
                shift: pressed.is_some_and(|modifiers| modifiers.shift),
                gesture,
            });
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.held = None;
        }
        dabs
    }
}

/// The cells of a straight line, both ends included.
pub(crate) fn line(from: Point, to: Point) -> Vec<Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    let along =
        |side: i32, step: i32| (side as f32 * step as f32 / steps.max(1) as f32).round() as i32;
    (0..=steps).map(|step| from + Point::new(along(span.x, step), along(span.y, step))).collect()
}
