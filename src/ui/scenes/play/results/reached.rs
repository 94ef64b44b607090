//! The moment at which a daily's target is reached: finish and share, or play on.

use egui::{RichText, Ui};

use super::daily;
use crate::store::Recap;
use crate::ui::app::App;
use crate::ui::fonts;
use crate::ui::scenes::play::command::Command;
use crate::ui::scenes::play::seat::Seat;
use crate::ui::scenes::play::wait::Wait;
use crate::ui::widgets::{self, Button, Part};

pub(in crate::ui::scenes::play) struct Reached {
    wait: Wait,
    recap: Recap,
}

impl Reached {
    /// For a game whose latest move is saved, so that its check mark counts in the streak.
    pub fn new(seat: &Seat, app: &mut App) -> Option<Reached> {
        let recap = app.profile.recap(&seat.session().replay(), seat.session().first())?;
        Some(Reached { wait: Wait::after(&[seat.live().stage()], app), recap })
    }

    pub fn show(&mut self, ui: &Ui, seat: &Seat, app: &App) -> Option<Command> {
        let (age, recap) = (self.wait.poll(ui, &[seat.keymap()], app)?, &self.recap);
        let body = |ui: &mut Ui| {
            widgets::title(ui, &app.tr("results.reached"));
            ui.label(RichText::new(app.text.daily_outcome(recap)).font(fonts::bold(17.0)));
            if recap.standing.check_mark {
                daily::week(ui, recap, age, app);
                let streak = recap.streak.unwrap_or(1);
                daily::praise(ui, app.tr_with("results.streak", &[("streak", &streak)]), app);
            }
            daily::caveat(ui, recap, app);
        };
        let mut command = widgets::escape(ui).then_some(Command::Resume);
        widgets::dialog_with_foot(ui, "reached", 340.0, |ui, part| match part {
            Part::Body => _ = ui.vertical_centered(body),
            Part::Foot => {
                if Button::new(app.tr("daily.finish")).primary().wide().clicked(ui) {
                    command = Some(Command::Finish);
                }
                if Button::new(app.tr("daily.play_on")).key("Esc").wide().clicked(ui) {
                    command = Some(Command::Resume);
                }
                ui.vertical_centered(|ui| widgets::note(ui, &app.tr("daily.play_on_help")));
            }
        });
        command
    }
}
