//! Levels, the conditions of their goals and their stars, in words.

use std::time::Duration;

use super::{Text, number, short_clock};
use crate::formula::{Condition, Formula};
use crate::game::Game;
use crate::game::nearness::{Count, Subject};

/// The text key for each fact that a goal is likely to count.
const FACTS: [(&str, &str); 12] = [
    ("time", "figure.time"),
    ("score", "figure.score"),
    ("turns", "figure.moves"),
    ("streak", "level.streak"),
    ("cleared", "level.cleared"),
    ("groups", "level.groups"),
    ("chain", "level.chain"),
    ("gems_left", "level.gems_left"),
    ("ice_left", "level.ice_left"),
    ("garbage_left", "level.garbage_left"),
    ("blocks", "level.blocks"),
    ("free", "level.free"),
];

impl Text {
    /// How some conditions stand: `Gems left: 3  ·  Score 120 / 500`.
    pub fn counts(&self, counts: &[Count]) -> String {
        let words = |count: &Count| {
            let [value, need] = [count.value, count.need].map(|it| match count.subject {
                Subject::Fact("time") => short_clock(Duration::from_millis(it.max(0) as u64)),
                _ => number(it),
            });
            match self.subject(&count.subject) {
                Some(name) if count.goes_down && count.need == 0 => format!("{name}: {value}"),
                Some(name) if count.goes_down => format!("{name}: {value} → {need}"),
                Some(name) => format!("{name} {value} / {need}"),
                None if count.goes_down => {
                    let left = count.value.saturating_sub(count.need).max(0);
                    format!("{}: {}", self.tr("level.to_go"), number(left))
                }
                None => format!("{} {value} / {need}", self.tr("level.count")),
            }
        };
        counts.iter().map(words).collect::<Vec<_>>().join("  ·  ")
    }

    /// What each star of `game` asks for, the first included.
    pub fn stars(&self, game: &Game) -> Vec<String> {
        let further = game.variant().rules().goal.stars.iter().map(|it| self.star(it, game));
        std::iter::once(self.tr("level.win")).chain(further).collect()
    }

    fn star(&self, formula: &Formula, game: &Game) -> String {
        let parts = formula.conditions().into_iter().map(|part| self.condition(part, game));
        let and =
            |first, second| self.tr_with("level.and", &[("first", &first), ("second", &second)]);
        let words = parts.collect::<Option<Vec<_>>>().and_then(|it| it.into_iter().reduce(and));
        words.unwrap_or_else(|| self.tr_with("level.formula", &[("formula", &formula.text())]))
    }

    /// `None` unless it sets a least or a greatest value for something that has a name.
    fn condition(&self, condition: Condition<'_>, game: &Game) -> Option<String> {
        let Count { subject, need, goes_down, .. } = game.count(condition);
        let amount = u64::try_from(need).ok().filter(|_| condition.is_range())?;
        Some(match (&subject, goes_down) {
            (Subject::Fact("turns"), true) if amount == 1 => self.tr("level.in_one"),
            (Subject::Fact("turns"), true) => {
                self.tr_with("level.within", &[("moves", &self.moves(amount))])
            }
            (Subject::Fact("time"), true) => {
                let time = short_clock(Duration::from_millis(amount));
                self.tr_with("level.in_time", &[("time", &time)])
            }
            (Subject::Fact("score"), false) => {
                self.tr_with("level.points", &[("score", &number(need))])
            }
            (Subject::Fact("time"), false) => return None,
            _ => self.tr_with(
                if goes_down { "level.at_most" } else { "level.at_least" },
                &[("name", &self.subject(&subject)?), ("count", &number(need))],
            ),
        })
    }

    fn subject(&self, subject: &Subject) -> Option<String> {
        match subject {
            Subject::Own(name) => Some(self.word(name).replace('_', " ")),
            Subject::Fact(fact) => FACTS.iter().find(|it| it.0 == *fact).map(|it| self.tr(it.1)),
            Subject::Other => None,
        }
    }
}
