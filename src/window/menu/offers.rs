//! The two cards above the shelves: today's challenge, and a game to go on with or play again.

use std::sync::Arc;
use std::time::Duration;

use chrono::NaiveDate;
use egui::Ui;

use super::GAP;
use super::cards::{self, Offer};
use super::catalogue::{Catalogue, Entry};
use crate::profile::{self, Record};
use crate::window::app::App;
use crate::window::play::Play;
use crate::window::request::Request;
use crate::window::scene::Go;
use crate::window::{text, widgets};

/// How soon a menu that is left open notices the new day.
const DATE_CHECK: Duration = Duration::from_secs(30);

pub(super) struct Offers {
    date: NaiveDate,
    daily: Request,
    daily_detail: String,
    check_mark: bool,
    /// The newest unfinished game.
    save: Option<Record>,
    /// The game of that save, or else the one played last, or else the first on the shelves.
    usual: Option<Arc<Entry>>,
    best: Option<Record>,
}

impl Offers {
    pub fn read(catalogue: &Catalogue, app: &mut App) -> Offers {
        let date = profile::today();
        let daily = Request::daily(date);
        let calendar = app.profile.calendar(&daily.variant);
        let day = calendar.day(date);
        let daily_detail = match (day.best, calendar.streaks(profile::now()).current) {
            (None, 0) => app.tr("menu.daily_fresh"),
            (None, streak) => app.tr_with("menu.daily_streak", &[("streak", &streak)]),
            (Some(best), streak) => app.tr_with(
                "menu.daily_played",
                &[("best", &text::number(best)), ("streak", &streak)],
            ),
        };
        let save = app.profile.saves().into_iter().next();
        let name = save.as_ref().map_or(&app.settings().last_played, |save| &save.name);
        let mut entries = catalogue.shelves.iter().flat_map(|shelf| &shelf.entries);
        let is_named = |entry: &&Arc<Entry>| {
            entry.loaded.as_ref().is_ok_and(|game| game.variant.name() == name)
        };
        let usual =
            entries.clone().find(is_named).or(entries.next().filter(|_| save.is_none())).cloned();
        let variant =
            usual.as_ref().and_then(|entry| entry.request()).map(|request| request.variant);
        let best = variant.and_then(|variant| app.profile.best(&variant, &Default::default()));
        Offers { date, daily, daily_detail, check_mark: day.check_mark, save, usual, best }
    }

    /// Shows the cards. The first takes the focus if `focus` is set and nothing has it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        catalogue: &Catalogue,
        focus: bool,
        app: &mut App,
    ) -> Option<Go> {
        if self.date != profile::today() {
            *self = Offers::read(catalogue, app);
        }
        ui.ctx().request_repaint_after(DATE_CHECK);
        let colors = app.theme.colors;
        let target = self.daily.challenge.map_or(0, |challenge| challenge.target);
        let daily = Offer {
            heading: app.tr("menu.daily"),
            title: app.tr_with("play.target", &[("target", &text::number(target))])
                + if self.check_mark { "  ✓" } else { "" },
            detail: self.daily_detail.clone(),
            tint: if self.check_mark { colors.good } else { colors.accent },
            preview: catalogue.daily.as_ref(),
        };
        let preview = self.usual.as_ref().and_then(|entry| entry.loaded.as_ref().ok());
        let (heading, title, detail) = match (&self.save, preview) {
            (Some(save), _) => ("menu.continue", save.name.as_str(), app.text.progress(save)),
            (None, game) => {
                let best = |best| app.text.your_best(best);
                let detail = self.best.as_ref().map_or_else(|| app.tr("menu.quick_fresh"), best);
                ("menu.quick", game.map_or("", |game| game.variant.name()), detail)
            }
        };
        let is_daily = self.save.as_ref().is_some_and(|save| save.daily.is_some());
        let preview = preview.or(catalogue.daily.as_ref().filter(|_| is_daily));
        let usual = Offer {
            heading: app.tr(heading),
            title: title.to_owned(),
            detail,
            tint: app.theme.palette_color(1).lerp_to_gamma(colors.text, 0.25),
            preview,
        };

        let width = ((ui.available_width() - GAP) / 2.0).floor();
        let [usual, daily] = ui
            .horizontal(|ui| [usual, daily].map(|offer| cards::offer(ui, app, width, &offer)))
            .inner;
        if focus {
            widgets::focus_by_default(&usual);
        }
        let play = match &self.save {
            _ if daily.clicked() => Some(Play::new(app, self.daily.clone())),
            _ if !usual.clicked() => return None,
            Some(save) => Play::resume_save(app, save),
            None => self
                .usual
                .as_ref()
                .and_then(|entry| entry.request())
                .map(|request| Play::new(app, request)),
        };
        if play.is_none() {
            *self = Offers::read(catalogue, app);
        }
        play.map(Go::push)
    }
}
