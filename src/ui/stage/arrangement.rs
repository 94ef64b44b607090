//! What a game needs room for, and where each of its parts went.

use egui::{Pos2, Rect, Vec2};

use super::gauges::shows_points;
use super::layout::{Form, INSET, Layout, Strips, columns, spread, upright};
use crate::game::Game;
use crate::ui::stage::draw::Frame;
use crate::variant::Piece;
use crate::variant::rules::Draw;

pub(super) const PADDING: f32 = 10.0;
/// The height of a panel's name.
pub(super) const CAPTION: f32 = 26.0;
/// The height of one line of figures.
pub(super) const FIGURE: f32 = 21.0;

/// The height of a shape's tag.
pub(super) const TAG: f32 = 15.0;

/// The most slots that are laid out as one more panel.
const SMALL_TRAY: usize = 8;

/// All that a layout knows of a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    /// The board's size in cells.
    pub board: Vec2,
    /// The size, in cells, that every shape of the set fits in.
    pub largest: Vec2,
    pub is_falling: bool,
    /// How many slots there are, besides the hold.
    pub tray: usize,
    pub has_hold: bool,
    pub previews: usize,
    pub gauges: usize,
    /// Whether the combo is one of the gauges.
    pub has_combo: bool,
    pub figures: usize,
    pub has_target: bool,
    /// How many buttons go with the tray.
    pub buttons: usize,
    /// Whether each thumb has buttons that steer a falling piece.
    pub has_pad: bool,
    /// Whether shapes go to and fro between the tray and the board.
    pub can_lift: bool,
    /// Whether the board has no way up, and may be shown on its side.
    pub may_turn: bool,
}

impl Needs {
    /// How many slots there are, with the hold.
    pub fn slots(&self) -> usize {
        self.tray + usize::from(self.has_hold)
    }

    /// How many of the gauges a scoreboard over the board takes: a few, or else the score and the combo.
    pub fn featured(&self) -> usize {
        match self.gauges {
            _ if self.is_falling => 0,
            few @ ..=3 => few,
            _ => 1 + usize::from(self.has_combo),
        }
    }

    /// The height of a falling game's preview, if that is `usual` for wide shapes of two rows.
    pub fn preview_height(&self, usual: f32) -> f32 {
        // Upright shapes would otherwise be small, and run together into one column.
        let is_upright = self.largest.y > self.largest.x;
        usual * if is_upright { 1.5 } else { (self.largest.y / 2.0).clamp(1.0, 1.5) }
    }

    /// The rows that stay clear above the board. An entering piece may reach one further.
    pub fn entry_rows(&self) -> f32 {
        if self.is_falling { (self.largest.y.min(4.0) - 1.0).max(1.0) } else { 0.0 }
    }
}

/// Where each part of a game is.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    pub layout: Layout,
    /// One for each of the game's tray slots, the hold among them.
    pub slots: Vec<Rect>,
    /// A falling game's hold.
    pub hold: Option<Rect>,
    /// One for each button that goes with the tray.
    pub buttons: Vec<Rect>,
    /// The room for the left thumb's buttons, and for the right's.
    pub hands: Option<[Rect; 2]>,
    /// Where a line of advice hides least.
    pub notice: Rect,
    pub(super) previews: Option<Rect>,
    pub(super) previews_run_down: bool,
    /// The scoreboard, and how many of the gauges it has. The rest are in a panel.
    pub(super) score: Rect,
    pub(super) featured: usize,
    pub(super) gauges: Rect,
    pub(super) figures: Rect,
    pub largest: Vec2,
}

impl Arrangement {
    /// Lays a game out on the stage of `strips`. There are `scale` pixels to a point.
    pub(super) fn new(strips: &Strips, needs: &Needs, scale: f32) -> Arrangement {
        let view = match strips.form {
            _ if needs.can_lift || needs.tray > SMALL_TRAY => spread::arrange(strips, needs, scale),
            Form::Upright => upright::arrange(strips.stage, needs, scale),
            Form::Roomy | Form::Short => columns::arrange(strips, needs, scale),
        };
        let has_footer = strips.footer.height() > 0.0;
        Arrangement { notice: if has_footer { strips.footer } else { view.notice }, ..view }
    }

    /// A board with nothing around it yet.
    pub(super) fn of_board(layout: Layout, needs: &Needs) -> Arrangement {
        Arrangement {
            layout,
            slots: Vec::new(),
            hold: None,
            buttons: Vec::new(),
            hands: None,
            notice: Rect::ZERO,
            previews: None,
            previews_run_down: true,
            score: Rect::ZERO,
            featured: 0,
            gauges: Rect::ZERO,
            figures: Rect::ZERO,
            largest: needs.largest,
        }
    }

    /// Whether advice would lie over a panel or the board.
    pub fn notice_hides_panel(&self) -> bool {
        let parts = [Some(self.gauges), Some(self.layout.board), self.previews, self.hold];
        let parts = parts.iter().flatten().chain(&self.slots).chain([&self.score]);
        parts.filter(|part| part.is_positive()).any(|part| part.intersects(self.notice.shrink(1.0)))
    }

    /// The slot that a press `at` a point is for. No press falls between two.
    pub fn slot_at(&self, at: Pos2) -> Option<usize> {
        self.slots.iter().position(|slot| slot.expand(INSET).contains(at))
    }

    /// The room for the shape in a slot, clear of its tag.
    pub(super) fn inside_slot(&self, slot: usize, game: &Game) -> Rect {
        let rect = self.slots[slot];
        let inner = rect.shrink((rect.size().min_elem() * 0.055).min(14.0));
        let tag = if tag_of(game, slot).is_some() { TAG + 6.0 } else { 0.0 };
        inner.with_min_y(inner.top().max(rect.top() + tag))
    }

    /// The side of a cell of the shape in a slot: the same for all that fit, so that sizes compare.
    pub fn tray_cell(&self, slot: usize, game: &Game) -> f32 {
        let frame = |piece| Frame::of_pattern(game.variant().rules().pattern(piece));
        let own =
            shape_of(game, slot).map_or(Vec2::ZERO, |it| self.layout.lattice.shown(frame(it)).size);
        // The few longest shapes shrink rather than all of them. In a puzzle, more must compare.
        let common = if game.variant().traits().is_packing { 4.0 } else { 3.6 };
        let usual =
            (self.slots[slot].size() * 0.89 / self.largest.min(Vec2::splat(common))).min_elem();
        let fitting = (self.inside_slot(slot, game).size() / own).min_elem();
        usual.min(fitting).min((self.layout.lattice.cell * 0.8).max(14.0))
    }
}

/// The tag of the shape in `slot`. A tag bears on dealing or on points, and a puzzle that has a fixed
/// queue and counts moves is about neither.
pub(super) fn tag_of(game: &Game, slot: usize) -> Option<&String> {
    let rules = game.variant().rules();
    let is_puzzle = matches!(rules.supply.draw, Draw::Fixed(_)) && !shows_points(rules);
    let piece =
        shape_of(game, slot).filter(|_| !is_puzzle && !game.variant().traits().is_packing)?;
    game.variant().shapes()[piece.shape].tags().first()
}

/// The shape that belongs in `slot`: the one that is there, or that can be lifted back to it.
pub(super) fn shape_of(game: &Game, slot: usize) -> Option<Piece> {
    game.tray()[slot].or_else(|| game.lying_of(slot).map(|lying| lying.piece))
}
