//! What a game shows over and around itself: its title bar, countdown and dialogs.

use egui::{Align2, Painter, Rect, RichText, Ui};

use super::results::Choice;
use super::{Phase, Play};
use crate::window::app::App;
use crate::window::bindings::Action;
use crate::window::scene::Go;
use crate::window::settings::SettingsScene;
use crate::window::stage::chrome;
use crate::window::widgets::{self, Button};
use crate::window::{fonts, text};

impl Play {
    /// Returns the action of the button that was pressed.
    pub(super) fn title_bar(&self, ui: &mut Ui, room: Rect, app: &App) -> Option<Action> {
        let variant = &self.request.variant;
        let (title, about) = match self.request.challenge {
            Some(day) if self.table.machine.is_late() => {
                (variant.name().to_owned(), app.tr_with("play.late", &[("date", &day.date)]))
            }
            Some(day) => (variant.name().to_owned(), day.date.to_string()),
            None => (variant.name().to_owned(), app.text.word(&variant.rules().goal.text)),
        };
        let line = if self.table.machine.is_assisted() { app.tr("play.assisted") } else { about };
        let buttons = [
            ("action.pause", Action::Pause),
            ("action.rules", Action::Rules),
            ("action.hint", Action::Hint),
        ];
        chrome::bar(
            ui,
            room,
            (&title, &line),
            &buttons.map(|(key, action)| (app.tr(key), action)),
            app,
        )
    }

    /// The text key of the button that leaves the game.
    fn way_out(&self) -> &'static str {
        if self.request.recorded { "play.leave" } else { "play.to_editor" }
    }

    /// Shows the present phase's dialog, if it has one.
    pub(super) fn dialog(&mut self, ui: &Ui, app: &mut App) -> Go {
        let way_out = self.way_out();
        match &mut self.phase {
            Phase::Intro(_) => self.intro_dialog(ui, app),
            Phase::Paused => self.pause_dialog(ui, app),
            Phase::Over(results) => {
                match results.show(ui, &self.table, (&self.keymap, way_out), app) {
                    Some(Choice::Retry) => self.command(Action::Retry, ui, app),
                    Some(Choice::Go(go)) => go,
                    None => Go::Stay,
                }
            }
            _ => Go::Stay,
        }
    }

    fn intro_dialog(&mut self, ui: &Ui, app: &mut App) -> Go {
        let Phase::Intro(intro) = &mut self.phase else { return Go::Stay };
        let (mut keep, mut leave) = (None, widgets::escape(ui));
        widgets::dialog(ui, "intro", 320.0, |ui| {
            ui.vertical_centered(|ui| {
                if let Some((day, challenge)) = intro.day.as_ref().zip(self.request.challenge) {
                    widgets::section(
                        ui,
                        &app.tr_with("intro.target", &[("date", &challenge.date)]),
                    );
                    let target =
                        RichText::new(text::number(challenge.target)).font(fonts::bold(52.0));
                    ui.label(target.color(app.theme.colors.accent));
                    let best = day.best.map_or("–".into(), text::number)
                        + if day.check_mark { "  ✓" } else { "" };
                    widgets::note(
                        ui,
                        &app.tr_with("intro.plays", &[("plays", &day.plays), ("best", &best)]),
                    );
                } else {
                    widgets::title(ui, &app.tr("intro.unfinished"));
                }
                if let Some(save) = &intro.save {
                    widgets::note(ui, &app.text.progress(save));
                }
            });
            ui.add_space(6.0);
            let answers: &[_] = if intro.save.is_some() {
                &[("menu.continue", true), ("intro.new", false)]
            } else {
                &[("rules.play", false)]
            };
            for (place, &(key, keeps)) in answers.iter().enumerate() {
                let button = Button::new(app.tr(key)).wide();
                if if place == 0 { button.primary() } else { button }.clicked(ui) {
                    keep = Some(keeps);
                }
            }
            leave |= Button::new(app.tr("back")).quiet().wide().clicked(ui);
        });
        if let Some(keep) = keep {
            let save = intro.save.take();
            self.accept(save, keep, app);
        }
        if leave { Go::Back } else { Go::Stay }
    }

    fn pause_dialog(&mut self, ui: &Ui, app: &mut App) -> Go {
        let (mut action, mut go) = (widgets::escape(ui).then_some(Action::Pause), Go::Stay);
        widgets::dialog(ui, "pause", 260.0, |ui| {
            widgets::title(ui, &app.tr("play.paused"));
            ui.add_space(4.0);
            for (key, does) in [
                ("play.resume", Action::Pause),
                ("action.retry", Action::Retry),
                ("action.rules", Action::Rules),
            ] {
                let button = Button::new(app.tr(key)).key(self.keymap.label(does)).wide();
                if if does == Action::Pause { button.primary() } else { button }.clicked(ui) {
                    action = Some(does);
                }
            }
            if Button::new(app.tr("menu.settings")).wide().clicked(ui) {
                go = Go::push(SettingsScene::default());
            }
            if Button::new(app.tr(self.way_out())).wide().clicked(ui) {
                go = Go::Back;
            }
        });
        action.map_or(go, |action| self.command(action, ui, app))
    }
}

/// One number of a countdown, with `remaining` of its beat left, from 1 to 0.
pub(super) fn count(painter: &Painter, board: Rect, number: u32, remaining: f32, app: &App) {
    let colors = app.theme.colors;
    let center = board.center();
    painter.circle_filled(center, 54.0, colors.surface);
    let turn = if app.settings().reduced_motion { 1.0 } else { remaining } * std::f32::consts::TAU;
    let along = |step: u8| {
        center
            + egui::Vec2::angled(turn * f32::from(step) / 48.0 - std::f32::consts::FRAC_PI_2) * 54.0
    };
    painter.line((0..=48).map(along).collect(), egui::Stroke::new(4.0, colors.accent));
    painter.text(center, Align2::CENTER_CENTER, number, fonts::bold(60.0), colors.text);
}
