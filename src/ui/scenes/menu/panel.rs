//! The ground of a door or a card, which lights up and takes the press.

use egui::{Color32, Id, Rect, Response, Sense, Stroke, StrokeKind, Ui};

use crate::ui::theme::Theme;
use crate::ui::widgets;

/// Draws the panel, washed with a `tint` if it has one.
pub(super) fn show(ui: &Ui, id: Id, rect: Rect, tint: Option<Color32>, theme: &Theme) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    let (lit, colors) = (widgets::highlight(ui, &response), theme.colors);
    let fill = colors.surface.lerp_to_gamma(colors.raised, 0.7 * lit);
    let (fill, edge) = match tint {
        Some(tint) => (fill.lerp_to_gamma(tint, 0.09), colors.line.lerp_to_gamma(tint, 0.35)),
        None => (fill, colors.line.gamma_multiply(0.7)),
    };
    let edge = Stroke::new(1.0 + 1.5 * lit, edge.lerp_to_gamma(tint.unwrap_or(colors.accent), lit));
    ui.painter().rect(rect, 14.0, fill, edge, StrokeKind::Inside);
    response
}
