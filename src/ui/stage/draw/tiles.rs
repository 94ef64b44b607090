//! A batch that draws thousands of cells as one mesh.

use egui::{Align2, Color32, Mesh, Painter, Rect, Vec2};

use super::Lattice;
use super::sprites::{Sheet, Sprite};
use crate::grid::Tiling;
use crate::ui::fonts;
use crate::ui::theme::Theme;

/// How a shape's blocks look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ink {
    pub color: Color32,
    pub pattern: Option<usize>,
    /// A character that takes the pattern's place.
    pub sign: Option<char>,
    /// Whether its blocks never fall, and so look like burs.
    pub is_fixed: bool,
}

impl Ink {
    pub fn plain(color: Color32) -> Ink {
        Ink { color, pattern: None, sign: None, is_fixed: false }
    }

    /// The ink of the shape at `index` in its set, whose file may have given it a colour.
    pub fn of_shape(theme: &Theme, index: usize, own: Option<[u8; 3]>) -> Ink {
        Ink {
            color: theme.shape_color(index, own),
            pattern: theme.patterns.then_some(index),
            sign: None,
            is_fixed: false,
        }
    }

    /// The same ink, partly see-through.
    pub fn faded(self, opacity: f32) -> Ink {
        Ink { color: self.color.gamma_multiply(opacity), ..self }
    }
}

/// Below this side, in points, a cell has no room for a digit.
pub(super) const SMALLEST_FOR_TEXT: f32 = 13.0;
const CRACK: Color32 = Color32::from_rgba_premultiplied(18, 62, 104, 170);
/// Room for this many tiles spares most shapes a growing mesh.
const FEW: usize = 10;

/// Tiles waiting to be drawn together.
#[must_use = "nothing shows until `paint`"]
pub(crate) struct Tiles {
    sheet: Sheet,
    mesh: Mesh,
    /// The sprite that was added last, and its place in the sheet. Most tiles repeat it.
    latest: (Sprite, Rect),
    /// Text to write over them, with its place and its opacity.
    signs: Vec<(Rect, String, u8)>,
}

impl Tiles {
    /// An empty batch for the cells of `lattice`.
    pub fn new(painter: &Painter, lattice: Lattice) -> Tiles {
        Tiles::of_size(painter, lattice.tiling, lattice.cell)
    }

    /// An empty batch, sharpest for cells `cell` points wide.
    pub fn of_size(painter: &Painter, tiling: Tiling, cell: f32) -> Tiles {
        let sheet = Sheet::for_size(painter.ctx(), tiling, cell * painter.pixels_per_point());
        let latest = (Sprite::Flat, sheet.uv(Sprite::Flat));
        let mut tiles = Tiles {
            mesh: Mesh::with_texture(sheet.texture.id()),
            latest,
            signs: Vec::new(),
            sheet,
        };
        tiles.reserve(FEW);
        tiles
    }

    /// Makes room for `count` more tiles at once.
    pub fn reserve(&mut self, count: usize) {
        self.mesh.reserve_vertices(4 * count);
        self.mesh.reserve_triangles(2 * count);
    }

    /// Adds a sprite for the cell that is as wide as `rect` and has the same middle.
    pub fn add(&mut self, rect: Rect, sprite: Sprite, color: Color32) {
        let rect =
            if self.sheet.span > 1.0 { rect.scale_from_center(self.sheet.span) } else { rect };
        if self.latest.0 != sprite {
            self.latest = (sprite, self.sheet.uv(sprite));
        }
        self.mesh.add_rect_with_uv(rect, self.latest.1, color);
    }

    /// Adds a block, with its pattern if it has one.
    pub fn block(&mut self, rect: Rect, ink: Ink) {
        self.add(rect, if ink.is_fixed { Sprite::Bur } else { Sprite::Block }, ink.color);
        self.mark(rect, ink);
    }

    /// Adds a block of ice.
    pub fn ice(&mut self, rect: Rect, color: Color32, is_cracked: bool) {
        self.add(rect, Sprite::Ice, color);
        self.add(rect, Sprite::Shine, Color32::WHITE.gamma_multiply_u8(color.a()));
        if is_cracked {
            self.add(rect, Sprite::Cracks, CRACK.gamma_multiply_u8(color.a()));
        }
    }

    /// Adds the sign or the pattern of `ink`, if it has one.
    pub fn mark(&mut self, rect: Rect, ink: Ink) {
        if let Some(sign) = ink.sign {
            self.write(rect, sign, ink.color.a());
        } else if let Some(number) = ink.pattern {
            let alpha = (f32::from(ink.color.a()) * 0.6) as u8;
            self.add(rect, Sprite::Pattern(number), Color32::from_black_alpha(alpha));
        }
    }

    /// Writes on a block, if it is large enough.
    pub fn write(&mut self, rect: Rect, text: impl ToString, opacity: u8) {
        if rect.width() >= SMALLEST_FOR_TEXT {
            self.signs.push((rect, text.to_string(), opacity));
        }
    }

    pub fn paint(self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(self.mesh);
        }
        for (rect, text, opacity) in self.signs {
            let font = fonts::bold((rect.width() * 0.52).round());
            let color = Color32::from_black_alpha(190).gamma_multiply_u8(opacity);
            let at = rect.center() - Vec2::new(0.0, rect.width() * 0.04);
            painter.text(at, Align2::CENTER_CENTER, text, font, color);
        }
    }
}
