//! Draws the tiles of a board, once for each size, so that they are sharp on any screen and a cell
//! costs one rectangle. They are grey, and take their colour from the vertices.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use crate::grid::Tiling;

/// A picture that fills one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sprite {
    /// A cell's shape, with rounded corners.
    Flat,
    /// The same, with a lit top and a shaded lip.
    Block,
    /// A block's outline around a faint fill.
    Outline,
    /// A block with a course of masonry.
    Stone,
    /// A cut diamond.
    Gem,
    /// A ball with prickles.
    Bur,
    /// A bevelled pane, the light on it, and its cracks.
    Ice,
    Shine,
    Cracks,
    /// A small mark that tells shapes apart without colour. Numbers past the last start again.
    Pattern(usize),
}

const PATTERNS: usize = 12;
const FIXED: [Sprite; 9] = [
    Sprite::Flat,
    Sprite::Block,
    Sprite::Outline,
    Sprite::Stone,
    Sprite::Gem,
    Sprite::Bur,
    Sprite::Ice,
    Sprite::Shine,
    Sprite::Cracks,
];
const COUNT: usize = FIXED.len() + PATTERNS;

/// Where each crack bends and where it ends. All start at [`IMPACT`].
const CRACKS: [[Vec2; 2]; 5] = [
    [vec2(-0.02, -0.26), vec2(0.14, -0.5)],
    [vec2(0.16, -0.04), vec2(0.5, -0.22)],
    [vec2(-0.06, 0.18), vec2(-0.24, 0.5)],
    [vec2(-0.3, 0.0), vec2(-0.5, 0.12)],
    [vec2(-0.24, -0.22), vec2(-0.42, -0.3)],
];
const IMPACT: Vec2 = vec2(-0.11, -0.08);

/// Larger cells stretch the sprites, which bounds a sheet's size.
const LARGEST: usize = 160;

/// Resizing a window asks for one size after another; past this many, the old ones go.
const MAX_SHEETS: usize = 32;

impl Sprite {
    pub const DOT: Sprite = Sprite::Pattern(4);
    pub const CROSS: Sprite = Sprite::Pattern(6);

    fn index(self) -> usize {
        match self {
            Sprite::Flat => 0,
            Sprite::Block => 1,
            Sprite::Outline => 2,
            Sprite::Stone => 3,
            Sprite::Gem => 4,
            Sprite::Bur => 5,
            Sprite::Ice => 6,
            Sprite::Shine => 7,
            Sprite::Cracks => 8,
            Sprite::Pattern(number) => FIXED.len() + number % PATTERNS,
        }
    }
}

/// Every sprite at one size, side by side, with a clear pixel around each.
#[derive(Clone)]
pub(super) struct Sheet {
    pub texture: TextureHandle,
    side: usize,
    /// The side of a sprite in cell widths, which is more than 1 where cells are taller than wide.
    pub span: f32,
}

#[derive(Clone, Default)]
struct Sheets(HashMap<(Tiling, usize), Sheet>);

impl Sheet {
    /// The sheet for cells `pixels` wide.
    pub fn for_size(ctx: &egui::Context, tiling: Tiling, pixels: f32) -> Sheet {
        let span = tiling.cell_height();
        let side = ((pixels * span).round() as usize).clamp(2, LARGEST);
        let known = |data: &mut egui::util::IdTypeMap| {
            data.get_temp_mut_or_default::<Sheets>(Id::NULL).0.get(&(tiling, side)).cloned()
        };
        ctx.data_mut(known).unwrap_or_else(|| {
            let texture = ctx.load_texture("tiles", paint(tiling, side), TextureOptions::LINEAR);
            let sheet = Sheet { texture, side, span };
            let old = ctx.data_mut(|data| {
                let sheets = &mut data.get_temp_mut_or_default::<Sheets>(Id::NULL).0;
                let old = (sheets.len() >= MAX_SHEETS).then(|| std::mem::take(sheets));
                sheets.insert((tiling, side), sheet.clone());
                old
            });
            // Freeing a texture takes the context's lock, so it waits until that is free.
            drop(old);
            sheet
        })
    }

    /// Where a sprite is in the texture.
    pub fn uv(&self, sprite: Sprite) -> Rect {
        let (side, stride) = (self.side as f32, self.side as f32 + 2.0);
        let size = vec2(stride * COUNT as f32, stride);
        let corner = vec2(stride * sprite.index() as f32 + 1.0, 1.0) / size;
        Rect::from_min_size(pos2(corner.x, corner.y), Vec2::splat(side) / size)
    }
}

fn paint(tiling: Tiling, side: usize) -> ColorImage {
    let (stride, width) = (side + 2, (side + 2) * COUNT);
    let mut pixels = vec![Color32::TRANSPARENT; width * stride];
    let brush = Brush::new(tiling, side as f32 / tiling.cell_height());
    for sprite in FIXED.into_iter().chain((0..PATTERNS).map(Sprite::Pattern)) {
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let at = (vec2(x as f32, y as f32) + Vec2::splat(0.5)) / side as f32 - Vec2::splat(0.5);
            let (shade, alpha) = brush.sample(sprite, at * tiling.cell_height());
            let [grey, alpha] = [shade * alpha, alpha].map(|value| (value * 255.0).round() as u8);
            pixels[(y + 1) * width + sprite.index() * stride + x + 1] =
                Color32::from_rgba_premultiplied(grey, grey, grey, alpha);
        }
    }
    ColorImage::new([width, stride], pixels)
}

/// Shapes as distances from their edges, in a cell that runs from -0.5 to 0.5.
struct Brush {
    tiling: Tiling,
    pixel: f32,
    /// Half the side of a tile. The rest of the cell is the gap between tiles.
    half: f32,
}

impl Brush {
    fn new(tiling: Tiling, side: f32) -> Brush {
        let gap = if side < 5.0 {
            0.0
        } else if side < 20.0 {
            0.5
        } else {
            (side * 0.03).round()
        };
        Brush { tiling, pixel: 1.0 / side, half: 0.5 - gap / side }
    }

    /// How much of a pixel lies inside an edge that is `distance` away.
    fn inside(&self, distance: f32) -> f32 {
        (0.5 - distance / self.pixel).clamp(0.0, 1.0)
    }

    /// A sprite's brightness and opacity at a point.
    fn sample(&self, sprite: Sprite, at: Vec2) -> (f32, f32) {
        let tile = |at| match self.tiling {
            Tiling::Squares => rounded_box(at, Vec2::splat(self.half), 0.16),
            Tiling::Hexagons => rounded_hexagon(at, self.half, 0.12),
        };
        let cover = self.inside(tile(at));
        let block = || {
            let face = 0.93 - 0.09 * at.y;
            let lit = 1.0 - self.inside(tile(at - vec2(0.0, 0.05)));
            let lip = 1.0 - self.inside(tile(at + vec2(0.0, 0.1)));
            egui::lerp(egui::lerp(face..=1.0, lit)..=0.68, lip)
        };
        match sprite {
            Sprite::Flat => (1.0, cover),
            Sprite::Block => (block(), cover),
            Sprite::Outline => {
                let hollow = self.inside(tile(at) + self.pixel.max(0.07));
                (1.0, cover * (1.0 - 0.84 * hollow))
            }
            Sprite::Stone => {
                let joint = at.x - if at.y < -0.04 { 0.14 } else { -0.16 };
                let mortar = self.inside((at.y + 0.04).abs().min(joint.abs()) - 0.03);
                (block() * (1.0 - 0.4 * mortar), cover)
            }
            Sprite::Gem => {
                let at = at + vec2(0.0, 0.04);
                let edge = (at.x.abs() + at.y.abs() - 0.34) * std::f32::consts::FRAC_1_SQRT_2;
                let facet = 1.0 - 0.14 * self.inside(-at.x) - 0.2 * self.inside(-at.y);
                (egui::lerp(facet..=1.0, self.inside(edge + 0.13)), self.inside(edge))
            }
            Sprite::Bur => {
                let at = at + vec2(0.0, 0.02);
                let edge = at.length() - 0.41 - 0.05 * (8.0 * at.angle()).cos();
                let core = self.inside(at.length() - 0.33);
                (egui::lerp(0.74..=0.96 - 0.12 * at.y, core), self.inside(edge))
            }
            Sprite::Ice => {
                let bevel = 0.86 - 0.14 * (2.0 * self.inside(-at.x - at.y) - 1.0);
                let pane = 0.88 - 0.12 * (at.x + at.y);
                (egui::lerp(bevel..=pane, self.inside(tile(at) + 0.09)), cover)
            }
            Sprite::Shine => {
                let streak = |middle: f32, half| self.inside((at.x + at.y - middle).abs() - half);
                let pane = self.inside(tile(at) + 0.09);
                let bevel = (1.0 - pane) * (0.45 - 0.5 * (at.x + at.y)).clamp(0.0, 1.0);
                (1.0, cover * (bevel + pane * 0.55 * (streak(-0.36, 0.08) + streak(-0.15, 0.025))))
            }
            Sprite::Cracks => {
                let crack =
                    |[bend, end]: [Vec2; 2]| segment(at, IMPACT, bend).min(segment(at, bend, end));
                let nearest = CRACKS.into_iter().map(crack).fold(1.0, f32::min);
                (1.0, cover * self.inside(nearest - 0.026 + 0.028 * (at - IMPACT).length()))
            }
            Sprite::Pattern(number) => (1.0, self.inside(pattern(number, at + vec2(0.0, 0.04)))),
        }
    }
}

/// How far `at` is from the line between two points.
pub(super) fn segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let (at, along) = (at - from, to - from);
    (at - along * (at.dot(along) / along.length_sq()).clamp(0.0, 1.0)).length()
}

pub(super) fn rounded_box(at: Vec2, half: Vec2, radius: f32) -> f32 {
    let corner = at.abs() - half + Vec2::splat(radius);
    corner.max(Vec2::ZERO).length() + corner.max_elem().min(0.0) - radius
}

/// A hexagon that stands on a point, and whose sides are `half` from its middle.
pub(super) fn rounded_hexagon(at: Vec2, half: f32, radius: f32) -> f32 {
    let (at, half) = (at.abs(), half - radius);
    // By symmetry only the nearer of the upright side and the leaning one need be measured.
    let normal = [Vec2::X, Vec2::angled(std::f32::consts::FRAC_PI_3)]
        [usize::from(at.y * 3_f32.sqrt() > at.x)];
    let out = at.dot(normal) - half;
    let past_end = at.dot(normal.rot90()).abs() - half * Tiling::Hexagons.side_length();
    (if out > 0.0 { out.hypot(past_end.max(0.0)) } else { out }) - radius
}

fn pattern(number: usize, at: Vec2) -> f32 {
    let bar = |at| rounded_box(at, vec2(0.25, 0.055), 0.05);
    let tilted = vec2(at.x - at.y, at.x + at.y) * std::f32::consts::FRAC_1_SQRT_2;
    match number % PATTERNS {
        0 => bar(at),
        1 => (at.length() - 0.18).abs() - 0.05,
        2 => bar(at).min(bar(at.yx())),
        3 => bar(tilted),
        4 => at.length() - 0.14,
        5 => rounded_box(at, Vec2::splat(0.17), 0.02).abs() - 0.045,
        6 => bar(tilted).min(bar(tilted.yx())),
        7 => (at.x.abs() * 0.866 - at.y * 0.5 - 0.1).max(at.y - 0.16),
        8 => bar(at.yx()),
        9 => (at.abs() - Vec2::splat(0.14)).length() - 0.07,
        10 => bar(tilted.yx()),
        _ => bar(vec2(at.x, at.y.abs() - 0.12)),
    }
}
