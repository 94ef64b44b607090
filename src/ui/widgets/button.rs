//! The button, and rows of buttons.

use egui::{
    Align2, Color32, FontId, Response, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, vec2,
};

use super::{focus_by_default, highlight, is_pointed, keys};
use crate::ui::fonts;
use crate::ui::screen::{self, Screen};
use crate::ui::stage::draw;
use crate::ui::theme::Theme;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Primary,
    Quiet,
    Tab,
}

/// A button. Show it with `ui.add` or `ui.add_enabled`.
#[must_use]
pub(crate) struct Button {
    label: String,
    key: Option<String>,
    kind: Kind,
    height: f32,
    /// The width that its row gives it.
    width: Option<f32>,
    wide: bool,
    enabled: bool,
    selected: bool,
    default: bool,
    focusable: bool,
}

impl Button {
    /// The height, in points, that a finger needs.
    pub const TOUCH: f32 = screen::TARGET;

    pub fn new(label: impl Into<String>) -> Button {
        Button {
            label: label.into(),
            key: None,
            kind: Kind::Plain,
            height: 40.0,
            width: None,
            wide: false,
            enabled: true,
            selected: false,
            default: false,
            focusable: true,
        }
    }

    /// The main action of its screen: it has the accent colour, and has the focus at first.
    pub fn primary(self) -> Button {
        Button { kind: Kind::Primary, default: true, ..self }
    }

    /// No fill until it is pointed at.
    pub fn quiet(self) -> Button {
        Button { kind: Kind::Quiet, ..self }
    }

    /// One of a row of tabs. On a small screen it is a chip, so that wrapped rows read as buttons.
    pub fn tab(self, selected: bool) -> Button {
        Button { kind: Kind::Tab, selected, ..self.small() }
    }

    /// For toolbars.
    pub fn small(self) -> Button {
        Button { height: 30.0, ..self }
    }

    /// Tall enough for a finger on any screen.
    pub fn for_touch(self) -> Button {
        Button { height: Button::TOUCH, ..self }
    }

    /// As wide as there is room.
    pub fn wide(self) -> Button {
        Button { wide: true, ..self }
    }

    /// Greyed and deaf unless `enabled`.
    pub fn enabled(self, enabled: bool) -> Button {
        Button { enabled, ..self }
    }

    /// Marks the tab or tool that is in use.
    pub fn selected(self, selected: bool) -> Button {
        Button { selected, ..self }
    }

    /// Shows the key that does the same. The scene listens for the key itself.
    pub fn key(self, key: impl Into<String>) -> Button {
        Button { key: Some(key.into()).filter(|key| !key.is_empty()), ..self }
    }

    /// Never takes the focus, for screens where Space and the arrows mean something else.
    pub fn mouse_only(self) -> Button {
        Button { focusable: false, ..self }
    }

    /// Shows the button and says whether it was pressed.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        ui.add(self).clicked()
    }

    /// The label's font, and the space at each side of it.
    fn lettering(&self, screen: Screen) -> (FontId, f32) {
        match (self.height < 36.0, screen.for_fingers) {
            (true, false) => (fonts::bold(13.0), 10.0),
            (true, true) => (fonts::bold(14.0), 10.0),
            (false, _) => (fonts::bold(15.0), 16.0),
        }
    }

    /// The room that the key's cap takes, if it is shown.
    fn cap_width(&self, ui: &Ui) -> f32 {
        let key = self.key.as_ref().filter(|_| Screen::of(ui.ctx()).keys);
        key.map_or(0.0, |key| keys::cap_width(ui.painter(), key) + 8.0)
    }

    /// The width at which its label fits.
    pub fn natural_width(&self, ui: &Ui) -> f32 {
        let screen = Screen::of(ui.ctx());
        let (font, padding) = self.lettering(screen);
        let text = ui.painter().layout_no_wrap(self.label.clone(), font, Color32::WHITE);
        text.size().x + self.cap_width(ui) + 2.0 * padding
    }
}

/// Buttons that share the whole width equally, in as few rows as their labels allow.
/// Returns the index of one that was pressed.
pub(crate) fn buttons(ui: &mut Ui, buttons: impl IntoIterator<Item = Button>) -> Option<usize> {
    let buttons: Vec<_> = buttons.into_iter().collect();
    let (room, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let widest =
        buttons.iter().map(|button| button.natural_width(ui)).fold(screen::TARGET, f32::max);
    let rows = buttons.len().div_ceil((((room + gap) / (widest + gap)) as usize).max(1));
    let (mut buttons, mut pressed) = (buttons.into_iter().enumerate(), None);
    for rows_left in (1..=rows).rev() {
        let count = buttons.len() / rows_left;
        let width = Some(((room + gap) / count as f32 - gap - 0.01).max(0.0));
        ui.horizontal(|ui| {
            for (index, button) in buttons.by_ref().take(count) {
                pressed = pressed.or(Button { width, ..button }.clicked(ui).then_some(index));
            }
        });
    }
    pressed
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        if !self.enabled {
            return ui.add_enabled(false, self.enabled(true));
        }
        let (colors, screen) = (Theme::of(ui.ctx()).colors, Screen::of(ui.ctx()));
        let ((font, padding), cap) = (self.lettering(screen), self.cap_width(ui));
        let (natural, height) = (self.natural_width(ui), screen.target(self.height));
        let own = if self.wide { ui.available_width() } else { natural.max(height) };
        let width = self.width.unwrap_or(own);
        let sense = if self.focusable { Sense::click() } else { Sense::CLICK };
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), sense);
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), &self.label));

        let lit = if self.focusable {
            highlight(ui, &response)
        } else {
            ui.ctx().animate_bool(response.id, is_pointed(&response))
        };
        if self.default && self.focusable && ui.is_enabled() {
            focus_by_default(&response);
        }
        let (rest, ink) = match self.kind {
            Kind::Primary => (colors.accent, colors.on_accent),
            _ if self.selected => {
                (colors.surface.lerp_to_gamma(colors.accent, 0.16), colors.accent)
            }
            Kind::Plain => (colors.raised, colors.text),
            Kind::Tab if screen.is_small() => (colors.surface, colors.muted),
            Kind::Quiet | Kind::Tab => {
                (Color32::TRANSPARENT, colors.muted.lerp_to_gamma(colors.text, lit))
            }
        };
        let fill = rest.lerp_to_gamma(colors.text, 0.09 * lit);
        // A tab looks no taller than it needs to, though a finger finds it in all its height.
        let spare = if self.kind == Kind::Tab && screen.for_fingers { 4.0 } else { 0.0 };
        let rect = rect.shrink2(vec2(0.0, spare));
        let rect = rect.shrink(if response.is_pointer_button_down_on() { 1.0 } else { 0.0 });
        let (painter, radius) = (ui.painter(), height / 4.0);
        painter.rect_filled(rect, radius, fill);
        // In a light theme a button is as pale as the ground.
        if self.kind == Kind::Plain && !Theme::of(ui.ctx()).dark {
            painter.rect_stroke(rect, radius, (1.5, colors.line), StrokeKind::Inside);
        }
        if self.focusable && screen.keys {
            let ring = if self.kind == Kind::Primary { colors.text } else { colors.accent };
            let ring = Stroke::new(2.0, ring.gamma_multiply(lit));
            painter.rect_stroke(rect, radius, ring, StrokeKind::Inside);
        }
        // The label is centred on the button if the key's cap leaves room, and otherwise beside it.
        let beside = rect.with_max_x(rect.right() - cap).shrink2(vec2(padding / 2.0, 0.0));
        let fits = natural + cap <= rect.width();
        let at = (if fits { rect.center() } else { beside.center() }, Align2::CENTER_CENTER);
        draw::line(painter, at, &self.label, font, ink, beside.width());
        if let Some(key) = self.key.as_ref().filter(|_| screen.keys) {
            keys::keycap(painter, rect.right_center() - vec2(cap - 12.0 + padding, 0.0), key, ink);
        }
        response
    }
}
