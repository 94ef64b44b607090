//! A board between two columns of panels, for a screen that is wider than it is tall.

use egui::{Align2, Rect, vec2};

use super::{
    CORNER, Form, GAP, Layout, SCORE, Strips, TARGET_LINE, buttons, cut_bottom, cut_top, rows,
    slots,
};
use crate::ui::screen::TARGET;
use crate::ui::stage::arrangement::{Arrangement, CAPTION, FIGURE, Needs, PADDING};

/// The columns of a roomy screen are at least this tall, if there is room, however short the board.
const SHORTEST_COLUMN: f32 = 350.0;
const SHORTEST_SLOT: f32 = 100.0;
/// A column that has a thumb's buttons beside it, and not under it, is at least this wide.
const NARROWEST_COLUMN: f32 = 124.0;
/// A scoreboard over a narrow board is at least this wide.
const NARROWEST_SCORE: f32 = 340.0;

pub(in crate::ui::stage) fn arrange(strips: &Strips, needs: &Needs, scale: f32) -> Arrangement {
    let (is_short, room) = (strips.form == Form::Short, strips.stage);
    let (gap, gauge) = if is_short { (GAP, 46.0) } else { (12.0, 54.0) };
    // A short screen has no room over the board, and has the score alone at the head of a column.
    let featured = if is_short { needs.featured().min(1) } else { needs.featured() };
    let score = if featured > 0 {
        (room.height() * if is_short { 0.18 } else { 0.15 }).clamp(SCORE[0], SCORE[1]).round()
    } else {
        0.0
    };

    let least = if is_short || needs.has_pad { CORNER } else { 104.0 };
    let narrowest = (room.width() * 0.165).min(170.0).max(least);
    let mut middle = room.shrink2(vec2(narrowest + gap, 0.0));
    cut_top(&mut middle, if is_short { 0.0 } else { score }, 0.0);
    let layout = Layout::fit(middle, needs, scale);
    let mut view = Arrangement { featured, ..Arrangement::of_board(layout, needs) };
    let mut between = layout.board;
    if featured > 0 && !is_short {
        let above = 6.0 + if needs.has_target { TARGET_LINE } else { 0.0 };
        let size = vec2(between.width().max(NARROWEST_SCORE.min(middle.width() - 8.0)), score);
        view.score =
            Align2::CENTER_BOTTOM.anchor_size(between.center_top() - vec2(0.0, above), size);
        between = between.union(view.score);
    }
    let mut sides = sides(strips, room, between, gap + 4.0);
    let widest = if is_short || !needs.is_falling { 220.0 } else { 180.0 };
    let mut width = layout.board.width().clamp(140.0, widest);
    if needs.has_pad {
        let (hands, beside) = hands(&mut sides, room);
        (view.hands, width) = (Some(hands), width.min(beside));
    }
    let [left, right] = sides;
    let mut left = left.with_min_x(left.left().max(left.right() - width));
    let mut right = right.with_max_x(right.right().min(right.left() + width));

    let height = rows(needs.buttons, left.width(), 66.0) * (TARGET + GAP) - GAP;
    view.buttons = buttons(cut_bottom(&mut left, height, gap), needs.buttons);

    // On a short screen a placement game's hold is in the tray, within reach of the same thumb.
    let is_hold_in_tray = needs.has_hold && is_short && !needs.is_falling;
    let hold_height = (left.width() * 0.7).min(112.0).min(left.height() * 0.38);
    let hold = (needs.has_hold && !is_hold_in_tray).then(|| cut_top(&mut left, hold_height, gap));
    if is_short {
        view.score = cut_top(&mut left, score, 4.0);
    }
    let gauges = needs.gauges - featured;
    view.gauges = cut_top(&mut left, gauges as f32 * gauge + gauges.min(1) as f32 * PADDING, gap);
    let figures = needs.figures as f32 * FIGURE + needs.figures.min(1) as f32 * 2.0 * PADDING;
    let preview = (right.width() * 0.38).min(62.0);
    if needs.is_falling {
        // Figures give way before the coming pieces get too small to tell apart.
        let [least, most] = [24.0, needs.preview_height(preview)]
            .map(|each| CAPTION + PADDING + needs.previews as f32 * each);
        let height = most.min(right.height() - figures - gap).max(least);
        view.previews = (needs.previews > 0).then(|| cut_top(&mut right, height, gap));
        (view.hold, view.figures) = (hold, cut_top(&mut right, figures, gap));
    } else {
        let count = needs.tray + usize::from(is_hold_in_tray);
        let coming = if needs.previews > 0 { CAPTION + preview + gap } else { 0.0 };
        let height = (right.height() - coming).min(count as f32 * right.width() * 1.15);
        if count > 3 && height < count as f32 * SHORTEST_SLOT {
            // Several columns of slots, as wide as there is room.
            right.max.x = (right.right() + right.width()).min(room.right());
        }
        view.slots = slots(cut_top(&mut right, height, gap), count);
        view.slots.extend(hold);
        view.previews = (needs.previews > 0).then(|| cut_top(&mut right, CAPTION + preview, gap));
        view.previews_run_down = false;
        view.figures = cut_top(&mut left, figures, gap);
    }
    // With no room of its own, advice hides a panel rather than the board.
    let places = [Some(left), view.hold, Some(view.gauges)].into_iter().flatten();
    let mut tall_enough = places.filter(|place| place.height() >= 84.0);
    view.notice = tall_enough.next().unwrap_or(layout.over_board(room));
    view
}

/// All the room to the left and to the right of `board`, `gap` away from it.
fn sides(strips: &Strips, room: Rect, board: Rect, gap: f32) -> [Rect; 2] {
    let (top, height) = if strips.form == Form::Short {
        (strips.bar.bottom(), room.bottom() - strips.bar.bottom() - 4.0)
    } else {
        let height = (board.height() + 10.0).max(SHORTEST_COLUMN).min(room.height());
        ((board.center().y - height / 2.0).min(room.bottom() - height).max(room.top()), height)
    };
    let ys = top.ceil()..=(top + height).floor();
    [room.left()..=(board.left() - gap).floor(), (board.right() + gap).ceil()..=room.right()]
        .map(|xs| Rect::from_x_y_ranges(xs, ys.clone()))
}

/// Puts each thumb's buttons in a lower corner of `room`: beside the columns if they fit there, and
/// otherwise under them. Gives their places, and how wide a column may then be.
fn hands(sides: &mut [Rect; 2], room: Rect) -> ([Rect; 2], f32) {
    let side = sides[0].width().min(sides[1].width());
    let spare = side - NARROWEST_COLUMN - GAP;
    let is_beside = spare >= CORNER + 20.0;
    let size = if is_beside {
        vec2(spare.min(210.0), 160.0)
    } else {
        vec2(side.min(230.0), (room.height() * 0.32).clamp(2.0 * TARGET + GAP, 160.0))
    };
    let hands = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]
        .map(|corner| corner.align_size_within_rect(size.floor(), room.shrink2(vec2(0.0, 4.0))));
    if is_beside {
        return (hands, side - size.x - GAP);
    }
    sides.iter_mut().for_each(|side| side.max.y = side.bottom().min(hands[0].top() - 4.0));
    (hands, side)
}
