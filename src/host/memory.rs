//! A host for tests. Its clock moves only when told to, and it has no thread, device or window.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use egui::epaint::text::FontProvider;
use web_time::Instant;

use super::desktop::system_fonts::SystemFonts;
use crate::storage::{Home, Memory};
use crate::ui::host::{FileAnswer, FileQuestion, Host, Job};
use crate::ui::sound::Cue;

/// What the clock reads at first.
const FIRST_TIME: &str = "2027-03-10T12:00:00+09:00";

pub(crate) struct MemoryHost {
    home: Home,
    started: Instant,
    elapsed: Cell<Duration>,
    seeds: Cell<u64>,
    /// Each job, with when it is next due.
    jobs: RefCell<Vec<(Duration, Job)>>,
    pub volume: Cell<u8>,
    /// Every cue that was played, in order.
    pub sounds: RefCell<Vec<Cue>>,
    pub locale: RefCell<Option<String>>,
    /// How the next file dialog ends. With `None` there is no dialog.
    pub file_answer: Cell<Option<FileAnswer>>,
    pub takes_dropped_files: Cell<bool>,
    pub wants_paste: Cell<bool>,
}

impl MemoryHost {
    pub fn new() -> MemoryHost {
        MemoryHost {
            home: Home::in_memory(&Memory::default()),
            started: Instant::now(),
            elapsed: Cell::default(),
            seeds: Cell::default(),
            jobs: RefCell::default(),
            volume: Cell::new(100),
            sounds: RefCell::default(),
            locale: RefCell::default(),
            file_answer: Cell::default(),
            takes_dropped_files: Cell::new(true),
            wants_paste: Cell::default(),
        }
    }

    pub fn now(&self) -> Instant {
        self.started + self.elapsed.get()
    }

    /// How far the clock has moved.
    pub fn elapsed(&self) -> Duration {
        self.elapsed.get()
    }

    /// Moves the clock on.
    pub fn advance(&self, time: Duration) {
        self.elapsed.set(self.elapsed.get() + time);
    }

    /// Does one slice of each job that is due, and says whether any has more to do at once.
    pub fn work(&self) -> bool {
        let now = self.elapsed.get();
        let mut jobs = self.jobs.borrow_mut();
        jobs.retain_mut(|(due, job)| *due > now || job().map(|wait| *due = now + wait).is_some());
        jobs.iter().any(|(due, _)| *due <= now)
    }
}

impl Host for MemoryHost {
    fn home(&self) -> &Home {
        &self.home
    }

    fn local_time(&self) -> DateTime<FixedOffset> {
        DateTime::parse_from_rfc3339(FIRST_TIME).unwrap() + self.elapsed.get()
    }

    fn instant(&self) -> Instant {
        self.now()
    }

    fn fresh_seed(&self) -> u64 {
        self.seeds.replace(self.seeds.get() + 1)
    }

    fn run_in_background(&self, job: Job) {
        self.jobs.borrow_mut().push((self.elapsed.get(), job));
    }

    fn play(&self, cue: Cue) {
        self.sounds.borrow_mut().push(cue);
    }

    fn set_volume(&self, percent: u8) {
        self.volume.set(percent);
    }

    fn choose_file(&self, _: FileQuestion) -> Pin<Box<dyn Future<Output = FileAnswer> + Send>> {
        Box::pin(std::future::ready(
            self.file_answer.take().unwrap_or(FileAnswer::CancelledOrNoDialog),
        ))
    }

    fn takes_dropped_files(&self) -> bool {
        self.takes_dropped_files.get()
    }

    fn paste_link(&self) {
        self.wants_paste.set(true);
    }

    /// The machine's own, since text can be measured only in a real font.
    fn system_fonts(&self) -> Option<Arc<dyn FontProvider>> {
        Some(Arc::new(SystemFonts::default()))
    }

    fn locale(&self) -> Option<String> {
        self.locale.borrow().clone()
    }
}
