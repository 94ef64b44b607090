//! Both sides of a match in the window: their seats, whose input is whose, and what each hears.

use egui::{Painter, Rect, Ui};

use super::arena::Room;
use super::names;
use super::table::Side;
use crate::game::{Ending, Event, Move};
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, ActionInput, Keymap};
use crate::ui::input::gamepad::PadEvent;
use crate::ui::input::{Input, Stroke};
use crate::ui::scenes::play::seat::Seat;
use crate::ui::sound::Cue;
use crate::ui::stage::Arrangement;
use crate::ui::stage::layout::Layout;
use crate::ui::stage::live::LiveGame;
use crate::versus::Verdict;

pub(super) struct Sides {
    pub seats: [Seat<Side>; 2],
    /// How many of the seats, from the first, have a person in them.
    people: usize,
    /// The number of each pad that has been used, and the side that it plays for.
    pads: Vec<(usize, usize)>,
    /// What each side was owed in the frame before.
    owed: [u32; 2],
}

impl Sides {
    pub fn new(lives: [LiveGame<Side>; 2], are_friends: bool, app: &App) -> Sides {
        let (variant, keys, os) = (lives[0].game().variant(), &app.settings().keys, app.egui.os());
        let [first, second] = [0, 1].map(|side| match are_friends {
            true => Keymap::of_side(variant.mode(), side, keys, os),
            false => Keymap::of(variant, keys, os),
        });
        let [left, right] = lives;
        let seats = [Seat::of(left, first), Seat::of(right, second)];
        let people = 1 + usize::from(are_friends);
        let mut sides = Sides { seats, people, pads: Vec::new(), owed: [0; 2] };
        sides.begin_round();
        sides
    }

    /// Gives the seats the games of another round.
    pub fn replace_games(&mut self, lives: [LiveGame<Side>; 2], app: &App) {
        self.seats.iter_mut().zip(lives).for_each(|(seat, live)| seat.replace_live(live, app));
        self.begin_round();
    }

    fn begin_round(&mut self) {
        self.owed = self.seats.each_ref().map(|seat| seat.game().owed());
        self.seats[1].live_mut().stage_and_game().0.is_silent = self.people == 1;
    }

    pub fn are_friends(&self) -> bool {
        self.people == 2
    }

    /// The seats that have a person in them.
    pub fn people(&mut self) -> &mut [Seat<Side>] {
        &mut self.seats[..self.people]
    }

    pub fn has_pads(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Leaves each pad with the side that it had in an `earlier` match.
    pub fn keep_pads_of(&mut self, earlier: &Sides) {
        self.pads.clone_from(&earlier.pads);
    }

    pub fn swap_pads(&mut self, app: &App) {
        self.pads.iter_mut().for_each(|(_, side)| *side = 1 - *side);
        self.seats.iter_mut().for_each(|seat| seat.regain_input(app));
    }

    /// A pad that is new takes the side that has fewer, and the right if they have as many. So one pad
    /// leaves the keyboard to player 1.
    fn side_of(&mut self, pad: usize, app: &mut App) -> usize {
        if let Some(&(_, side)) = self.pads.iter().find(|&&(known, _)| known == pad) {
            return side;
        }
        let on_right = self.pads.iter().filter(|&&(_, side)| side == 1).count();
        let side = usize::from(2 * on_right <= self.pads.len());
        self.pads.push((pad, side));
        app.toast(app.tr_with("match.pad_joins", &[("name", &names::player(side, app))]));
        side
    }

    /// This frame's uses of keys and buttons, each with its side, in the order of their times.
    pub fn read_input(&mut self, under_dialog: bool, app: &mut App) -> Vec<(usize, ActionInput)> {
        let mut inputs = Vec::new();
        for mut input in app.input.clone() {
            let mut sides = 0..self.people;
            if let Input::Pad { event, .. } = &mut input
                && self.are_friends()
            {
                let side = self.side_of(event.pad, app);
                (sides, *event) = (side..side + 1, PadEvent { is_echo: false, ..*event });
            }
            for side in sides {
                let seat = &mut self.seats[side];
                // The other player's key must not change which caps this one is shown.
                let is_foreign = |(control, _)| seat.keymap().action(control).is_none();
                if self.people == 1 || !input.stroke().is_some_and(is_foreign) {
                    let own = seat.read_own_input(std::slice::from_ref(&input), under_dialog, app);
                    inputs.extend(own.into_iter().map(|it| (side, it)));
                }
            }
        }
        inputs
    }

    /// Makes the moves of `inputs`, fingers and the mouse if the round `is_playing`. Fingers are
    /// followed already if it `is_running`, as during a countdown.
    pub fn steer(
        &mut self,
        ui: &mut Ui,
        rooms: &[Room; 2],
        inputs: &[(usize, ActionInput)],
        (is_running, is_playing): (bool, bool),
        app: &App,
    ) {
        let (mut views, are_friends) = (Vec::<Arrangement>::new(), self.are_friends());
        for (seat, Room { strips, .. }) in self.people().iter_mut().zip(rooms) {
            let view = seat.arrange(strips, &[], app);
            let own = if are_friends {
                strips.stage
            } else {
                ui.max_rect().with_min_y(strips.bar.bottom())
            };
            seat.steer_by_touch(
                &view,
                if is_running { own } else { Rect::NOTHING },
                is_playing,
                app,
            );
            // There is one mouse, and one row of digits.
            if is_playing && views.is_empty() {
                seat.pick_and_drag(ui, &view, app);
            }
            seat.show_buttons(ui, &view, is_playing, app);
            views.push(view);
        }
        for &(side, input) in inputs.iter().filter(|_| is_playing) {
            self.seats[side].play(input, &views[side], app);
        }
    }

    /// Shows each seat what the other's moves have done to its game, and sounds the attacks.
    pub fn catch_up(&mut self, app: &mut App) {
        for (side, seat) in self.seats.iter_mut().enumerate() {
            seat.live_mut().apply(Move::Wait(Default::default()), app);
            let events = seat.take_events(app);
            let before = std::mem::replace(&mut self.owed[side], seat.game().owed());
            let sends = |event: &Event| matches!(event, Event::Turn(turn) if turn.sent > 0);
            let arrives = |event: &Event| matches!(event, Event::Garbage(_) | Event::Scattered(_));
            let cues = [
                (events.iter().any(sends), Cue::Attack),
                // Between friends, the attack has been heard.
                (self.owed[side] > before && self.people == 1, Cue::Threat),
                (events.iter().any(arrives), Cue::Garbage),
            ];
            let heard = cues.into_iter().filter(|&(is_due, _)| is_due && side < self.people);
            heard.for_each(|(_, cue)| app.play(cue));
        }
    }

    /// Shows and sounds the end of a round. A game that has itself ended has done that already.
    pub fn greet(&mut self, verdict: Verdict, app: &App) {
        for (side, seat) in self.seats[..self.people].iter_mut().enumerate() {
            let (stage, game) = seat.live_mut().stage_and_game();
            if verdict == Verdict::Won(side) && game.ending() != Some(Ending::Won) {
                stage.celebrate(game, Cue::Won, app);
            } else if self.people == 1 && !game.is_over() {
                app.play(Cue::GameOver);
            }
        }
    }

    /// Draws one side's game, and says where its board went.
    pub fn paint(
        &mut self,
        painter: &Painter,
        side: usize,
        room: &Room,
        is_covered: bool,
        app: &App,
    ) -> Layout {
        let seat = &mut self.seats[side];
        match side < self.people {
            true => seat.paint(&room.clip(painter), &room.strips, &[], is_covered, app).layout,
            false => room.paint_game(painter, seat.live_mut().stage_and_game(), is_covered, app),
        }
    }
}

/// Whether one of `inputs` is a press of `action`.
pub(super) fn presses(inputs: &[(usize, ActionInput)], action: Action) -> bool {
    inputs.iter().any(|(_, input)| input.stroke == Stroke::Down && input.action == action)
}
