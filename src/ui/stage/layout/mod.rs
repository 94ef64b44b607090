//! Where everything goes on a game's screen: plain functions of the room there is.
//!
//! [`strips`] divides the screen. [`columns`] then puts a game's panels beside its board, and
//! [`upright`] puts them above and below it. A large tray has [`spread`] on any screen.

pub(super) mod columns;
pub(super) mod spread;
pub(super) mod upright;

use egui::{Rect, Vec2, vec2};

use super::arrangement::Needs;
use crate::ui::screen::{SMALL, TARGET};
use crate::ui::stage::draw::Lattice;

/// The space between two panels, on a small screen.
const GAP: f32 = 8.0;
/// The room at each end of a short screen's title bar, for the title or three buttons.
const CORNER: f32 = 3.0 * TARGET + GAP;
const LARGEST_CELL: f32 = 76.0;
/// The height of the target score above the board.
pub(super) const TARGET_LINE: f32 = 36.0;
/// The least and the most height of a scoreboard.
const SCORE: [f32; 2] = [50.0, 92.0];
/// How far a slot or a button is drawn inside the room in which it takes a press.
pub(crate) const INSET: f32 = 3.0;

/// The kinds of screen that are laid out differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A desktop's window, or a tablet on its side.
    Roomy,
    /// Taller than it is wide.
    Upright,
    /// A phone on its side. The board has the whole height, between the ends of the title bar.
    Short,
}

/// The three strips of a game's screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strips {
    pub form: Form,
    /// The title and the buttons.
    pub bar: Rect,
    /// The board and its panels.
    pub stage: Rect,
    /// The keys. It has no height on a small screen that shows none.
    pub footer: Rect,
}

/// Divides `screen`, leaving room for a list of keys if it `shows_keys`.
pub(crate) fn strips(screen: Rect, shows_keys: bool) -> Strips {
    let Vec2 { x: width, y: height } = screen.size().round();
    let form = match () {
        () if width < height => Form::Upright,
        () if width < SMALL.x || height < SMALL.y => Form::Short,
        () => Form::Roomy,
    };
    let (margin, bar, footer) = match form {
        // A narrow window needs two rows of keys.
        Form::Roomy => (16.0, 52.0, if width < 1040.0 { 58.0 } else { 42.0 }),
        Form::Upright => (GAP, 50.0, if shows_keys && height >= 600.0 { 58.0 } else { 0.0 }),
        Form::Short => (GAP, 50.0, if shows_keys && height >= 420.0 { 58.0 } else { 0.0 }),
    };
    let inner = screen.shrink2(vec2(margin, 0.0));
    let (above, footer) = inner.split_top_bottom_at_y(inner.bottom() - footer);
    let (bar, between) = above.split_top_bottom_at_y(inner.top() + bar);
    Strips { form, bar, stage: if form == Form::Short { above } else { between }, footer }
}

impl Strips {
    /// Takes a strip of `height` from the foot of the stage, for a scene's own controls.
    pub fn take_controls(&mut self, height: f32) -> Rect {
        if self.footer.height() == 0.0 {
            self.stage.max.y -= GAP;
        }
        let controls = cut_bottom(&mut self.stage, height, 4.0);
        controls.shrink2(vec2((controls.width() - 900.0).max(0.0) / 2.0, 0.0))
    }

    /// Takes a strip for advice from the foot of the stage, on a screen that has no footer.
    pub fn add_footer(&mut self) {
        // A line is enough where it can be long.
        let height = if self.stage.width() < SMALL.x { upright::NOTICE } else { 34.0 };
        self.footer = cut_bottom(&mut self.stage, height, 0.0);
    }

    /// How wide the title may be, if the bar's buttons take up `buttons`.
    pub(super) fn title_width(&self, buttons: f32) -> f32 {
        match self.form {
            // The middle stays free for a piece that is entering.
            Form::Roomy => self.bar.width() * 0.4,
            Form::Upright => self.bar.width() - buttons - GAP,
            Form::Short => CORNER - 4.0,
        }
    }
}

/// Where a board is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    pub board: Rect,
}

impl Layout {
    /// The largest board in the middle of `room`, with its rim and what must stay clear above it.
    /// There are `scale` pixels to a point.
    fn fit(room: Rect, needs: &Needs, scale: f32) -> Layout {
        let mut inner = room.shrink2(vec2(4.0, 7.0));
        inner.min.y += if needs.has_target { TARGET_LINE } else { 0.0 };
        let rows = needs.entry_rows();
        let mut lattice = Lattice::fit(inner, needs.board + vec2(0.0, rows), LARGEST_CELL, scale);
        lattice.origin.y += (rows * lattice.cell * scale).floor() / scale;
        Layout { lattice, board: lattice.area(needs.board) }
    }

    /// The least room in which [`Layout::fit`] gives a board of this size.
    fn extent(&self, needs: &Needs) -> Vec2 {
        let target = if needs.has_target { TARGET_LINE } else { 0.0 };
        let above = needs.entry_rows() * self.lattice.cell + target;
        self.board.size() + vec2(8.1, 14.1 + above)
    }

    /// A place for a line of advice over the upper part of the board, within `room`.
    fn over_board(&self, room: Rect) -> Rect {
        let center = self.board.lerp_inside(vec2(0.5, 0.33));
        Rect::from_center_size(center, vec2(self.board.width().clamp(200.0, 420.0), 72.0))
            .intersect(room)
    }
}

/// Cuts a panel of `height`, and a `gap`, off the top of `room`. No height takes no gap.
fn cut_top(room: &mut Rect, height: f32, gap: f32) -> Rect {
    let panel = room.with_max_y((room.top() + height.round().max(0.0)).min(room.bottom()));
    if panel.height() > 0.0 {
        room.min.y = (panel.bottom() + gap).min(room.bottom());
    }
    panel
}

/// Like [`cut_top`], from the bottom.
fn cut_bottom(room: &mut Rect, height: f32, gap: f32) -> Rect {
    let panel = room.with_min_y((room.bottom() - height.round().max(0.0)).max(room.top()));
    if panel.height() > 0.0 {
        room.max.y = (panel.top() - gap).max(room.top());
    }
    panel
}

/// How many rows `count` things take in `width`, if each needs `least`.
fn rows(count: usize, width: f32, least: f32) -> f32 {
    count.div_ceil(((width / least) as usize).max(1)) as f32
}

/// Divides `room` into `count` equal parts in reading order, in as many columns as let each hold the
/// largest thing of the proportions of `like`. A last row that is not full is centred.
pub(crate) fn grid(room: Rect, count: usize, like: Vec2) -> Vec<Rect> {
    let size = |columns: usize| room.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let fit = |columns: usize| (size(columns) / like).min_elem();
    // Of two that are as good, the one with fewer columns wins.
    let columns = (1..=count).rev().max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
    let part = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let missing = ((row + 1) * columns).saturating_sub(count);
        let place = vec2(column as f32 + missing as f32 / 2.0, row as f32);
        Rect::from_min_size(room.min + size(columns) * place, size(columns))
    };
    (0..count).map(part).collect()
}

/// Divides `room` into `count` equal parts, side by side.
pub(crate) fn across(room: Rect, count: usize) -> Vec<Rect> {
    let size = vec2(room.width() / count as f32, room.height());
    let part = |index| Rect::from_min_size(room.min + vec2(size.x * index as f32, 0.0), size);
    (0..count).map(part).collect()
}

/// Divides `room` into `count` slots, with a gap between them and none around them.
fn slots(room: Rect, count: usize) -> Vec<Rect> {
    let slots = grid(room.expand(INSET), count, Vec2::splat(1.0));
    slots.into_iter().map(|slot| slot.shrink(INSET)).collect()
}

/// Fills `room` with `count` buttons in rows of a finger's height, with gaps between.
pub(crate) fn buttons(room: Rect, count: usize) -> Vec<Rect> {
    let per_row = count.div_ceil((((room.height() + GAP) / TARGET) as usize).max(1)).max(1);
    let mut room = room.expand2(vec2(INSET, 0.0));
    let row = |first| across(cut_top(&mut room, TARGET, GAP), per_row.min(count - first));
    let all = (0..count).step_by(per_row).flat_map(row);
    all.map(|button| button.shrink2(vec2(INSET, 0.0))).collect()
}

#[cfg(test)]
mod tests;
