//! A player's own files: settings, records, replays, saves and matches. `docs/files.md` has the formats.
//!
//! No trouble with a file stops play. It becomes a warning, what is sound is used, and the file is
//! either left as it is or kept aside before another takes its name.

mod calendar;
mod daily;
mod digests;
mod folder;
mod history;
mod ledger;
mod matches;
mod playing;
mod progress;
mod recap;
pub(crate) mod record;
mod replays;
mod saves;
mod settings;
mod transfer;

use std::collections::{BTreeMap, HashMap};

pub(crate) use calendar::{Calendar, Day, until_next_daily};
use chrono::NaiveDate;
use folder::Folder;
use history::History;
pub(crate) use matches::MatchRecord;
use matches::OpenMatch;
pub(crate) use playing::Finish;
use playing::SaveState;
pub(crate) use progress::{Progress, Stop};
pub(crate) use recap::Recap;
pub(crate) use record::{Measures, Record};
pub(crate) use settings::Settings;
#[cfg(feature = "ui")]
pub(crate) use settings::TouchControls;
pub(crate) use transfer::Transfer;

use crate::document::{Diagnostic, Report};
use crate::game::random::Stream;
use crate::order::Orderable;
use crate::replay::{Replay, all_options};
use crate::storage::Home;
use crate::variant::Variant;

/// One folder of a player's files. Several processes may use the same folder at once.
pub(crate) struct Profile {
    /// The preferences. [`Self::save_settings`] stores changes to them.
    pub settings: Settings,
    stored_settings: Settings,
    folder: Folder,
    history: History,
    /// The games that were started or resumed here, by id.
    games: HashMap<String, SaveState>,
    /// The same for matches, until they are left.
    open_matches: HashMap<String, OpenMatch>,
    /// The random part of new games' ids.
    ids: Stream,
}

impl Profile {
    /// Opens the profile in `home`, and reads only its settings for now. The folder is made when
    /// there is something to put in it. `seed` must be fresh, since games' ids are drawn from it.
    pub fn new(home: Home, seed: u64) -> Self {
        let mut folder = Folder::new(home);
        let (settings, report) = Settings::load(&folder);
        report.diagnostics.iter().for_each(|fault| folder.warn(one_line(fault)));
        let stored_settings = settings.clone();
        Self {
            settings,
            stored_settings,
            folder,
            history: History::default(),
            games: HashMap::new(),
            open_matches: HashMap::new(),
            ids: Stream::new("game ids", seed),
        }
    }

    /// Stores whatever has changed in [`Self::settings`].
    pub fn save_settings(&mut self) {
        if self.settings != self.stored_settings {
            match self.settings.save(&self.stored_settings, &mut self.folder) {
                Ok(()) => self.stored_settings = self.settings.clone(),
                Err(error) => self.folder.warn_not_written(&error),
            }
        }
    }

    /// What the player should be told about their files since this was last called.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.folder.take_warnings()
    }

    /// Every game that was finished or given up, oldest first.
    pub fn records(&mut self) -> Vec<Record> {
        self.history.refresh(&mut self.folder);
        let mut records: Vec<Record> = self.history.records().cloned().collect();
        records.order_by(|a, b| (a.started, &a.id).cmp(&(b.started, &b.id)));
        // A file manager's copy of a month's file holds the same games again.
        records.dedup_by(|a, b| a.id == b.id);
        records
    }

    /// The records, and then the unfinished games as they stand.
    fn games(&mut self) -> Vec<Record> {
        // In this order, a game that another copy finishes meanwhile is seen at least once.
        let unfinished = self.unfinished(|_, _| {});
        self.games_with(&unfinished)
    }

    fn games_with(&mut self, unfinished: &[Replay]) -> Vec<Record> {
        let mut games = self.records();
        for save in unfinished {
            let game = self.history.digests.record_of(save).filter(Record::is_worth_keeping);
            let Some(game) = game else { continue };
            match games.iter_mut().rfind(|known| known.id == game.id) {
                Some(known) if playing::is_reopened(save) && known.outlasts_undo() => {}
                Some(known) if game.is_further_than(known) => *known = game,
                Some(_) => {}
                None => games.push(game),
            }
        }
        games
    }

    /// The options of the latest game with these rules, which the player is likely to want again.
    pub fn usual_options(&mut self, variant: &Variant) -> BTreeMap<String, i64> {
        let rules = self.digest_of(variant);
        self.history.refresh(&mut self.folder);
        let games = self.history.records().filter(|game| game.rules() == rules);
        games.max_by_key(|game| game.started).map(|game| game.options.clone()).unwrap_or_default()
    }

    /// The best game that counts with these rules and options, by the measure of the variant's goal.
    pub fn best(&mut self, variant: &Variant, options: &BTreeMap<String, i64>) -> Option<Record> {
        let options = all_options(variant, options);
        self.best_where(variant, |game| game.options == options)
    }

    /// The same among the games of one date's challenge.
    pub fn best_of_date(&mut self, variant: &Variant, date: NaiveDate) -> Option<Record> {
        self.best_where(variant, |game| game.daily.is_some_and(|daily| daily.date == date))
    }

    fn best_where(
        &mut self,
        variant: &Variant,
        wanted: impl Fn(&Record) -> bool,
    ) -> Option<Record> {
        let rules = self.digest_of(variant);
        self.history.refresh(&mut self.folder);
        let counts = |game: &&Record| {
            game.rules() == rules && game.is_of(variant.level()) && game.counts() && wanted(game)
        };
        record::best(self.history.records().filter(counts)).cloned()
    }

    /// The [`Record::rules`] of the games of `variant`, from the history's next refresh on.
    fn digest_of(&mut self, variant: &Variant) -> String {
        self.history.digests.learn(&variant.fingerprint(), variant)
    }
}

impl std::fmt::Debug for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Profile").field(&self.folder.path("").ok()).finish()
    }
}

/// A fault with its place and its advice, short enough for a corner of the window.
fn one_line(fault: &Diagnostic) -> String {
    let place = fault.place.as_ref().map(|place| format!("{place:?}: ")).unwrap_or_default();
    let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{place}{}{help}", fault.message)
}

pub(crate) fn first_line(report: &Report) -> String {
    report.diagnostics.first().map(one_line).unwrap_or_default()
}

#[cfg(test)]
mod tests;
