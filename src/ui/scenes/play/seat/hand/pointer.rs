//! What a mouse does with the hand.

use egui::{PointerButton, Pos2, Ui};

use super::{Grip, Hand, clockwise, in_slot, middle_on_board};
use crate::game::Move;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::sound::Cue;
use crate::ui::stage::Arrangement;
use crate::ui::stage::live::LiveGame;

/// How far, in points, the mouse may move in a click on a placed shape.
const CLICK: f32 = 8.0;

impl Hand {
    /// Follows the mouse. Each event has its own position, so a click faster than a frame counts.
    pub fn follow_pointer(&mut self, ui: &Ui, view: &Arrangement, live: &mut LiveGame, app: &App) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                egui::Event::PointerMoved(at) => self.point_at(at, live, app),
                egui::Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed, ..
                } => {
                    self.point_at(pos, live, app);
                    self.click(pressed, view, live, app);
                }
                egui::Event::PointerButton { button, pressed: true, .. } => {
                    self.face_by(button, view, live, app)
                }
                _ => {}
            }
        }
        if self.in_view().is_some_and(|(_, grip, _)| grip != Grip::Keys) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        } else if view
            .slot_at(self.pointer)
            .is_some_and(|slot| in_slot(live.game(), slot).is_some())
            || live.game().slot_at(view.layout.lattice.cell_at(self.pointer)).is_some()
        {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        }
    }

    /// A placed shape comes off for a drag. A click only chooses it.
    fn point_at(&mut self, at: Pos2, live: &mut LiveGame, app: &App) {
        self.pointer = at;
        if let Some((slot, Grip::Drag(start), _)) = self.held
            && at.distance(start) > CLICK
        {
            Hand::lift(slot, live, app);
        }
    }

    /// The right button turns the shape in hand or under the pointer, and the middle one flips it.
    fn face_by(
        &mut self,
        button: PointerButton,
        view: &Arrangement,
        live: &mut LiveGame,
        app: &App,
    ) {
        let lattice = view.layout.lattice;
        let placed = live.game().slot_at(lattice.cell_at(self.pointer));
        let in_hand = self.slot().filter(|&slot| in_slot(live.game(), slot).is_some());
        if let (None, Some(slot), PointerButton::Secondary | PointerButton::Middle) =
            (in_hand, placed, button)
        {
            let turns = button == PointerButton::Secondary;
            self.choose(slot);
            self.act(if turns { Action::TurnShape } else { Action::FlipShape }, lattice, live, app);
            return;
        }
        let input = match (button, in_hand.or(view.slot_at(self.pointer))) {
            (PointerButton::Secondary, Some(slot)) => clockwise(slot),
            (PointerButton::Middle, Some(slot)) => Move::Flip { slot },
            _ => return,
        };
        // Where shapes do not turn, the right button puts the shape back.
        if !live.apply(input, app) && button == PointerButton::Secondary {
            self.put_back(app.now);
        }
    }

    fn click(&mut self, pressed: bool, view: &Arrangement, live: &mut LiveGame, app: &App) {
        let over = view.slot_at(self.pointer);
        let is_over_hold = over.is_some() && over == live.game().hold_slot();
        let (at, lattice) = (self.pointer, view.layout.lattice);
        match (self.held, pressed) {
            (_, true) if self.is_over_buttons() => {}
            (Some((slot, Grip::Drag(_), _)), false) if live.game().lying_of(slot).is_some() => {
                self.choose(slot)
            }
            (Some((slot, Grip::Drag(_), since)), false)
                if over == Some(slot) && self.grab.is_none() =>
            {
                self.held = Some((slot, Grip::Carry, since))
            }
            (Some((slot, Grip::Carry, _)), true) if over == Some(slot) => {
                _ = self.put_back(app.now)
            }
            (Some((_, Grip::Drag(_), _)), false) | (Some((_, Grip::Carry, _)), true)
                if is_over_hold =>
            {
                self.hold(live, app)
            }
            (_, true) if over.is_some_and(|slot| in_slot(live.game(), slot).is_some()) => {
                over.into_iter().for_each(|slot| self.grip((slot, Grip::Drag(at)), at, None, app));
                app.play(Cue::Pick);
            }
            (Some((_, Grip::Drag(_), _)), false) | (Some((_, Grip::Carry, _)), true) => {
                let placed = self.place(lattice, live, app);
                if !placed {
                    self.put_back(app.now);
                }
            }
            (_, true) => {
                let game = live.game();
                if let Some(slot) = game.slot_at(lattice.cell_at(at)) {
                    self.grip(
                        (slot, Grip::Drag(at)),
                        at,
                        middle_on_board(game, slot, lattice),
                        app,
                    );
                    app.play(Cue::Pick);
                } else if let Some(lying) = over.and_then(|slot| game.lying_of(slot)) {
                    self.choose(lying.slot);
                }
            }
            _ => {}
        }
    }
}
