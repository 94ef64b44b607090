//! Small square buttons that show a cell or a piece.

use egui::{Response, Sense, StrokeKind, Ui, Vec2};

use crate::grid::Cell;
use crate::text::printable;
use crate::ui::app::App;
use crate::ui::stage::draw::{self, Inks, Sprite, Tiles};
use crate::ui::widgets::{self, Explain};
use crate::variant::{Piece, Variant};

const SIDE: f32 = 44.0;
const BLOCK: f32 = 26.0;

/// Lays chips out in as many rows as they need.
pub(super) fn rows(ui: &mut Ui, chips: &mut dyn FnMut(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.set_min_height(SIDE);
        chips(ui);
    });
}

fn chip(ui: &mut Ui, sense: Sense, is_chosen: bool, app: &App) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), sense);
    let colors = app.theme.colors;
    let lit = if sense.is_focusable() { widgets::highlight(ui, &response) } else { 0.0 };
    let lit = if is_chosen { 1.0 } else { lit };
    let edge = (1.0 + lit, colors.line.lerp_to_gamma(colors.accent, lit));
    ui.painter().rect(rect, 9.0, colors.well, edge, StrokeKind::Inside);
    response
}

/// A chip with one cell on it. The empty cell is a cross.
pub(super) fn cell(
    ui: &mut Ui,
    (variant, cell): (&Variant, Cell),
    (sense, is_chosen): (Sense, bool),
    app: &App,
) -> Response {
    let (chip, theme) = (chip(ui, sense, is_chosen, app), &*app.theme);
    let rect = egui::Rect::from_center_size(chip.rect.center(), Vec2::splat(BLOCK));
    let mut tiles = Tiles::of_size(ui.painter(), variant.board().tiling(), BLOCK);
    match cell {
        Cell::Block(block) => {
            let ink = Inks::default().of_block(theme, variant, block);
            draw::block(&mut tiles, theme, rect, block, ink);
        }
        Cell::Stone => tiles.add(rect, Sprite::Stone, theme.colors.stone),
        _ => tiles.add(rect.scale_from_center(1.3), Sprite::CROSS, theme.colors.text),
    }
    tiles.paint(ui.painter());
    chip
}

/// A chip with a piece on it.
pub(super) fn piece(ui: &mut Ui, variant: &Variant, piece: Piece, app: &App) -> Response {
    let chip = chip(ui, Sense::click(), false, app);
    if ui.is_rect_visible(chip.rect) {
        let drawn = (&*app.theme, variant, piece);
        draw::piece(ui.painter(), chip.rect.shrink(4.0), 15.0, drawn, |ink| ink);
    }
    chip.explained(printable(variant.shapes()[piece.shape].name()))
}
