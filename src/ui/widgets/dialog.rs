//! Dialogs. Each fits the screen, and scrolls what does not fit in it.

use egui::{Frame, Id, Ui, vec2};

use super::scroll::{beside_bar, scroll_area};
use super::{Button, escape};
use crate::ui::screen::Screen;
use crate::ui::theme::Theme;

/// The width of a dialog's foot where it stands beside the body, and the gap between them.
const SIDE: f32 = 184.0;
const GAP: f32 = 18.0;

/// Shows `contents` over a dimmed scene, and tells them the most height that they may take.
fn modal<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui, f32) -> R) -> R {
    let colors = Theme::of(ui.ctx()).colors;
    let (margin, outside) = if Screen::of(ui.ctx()).is_small() { (16, 8.0) } else { (22, 12.0) };
    let around = 2.0 * (f32::from(margin) + outside);
    let room = ui.ctx().content_rect().size() - vec2(around, around);
    let frame = Frame::window(ui.style()).inner_margin(margin);
    let modal = egui::Modal::new(Id::unique(name)).frame(frame);
    let shown = modal.backdrop_color(colors.ground.gamma_multiply(0.72)).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x));
        contents(ui, room.y)
    });
    // egui centres it by its size in the frame before, which turning a phone changes.
    let (id, size) = (Id::unique((name, "size")), shown.response.rect.size());
    if ui.data(|data| data.get_temp(id)) != Some(size) {
        ui.data_mut(|data| data.insert_temp(id, size));
        ui.ctx().request_repaint();
    }
    shown.inner
}

/// Takes the height of `contents`, or else `height` and scrolls them.
fn up_to<R>(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut area = scroll_area(ui).auto_shrink([false, true]);
    if !ui.memory(|memory| memory.areas().visible_last_frame(&ui.layer_id())) {
        area = area.vertical_scroll_offset(0.0);
    }
    beside_bar(ui, name, area.min_scrolled_height(height).max_height(height), contents)
}

/// A dialog `width` points wide over a dimmed scene, which takes no input meanwhile.
/// Call [`escape`] to learn whether it should close.
pub(crate) fn dialog<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    modal(ui, name, width, |ui, height| up_to(ui, "body", height, contents))
}

/// A part of a [`dialog_with_foot`].
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Body,
    Foot,
}

/// A [`dialog`] whose foot stays in view while its body scrolls: under the body, or beside it on a
/// short screen. `show` is called for each part in turn.
pub(crate) fn dialog_with_foot(
    ui: &Ui,
    name: &str,
    width: f32,
    mut show: impl FnMut(&mut Ui, Part),
) {
    let screen = Screen::of(ui.ctx());
    if screen.short && ui.ctx().content_rect().aspect_ratio() > 1.0 {
        return modal(ui, name, width + SIDE, |ui, height| {
            let body = ui.available_width() - SIDE - GAP;
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (name, width, part) in [("body", body, Part::Body), ("foot", SIDE, Part::Foot)]
                {
                    ui.vertical(|ui| {
                        ui.reset_style();
                        ui.set_width(width);
                        up_to(ui, name, height, |ui| show(ui, part));
                    });
                }
            });
        });
    }
    modal(ui, name, width, |ui, height| {
        // The foot comes last, so the body leaves it the room that it took in the frame before.
        let id = Id::unique((name, "foot"));
        let before: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        up_to(ui, "body", height - before, |ui| show(ui, Part::Body));
        let top = ui.min_rect().bottom();
        ui.separator();
        ui.scope(|ui| show(ui, Part::Foot));
        let taken = ui.min_rect().bottom() - top;
        if (taken - before).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, taken));
            ui.ctx().request_repaint();
        }
    });
}

/// A dialog of buttons under a title, of which the first is the main one. Returns the index of one
/// that was pressed.
pub(crate) fn menu(ui: &Ui, title: &str, buttons: Vec<Button>) -> Option<usize> {
    let columns = if Screen::of(ui.ctx()).short { 2 } else { 1 };
    let (mut buttons, mut pressed) = (buttons.into_iter().enumerate(), None);
    dialog(ui, "menu", 60.0 + 200.0 * columns as f32, |ui| {
        super::title(ui, title);
        ui.add_space(4.0);
        while buttons.len() > 0 {
            ui.columns(columns.min(buttons.len()), |uis| {
                for (ui, (index, button)) in uis.iter_mut().zip(&mut buttons) {
                    if (if index == 0 { button.primary() } else { button }).wide().clicked(ui) {
                        pressed = Some(index);
                    }
                }
            });
        }
    });
    pressed
}

/// Asks before something that has a `cost`. The safe answer has the focus, and Escape gives it.
/// Returns whether to go ahead, once that is answered.
pub(crate) fn question(ui: &Ui, [title, cost]: [&str; 2], [safe, go]: [Button; 2]) -> Option<bool> {
    let mut answer = escape(ui).then_some(false);
    dialog(ui, "question", 320.0, |ui| {
        super::title(ui, title);
        super::note(ui, cost);
        ui.add_space(4.0);
        for (button, goes) in [(safe.primary(), false), (go, true)] {
            if button.wide().clicked(ui) {
                answer = Some(goes);
            }
        }
    });
    answer
}
