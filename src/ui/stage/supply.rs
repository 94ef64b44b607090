//! Draws the shapes that are waiting: the tray, the hold and the previews.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, vec2};

use super::Extras;
use super::arrangement::{Arrangement, TAG, shape_of, tag_of};
use super::draw::{self, Frame, Ink, Kept};
use super::panels::captioned;
use crate::game::Game;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::variant::rules::{Draw, Refill};
use crate::variant::{Mode, Piece};

/// How many slots have a digit key, and the least side of one that shows its digit.
const NUMBERED: usize = 9;
const ROOM_FOR_DIGIT: f32 = 52.0;
/// The room for a caption at both ends of a row of previews, and for each shape between them.
const BESIDE_CAPTION: f32 = 110.0;
/// The most slots that slide in one after another.
const STAGGERED: usize = 8;

/// How many previews need room: fewer than the rules allow, if a puzzle never has so many to show.
pub(super) fn most_previews(game: &Game) -> usize {
    let supply = &game.variant().rules().supply;
    let Draw::Fixed(queue) = &supply.draw else { return supply.previews };
    let in_hand = if game.variant().mode() == Mode::Falling { 1 } else { supply.tray };
    // Practice may have a longer queue.
    queue.len().saturating_sub(in_hand).min(supply.previews).max(game.previews().count())
}

/// `tray_age` is the seconds since the tray was refilled, if its shapes may slide in. `kept` is for
/// the previews.
pub(super) fn paint(
    painter: &Painter,
    view: &Arrangement,
    game: &Game,
    extras: &Extras<'_>,
    (tray_age, kept): (Option<f32>, &mut Kept),
    app: &App,
) {
    // All panels come before any shape, since each change of texture costs a draw call.
    (0..view.slots.len()).for_each(|slot| paint_slot(painter, view, slot, game, extras, app));
    let [hold, previews] = [(view.hold, "play.hold"), (view.previews, "play.next")]
        .map(|(panel, key)| panel.map(|panel| captioned(painter, panel, &app.tr(key), app)));
    if extras.is_covered {
        return;
    }
    for slot in 0..view.slots.len() {
        paint_shape(painter, view, slot, game, extras, tray_age, app);
    }
    // A row of previews is low, so its tall shapes shrink rather than all of them.
    let usual = view.largest.min(vec2(5.0, if view.previews_run_down { 3.0 } else { 2.0 }));
    let cell =
        |room: Rect| (room.size() / usual).min_elem().min(view.layout.lattice.cell.max(14.0));
    let piece = |room: Rect, piece: Piece, opacity: f32| {
        draw::piece(painter, room, cell(room), (&app.theme, game.variant(), piece), |it| {
            it.faded(opacity)
        });
    };
    if let Some(room) = hold {
        game.held().into_iter().for_each(|held| {
            piece(room.shrink(room.height() * 0.06), held, if game.can_hold() { 1.0 } else { 0.35 })
        });
    }
    if let Some((panel, mut room)) = view.previews.zip(previews) {
        let count = most_previews(game) as f32;
        // In a long row the shapes keep clear of the caption, and so can have all its height.
        if !view.previews_run_down && panel.width() >= (count + 1.0) * BESIDE_CAPTION {
            room = panel.shrink2(vec2(BESIDE_CAPTION / 2.0, 0.0));
        }
        let step = if view.previews_run_down {
            vec2(0.0, room.height() / count)
        } else {
            vec2(room.width() / count, 0.0)
        };
        let first = Rect::from_min_size(room.min, room.size() - step * (count - 1.0));
        let first = first.shrink(first.size().min_elem() * 0.1);
        let pieces: Vec<_> = game.previews().collect();
        let subject = (&pieces, [step.x, step.y, cell(first)].map(f32::to_bits));
        kept.paint(painter, first, subject, &mut || {
            for (place, &next) in pieces.iter().enumerate() {
                piece(first.translate(step * place as f32), next, 1.0);
            }
        });
    }
}

/// A slot's panel, with its digit and its shape's tag.
fn paint_slot(
    painter: &Painter,
    view: &Arrangement,
    slot: usize,
    game: &Game,
    extras: &Extras<'_>,
    app: &App,
) {
    let (rect, colors) = (view.slots[slot], app.theme.colors);
    draw::panel(painter, rect, &app.theme);
    if extras.chosen == Some(slot) {
        painter.rect_stroke(rect, 12.0, Stroke::new(2.0, colors.accent), StrokeKind::Inside);
    }
    let is_hold = game.hold_slot() == Some(slot);
    let is_numbered = app.screen().keys && slot < NUMBERED && rect.width() >= ROOM_FOR_DIGIT;
    let digit = is_numbered.then(|| (slot + 1).to_string());
    let name = digit.into_iter().chain(is_hold.then(|| app.tr("play.hold").to_uppercase()));
    let name = name.collect::<Vec<_>>().join("  ");
    let top = rect.shrink2(vec2((rect.width() * 0.07).min(9.0), 6.0));
    let name = painter.text(top.min, Align2::LEFT_TOP, name, fonts::bold(11.0), colors.muted);
    if let Some(tag) = tag_of(game, slot).filter(|_| !extras.is_covered) {
        // A slot that has no room for the word has a mark alone.
        let labels = [app.text.word(tag).to_uppercase(), "◆".to_owned()].into_iter();
        let mut labels =
            labels.map(|it| painter.layout_no_wrap(it, fonts::bold(10.0), colors.muted));
        if let Some(label) = labels.find(|it| it.size().x + 12.0 < top.right() - name.right()) {
            let corner = rect.right_top() + vec2(-5.0, 4.0);
            let chip = Align2::RIGHT_TOP.anchor_size(corner, vec2(label.size().x + 12.0, TAG));
            painter.rect_filled(chip, TAG / 2.0, colors.raised);
            painter.galley(chip.center() - label.size() / 2.0, label, colors.muted);
        }
    }
}

fn paint_shape(
    painter: &Painter,
    view: &Arrangement,
    slot: usize,
    game: &Game,
    extras: &Extras<'_>,
    tray_age: Option<f32>,
    app: &App,
) {
    let Some(piece) = shape_of(game, slot) else { return };
    let (rect, colors) = (view.slots[slot], app.theme.colors);
    let fits = game.can_place(slot);
    let is_out = extras.taken_out == Some(slot) || game.tray()[slot].is_none();
    let restyle = |ink: Ink| match (is_out, fits) {
        (true, _) => ink.faded(0.12),
        (false, false) => Ink::plain(colors.muted).faded(0.3),
        (false, true) => ink,
    };
    // A new tray slides in, slot by slot, if it is dealt whole; otherwise old shapes would too.
    let is_whole = game.variant().rules().supply.refill == Refill::Empty;
    let age = tray_age.filter(|_| is_whole).unwrap_or(1.0);
    let delay = 0.04 * slot as f32 / view.slots.len().div_ceil(STAGGERED) as f32;
    let arrived = egui::emath::easing::cubic_out(((age - delay) / 0.2).clamp(0.0, 1.0));
    if arrived < 1.0 {
        painter.ctx().request_repaint();
    }
    let (cell, subject) = (view.tray_cell(slot, game), (&*app.theme, game.variant(), piece));
    let (frame, scale) =
        (Frame::of_pattern(game.variant().rules().pattern(piece)), painter.pixels_per_point());
    let cell = (cell * scale).floor().max(1.0) / scale;
    // It leaves the middle of its slot only to keep clear of its tag.
    let height = view.layout.lattice.shown(frame).size.y * cell;
    let down = (view.inside_slot(slot, game).top() + height / 2.0 - rect.center().y).max(0.0);
    let center = rect.center() + vec2(24.0 * (1.0 - arrived), down);
    let lattice = view.layout.lattice.around(center, frame, cell, scale);
    draw::piece_on(painter, lattice, subject, |ink| restyle(ink).faded(arrived));
}
