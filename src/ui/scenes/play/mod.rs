//! A game being played, from its countdown to its results.
//!
//! [`Play`] joins these parts. [`update`] gives them each frame's input and time, and [`command`]
//! carries out what a key or a button asks of the scene.
//!
//! | part | job |
//! |---|---|
//! | [`Seat`] | One player: the game, its clock, input and stage, and the hints asked for. |
//! | [`Recorder`] | Starts the games of a request, in the store if it is recorded. |
//! | [`Phase`] | Where the game is between intro and results, and which dialog shows. |
//! | [`Hud`] | The title bar, the footer and the figures beside the board. |
//! | [`Reloader`] | Loads the rules again when their files are saved. |
//!
//! [`practice`] and [`versus`] are scenes of their own, which use the same seat.

mod command;
mod countdown;
mod dialogs;
mod goal_bar;
mod hud;
mod opening;
mod personal_best;
mod phase;
mod practice;
mod recorder;
mod reload;
mod results;
mod seat;
mod splits;
mod tips;
mod tutorial;
mod update;
mod versus;
mod wait;

use std::mem::discriminant;

use egui::Ui;

use self::hud::Hud;
use self::phase::Phase;
pub(crate) use self::practice::Practice;
use self::recorder::Recorder;
pub(crate) use self::reload::Reloader;
use self::results::Results;
use self::seat::Seat;
pub(super) use self::seat::{allows, paint_key};
pub(crate) use self::versus::{MatchLobby, MatchViewer, Outsider};
use crate::replay::Session;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::input::bindings::Binding;
use crate::ui::probe;
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::stage::layout;
use crate::variant::rules::Look;
use crate::variant::{Pack, Variant};

/// The scene of a game for one player.
pub(crate) struct Play {
    recorder: Recorder,
    seat: Seat,
    phase: Phase,
    hud: Hud,
    reloader: Option<Reloader>,
    /// Whether the player has been told that this game has reached the day's target.
    is_target_told: bool,
}

impl Play {
    /// Starts the game that `request` asks for, or first offers to continue a saved one.
    pub fn new(app: &mut App, request: Request) -> Play {
        let mut recorder = Recorder::new(request);
        let save = recorder.find_save(app);
        let (session, phase) = opening::intro_or_start(&mut recorder, save, countdown::SLOW, app);
        Play::of_parts(recorder, session, phase, app)
    }

    /// Continues a saved game, under the rules that it was saved with.
    pub fn resume_save(app: &mut App, save: &Record) -> Option<Play> {
        let session = app.profile.resume(save)?;
        let phase = Phase::continuing(session.game().variant());
        Some(Play::of_parts(Recorder::of_session(&session), session, phase, app))
    }

    /// Makes a continued level lead back to the map of `pack`, which is the scene under it.
    pub fn over_map(mut self, pack: Pack) -> Play {
        self.recorder.set_pack(pack);
        self
    }

    /// Makes a timed game wait for a key, since the player may be looking elsewhere.
    pub fn waiting(mut self) -> Play {
        if self.is_timed() && !matches!(self.phase, Phase::Intro(_)) {
            self.phase = Phase::Ready;
        }
        self
    }

    fn of_parts(recorder: Recorder, session: Session, phase: Phase, app: &mut App) -> Play {
        let request = recorder.request();
        let mut hud = Hud::new(request, app);
        hud.compare_with(recorder.best(&session, app), app);
        let files = request.variant.files();
        let reloader = request.origin.clone().map(|origin| Reloader::new(origin, files));
        let seat = Seat::new(session, recorder.target(), app);
        Play { seat, recorder, phase, hud, reloader, is_target_told: false }
    }

    fn replace_game(&mut self, (session, phase): (Session, Phase), app: &mut App) {
        self.hud.compare_with(self.recorder.best(&session, app), app);
        self.hud.restart();
        self.seat.replace_game(session, self.recorder.target(), app);
        (self.phase, self.is_target_told) = (phase, false);
    }

    fn variant(&self) -> &Variant {
        &self.recorder.request().variant
    }

    fn is_timed(&self) -> bool {
        self.variant().traits().is_timed()
    }

    /// Stops the clock, releases the player's keys, and enters `phase`.
    fn halt(&mut self, phase: Phase, app: &App) {
        self.seat.halt(app);
        self.phase = phase;
    }

    /// Puts the game on record as it stands, and goes to its results.
    fn end(&mut self, app: &mut App) {
        let measures = self.seat.live().metrics().measures(self.seat.game());
        let finish = app.profile.finish_measured(self.seat.session_mut(), measures);
        let (request, nearest) = (self.recorder.request(), self.hud.nearest(&self.seat));
        let results = Results::new(finish, nearest, request, self.seat.live_mut(), app);
        self.halt(Phase::Over(Box::new(results)), app);
        self.seat.empty_hand();
    }

    fn change_rules(&mut self, variant: Variant, app: &mut App) {
        let (held, is_under_way) = (self.seat.held_keys(), self.phase.is_under_way());
        let old = self.seat.session_mut();
        let session = self.recorder.change_rules(variant, old, is_under_way, &held, app);
        self.replace_game((session, Phase::continuing(self.variant())), app);
        app.toast(app.tr("play.reloaded"));
    }
}

impl Scene for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn look(&self) -> Look {
        self.variant().rules().look
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if let Some(variant) = self.reloader.as_mut().and_then(|reloader| reloader.poll(app)) {
            self.change_rules(variant, app);
        }
        if let Some(rival) = self.recorder.recall_rival(self.seat.session(), app) {
            self.hud.play_against(rival);
            // Other rules would not suit the friend's deal.
            self.reloader = None;
        }
        if self.recorder.request().returns_to_editor(app) {
            return Go::Back;
        }
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        let goal_room = self.hud.make_room_for_goal(ui.painter(), &mut strips, &self.seat, app);
        let phase_before = discriminant(&self.phase);
        // A footer that is added for prompts does not list keys.
        let keys_room = strips.footer;
        let view = self.hud.arrange(&mut strips, &self.seat, app);
        let mut go = self.update(ui, &strips, &view, app);
        let is_playing = matches!(self.phase, Phase::Playing);
        let by_tray = self.seat.show_buttons(ui, &view, is_playing, app);
        if !self.phase.is_over() {
            app.profile.keep(self.seat.session_mut());
        }
        let events = self.seat.take_events(app);
        self.hud.observe(self.seat.game(), &events, app);

        let in_bar = self.hud.title_bar(ui, &strips, self.recorder.request(), &self.seat, app);
        let pressed = in_bar.filter(|_| !self.seat.is_dragged_by_finger()).or(by_tray);
        if let Some(command) = pressed.and_then(|action| self.phase.command_for(action)) {
            go = self.run(command, app);
        }
        let (painter, request) = (ui.painter(), self.recorder.request());
        let figures = self.hud.figures(self.seat.live(), app);
        let is_covered = self.phase.covers(request, self.seat.session());
        let view = self.seat.paint(painter, &strips, &figures, is_covered, app);
        self.hud.paint_goal(painter, (goal_room, &view), &self.seat, app);
        self.hud.paint_footer(painter, (&view, keys_room), &self.phase, &self.seat, app);
        self.phase.paint_countdown(painter, view.layout.board, app);

        // A dialog waits a frame, so that the key which opened it cannot also answer it.
        if phase_before == discriminant(&self.phase)
            && matches!(go, Go::Stay)
            && let Some(command) = self.phase.show_dialog(ui, request, &self.seat, app)
        {
            go = self.run(command, app);
        }
        if phase_before != discriminant(&self.phase) {
            ui.ctx().request_repaint();
        }
        if let Some(reloader) = &mut self.reloader {
            reloader.show_fault(ui, app);
        }
        go
    }

    fn resume(&mut self, app: &mut App) {
        self.seat.regain_input(app);
    }

    fn cover(&mut self, app: &mut App) {
        if self.phase.is_running() {
            self.halt(if self.is_timed() { Phase::Paused } else { Phase::Playing }, app);
        }
    }

    fn close(&mut self, app: &mut App) {
        if !self.phase.is_over() {
            app.profile.suspend(self.seat.session_mut());
        }
    }

    fn takes_pad(&self) -> bool {
        !self.phase.has_dialog()
    }

    fn facts(&self) -> serde_json::Value {
        let mut facts = self.seat.facts();
        facts["phase"] = self.phase.name().into();
        let buttons = [self.hud.buttons(), &self.seat.buttons()].concat();
        for binding in Binding::of(self.variant().mode()) {
            if let Some(&(_, rect)) = buttons.iter().find(|(action, _)| *action == binding.action) {
                facts["buttons"][binding.name] = probe::rect(rect);
            }
        }
        facts
    }
}
