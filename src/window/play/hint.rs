//! The bot's advice, worked out on a thread and drawn over the board.

use egui::{Align2, Painter, Stroke, StrokeKind, vec2};

use super::stage::Arrangement;
use crate::bot::{self, Hint, Step};
use crate::document::Report;
use crate::game::{Event, Game, Move};
use crate::variant::rules::Key;
use crate::window::app::App;
use crate::window::draw::{Sprite, Tiles};
use crate::window::fonts;
use crate::window::task::Task;

#[derive(Default)]
pub(super) struct Advice {
    asked: Option<Task<Result<Hint, Report>>>,
    /// The turns that are left of the plan, the next first.
    pub steps: Vec<Step>,
}

impl Advice {
    pub fn ask(&mut self, ctx: &egui::Context, game: &Game) {
        let game = game.clone();
        self.asked = Some(Task::start(ctx, move || bot::hint(&game)));
    }

    /// Takes up an answer, and keeps a plan only for as long as the player follows it.
    pub fn update(&mut self, events: &[Event], app: &mut App) {
        match Task::finish(&mut self.asked) {
            Some(Ok(hint)) if hint.steps.is_empty() => app.toast(app.tr("play.no_hint")),
            Some(Ok(hint)) => self.steps = hint.steps,
            Some(Err(report)) => app.warn(report.to_string()),
            None => {}
        }
        for event in events {
            if *event == Event::Held && self.steps.first().is_some_and(|step| step.cells.is_empty())
            {
                self.steps.remove(0);
            } else if let Event::Turn(turn) = event {
                self.asked = None;
                let is_same = |step: &Step| {
                    step.cells.len() == turn.cells.len()
                        && step.cells.iter().all(|at| turn.cells.contains(at))
                };
                let done =
                    if self.steps.first().is_some_and(is_same) { 1 } else { self.steps.len() };
                self.steps.drain(..done);
            }
        }
    }
}

/// Outlines where each step goes, numbered if there are several, and marks its slot alike.
pub(super) fn paint(painter: &Painter, view: &Arrangement, steps: &[Step], app: &App) {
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
