//! What is remembered of a game, and which of two games is the better.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use crate::daily::{Attempt, DailyGoal};
use crate::game::Ending;
use crate::replay::{Head, Standing, lines};
use crate::variant::LevelId;
use crate::variant::rules::Rank;

/// One game that was played, or is still to be finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// Tells it from every other game, and names its replay's file.
    #[serde(deserialize_with = "lines::file_name")]
    pub id: String,
    /// The variant's name at the time.
    pub name: String,
    /// Which level of a pack it is, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Box<LevelId>>,
    /// A digest of the rules as they were spelled.
    pub fingerprint: String,
    /// A digest of the rules however they are spelled. `None` if neither the stored record nor any
    /// replay gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// The value of each of the variant's options.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, i64>,
    pub rank: Rank,
    /// When it began, on the player's own clock.
    pub started: DateTime<FixedOffset>,
    /// Its date and target, if it is a daily game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyGoal>,
    /// Whether the player could know the shapes beforehand. Never set in a daily game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chosen_seed: bool,
    /// How far it came.
    pub standing: Standing,
    /// Those of a daily or a falling game, unless it was given up or is from an earlier release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measures: Option<Measures>,
}

/// What the statistics need of a game, and only playing its moves again could otherwise tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Measures {
    /// The turns that a daily took to reach its target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_target: Option<u64>,
    /// How many of a falling game's pieces took more presses than they needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faults: Option<u64>,
}

/// What games must share to be compared: [`Record::rules`], the options, and any level's key.
pub(crate) type Table<'a> = (&'a str, &'a BTreeMap<String, i64>, Option<&'a str>);

impl Record {
    /// `None` for a game that no profile keeps.
    pub(super) fn of(head: &Head, standing: Standing) -> Option<Self> {
        let origin = head.origin.as_ref()?;
        Some(Self {
            id: origin.id.clone(),
            name: head.name.clone(),
            level: head.level.clone().map(Box::new),
            fingerprint: head.fingerprint.clone(),
            digest: None,
            options: head.options.clone(),
            rank: head.rank,
            started: origin.started,
            daily: origin.daily,
            chosen_seed: origin.chosen_seed,
            standing,
            measures: None,
        })
    }

    /// `None` unless it is a daily game.
    pub(super) fn attempt(&self) -> Option<Attempt> {
        Some(Attempt { goal: self.daily?, started: self.started })
    }

    /// What it shares with every game under the same rules.
    pub fn rules(&self) -> &str {
        self.digest.as_ref().unwrap_or(&self.fingerprint)
    }

    pub fn table(&self) -> Table<'_> {
        (self.rules(), &self.options, self.level.as_ref().map(|level| &*level.key))
    }

    /// Whether it is a game of `level`, or of no level if that is `None`.
    pub fn is_of(&self, level: Option<&LevelId>) -> bool {
        let [own, other] = [self.level.as_deref(), level].map(|it| Some((it?.whose(), &it?.key)));
        own == other
    }

    /// A bit for each star that it earned after the first. Only a game that counts earns any.
    pub fn extra_stars(&self) -> u8 {
        if self.counts() { self.standing.extra_stars & 0b11 } else { 0 }
    }

    /// How many stars it earned.
    pub fn stars(&self) -> u8 {
        let extra = self.extra_stars().count_ones() as u8;
        if self.standing.ending == Some(Ending::Won) { 1 + extra } else { 0 }
    }

    /// Whether it competes for the personal best.
    pub fn counts(&self) -> bool {
        !self.standing.assisted && !self.chosen_seed
    }

    /// The figure that its rules rank it by. Where wins are ranked, only a win has one.
    pub fn figure(&self) -> Option<i64> {
        let won = self.standing.ending == Some(Ending::Won);
        match self.rank {
            Rank::Score => (self.standing.turns > 0).then_some(self.standing.score),
            Rank::Time => self.standing.time_ms.try_into().ok().filter(|_| won),
            Rank::Longest => {
                self.standing.time_ms.try_into().ok().filter(|_| self.standing.turns > 0)
            }
            Rank::Turns => self.standing.turns.try_into().ok().filter(|_| won),
        }
    }

    /// Greater is better, and `None` is not ranked.
    pub fn merit(&self) -> Option<i64> {
        self.figure().map(|figure| if self.rank.is_for_wins() { -figure } else { figure })
    }

    /// Whether there is anything in it to remember. Even to see a daily's first tray is a play.
    pub(super) fn is_worth_keeping(&self) -> bool {
        self.standing.turns > 0 || self.daily.is_some() || self.level.is_some() && self.stars() > 0
    }

    /// Whether it stays the game's result when the player undoes the end and plays on. A result that
    /// was earned without help does, unless it is a level's loss; any other gives way to the later one.
    pub(super) fn outlasts_undo(&self) -> bool {
        !self.standing.assisted
            && self.merit().is_some()
            && (self.level.is_none() || self.stars() > 0)
    }

    /// Whether this is a later state of the game than `other`, which has the same id.
    pub(super) fn is_further_than(&self, other: &Self) -> bool {
        let progress = |it: Standing| (it.ending.is_some(), it.assisted, it.turns, it.time_ms);
        progress(self.standing) > progress(other.standing)
    }
}

/// The best of some games of one table. Of equals, the first to be played.
pub(crate) fn best<'a>(records: impl IntoIterator<Item = &'a Record>) -> Option<&'a Record> {
    let ranked = records.into_iter().filter(|record| record.merit().is_some());
    ranked.max_by_key(|record| (record.merit(), Reverse(record.started), Reverse(&record.id)))
}
