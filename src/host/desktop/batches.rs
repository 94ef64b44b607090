//! Cuts a frame's shapes into batches, each of which is drawn with one call.
//!
//! egui lays the whole screen out afresh for every frame, though little of it changes. A batch that is
//! the same as one of the last frame needs no new triangles and no upload. So a scene that gives a
//! busy part a clip rectangle of its own spares the parts around it.

use std::sync::Arc;

use egui::Shape;
use egui::epaint::{ClippedShape, TextShape};

/// A mesh with more vertices than this, such as a board, is a batch by itself.
const LARGE: usize = 200;

/// The batches of a frame, from back to front.
pub(super) fn split(shapes: &[ClippedShape]) -> impl Iterator<Item = &[ClippedShape]> {
    let is_large = |it: &Shape| matches!(it, Shape::Mesh(mesh) if mesh.vertices.len() > LARGE);
    shapes.chunk_by(move |one, next| {
        one.clip_rect == next.clip_rect
            && one.shape.texture_id() == next.shape.texture_id()
            && !is_large(&one.shape)
            && !is_large(&next.shape)
    })
}

/// Whether two batches are known to look the same.
pub(super) fn are_same(one: &[ClippedShape], other: &[ClippedShape]) -> bool {
    one.len() == other.len()
        && one.iter().zip(other).all(|(one, other)| {
            one.clip_rect == other.clip_rect
                && one.transform_after_tessellation == other.transform_after_tessellation
                && match (&one.shape, &other.shape) {
                    (Shape::Text(one), Shape::Text(other)) => is_same_text(one, other),
                    (Shape::Mesh(one), Shape::Mesh(other)) if Arc::ptr_eq(one, other) => true,
                    (one, other) => one == other,
                }
        })
}

/// egui hands out the same layout for as long as a text stays on the screen, so its glyphs need not
/// be compared.
fn is_same_text(one: &TextShape, other: &TextShape) -> bool {
    // Naming every field makes a new one a compile error here, and not a stale picture.
    let look = |text: &TextShape| {
        let TextShape {
            pos,
            ref galley,
            underline,
            fallback_color,
            override_text_color,
            opacity_factor,
            angle,
        } = *text;
        let colors = (fallback_color, override_text_color, opacity_factor);
        (Arc::as_ptr(galley), pos, underline, colors, angle)
    };
    look(one) == look(other)
}

#[cfg(test)]
mod tests {
    use egui::{Align2, Color32, FontId, Mesh, Painter, RawInput, Rect, pos2, vec2};

    use super::*;

    const PANEL: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(100.0, 40.0) };

    /// A label, a figure under a clip rectangle of its own, a board, and a piece.
    fn scene(painter: &Painter, (color, figure, piece): (Color32, &str, f32)) {
        let font = FontId::proportional(14.0);
        painter.text(pos2(0.0, 50.0), Align2::LEFT_TOP, "Time", font.clone(), color);
        let panel = painter.with_clip_rect(PANEL);
        panel.text(PANEL.min, Align2::LEFT_TOP, figure, font, Color32::WHITE);
        for (cells, left) in [(LARGE, 0.0), (4, piece)] {
            let mut mesh = Mesh::default();
            let cell = Rect::from_min_size(pos2(left, 0.0), vec2(1.0, 1.0));
            (0..cells).for_each(|_| mesh.add_colored_rect(cell, Color32::RED));
            painter.add(mesh);
        }
    }

    #[test]
    fn a_change_shows_in_its_own_batch_and_no_other() {
        let ctx = egui::Context::default();
        crate::ui::fonts::install(&ctx);
        let frame = |state| {
            let mut output = ctx.run_ui(RawInput::default(), |ui| scene(ui.painter(), state));
            let mut shapes = std::mem::take(&mut output.shapes);
            output.drop_without_applying_deltas();
            shapes.retain(|clipped| clipped.shape != Shape::Noop);
            shapes
        };
        let usual = (Color32::WHITE, "0:01", 0.0);
        for (state, kept) in [
            (usual, [true, true, true, true]),
            ((Color32::GRAY, "0:01", 0.0), [false, true, true, true]),
            ((Color32::WHITE, "0:02", 0.0), [true, false, true, true]),
            ((Color32::WHITE, "0:01", 1.0), [true, true, true, false]),
        ] {
            let (before, after) = (frame(usual), frame(state));
            let same = split(&before).zip(split(&after)).map(|(old, new)| are_same(old, new));
            assert_eq!(same.collect::<Vec<_>>(), kept, "{state:?}");
        }
    }
}
