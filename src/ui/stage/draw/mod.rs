//! Drawing that scenes share. Nothing here takes input or decides anything.

mod backdrop;
mod board;
mod digits;
pub(crate) mod effects;
mod kept;
mod lattice;
mod markings;
mod packing;
mod sprites;
mod tiles;

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind};

pub(crate) use backdrop::backdrop;
pub(crate) use board::{
    Inks, block, board, board_size, fitted, in_cells, kind_ink, pattern_size, piece, piece_blocks,
    piece_on, plain_ink, shape_ink, still,
};
pub(crate) use digits::Digits;
pub(crate) use kept::Kept;
pub(crate) use lattice::{Frame, Lattice};
pub(crate) use markings::Markings;
pub(crate) use packing::{body, labels, outline};
pub(crate) use sprites::Sprite;
pub(crate) use tiles::{Ink, Tiles};

use crate::ui::theme::Theme;

/// A rectangle that shades from one colour at its `top` to another at its `bottom`.
fn gradient(rect: Rect, top: Color32, bottom: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.colored_vertex(rect.left_top(), top);
    mesh.colored_vertex(rect.right_top(), top);
    mesh.colored_vertex(rect.left_bottom(), bottom);
    mesh.colored_vertex(rect.right_bottom(), bottom);
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    mesh
}

/// A rounded panel behind a group of things.
pub(crate) fn panel(painter: &Painter, rect: Rect, theme: &Theme) {
    let edge = Stroke::new(1.0, theme.colors.line.gamma_multiply(0.7));
    painter.rect(rect, 12.0, theme.colors.surface, edge, StrokeKind::Inside);
}

/// Lays text out in at most `rows` rows of `width` points, ending it in "…" if it is longer.
pub(crate) fn elided(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    (width, rows): (f32, usize),
) -> Arc<Galley> {
    let mut job = LayoutJob::simple(text.to_owned(), font, color, width);
    job.wrap = TextWrapping { max_rows: rows, break_anywhere: rows == 1, ..job.wrap };
    painter.layout_job(job)
}

/// Draws one line of text no wider than `width`: smaller if that helps, and then cut short.
pub(crate) fn line(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    text: &str,
    mut font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let mut galley = painter.layout_no_wrap(text.to_owned(), font.clone(), color);
    if galley.size().x > width || galley.rows.len() > 1 {
        let fitting = (font.size * width / galley.size().x).floor();
        font.size = fitting.max(11.0).min(font.size);
        galley = elided(painter, text, font, color, (width + 1.0, 1));
    }
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}
