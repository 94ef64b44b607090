//! Figures that change as they are watched.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Pos2, vec2};

/// Glyphs are laid out in no colour, and painted in any.
const ANY: Color32 = Color32::PLACEHOLDER;

/// Writes figures with every digit as wide as the others, so that they hold still.
///
/// Shaping a text is the costliest work in a frame, and egui forgets a text that it has not been asked
/// for since the frame before. Asking for all ten digits each frame makes any figure free.
pub(crate) struct Digits<'a> {
    pub painter: &'a Painter,
    pub font: FontId,
    pub color: Color32,
    digits: [Arc<Galley>; 10],
}

impl<'a> Digits<'a> {
    pub fn new(painter: &'a Painter, font: FontId, color: Color32) -> Self {
        let digit = |digit: usize| painter.layout_no_wrap(digit.to_string(), font.clone(), ANY);
        Digits { digits: std::array::from_fn(digit), painter, font, color }
    }

    /// A character's glyph, and the room that it takes.
    fn glyph(&self, character: char) -> (Arc<Galley>, f32) {
        match character.to_digit(10) {
            Some(digit) => (self.digits[digit as usize].clone(), self.digits[0].size().x),
            None => {
                let glyph = self.painter.layout_no_wrap(character.into(), self.font.clone(), ANY);
                let width = glyph.size().x;
                (glyph, width)
            }
        }
    }

    pub fn width(&self, figure: &str) -> f32 {
        figure.chars().map(|character| self.glyph(character).1).sum()
    }

    /// Draws `figure` with the middle of its left edge at `left`.
    pub fn paint(&self, mut left: Pos2, figure: &str) {
        for (glyph, width) in figure.chars().map(|character| self.glyph(character)) {
            self.painter.galley(left + (vec2(width, 0.0) - glyph.size()) / 2.0, glyph, self.color);
            left.x += width;
        }
    }
}
