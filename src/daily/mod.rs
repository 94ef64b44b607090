//! From a calendar date to that day's seed and target, the rules of its check mark, and a game's story.

mod check_mark;
mod story;

pub(crate) use check_mark::{Attempt, DailyGoal, Help, Progress, Stake, Streaks, reaches};
use chrono::{Datelike, NaiveDate};
pub(crate) use story::{Square, Story};

use crate::game::dates;
use crate::game::random::Stream;
use crate::variant::Variant;

/// One date's challenge. It is the same on every platform and in every release.
///
/// ```
/// use gridlark::{Challenge, Library};
/// let rules = Library::shipped().load("daily")?;
/// let monday = Challenge::on(&rules, "2027-01-04".parse()?).expect("`daily` has targets");
/// assert!((700..=950).contains(&monday.target));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Challenge {
    /// The player's local calendar date.
    pub date: NaiveDate,
    /// The seed of the day's game.
    pub seed: u64,
    /// The score to reach.
    pub target: i64,
}

impl Challenge {
    /// The challenge that `variant` sets on `date`; `None` if it has no `daily` targets.
    pub fn on(variant: &Variant, date: NaiveDate) -> Option<Self> {
        let daily = variant.rules().daily.as_ref()?;
        let day = i64::from(date.num_days_from_ce()).cast_unsigned();
        let seed = match daily.open {
            Some(_) => dates::seed_of(date),
            // Under 2^53, so that a JSON reader that has only floats keeps it exact.
            None => Stream::new("daily seed", day).below(1 << 48),
        };
        let steps = &daily.steps[date.weekday().num_days_from_monday() as usize];
        let above_lowest =
            Stream::new("daily target", day).below(steps.end().abs_diff(*steps.start()) + 1);
        Some(Self { date, seed, target: (steps.start() + above_lowest.cast_signed()) * daily.step })
    }
}
