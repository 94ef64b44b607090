//! Keys shown on screen.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::ui::fonts;
use crate::ui::screen::Screen;
use crate::ui::theme::Theme;

const CAP_HEIGHT: f32 = 20.0;
const CAP_GAP: f32 = 3.0;
const HINT_GAP: f32 = 16.0;
const ROW_HEIGHT: f32 = 25.0;

/// Some keys, and what they do.
#[derive(Clone, Debug, Hash)]
pub(crate) struct KeyHint {
    pub keys: Vec<String>,
    pub action: String,
}

impl KeyHint {
    pub fn new(keys: &[&str], action: String) -> KeyHint {
        KeyHint { keys: keys.iter().map(|&key| key.to_owned()).collect(), action }
    }

    fn width(&self, painter: &Painter) -> f32 {
        let text =
            painter.layout_no_wrap(self.action.clone(), fonts::regular(13.0), Color32::WHITE);
        let caps: f32 = self.keys.iter().map(|key| cap_width(painter, key) + CAP_GAP).sum();
        caps + CAP_GAP + text.size().x
    }
}

pub(super) fn cap_width(painter: &Painter, key: &str) -> f32 {
    let text = painter.layout_no_wrap(key.to_owned(), fonts::bold(11.5), Color32::WHITE);
    (text.size().x + 11.0).max(CAP_HEIGHT).round()
}

/// Draws a key's cap with the middle of its left edge at `left`.
pub(crate) fn keycap(painter: &Painter, left: Pos2, key: &str, ink: Color32) -> Rect {
    let rect = Align2::LEFT_CENTER.anchor_size(left, vec2(cap_width(painter, key), CAP_HEIGHT));
    let edge = Stroke::new(1.0, ink.gamma_multiply(0.3));
    painter.rect(rect, 5.0, ink.gamma_multiply(0.08), edge, StrokeKind::Inside);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        key,
        fonts::bold(11.5),
        ink.gamma_multiply(0.9),
    );
    rect
}

/// Draws hints in centred rows within `room`. Those that do not fit are left off the end, and all
/// are if the screen shows no keys.
pub(crate) fn hints(painter: &Painter, room: Rect, hints: &[KeyHint]) {
    if !Screen::of(painter.ctx()).keys {
        return;
    }
    let colors = Theme::of(painter.ctx()).colors;
    // A clip of their own lets the host keep them from frame to frame.
    let painter = &painter.with_clip_rect(room);
    let shown = hints.iter().filter(|hint| !hint.keys.is_empty());
    let widths: Vec<_> = shown.map(|hint| (hint.width(painter), hint)).collect();
    let total: f32 = widths.iter().map(|(width, _)| width + HINT_GAP).sum();
    // The hints are shared out evenly, so that the last row is not nearly empty.
    let even = total / ((total - HINT_GAP) / room.width()).ceil().max(1.0);
    let mut rows: Vec<(f32, Vec<&KeyHint>)> = Vec::new();
    for (width, hint) in widths {
        match rows.last_mut() {
            Some((used, row)) if *used < even && *used + HINT_GAP + width <= room.width() => {
                *used += HINT_GAP + width;
                row.push(hint);
            }
            _ => rows.push((width, vec![hint])),
        }
    }
    rows.truncate(((room.height() / ROW_HEIGHT) as usize).max(1));
    let mut y = room.center().y - ROW_HEIGHT * (rows.len() as f32 - 1.0) / 2.0;
    for (width, row) in rows {
        let mut x = room.center().x - width / 2.0;
        for hint in row {
            for key in &hint.keys {
                x = keycap(painter, pos2(x.round(), y), key, colors.text).right() + CAP_GAP;
            }
            let (at, font) = (pos2(x + CAP_GAP, y), fonts::regular(13.0));
            x = painter.text(at, Align2::LEFT_CENTER, &hint.action, font, colors.muted).right();
            x += HINT_GAP;
        }
        y += ROW_HEIGHT;
    }
}
