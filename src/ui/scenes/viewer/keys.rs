//! The row of keys that light up as a falling game's replay presses them.

use std::time::Duration;

use egui::{Painter, Rect, vec2};

use crate::game::Move;
use crate::replay::Playback;
use crate::ui::app::App;
use crate::ui::scenes::play::{allows, paint_key};
use crate::ui::stage::layout;
use crate::variant::Variant;
use crate::variant::rules::Key;

pub(super) const HEIGHT: f32 = 28.0;
const WIDEST_KEY: f32 = 52.0;
/// A press stays lit for at least this long, so that the quickest can be seen.
const GLOW: Duration = Duration::from_millis(80);
/// How many moves back a key that is still down is looked for.
const MEMORY: usize = 512;

const ORDER: [Key; 9] = [
    Key::Hold,
    Key::Anticlockwise,
    Key::Half,
    Key::Clockwise,
    Key::Left,
    Key::Down,
    Key::Right,
    Key::Floor,
    Key::HardDrop,
];

/// The keys that are down, or have only just been.
pub(super) fn lit(playback: &Playback) -> Vec<Key> {
    let is_lit = |&key: &Key| {
        let mut is_released = false;
        let latest = playback.recent().take(MEMORY).find_map(|(input, ago)| {
            is_released |= input == Move::Release(key) || input == Move::Tap(key);
            (input == Move::Press(key) || input == Move::Tap(key)).then_some(ago)
        });
        latest.is_some_and(|ago| !is_released || ago < GLOW)
    };
    ORDER.into_iter().filter(is_lit).collect()
}

/// Draws the keys that `variant` has a use for, in the middle of `room`.
pub(super) fn paint(painter: &Painter, room: Rect, variant: &Variant, lit: &[Key], app: &App) {
    let keys = Vec::from_iter(ORDER.into_iter().filter(|&key| allows(variant, key)));
    let size = vec2(room.width().min(keys.len() as f32 * WIDEST_KEY), room.height());
    let rooms = layout::across(Rect::from_center_size(room.center(), size), keys.len());
    for (key, room) in keys.into_iter().zip(rooms) {
        paint_key(painter, room.shrink2(vec2(2.0, 0.0)), key, lit.contains(&key), app);
    }
}
