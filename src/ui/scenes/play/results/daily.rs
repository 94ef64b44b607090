//! The pictures of a daily game: its week of check marks, and its story in squares.

use std::time::Duration;

use chrono::Datelike;
use egui::{Align2, Color32, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::daily::Square;
use crate::store::Recap;
use crate::ui::app::App;
use crate::ui::{fonts, widgets};

/// The time that the day's check mark takes to appear.
const POP: Duration = Duration::from_millis(450);
/// The time from one square's appearing to the next one's.
const BEAT: Duration = Duration::from_millis(30);

/// Good news, on a line of its own.
pub(super) fn praise(ui: &mut Ui, words: String, app: &App) {
    ui.label(RichText::new(words).font(fonts::bold(15.0)).color(app.theme.colors.good));
}

/// Says so if a game was late or assisted.
pub(super) fn caveat(ui: &mut Ui, recap: &Recap, app: &App) {
    let key = match (recap.standing.assisted, recap.standing.check_mark) {
        _ if recap.is_late => "daily.no_mark_late",
        (true, false) => "daily.no_mark_assisted",
        (true, true) => "play.assisted",
        (false, _) => return,
    };
    widgets::note(ui, &app.tr(key));
}

/// The size, from 0 to about 1, of something that began to pop up `age` seconds ago.
fn grown(ui: &Ui, age: f32, app: &App) -> f32 {
    let share = age / POP.as_secs_f32();
    if share >= 1.0 || app.settings().reduced_motion {
        return 1.0;
    }
    ui.ctx().request_repaint();
    egui::emath::easing::back_out(share.max(0.0))
}

fn check_mark(painter: &Painter, center: Pos2, radius: f32, app: &App) {
    let colors = app.theme.colors;
    painter.circle_filled(center, radius, colors.good);
    let tick = [vec2(-0.45, 0.02), vec2(-0.13, 0.34), vec2(0.46, -0.3)];
    let tick = tick.map(|point| center + point * radius).to_vec();
    painter.add(Shape::line(tick, Stroke::new(radius * 0.2, colors.ground)));
}

/// The week's check marks, into which the game's own pops. They have been on show for `age`.
pub(super) fn week(ui: &mut Ui, recap: &Recap, age: Duration, app: &App) {
    let pitch = (ui.available_width() / 7.0).min(46.0);
    let (room, _) = ui.allocate_exact_size(vec2(7.0 * pitch, pitch + 22.0), Sense::hover());
    let (painter, colors) = (ui.painter(), app.theme.colors);
    for (index, &(date, has_mark)) in recap.week.iter().enumerate() {
        let center = room.min + vec2((index as f32 + 0.5) * pitch, pitch / 2.0 + 3.0);
        let (is_own, radius) = (date == recap.goal.date, pitch * 0.33);
        painter.circle_stroke(center, radius - 1.0, Stroke::new(1.5, colors.line));
        if has_mark {
            let size = if is_own { 1.4 * grown(ui, age.as_secs_f32() - 0.2, app) } else { 1.0 };
            check_mark(painter, center, radius * size, app);
        }
        let (at, name) = (center + vec2(0.0, pitch / 2.0 + 3.0), date.weekday());
        let ink = if is_own { colors.text } else { colors.muted };
        painter.text(at, Align2::CENTER_TOP, app.text.weekday_name(name), fonts::bold(11.5), ink);
    }
}

/// A square's colour is that of its emoji, whatever the theme.
fn color(square: Square, app: &App) -> Color32 {
    match square.emoji() {
        '🟩' => Color32::from_rgb(0x6c, 0xc0, 0x5e),
        '🟨' => Color32::from_rgb(0xf5, 0xcf, 0x4b),
        '🟧' => Color32::from_rgb(0xf7, 0x99, 0x35),
        '🟥' => Color32::from_rgb(0xf0, 0x5f, 0x5f),
        _ => app.theme.colors.line,
    }
}

/// Each kind of square has a sign too, so that none is told by its colour alone.
fn paint_square(painter: &Painter, rect: Rect, square: Square, app: &App) {
    let (center, side, ink) = (rect.center(), rect.width(), Color32::from_gray(24));
    if square == Square::Target {
        let rings = [color(Square::Combo(4), app), Color32::WHITE].into_iter().cycle();
        for (radius, color) in [0.54, 0.36, 0.19].into_iter().zip(rings) {
            painter.circle_filled(center, side * radius, color);
        }
        return;
    }
    painter.rect_filled(rect, side * 0.2, color(square, app));
    let sign = match square {
        Square::Combo(combo @ 1..) => combo.to_string(),
        Square::NearMiss => "!".to_owned(),
        Square::Kept => "✓".to_owned(),
        _ => return,
    };
    // A size that changed in every frame would have its glyphs drawn anew each time.
    if side > 16.0 {
        painter.text(center, Align2::CENTER_CENTER, sign, fonts::bold(12.5), ink);
    }
}

/// The squares of the share text, which pop up one by one, and what they mean.
pub(super) fn story(ui: &mut Ui, recap: &Recap, age: Duration, app: &App) {
    let story = &recap.story;
    let Some(columns) = story.rows().next().map(<[_]>::len) else { return };
    let most = if app.screen().short || story.rows().len() > 2 { 24.0 } else { 30.0 };
    let pitch = (ui.available_width() / columns as f32).min(most).floor();
    let size = vec2(columns as f32, story.rows().len() as f32) * pitch;
    ui.add_space(8.0);
    let (room, _) = ui.allocate_exact_size(size, Sense::hover());
    for (index, &square) in story.rows().flatten().enumerate() {
        let place = vec2((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let grown = grown(ui, age.as_secs_f32() - BEAT.as_secs_f32() * index as f32, app);
        let size = Vec2::splat((pitch - 3.0) * grown);
        let rect = Rect::from_center_size(room.min + place * pitch, size);
        paint_square(ui.painter(), rect, square, app);
    }
    ui.add_space(2.0);
    let key = if recap.is_puzzle() { "daily.puzzle_legend" } else { "daily.legend" };
    let legend = RichText::new(app.tr_with(key, &[("moves", &story.stretch)]));
    ui.label(legend.font(fonts::regular(12.0)).color(app.theme.colors.muted));
}
