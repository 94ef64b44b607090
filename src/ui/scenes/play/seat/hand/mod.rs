//! Placement mode's hand: it takes a shape from the tray, or back off the board, by finger, by mouse or by key.

mod finger;
mod keys;
mod paint;
mod pointer;
mod snap;

use egui::{Painter, Pos2, Rect, Vec2};
use web_time::Instant;

pub(super) use self::finger::CLEARANCE;
use self::finger::Finger;
use crate::game::{Clear, kernel};
use crate::game::{Game, Move};
use crate::grid::{Pattern, Point};
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::sound::Cue;
use crate::ui::stage::Arrangement;
use crate::ui::stage::draw::{Frame, Lattice};
use crate::ui::stage::live::LiveGame;
use crate::variant::Piece;
use crate::variant::rules::Key;

/// How a shape is being held.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    /// The button went down at this point, and is still down.
    Drag(Pos2),
    /// It was clicked, and follows the pointer until the next click.
    Carry,
    Finger(Finger),
    /// The keyboard or a pad moves it, cell by cell.
    Keys,
}

#[derive(Default)]
pub(super) struct Hand {
    /// The slot of the shape in hand, how it is held, and since when.
    held: Option<(usize, Grip, Instant)>,
    /// The slot that was last picked or turned, until its shape is placed.
    latest: Option<usize>,
    /// Where the mouse is, or the middle of the shape above a finger.
    pointer: Pos2,
    /// From there to the middle of a shape that was taken off the board.
    grab: Option<Vec2>,
    /// Where the game's buttons are.
    buttons: Option<Rect>,
    /// Where the keyboard has the shape's top left.
    cursor: Option<Point>,
    /// A shape on its way back to its slot: from where, and since when.
    returning: Option<(usize, Pos2, Instant)>,
}

fn in_slot(game: &Game, slot: usize) -> Option<(Piece, &Pattern)> {
    let piece = (*game.tray().get(slot)?)?;
    Some((piece, game.variant().rules().pattern(piece)))
}

/// Where the middle of the shape of `slot` is, if it can be lifted.
fn middle_on_board(game: &Game, slot: usize, lattice: Lattice) -> Option<Pos2> {
    let lying = game.lying_of(slot)?;
    let frame = Frame::of_pattern(game.variant().rules().pattern(lying.piece));
    Some(lattice.shape_rect(frame, lying.at).center())
}

fn clockwise(slot: usize) -> Move {
    Move::Slot { slot, key: Key::Clockwise }
}

impl Hand {
    /// The slot whose shape is in hand.
    pub fn slot(&self) -> Option<usize> {
        self.held.map(|(slot, ..)| slot)
    }

    /// The slot that a turn, a flip, a lift or a hold is for, if the player has shown which.
    pub fn chosen(&self) -> Option<usize> {
        self.slot().or(self.latest)
    }

    /// Leaves presses in `buttons` to them.
    pub fn avoid(&mut self, buttons: &[Rect]) {
        self.buttons = buttons.iter().copied().reduce(Rect::union);
    }

    fn is_over_buttons(&self) -> bool {
        self.buttons.is_some_and(|buttons| buttons.contains(self.pointer))
    }

    /// What is held, unless it is carried over the buttons: it then shows in its slot, and hides none.
    fn in_view(&self) -> Option<(usize, Grip, Instant)> {
        self.held.filter(|&(_, grip, _)| grip != Grip::Carry || !self.is_over_buttons())
    }

    /// The slot whose shape is out of the tray, in hand or flying back.
    pub fn taken_out(&self) -> Option<usize> {
        let by_pointer = self.in_view().filter(|&(_, grip, _)| grip != Grip::Keys);
        by_pointer.map(|(slot, ..)| slot).or(self.returning.map(|(slot, ..)| slot))
    }

    /// Puts back a shape that follows the pointer, and says whether there was one.
    pub fn put_back(&mut self, now: Instant) -> bool {
        let held = self.held.take_if(|(_, grip, _)| *grip != Grip::Keys);
        self.returning = held.map(|(slot, ..)| (slot, self.carried_at(), now));
        held.is_some()
    }

    /// Where the middle of a shape that follows the pointer is.
    fn carried_at(&self) -> Pos2 {
        self.pointer + self.grab.unwrap_or_default()
    }

    /// Where the middle of the shape in hand is.
    fn center(&self, lattice: Lattice, pattern: &Pattern) -> Pos2 {
        match (self.held, self.cursor) {
            (Some((_, Grip::Keys, _)), Some(at)) => {
                lattice.shape_rect(Frame::of_pattern(pattern), at).center()
            }
            _ => self.carried_at(),
        }
    }

    /// Where the shape in hand would go.
    pub fn target(&self, game: &Game, lattice: Lattice) -> Option<Point> {
        if matches!(self.held, Some((_, Grip::Finger(finger), _)) if !finger.is_aiming) {
            return None;
        }
        let (piece, pattern) = in_slot(game, self.slot()?)?;
        snap::within_reach(lattice, game, piece, self.center(lattice, pattern))
    }

    /// Why the rules forbid the place that the shape in hand is over, if it has no other to go to.
    fn objection<'a>(&self, game: &'a Game, lattice: Lattice) -> Option<&'a str> {
        let (piece, pattern) = in_slot(game, self.slot()?)?;
        let reason = snap::objection(lattice, game, piece, self.center(lattice, pattern))?;
        self.target(game, lattice).is_none().then_some(reason)
    }

    fn place(&mut self, lattice: Lattice, live: &mut LiveGame, app: &App) -> bool {
        let place = self.slot().zip(self.target(live.game(), lattice));
        let placed = place.is_some_and(|(slot, at)| live.apply(Move::Place { slot, at }, app));
        if placed {
            (self.held, self.latest) = (None, None);
        } else if self.grab.is_none() || self.held.is_some_and(|(_, grip, _)| grip == Grip::Keys) {
            // Dragging a shape off the board is no mistake.
            app.play(Cue::Refuse);
        }
        placed
    }

    /// Turns, flips, lifts or holds a shape, as the rules allow. Says whether `action` is one of those.
    pub fn act(
        &mut self,
        action: Action,
        lattice: Lattice,
        live: &mut LiveGame,
        app: &App,
    ) -> bool {
        let supply = &live.game().variant().rules().supply;
        let (turns, flips, lifts) = (supply.turn, supply.flip, supply.lift);
        match action {
            Action::TurnShape if turns => self.face(clockwise, lattice, live, app),
            Action::FlipShape if flips => self.face(|slot| Move::Flip { slot }, lattice, live, app),
            Action::LiftShape | Action::Undo if lifts => {
                let game = live.game();
                let chosen = self.chosen().and_then(|slot| game.lying_of(slot));
                if let Some(lying) = chosen.or(game.lying().last().copied()) {
                    self.send_to_tray(lying.slot, lattice, live, app);
                }
            }
            Action::HoldShape => self.hold(live, app),
            _ => return false,
        }
        true
    }

    /// The slot of the chosen shape, or else of the first.
    fn subject(&self, game: &Game) -> Option<usize> {
        self.chosen().or_else(|| game.tray().iter().position(Option::is_some))
    }

    /// Turns or flips a shape by the move that `input` makes of its slot. One on the board comes off
    /// first: into the hand if the keys have it, and otherwise to the tray.
    fn face(&mut self, input: fn(usize) -> Move, lattice: Lattice, live: &mut LiveGame, app: &App) {
        let Some(slot) = self.subject(live.game()) else { return };
        if self.held.is_some() {
            Hand::lift(slot, live, app);
        } else {
            self.send_to_tray(slot, lattice, live, app);
        }
        if live.apply(input(slot), app) {
            self.latest = Some(slot);
            self.move_cursor(slot, Point::default(), live.game());
        }
    }

    /// Puts a shape on hold, where the rules allow it.
    fn hold(&mut self, live: &mut LiveGame, app: &App) {
        let hold = self.subject(live.game()).map(|slot| Move::Slot { slot, key: Key::Hold });
        if hold.is_some_and(|hold| live.apply(hold, app)) {
            (self.held, self.latest) = (None, None);
        }
    }

    /// Takes the shape of `slot` off the board, and says whether it was there.
    fn lift(slot: usize, live: &mut LiveGame, app: &App) -> bool {
        live.apply(Move::Lift { slot }, app)
    }

    /// Has the shape of `slot`, if it is on the board, fly back to the tray.
    fn send_to_tray(&mut self, slot: usize, lattice: Lattice, live: &mut LiveGame, app: &App) {
        if let Some(from) = middle_on_board(live.game(), slot, lattice) {
            Hand::lift(slot, live, app);
            self.choose(slot);
            self.returning = Some((slot, from, app.now));
        }
    }

    /// Empties the hand, and makes `slot` the one that the buttons are for.
    pub fn choose(&mut self, slot: usize) {
        (self.held, self.latest) = (None, Some(slot));
    }

    /// Takes hold of the shape of `slot` at a point. One on the board keeps its place under that point.
    fn grip(&mut self, (slot, grip): (usize, Grip), at: Pos2, middle: Option<Pos2>, app: &App) {
        self.held = Some((slot, grip, app.now));
        (self.latest, self.returning) = (Some(slot), None);
        self.grab = middle.map(|middle| middle - at);
    }

    /// What dropping the shape in hand would clear at once, tried on a copy of the board.
    pub fn would_clear(&self, game: &Game, lattice: Lattice) -> Clear {
        let shape = self.slot().and_then(|slot| in_slot(game, slot));
        let Some(((piece, pattern), at)) = shape.zip(self.target(game, lattice)) else {
            return Clear::default();
        };
        let (rules, mut board) = (game.variant().rules(), game.board().clone());
        let blocks = kernel::blocks(rules, piece, pattern.cells_at(at), game.next_block());
        kernel::put(rules, &mut board, &blocks).clears.into_iter().next().unwrap_or_default()
    }

    /// Draws the shape in hand, where it would go, and what that would clear.
    pub fn paint(&mut self, painter: &Painter, view: &Arrangement, game: &Game, app: &App) {
        if let Some(flight) = self.returning
            && paint::returning(painter, view, game, flight, app)
        {
            self.returning = None;
        }
        let Some((slot, grip, since)) = self.in_view() else { return };
        let Some((_, pattern)) = in_slot(game, slot) else { return };
        let lattice = view.layout.lattice;
        let target = self.target(game, lattice);
        let shape = paint::InHand {
            slot,
            center: self.center(lattice, pattern),
            picked: (grip != Grip::Keys && self.grab.is_none()).then_some(since),
            is_misfit: grip == Grip::Keys && target != self.cursor,
            target,
            clear: self.would_clear(game, lattice),
        };
        shape.paint(painter, view, game, app);
        if let Some(reason) = self.objection(game, lattice) {
            let size = lattice.shown(Frame::of_pattern(pattern)).size * lattice.cell;
            paint::objection(
                painter,
                view,
                Rect::from_center_size(shape.center, size),
                reason,
                app,
            );
        }
    }
}

#[cfg(test)]
mod tests;
