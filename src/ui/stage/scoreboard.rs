//! The stars of a placement game's screen: its score, large over the board, and its combo.

use egui::emath::easing::cubic_out;
use egui::{Align, Painter, Rect, Shadow, vec2};
use web_time::Instant;

use super::draw::Digits;
use super::gauges::{Gauge, Tone};
use super::panels;
use crate::ui::app::App;
use crate::ui::{fonts, text};

/// The combo at which nothing grows any more.
const HOTTEST: i64 = 6;
/// The seconds for which the score counts up and the combo jumps.
const CHANGE: f32 = 0.4;
/// The share of the width that a gauge at the score's side has, and the most that it needs.
const FLANK: f32 = 0.28;
const WIDEST_FLANK: f32 = 150.0;
/// A bold digit's width over its size.
const DIGIT: f32 = 0.66;

/// A number that is seen to change: from what, to what, and since when.
#[derive(Default)]
struct Eased(Option<(i64, i64, Instant)>);

impl Eased {
    /// What to show on the way to `value`, and the share of the way that is left.
    fn follow(&mut self, value: i64, app: &App) -> (i64, f32) {
        let (from, to, since) = self.0.get_or_insert((value, value, app.now));
        if *to != value {
            (*from, *to, *since) = (*to, value, app.now);
        }
        let done = (app.now - *since).as_secs_f32() / CHANGE;
        if *from >= value || done >= 1.0 || app.settings().reduced_motion {
            return (value, 0.0);
        }
        app.egui.request_repaint();
        let left = 1.0 - cubic_out(done);
        (value.saturating_sub((value.saturating_sub(*from) as f32 * left) as i64), left)
    }
}

#[derive(Default)]
pub(super) struct Scoreboard {
    score: Eased,
    combo: Eased,
}

impl Scoreboard {
    /// Draws the first of `gauges` in the middle of `room`, a second at its right and a third at its left.
    pub fn paint(&mut self, painter: &Painter, room: Rect, gauges: &[Gauge], app: &App) {
        // A comma hangs below the digits, and must keep off the board.
        let room = room.translate(vec2(0.0, -3.0));
        let Some((lead, others)) = gauges.split_first() else { return };
        let combo = others.iter().find_map(Gauge::combo).unwrap_or(0);
        let (heat, colors) = (combo.clamp(0, HOTTEST) as f32 / HOTTEST as f32, app.theme.colors);
        let flank = if others.is_empty() { 0.0 } else { (room.width() * FLANK).min(WIDEST_FLANK) };
        let write = |cell: Rect, gauge: &Gauge, size: f32, color| {
            // Even sizes only, since each needs glyphs of its own.
            let fitting = cell.width() / (DIGIT * gauge.value.chars().count() as f32);
            let size = (size.min(fitting).max(14.0) / 2.0).floor() * 2.0;
            let mut digits = Digits::new(painter, fonts::bold(size), color);
            panels::gauge((cell, Align::Center), gauge, &mut digits, app);
        };

        let mut lead = lead.clone();
        if let Tone::Score(score) = lead.tone {
            lead.value = text::number(self.score.follow(score, app).0);
        }
        let tallest = room.height() - panels::TITLE - 2.0;
        let color = if combo > 1 { colors.accent } else { colors.text };
        write(room.shrink2(vec2(flank, 0.0)), &lead, tallest * (0.8 + 0.2 * heat), color);

        let sides = [room.with_min_x(room.right() - flank), room.with_max_x(room.left() + flank)];
        let jump = self.combo.follow(combo, app).1;
        for (gauge, side) in others.iter().zip(sides) {
            let size = (tallest * 0.5).clamp(20.0, 30.0);
            if gauge.combo().is_none_or(|combo| combo < 2) {
                let cell = side.shrink2(vec2(2.0, (side.height() - size - 26.0).max(0.0) / 2.0));
                write(cell, gauge, size, colors.text);
                continue;
            }
            let size = (size * (0.9 + 0.7 * heat)).min(tallest - 14.0);
            let width = (side.width() - 8.0) * (0.7 + 0.3 * heat);
            let badge = Rect::from_center_size(side.center(), vec2(width, size + 28.0));
            let color = colors.accent.gamma_multiply(0.25 + 0.35 * heat);
            let glow = Shadow { offset: [0, 0], blur: 10 + (18.0 * heat) as u8, spread: 1, color };
            let swollen = badge.expand(7.0 * jump);
            painter.add(glow.as_shape(swollen, 14));
            painter.rect_filled(swollen, 14.0, colors.accent);
            write(badge, &Gauge { tone: Tone::OnAccent, ..gauge.clone() }, size, colors.text);
        }
    }
}
