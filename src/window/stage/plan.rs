//! Draws the bot's plan over a board.

use egui::{Align2, Painter, Stroke, StrokeKind, vec2};

use super::Arrangement;
use crate::bot::Step;
use crate::game::Move;
use crate::variant::rules::Key;
use crate::window::app::App;
use crate::window::draw::{Sprite, Tiles};
use crate::window::fonts;

/// Outlines where each step goes, numbered if there are several, and marks its slot alike.
pub(crate) fn paint(painter: &Painter, view: &Arrangement, steps: &[Step], app: &App) {
    let (lattice, colors) = (view.layout.lattice, app.theme.colors);
    let mut tiles = Tiles::new(painter, lattice.cell);
    let mut numbers = Vec::new();
    for (order, step) in steps.iter().enumerate() {
        let color = if order == 0 { colors.good } else { colors.text.gamma_multiply(0.55) };
        // A later step may use cells that an earlier one clears; the earlier is the one to show.
        let is_clear = |at: &&_| steps[..order].iter().all(|earlier| !earlier.cells.contains(at));
        for rect in step.cells.iter().filter(is_clear).map(|at| lattice.rect(at.x, at.y)) {
            tiles.add(rect, Sprite::Flat, colors.well.gamma_multiply(0.55));
            tiles.add(rect, Sprite::Outline, color);
            numbers.push((rect.center(), order + 1, color));
        }
        if let Some(slot) = step.slot.and_then(|slot| view.slots.get(slot)).filter(|_| order == 0) {
            painter.rect_stroke(*slot, 12.0, Stroke::new(2.5, color), StrokeKind::Inside);
        }
    }
    tiles.paint(painter);
    for (at, number, color) in
        numbers.into_iter().filter(|_| steps.len() > 1 && lattice.cell >= 14.0)
    {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            number,
            fonts::bold((lattice.cell * 0.42).round()),
            color,
        );
    }
    let holds =
        |input: &Move| matches!(input, Move::Tap(Key::Hold) | Move::Slot { key: Key::Hold, .. });
    if steps.first().is_some_and(|step| step.moves.iter().any(holds)) {
        let at = view.layout.board.center_top() + vec2(0.0, view.layout.board.height() * 0.25);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            app.tr("play.hint_hold"),
            fonts::bold(16.0),
            colors.good,
        );
    }
}
