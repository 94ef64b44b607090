//! All that is told of one daily game. Its results and its share text both read from here.

use chrono::NaiveDate;

use super::Profile;
use crate::daily::{DailyGoal, Story};
use crate::game::Game;
use crate::replay::{Replay, Standing};
use crate::variant::Variant;

/// One game of a daily, and its place among the player's others.
#[derive(Clone, Debug)]
pub(crate) struct Recap {
    pub variant: Variant,
    /// The official daily that it is a game of, if any.
    pub official: Option<&'static str>,
    pub goal: DailyGoal,
    pub standing: Standing,
    /// Whether it was started on another date.
    pub is_late: bool,
    /// Which of its date's games it is, from 1.
    pub number: usize,
    /// The streak as it stood on its date. A late game has no part in one.
    pub streak: Option<usize>,
    /// Monday to Sunday of its week, and whether each has a check mark.
    pub week: Vec<(NaiveDate, bool)>,
    pub story: Story,
}

impl Recap {
    /// Whether its day is solved or not, and has no score to better.
    pub fn is_puzzle(&self) -> bool {
        self.variant.traits().is_packing
    }
}

impl Profile {
    /// Of `replay`, which begins with `start`. `None` unless it is a daily game.
    pub fn recap(&mut self, replay: &Replay, start: &Game) -> Option<Recap> {
        let attempt = replay.head.attempt()?;
        let (goal, calendar) = (attempt.goal, self.calendar(start.variant()));
        let earlier = calendar.games(goal.date).iter().filter(|it| it.started < attempt.started);
        let monday = goal.date.week(chrono::Weekday::Mon).checked_first_day()?;
        let week = monday.iter_days().take(7).map(|date| (date, calendar.day(date).check_mark));
        let streak = (!attempt.is_late()).then(|| calendar.streak_on(attempt.started));
        Some(Recap {
            variant: start.variant().clone(),
            official: calendar.official(),
            goal,
            standing: replay.standing,
            is_late: attempt.is_late(),
            number: earlier.count() + 1,
            streak: streak.filter(|&days| days > 0),
            week: week.collect(),
            story: Story::of(start.clone(), replay.moves(), goal.target),
        })
    }
}
