//! The game's mark and name.

use egui::{Align2, Painter, Pos2, vec2};

use crate::window::draw::{Ink, Lattice, Tiles};
use crate::window::fonts;
use crate::window::theme::Theme;

/// A bird in blocks. Each digit is a colour of the theme's palette.
pub(crate) const MARK: [&str; 4] = ["1..05", "1100.", "3300.", ".33.."];

/// The mark's cells, and their colours' places in the palette.
pub(crate) fn cells() -> impl Iterator<Item = (i32, i32, usize)> {
    let digits = |(y, row): (i32, &'static str)| {
        (0..).zip(row.chars()).filter_map(move |(x, c)| Some((x, y, c.to_digit(10)? as usize)))
    };
    (0..).zip(MARK).flat_map(digits)
}

/// Draws them with the middle of their left edge at `left`, and with the name if `named`.
pub(super) fn paint(painter: &Painter, theme: &Theme, left: Pos2, named: bool) {
    let scale = painter.pixels_per_point();
    let cell = (9.0 * scale).round() / scale;
    let lattice = Lattice::centered(left + vec2(2.5 * cell, 0.0), vec2(5.0, 4.0), cell, scale);
    let mut tiles = Tiles::new(painter, cell);
    for (x, y, color) in cells() {
        tiles.block(lattice.rect(x, y), Ink::plain(theme.palette_color(color)));
    }
    tiles.paint(painter);
    if named {
        let at = left + vec2(5.0 * cell + 10.0, 0.0);
        painter.text(at, Align2::LEFT_CENTER, "Gridlark", fonts::bold(28.0), theme.colors.text);
    }
}
