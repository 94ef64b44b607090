//! Stars, and the bar that shows how much of something is done.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::ui::theme::Theme;

/// Draws a star within `radius` of `center`: bright if it `is_earned`, and otherwise as its gap.
pub(crate) fn star(painter: &Painter, center: Pos2, radius: f32, is_earned: bool, theme: &Theme) {
    let color = if is_earned { theme.colors.accent } else { theme.colors.line };
    let corner = |step: u8| {
        let reach = if step.is_multiple_of(2) { radius } else { radius * 0.5 };
        center + Vec2::angled((f32::from(step) / 10.0 - 0.25) * TAU) * reach
    };
    // Only convex shapes can be filled, so it is five kites, with an outline that hides their seams.
    for tip in (2..=10).step_by(2) {
        let kite = vec![center, corner(tip - 1), corner(tip), corner(tip + 1)];
        painter.add(Shape::convex_polygon(kite, color, Stroke::NONE));
        painter.line_segment([center, corner(tip + 1)], Stroke::new(1.5, color));
    }
}

/// Draws a star for each of `earned`, side by side around `center`.
pub(crate) fn row(painter: &Painter, center: Pos2, radius: f32, earned: &[bool], theme: &Theme) {
    for (index, &is_earned) in earned.iter().enumerate() {
        let along = index as f32 - (earned.len() - 1) as f32 / 2.0;
        star(painter, center + vec2(along * radius * 2.2, 0.0), radius, is_earned, theme);
    }
}

/// A line of text after a star.
pub(crate) fn line(ui: &mut Ui, words: &str, is_earned: bool) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (room, _) = ui.allocate_exact_size(vec2(16.0, 17.0), Sense::hover());
        star(ui.painter(), room.center(), 8.0, is_earned, &Theme::of(ui.ctx()));
        ui.vertical(|ui| super::note(ui, words));
    });
}

/// Draws a thin bar along the middle of `room`, of which a `share` from 0 to 1 is filled.
pub(crate) fn bar(painter: &Painter, room: Rect, share: f32, color: Color32, theme: &Theme) {
    let track = Rect::from_center_size(room.center(), vec2(room.width(), 6.0));
    painter.rect_filled(track, 3.0, theme.colors.line.lerp_to_gamma(theme.colors.muted, 0.2));
    if share > 0.0 {
        let done = (track.width() * share).max(track.height());
        painter.rect_filled(track.with_max_x(track.left() + done), 3.0, color);
    }
}
