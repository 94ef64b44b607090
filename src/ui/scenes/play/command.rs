//! What the player can ask of the scene, as opposed to the moves of the game, and what each
//! command does.

use super::dialogs::Confirm;
use super::phase::Phase;
use super::{Play, countdown, opening};
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::scene::Go;
use crate::ui::scenes::rules::RulesPage;

/// Keys, the title bar and dialogs all give these.
pub(super) enum Command {
    /// Leave the intro, for the saved game if the player `continues` it and otherwise for a new one.
    Start {
        save: Option<Box<Record>>,
        continues: bool,
    },
    Pause,
    Resume,
    /// Ask whether a touch player wants gestures or buttons.
    ChooseControls,
    /// Give the game up, and start another.
    Retry,
    /// Leave a level that is won for this one.
    Next(Box<Request>),
    /// End a challenge or a daily as it stands, and show its results.
    Finish,
    Undo,
    Hint,
    /// Open the game's rules page.
    Rules,
    /// Go to another scene.
    Go(Go),
}

impl Play {
    pub(super) fn run(&mut self, command: Command, app: &mut App) -> Go {
        if (!self.phase.has_dialog() || matches!(self.phase, Phase::Paused))
            && let Some(confirm) =
                Confirm::before(&command, self.recorder.request(), self.seat.session(), app)
        {
            self.halt(Phase::Asking(confirm), app);
            return Go::Stay;
        }
        match command {
            Command::Go(go) => return go,
            Command::Next(request) => return Go::replace(Play::new(app, *request).waiting()),
            Command::Rules => return Go::push(RulesPage::of(self.seat.session().first())),
            Command::Start { save, continues } => {
                let game =
                    opening::after_intro(&mut self.recorder, save.as_deref(), continues, app);
                self.replace_game(game, app);
            }
            Command::Retry => {
                if self.phase.is_under_way() {
                    app.profile.finish(self.seat.session_mut());
                }
                let game = opening::intro_or_start(&mut self.recorder, None, countdown::QUICK, app);
                self.replace_game(game, app);
            }
            Command::Finish => self.end(app),
            // With a shape in hand, the key only puts it back.
            Command::Pause if self.seat.put_back_shape(app) => {}
            Command::Pause => self.halt(Phase::Paused, app),
            Command::Resume => self.phase = Phase::after_pause(self.variant()),
            Command::ChooseControls => self.halt(Phase::Choosing, app),
            Command::Undo if self.seat.undo() => self.leave_dialog(),
            Command::Undo => {}
            Command::Hint => {
                app.profile.note_hint(self.seat.session());
                self.seat.ask_for_hint(app);
                self.leave_dialog();
            }
        }
        Go::Stay
    }

    /// Goes back to the board, if a dialog is over it.
    fn leave_dialog(&mut self) {
        if self.phase.has_dialog() {
            self.phase = Phase::after_pause(self.variant());
        }
    }
}
