//! Acts a lesson out over the board: the finger or the key, and what it would do to the shape.

use std::cmp::Reverse;
use std::f32::consts::TAU;
use std::time::Duration;

use egui::emath::easing::cubic_in_out;
use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::game::Move;
use crate::grid::{Group, Point};
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::input::bindings::Action;
use crate::ui::scenes::play::seat::Seat;
use crate::ui::stage::Arrangement;
use crate::ui::stage::draw::{self, Frame};
use crate::variant::Mode;
use crate::variant::rules::Key;

/// The seconds that one showing takes.
const PERIOD: f32 = 1.9;
/// After this many it holds still, so that a placement game that is left alone asks for no frames.
const SHOWINGS: f32 = 2.55;
/// How many places are looked at for a shape.
const MOST_PLACES: usize = 200;

/// What can be acted out.
#[derive(Clone, Copy)]
pub(super) enum Act {
    Shift,
    Turn,
    Drop,
    /// A shape goes from the tray to the board.
    Drag,
    /// The group that is nearest to full is ringed.
    Fill,
}

pub(super) struct Mime<'a> {
    pub painter: &'a Painter,
    pub view: &'a Arrangement,
    pub seat: &'a Seat,
    pub app: &'a App,
}

impl Mime<'_> {
    /// Draws `act` as it is `age` after it began. `drop` is the key that brings a piece down.
    pub fn act(&self, act: Act, drop: Key, age: Duration) {
        let shown = age.as_secs_f32() / PERIOD;
        let is_falling = self.seat.game().variant().mode() == Mode::Falling;
        let moves = (shown < SHOWINGS || is_falling) && !self.app.settings().reduced_motion;
        let part = if moves { shown } else { SHOWINGS }.fract();
        if moves {
            self.painter.ctx().request_repaint_after(Duration::from_millis(30));
        }
        let sweep = cubic_in_out(((part - 0.25) / 0.5).clamp(0.0, 1.0));
        match act {
            Act::Shift => {
                let (keys, side) = ([Key::Left, Key::Right], -(part * TAU).sin());
                let taps = vec![keys[usize::from(side > 0.0)]; (side.abs() * 2.4) as usize];
                self.steer(&keys, &taps, Vec2::X * side * 2.0);
            }
            Act::Turn => {
                let key = [Key::Clockwise];
                self.steer(&key, &key[..usize::from(part > 0.5)], Vec2::ZERO);
            }
            Act::Drop => {
                let taps = &[drop][..usize::from(part > 0.5)];
                self.steer(&[drop], taps, Vec2::Y * sweep * 5.0);
            }
            Act::Drag => _ = self.drag(sweep),
            Act::Fill => self.ring_fullest_group(0.65 - 0.35 * (part * TAU).cos()),
        }
    }

    /// Shows `taps` being made, which are of one of `keys`, and outlines where they take the piece.
    /// As a gesture they take the finger `moved` cells from where it came down.
    fn steer(&self, keys: &[Key], taps: &[Key], moved: Vec2) {
        let (game, layout, colors) = (self.seat.game(), self.view.layout, self.app.theme.colors);
        let moves: Vec<_> = taps.iter().map(|&key| Move::Tap(key)).collect();
        let cells = match taps {
            [] => None,
            [Key::HardDrop | Key::Down] => game.ghost(),
            _ => game.after(&moves).ok().and_then(|game| Some(game.falling()?.1)),
        };
        if let Some(cells) = cells {
            draw::outline(self.painter, layout.lattice, &cells, colors.accent);
        }
        let middle = layout.board.center();
        let controls = self.seat.touch_controls(self.app);
        if controls == Some(TouchControls::Gestures) {
            return self.finger(
                middle + moved * layout.lattice.cell,
                moved != Vec2::ZERO || !taps.is_empty(),
            );
        }
        for (index, key) in keys.iter().enumerate() {
            let (action, is_down) = (Action::Piece(*key), taps.contains(key));
            if controls.is_none() {
                let along = index as f32 - (keys.len() - 1) as f32 / 2.0;
                self.key(
                    middle + Vec2::X * along * 52.0,
                    &self.seat.keymap().label(action),
                    is_down,
                );
            } else if let Some((_, button)) = self.seat.buttons().iter().find(|it| it.0 == action) {
                let ring = Stroke::new(if is_down { 4.0 } else { 1.5 }, colors.accent);
                self.painter.rect_stroke(*button, 12.0, ring, StrokeKind::Inside);
            }
        }
    }

    /// Carries a shape a `part` of the way from its slot to the snuggest place that it may go.
    fn drag(&self, part: f32) -> Option<()> {
        let (game, lattice) = (self.seat.game(), self.view.layout.lattice);
        let slot = (0..game.tray().len()).find(|&slot| game.can_place(slot));
        let slot = slot.filter(|_| !self.seat.has_shape_in_hand())?;
        let (piece, rules) = (game.tray()[slot]?, game.variant().rules());
        let (pattern, board) = (rules.pattern(piece), game.board());
        let is_allowed =
            |&at: &Point| rules.bans.is_empty() || game.after(&[Move::Place { slot, at }]).is_ok();
        let places = board.places(pattern).take(MOST_PLACES).filter(is_allowed);
        let at =
            places.min_by_key(|&at| Reverse(board.touching(pattern.cells().map(|it| it + at))))?;

        let frame = Frame::of_pattern(pattern);
        let ends = [self.view.slots.get(slot)?.center(), lattice.shape_rect(frame, at).center()];
        let center = ends[0].lerp(ends[1], part);
        let trail = Shape::dotted_line(&[ends[0], center], self.app.theme.colors.accent, 14.0, 2.5);
        self.painter.extend(trail);
        let cell = if part > 0.05 { lattice.cell } else { self.view.tray_cell(slot, game) };
        let mut faint = self.painter.clone();
        faint.multiply_opacity(0.6);
        let carried = lattice.around(center, frame, cell, faint.pixels_per_point());
        draw::piece_on(&faint, carried, (&self.app.theme, game.variant(), piece), |ink| ink);
        self.finger(center, part > 0.0 && part < 1.0);
        Some(())
    }

    fn ring_fullest_group(&self, strength: f32) {
        let (game, lattice) = (self.seat.game(), self.view.layout.lattice);
        let taken = |group: &&Group| group.cells().filter(|&at| !game.board().is_free(at)).count();
        if let Some(group) = game.variant().groups().iter().max_by_key(taken) {
            let color = self.app.theme.colors.accent.gamma_multiply(strength);
            draw::outline(self.painter, lattice, &group.cells().collect::<Vec<_>>(), color);
        }
    }

    /// A fingertip, which has a halo while it `is_down`.
    fn finger(&self, at: Pos2, is_down: bool) {
        let colors = self.app.theme.colors;
        if is_down {
            self.painter.circle_filled(at, 25.0, colors.text.gamma_multiply(0.22));
        }
        let fill = colors.text.gamma_multiply(if is_down { 0.9 } else { 0.5 });
        self.painter.circle(at, 14.0, fill, Stroke::new(2.0, colors.ground));
    }

    fn key(&self, at: Pos2, label: &str, is_down: bool) {
        let colors = self.app.theme.colors;
        let (fill, ink) =
            if is_down { (colors.accent, colors.on_accent) } else { (colors.raised, colors.text) };
        let width = if label.chars().count() > 2 { 92.0 } else { 44.0 };
        let cap = Rect::from_center_size(at, vec2(width, 42.0));
        self.painter.rect_filled(cap.translate(Vec2::Y * 4.0), 9.0, colors.line);
        let cap = cap.translate(Vec2::Y * if is_down { 4.0 } else { 0.0 });
        self.painter.rect_filled(cap, 9.0, fill);
        let at = (cap.center(), Align2::CENTER_CENTER);
        draw::line(self.painter, at, label, fonts::bold(19.0), ink, width - 8.0);
    }
}
