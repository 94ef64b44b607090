//! Draws the numbers around the board: its gauges, its list of figures, and its target.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Painter, Pos2, Rect, StrokeKind, Vec2, pos2, vec2};

use super::arrangement::{CAPTION, FIGURE, PADDING};
use super::draw::{self, Digits};
use super::gauges::{Gauge, Tone};
use super::layout::{self, TARGET_LINE};
use crate::ui::app::App;
use crate::ui::widgets::stars;
use crate::ui::{fonts, text};

/// The least room for one gauge.
const SMALLEST_GAUGE: Vec2 = vec2(56.0, 30.0);

/// The height of a gauge's title.
pub(super) const TITLE: f32 = 14.0;

/// Names and values in small type. Where not all fit the first are left off, since the last compare
/// the game with another.
pub(super) fn figures(painter: &Painter, panel: Rect, figures: &[(String, String)], app: &App) {
    if panel.width() > 12.0 * panel.height() && panel.height() >= 18.0 {
        return line_of_figures(painter, panel, figures, app);
    }
    let count =
        figures.len().min(((panel.height() - 2.0 * PADDING + 1.0) / FIGURE).max(0.0) as usize);
    if count == 0 {
        return;
    }
    draw::panel(painter, panel, &app.theme);
    let (inner, colors) = (panel.shrink(PADDING), app.theme.colors);
    let digits = Digits::new(painter, fonts::bold(13.0), colors.text);
    for (row, (name, value)) in figures[figures.len() - count..].iter().enumerate() {
        let y = inner.top() + FIGURE * (row as f32 + 0.5);
        let left = inner.right() - digits.width(value);
        digits.paint(pos2(left, y), value);
        let at = (pos2(inner.left(), y), Align2::LEFT_CENTER);
        draw::line(
            painter,
            at,
            name,
            fonts::regular(12.0),
            colors.muted,
            left - inner.left() - 4.0,
        );
    }
}

/// Figures side by side, with no panel.
fn line_of_figures(painter: &Painter, line: Rect, figures: &[(String, String)], app: &App) {
    let colors = app.theme.colors;
    let digits = Digits::new(painter, fonts::bold(12.5), colors.text);
    let (mut shown, mut spare) = (Vec::new(), line.width());
    for (name, value) in figures.iter().rev() {
        let name = painter.layout_no_wrap(format!("{name} "), fonts::regular(12.0), colors.muted);
        let width = name.size().x + digits.width(value);
        if width + PADDING * shown.len() as f32 > spare {
            break;
        }
        spare -= width;
        shown.push((name, value, width));
    }
    let gap = spare / shown.len() as f32;
    let mut left = line.left_center() + vec2(gap / 2.0, 0.0);
    for (name, value, width) in shown.into_iter().rev() {
        digits.paint(left + vec2(name.size().x, 0.0), value);
        painter.galley(left - vec2(0.0, name.size().y / 2.0), name, colors.muted);
        left.x += width + gap;
    }
}

/// Draws a panel with its name, and returns the room under the name.
pub(super) fn captioned(painter: &Painter, panel: Rect, name: &str, app: &App) -> Rect {
    draw::panel(painter, panel, &app.theme);
    let padding = (panel.size().min_elem() * 0.08).min(PADDING).round();
    let is_narrow = panel.width() < 80.0;
    let anchor = if is_narrow { Align2::CENTER_TOP } else { Align2::LEFT_TOP };
    let at = anchor.pos_in_rect(&panel.shrink2(vec2(PADDING + 2.0, padding + 1.0)));
    caption(painter, (at, anchor), name, panel.width() - 2.0 * padding, app.theme.colors.muted);
    panel.shrink(padding).with_min_y(panel.top() + CAPTION - PADDING + padding)
}

/// A name in capitals, unless they would be cut short.
fn caption(painter: &Painter, at: (Pos2, Align2), name: &str, width: f32, color: Color32) {
    let capitals = painter.layout_no_wrap(name.to_uppercase(), fonts::bold(11.5), color);
    if capitals.size().x <= width {
        painter.galley(at.1.anchor_size(at.0, capitals.size()).min, capitals, color);
    } else {
        let is_close = capitals.size().x <= width * 1.04;
        let name = if is_close { capitals.text() } else { name };
        draw::line(painter, at, name, fonts::bold(11.5), color, width);
    }
}

/// The game's gauges in large type, as many as fit.
pub(super) fn gauges(painter: &Painter, panel: Rect, gauges: &[Gauge], app: &App) {
    if gauges.is_empty() {
        return;
    }
    draw::panel(painter, panel, &app.theme);
    let inner = panel.shrink(PADDING / 2.0);
    let most = (inner.size() / SMALLEST_GAUGE).floor().max(Vec2::splat(1.0));
    let cells = layout::grid(inner, gauges.len().min((most.x * most.y) as usize), vec2(2.0, 1.0));
    let cell = cells[0].size();
    // A roomy column reads down its left edge.
    let is_column = cell.x == inner.width() && (110.0..240.0).contains(&cell.x);
    let align = if is_column { Align::LEFT } else { Align::Center };
    let between_rows = if cell.y < inner.height() { 6.0 } else { 0.0 };
    let size = (cell.y - 18.0 - between_rows).min(cell.x / 3.6).clamp(13.0, 28.0).floor();
    let mut digits = Digits::new(painter, fonts::bold(size), app.theme.colors.text);
    for (each, cell) in gauges.iter().zip(cells) {
        gauge((cell, align), each, &mut digits, app);
    }
}

/// A title over a value, in `cell`. The value has the colour of `digits`, unless its tone has one.
pub(super) fn gauge(
    (cell, align): (Rect, Align),
    gauge: &Gauge,
    digits: &mut Digits<'_>,
    app: &App,
) {
    let (painter, colors, usual) = (digits.painter, app.theme.colors, digits.color);
    let (title_color, color) = match gauge.tone {
        Tone::Urgent => (colors.bad, colors.bad),
        Tone::OnAccent => (colors.on_accent, colors.on_accent),
        Tone::Combo(1..) => (colors.muted, colors.accent),
        Tone::Combo(_) => (colors.muted, colors.muted),
        Tone::Plain | Tone::Score(_) => (colors.muted, usual),
    };
    if gauge.tone == Tone::Urgent {
        painter.rect(cell, 10.0, colors.well, (2.0, colors.bad), StrokeKind::Middle);
    }
    let across = cell.x_range().shrink(if align == Align::Center { 1.0 } else { 7.0 });
    let (x, width, size) = (egui::lerp(across, align.to_factor()), across.span(), digits.font.size);
    let top = cell.center().y - (TITLE + size * 1.15).min(cell.height()) / 2.0;
    caption(painter, (pos2(x, top), Align2([align, Align::TOP])), &gauge.title, width, title_color);
    let (at, value) = (pos2(x, top + TITLE + size * 0.58), &gauge.value);
    let is_figure =
        value.chars().all(|c| c.is_ascii_digit() || c.is_ascii_punctuation() || c == '×');
    if let Some(taken) = is_figure.then(|| digits.width(value)).filter(|&taken| taken <= width) {
        digits.color = color;
        digits.paint(at - vec2(taken * align.to_factor(), 0.0), value);
        digits.color = usual;
    } else {
        let at = (at, Align2([align, Align::Center]));
        draw::line(painter, at, value, digits.font.clone(), color, width);
    }
}

/// The target at the board's top left, and a bar of the progress towards it.
pub(super) fn target(
    painter: &Painter,
    board: Rect,
    target: i64,
    (score, reached): (i64, bool),
    app: &App,
) {
    let colors = app.theme.colors;
    let label = app.tr_with("play.target", &[("target", &text::number(target))]);
    let (label, color) =
        if reached { (format!("{label}  ✓"), colors.good) } else { (label, colors.accent) };
    let at = (board.left_top() - vec2(0.0, TARGET_LINE * 0.62), Align2::LEFT_CENTER);
    let written =
        draw::line(painter, at, &label, fonts::bold(18.0), color, board.width().max(160.0));
    let track = Rect::from_x_y_ranges(written.right() + 14.0..=board.right(), written.y_range());
    if track.width() > 24.0 {
        let done = (score as f32 / target as f32).clamp(0.0, 1.0);
        stars::bar(painter, track, done, color, &app.theme);
    }
}

/// What stands in place of a board that must not be studied.
pub(super) fn cover(painter: &Painter, board: Rect, app: &App) {
    draw::panel(painter, board, &app.theme);
    let (words, color) = (app.tr("play.covered"), app.theme.colors.muted);
    let job = LayoutJob::simple(words, fonts::regular(14.0), color, board.width() - 2.0 * PADDING);
    let galley = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
    // The middle is left to a countdown.
    painter.galley(board.lerp_inside(vec2(0.5, 0.12)), galley, color);
}
