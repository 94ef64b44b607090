//! What is behind every scene: a sky, and the motif of a game's look strewn over it.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_4, TAU};

use egui::{Color32, ColorImage, Id, Mesh, Painter, Rect, TextureHandle, Vec2, pos2, vec2};

use super::Kept;
use super::sprites::{rounded_box, rounded_hexagon, segment};
use crate::ui::theme::{Motif, Theme};

/// The side of a motif's texture, in pixels.
const SIDE: usize = 128;
/// About how many motifs there are, on a screen of any size.
const COUNT: f32 = 36.0;
/// The height that stays clear at the top and the foot, where small text is.
const MARGIN: f32 = 50.0;

/// Draws the backdrop of the theme in use.
pub(crate) fn backdrop(painter: &Painter, rect: Rect, kept: &mut Kept) {
    kept.paint(painter, rect, (), &mut || {
        let theme = Theme::of(painter.ctx());
        painter.add(super::gradient(rect, theme.colors.sky, theme.colors.ground));
        if let Some(motif) = theme.motif {
            painter.add(strew(painter.ctx(), rect, motif, theme.motif_ink()));
        }
    });
}

fn strew(ctx: &egui::Context, rect: Rect, motif: Motif, ink: Color32) -> Mesh {
    let rect = rect.shrink2(vec2(0.0, MARGIN));
    let mut mesh = Mesh::with_texture(texture(ctx, motif).id());
    let (step, whole) = ((rect.area() / COUNT).sqrt().max(40.0), pos2(1.0, 1.0));
    let cells = (rect.size() / step).round();
    for (x, y) in (0..cells.y as u16).flat_map(|y| (0..cells.x as u16).map(move |x| (x, y))) {
        // Multiples of irrational numbers scatter evenly, and the same in every frame.
        let scatter = |by: f32| (f32::from(x * 7 + y * 19 + 1) * by).fract();
        let within = vec2(scatter(0.7549), scatter(0.5698)) * 0.6 + Vec2::splat(0.2);
        let center = rect.min + (vec2(x.into(), y.into()) + within) * rect.size() / cells;
        let place =
            Rect::from_center_size(center, Vec2::splat(step * (0.24 + 0.3 * scatter(0.618))));
        mesh.add_rect_with_uv(place, Rect::from_min_max(pos2(0.0, 0.0), whole), ink);
    }
    mesh
}

fn texture(ctx: &egui::Context, motif: Motif) -> TextureHandle {
    let id = Id::unique(motif);
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixel = |index: usize| {
            let at = vec2((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
            let inside = 0.5 - distance(motif, at - Vec2::splat(0.5)) * SIDE as f32 / 2.0;
            Color32::WHITE.gamma_multiply(inside.clamp(0.0, 1.0))
        };
        let image = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect());
        let texture = ctx.load_texture("motif", image, egui::TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

/// How far a point is outside a motif, in a square that runs from -0.5 to 0.5.
fn distance(motif: Motif, at: Vec2) -> f32 {
    let disc = |x, y, radius: f32| (at - vec2(x, y)).length() - radius;
    // The point as it lies in the upper half of the nearest of some equal sectors.
    let folded = |sector: f32| {
        at.length() * Vec2::angled((at.angle().rem_euclid(sector) - sector / 2.0).abs())
    };
    let line = |at, from: (f32, f32), to: (f32, f32)| segment(at, from.into(), to.into()) - 0.03;
    match motif {
        Motif::Waves => {
            let swell = at.y + 0.06 * (at.x * TAU * 2.2).cos();
            line(vec2(at.x, swell.abs()), (-0.42, 0.13), (0.42, 0.13))
        }
        Motif::Flake => {
            let at = folded(FRAC_PI_3);
            line(at, (0.0, 0.0), (0.44, 0.0)).min(line(at, (0.24, 0.0), (0.34, 0.11)))
        }
        Motif::Piece => {
            let knobs = disc(0.0, -0.35, 0.11).min(disc(0.35, 0.0, 0.11));
            let sockets = disc(0.0, 0.2, 0.1).min(disc(-0.2, 0.0, 0.1));
            rounded_box(at, Vec2::splat(0.28), 0.04).min(knobs).max(-sockets)
        }
        Motif::Sparkle => (0.5 - (at.abs() - Vec2::splat(0.5)).length()).max(disc(0.0, 0.0, 0.45)),
        Motif::Flame => {
            let x = at.x + 0.05 * (at.y * 11.0).sin() * (0.2 - at.y).max(0.0) * 2.0;
            let tip = (x.abs() * 0.9 - (at.y + 0.46) * 0.4).max(at.y - 0.1);
            disc(0.0, 0.18, 0.26).min(tip).max(-disc(0.0, 0.27, 0.1))
        }
        Motif::Comb => rounded_hexagon(at, 0.36, 0.05).abs() - 0.035,
        Motif::Leaf => {
            let blade = disc(0.2, 0.2, 0.5).max(disc(-0.2, -0.2, 0.5));
            blade.max(-0.015 - line(at, (-0.3, 0.3), (0.12, -0.12)))
        }
        Motif::Sun => disc(0.0, 0.0, 0.2).min(line(folded(FRAC_PI_4), (0.31, 0.0), (0.43, 0.0))),
        Motif::Bricks => {
            let x = if at.y > 0.0 { at.x.abs() - 0.23 } else { at.x };
            rounded_box(vec2(x, at.y.abs() - 0.13), vec2(0.2, 0.1), 0.03)
        }
        Motif::Bubbles => {
            let rings = disc(0.12, -0.1, 0.3).abs().min(disc(-0.32, 0.3, 0.12).abs());
            (rings - 0.025).min(disc(0.02, -0.2, 0.06))
        }
        Motif::Chevrons => {
            let arm = |y: f32| line(vec2(at.x.abs(), at.y), (0.0, y + 0.26), (0.3, y));
            arm(-0.28).min(arm(0.0))
        }
    }
}
