//! What the player can ask of the scene, as opposed to the moves of the game.

use crate::store::Record;
use crate::ui::request::Request;
use crate::ui::scene::Go;

/// Keys, the title bar and dialogs all give these, and one function of the scene carries them out.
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
