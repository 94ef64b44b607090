//! What the keyboard or a pad does with the hand.

use super::{Grip, Hand, in_slot, snap};
use crate::game::Game;
use crate::grid::Point;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, ActionInput};
use crate::ui::input::{KeyCode, Stroke};
use crate::ui::stage::draw::Lattice;
use crate::ui::stage::live::LiveGame;

const SLOT_KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

impl Hand {
    /// Picks the slot whose digit was pressed.
    pub fn select_by_digit(&mut self, game: &Game, app: &App) {
        if let Some(slot) = SLOT_KEYS.iter().position(|&key| app.pressed(key)) {
            self.select(slot, game, app);
        }
    }

    /// Follows the keyboard or a pad. A placed shape that is picked stays on the board until it is moved.
    pub fn follow_key(
        &mut self,
        input: ActionInput,
        lattice: Lattice,
        live: &mut LiveGame,
        app: &App,
    ) {
        let by_keys = self.held.is_some_and(|(_, grip, _)| grip == Grip::Keys);
        match (input.action, input.stroke, self.slot()) {
            (_, Stroke::Up, _) => {}
            (Action::Cursor(x, y), _, Some(slot)) if by_keys => {
                Hand::lift(slot, live, app);
                self.move_cursor(slot, lattice.step_for(Point::new(x, y)), live.game());
            }
            (_, Stroke::Repeat, _) => {}
            (Action::Cursor(..), ..) | (Action::Place, _, None) => match self.latest {
                Some(slot) if self.held.is_none() => self.select(slot, live.game(), app),
                _ => self.select_to_place(1, live.game(), app),
            },
            (Action::Slot(step), ..) if live.game().variant().traits().can_lift => {
                let game = live.game();
                let has_shape =
                    |slot| in_slot(game, slot).is_some() || game.lying_of(slot).is_some();
                self.select_next(step, has_shape, game, app);
            }
            (Action::Slot(step), ..) => self.select_to_place(step, live.game(), app),
            (Action::Place, _, Some(slot)) => {
                if !Hand::lift(slot, live, app) && self.place(lattice, live, app) && by_keys {
                    self.select_to_place(1, live.game(), app);
                }
            }
            (action, ..) => _ = self.act(action, lattice, live, app),
        }
    }

    /// Picks the next shape in the tray, passing over those that fit nowhere if any does fit.
    fn select_to_place(&mut self, step: i32, game: &Game, app: &App) {
        if !self.select_next(step, |slot| game.can_place(slot), game, app) {
            self.select_next(step, |slot| in_slot(game, slot).is_some(), game, app);
        }
    }

    /// Picks the next slot that `is_wanted`, and says whether there is one.
    fn select_next(
        &mut self,
        step: i32,
        is_wanted: impl Fn(usize) -> bool,
        game: &Game,
        app: &App,
    ) -> bool {
        let count = game.tray().len() as i32;
        let from = self.slot().map_or(if step > 0 { -1 } else { 0 }, |slot| slot as i32);
        let mut order = (1..=count).map(|steps| (from + steps * step).rem_euclid(count) as usize);
        order.find(|&slot| is_wanted(slot)).inspect(|&slot| self.select(slot, game, app)).is_some()
    }

    fn select(&mut self, slot: usize, game: &Game, app: &App) {
        let place = match (in_slot(game, slot), game.lying_of(slot)) {
            _ if game.is_over() => return,
            (Some((piece, _)), _) => snap::first_place(game, piece, self.cursor),
            (None, Some(lying)) => Some(lying.at),
            (None, None) => return,
        };
        self.cursor = place.or(self.cursor).or(Some(Point::default()));
        self.held = Some((slot, Grip::Keys, app.now));
        self.move_cursor(slot, Point::default(), game);
    }

    /// Moves the cursor by `step`, as far as that keeps the shape in `slot` on the board.
    pub(super) fn move_cursor(&mut self, slot: usize, step: Point, game: &Game) {
        if let (Some(at), Some((_, pattern))) = (&mut self.cursor, in_slot(game, slot)) {
            *at = snap::stepped(game.board(), pattern, *at, step);
        }
    }
}
