//! Watching a friend's game. That shows a way through a daily, as the bot's does, so it asks first.

use chrono::NaiveDate;
use egui::Ui;

use crate::daily::{Attempt, Challenge, DailyGoal, Help, Progress};
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::scene::Go;
use crate::ui::scenes::viewer::Viewer;
use crate::ui::widgets::{self, Button};
use crate::variant::{DAILIES, Variant};

#[derive(Default)]
pub(crate) struct Watching {
    /// The dailies that the player is being asked about.
    spoiled: Vec<Spoiled>,
}

/// A daily that watching would give away.
struct Spoiled {
    variant: Variant,
    date: NaiveDate,
    cost: Cost,
}

/// What watching costs, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Records,
    MarkOfSave,
    TodaysMark,
}

impl Cost {
    /// `None` if the player has nothing to lose on `day`.
    fn of(variant: &Variant, day: Challenge, app: &mut App) -> Option<Cost> {
        if app.profile.has_seen_solution(variant, day.date) {
            return None;
        } else if day.date < app.today() {
            return app.profile.can_save_earn_mark(variant, day.date).then_some(Cost::MarkOfSave);
        }
        // A friend further east may be a day ahead.
        let goal = DailyGoal { date: day.date, target: day.target };
        let next = Attempt { goal, started: app.host.local_time() };
        let fresh = Progress { score: 0, assisted: false, check_mark: false };
        let has_mark = || app.profile.calendar(variant).day(day.date).check_mark;
        let costs_mark = next.is_mark_at_risk(fresh, Help::Solution, has_mark);
        Some(if costs_mark { Cost::TodaysMark } else { Cost::Records })
    }

    fn key(self) -> &'static str {
        match self {
            Cost::Records => "ask.spoiler_record_cost",
            Cost::MarkOfSave => "ask.spoiler_save_cost",
            Cost::TodaysMark => "ask.spoiler_cost",
        }
    }
}

impl Watching {
    /// Shows the game, unless that needs an answer first.
    pub fn ask(&mut self, rival: &Rival, app: &mut App) -> Go {
        let today = app.today();
        // A date has one seed for every variant, so other rules can deal the official dailies' shapes.
        let mut variants = Vec::from(DAILIES.map(|name| Request::official(name, today).variant));
        let theirs = &rival.link.variant;
        if variants.iter().all(|official| official.rules_digest() != theirs.rules_digest()) {
            variants.push(theirs.clone());
        }
        let spoiled = |variant: Variant| {
            let day = rival.link.daily_of(&variant, today)?;
            let cost = Cost::of(&variant, day, app)?;
            Some(Spoiled { variant, date: day.date, cost })
        };
        self.spoiled = variants.into_iter().filter_map(spoiled).collect();
        if self.spoiled.is_empty() {
            return watch(rival);
        }
        app.egui.request_repaint();
        Go::Stay
    }

    /// Shows the question, if there is one. Call it before the page, which must not get its Escape.
    pub fn show(&mut self, ui: &Ui, rival: &Rival, app: &mut App) -> Option<Go> {
        let cost = self.spoiled.iter().map(|daily| daily.cost).max()?;
        let [title, cost, safe, go] =
            ["ask.watch_friend", cost.key(), "back", "calendar.watch"].map(|key| app.tr(key));
        let buttons = [Button::new(safe).key("Esc"), Button::new(go)];
        let Some(goes) = widgets::question(ui, [&title, &cost], buttons) else {
            return Some(Go::Stay);
        };
        let spoiled = std::mem::take(&mut self.spoiled);
        app.egui.request_repaint();
        if !goes {
            return Some(Go::Stay);
        }
        spoiled.iter().for_each(|daily| app.profile.note_solution_seen(&daily.variant, daily.date));
        Some(watch(rival))
    }
}

fn watch(rival: &Rival) -> Go {
    Go::push(Viewer::of(&rival.replay, rival.playback.clone()))
}
