//! A daily's history. Days and streaks are worked out from the games each time, and never stored,
//! so there is no counter for a crash, a journey or a wrong clock to spoil.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta, TimeZone};

use super::Record;
use crate::daily::{Attempt, Streaks};
use crate::game::Ending;
use crate::variant::{DAILIES, Library, Variant};

/// What a player has done in one variant's daily challenge.
#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    variant: Variant,
    days: BTreeMap<NaiveDate, Vec<Record>>,
}

/// One date of a [`Calendar`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Day {
    /// How many games were started for it, finished or not.
    pub plays: usize,
    /// The score of its best game. One that counts comes before one that was late or assisted.
    pub best: Option<i64>,
    /// The turns of that game, if it is a puzzle and was won.
    pub solved_in: Option<u64>,
    /// Whether an unassisted game that was started on the date reached the target.
    pub check_mark: bool,
    /// Whether its best game was started on another date.
    pub late: bool,
    /// Whether its best game had help.
    pub assisted: bool,
}

impl Calendar {
    /// Of `games` under the rules of `variant`.
    pub(super) fn new(variant: &Variant, games: impl IntoIterator<Item = Record>) -> Self {
        let mut days: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for game in games {
            if let Some(daily) = game.daily {
                days.entry(daily.date).or_default().push(game);
            }
        }
        Self { variant: variant.clone(), days }
    }

    /// The official daily that has these rules, if one has, whatever the variant calls itself.
    pub fn official(&self) -> Option<&'static str> {
        static DIGESTS: LazyLock<[Option<String>; DAILIES.len()]> = LazyLock::new(|| {
            DAILIES.map(|name| Library::embedded().load(name).ok().map(|it| it.rules_digest()))
        });
        let own = Some(self.variant.rules_digest());
        DIGESTS.iter().position(|digest| *digest == own).map(|index| DAILIES[index])
    }

    /// Whether a day is solved or not, and has no score to better.
    pub fn is_puzzle(&self) -> bool {
        self.variant.traits().is_packing
    }

    pub fn games(&self, date: NaiveDate) -> &[Record] {
        self.days.get(&date).map_or(&[], Vec::as_slice)
    }

    pub fn best_game(&self, date: NaiveDate) -> Option<&Record> {
        let played = self.games(date).iter().filter(|game| game.standing.turns > 0);
        played.max_by_key(|game| {
            // Whoever has solved a puzzle once knows the answer, so the first time is the one to tell.
            let earliest = self.is_puzzle().then_some(Reverse(game.started));
            (game.attempt().map(|attempt| attempt.rank(game.standing.into())), earliest)
        })
    }

    /// How a date stands.
    pub fn day(&self, date: NaiveDate) -> Day {
        let best = self.best_game(date);
        let solved = best.filter(|it| self.is_puzzle() && it.standing.ending == Some(Ending::Won));
        Day {
            solved_in: solved.map(|game| game.standing.turns),
            plays: self.games(date).len(),
            best: best.map(|game| game.standing.score),
            check_mark: self.games(date).iter().any(|game| game.standing.check_mark),
            late: best.and_then(Record::attempt).is_some_and(Attempt::is_late),
            assisted: best.is_some_and(|game| game.standing.assisted),
        }
    }

    /// Each date that was played on the date itself, and whether it has its check mark.
    pub fn days_played(&self) -> impl Iterator<Item = (NaiveDate, bool)> {
        let is_on_time = |game: &Record| {
            game.standing.turns > 0 && game.attempt().is_some_and(|attempt| !attempt.is_late())
        };
        let played = self.days.iter().filter(move |(_, games)| games.iter().any(is_on_time));
        played.map(|(&date, games)| (date, games.iter().any(|game| game.standing.check_mark)))
    }

    /// The streaks, when the player's clock says `now`.
    pub fn streaks(&self, now: DateTime<FixedOffset>) -> Streaks {
        Streaks::of(&self.marks_until(NaiveDate::MAX), now)
    }

    /// The streak as it stood at the end of the day of `then`.
    pub(super) fn streak_on(&self, then: DateTime<FixedOffset>) -> usize {
        Streaks::of(&self.marks_until(then.date_naive()), then).current
    }

    /// The start of the first game that earned each check mark, up to that of `last`.
    fn marks_until(&self, last: NaiveDate) -> Vec<DateTime<FixedOffset>> {
        let first_mark = |(_, games): (_, &Vec<Record>)| {
            games.iter().filter(|game| game.standing.check_mark).map(|game| game.started).min()
        };
        self.days.range(..=last).filter_map(first_mark).collect()
    }
}

/// The time from `now` until its time zone's date next goes up, and a new daily begins.
pub(crate) fn until_next_daily<Zone: TimeZone>(now: &DateTime<Zone>) -> Duration {
    // Some zones skip midnight for daylight saving and some have it twice, so it is searched for.
    // Every zone's day begins on a quarter of an hour.
    const STEP: i64 = 15 * 60;
    let first = STEP - now.timestamp().rem_euclid(STEP);
    let is_tomorrow = |&seconds: &i64| {
        let then = now.clone().checked_add_signed(TimeDelta::seconds(seconds));
        then.is_none_or(|then| then.date_naive() > now.date_naive())
    };
    let seconds = (0..).map(|steps| first + steps * STEP).find(is_tomorrow).unwrap_or(first);
    Duration::from_secs(seconds.unsigned_abs())
}
