//! Themes: the colours of the window, read from RON.

mod file;
mod look;
mod oklab;
mod style;

use std::sync::Arc;

use egui::{Color32, Id};

use super::screen::Screen;
use crate::variant::rules::Look;
pub(crate) use file::{Colors, Themes};
pub(crate) use look::Motif;

/// A complete set of colours.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Theme {
    pub name: String,
    pub colors: Colors,
    /// Whether text is light on dark.
    pub dark: bool,
    /// Whether blocks carry a pattern as well as a colour.
    pub patterns: bool,
    /// The look that it wears, and that look's scenery.
    pub look: Look,
    pub motif: Option<Motif>,
    looks: look::Looks,
    /// The colours without any look.
    plain: Colors,
    own_colors: bool,
    lightness: (f32, f32),
    chroma: f32,
    /// Never empty.
    palette: Vec<Color32>,
}

impl Theme {
    /// The theme in use, for widgets, which are handed only a `Ui` or a `Painter`.
    pub fn of(ctx: &egui::Context) -> Arc<Theme> {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_else(|| Themes::shipped().get(""))
    }

    /// Makes this the theme of every widget from now on.
    pub fn install(self: &Arc<Self>, ctx: &egui::Context, reduced_motion: bool) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Arc::clone(self)));
        ctx.set_theme(if self.dark { egui::Theme::Dark } else { egui::Theme::Light });
        let screen = Screen::of(ctx);
        ctx.all_styles_mut(|style| style::apply(self, screen, reduced_motion, style));
    }

    /// The colour of the shape at `index` in its set, whose file may have given it one.
    pub fn shape_color(&self, index: usize, own: Option<[u8; 3]>) -> Color32 {
        match own {
            Some(rgb) if self.own_colors => oklab::confine(rgb, self.lightness, self.chroma),
            _ => self.palette_color(index),
        }
    }

    /// The colour of scenery. It is faint, since text is read over it.
    pub fn motif_ink(&self) -> Color32 {
        let Colors { line, raised, .. } = self.colors;
        line.lerp_to_gamma(raised, if self.dark { 0.0 } else { 0.3 }).gamma_multiply(0.6)
    }

    pub fn palette_size(&self) -> usize {
        self.palette.len()
    }

    /// A colour of the palette, which repeats.
    pub fn palette_color(&self, index: usize) -> Color32 {
        self.palette[index % self.palette.len()]
    }
}

#[cfg(test)]
mod tests;
