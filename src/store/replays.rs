//! The replays of games on record, and the rule by which old ones are dropped.

use std::collections::{HashMap, HashSet};

use super::folder::{EXTENSION, RECORDS, REPLAYS, SAVES};
use super::{Profile, Record};
use crate::game::Event;
use crate::order::Orderable;
use crate::replay::{Pace, Replay};

/// How many replays are kept besides those of dailies and personal bests.
const RECENT: usize = 200;

impl Profile {
    /// The replay of a game; `None` if it has been pruned, or with a warning if it cannot be read.
    pub fn replay(&mut self, record: &Record) -> Option<Replay> {
        let path = self.replay_path(record)?;
        let read = Replay::load(self.folder.storage(), &path);
        read.inspect_err(|report| self.folder.warn_every_time(&super::first_line(report))).ok()
    }

    /// Where a game's replay is, if it still has one.
    pub fn replay_path(&self, record: &Record) -> Option<std::path::PathBuf> {
        let paths = [REPLAYS, SAVES].map(|kind| self.folder.game_path(kind, &record.id));
        paths.into_iter().flatten().find(|path| self.folder.storage().is_file(path))
    }

    /// The time, the score and the groups so far at each turn of a game. Empty without its replay.
    pub fn pace(&mut self, record: &Record) -> Pace {
        let Some(replay) = self.replay(record) else { return Vec::new() };
        let mut pace = Vec::new();
        let (mut score, mut groups) = (0_i64, 0);
        let watch = |event| {
            if let Event::Turn(turn) = event {
                score = score.saturating_add(turn.points);
                groups += turn.groups as u64;
                pace.push((turn.time, score, groups));
            }
        };
        match replay.play(watch) {
            Ok(_) => pace,
            Err(report) => {
                self.folder.warn(super::first_line(&report));
                Vec::new()
            }
        }
    }

    /// Removes the replays that the rule no longer keeps. `latest` stays even if a wrong clock makes
    /// it look old, and so does any file that is not known to be a recorded game's.
    pub(super) fn prune(&mut self, latest: &str) {
        let paths = self.folder.list(REPLAYS, EXTENSION);
        if paths.len() > RECENT {
            self.history.refresh(&mut self.folder);
            let expired = expired(self.history.records().collect());
            let is_expired = |path: &&std::path::PathBuf| {
                let id = path.file_stem().and_then(|id| id.to_str());
                id.is_some_and(|id| id != latest && expired.contains(id))
                    // One that is damaged or from a newer release is left alone.
                    && Replay::load(self.folder.storage(), path).is_ok()
            };
            let to_remove: Vec<_> = paths.iter().filter(is_expired).collect();
            to_remove.into_iter().for_each(|path| self.remove(path));
        }
        for name in ["", RECORDS, SAVES, REPLAYS] {
            self.folder.path(name).iter().for_each(|folder| self.folder.storage().clean_up(folder));
        }
    }
}

/// The ids of the games that are not recent, not dailies, and never were a personal best.
fn expired(mut records: Vec<&Record>) -> HashSet<&str> {
    records.order_by_key(|record| (record.started, &record.id));
    let mut bests = HashMap::new();
    records.retain(|record| {
        // By fingerprint, so that joining two spellings of some rules costs neither its bests.
        let kind = (record.standing.assisted, record.chosen_seed);
        let best = bests
            .entry((&record.fingerprint, &record.options, record.table().2, kind))
            .or_insert(None);
        let was_best = record.merit() > *best;
        *best = record.merit().max(*best);
        !was_best && record.daily.is_none()
    });
    records.iter().rev().skip(RECENT).map(|record| record.id.as_str()).collect()
}
