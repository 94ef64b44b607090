//! Where the doors go: a plain function of the room there is.

use egui::{Rect, vec2};

/// The least and the greatest height of a door that has the whole width.
const LYING: [f32; 2] = [92.0, 210.0];
/// The same for doors that stand side by side.
const STANDING: [f32; 2] = [170.0, 500.0];
const SMALL: f32 = 76.0;
/// The least width of a small door that has another beside it.
const NARROWEST_SMALL: f32 = 240.0;

/// The places of some `large` doors and then of the `small` ones under them. They go past the foot
/// of `room` only if it is too low for them.
pub(super) fn arrange(room: Rect, [large, small]: [usize; 2], gap: f32) -> Vec<Rect> {
    let are_standing = room.width() > room.height();
    let across = [
        if are_standing { large } else { 1 },
        small.min((room.width() / NARROWEST_SMALL) as usize),
    ]
    .map(|count| count.max(1));
    let [large_rows, small_rows] =
        [large.div_ceil(across[0]), small.div_ceil(across[1])].map(|rows| rows as f32);
    let spare = room.height() - small_rows * (SMALL + gap) - (large_rows - 1.0) * gap;
    let [least, most] = if are_standing { STANDING } else { LYING };
    let height = (spare / large_rows).floor().clamp(least, most);

    let (mut top, mut rects) =
        (room.top() + (spare - height * large_rows).max(0.0) / 3.0, Vec::new());
    for (count, across, height) in [(large, across[0], height), (small, across[1], SMALL)] {
        let step = vec2((room.width() + gap) / across as f32, height + gap);
        for index in 0..count {
            let place = step * vec2((index % across) as f32, (index / across) as f32);
            let corner = (egui::pos2(room.left(), top) + place).round();
            rects.push(Rect::from_min_size(corner, vec2((step.x - gap).floor(), height)));
        }
        top += step.y * count.div_ceil(across) as f32;
    }
    rects
}
