//! A daily's calendar: a month of days, the streaks, and one day in full.

mod month;

use std::collections::HashSet;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, Months, NaiveDate, TimeDelta};
use egui::{Key, Rect, RichText, Ui, UiBuilder};
use serde_json::json;

use super::RecordsScene;
use crate::daily::Challenge;
use crate::replay::Replay;
use crate::store::Calendar;
use crate::ui::app::App;
use crate::ui::input::{KeyCode, key_label};
use crate::ui::request::Request;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::link;
use crate::ui::scenes::play::Play;
use crate::ui::scenes::viewer::Viewer;
use crate::ui::task::Task;
use crate::ui::widgets::{self, Button, KeyHint, presses};
use crate::ui::{fonts, text};
use crate::variant::{DAILIES, Kind, Library, Variant};
use crate::work;

pub(crate) struct CalendarScene {
    /// Every variant with daily targets. The official ones are first.
    variants: Vec<Variant>,
    /// The one on show.
    shown: usize,
    /// `None` until the first frame, and `Some(None)` once the others have been found.
    search: Option<Option<Task<Vec<Variant>>>>,
    calendar: Calendar,
    chosen: NaiveDate,
    today: NaiveDate,
    /// The time of the latest frame.
    now: DateTime<FixedOffset>,
}

#[derive(Clone, Copy)]
enum Command {
    Play,
    Watch,
    Share,
    Statistics,
    NextVariant,
}

/// Each set of rules that has a daily, other than the `official` ones.
async fn other_dailies(library: Library, official: Vec<Variant>) -> Vec<Variant> {
    let mut seen: HashSet<_> = official.iter().map(Variant::rules_digest).collect();
    let mut found = Vec::new();
    let library = library.snapshot();
    for listing in library.listings().into_iter().filter(|listing| listing.kind == Kind::Variant) {
        // The menu shows what is wrong with a file that does not load.
        let variant = library.load_listing(&listing).ok();
        found.extend(
            variant.filter(|it| it.rules().daily.is_some() && seen.insert(it.rules_digest())),
        );
        work::pause().await;
    }
    found
}

/// Copies the share text of a daily game.
fn share(replay: &Replay, app: &mut App) -> Go {
    match replay.start().map(|start| app.profile.recap(replay, &start)) {
        Ok(recap) => recap.iter().for_each(|recap| link::share_daily(recap, replay, app)),
        Err(report) => app.warn(crate::store::first_line(&report)),
    }
    app.egui.request_repaint();
    Go::Stay
}

impl CalendarScene {
    pub fn new(app: &mut App) -> CalendarScene {
        let today = app.today();
        let variants = DAILIES.map(|name| Request::official(name, today).variant).to_vec();
        CalendarScene {
            calendar: app.profile.calendar(&variants[0]),
            variants,
            search: None,
            shown: 0,
            chosen: today,
            today,
            now: app.host.local_time(),
        }
    }

    /// Looks for other dailies in the background, since that loads every mod.
    fn find_others(&mut self, app: &App) {
        let search = self.search.get_or_insert_with(|| {
            Some(Task::start(app, other_dailies(app.library.clone(), self.variants.clone())))
        });
        self.variants.extend(Task::finish(search).into_iter().flatten());
    }

    fn read(&mut self, app: &mut App) {
        self.calendar = app.profile.calendar(self.variant());
    }

    /// What the button that shows the next daily says.
    fn next_name(&self, app: &App) -> String {
        match DAILIES.get(self.next()) {
            Some(name) => app.text.daily_title(Some(name), &self.variants[self.next()]),
            None => app.tr("calendar.other"),
        }
    }

    fn next(&self) -> usize {
        (self.shown + 1) % self.variants.len()
    }

    fn variant(&self) -> &Variant {
        &self.variants[self.shown]
    }

    /// A date's challenge. A future one is hidden unless it has been played, as it can have been
    /// under another clock or time zone.
    fn challenge(&self, date: NaiveDate) -> Option<Challenge> {
        let is_open = date <= self.today || !self.calendar.games(date).is_empty();
        Challenge::on(self.variant(), date).filter(|_| is_open)
    }

    fn turn_months(&mut self, months: i32) {
        let count = Months::new(months.unsigned_abs());
        let date = match months {
            0.. => self.chosen.checked_add_months(count),
            _ => self.chosen.checked_sub_months(count),
        };
        self.chosen = date.unwrap_or(self.chosen);
    }

    fn take_keys(&mut self, ui: &Ui, app: &App) -> Option<Command> {
        let days = presses(ui, Key::ArrowLeft, Key::ArrowRight)
            + 7 * presses(ui, Key::ArrowUp, Key::ArrowDown);
        self.chosen =
            self.chosen.checked_add_signed(TimeDelta::days(days.into())).unwrap_or(self.chosen);
        self.turn_months(presses(ui, Key::PageUp, Key::PageDown));
        if app.pressed(KeyCode::Home) {
            self.chosen = self.today;
        }
        let keys = [
            (KeyCode::KeyW, Command::Watch),
            (KeyCode::KeyC, Command::Share),
            (KeyCode::KeyS, Command::Statistics),
            (KeyCode::KeyV, Command::NextVariant),
        ];
        let by_key =
            keys.into_iter().find(|&(code, _)| app.pressed(code)).map(|(_, command)| command);
        by_key.or(widgets::enter(ui).then_some(Command::Play))
    }

    fn summary(&self, ui: &mut Ui, app: &App) -> Option<Command> {
        let streaks = self.calendar.streaks(app.host.local_time());
        ui.columns_const(|[left, right]| {
            widgets::figure(left, &app.tr("calendar.streak"), &streaks.current.to_string());
            widgets::figure(right, &app.tr("calendar.longest"), &streaks.longest.to_string());
        });
        widgets::note(ui, &app.text.next_daily(app.host.until_tomorrow()));
        ui.ctx().request_repaint_after(Duration::from_secs(5));
        self.calendar.days_played().next()?;
        let button = Button::new(app.tr("statistics.title")).key(key_label(KeyCode::KeyS));
        button.small().wide().mouse_only().clicked(ui).then_some(Command::Statistics)
    }

    fn details(&self, ui: &mut Ui, app: &App) -> Option<Command> {
        let (date, colors) = (self.chosen, app.theme.colors);
        ui.label(RichText::new(app.text.day_name(date)).font(fonts::bold(17.0)));
        let Some(challenge) = self.challenge(date) else {
            widgets::note(ui, &app.tr("calendar.to_come"));
            return None;
        };
        let day = self.calendar.day(date);
        if self.calendar.is_puzzle() {
            let moves = day.solved_in.map_or("–".to_owned(), |turns| app.text.moves(turns));
            widgets::figure(ui, &app.tr("calendar.solved_in"), &moves);
        } else {
            let best = day.best.map_or("–".to_owned(), text::number);
            ui.columns_const(|[left, right]| {
                widgets::figure(left, &app.tr("calendar.target"), &text::number(challenge.target));
                widgets::figure(right, &app.tr("figure.best"), &best);
            });
        }
        let mut facts = vec![app.tr_with("calendar.plays", &[("plays", &day.plays)])];
        facts.extend(day.late.then(|| app.tr("calendar.late")));
        facts.extend(day.assisted.then(|| app.tr("play.assisted")));
        widgets::note(ui, &facts.join("  ·  "));
        if day.check_mark {
            ui.label(
                RichText::new(app.tr("calendar.reached"))
                    .font(fonts::bold(14.0))
                    .color(colors.good),
            );
        }

        ui.add_space(4.0);
        let play = if date == self.today { "rules.play" } else { "calendar.play_late" };
        let mut command = None;
        let mut button = |ui: &mut Ui, button: Button, does| {
            if button.wide().mouse_only().clicked(ui) {
                command = Some(does);
            }
        };
        button(ui, Button::new(app.tr(play)).key("Enter").primary(), Command::Play);
        if day.best.is_some() {
            ui.columns_const(|[left, right]| {
                button(
                    left,
                    Button::new(app.tr("calendar.watch")).key(key_label(KeyCode::KeyW)).small(),
                    Command::Watch,
                );
                button(
                    right,
                    Button::new(app.tr("calendar.share")).key(key_label(KeyCode::KeyC)).small(),
                    Command::Share,
                );
            });
        }
        command
    }

    fn body(&mut self, ui: &mut Ui, app: &App) -> Option<Command> {
        let room = ui.max_rect();
        if app.screen().narrow {
            return widgets::scroll(ui, "all", |ui| {
                // The month's heading has no room for this button.
                let other = Button::new(self.next_name(app)).small().wide().mouse_only();
                let other = other.clicked(ui).then_some(Command::NextVariant);
                self.month(ui, room.height() * 0.55, app).or(self.cards(ui, app)).or(other)
            });
        }
        let side = (room.width() * 0.3).clamp(216.0, 280.0);
        let (left, right) = room.split_left_right_at_x(room.right() - side);
        let mut child = |rect: Rect| ui.new_child(UiBuilder::new().max_rect(rect));
        let (mut left, mut right) = (child(left.with_max_x(left.right() - 14.0)), child(right));
        let other = widgets::scroll(&mut left, "month", |ui| self.month(ui, room.height(), app));
        widgets::scroll(&mut right, "cards", |ui| self.cards(ui, app)).or(other)
    }

    /// The streaks and the chosen day. On a small screen the day comes first, to keep Play in view.
    fn cards(&self, ui: &mut Ui, app: &App) -> Option<Command> {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
        let summary = |ui: &mut Ui| widgets::card(ui, |ui| self.summary(ui, app));
        let details = |ui: &mut Ui| widgets::card(ui, |ui| self.details(ui, app));
        match app.screen().is_small() {
            true => details(ui).or(summary(ui)),
            false => summary(ui).or(details(ui)),
        }
    }

    fn act(&mut self, command: Command, ui: &Ui, app: &mut App) -> Go {
        let date = self.chosen;
        match command {
            Command::Play if self.challenge(date).is_some() => {
                return Go::push(Play::new(app, Request::new(self.variant().clone()).on(date)));
            }
            Command::Play => {}
            Command::Watch | Command::Share => {
                let open = if matches!(command, Command::Watch) { Viewer::open } else { share };
                let best = self.calendar.best_game(date);
                return best.map_or(Go::Stay, |game| super::with_replay(game, app, open));
            }
            Command::Statistics => {
                return Go::push(RecordsScene::statistics(Some(self.variant()), app));
            }
            Command::NextVariant => {
                self.shown = self.next();
                self.read(app);
            }
        }
        ui.ctx().request_repaint();
        Go::Stay
    }
}

impl Scene for CalendarScene {
    fn name(&self) -> &'static str {
        "calendar"
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        self.find_others(app);
        self.now = app.host.local_time();
        let yesterday = std::mem::replace(&mut self.today, app.today());
        if self.chosen == yesterday {
            self.chosen = self.today;
        }
        let mut command = self.take_keys(ui, app);
        let official = DAILIES.get(self.shown).copied();
        let title = app.text.daily_title(official, self.variant());
        let hints = [
            KeyHint::new(&["←", "↑", "↓", "→"], app.tr("calendar.day")),
            KeyHint::new(&["PgUp", "PgDn"], app.tr("calendar.month")),
            KeyHint::new(&["Home"], app.tr("calendar.today")),
            KeyHint::new(&[&key_label(KeyCode::KeyV)], app.tr("calendar.other")),
        ];
        if widgets::page(ui, app, &title, &hints, |ui, app| {
            command = self.body(ui, app).or(command)
        }) {
            return Go::Back;
        }
        command.map_or(Go::Stay, |command| self.act(command, ui, app))
    }

    fn resume(&mut self, app: &mut App) {
        self.read(app);
    }

    fn facts(&self) -> serde_json::Value {
        let day = self.calendar.day(self.chosen);
        json!({
            "date": self.chosen,
            "variant": self.variant().name(),
            "official": self.shown < DAILIES.len(),
            "plays": day.plays,
            "check_mark": day.check_mark,
            "streak": self.calendar.streaks(self.now).current,
        })
    }
}

#[cfg(test)]
mod tests;
