//! The widgets that every scene is built from. egui's own widgets follow the theme too.
//!
//! Mouse and keyboard share one highlight: the arrow keys move egui's focus, and so does
//! pointing at a widget. Each widget takes its size, and whether it shows keys, from the [`Screen`].

mod button;
mod dialog;
mod keys;
mod page;
mod presses;
mod rows;
mod scroll;
pub(crate) mod stars;
pub(crate) mod stroke;
pub(crate) mod toasts;
mod tooltip;

use egui::{Event, Margin, Response, RichText, TextEdit, Ui};

pub(crate) use button::{Button, buttons};
pub(crate) use dialog::{Part, dialog, dialog_with_foot, menu, question};
pub(crate) use keys::{KeyHint, hints, keycap};
pub(crate) use page::{card, column_page, frame, page};
pub(crate) use presses::{enter, escape, presses};
pub(crate) use rows::{choice, rail, row, slider, toggle};
pub(crate) use scroll::{scroll, scroll_area};
pub(crate) use tooltip::Explain;

use super::app::App;
use super::fonts;
use super::screen::Screen;
use super::theme::Theme;

/// Gives a widget the focus if nothing has it, so that Enter and the arrows work at once.
pub(crate) fn focus_by_default(response: &Response) {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        response.ctx.request_repaint();
    }
}

/// Gives a custom widget the focus on hover, and returns the strength of its highlight, from 0 to 1.
pub(crate) fn highlight(ui: &Ui, response: &Response) -> f32 {
    let screen = Screen::of(ui.ctx());
    let is_pointed = is_pointed(response);
    let is_reached = is_pointed && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    if is_reached && !screen.touch && !ui.ctx().text_edit_focused() {
        response.request_focus();
    } else if response.gained_focus() && !is_pointed && screen.keys {
        response.scroll_to_me(None);
    }
    if is_pointed {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    let is_focused = ui.memory(|memory| memory.has_focus(response.id));
    ui.ctx().animate_bool(response.id, if screen.keys { is_focused } else { is_pointed })
}

/// Whether the mouse is over a widget, or a finger is pressing it and not scrolling.
pub(crate) fn is_pointed(response: &Response) -> bool {
    match Screen::of(&response.ctx).touch {
        true => response.is_pointer_button_down_on(),
        false => response.hovered(),
    }
}

/// A field for one line of text, as wide as there is room.
pub(crate) fn text_field<'a>(ui: &Ui, text: &'a mut String) -> TextEdit<'a> {
    let margin = Margin::symmetric(8, if Screen::of(ui.ctx()).for_fingers { 13 } else { 7 });
    TextEdit::singleline(text).margin(margin).desired_width(f32::INFINITY)
}

/// Steps through `count` tabs by Page Up and Page Down. Says whether one was pressed.
pub(crate) fn step_tabs(ui: &Ui, chosen: &mut usize, count: usize) -> bool {
    let step = presses(ui, egui::Key::PageUp, egui::Key::PageDown);
    *chosen = (*chosen as i32 + step).rem_euclid(count.max(1) as i32) as usize;
    if step != 0 {
        // The new tab's first widget takes the focus in this very frame, so no key is lost.
        ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }
    step != 0
}

/// A row of tabs, which Page Up and Page Down also step through. Says whether the tab changed.
pub(crate) fn tabs(ui: &mut Ui, chosen: &mut usize, names: &[String]) -> bool {
    let before = *chosen;
    step_tabs(ui, chosen, names.len());
    ui.horizontal_wrapped(|ui| {
        let gap = if Screen::of(ui.ctx()).for_fingers { 0.0 } else { 4.0 };
        ui.spacing_mut().item_spacing = egui::vec2(4.0, gap);
        for (index, name) in names.iter().enumerate() {
            if Button::new(name).tab(index == *chosen).clicked(ui) {
                *chosen = index;
            }
        }
    });
    if *chosen != before {
        ui.ctx().request_repaint();
    }
    *chosen != before
}

/// The Back button. Says whether it was pressed.
pub(crate) fn back(ui: &mut Ui, app: &App) -> bool {
    let button = Button::new(app.tr("back")).key("Esc").mouse_only();
    if app.screen().for_fingers { button.small() } else { button.quiet() }.clicked(ui)
}

/// Puts text on the clipboard, and says so.
pub(crate) fn copy(ui: &Ui, text: String, app: &mut App) {
    ui.ctx().copy_text(text);
    app.toast(app.tr("copied"));
}

/// The text that was pasted in this frame, if any was.
pub(crate) fn pasted(ui: &Ui) -> Option<String> {
    let pasted = |event: &Event| match event {
        Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(pasted))
}

/// A scene's or a dialog's title.
pub(crate) fn title(ui: &mut Ui, text: &str) -> Response {
    let size = if Screen::of(ui.ctx()).is_small() { 22.0 } else { 26.0 };
    ui.label(RichText::new(text).font(fonts::bold(size)))
}

/// The small capitals above a group of things.
pub(crate) fn section(ui: &mut Ui, text: &str) -> Response {
    let color = Theme::of(ui.ctx()).colors.muted;
    let text = RichText::new(text.to_uppercase()).font(fonts::bold(12.0));
    ui.label(text.extra_letter_spacing(1.0).color(color))
}

/// Secondary text.
pub(crate) fn note(ui: &mut Ui, text: &str) -> Response {
    let color = Theme::of(ui.ctx()).colors.muted;
    ui.label(RichText::new(text).font(fonts::regular(14.0)).color(color))
}

/// A figure under its name.
pub(crate) fn figure(ui: &mut Ui, name: &str, value: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        section(ui, name);
        ui.label(RichText::new(value).font(fonts::bold(21.0)));
    });
}

/// Names and values in even rows, each under its name in the middle of a column.
pub(crate) fn figures(ui: &mut Ui, figures: &[(String, String)]) {
    let fitting = ((ui.available_width() / 92.0) as usize).clamp(2, 4);
    let count = figures.len().div_ceil(figures.len().div_ceil(fitting).max(1));
    for row in figures.chunks(count.max(1)) {
        ui.columns(row.len(), |columns| {
            for (ui, (name, value)) in columns.iter_mut().zip(row) {
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(value).font(fonts::bold(21.0)));
                    let color = Theme::of(ui.ctx()).colors.muted;
                    ui.label(RichText::new(name).font(fonts::regular(12.5)).color(color));
                });
            }
        });
    }
}

/// A compiler-style message, in a fixed-width face so that its markers line up. On a narrow screen
/// its lines wrap, since most of each would be out of sight.
pub(crate) fn report(ui: &mut Ui, text: &str, max_height: f32) {
    let colors = Theme::of(ui.ctx()).colors;
    egui::Frame::new().fill(colors.well).corner_radius(8).inner_margin(10).show(ui, |ui| {
        let wraps = Screen::of(ui.ctx()).narrow;
        let text = egui::Label::new(RichText::new(text.trim_end()).monospace());
        let area = scroll_area(ui).hscroll(!wraps).max_height(max_height);
        area.auto_shrink([false, true])
            .show(ui, |ui| ui.add(if wraps { text.wrap() } else { text.extend() }));
    });
}
