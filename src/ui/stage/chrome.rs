//! The frame of a game's screen: its title bar, its rows of buttons, and its banner of advice.

use std::fmt::Debug;
use std::hash::Hash;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Layout, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use super::Arrangement;
use super::icons::Icon;
use super::layout::{Form, Strips};
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::stage::draw;
use crate::ui::widgets::{Button, Explain};

/// Draws a title, a line under it, and buttons from the right. A small screen shows a button's icon,
/// if it has one, in place of its label. Returns each button's place, and whether it was pressed.
pub(crate) fn bar(
    ui: &mut Ui,
    strips: &Strips,
    words: (&str, &str),
    buttons: &[(String, Option<Icon>)],
    app: &App,
) -> Vec<(Rect, bool)> {
    let (room, colors) = (strips.bar, app.theme.colors);
    let mut bar =
        ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center)));
    bar.spacing_mut().item_spacing.x = 2.0;
    let show = |(label, icon): &(String, Option<Icon>)| {
        let Some(icon) = icon.filter(|_| strips.form != Form::Roomy) else {
            return bar.add(Button::new(label).small().quiet().mouse_only());
        };
        let (button, is_main) = (Button::new("").for_touch().mouse_only(), icon == Icon::Pause);
        let response = bar.add(if is_main { button } else { button.quiet() });
        let color = if is_main { colors.text } else { colors.muted };
        icon.paint(bar.painter(), response.rect.center(), 10.0, color);
        response.explained(label)
    };
    let shown: Vec<_> = buttons.iter().map(show).map(|it| (it.rect, it.clicked())).collect();

    let width = strips.title_width(shown.last().map_or(0.0, |(it, _)| room.right() - it.left()));
    heading(ui.painter(), room.with_max_x(room.left() + width), words, app);
    shown
}

/// A title over a line, in smaller type if that needs two rows.
fn heading(painter: &Painter, room: Rect, (title, line): (&str, &str), app: &App) {
    let (colors, width) = (app.theme.colors, room.width());
    let lay_out =
        |size| draw::elided(painter, line, fonts::regular(size), colors.muted, (width, 2));
    let whole = lay_out(12.5);
    let (line, size, lift) = match whole.rows.len() {
        _ if line.is_empty() => (whole, 19.0, 0.0),
        1 => (whole, 19.0, 8.0),
        _ => (lay_out(11.0), 16.0, 14.0),
    };
    let at = room.left_center() + vec2(4.0, -lift);
    draw::line(painter, (at, Align2::LEFT_CENTER), title, fonts::bold(size), colors.text, width);
    painter.galley(at + vec2(0.0, size * 0.6), line, colors.muted);
}

/// Shows a button as wide as `room`, which never takes the keys from the game, and says whether it
/// was pressed. It is known from frame to frame by its `name`.
pub(crate) fn button(ui: &mut Ui, room: Rect, name: impl Hash + Debug, button: Button) -> bool {
    let builder = UiBuilder::new().id_salt(name).max_rect(room).layout(Layout::default());
    button.wide().mouse_only().clicked(&mut ui.new_child(builder))
}

/// Advice in a pill, where `view` has room for it, on as many lines as fit there.
pub(crate) fn banner(painter: &Painter, view: &Arrangement, text: &str, app: &App) {
    banner_beside(painter, view, text, 0.0, app);
}

/// The same with room at its left for a `picture` of that width, whose middle it returns.
pub(crate) fn banner_beside(
    painter: &Painter,
    view: &Arrangement,
    text: &str,
    picture: f32,
    app: &App,
) -> Pos2 {
    let (room, colors, indent) = (view.notice, app.theme.colors, picture * 1.3);
    let lay_out = |size: f32| {
        let width = room.width() - 24.0 - indent;
        let mut job = LayoutJob::simple(text.into(), fonts::bold(size), colors.text, width);
        let rows = (room.height() - 8.0) / (size * 1.22);
        (job.halign, job.wrap.max_rows) = (Align::Center, rows.max(1.0) as usize);
        painter.layout_job(job)
    };
    // Smaller type is better than a last word on a row of its own.
    let large = lay_out(14.5);
    let smaller = (large.elided || large.rows.len() > 1).then(|| lay_out(13.0));
    let whole = [Some(large), smaller].into_iter().flatten().filter(|galley| !galley.elided);
    let galley = whole.min_by_key(|galley| galley.rows.len()).unwrap_or_else(|| lay_out(11.5));
    let size = (galley.size() + vec2(24.0 + indent, 13.0)).max(Vec2::splat(picture + 8.0));
    let pill = Rect::from_center_size(room.center(), size.min(room.size()));
    // It hides a panel wholly, and a board as little as it can.
    let panels = [view.hold, view.previews, Some(view.gauges), Some(view.score)];
    let panel = panels.contains(&Some(room)).then_some(room);
    let opacity = if pill.intersects(view.layout.board) { 0.6 } else { 1.0 };
    let fill = colors.surface.lerp_to_gamma(colors.accent, 0.12).gamma_multiply(opacity);
    let edge = Stroke::new(1.5, colors.accent);
    painter.rect(panel.unwrap_or(pill), 12.0, fill, edge, StrokeKind::Inside);
    painter.galley(pill.center() + vec2(indent, -galley.size().y) / 2.0, galley, colors.text);
    pill.left_center() + vec2(10.0 + picture / 2.0, 0.0)
}
