//! Falling mode by touch: by [`gestures`] anywhere on the screen, or by the buttons of a [`pad`].

mod gestures;
mod pad;

use egui::{Painter, Rect, TouchId, TouchPhase};
use web_time::Instant;

use self::gestures::{Gesture, Gestures};
use self::pad::Pad;
pub(crate) use self::pad::paint_key;
use crate::game::{Game, Move};
use crate::store::TouchControls;
use crate::ui::app::App;
use crate::ui::input::Stroke;
use crate::ui::input::touches::Touch;
use crate::ui::stage::Arrangement;
use crate::ui::stage::live::{HeldKey, LiveGame, Source, Steering};
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};

/// The part of the screen's width, from its left, in which a tap turns anticlockwise.
const ANTICLOCKWISE: f32 = 1.0 / 3.0;

/// How the player steers a falling piece in `variant`, if that is by touch.
pub(in crate::ui::scenes::play) fn controls(variant: &Variant, app: &App) -> Option<TouchControls> {
    (variant.mode() == Mode::Falling && app.screen().touch).then(|| app.settings().touch_controls)
}

/// Whether `key` can do anything in a falling game of `variant`.
pub(crate) fn allows(variant: &Variant, key: Key) -> bool {
    let rules = variant.rules();
    let turns = rules.falling.bodies.iter().any(|body| body.states.len() > 1);
    match key {
        Key::Left | Key::Right | Key::Down => true,
        Key::Clockwise | Key::Anticlockwise => turns,
        Key::Half => turns && rules.falling.half_turn,
        Key::Floor => rules.falling.floor_drop,
        Key::HardDrop => rules.falling.hard_drop,
        Key::Hold => rules.supply.hold,
    }
}

/// How far a finger goes for one cell: as far as the piece does, within what a thumb finds easy.
/// Shapes of many small cells need less aim, and further to go.
pub(super) fn step(view: &Arrangement) -> f32 {
    let least = (100.0 / view.largest.max_elem()).min(20.0);
    view.layout.lattice.cell.clamp(least, 40.0)
}

/// The buttons on the screen, if there are any.
pub(super) fn keys(view: &Arrangement, game: &Game) -> Vec<(Key, Rect)> {
    view.hands.map(|hands| pad::keys(hands, game.variant())).unwrap_or_default()
}

/// The game that a frame's touches steer, and where it is on the screen.
pub(super) struct Steered<'a> {
    pub live: &'a mut LiveGame,
    pub steering: &'a mut Steering,
    pub view: &'a Arrangement,
    /// Where a touch may begin.
    pub area: Rect,
    /// Otherwise fingers are followed, and move nothing yet.
    pub is_playing: bool,
}

#[derive(Default)]
pub(super) struct Thumbs {
    gestures: Gestures,
    pad: Pad,
    /// The game's turns, as last seen.
    turns: u64,
    /// In a game with no hard drop, a flick keeps soft drop down until the piece locks or the screen
    /// is touched again. This is the finger that flicked.
    sinking: Option<TouchId>,
}

impl Thumbs {
    /// Makes the moves of a frame's `touches`.
    pub fn follow(&mut self, touches: &[Touch], game: &mut Steered<'_>, app: &App) {
        self.gestures.begin_frame(app.now);
        self.notice_lock(game, app);
        for &touch in touches {
            if touch.phase == TouchPhase::Start {
                self.stop_sinking(game, app);
                if !game.area.contains(touch.at) {
                    continue;
                }
            }
            let keys = keys(game.view, game.live.game());
            for (key, stroke) in self.pad.follow(touch, &keys, app.now) {
                game.stroke(touch.finger, key, stroke, app);
            }
            if keys.is_empty() {
                for gesture in self.gestures.follow(touch, app.now, step(game.view)) {
                    self.make(gesture, touch.finger, game, app);
                }
            }
            self.notice_lock(game, app);
        }
    }

    fn notice_lock(&mut self, game: &mut Steered<'_>, app: &App) {
        let turns = game.live.game().turns();
        if std::mem::replace(&mut self.turns, turns) != turns {
            self.gestures.end_piece();
            self.stop_sinking(game, app);
        }
    }

    fn stop_sinking(&mut self, game: &mut Steered<'_>, app: &App) {
        if let Some(finger) = self.sinking.take() {
            game.stroke(finger, Key::Down, Stroke::Up, app);
        }
    }

    fn make(&mut self, gesture: Gesture, finger: TouchId, game: &mut Steered<'_>, app: &App) {
        // Between two pieces, a tapped key would cut the rules' pause short.
        if !game.is_playing || game.live.game().falling().is_none() {
            return;
        }
        let variant = game.live.game().variant();
        let key = match gesture {
            Gesture::Left => Key::Left,
            Gesture::Right => Key::Right,
            Gesture::Down => Key::Down,
            Gesture::SwipeUp => Key::Hold,
            Gesture::Tap(at) if game.view.hold.is_some_and(|hold| hold.contains(at)) => Key::Hold,
            Gesture::Tap(at) if at.x < egui::lerp(game.area.x_range(), ANTICLOCKWISE) => {
                Key::Anticlockwise
            }
            Gesture::Tap(_) => Key::Clockwise,
            // A press, unlike a tap, is ignored just after a piece has locked by itself.
            Gesture::FlickDown if allows(variant, Key::HardDrop) => {
                game.stroke(finger, Key::HardDrop, Stroke::Down, app);
                return game.stroke(finger, Key::HardDrop, Stroke::Up, app);
            }
            Gesture::FlickDown => {
                self.sinking = Some(finger);
                return game.stroke(finger, Key::Down, Stroke::Down, app);
            }
        };
        if allows(variant, key) {
            game.live.apply(Move::Tap(key), app);
        }
    }

    /// The keys that fingers have down on the pad.
    pub fn held(&self, now: Instant) -> impl Iterator<Item = HeldKey> {
        self.pad.held(now)
    }

    pub fn paint(&self, painter: &Painter, view: &Arrangement, game: &Game, app: &App) {
        self.pad.paint(painter, &keys(view, game), app);
    }
}

impl Steered<'_> {
    fn stroke(&mut self, finger: TouchId, key: Key, stroke: Stroke, app: &App) {
        if self.is_playing {
            self.steering.apply((Source::Finger(finger), key), stroke, app.now, self.live, app);
        }
    }
}
