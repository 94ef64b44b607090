//! What the bot would have done in the turn that a replay is showing.

use std::time::Duration;

use crate::bot::{self, Step};
use crate::document::Report;
use crate::replay::Playback;
use crate::ui::app::App;
use crate::ui::task::Task;

#[derive(Default)]
pub(super) struct Advice {
    /// The turn that it is about, known by its end, and by whether the replay has got there.
    turn: Option<(Duration, bool)>,
    asked: Option<Task<Result<Vec<Step>, Report>>>,
    step: Option<Step>,
}

impl Advice {
    /// Asks about the turn on show, unless it has already, and collects the answer.
    pub fn follow(&mut self, playback: &mut Playback, app: &mut App) {
        let turn = Some((playback.next_turn(), playback.is_at_end()));
        if self.turn != turn {
            let game = playback.game_at_start_of_turn();
            let asked =
                (!game.is_over()).then(|| Task::start(app, async move { bot::hint(&game).await }));
            *self = Advice { turn, asked, step: None };
        }
        match Task::finish(&mut self.asked) {
            Some(Ok(steps)) => self.step = steps.into_iter().next(),
            Some(Err(report)) => app.warn(report.to_string()),
            None => {}
        }
    }

    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }
}
