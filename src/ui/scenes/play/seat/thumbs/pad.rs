//! The buttons on the screen that steer a falling piece. Each finger holds one down.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, TouchId, TouchPhase, Vec2};
use web_time::Instant;

use crate::ui::app::App;
use crate::ui::input::touches::Touch;
use crate::ui::stage::draw;
use crate::ui::stage::icons::Icon;
use crate::ui::stage::layout::{self, INSET};
use crate::ui::stage::live::{HeldKey, Source};
use crate::ui::{fonts, input};
use crate::variant::Variant;
use crate::variant::rules::Key;

/// The two rows of the left thumb, and those of the right.
const ROWS: [[&[Key]; 2]; 2] = [
    [&[Key::Left, Key::Right], &[Key::Down]],
    [&[Key::Anticlockwise, Key::Half, Key::Clockwise], &[Key::Hold, Key::HardDrop]],
];

/// A thumb may slide from one of these to another. It cannot slide onto a drop.
const SLIDING: [Key; 3] = [Key::Left, Key::Right, Key::Down];

/// The place of each key that `variant` has a use for, in the room of the two `hands`.
pub(super) fn keys(hands: [Rect; 2], variant: &Variant) -> Vec<(Key, Rect)> {
    let mut keys = Vec::new();
    for (hand, rows) in hands.into_iter().zip(ROWS) {
        let allowed = |row: &[Key]| -> Vec<Key> {
            row.iter().copied().filter(|&key| super::allows(variant, key)).collect()
        };
        let rows: Vec<_> = rows.into_iter().map(allowed).filter(|row| !row.is_empty()).collect();
        let (upper, lower) = hand.split_top_bottom_at_fraction(1.0 / rows.len().max(1) as f32);
        for (row, room) in rows.into_iter().zip([upper, lower]) {
            keys.extend(row.iter().copied().zip(layout::across(room, row.len())));
        }
    }
    keys
}

/// Each finger that is on a key, and since when.
#[derive(Default)]
pub(super) struct Pad(Vec<(TouchId, Key, Instant)>);

impl Pad {
    /// The releases and presses that `touch` makes among `keys`.
    pub fn follow(
        &mut self,
        touch: Touch,
        keys: &[(Key, Rect)],
        now: Instant,
    ) -> Vec<(Key, input::Stroke)> {
        let old = self.0.iter().find(|it| it.0 == touch.finger).map(|&(_, key, _)| key);
        let under = keys.iter().find(|(_, rect)| rect.contains(touch.at)).map(|&(key, _)| key);
        let slides = |key: Option<Key>| key.is_some_and(|key| SLIDING.contains(&key));
        let new = match touch.phase {
            TouchPhase::Start => under,
            TouchPhase::Move if slides(old) && slides(under) && under != old => under,
            TouchPhase::Move => return Vec::new(),
            TouchPhase::End | TouchPhase::Cancel => None,
        };
        self.0.retain(|it| it.0 != touch.finger);
        self.0.extend(new.map(|key| (touch.finger, key, now)));
        let strokes = [(old, input::Stroke::Up), (new, input::Stroke::Down)];
        strokes.into_iter().filter_map(|(key, stroke)| Some((key?, stroke))).collect()
    }

    pub fn held(&self, now: Instant) -> impl Iterator<Item = HeldKey> {
        self.0.iter().map(move |&(finger, key, since)| HeldKey {
            source: Source::Finger(finger),
            key,
            time: now.saturating_duration_since(since),
        })
    }

    pub fn paint(&self, painter: &Painter, keys: &[(Key, Rect)], app: &App) {
        for &(key, rect) in keys {
            paint_key(painter, rect.shrink(INSET), key, self.0.iter().any(|it| it.1 == key), app);
        }
    }
}

/// Draws the button of one key.
pub(crate) fn paint_key(painter: &Painter, rect: Rect, key: Key, is_down: bool, app: &App) {
    let colors = app.theme.colors;
    let (fill, ink) = match key {
        _ if is_down => (colors.accent, colors.on_accent),
        Key::HardDrop => (colors.raised.lerp_to_gamma(colors.accent, 0.14), colors.accent),
        _ => (colors.raised, colors.text),
    };
    let radius = (rect.height() / 3.0).min(14.0);
    painter.rect(rect, radius, fill, Stroke::new(1.0, colors.line), StrokeKind::Inside);
    let icon =
        |icon: Icon| icon.paint(painter, rect.center(), (rect.height() / 4.2).min(14.0), ink);
    let label = |label: &str| {
        let at = (rect.center(), Align2::CENTER_CENTER);
        draw::line(
            painter,
            at,
            label,
            fonts::bold((rect.height() / 2.3).floor().min(15.0)),
            ink,
            rect.width() - 6.0,
        );
    };
    match key {
        Key::Left => icon(Icon::Arrow(Vec2::LEFT)),
        Key::Right => icon(Icon::Arrow(Vec2::RIGHT)),
        Key::Down => icon(Icon::Arrow(Vec2::DOWN)),
        Key::Floor => label("↓↓"),
        Key::HardDrop => icon(Icon::Drop),
        Key::Clockwise => icon(Icon::Turn(1.0)),
        Key::Anticlockwise => icon(Icon::Turn(-1.0)),
        Key::Half => label("180°"),
        Key::Hold => label(&app.tr("action.hold")),
    }
}
