//! The pictures on buttons that are too small for words.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::ui::fonts;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Icon {
    Pause,
    Question,
    Bulb,
    /// A gamepad.
    Pad,
    /// An arrow that points along this unit vector.
    Arrow(Vec2),
    /// An arrow down to a floor.
    Drop,
    /// A round arrow: clockwise for 1, and anticlockwise for -1.
    Turn(f32),
}

impl Icon {
    /// Draws the icon within `radius` of `center`.
    pub fn paint(self, painter: &Painter, center: Pos2, radius: f32, color: Color32) {
        let stroke = Stroke::new(radius * 0.2, color);
        let line = |points: &[Vec2]| {
            painter.line(points.iter().map(|&point| center + point * radius).collect(), stroke);
        };
        let head = |tip: Vec2, along: Vec2, size: f32| {
            let (back, side) = (tip - along * size, along.rot90() * size);
            line(&[back + side, tip, back - side]);
        };
        // Angles are in turns, clockwise from the right.
        let arc = |from: f32, to: f32| {
            let along = |step: u8| egui::lerp(from..=to, f32::from(step) / 24.0) * TAU;
            (0..=24).map(along).map(Vec2::angled).collect::<Vec<_>>()
        };
        match self {
            Icon::Pause => {
                for x in [-0.42, 0.42] {
                    let middle = center + vec2(x, 0.0) * radius;
                    let bar = Rect::from_center_size(middle, vec2(0.45, 1.6) * radius);
                    painter.rect_filled(bar, 1.5, color);
                }
            }
            Icon::Question => {
                painter.circle_stroke(center, radius * 0.9, stroke);
                painter.text(center, Align2::CENTER_CENTER, "?", fonts::bold(radius * 1.3), color);
            }
            Icon::Bulb => {
                let glass = arc(0.36, 1.14).into_iter().map(|at| at * 0.68 - vec2(0.0, 0.3));
                let (left, right) = (vec2(-0.32, 0.58), vec2(0.32, 0.58));
                line(&[left].into_iter().chain(glass).chain([right, left]).collect::<Vec<_>>());
                line(&[vec2(-0.26, 0.95), vec2(0.26, 0.95)]);
            }
            Icon::Pad => {
                let body = Rect::from_center_size(center, vec2(2.3, 1.5) * radius);
                painter.rect_stroke(body, radius * 0.6, stroke, egui::StrokeKind::Middle);
                line(&[vec2(-0.8, 0.0), vec2(-0.1, 0.0)]);
                line(&[vec2(-0.45, -0.35), vec2(-0.45, 0.35)]);
                painter.circle_filled(center + vec2(0.5, 0.0) * radius, radius * 0.22, color);
            }
            Icon::Arrow(along) => {
                line(&[-along * 0.85, along * 0.8]);
                head(along * 0.85, along, 0.7);
            }
            Icon::Drop => {
                [-0.2, 0.45].into_iter().for_each(|y| head(vec2(0.0, y), Vec2::DOWN, 0.62));
                line(&[vec2(-0.85, 0.9), vec2(0.85, 0.9)]);
            }
            Icon::Turn(way) => {
                let place = |at: Vec2| at * vec2(way, 1.0) * 0.8;
                line(&arc(0.12, 0.9).into_iter().map(place).collect::<Vec<_>>());
                let along = Vec2::angled(0.11 * TAU) * vec2(way, 1.0);
                head(place(Vec2::angled(0.91 * TAU)), along, 0.42);
            }
        }
    }
}
