//! Containers: the frame of a whole scene, and a card.

use egui::{Align, Align2, Frame, Layout, Rect, Stroke, Ui, UiBuilder, vec2};

use super::{KeyHint, back, escape, keys};
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::screen::Screen;
use crate::ui::stage::draw;
use crate::ui::theme::Theme;

const WIDEST: f32 = 1040.0;
const WIDEST_COLUMN: f32 = 520.0;

/// The header, the body and the footer of a page that fills `ui`.
pub(crate) fn frame(ui: &Ui) -> [Rect; 3] {
    let (room, screen) = (ui.max_rect(), Screen::of(ui.ctx()));
    let (margin, header) = if screen.is_small() { (12.0, 56.0) } else { (24.0, 68.0) };
    let footer = if screen.keys { 40.0 } else { margin / 2.0 };
    let width = (room.width() - 2.0 * margin).min(WIDEST);
    let column = Rect::from_center_size(room.center(), vec2(width, room.height()));
    let (header, rest) = column.split_top_bottom_at_y(column.top() + header);
    let (body, footer) = rest.split_top_bottom_at_y(column.bottom() - footer);
    [header, body, footer]
}

/// A scene with a title, a Back button, key hints at its foot, and `body` between them.
/// Returns whether the player asked to go back.
pub(crate) fn page(
    ui: &mut Ui,
    app: &mut App,
    title: &str,
    hints: &[KeyHint],
    body: impl FnOnce(&mut Ui, &mut App),
) -> bool {
    let ([header, middle, footer], screen) = (frame(ui), app.screen());
    // A phone has its Back at the left.
    let side = if screen.for_fingers { Layout::left_to_right } else { Layout::right_to_left };
    let mut bar = ui.new_child(UiBuilder::new().max_rect(header).layout(side(Align::Center)));
    bar.spacing_mut().item_spacing.x = 12.0;
    let is_pressed = back(&mut bar, app);
    let room = bar.available_rect_before_wrap();
    let font = fonts::bold(if screen.is_small() { 22.0 } else { 26.0 });
    let at = (room.left_center(), Align2::LEFT_CENTER);
    draw::line(ui.painter(), at, title, font, app.theme.colors.text, room.width());
    keys::hints(ui.painter(), footer, hints);
    body(&mut ui.new_child(UiBuilder::new().id_salt("body").max_rect(middle)), app);
    // Escape is left for a dialog that is open.
    is_pressed || ui.memory(|memory| memory.top_modal_layer().is_none()) && escape(ui)
}

/// A panel as wide as there is room, around `contents`.
pub(crate) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let colors = Theme::of(ui.ctx()).colors;
    let edge = Stroke::new(1.0, colors.line.gamma_multiply(0.7));
    let margin = if Screen::of(ui.ctx()).is_small() { 10 } else { 14 };
    let frame = Frame::new().fill(colors.surface).stroke(edge).corner_radius(12);
    let fill = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.inner_margin(margin).show(ui, fill).inner
}

/// A [`page`] that is one scrolling column.
pub(crate) fn column_page(
    ui: &mut Ui,
    app: &mut App,
    title: &str,
    body: impl FnOnce(&mut Ui, &mut App),
) -> bool {
    page(ui, app, title, &[], |ui, app| {
        let room = ui.max_rect();
        let room = room.shrink2(vec2((room.width() - WIDEST_COLUMN).max(0.0) / 2.0, 0.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        super::scroll(&mut ui, "column", |ui| body(ui, app));
    })
}
