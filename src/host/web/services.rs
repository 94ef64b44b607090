//! What the browser gives to the scenes.

use std::cell::Cell;
use std::pin::Pin;
use std::sync::{Arc, mpsc};
use std::task::Poll;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, Local};
use egui::epaint::text::FontProvider;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_time::Instant;

use super::fonts::KoreanFont;
use super::page::{Page, Store};
use super::sound::Sound;
use super::storage::Mirror;
use super::{files, window};
use crate::storage::Home;
use crate::store::until_next_daily;
use crate::ui::host::{Browser, FileAnswer, FileQuestion, Host, Job, LONGEST_FRAME_GAP};
use crate::ui::sound::Cue;

/// How long background work may go on before the browser gets a turn.
pub(super) const SLICE: Duration = Duration::from_millis(8);

pub(super) struct Web {
    pub page: Page,
    pub store: Store,
    pub mirror: Mirror,
    pub sound: Sound,
    pub korean: Arc<KoreanFont>,
    /// Why files that were picked or dropped could not be taken in.
    pub refusals: (mpsc::Sender<String>, mpsc::Receiver<String>),
    /// Whether the frame under way has asked for a link to be pasted.
    pub wants_link: Cell<bool>,
    pub egui: egui::Context,
    home: Home,
}

impl Web {
    pub fn new(page: Page, store: Store, egui: &egui::Context) -> Web {
        let mirror = Mirror::load(&store);
        Web {
            home: Home::new(Arc::new(mirror.clone()), Some("/gridlark".into())),
            page,
            store,
            mirror,
            sound: Sound::default(),
            korean: Arc::default(),
            refusals: mpsc::channel(),
            wants_link: Cell::default(),
            egui: egui.clone(),
        }
    }

    /// Takes in the file that `file` resolves to. The answer is `Cancelled` if there is none.
    pub fn receive(&self, file: js_sys::Promise) -> impl Future<Output = FileAnswer> + use<> {
        let (home, mirror) = (self.home.clone(), self.mirror.clone());
        let (refusals, egui) = (self.refusals.0.clone(), self.egui.clone());
        async move {
            let file = JsFuture::from(file).await.and_then(JsCast::dyn_into::<web_sys::File>);
            let Ok(file) = file else { return FileAnswer::Cancelled };
            let received = files::receive(&file, &home, &mirror).await;
            egui.request_repaint();
            received.map(FileAnswer::Chosen).unwrap_or_else(|error| {
                let _ = refusals.send(format!("{}: {error}", crate::text::printable(&file.name())));
                FileAnswer::Cancelled
            })
        }
    }
}

impl Host for Web {
    fn home(&self) -> &Home {
        &self.home
    }

    fn local_time(&self) -> DateTime<FixedOffset> {
        Local::now().fixed_offset()
    }

    fn until_tomorrow(&self) -> Duration {
        until_next_daily(&Local::now())
    }

    fn instant(&self) -> Instant {
        Instant::now()
    }

    fn fresh_seed(&self) -> u64 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u64
    }

    fn longest_frame_gap(&self) -> Duration {
        // A busy machine stalls the tests all the time.
        self.page.probe().map_or(LONGEST_FRAME_GAP, |_| Duration::MAX)
    }

    fn run_in_background(&self, mut job: Job) {
        let page = self.page.clone();
        spawn_local(async move {
            let mut wait = Duration::ZERO;
            loop {
                page.sleep(wait).await;
                let began = Instant::now();
                wait = loop {
                    match job() {
                        Some(wait) if wait.is_zero() && began.elapsed() < SLICE => {}
                        Some(wait) => break wait,
                        None => return,
                    }
                };
            }
        });
    }

    fn play(&self, cue: Cue) {
        self.sound.play(cue);
    }

    fn set_volume(&self, percent: u8) {
        self.sound.set_volume(percent);
    }

    /// A page can only open the device's files, and is asked for nothing else.
    fn choose_file(&self, _: FileQuestion) -> Pin<Box<dyn Future<Output = FileAnswer> + Send>> {
        let ((sender, answers), answer) = (mpsc::channel(), self.receive(self.page.pick_file()));
        spawn_local(async move { _ = sender.send(answer.await) });
        // It wakes nothing, so its task looks only now and then.
        Box::pin(std::future::poll_fn(move |_| {
            answers.try_recv().map_or(Poll::Pending, Poll::Ready)
        }))
    }

    fn takes_dropped_files(&self) -> bool {
        !self.page.is_for_fingers()
    }

    fn site(&self) -> Option<String> {
        Some(self.page.navigation().site())
    }

    fn paste_link(&self) {
        self.wants_link.set(true);
    }

    fn system_fonts(&self) -> Option<Arc<dyn FontProvider>> {
        Some(self.korean.clone())
    }

    fn locale(&self) -> Option<String> {
        window().navigator().language()
    }

    fn browser(&self) -> Option<&dyn Browser> {
        Some(self)
    }
}

impl Browser for Web {
    fn is_persistent(&self) -> bool {
        self.store.is_persistent()
    }

    fn is_storage_failing(&self) -> bool {
        self.store.is_failing()
    }

    fn can_install(&self) -> bool {
        self.page.can_install()
    }

    fn install(&self) {
        self.page.install();
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.page.download(name, bytes);
    }
}
