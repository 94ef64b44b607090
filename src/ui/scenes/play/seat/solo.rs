//! What only the seat of a lone player can do, since its game is a [`Session`].

use super::Seat;
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::input::bindings::Keymap;
use crate::ui::stage::live::LiveGame;

impl Seat {
    /// `target` is a score to aim for.
    pub fn new(session: Session, target: Option<i64>, app: &App) -> Seat {
        let keymap = Keymap::of(session.game().variant(), &app.settings().keys, app.egui.os());
        Seat::of(LiveGame::of_session(session, target), keymap)
    }

    /// [`Seat::replace_live`], with a session.
    pub fn replace_game(&mut self, session: Session, target: Option<i64>, app: &App) {
        self.replace_live(LiveGame::of_session(session, target), app);
    }

    pub fn session(&self) -> &Session {
        self.live.session()
    }

    /// The session, for the store to save.
    pub fn session_mut(&mut self) -> &mut Session {
        self.live.session_mut()
    }

    /// Takes back the latest move, and says whether the game allows that.
    pub fn undo(&mut self) -> bool {
        let undone = self.live.undo();
        if undone {
            (self.hand, self.hints) = Default::default();
        }
        undone
    }
}
