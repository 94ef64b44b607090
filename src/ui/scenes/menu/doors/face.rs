//! What a door shows, and how that is drawn at each of its shapes.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::store::Progress;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::scenes::map;
use crate::ui::stage::Preview;
use crate::ui::stage::draw::{self, Ink, Lattice, Tiles};
use crate::variant::Pack;

/// The height of a line of the detail.
const LINE: f32 = 17.0;

#[derive(Default)]
pub(super) struct Face<'a> {
    pub heading: String,
    pub title: String,
    pub detail: String,
    pub preview: Option<&'a Preview>,
    pub progress: Option<(&'a Pack, &'a Progress)>,
    /// Whether it has earned today's check mark.
    pub is_done: bool,
    /// Whether it leads to many games, and so has no board to show.
    pub is_many: bool,
}

impl Face<'_> {
    /// Draws the picture over the words in an upright `rect`, and otherwise beside them.
    pub fn paint(&self, painter: &Painter, rect: Rect, tint: Color32, app: &App) {
        let is_large = rect.size().min_elem() >= 160.0;
        let padding = if is_large { 16.0 } else { 10.0 };
        let inner = rect.shrink(padding);
        let is_standing = rect.height() > rect.width() * 0.7;
        let (picture, words) = if is_standing {
            let height = if is_large { 54.0 + 2.0 * LINE } else { 40.0 + 3.0 * LINE };
            let (picture, words) = inner.split_top_bottom_at_y(inner.bottom() - height);
            (picture.with_max_y(picture.bottom() - padding), words)
        } else {
            let width = inner.height().min(inner.width() * 0.44);
            let (picture, words) = inner.split_left_right_at_x(inner.left() + width);
            (picture, words.with_min_x(words.left() + padding + 2.0))
        };
        if let Some(preview) = self.preview {
            preview.paint(painter, picture, app);
        } else if self.is_many {
            blocks(painter, picture, app);
        }
        let foot = self.words(painter, words, (is_standing, is_large), tint, app);
        if is_large && !self.title.is_empty() {
            let corner = if is_standing { picture.right_bottom() } else { inner.right_bottom() };
            if is_standing || foot < corner.y - 36.0 {
                play_sign(painter, corner - Vec2::splat(18.0), tint, app);
            }
        }
    }

    /// Writes from the top of `room` if the door stands or is large, and otherwise in its middle.
    /// Returns how far down the words reach.
    fn words(
        &self,
        painter: &Painter,
        room: Rect,
        (is_standing, is_large): (bool, bool),
        tint: Color32,
        app: &App,
    ) -> f32 {
        let colors = app.theme.colors;
        let size: f32 = if is_large {
            26.0
        } else if room.height() > 60.0 {
            21.0
        } else {
            18.0
        };
        let heading = if self.heading.is_empty() {
            0.0
        } else if is_large {
            19.0
        } else {
            15.0
        };
        let above = heading + (size * 1.3).round();
        let rows = (((room.height() - above + 4.0) / LINE) as usize).max(1);
        let font = fonts::regular(if is_large { 14.0 } else { 13.0 });
        let detail =
            draw::elided(painter, &self.detail, font.clone(), colors.muted, (room.width(), rows));
        let progress = self.progress.filter(|_| detail.rows.len() < rows);
        let height = above + LINE * (detail.rows.len() + usize::from(progress.is_some())) as f32;
        let spare = if is_standing || is_large { 0.0 } else { room.height() - height };
        let at = room.min + vec2(0.0, (spare / 2.0).round());
        let write = |down: f32, text: &str, font, ink| {
            draw::line(
                painter,
                (at + vec2(0.0, down), Align2::LEFT_TOP),
                text,
                font,
                ink,
                room.width(),
            );
        };
        write(0.0, &self.heading.to_uppercase(), fonts::bold(12.0), tint);
        let mark = if self.is_done { "  ✓" } else { "" };
        write(heading, &(self.title.clone() + mark), fonts::bold(size), colors.text);
        match rows {
            1 => write(above, &self.detail, font, colors.muted),
            _ => painter.galley(at + vec2(0.0, above), detail, colors.muted),
        }
        if let Some((pack, progress)) = progress {
            let line =
                Rect::from_min_size(at + vec2(0.0, height - LINE + 3.0), vec2(room.width(), LINE));
            map::paint_progress(painter, line, pack, progress, app);
        }
        at.y + height
    }
}

/// A round button with a triangle.
fn play_sign(painter: &Painter, center: Pos2, tint: Color32, app: &App) {
    painter.circle_filled(center, 18.0, tint);
    let corners = [vec2(-5.0, -8.0), vec2(9.0, 0.0), vec2(-5.0, 8.0)].map(|it| center + it);
    painter.add(Shape::convex_polygon(corners.into(), app.theme.colors.surface, Stroke::NONE));
}

/// Nine blocks of as many colours.
fn blocks(painter: &Painter, room: Rect, app: &App) {
    let lattice =
        Lattice::fit(room.shrink(3.0), Vec2::splat(3.0), 40.0, painter.pixels_per_point());
    let mut tiles = Tiles::new(painter, lattice);
    for index in 0..9 {
        let color = app.theme.palette_color(index as usize);
        tiles.block(lattice.rect(index % 3, index / 3), Ink::plain(color));
    }
    tiles.paint(painter);
}
