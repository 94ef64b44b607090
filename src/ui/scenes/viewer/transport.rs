//! The controls of a recording: pause, step, speed and seek.

use std::time::Duration;

use egui::{Align2, Key, Rect, Response, Sense, Ui, pos2, vec2};
use serde_json::json;
use web_time::Instant;

use crate::ui::app::App;
use crate::ui::stage::layout::{self, Strips};
use crate::ui::stage::{chrome, draw};
use crate::ui::widgets::{self, Button, KeyHint, presses};
use crate::ui::{fonts, probe};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// The most time that one frame plays, so that a stalled window skips nothing.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A click within this many points of a mark goes to the mark.
const SNAP: f32 = 6.0;

/// Something recorded, with the stages that show it.
pub(crate) trait Recording {
    fn time(&self) -> Duration;
    fn length(&self) -> Duration;
    fn is_at_end(&self) -> bool;
    /// The times of the turn before this moment and of the one after it.
    fn nearest_turns(&self) -> [Duration; 2];
    /// Plays forward, with animation and sound.
    fn run(&mut self, until: Duration, app: &App);
    /// Jumps forward or back.
    fn seek(&mut self, time: Duration);
    /// The moments that are marked on the track, in order.
    fn marks(&self) -> &[Duration];
    /// How far it has come, in a few words.
    fn progress(&self, app: &App) -> String;
}

pub(crate) struct Transport {
    speed: usize,
    pub paused: bool,
    last_frame: Option<Instant>,
    track: Rect,
}

impl Transport {
    pub fn new() -> Transport {
        Transport { speed: NORMAL_SPEED, paused: false, last_frame: None, track: Rect::ZERO }
    }

    /// Shows the controls in room that it takes from the stage, and plays a frame of `recording`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        strips: &mut Strips,
        recording: &mut dyn Recording,
        app: &App,
    ) {
        let screen = app.screen();
        // A narrow screen has the track above the buttons.
        let rows = if screen.narrow { 2.0 } else { 1.0 };
        let room = strips.take_controls(rows * screen.target(30.0));
        let [buttons, line] = if screen.narrow {
            let (upper, lower) = room.split_top_bottom_at_fraction(0.5);
            [lower, upper]
        } else {
            room.split_left_right_at_x(room.left() + 280.0).into()
        };
        if ui.memory(|memory| memory.top_modal_layer().is_none()) {
            self.take_keys(ui, recording, app);
        }
        self.buttons(ui, buttons, recording, app);
        let rect = line.with_max_x(line.right() - 126.0);
        self.track = rect.shrink2(vec2(16.0, rect.height() / 2.0 - 2.5));
        let is_held = self.drag(&ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), recording);

        let running = self.is_running(recording) && !is_held;
        if let Some(last) = self.last_frame.filter(|_| running) {
            let passed = app.now.saturating_duration_since(last).min(LONGEST_FRAME);
            recording.run(recording.time() + passed.mul_f32(SPEEDS[self.speed]), app);
        }
        self.last_frame = running.then_some(app.now);
        // A button's new label is drawn in the frame after its click.
        if running || ui.input(|input| input.pointer.any_released()) {
            ui.ctx().request_repaint();
        }
        self.paint_track(ui, recording, app);
    }

    pub fn step(&mut self, turns: i32, recording: &mut dyn Recording, app: &App) {
        self.paused |= turns != 0;
        (0..turns).for_each(|_| recording.run(recording.nearest_turns()[1], app));
        (turns..0).for_each(|_| recording.seek(recording.nearest_turns()[0]));
    }

    /// Stops at the next mark, or at the first after the last.
    pub fn go_to_next_mark(&mut self, recording: &mut dyn Recording) {
        let marks = recording.marks();
        if let Some(&mark) = marks.iter().find(|&&it| it > recording.time()).or(marks.first()) {
            self.paused = true;
            recording.seek(mark);
        }
    }

    fn is_running(&self, recording: &dyn Recording) -> bool {
        !self.paused && !recording.is_at_end()
    }

    fn play_or_pause(&mut self, recording: &mut dyn Recording) {
        self.paused = self.is_running(recording);
        if recording.is_at_end() {
            recording.seek(Duration::ZERO);
        }
    }

    fn take_keys(&mut self, ui: &Ui, recording: &mut dyn Recording, app: &App) {
        if widgets::enter(ui) || ui.input(|input| input.key_pressed(Key::Space)) {
            self.play_or_pause(recording);
        }
        self.step(presses(ui, Key::ArrowLeft, Key::ArrowRight), recording, app);
        let faster = presses(ui, Key::ArrowDown, Key::ArrowUp) as isize;
        self.speed = self.speed.saturating_add_signed(faster).min(SPEEDS.len() - 1);
        let tenths =
            presses(ui, Key::PageUp, Key::PageDown) + 10 * presses(ui, Key::Home, Key::End);
        // Rounded up, so that ten of them reach the end.
        let jump = (recording.length() / 10 + Duration::from_nanos(1)) * tenths.unsigned_abs();
        match tenths {
            0 => {}
            1.. => recording.seek(recording.time() + jump),
            _ => recording.seek(recording.time().saturating_sub(jump)),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, room: Rect, recording: &mut dyn Recording, app: &App) {
        let playing =
            app.tr(if self.is_running(recording) { "action.pause" } else { "viewer.play" });
        let labels = ["←".to_owned(), playing, "→".to_owned(), format!("×{}", SPEEDS[self.speed])];
        let rooms = layout::buttons(room, labels.len());
        let [back, play, on, faster] = std::array::from_fn(|index| {
            chrome::button(ui, rooms[index], index, Button::new(&labels[index]).small())
        });
        if play {
            self.play_or_pause(recording);
        }
        self.step(i32::from(on) - i32::from(back), recording, app);
        self.speed = (self.speed + usize::from(faster)) % SPEEDS.len();
    }

    /// Follows the pointer along the track, and says whether it is holding it.
    fn drag(&mut self, response: &Response, recording: &mut dyn Recording) -> bool {
        let Some(at) = response.interact_pointer_pos() else { return false };
        let distance = |mark: &Duration| (self.place_of(*mark, recording) - at.x).abs();
        let near = recording.marks().iter().filter(|it| response.clicked() && distance(it) < SNAP);
        let mark = near.min_by_key(|it| (distance(it) * 100.0) as u32).copied();
        self.paused |= mark.is_some();
        let along = egui::remap_clamp(at.x, self.track.x_range(), 0.0..=1.0);
        recording.seek(mark.unwrap_or(recording.length().mul_f64(f64::from(along) * (1.0 + 1e-9))));
        true
    }

    fn place_of(&self, time: Duration, recording: &dyn Recording) -> f32 {
        egui::lerp(self.track.x_range(), share(time, recording))
    }

    fn paint_track(&self, ui: &Ui, recording: &dyn Recording, app: &App) {
        let (painter, colors, y) = (ui.painter(), app.theme.colors, self.track.center().y);
        let mut places = Vec::from_iter(
            recording.marks().iter().map(|&it| self.place_of(it, recording).round()),
        );
        places.dedup();
        for x in places {
            painter.vline(x, y - 9.0..=y + 9.0, (2.0, colors.bad));
        }
        let along = if recording.is_at_end() { 1.0 } else { share(recording.time(), recording) };
        widgets::rail(painter, self.track.x_range().into(), y, along);
        let at = (pos2(self.track.right() + 20.0, y), Align2::LEFT_CENTER);
        draw::line(painter, at, &recording.progress(app), fonts::bold(14.0), colors.text, 122.0);
    }

    /// Its keys, for a footer.
    pub fn hints(app: &App) -> Vec<KeyHint> {
        vec![
            KeyHint::new(&["Space"], app.tr("viewer.play_or_pause")),
            KeyHint::new(&["←", "→"], app.tr("viewer.step")),
            KeyHint::new(&["↓", "↑"], app.tr("viewer.speed")),
            KeyHint::new(&["PgUp", "PgDn"], app.tr("viewer.seek")),
        ]
    }

    /// What a test needs to know of it.
    pub fn facts(&self, recording: &dyn Recording) -> serde_json::Value {
        json!({
            "running": self.is_running(recording),
            "speed": SPEEDS[self.speed],
            "track": probe::rect(self.track),
            "marks": recording.marks().len(),
        })
    }
}

/// How much of `recording` comes before `time`, from 0 to 1.
fn share(time: Duration, recording: &dyn Recording) -> f32 {
    time.div_duration_f32(recording.length().max(Duration::from_nanos(1)))
}
