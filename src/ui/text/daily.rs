//! A daily game in words, for its results and for a message to a friend.

use std::time::Duration;

use super::{Text, number, short_clock};
use crate::store::Recap;
use crate::variant::{DAILIES, Variant};

/// The key of each official daily's title.
const TITLES: [&str; DAILIES.len()] = ["calendar.title", "calendar.puzzle"];

impl Text {
    /// The title of the daily of `variant`, which is the `official` one of that name or none.
    pub fn daily_title(&self, official: Option<&str>, variant: &Variant) -> String {
        match DAILIES.iter().position(|&daily| Some(daily) == official) {
            Some(index) => self.tr(TITLES[index]),
            None => self.tr_with("calendar.unofficial", &[("name", &self.title(variant))]),
        }
    }

    /// The time that is `left` until tomorrow's daily.
    pub fn next_daily(&self, left: Duration) -> String {
        let minutes = left.as_secs().div_ceil(60);
        self.tr_with("calendar.next", &[("hours", &(minutes / 60)), ("minutes", &(minutes % 60))])
    }

    /// How a game stands to its target, as in "Target 930 in 44 moves".
    pub fn daily_outcome(&self, recap: &Recap) -> String {
        let (key, turns) = match (recap.story.to_target, recap.is_puzzle()) {
            (Some(turns), false) => ("daily.reached", turns),
            (None, false) => ("daily.missed", recap.standing.turns),
            (Some(turns), true) => ("daily.solved", turns),
            (None, true) => ("daily.unsolved", recap.standing.turns),
        };
        self.tr_with(key, &[("target", &number(recap.goal.target)), ("moves", &self.moves(turns))])
    }

    /// The names and values that a game is told by, besides its outcome and its score.
    pub fn daily_figures(&self, recap: &Recap) -> Vec<(String, String)> {
        let time = short_clock(Duration::from_millis(recap.standing.time_ms));
        let figures = [
            ("figure.time", Some(time)),
            ("calendar.streak", recap.streak.map(|days| days.to_string())),
            ("daily.try", Some(recap.number.to_string())),
        ];
        figures.into_iter().filter_map(|(key, value)| Some((self.tr(key), value?))).collect()
    }

    /// A few lines about a game that give away no shape and no move.
    pub fn share_text(&self, recap: &Recap) -> String {
        let title = self.daily_title(recap.official, &recap.variant);
        let mark = if recap.standing.check_mark { "✅ " } else { "" };
        let mut outcome = vec![mark.to_owned() + &self.daily_outcome(recap)];
        if !recap.is_puzzle() {
            outcome.push(format!("{} {}", self.tr("figure.score"), number(recap.standing.score)));
        }
        outcome.extend(recap.is_late.then(|| self.tr("calendar.late")));
        outcome.extend(recap.standing.assisted.then(|| self.tr("play.assisted")));
        let figures = self.daily_figures(recap).into_iter();
        let figures: Vec<_> = figures.map(|(name, value)| format!("{name} {value}")).collect();
        let heading = format!("Gridlark · {title} · {}", recap.goal.date);
        [heading, outcome.join(" · "), recap.story.text(), figures.join(" · ")].join("\n")
    }
}
