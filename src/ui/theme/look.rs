//! Dresses a theme in a game's look.
//!
//! A look gives the theme's grounds another hue and keeps their luminance. Contrast depends on
//! luminance alone, so whatever can be read in a theme can be read in each of its looks.

use egui::{Color32, Rgba};
use serde::Deserialize;

use super::{Colors, Theme};
use crate::variant::rules::Look;

/// How much of a game's look a theme lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(super) enum Looks {
    /// Its hues and its scenery, with the sky and the cells stronger to show them.
    #[default]
    Full,
    Hues,
    Off,
}

/// The small picture that is strewn behind a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Motif {
    Waves,
    Flake,
    Piece,
    Sparkle,
    Flame,
    Comb,
    Leaf,
    Sun,
    Bricks,
    Bubbles,
    Chevrons,
}

/// The hue of what is around the board, those of the board and of its rim, and the motif.
fn recipe(look: Look) -> Option<([Color32; 3], Motif)> {
    let (hues, motif) = match look {
        Look::Plain => return None,
        Look::Island => ([0x1a9ad4, 0x6fb85c, 0xf0d28a], Motif::Waves),
        Look::Frost => ([0x6aa5e6, 0x7cc4e8, 0xb8e4ff], Motif::Flake),
        Look::Wood => ([0xa9774f, 0xc48f5a, 0xd9a566], Motif::Piece),
        Look::Jewel => ([0x8f55e0, 0x9a78dc, 0xc79af0], Motif::Sparkle),
        // A redder sky would hide the warnings, which are red.
        Look::Ember => ([0xb07460, 0x9c7a72, 0xe8703c], Motif::Flame),
        Look::Hive => ([0xd99a26, 0xcf9f48, 0xf0b83c], Motif::Comb),
        Look::Meadow => ([0x44a862, 0x7fb069, 0x9cc46a], Motif::Leaf),
        Look::Desert => ([0xe08a4c, 0xa8829a, 0xe8b070], Motif::Sun),
        Look::Quarry => ([0x85929c, 0x9c958a, 0xa8a49c], Motif::Bricks),
        Look::Candy => ([0xe060a8, 0xa97fd0, 0xf090c8], Motif::Bubbles),
        Look::Neon => ([0xa838d8, 0x3a86c8, 0x30d0f0], Motif::Chevrons),
    };
    let color = |hex: u32| Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
    Some((hues.map(color), motif))
}

pub(super) fn luminance(color: Rgba) -> f32 {
    0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b()
}

impl Theme {
    /// This theme in `look`, in place of any that it has.
    pub fn wearing(&self, look: Look) -> Theme {
        let plain = self.plain;
        let mut theme = Theme { look, colors: plain, motif: None, ..self.clone() };
        let Some(([air, floor, rim], motif)) = recipe(look).filter(|_| self.looks != Looks::Off)
        else {
            return theme;
        };
        // Near black and near white there is no room for a hue, so these move toward their neighbours.
        let lift = f32::from(self.looks == Looks::Full);
        let toward = |from: Color32, to, share: f32| from.lerp_to_gamma(to, share * lift);
        theme.motif = (self.looks == Looks::Full).then_some(motif);
        theme.colors = Colors {
            sky: self
                .tinted(toward(plain.sky, plain.raised, if self.dark { 0.9 } else { 0.45 }), air),
            ground: self.tinted(toward(plain.ground, plain.raised, 0.3), air),
            surface: self.tinted(plain.surface, air),
            raised: self.tinted(toward(plain.raised, plain.line, 0.15), air),
            line: self.tinted(plain.line, air),
            muted: self.tinted(plain.muted, air.lerp_to_gamma(Color32::WHITE, 0.55)),
            well: self.tinted(plain.well, floor),
            rim: self.tinted(toward(plain.rim, plain.muted, 0.6), rim),
            cell: self.tinted(toward(plain.cell, plain.cell_alt, 0.7), floor),
            cell_alt: self.tinted(toward(plain.cell_alt, plain.muted, 0.1), floor),
            stone: toward(plain.stone, plain.block, 0.25),
            ..plain
        };
        theme
    }

    /// The colour that is as luminous as `ground` and as near to `hue` as a screen can show.
    pub fn tinted(&self, ground: Color32, hue: Color32) -> Color32 {
        let (level, hue) = (luminance(ground.into()), Rgba::from(hue));
        let scale = level / luminance(hue).max(f32::EPSILON);
        // None of these steps from grey changes the luminance.
        let steps = [hue.r(), hue.g(), hue.b()].map(|channel| channel * scale - level);
        let room = (1.0 - level) / steps.into_iter().fold(f32::EPSILON, f32::max);
        // A pale ground glares long before it runs out of room.
        let share = if self.dark { room.min(1.0) } else { (room * 0.8).min(0.4) };
        let [r, g, b] = steps.map(|step| level + step * share);
        Rgba::from_rgb(r, g, b).into()
    }
}
