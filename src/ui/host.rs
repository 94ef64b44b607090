//! What the scenes need from the machine that they run on.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use egui::epaint::text::FontProvider;
use web_time::Instant;

use super::sound::Cue;
use crate::storage::Home;
use crate::store::until_next_daily;

/// The usual value of [`Host::longest_frame_gap`].
pub(crate) const LONGEST_FRAME_GAP: Duration = Duration::from_millis(1500);

/// One piece of background work. Each call does a few milliseconds of it, and returns how long to
/// wait before the next call, or `None` when there is no more to do.
pub(crate) type Job = Box<dyn FnMut() -> Option<Duration> + Send>;

/// The services that a platform gives to the scenes.
///
/// A host also drives the [`Shell`](super::shell::Shell): it hands over input and each frame's
/// time, and paints the frame that comes back. Text for the clipboard travels in that frame.
pub(crate) trait Host {
    /// The storage, and the player's folder in it.
    fn home(&self) -> &Home;

    /// The date and time on the player's clock.
    fn local_time(&self) -> DateTime<FixedOffset>;

    /// How long it is until the player's date changes.
    fn until_tomorrow(&self) -> Duration {
        until_next_daily(&self.local_time())
    }

    /// This very moment, by which work within a frame is timed. All else goes by the frame's time.
    fn instant(&self) -> Instant;

    /// A seed for a game that was given none.
    fn fresh_seed(&self) -> u64;

    /// A longer gap between two frames is a stall, which pauses a timed game.
    fn longest_frame_gap(&self) -> Duration {
        LONGEST_FRAME_GAP
    }

    /// Calls `job` until it is done: on a thread, or else between frames.
    fn run_in_background(&self, job: Job);

    /// Plays a cue over whatever is sounding.
    fn play(&self, cue: Cue);

    /// Sets the volume, from 0 to 100.
    fn set_volume(&self, percent: u8);

    /// Asks for a file in the system's dialog. Await it in a [`Task`](super::task::Task).
    fn choose_file(
        &self,
        question: FileQuestion,
    ) -> Pin<Box<dyn Future<Output = FileAnswer> + Send>>;

    /// Whether a file that is dropped on the window reaches the scenes.
    fn takes_dropped_files(&self) -> bool;

    /// The address of the site that this runs on, if it does, which the links copied here open in.
    fn site(&self) -> Option<String> {
        None
    }

    /// Gets the text that the player has copied, and hands it over as an
    /// [`Input::Link`](super::input::Input::Link).
    fn paste_link(&self) {}

    /// Fonts for the scripts that the built-in ones lack.
    fn system_fonts(&self) -> Option<Arc<dyn FontProvider>>;

    /// The system's language as a BCP 47 tag, such as `ko-KR`.
    fn locale(&self) -> Option<String>;

    /// The browser, if the scenes are in a web page.
    fn browser(&self) -> Option<&dyn Browser> {
        None
    }
}

/// What only a web page needs. Its files are out of the player's reach, and may be cleared.
pub(crate) trait Browser {
    /// Whether the browser has promised not to clear the files.
    fn is_persistent(&self) -> bool;

    /// Whether the latest changes could not be stored, and would be lost with the page.
    fn is_storage_failing(&self) -> bool;

    /// Whether [`Self::install`] can do anything.
    fn can_install(&self) -> bool;

    /// Shows the browser's own offer to install the site as an app.
    fn install(&self);

    /// Saves a file among the player's downloads.
    fn download(&self, name: &str, bytes: &[u8]);
}

/// What a file dialog asks for.
pub(crate) struct FileQuestion {
    pub title: String,
    /// Where it starts.
    pub folder: PathBuf,
    /// The name to propose for a file to save. `None` asks for a file to open.
    pub save_as: Option<String>,
    /// The kinds of file to offer, each as a label and an extension or `*`.
    pub filters: Vec<(String, &'static str)>,
}

/// How a file dialog ended.
pub(crate) enum FileAnswer {
    /// The player has also agreed to replace any file that is there.
    Chosen(PathBuf),
    Cancelled,
    /// No file was chosen, on a system that may have no dialog. The scene must offer its own.
    CancelledOrNoDialog,
}
