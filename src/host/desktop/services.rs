//! What the desktop gives to the scenes.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use chrono::{DateTime, FixedOffset, Local};
use egui::epaint::text::FontProvider;
use ggez::winit::window::Window;

use super::platform::Platform;
use super::sound::Sound;
use super::system_fonts::SystemFonts;
use crate::host::system;
use crate::storage::Home;
use crate::store::until_next_daily;
use crate::ui::host::{FileAnswer, FileQuestion, Host, Job, LONGEST_FRAME_GAP};
use crate::ui::sound::Cue;

pub(super) struct Desktop {
    home: Home,
    sound: Sound,
    platform: Platform,
    /// A blank dialog that knows its parent. A window gives its handle only to the main thread.
    file_dialog: rfd::FileDialog,
    /// Tells the event loop, which has the clipboard.
    wants_paste: Rc<Cell<bool>>,
    /// Set by the tests of the real window, which a busy machine stalls all the time.
    is_patient: bool,
}

impl Desktop {
    pub fn new(window: &Window, wants_paste: Rc<Cell<bool>>) -> Desktop {
        #[cfg(target_os = "linux")]
        crate::ui::input::keys::set_keyboard_layout(super::keyboard_layout::typed);
        Desktop {
            home: Home::user(),
            sound: Sound::start(),
            platform: Platform::of(window),
            file_dialog: rfd::FileDialog::new().set_parent(window),
            wants_paste,
            is_patient: std::env::var_os("GRIDLARK_TEST_PATIENT").is_some(),
        }
    }
}

impl Host for Desktop {
    fn home(&self) -> &Home {
        &self.home
    }

    fn local_time(&self) -> DateTime<FixedOffset> {
        system::now()
    }

    /// The time zone knows of a change to or from summer time before midnight.
    fn until_tomorrow(&self) -> Duration {
        until_next_daily(&Local::now())
    }

    fn instant(&self) -> Instant {
        Instant::now()
    }

    fn fresh_seed(&self) -> u64 {
        system::fresh_seed()
    }

    fn longest_frame_gap(&self) -> Duration {
        if self.is_patient { Duration::MAX } else { LONGEST_FRAME_GAP }
    }

    fn run_in_background(&self, mut job: Job) {
        thread::spawn(move || {
            while let Some(wait) = job() {
                thread::sleep(wait);
            }
        });
    }

    fn play(&self, cue: Cue) {
        self.sound.play(cue);
    }

    fn set_volume(&self, percent: u8) {
        self.sound.set_volume(percent);
    }

    fn choose_file(
        &self,
        question: FileQuestion,
    ) -> Pin<Box<dyn Future<Output = FileAnswer> + Send>> {
        let FileQuestion { title, folder, save_as, filters } = question;
        let mut dialog = self.file_dialog.clone().set_title(title).set_directory(&folder);
        for (label, extension) in filters {
            dialog = dialog.add_filter(label, &[extension]);
        }
        // rfd answers `None` both for a cancel and where it could show no dialog.
        let nothing = if self.platform.always_has_file_dialog() {
            FileAnswer::Cancelled
        } else {
            FileAnswer::CancelledOrNoDialog
        };
        // A task has a thread to itself here, so it may block.
        Box::pin(async move {
            // The mods folder may not exist yet. If it cannot be made, the dialog starts elsewhere.
            let _ = std::fs::create_dir_all(folder);
            let path = match save_as {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            path.map_or(nothing, FileAnswer::Chosen)
        })
    }

    fn takes_dropped_files(&self) -> bool {
        self.platform.takes_dropped_files()
    }

    fn paste_link(&self) {
        self.wants_paste.set(true);
    }

    fn system_fonts(&self) -> Option<Arc<dyn FontProvider>> {
        Some(Arc::new(SystemFonts::default()))
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }
}
