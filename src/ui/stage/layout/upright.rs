//! A screen that is taller than it is wide: the score above the board, and the thumbs' work below.

use egui::{Align2, Rect, vec2};

use super::{GAP, Layout, SCORE, buttons, cut_bottom, cut_top, rows, slots};
use crate::ui::screen::TARGET;
use crate::ui::stage::arrangement::{Arrangement, CAPTION, Needs};

/// The height of the line of figures.
pub(super) const FIGURES: f32 = 20.0;
/// The height of a row that holds the coming shapes.
pub(super) const SUPPLY_ROW: f32 = 64.0;
/// The most width of a button under the tray.
const BUTTON: f32 = 132.0;
/// A line of advice needs this much room to itself.
pub(super) const NOTICE: f32 = 52.0;

pub(in crate::ui::stage) fn arrange(room: Rect, needs: &Needs, scale: f32) -> Arrangement {
    let room = room.with_min_y(room.top() + 2.0).with_max_y(room.bottom() - 6.0);
    if needs.is_falling { falling(room, needs, scale) } else { placement(room, needs, scale) }
}

/// The least height of the gauges, in at most `most` rows across `width`.
pub(super) fn gauges_height(needs: &Needs, width: f32, most: f32) -> f32 {
    rows(needs.gauges, width, 76.0).min(most) * 38.0 + 10.0
}

/// The board is as wide as it can be. Height that it leaves over goes to the score and the tray, and
/// then to a gap for advice at the foot.
fn placement(room: Rect, needs: &Needs, scale: f32) -> Arrangement {
    let (count, featured) = (needs.slots(), needs.featured());
    let mut tray = (rows(count, room.width(), 56.0) * 54.0).max(92.0);
    let rest = Needs { gauges: needs.gauges - featured, ..*needs };
    let gauges = if rest.gauges > 0 { gauges_height(&rest, room.width(), 2.0) } else { 0.0 };
    let figures = if needs.figures > 0 { FIGURES } else { 0.0 };
    let previews = if needs.previews > 0 { SUPPLY_ROW } else { 0.0 };
    let shares_row = needs.buttons == 1 && needs.previews > 0;
    let row = if needs.buttons > 0 && !shares_row { TARGET } else { 0.0 };
    let panels = [gauges, tray, previews, row].into_iter().filter(|&height| height > 0.0);
    let taken = panels.map(|height| height + GAP).sum::<f32>() + figures + SCORE[0];
    let extent = Layout::fit(room.with_max_y(room.bottom() - taken), needs, scale).extent(needs);

    let width = extent.x.max(420.0).min(room.width());
    let mut spare = (room.height() - taken - extent.y).max(0.0);
    let mut take = |wanted: f32| {
        let share = wanted.min(spare).max(0.0).floor();
        spare -= share;
        share
    };
    let growth = (SCORE[1] - SCORE[0]) / 2.0;
    let mut score = SCORE[0] + take(growth);
    let tray_rows = if count > 4 { 2.0 } else { 1.0 };
    tray += take((width / 3.0 * 1.15).max(tray_rows * width / 3.6) - tray);
    score += take(growth);
    let notice = take(NOTICE + 4.0);
    let margin = (take(f32::INFINITY) / 2.0).floor();

    let mut room = room.shrink2(vec2((room.width() - width) / 2.0, 0.0));
    let gauges = cut_top(&mut room, gauges, GAP);
    let figures = cut_top(&mut room, figures, 0.0);
    room.min.y += margin;
    let score = cut_top(&mut room, score, 0.0);
    let notice = cut_bottom(&mut room, notice + margin, 0.0);
    let notice = notice.with_min_y(notice.top() + 4.0);
    let row = cut_bottom(&mut room, row, GAP);
    let mut row = row.shrink2(vec2((width - needs.buttons as f32 * BUTTON).max(0.0) / 2.0, 0.0));
    let mut previews = cut_bottom(&mut room, previews, GAP);
    if shares_row {
        row = Align2::RIGHT_CENTER.align_size_within_rect(vec2(96.0, TARGET), previews);
        previews.max.x = row.left() - GAP;
    }
    let tray = cut_bottom(&mut room, tray, GAP);
    Arrangement {
        slots: slots(tray, count),
        previews: (needs.previews > 0).then_some(previews),
        previews_run_down: false,
        buttons: buttons(row, needs.buttons),
        // With no room of its own, advice hides a panel rather than the board.
        notice: [notice, previews].into_iter().find(|it| it.height() >= NOTICE).unwrap_or(score),
        score,
        featured,
        gauges,
        figures,
        ..Arrangement::of_board(Layout::fit(room, needs, scale), needs)
    }
}

/// What stands in a column beside a falling game's board, and not above it.
#[derive(Clone, Copy, PartialEq)]
enum Beside {
    Nothing,
    Supply,
    SupplyAndGauges,
}

/// Tries each way of placing the panels, and keeps the one with the largest board.
fn falling(mut room: Rect, needs: &Needs, scale: f32) -> Arrangement {
    let hands = needs.has_pad.then(|| {
        let height = (room.height() * 0.18).clamp(2.0 * TARGET + 12.0, 170.0);
        let row = cut_bottom(&mut room, height, 4.0);
        let size = vec2(((row.width() - GAP) / 2.0).min(260.0), row.height());
        [Align2::LEFT_TOP, Align2::RIGHT_TOP].map(|end| end.align_size_within_rect(size, row))
    });
    let figures = cut_bottom(&mut room, if needs.figures > 0 { FIGURES } else { 0.0 }, 0.0);
    let mut best = stacked(room, needs, Beside::Nothing, scale);
    for beside in [Beside::Supply, Beside::SupplyAndGauges] {
        // The score leaves the top only for a board that is clearly larger.
        let gain = if beside == Beside::Supply { 0.95 } else { 1.06 };
        let view = stacked(room, needs, beside, scale);
        let is_tall_enough = column_height(needs, beside) <= view.layout.board.height();
        if is_tall_enough && view.layout.lattice.cell > best.layout.lattice.cell * gain {
            best = view;
        }
    }
    Arrangement { hands, figures, ..best }
}

/// The least height of the column beside the board.
fn column_height(needs: &Needs, beside: Beside) -> f32 {
    let gauges = if beside == Beside::SupplyAndGauges { gauge_column(needs) + GAP } else { 0.0 };
    let hold = if needs.has_hold { SUPPLY_ROW + GAP } else { 0.0 };
    gauges + hold + CAPTION + needs.previews as f32 * 28.0
}

fn gauge_column(needs: &Needs) -> f32 {
    needs.gauges as f32 * 42.0 + 10.0
}

fn stacked(mut room: Rect, needs: &Needs, beside: Beside, scale: f32) -> Arrangement {
    let has_supply = needs.has_hold || needs.previews > 0;
    let narrowest = match beside {
        Beside::SupplyAndGauges => 88.0,
        Beside::Supply if has_supply => 62.0,
        _ => 0.0,
    };
    let gauges = gauges_height(needs, room.width(), 3.0);
    let gauges = if beside == Beside::SupplyAndGauges { 0.0 } else { gauges };
    let row = if has_supply && beside == Beside::Nothing { SUPPLY_ROW } else { 0.0 };
    let (mut gauges, row) = (cut_top(&mut room, gauges, 6.0), cut_top(&mut room, row, 0.0));

    // The column gets the width that the board cannot use, and the two are centred together.
    let gap = if narrowest > 0.0 { 6.0 } else { 0.0 };
    let widest = room.with_max_x(room.right() - narrowest - gap);
    let extent = Layout::fit(widest, needs, scale).extent(needs);
    let width = (room.width() - extent.x - gap).min(narrowest * 1.8).max(narrowest).floor();
    let both = room.shrink2(vec2((room.width() - extent.x - gap - width).max(0.0) / 2.0, 0.0));
    let layout = Layout::fit(both.with_max_x(both.right() - width - gap), needs, scale);

    let (hold, previews);
    if beside == Beside::Nothing {
        // The panels keep close to a short board, since the eye goes to and fro between them.
        let down = vec2(0.0, ((room.height() - extent.y) / 2.0).max(0.0).floor());
        gauges = gauges.translate(down);
        let row = row.translate(down);
        let (left, right) = row.split_left_right_at_x(row.left() + 84.0);
        let rest = if needs.has_hold { right.with_min_x(right.left() + GAP) } else { row };
        (hold, previews) = (left, rest);
    } else {
        let (xs, ys) = (both.right() - width..=both.right(), layout.board.expand(4.0).y_range());
        let mut column = Rect::from_x_y_ranges(xs, ys);
        if beside == Beside::SupplyAndGauges {
            gauges = cut_top(&mut column, gauge_column(needs), GAP);
        }
        let each = (width * 0.72).min(62.0);
        let spare = column.height() - CAPTION - needs.previews as f32 * 28.0 - GAP;
        let height = if needs.has_hold { (CAPTION + each).min(spare) } else { 0.0 };
        hold = cut_top(&mut column, height, GAP);
        let coming = needs.previews as f32 * needs.preview_height(each);
        previews = cut_top(&mut column, CAPTION + coming + 6.0, GAP);
    }
    Arrangement {
        hold: needs.has_hold.then_some(hold),
        previews: (needs.previews > 0).then_some(previews),
        previews_run_down: beside != Beside::Nothing,
        gauges,
        notice: if beside == Beside::SupplyAndGauges { layout.over_board(room) } else { gauges },
        ..Arrangement::of_board(layout, needs)
    }
}
