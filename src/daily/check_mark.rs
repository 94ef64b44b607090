//! Who gets a day's check mark, and what makes a streak. Every other module asks this one.
//!
//! - A game earns the mark if it was started on its own date and reaches the target unassisted.
//! - A hint makes that game assisted. Seeing the bot's solution makes every game of that date
//!   assisted, from then on, and so does a hint in a packing puzzle. There is no undo.
//! - A friend's game counts as a solution too, unless its date is past and no mark is at stake.
//! - A mark that is earned stays, whatever happens later in the game.
//! - A streak is marks with no day missed between them.

use chrono::{DateTime, FixedOffset, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::variant::Variant;

/// A time on the player's own clock.
type LocalTime = DateTime<FixedOffset>;

/// The date that a daily game was started for, and that date's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DailyGoal {
    /// It does not change when midnight passes during the game.
    pub date: NaiveDate,
    /// The score to reach.
    pub target: i64,
}

/// One game of a date's challenge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub goal: DailyGoal,
    pub started: LocalTime,
}

/// How far an [`Attempt`] has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub score: i64,
    pub assisted: bool,
    pub check_mark: bool,
}

/// What makes a game assisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Help {
    Hint,
    Undo,
    /// Watching the bot play the same deal.
    Solution,
}

/// What a player stands to lose by seeing a way through a date's challenge, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stake {
    /// The date's later games would be assisted.
    Records,
    /// The date is past, but a game that was started on it can still earn the mark.
    MarkOfSave,
    /// A new game could earn the mark, today or when the date comes.
    Mark,
}

/// Days in a row with a check mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streaks {
    /// The streak that can still go on. Today's game need not have been played yet.
    pub current: usize,
    /// The longest there has been.
    pub longest: usize,
}

/// Whether `score` is enough for `target`.
pub(crate) fn reaches(score: i64, target: i64) -> bool {
    score >= target
}

impl Attempt {
    /// Whether it was started on a date other than its own.
    pub fn is_late(self) -> bool {
        self.goal.date != self.started.date_naive()
    }

    pub fn allows(self, help: Help) -> bool {
        help != Help::Undo
    }

    /// Whether it has reached its target, with or without help.
    pub fn has_reached_target(self, progress: Progress) -> bool {
        progress.check_mark || reaches(progress.score, self.goal.target)
    }

    /// Whether it had the check mark already, or earns it now.
    pub fn has_check_mark(self, progress: Progress) -> bool {
        progress.check_mark
            || !self.is_late() && !progress.assisted && self.has_reached_target(progress)
    }

    /// Whether `help` would cost the player a check mark that they can still earn, so that they
    /// must be asked first. `date_has_mark` tells whether another game has earned it.
    pub fn is_mark_at_risk(
        self,
        progress: Progress,
        help: Help,
        date_has_mark: impl FnOnce() -> bool,
    ) -> bool {
        // An assisted game has nothing more to lose, but the date's later games have.
        let has_effect = help == Help::Solution || !progress.assisted;
        has_effect && !self.is_late() && !self.has_reached_target(progress) && !date_has_mark()
    }

    /// Orders a date's games, the best last. One that counts beats one that was late or assisted.
    pub fn rank(self, progress: Progress) -> impl Ord + use<> {
        let Progress { score, assisted, check_mark } = progress;
        (check_mark, !assisted && !self.is_late(), !assisted, score)
    }
}

impl Help {
    /// What a hint in `variant` counts as. In a packing puzzle it is part of the solution, which any
    /// later game of the date could copy.
    pub fn of_hint(variant: &Variant) -> Help {
        if variant.traits().is_packing { Help::Solution } else { Help::Hint }
    }
}

impl Stake {
    /// `saves` reads the unfinished games of the same rules, of any date.
    pub fn of(
        date: NaiveDate,
        today: NaiveDate,
        date_has_mark: bool,
        saves: impl FnOnce() -> Vec<(Attempt, Progress)>,
    ) -> Stake {
        // Asked as for a hint, since a save that is already assisted has no mark to lose.
        let can_earn_mark = |&(attempt, progress): &(Attempt, Progress)| {
            attempt.goal.date == date
                && attempt.is_mark_at_risk(progress, Help::Hint, || date_has_mark)
        };
        if date_has_mark {
            Stake::Records
        } else if date >= today {
            Stake::Mark
        } else if saves().iter().any(can_earn_mark) {
            Stake::MarkOfSave
        } else {
            Stake::Records
        }
    }

    /// Whether a friend's game of `date` can be watched at no cost. A friend further east may be a
    /// day ahead.
    pub fn lets_watch_friend(self, date: NaiveDate, today: NaiveDate) -> bool {
        date < today && self == Stake::Records
    }
}

impl Streaks {
    /// `marks` has the start of the first game that earned each date's mark, in order of date.
    pub fn of(marks: &[LocalTime], now: LocalTime) -> Self {
        let runs = marks.chunk_by(|&earlier, &later| no_day_missed(earlier, later));
        // A clock that is set back leaves a streak in the future, and it is still alive. But a lone
        // mark far ahead came from a clock that was wrong then.
        let is_alive = |run: &&[LocalTime]| match run {
            [only] if days_between(now, *only) > 2 => false,
            _ => run.last().is_some_and(|&last| no_day_missed(last, now)),
        };
        Self {
            current: runs.clone().filter(is_alive).map(<[_]>::len).max().unwrap_or(0),
            longest: runs.map(<[_]>::len).max().unwrap_or(0),
        }
    }
}

fn days_between(earlier: LocalTime, later: LocalTime) -> i64 {
    (later.date_naive() - earlier.date_naive()).num_days()
}

/// A flight can skip a date. So after a change of zone, greater than the hour of daylight saving,
/// it is enough that no day was missed by the clock of one of the two places.
fn no_day_missed(earlier: LocalTime, later: LocalTime) -> bool {
    let (from, to) = (earlier.offset(), later.offset());
    let travelled = (from.local_minus_utc() - to.local_minus_utc()).abs() > 3600;
    let in_zone = |zone| days_between(earlier.with_timezone(zone), later.with_timezone(zone));
    days_between(earlier, later) <= 1 || travelled && in_zone(from).min(in_zone(to)) <= 1
}
