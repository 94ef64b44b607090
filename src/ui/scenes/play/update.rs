//! One frame of a game: its input, and the time that passes.

use egui::{Rect, Ui};

use super::Play;
use super::command::Command;
use super::phase::Phase;
use super::results::Reached;
use crate::ui::app::App;
use crate::ui::input::Stroke;
use crate::ui::scene::Go;
use crate::ui::stage::Arrangement;
use crate::ui::stage::layout::Strips;

impl Play {
    /// Takes a frame's input and lets its time pass. The game is shown as in `view`.
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        strips: &Strips,
        view: &Arrangement,
        app: &mut App,
    ) -> Go {
        let inputs = self.seat.read_input(self.phase.has_dialog(), app);
        let is_away = self.seat.is_interrupted(strips.form, app);
        if (is_away || self.seat.has_stalled(app)) && self.phase.is_running() && self.is_timed() {
            self.halt(Phase::Paused, app);
            return Go::Stay;
        } else if is_away {
            self.seat.put_back_shape(app);
        }
        if self.phase.start_if_woken(&inputs, &self.recorder.request().variant, ui) {
            return Go::Stay;
        }
        if app.went_back() && !self.phase.has_dialog() {
            return self.run(Command::Pause, app);
        }
        self.follow_pointers(ui, strips, view, app);
        for input in inputs {
            if matches!(self.phase, Phase::Playing) {
                self.seat.play(input, view, app);
            }
            if input.stroke == Stroke::Down
                && let Some(command) = self.phase.command_for(input.action)
                && let go = self.run(command, app)
                && !matches!(go, Go::Stay)
            {
                return go;
            }
        }
        self.pass_time(app);
        Go::Stay
    }

    /// Hands fingers and the mouse to the seat. A first touch in a falling game asks how to steer.
    fn follow_pointers(&mut self, ui: &Ui, strips: &Strips, view: &Arrangement, app: &App) {
        if self.seat.must_choose_controls(app) && self.phase.is_running() {
            self.halt(Phase::Choosing, app);
        }
        let is_playing = matches!(self.phase, Phase::Playing);
        let under_bar = ui.max_rect().with_min_y(strips.bar.bottom());
        let area = if self.phase.is_running() { under_bar } else { Rect::NOTHING };
        self.seat.steer_by_touch(view, area, is_playing, app);
        if is_playing {
            self.seat.pick_and_drag(ui, view, app);
        }
    }

    fn pass_time(&mut self, app: &mut App) {
        if self.phase.count_down(app) {
            self.seat.start(app);
        }
        if matches!(self.phase, Phase::Playing) {
            self.seat.advance(app);
            if self.seat.game().is_over() {
                self.end(app);
            } else if self.seat.session().has_reached_target() && !self.is_target_told {
                self.tell_of_target(app);
            }
        }
    }

    /// Offers to finish a daily. A game against the clock is not interrupted for that.
    fn tell_of_target(&mut self, app: &mut App) {
        self.is_target_told = true;
        app.profile.keep(self.seat.session_mut());
        if self.is_timed() {
            app.toast(app.tr("daily.pause_to_finish"));
        } else if let Some(reached) = Reached::new(&self.seat, app) {
            self.halt(Phase::Reached(Box::new(reached)), app);
        }
    }
}
