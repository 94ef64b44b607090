//! Watching a replay: pause, step, speed and seek.

use std::path::Path;
use std::time::Duration;

use egui::{Align2, Key, Rect, Sense, Ui, pos2, vec2};
use serde_json::json;
use web_time::Instant;

use crate::document::Report;
use crate::replay::{Playback, Replay};
use crate::store;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::probe;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::draw;
use crate::ui::stage::layout;
use crate::ui::stage::{Extras, Stage, chrome, time_figure};
use crate::ui::widgets::{self, Button, KeyHint, presses};
use crate::variant::Mode;
use crate::variant::rules::Look;

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// The most time that one frame plays, so that a stalled window skips nothing.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub(crate) struct Viewer {
    replay: Replay,
    playback: Playback,
    stage: Stage,
    /// When it was played, and how.
    caption: Vec<String>,
    assisted: bool,
    speed: usize,
    paused: bool,
    last_frame: Option<Instant>,
    track: Rect,
}

impl Viewer {
    pub fn new(replay: &Replay) -> Result<Viewer, Report> {
        Playback::new(replay).map(|playback| Viewer::of(replay, playback))
    }

    /// With a `playback` of `replay` that has been made already.
    pub fn of(replay: &Replay, playback: Playback) -> Viewer {
        let stage = Stage::new(playback.game(), replay.head.daily().map(|daily| daily.target));
        let origin = replay.head.origin.iter();
        Viewer {
            replay: replay.clone(),
            playback,
            stage,
            caption: origin.map(|origin| origin.started.format("%F %R").to_string()).collect(),
            assisted: replay.standing.assisted,
            speed: NORMAL_SPEED,
            paused: false,
            last_frame: None,
            track: Rect::ZERO,
        }
    }

    /// Shows `replay` over the present scene, or warns of what is wrong with it.
    pub fn open(replay: &Replay, app: &mut App) -> Go {
        Viewer::push(Viewer::new(replay), app)
    }

    /// Like [`Viewer::open`], for a file that was dropped on the window.
    pub fn open_file(path: &Path, app: &mut App) -> Go {
        Viewer::push(
            Replay::load(app.host.home().storage(), path).and_then(|replay| Viewer::new(&replay)),
            app,
        )
    }

    fn push(viewer: Result<Viewer, Report>, app: &mut App) -> Go {
        viewer.map(Go::push).unwrap_or_else(|report| {
            app.warn(store::first_line(&report));
            Go::Stay
        })
    }

    fn run(&mut self, until: Duration, app: &App) {
        let stage = &mut self.stage;
        self.playback.run(until, |game, events| stage.observe(game, events, app));
    }

    fn seek(&mut self, time: Duration) {
        self.playback.seek(time);
        self.stage.reset(self.playback.game());
    }

    fn step(&mut self, turns: i32, app: &App) {
        self.paused |= turns != 0;
        (0..turns).for_each(|_| self.run(self.playback.next_turn(), app));
        (turns..0).for_each(|_| self.seek(self.playback.previous_turn()));
    }

    fn is_running(&self) -> bool {
        !self.paused && !self.playback.is_at_end()
    }

    fn play_or_pause(&mut self) {
        self.paused = self.is_running();
        if self.playback.is_at_end() {
            self.seek(Duration::ZERO);
        }
    }

    fn take_keys(&mut self, ui: &Ui, app: &App) {
        if widgets::enter(ui) || ui.input(|input| input.key_pressed(Key::Space)) {
            self.play_or_pause();
        }
        self.step(presses(ui, Key::ArrowLeft, Key::ArrowRight), app);
        let faster = presses(ui, Key::ArrowDown, Key::ArrowUp) as isize;
        self.speed = self.speed.saturating_add_signed(faster).min(SPEEDS.len() - 1);
        let tenths =
            presses(ui, Key::PageUp, Key::PageDown) + 10 * presses(ui, Key::Home, Key::End);
        // Rounded up, so that ten of them reach the end.
        let jump = (self.playback.length() / 10 + Duration::from_nanos(1)) * tenths.unsigned_abs();
        match tenths {
            0 => {}
            1.. => self.seek(self.playback.time() + jump),
            _ => self.seek(self.playback.time().saturating_sub(jump)),
        }
    }

    /// Draws the buttons and the track. Says whether the track is being held.
    fn controls(&mut self, ui: &mut Ui, room: Rect, app: &App) -> bool {
        let [buttons, line] = if app.screen().narrow {
            let (upper, lower) = room.split_top_bottom_at_fraction(0.5);
            [lower, upper]
        } else {
            room.split_left_right_at_x(room.left() + 280.0).into()
        };
        let playing = app.tr(if self.is_running() { "action.pause" } else { "viewer.play" });
        let labels = ["←".to_owned(), playing, "→".to_owned(), format!("×{}", SPEEDS[self.speed])];
        let rooms = layout::buttons(buttons, labels.len());
        let [back, play, on, faster] = std::array::from_fn(|index| {
            chrome::button(ui, rooms[index], index, Button::new(&labels[index]).small())
        });
        if play {
            self.play_or_pause();
        }
        self.step(i32::from(on) - i32::from(back), app);
        self.speed = (self.speed + usize::from(faster)) % SPEEDS.len();

        let rect = line.with_max_x(line.right() - 126.0);
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        self.track = rect.shrink2(vec2(16.0, rect.height() / 2.0 - 2.5));
        let held = response.interact_pointer_pos();
        if let Some(at) = held {
            let along = egui::remap_clamp(at.x, self.track.x_range(), 0.0..=1.0);
            self.seek(self.playback.length().mul_f64(f64::from(along) * (1.0 + 1e-9)));
        }

        let (painter, colors) = (ui.painter(), app.theme.colors);
        let along = match self.playback.is_at_end() {
            true => 1.0,
            false => self
                .playback
                .time()
                .div_duration_f32(self.playback.length().max(Duration::from_nanos(1))),
        };
        widgets::rail(painter, self.track.x_range().into(), rect.center().y, along);
        let game = self.playback.game();
        let key =
            if game.variant().mode() == Mode::Falling { "viewer.piece" } else { "viewer.move" };
        let count = app.tr_with(key, &[("turn", &game.turns()), ("turns", &self.playback.turns())]);
        let at = (pos2(rect.right() + 4.0, rect.center().y), Align2::LEFT_CENTER);
        draw::line(painter, at, &count, fonts::bold(14.0), colors.text, 122.0);
        held.is_some()
    }
}

impl Scene for Viewer {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn look(&self) -> Look {
        self.playback.game().variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        let screen = app.screen();
        let mut strips = layout::strips(ui.max_rect(), screen.keys);
        // A narrow screen has the track above the buttons.
        let rows = if screen.narrow { 2.0 } else { 1.0 };
        let controls = strips.take_controls(rows * screen.target(30.0));

        self.take_keys(ui, app);
        let held = self.controls(ui, controls, app);
        let running = self.is_running() && !held;
        if let Some(last) = self.last_frame.filter(|_| running) {
            let passed = app.now.saturating_duration_since(last).min(LONGEST_FRAME);
            self.run(self.playback.time() + passed.mul_f32(SPEEDS[self.speed]), app);
        }
        self.last_frame = running.then_some(app.now);
        // A button's new label is drawn in the frame after its click.
        if running || ui.input(|input| input.pointer.any_released()) {
            ui.ctx().request_repaint();
        }

        let game = self.playback.game();
        let mut caption = vec![app.tr("viewer.title")];
        caption.extend(self.caption.iter().cloned());
        caption.extend(self.assisted.then(|| app.tr("play.assisted")));
        let heading = (&*app.text.title(game.variant()), &*caption.join("  ·  "));
        let buttons = ["back", "link.send"].map(|key| (app.tr(key), None));
        let shown = chrome::bar(ui, &strips, heading, &buttons, app);
        let [back, sends] = [0, 1].map(|index| shown[index].1);
        let time = time_figure(game, app);
        let extras = Extras { figures: time.as_slice(), ..Extras::default() };
        self.stage.paint(ui.painter(), &strips, game, &extras, app);
        let hints = [
            KeyHint::new(&["Space"], app.tr("viewer.play_or_pause")),
            KeyHint::new(&["←", "→"], app.tr("viewer.step")),
            KeyHint::new(&["↓", "↑"], app.tr("viewer.speed")),
            KeyHint::new(&["PgUp", "PgDn"], app.tr("viewer.seek")),
            KeyHint::new(&["L"], app.tr("link.send_title")),
            KeyHint::new(&["Esc"], app.tr("back")),
        ];
        widgets::hints(ui.painter(), strips.footer, &hints);
        if sends || ui.input(|input| input.key_pressed(Key::L)) {
            return super::link::Share::open(&self.replay, app);
        }
        if back || widgets::escape(ui) { Go::Back } else { Go::Stay }
    }

    fn facts(&self) -> serde_json::Value {
        let game = self.playback.game();
        json!({
            "turns": game.turns(),
            "score": game.score(),
            "running": self.is_running(),
            "speed": SPEEDS[self.speed],
            "track": probe::rect(self.track),
        })
    }
}
