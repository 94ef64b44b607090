//! The bot's hints, worked out in the background.

use super::{Hand, Seat};
use crate::bot::{self, Step};
use crate::document::Report;
use crate::game::{Event, Game};
use crate::ui::app::App;
use crate::ui::stage::live::Playable;
use crate::ui::stage::plan;
use crate::ui::task::Task;

/// A hint that has been asked for, and the one on show.
#[derive(Default)]
pub(super) struct Hints {
    asked: Option<Task<Result<Vec<Step>, Report>>>,
    /// Only the first step of the bot's plan, so that the rest of a puzzle is left to the player.
    step: Option<Step>,
    /// A packing puzzle's hint, until the seat acts on it, before the next frame's input.
    due: Option<Step>,
}

impl Hints {
    pub fn ask(&mut self, app: &App, game: &Game) {
        let game = game.clone();
        self.asked = Some(Task::start(app, async move { bot::hint(&game).await }));
    }

    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// Drops a hint once `game` has moved on by `events`, and otherwise collects the bot's answer.
    pub fn update(&mut self, events: &[Event], game: &Game, app: &mut App) {
        let is_packing = game.variant().traits().is_packing;
        for event in events {
            match event {
                Event::Turn(_) | Event::Lifted { .. } => *self = Hints::default(),
                Event::Held => {
                    *self =
                        Hints { step: self.step.take().and_then(after_hold), ..Hints::default() }
                }
                // Its moves begin from how the shapes faced.
                Event::Turned | Event::Flipped if is_packing && self.asked.is_some() => {
                    self.ask(app, game)
                }
                _ => {}
            }
        }
        match Task::finish(&mut self.asked).map(|answer| answer.map(|it| it.into_iter().next())) {
            Some(Ok(None)) => app.toast(app.tr("play.no_hint")),
            Some(Ok(Some(step))) if is_packing => {
                self.step = plan::is_lift(&step).then(|| step.clone());
                self.due = Some(step);
                app.egui.request_repaint();
            }
            Some(Ok(step)) => self.step = step,
            Some(Err(report)) => app.warn(report.to_string()),
            None => {}
        }
    }
}

impl Seat {
    /// Asks the bot for a hint, which marks the game as assisted.
    pub fn ask_for_hint(&mut self, app: &App) {
        self.live.session_mut().mark_assisted();
        self.hints.ask(app, self.live.game());
    }
}

impl<G: Playable + 'static> Seat<G> {
    /// Places the shape of a packing puzzle's hint, or chooses the one that it says to lift.
    pub(super) fn play_hint(&mut self, app: &App) {
        let Some(step) = self.hints.due.take() else { return };
        self.hand = Hand::default();
        match step.slot.filter(|_| plan::is_lift(&step)) {
            Some(slot) => self.hand.choose(slot),
            None => step.moves.into_iter().for_each(|input| _ = self.live.apply(input, app)),
        }
        app.egui.request_repaint();
    }

    /// The text key of what the player should be told to do next, if anything.
    pub fn advice(&self) -> Option<&'static str> {
        match self.hints.step() {
            Some(step) if plan::is_lift(step) => Some("play.hint_lift"),
            _ => self.game().is_at_dead_end().then_some("play.dead_end"),
        }
    }
}

/// What is left of a step that asked for a hold and then a place.
fn after_hold(mut step: Step) -> Option<Step> {
    let hold = step.moves.iter().position(plan::is_hold)?;
    step.moves.drain(..=hold);
    Some(step).filter(|step| !step.cells.is_empty())
}
