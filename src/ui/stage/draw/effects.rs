//! Short-lived effects: clears, sparks and floating words. They decorate a turn that has already
//! happened, so input never waits for them. Places are in cells, and survive a resize.

use egui::emath::easing;
use egui::{Align2, Color32, Painter, Pos2, Rect, Vec2, vec2};
use web_time::Instant;

use super::{Ink, Lattice, Sprite, Tiles};
use crate::ui::fonts;
use crate::ui::theme::Theme;

/// How long completed groups stay lit, in seconds.
pub(crate) const LIT: f32 = 0.35;
/// Seconds between one cell vanishing and the next.
const SWEEP: f32 = 0.01;
/// A large clear is sped up, so that it takes at most this many seconds.
const LONGEST_SWEEP: f32 = 1.0;
const POP: f32 = 0.14;
const FLOAT: f32 = 1.3;
const FADE: f32 = 0.2;
const MOST_SPARKS: usize = 600;
/// The downward acceleration of sparks, in cells a second squared.
const GRAVITY: f32 = 16.0;

enum Kind {
    /// A block that lights up, and goes when its life ends.
    Cleared {
        ink: Ink,
        lit: f32,
    },
    /// A glint over a block that has just landed or been hit.
    Glint,
    /// A layer of ice that cracks, and then melts away.
    Shatter(Color32),
    /// The streak that a hard drop leaves, `rows` long.
    Streak {
        color: Color32,
        rows: f32,
    },
    Spark {
        color: Color32,
        speed: Vec2,
        size: f32,
    },
    Words {
        text: String,
        color: Color32,
        size: f32,
        line: f32,
    },
}

struct Effect {
    kind: Kind,
    at: Vec2,
    start: Instant,
    /// Seconds from `start` until it shows.
    delay: f32,
    life: f32,
}

impl Effect {
    /// The seconds for which it has shown, which are negative until it does.
    fn age(&self, now: Instant) -> f32 {
        let ahead = self.start.saturating_duration_since(now).as_secs_f32();
        now.saturating_duration_since(self.start).as_secs_f32() - ahead - self.delay
    }
}

/// Every effect that is under way on one board.
#[derive(Default)]
pub(crate) struct Effects {
    running: Vec<Effect>,
    /// When the board was last knocked, and by how many points.
    knock: Option<(Instant, f32)>,
    /// Leaves out all that flies, slides or shakes.
    pub calm: bool,
    dice: u32,
}

impl Effects {
    fn add(&mut self, kind: Kind, at: Vec2, start: Instant, (delay, life): (f32, f32)) {
        self.running.push(Effect { kind, at, start, delay, life });
    }

    /// Drops what was to start after `now`, since the board that it was for has been replaced.
    pub fn cancel_after(&mut self, now: Instant) {
        self.running.retain(|effect| effect.start <= now);
    }

    /// A number from 0 to 1, random enough to scatter sparks.
    fn roll(&mut self) -> f32 {
        self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.dice >> 8) as f32 / (1 << 24) as f32
    }

    /// Lights `cells` for `lit` seconds, then takes them one by one. `power` adds sparks.
    pub fn clear(&mut self, now: Instant, cells: &[(Vec2, Ink)], lit: f32, power: usize) {
        let step = SWEEP.min(LONGEST_SWEEP / cells.len() as f32) * lit / LIT;
        for (index, &(at, ink)) in cells.iter().enumerate() {
            let goes = lit + step * index as f32;
            self.add(Kind::Cleared { ink, lit }, at, now, (0.0, goes + POP));
            self.sparks(now, at + Vec2::splat(0.5), ink.color, power.clamp(1, 5), goes);
        }
    }

    /// Throws `count` sparks from a point, after `delay` seconds.
    pub fn sparks(&mut self, now: Instant, at: Vec2, color: Color32, count: usize, delay: f32) {
        let room = if self.calm { 0 } else { MOST_SPARKS.saturating_sub(self.running.len()) };
        for _ in 0..count.min(room) {
            let speed =
                Vec2::angled(self.roll() * std::f32::consts::TAU) * (1.0 + 4.0 * self.roll());
            let kind = Kind::Spark {
                color,
                speed: speed - vec2(0.0, 3.0),
                size: 0.14 + 0.2 * self.roll(),
            };
            let life = 0.45 + 0.4 * self.roll();
            self.add(kind, at, now, (delay, life));
        }
    }

    /// Fireworks over a board of `size` cells.
    pub fn celebrate(&mut self, now: Instant, size: Vec2, theme: &Theme) {
        for burst in 0..9 {
            let at = size * vec2(0.1 + 0.8 * self.roll(), 0.1 + 0.5 * self.roll());
            self.sparks(now, at, theme.palette_color(burst), 22, burst as f32 * 0.09);
        }
    }

    pub fn glint(&mut self, now: Instant, at: Vec2) {
        self.add(Kind::Glint, at, now, (0.0, 0.18));
    }

    /// Breaks a layer off the ice `at` a cell.
    pub fn shatter(&mut self, now: Instant, at: Vec2, color: Color32) {
        self.add(Kind::Shatter(color), at, now, (0.0, LIT + 2.0 * POP));
        self.sparks(now, at + Vec2::splat(0.5), color, 9, LIT);
    }

    /// A streak that ends on top of the cell `at`.
    pub fn streak(&mut self, now: Instant, at: Vec2, rows: f32, color: Color32) {
        if !self.calm {
            self.add(Kind::Streak { color, rows }, at, now, (0.0, 0.2));
        }
    }

    /// Lines of `(text, colour, size)` that float up from a point.
    pub fn say(&mut self, now: Instant, at: Vec2, lines: Vec<(String, Color32, f32)>) {
        if lines.is_empty() {
            return;
        }
        // Earlier words end as these appear, since two sets at once cannot be read.
        for effect in self.running.iter_mut().filter(|e| matches!(e.kind, Kind::Words { .. })) {
            effect.life = effect.life.min(effect.age(now) + 0.05);
        }
        let mut line = -lines.iter().map(|(.., size)| size * 0.6).sum::<f32>();
        for (text, color, size) in lines {
            self.add(Kind::Words { text, color, size, line }, at, now, (0.0, FLOAT));
            line += size * 1.2;
        }
    }

    /// Knocks the board down by `points`, from where it springs back.
    pub fn knock(&mut self, now: Instant, points: f32) {
        self.knock = (!self.calm).then_some((now, points));
    }

    /// How far the board is from its place.
    pub fn offset(&self, now: Instant) -> Vec2 {
        let Some((start, points)) = self.knock.filter(|&(start, _)| start <= now) else {
            return Vec2::ZERO;
        };
        let left = (1.0 - (now - start).as_secs_f32() / 0.2).max(0.0);
        vec2(0.0, (points * left * left).round())
    }

    /// Draws what is under way, and asks for another frame while anything is.
    /// `taken` says which cells hold a newer block, which a lingering one must not hide.
    pub fn paint(
        &mut self,
        painter: &Painter,
        now: Instant,
        (lattice, size): (Lattice, Vec2),
        taken: impl Fn(Vec2) -> bool,
    ) {
        let age = |effect: &Effect| effect.age(now);
        self.running.retain(|effect| age(effect) < effect.life);
        if self.offset(now) != Vec2::ZERO || !self.running.is_empty() {
            painter.ctx().request_repaint();
        }
        let place = |at: Vec2| lattice.rect_at(at - Vec2::splat(0.5)).center();
        let shown = || self.running.iter().filter(|effect| age(effect) >= 0.0);
        let mut tiles = Tiles::new(painter, lattice);
        for effect in shown() {
            let (age, done) = (age(effect), age(effect) / effect.life);
            let cell = lattice.rect_at(effect.at);
            match effect.kind {
                Kind::Cleared { ink, lit } if !taken(effect.at) => {
                    let going = ((age - effect.life) / POP + 1.0).max(0.0);
                    let glow = 0.7 * easing::cubic_out((age / lit.max(0.01)).min(1.0));
                    let color = ink.color.lerp_to_gamma(Color32::WHITE, glow);
                    let rect =
                        if self.calm { cell } else { cell.scale_from_center(1.0 - going * going) };
                    tiles.block(rect, Ink { color, ..ink }.faded(1.0 - going));
                }
                Kind::Glint => {
                    tiles.add(cell, Sprite::Flat, Color32::WHITE.gamma_multiply(0.5 * (1.0 - done)))
                }
                Kind::Shatter(color) => {
                    let left = ((effect.life - age) / (2.0 * POP)).min(1.0);
                    let swell = if self.calm { 1.0 } else { 1.25 - 0.25 * left };
                    let rect = cell.scale_from_center(swell);
                    tiles.ice(rect, color.gamma_multiply(left), true);
                    // The same cracks, upside down, craze the rest of it.
                    let flipped = Rect { min: rect.max, max: rect.min };
                    tiles.add(flipped, Sprite::Cracks, Color32::WHITE.gamma_multiply(left));
                }
                Kind::Streak { color, rows } => {
                    let trail =
                        cell.with_max_y(cell.top()).with_min_y(cell.top() - rows * cell.height());
                    let color = color.gamma_multiply(0.3 * (1.0 - done));
                    painter.add(super::gradient(trail, Color32::TRANSPARENT, color));
                }
                Kind::Spark { color, speed, size } => {
                    let flown = speed * age + vec2(0.0, GRAVITY * age * age / 2.0);
                    let at = place(effect.at) + flown * lattice.cell;
                    let side = Vec2::splat(size * lattice.cell.max(20.0) * (1.0 - done * done));
                    tiles.add(Rect::from_center_size(at, side), Sprite::Flat, color);
                }
                Kind::Cleared { .. } | Kind::Words { .. } => {}
            }
        }
        tiles.paint(painter);
        // Words fade in from nothing, so the busy frame of their turn need not shape them.
        for effect in shown().filter(|effect| age(effect) > 0.0) {
            if let Kind::Words { ref text, color, size: points, line } = effect.kind {
                let rise =
                    if self.calm { 0.0 } else { 34.0 * easing::cubic_out(age(effect) / FLOAT) };
                let opacity = (age(effect) / 0.08).min((effect.life - age(effect)) / FADE).min(1.0);
                let at = place(effect.at) + vec2(0.0, line - rise);
                words(
                    painter,
                    (at, lattice.area(size)),
                    text,
                    points,
                    color.gamma_multiply(opacity),
                );
            }
        }
    }
}

/// Words with an outline, so that they read over any blocks, kept within the board's width.
fn words(painter: &Painter, (at, board): (Pos2, Rect), text: &str, size: f32, color: Color32) {
    // Laid out in the placeholder colour, so that fading does not have them shaped again.
    let room = (board.width().max(320.0), 1);
    let galley = super::elided(painter, text, fonts::bold(size), Color32::PLACEHOLDER, room);
    let half = (galley.size().x / 2.0).min(board.width() / 2.0);
    let x = at.x.max(board.left() + half).min(board.right() - half);
    let corner = Align2::CENTER_TOP.anchor_size(egui::pos2(x, at.y), galley.size()).min;
    let edge =
        Theme::of(painter.ctx()).colors.well.gamma_multiply((f32::from(color.a()) / 255.0).powi(3));
    for step in 0..8 {
        let out = Vec2::angled(step as f32 * std::f32::consts::TAU / 8.0) * 2.2;
        painter.galley_with_override_text_color(corner + out, galley.clone(), edge);
    }
    painter.galley(corner, galley, color);
}
