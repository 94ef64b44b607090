//! What a finger does with the hand. The shape rides above it, so that the player sees where it goes.
//! One that is taken off the board stays under it, so that it can be slid by a cell.

use egui::{Pos2, Rect, TouchId, TouchPhase, Vec2, pos2, vec2};

use super::{Grip, Hand, in_slot, middle_on_board};
use crate::game::Game;
use crate::ui::app::App;
use crate::ui::input::bindings::Action;
use crate::ui::input::touches::{SLOP, Touch};
use crate::ui::sound::Cue;
use crate::ui::stage::Arrangement;
use crate::ui::stage::draw::Frame;
use crate::ui::stage::live::LiveGame;

/// The points from a finger up to the foot of its shape.
pub(in crate::ui::scenes::play::seat) const CLEARANCE: f32 = 40.0;
/// A finger need not come nearer than this to the screen's lower edge, where the system takes swipes.
const EDGE: f32 = 22.0;

/// A finger that is still in the tray must have gone this far to drop a shape, so that no tap slips into one.
const DELIBERATE: f32 = 32.0;

/// The finger that has a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finger {
    id: TouchId,
    start: Pos2,
    /// The farthest that it has been from there.
    travel: f32,
    /// Whether the shape is far enough onto the board to be dropped there.
    pub is_aiming: bool,
}

/// Where the middle of a shape of `size` points is, for a `finger` on a screen that ends at `floor`.
/// Where a board leaves no room under it, the shape comes down to meet the finger, so that it still
/// reaches the last row.
fn ride(finger: Pos2, size: Vec2, board: Rect, floor: f32) -> Pos2 {
    let foot = (finger.y - CLEARANCE).max(board.bottom() - 2.0 * (floor - EDGE - finger.y));
    pos2(finger.x, foot - size.y / 2.0)
}

impl Hand {
    /// Whether a finger has a shape.
    pub fn is_touched(&self) -> bool {
        matches!(self.held, Some((_, Grip::Finger(_), _)))
    }

    /// Follows the finger that has a shape, or else any that takes one. The screen ends at `floor`.
    pub fn follow_finger(
        &mut self,
        touch: Touch,
        (view, floor): (&Arrangement, f32),
        live: &mut LiveGame,
        app: &App,
    ) {
        if touch.phase == TouchPhase::Start && !self.is_touched() {
            self.pick_up(touch, view, live.game(), app);
        }
        let Some((slot, Grip::Finger(finger), _)) = &mut self.held else { return };
        if finger.id != touch.finger {
            return;
        }
        finger.travel = finger.travel.max(finger.start.distance(touch.at));
        // A placed shape comes off for a drag. A tap only chooses it.
        if finger.travel > SLOP {
            Hand::lift(*slot, live, app);
        }
        let Some((_, pattern)) = in_slot(live.game(), *slot) else {
            self.held.take_if(|_| matches!(touch.phase, TouchPhase::End | TouchPhase::Cancel));
            return;
        };
        let (lattice, board) = (view.layout.lattice, view.layout.board);
        let size = lattice.shown(Frame::of_pattern(pattern)).size * lattice.cell;
        let middle = self.grab.map_or(ride(touch.at, size, board, floor), |grab| touch.at + grab);
        self.pointer = middle - self.grab.unwrap_or_default();
        // The tray is so near that a shape which is brought back to it would snap to the last row.
        let near = board.expand2((vec2(0.6, 0.2) * lattice.cell).max(vec2(SLOP, 4.0)));
        let is_in_tray = view.slot_at(touch.at).is_some();
        let is_on_board = near.contains_rect(Rect::from_center_size(middle, size));
        finger.is_aiming = if is_in_tray {
            is_on_board && finger.travel > DELIBERATE
        } else {
            finger.travel > SLOP
        };
        let finger = *finger;
        match touch.phase {
            TouchPhase::Start | TouchPhase::Move => return,
            TouchPhase::Cancel => {}
            TouchPhase::End if finger.travel <= SLOP => {
                _ = self.act(Action::TurnShape, lattice, live, app)
            }
            TouchPhase::End if finger.is_aiming => _ = self.place(lattice, live, app),
            TouchPhase::End if view.slot_at(touch.at) == live.game().hold_slot() => {
                self.hold(live, app)
            }
            TouchPhase::End => {}
        }
        self.put_back(app.now);
    }

    fn pick_up(&mut self, touch: Touch, view: &Arrangement, game: &Game, app: &App) {
        let lattice = view.layout.lattice;
        let finger = Finger { id: touch.finger, start: touch.at, travel: 0.0, is_aiming: false };
        let grip = Grip::Finger(finger);
        match (view.slot_at(touch.at), game.slot_at(lattice.cell_at(touch.at))) {
            (Some(slot), _) if in_slot(game, slot).is_some() => {
                self.grip((slot, grip), touch.at, None, app)
            }
            (Some(slot), _) if game.lying_of(slot).is_some() => self.choose(slot),
            (None, Some(slot)) => {
                self.grip((slot, grip), touch.at, middle_on_board(game, slot, lattice), app)
            }
            _ => return,
        }
        app.play(Cue::Pick);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_clears_the_finger_where_it_can_and_always_reaches_the_last_row() {
        let (board, size) = (Rect::from_min_max(Pos2::ZERO, pos2(340.0, 340.0)), vec2(60.0, 90.0));
        for floor in [346.0, 380.0, 420.0, 700.0] {
            let foot = |y: f32| ride(pos2(50.0, y), size, board, floor).y + size.y / 2.0;
            assert_eq!(foot(200.0), 200.0 - CLEARANCE);
            assert!(foot(floor - EDGE) >= board.bottom());
            let steps = (0..floor as u16).map(|y| foot(f32::from(y) + 1.0) - foot(y.into()));
            assert!(steps.into_iter().all(|step| (1.0..=2.0).contains(&step)), "it never jumps");
        }
    }
}
