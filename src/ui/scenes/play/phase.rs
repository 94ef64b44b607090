//! Where a game is between its intro and its results.

use std::time::Duration;

use egui::{Painter, Rect, Ui};

use super::command::Command;
use super::countdown::{self, Countdown};
use super::dialogs::{self, Confirm, Intro};
use super::recorder::is_ranked;
use super::results::{Reached, Results};
use super::seat::Seat;
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::input::Stroke;
use crate::ui::input::bindings::{Action, ActionInput};
use crate::ui::request::Request;
use crate::variant::Variant;

pub(super) enum Phase {
    /// The player is offered a saved game, or shown the day's earlier plays.
    Intro(Box<Intro>),
    /// The board shows, and the clock waits for a key.
    Ready,
    Countdown(Countdown),
    Playing,
    Paused,
    /// A touch player chooses between gestures and buttons.
    Choosing,
    /// A command that would cost the player something waits to be confirmed.
    Asking(Confirm),
    /// A daily has reached its target, and the player chooses between finishing and playing on.
    Reached(Box<Reached>),
    Over(Box<Results>),
}

impl Phase {
    /// The first phase of a new game. Where time counts it counts down, with `beat` for each number.
    pub fn starting(variant: &Variant, beat: Duration) -> Phase {
        if variant.traits().time_counts() {
            Phase::Countdown(Countdown::new(beat))
        } else {
            Phase::Playing
        }
    }

    /// The first phase of a game that was saved or reloaded.
    pub fn continuing(variant: &Variant) -> Phase {
        if variant.traits().is_timed() { Phase::Ready } else { Phase::Playing }
    }

    /// The phase that follows a pause or a question.
    pub fn after_pause(variant: &Variant) -> Phase {
        if variant.traits().is_timed() {
            Phase::Countdown(Countdown::new(countdown::QUICK))
        } else {
            Phase::Playing
        }
    }

    /// The name by which tests know the phase.
    pub fn name(&self) -> &'static str {
        match self {
            Phase::Intro(_) => "intro",
            Phase::Ready => "ready",
            Phase::Countdown(_) => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Choosing => "choosing",
            Phase::Asking(_) => "asking",
            Phase::Reached(_) => "reached",
            Phase::Over(_) => "over",
        }
    }

    /// Whether a dialog has the input, and the board has not.
    pub fn has_dialog(&self) -> bool {
        !matches!(self, Phase::Ready | Phase::Countdown(_) | Phase::Playing)
    }

    /// Whether the game's clock or the countdown runs.
    pub fn is_running(&self) -> bool {
        matches!(self, Phase::Countdown(_) | Phase::Playing)
    }

    /// Whether the game has been started and has not ended.
    pub fn is_under_way(&self) -> bool {
        !matches!(self, Phase::Intro(_) | Phase::Over(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Phase::Over(_))
    }

    /// Whether the game is hidden, so that stopping its clock gives no time to think.
    pub fn covers(&self, request: &Request, session: &Session) -> bool {
        let is_stopped = match self {
            Phase::Intro(_) | Phase::Paused | Phase::Choosing | Phase::Asking(_) => true,
            // A game that has yet to begin is shown.
            Phase::Ready | Phase::Countdown(_) => !session.game().time().is_zero(),
            Phase::Playing | Phase::Reached(_) | Phase::Over(_) => false,
        };
        is_stopped && request.variant.traits().time_counts() && is_ranked(request, session)
    }

    /// What an action's key or button asks of the scene in this phase, if anything.
    pub fn command_for(&self, action: Action) -> Option<Command> {
        let at_board = !self.has_dialog();
        match (action, self) {
            (Action::Rules, _) => Some(Command::Rules),
            (Action::Pause, Phase::Paused | Phase::Asking(_) | Phase::Reached(_)) => {
                Some(Command::Resume)
            }
            (_, Phase::Asking(confirm)) => confirm.answer(action),
            (Action::Retry, Phase::Intro(_) | Phase::Choosing | Phase::Reached(_)) => None,
            (Action::Retry, _) => Some(Command::Retry),
            (Action::Undo, _) if at_board || self.is_over() => Some(Command::Undo),
            (Action::Pause, _) if at_board => Some(Command::Pause),
            (Action::Hint, _) if at_board => Some(Command::Hint),
            _ => None,
        }
    }

    /// Starts a game that is ready, on a click or any action but pause. Says whether it did.
    pub fn start_if_woken(&mut self, inputs: &[ActionInput], variant: &Variant, ui: &Ui) -> bool {
        let wakes =
            |input: &ActionInput| input.stroke == Stroke::Down && input.action != Action::Pause;
        let starts = matches!(self, Phase::Ready)
            && (inputs.iter().any(wakes) || ui.input(|input| input.pointer.primary_clicked()));
        if starts {
            *self = Phase::starting(variant, countdown::QUICK);
        }
        starts
    }

    /// Runs the countdown, if there is one, and says whether it has just ended.
    pub fn count_down(&mut self, app: &App) -> bool {
        let Phase::Countdown(countdown) = self else { return false };
        app.egui.request_repaint();
        let has_ended = countdown.tick(app);
        if has_ended {
            *self = Phase::Playing;
        }
        has_ended
    }

    /// Draws the countdown, if there is one, over `board`.
    pub fn paint_countdown(&self, painter: &Painter, board: Rect, app: &App) {
        if let Phase::Countdown(countdown) = self {
            countdown.paint(painter, board.center(), app);
        }
    }

    /// Shows this phase's dialog, if it has one, and returns the player's answer.
    pub fn show_dialog(
        &mut self,
        ui: &Ui,
        request: &Request,
        seat: &Seat,
        app: &mut App,
    ) -> Option<Command> {
        let leave_key = match request.pack {
            _ if request.is_from_editor() => "play.to_editor",
            Some(_) => "play.to_map",
            None => "play.leave",
        };
        match self {
            Phase::Intro(intro) => intro.show(ui, request.challenge, app),
            Phase::Paused => dialogs::pause(ui, request, seat, leave_key, app),
            Phase::Choosing => dialogs::choose_controls(ui, &request.variant, app),
            Phase::Asking(confirm) => confirm.show(ui, seat.keymap(), app),
            Phase::Reached(reached) => reached.show(ui, seat, app),
            Phase::Over(results) => results.show(ui, seat.live(), seat.keymap(), leave_key, app),
            Phase::Ready | Phase::Countdown(_) | Phase::Playing => None,
        }
    }
}
