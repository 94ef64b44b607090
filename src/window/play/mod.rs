//! A game being played, from its countdown to its results.
//!
//! A [`Table`] holds the game. A [`Steering`] makes the player's moves in falling mode, and a
//! [`Hand`] in placement mode.

mod coach;
mod dialogs;
mod hand;
mod hint;
mod pace;
mod reload;
mod results;
mod start;

use std::time::{Duration, Instant};

use egui::Ui;
use serde_json::json;

use self::coach::Coach;
use self::hand::Hand;
use self::hint::Advice;
use self::pace::Best;
pub(crate) use self::reload::Reloader;
use self::results::Results;
use self::start::Intro;
use super::app::App;
use super::bindings::{Action, Keymap};
use super::gamepad::Context;
use super::input::{Input, KeyCode};
use super::request::Request;
use super::rules::RulesPage;
use super::scene::{Go, Scene};
use super::sound::Cue;
use super::stage::layout::{self, Strips};
use super::stage::{Arrangement, Extras, Preview, chrome, plan};
use super::table::{self, Act, Steering, Stroke, Table};
use super::{probe, widgets};
use crate::variant::Mode;

/// A window that has gone this long without a frame was stalled, and its game pauses.
const STALL: Duration = Duration::from_millis(1500);
const COUNT: u32 = 3;

enum Phase {
    Intro(Box<Intro>),
    /// The board shows, and the clock waits for a key.
    Ready,
    Countdown {
        left: u32,
        next: Option<Instant>,
        beat: Duration,
    },
    Playing,
    Paused,
    Over(Box<Results>),
}

/// The scene of a game.
pub(crate) struct Play {
    request: Request,
    table: Table,
    phase: Phase,
    keymap: Keymap,
    steering: Steering,
    hand: Hand,
    advice: Advice,
    coach: Coach,
    reloader: Option<Reloader>,
    best: Option<Best>,
    /// Where everything was in the latest frame.
    view: Option<Arrangement>,
}

impl Play {
    fn mode(&self) -> Mode {
        self.request.variant.mode()
    }

    fn is_timed(&self) -> bool {
        table::is_timed(self.request.variant.rules())
    }

    /// Stops the clock and lets go of everything that the player holds.
    fn halt(&mut self, phase: Phase, app: &App) {
        self.steering.release_all(&mut self.table, app);
        self.table.stop_clock();
        self.hand.put_back(app.now);
        self.phase = phase;
    }

    /// Does what an action means in any phase of any game.
    fn command(&mut self, action: Action, ui: &Ui, app: &mut App) -> Go {
        let running = matches!(self.phase, Phase::Playing | Phase::Ready | Phase::Countdown { .. });
        match action {
            Action::Retry if !matches!(self.phase, Phase::Intro(_)) => self.retry(app),
            Action::Undo if running || matches!(self.phase, Phase::Over(_)) => self.undo(),
            Action::Pause if self.hand.put_back(app.now) => {}
            Action::Pause if running => self.halt(Phase::Paused, app),
            Action::Pause if matches!(self.phase, Phase::Paused) => self.phase = Phase::Playing,
            Action::Rules => {
                let variant = self.request.variant.clone();
                return Go::push(RulesPage::new(Preview::of(variant.board().clone(), variant)));
            }
            Action::Hint if running => {
                self.table.machine.mark_assisted();
                self.advice.ask(ui.ctx(), self.table.game());
            }
            _ => {}
        }
        Go::Stay
    }

    fn count_down(&mut self, ui: &Ui, app: &App) {
        let Phase::Countdown { left, next, beat } = &mut self.phase else { return };
        if next.is_none_or(|next| app.now >= next) {
            (*left, *next) = (*left - 1, Some(app.now + *beat));
            app.play(if *left == 0 { Cue::Go } else { Cue::Countdown });
        }
        if *left == 0 {
            self.phase = Phase::Playing;
            self.steering.begin(&mut self.table, app);
        }
        ui.ctx().request_repaint();
    }

    /// Takes a frame's input and lets its time pass.
    fn update(&mut self, ui: &Ui, view: &Arrangement, app: &mut App) -> Go {
        let running = matches!(self.phase, Phase::Playing | Phase::Countdown { .. });
        let unfocused = app.input.contains(&Input::FocusLost);
        // The first frame is often slow, while the driver compiles, and that is no stall.
        let stalled = self.table.unattended(app.now) > STALL && !self.table.game().time().is_zero();
        if running && self.is_timed() && (unfocused || stalled) {
            self.halt(Phase::Paused, app);
            return Go::Stay;
        } else if unfocused {
            self.hand.put_back(app.now);
        }
        let acts = table::acts(app, &self.keymap, self.mode());
        let clicked = ui.input(|input| input.pointer.primary_pressed());
        let wakes = |act: &Act| act.stroke == Stroke::Down && act.action != Action::Pause;
        if matches!(self.phase, Phase::Ready) && (clicked || acts.iter().any(wakes)) {
            self.phase = Phase::Playing;
            return Go::Stay;
        }
        if matches!(self.phase, Phase::Playing) && self.mode() == Mode::Placement {
            self.table.advance(app.now, app);
            self.hand.point(ui, view, &mut self.table, app);
            self.hand.press_digits(self.table.game(), app);
        }
        for act in acts {
            match self.phase {
                Phase::Countdown { .. } => self.steering.note(act),
                Phase::Playing if self.mode() == Mode::Falling => {
                    self.steering.steer(act, &mut self.table, app)
                }
                Phase::Playing => self.hand.act(act, view.layout.lattice, &mut self.table, app),
                _ => {}
            }
            if act.stroke == Stroke::Down {
                let go = self.command(act.action, ui, app);
                if !matches!(go, Go::Stay) {
                    return go;
                }
            }
        }
        self.count_down(ui, app);
        if matches!(self.phase, Phase::Playing) {
            self.table.advance(app.now, app);
            if self.table.game().is_over() {
                let results = Results::new(ui.ctx(), &mut self.table, app);
                self.halt(Phase::Over(Box::new(results)), app);
                self.hand = Hand::default();
            } else if self.mode() == Mode::Falling {
                ui.ctx().request_repaint();
            } else if self.is_timed() {
                ui.ctx().request_repaint_after(Duration::from_millis(100));
            }
        }
        Go::Stay
    }

    /// What is listed beside the board.
    fn figures(&self, app: &App) -> Vec<(String, String)> {
        let (game, live) = (self.table.game(), app.settings().live_figures);
        let mut figures = if live && self.mode() == Mode::Falling {
            self.table.figures.list(game, &app.text)
        } else {
            Vec::new()
        };
        if let Some(best) = &self.best {
            figures.push((app.tr("figure.best"), app.text.result_of(&best.record)));
            let pace = || best.pace(game, self.table.figures.latest_clear).unwrap_or("–".into());
            figures.extend(live.then(|| (app.tr("figure.pace"), pace())));
        }
        figures
    }

    fn paint(&mut self, ui: &Ui, strips: &Strips, app: &App) -> Arrangement {
        let painter = ui.painter();
        let figures = self.figures(app);
        let extras =
            Extras { figures: &figures, chosen: self.hand.slot(), lifted: self.hand.lifted() };
        let can_undo = self.request.challenge.is_none();
        let (stage, game) = self.table.parts();
        let view = stage.paint(painter, strips.stage, game, &extras, app);
        let shown = if game.variant().mode() == Mode::Falling { 1 } else { usize::MAX };
        plan::paint(painter, &view, &self.advice.steps[..self.advice.steps.len().min(shown)], app);
        match (&self.phase, self.coach.prompt()) {
            (Phase::Ready, _) => chrome::banner(painter, strips.footer, &app.tr("play.ready"), app),
            (Phase::Playing, Some(prompt)) => chrome::banner(painter, strips.footer, prompt, app),
            _ => widgets::hints(
                painter,
                strips.footer,
                &chrome::hints(game.variant(), &self.keymap, can_undo, app),
            ),
        }
        self.hand.paint(painter, &view, game, app);
        if let Phase::Countdown { left, next: Some(next), beat } = self.phase {
            let remaining = next.saturating_duration_since(app.now).div_duration_f32(beat);
            dialogs::count(painter, view.layout.board, left, remaining, app);
        }
        view
    }
}

impl Scene for Play {
    fn name(&self) -> &'static str {
        "play"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        if let Some(variant) = self.reloader.as_mut().and_then(|reloader| reloader.poll(ui.ctx())) {
            self.reload(variant, app);
        }
        // The key that tries a game from the editor also goes back to it.
        if !self.request.recorded && app.pressed(KeyCode::F5) {
            return Go::Back;
        }
        let phase = std::mem::discriminant(&self.phase);
        let strips = layout::strips(ui.max_rect());
        // The pointer aims at what the player saw, which is the frame before.
        let seen = self
            .view
            .take()
            .unwrap_or_else(|| self.table.arrange(strips.stage, ui.pixels_per_point()));
        let mut go = self.update(ui, &seen, app);
        let events = std::mem::take(&mut self.table.events);
        if !matches!(self.phase, Phase::Over(_)) {
            app.profile.keep(&mut self.table.machine);
        }
        self.advice.update(&events, app);
        self.coach.hear(&events, app);

        if let Some(action) = self.title_bar(ui, strips.bar, app) {
            go = self.command(action, ui, app);
        }
        self.view = Some(self.paint(ui, &strips, app));
        // A dialog waits a frame, so that the key which opened it cannot also answer it.
        if phase == std::mem::discriminant(&self.phase) && matches!(go, Go::Stay) {
            go = self.dialog(ui, app);
        }
        if phase != std::mem::discriminant(&self.phase) {
            ui.ctx().request_repaint();
        }
        if let Some(reloader) = &mut self.reloader {
            reloader.show_fault(ui, app);
        }
        go
    }

    fn resume(&mut self, app: &mut App) {
        self.keymap = Keymap::of(&self.request.variant, &app.settings().keys);
    }

    fn cover(&mut self, app: &mut App) {
        if matches!(self.phase, Phase::Playing | Phase::Countdown { .. }) {
            self.halt(if self.is_timed() { Phase::Paused } else { Phase::Playing }, app);
        }
    }

    fn close(&mut self, app: &mut App) {
        if !matches!(self.phase, Phase::Over(_)) {
            app.profile.suspend(&mut self.table.machine);
        }
    }

    fn pad_context(&self) -> Context {
        match self.phase {
            Phase::Ready | Phase::Countdown { .. } | Phase::Playing => {
                table::pad_context(self.mode())
            }
            _ => Context::Menu,
        }
    }

    fn facts(&self) -> serde_json::Value {
        let (game, view) = (self.table.game(), self.view.as_ref());
        let pattern = |piece: &crate::variant::Piece| game.variant().rules().pattern(*piece).art();
        json!({
            "phase": match self.phase {
                Phase::Intro(_) => "intro",
                Phase::Ready => "ready",
                Phase::Countdown { .. } => "countdown",
                Phase::Playing => "playing",
                Phase::Paused => "paused",
                Phase::Over(_) => "over",
            },
            "variant": game.variant().name(),
            "seed": self.table.machine.setup().seed,
            "assisted": self.table.machine.is_assisted(),
            "options": self.table.machine.setup().options,
            "board": game.board().art(),
            "score": game.score(),
            "turns": game.turns(),
            "time_ms": game.time().as_millis() as u64,
            "piece": game.falling().map(|(_, cells)| cells),
            "ghost": game.ghost(),
            "tray": game.tray().iter().map(|slot| slot.as_ref().map(pattern)).collect::<Vec<_>>(),
            "in_hand": self.hand.slot(),
            "target": view.and_then(|view| self.hand.target(game, view.layout.lattice)),
            "completes": view.map(|view| self.hand.completes(game, view.layout.lattice).len()),
            "hint": self.advice.steps.iter().map(|step| json!({ "slot": step.slot, "cells": step.cells })).collect::<Vec<_>>(),
            "board_rect": view.map(|view| probe::rect(view.layout.board)),
            "slot_rects": view.map(|view| view.slots.iter().copied().map(probe::rect).collect::<Vec<_>>()),
        })
    }
}
