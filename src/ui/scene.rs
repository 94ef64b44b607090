//! A scene is one screen. Scenes form a stack, of which only the top runs.

use super::app::App;
use super::screen::Screen;
use crate::document::Report;
use crate::store;
use crate::variant::rules::Look;

/// One screen of the window.
pub(crate) trait Scene {
    /// A short, fixed name, by which tests know the screen.
    fn name(&self) -> &'static str;

    /// Handles a frame's input and draws it, in the whole of `ui`, which is the safe area.
    ///
    /// The window sleeps between inputs. A scene that moves by itself asks for its next frame with
    /// `request_repaint` or `request_repaint_after`, as does a task that has finished.
    fn show(&mut self, ui: &mut egui::Ui, app: &mut App) -> Go;

    /// The points that the scene cannot do without, to keep which it gives up a larger text size.
    fn least_room(&self, _screen: Screen) -> egui::Vec2 {
        egui::Vec2::ZERO
    }

    /// The look that the window wears for it: that of the game which it shows.
    fn look(&self) -> Look {
        Look::Plain
    }

    /// Another scene is about to cover this one.
    fn cover(&mut self, _app: &mut App) {}

    /// The scene above this one has closed.
    fn resume(&mut self, _app: &mut App) {}

    /// The player wants to close the window. A scene with unsaved work answers `false`, asks, and
    /// then returns [`Go::Quit`] or stays.
    fn may_close(&mut self, _app: &mut App) -> bool {
        true
    }

    /// The scene is about to be dropped, for any reason.
    fn close(&mut self, _app: &mut App) {}

    /// Whether the scene deals with a dropped file itself. Otherwise the file is played.
    fn takes_files(&self) -> bool {
        false
    }

    /// Whether a gamepad is playing. Otherwise its buttons act as the arrow keys, Enter and Escape.
    fn takes_pad(&self) -> bool {
        false
    }

    /// What a test needs to know and cannot read from the text on the screen.
    fn facts(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}

/// Where to go after a frame.
#[must_use]
pub(crate) enum Go {
    Stay,
    /// Cover this scene with another.
    Push(Box<dyn Scene>),
    /// Cover this scene with the first, and that at once with the second.
    PushOver(Box<dyn Scene>, Box<dyn Scene>),
    /// Close this scene and open another in its place.
    Replace(Box<dyn Scene>),
    /// Close this scene. The window closes with its last.
    Back,
    /// Close the window without asking.
    Quit,
}

impl Go {
    pub fn push(scene: impl Scene + 'static) -> Go {
        Go::Push(Box::new(scene))
    }

    /// Covers this scene with another, or warns of why that could not be made.
    pub fn push_or_warn(scene: Result<impl Scene + 'static, Report>, app: &mut App) -> Go {
        scene.map(Go::push).unwrap_or_else(|report| {
            app.warn(store::first_line(&report));
            Go::Stay
        })
    }

    pub fn replace(scene: impl Scene + 'static) -> Go {
        Go::Replace(Box::new(scene))
    }
}
