//! The player's matches. Each is one file, which grows while it is played and stays when it is over.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};

use super::Profile;
use super::folder::{Claim, is_named_for};
use crate::replay::Origin;
use crate::replay::lines::Fault;
use crate::replay::steps::Salvaged;
use crate::storage::Journal;
use crate::versus::{FORMAT, Head, Match, MatchReplay, Player, Standing, Verdict};

const FOLDER: &str = "matches";
const EXTENSION: &str = "match";
/// Added to the id of an imported match that went on differently here.
const FORK: &str = "-b";
/// An id that is longer than this has no room for another [`FORK`] in a file's name.
const LONGEST_TO_FORK: usize = 60;
/// How many matches are kept, besides those not over and the first win over each opponent.
const RECENT: usize = 50;

/// What a list of matches shows of one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MatchRecord {
    pub id: String,
    pub started: DateTime<FixedOffset>,
    /// The variant's.
    pub name: String,
    pub players: [Player; 2],
    pub first_to: u32,
    /// It can be continued if this has no verdict.
    pub standing: Standing,
}

/// A match that is being played here. It has no journal while its file cannot be written.
pub(super) struct OpenMatch(Option<Box<dyn Journal>>, Claim);

impl MatchRecord {
    /// `None` unless the file at `path` is named for it.
    fn of(path: &Path, head: Head, standing: Standing) -> Option<Self> {
        let Origin { id, started, .. } = head.origin.filter(|it| is_named_for(path, Some(it)))?;
        let (players, first_to) = (head.terms.players, head.terms.first_to);
        Some(Self { id, started, name: head.name, players, first_to, standing })
    }

    /// The level of the built-in opponent that lost it, if one did.
    pub fn level_beaten(&self) -> Option<usize> {
        let Verdict::Won(side) = self.standing.verdict? else { return None };
        self.players[1 - side].level.filter(|_| self.players[side].level.is_none())
    }
}

impl Profile {
    /// Gives a new match its id and its file. `now` is the time on the player's clock.
    pub fn start_match(&mut self, played: &mut Match, now: DateTime<FixedOffset>) {
        let id = self.new_id(now);
        if let Some(claim) = self.folder.claim(&id) {
            self.open_matches.insert(id.clone(), OpenMatch(None, claim));
        }
        played.origin =
            Some(Origin { id, started: now, daily: None, chosen_seed: false, reopened: false });
        self.write_match(played);
    }

    /// Goes on with a match that was read from here, with every key released. False, with a
    /// warning, if another copy has taken it up since.
    pub fn resume_match(&mut self, played: &mut Match) -> bool {
        let Some(Origin { id, .. }) = played.origin.clone() else { return false };
        let claim = self.folder.claim(&id);
        let stored = self.match_path(&id).map_err(Fault::Unreadable);
        let stored = stored.and_then(|path| Ok((self.read_match(&path)?, path)));
        let (Some(claim), Ok(((stored, fault), path))) = (claim, stored) else {
            return self.refuse_to_resume();
        };
        if stored.standing != played.standing() {
            return self.refuse_to_resume();
        }
        if let Some(fault) = fault {
            match self.folder.keep_aside(&path) {
                Ok(aside) => self.folder.warn_kept_aside(&path, &fault, &aside, ""),
                Err(error) => {
                    self.folder.warn_not_mended(&path, &fault, &error);
                    return false;
                }
            }
        }
        played.release_keys(&mut |_, _, _, _| {});
        self.open_matches.insert(id, OpenMatch(None, claim));
        self.write_match(played);
        true
    }

    fn refuse_to_resume(&mut self) -> bool {
        let message = "That match cannot be continued: it is open elsewhere, or is gone.";
        self.folder.warn_every_time(message);
        false
    }

    /// Saves what has happened, if that is due. Call it after every move or every frame.
    pub fn save_match(&mut self, played: &mut Match) {
        if played.is_step_due() {
            self.write_match(played);
        }
    }

    /// Appends a step to its file, or writes the whole of it if none is open.
    fn write_match(&mut self, played: &mut Match) {
        let Some(Origin { id, .. }) = played.origin.clone() else { return };
        let path = self.match_path(&id);
        let Some(OpenMatch(open, _)) = self.open_matches.get_mut(&id) else { return };
        let journal = match open.take() {
            Some(mut journal) => journal.append(played.step().as_bytes()).map(|()| journal),
            None => {
                let text = played.save();
                path.and_then(|path| self.folder.storage().start_journal(&path, text.as_bytes()))
            }
        };
        *open = journal.inspect_err(|error| self.folder.warn_not_written(error)).ok();
    }

    /// Saves all that has happened and lets go of the match, over or not. One in which nothing was
    /// played is not kept.
    pub fn leave_match(&mut self, played: &mut Match) {
        let Some(Origin { id, .. }) = &played.origin else { return };
        let Some(OpenMatch(journal, claim)) = self.open_matches.remove(id) else { return };
        drop(journal);
        let (storage, is_played) = (self.folder.storage(), played.standing().turns != [0, 0]);
        let written = self.match_path(id).and_then(|path| match is_played {
            true => storage.replace(&path, played.to_text().as_bytes()),
            false => storage.remove(&path),
        });
        self.folder.release(id, claim);
        match written {
            Ok(()) => self.prune_matches(id),
            Err(error) => self.folder.warn_not_written(&error),
        }
    }

    /// Every match, the latest first.
    pub fn matches(&mut self) -> Vec<MatchRecord> {
        let mut records = Vec::new();
        // An id begins with the time.
        for path in self.match_paths().into_iter().rev() {
            match FORMAT.read(self.folder.storage(), &path).and_then(|it| MatchReplay::peek(&it)) {
                Ok((head, standing)) => records.extend(MatchRecord::of(&path, head, standing)),
                Err(fault) => self.folder.warn_left_alone(&path, &fault),
            }
        }
        records
    }

    /// A match as far as its file is sound; `None`, with a warning, if none of it is.
    pub fn match_replay(&mut self, record: &MatchRecord) -> Option<MatchReplay> {
        let path = self.match_path(&record.id).ok()?;
        let read = self.read_match(&path).inspect_err(|fault| {
            self.folder.warn_every_time(&super::first_line(&fault.report(path.display())));
        });
        read.ok().map(|(replay, _)| replay)
    }

    pub(super) fn match_paths(&mut self) -> Vec<PathBuf> {
        self.folder.list(FOLDER, EXTENSION)
    }

    fn match_path(&self, id: &str) -> io::Result<PathBuf> {
        Ok(self.folder.path(FOLDER)?.join(format!("{id}.{EXTENSION}")))
    }

    pub(super) fn read_match(&self, path: &Path) -> Salvaged<MatchReplay> {
        let bytes = FORMAT.read(self.folder.storage(), path)?;
        MatchReplay::salvage(&path.display().to_string(), &bytes)
    }

    /// Removes the matches that are over, not recent and no first win. `latest` always stays.
    fn prune_matches(&mut self, latest: &str) {
        self.folder.path(FOLDER).iter().for_each(|folder| self.folder.storage().clean_up(folder));
        if self.match_paths().len() <= RECENT {
            return;
        }
        let (mut records, mut beaten) = (self.matches(), HashSet::new());
        records.reverse();
        records.retain(|it| {
            let is_first = |level| beaten.insert((it.name.clone(), level));
            it.standing.verdict.is_some() && !it.level_beaten().is_some_and(is_first)
        });
        for record in records.iter().rev().skip(RECENT).filter(|it| it.id != latest) {
            self.match_path(&record.id).iter().for_each(|path| self.remove(path));
        }
    }

    /// Stores a match from another machine unless it is here already, and says whether it did. One
    /// that went on differently there is kept beside this one's.
    pub(super) fn import_match(&mut self, mut replay: MatchReplay) -> io::Result<bool> {
        // A fork that comes back must meet the match that it forked from.
        if let Some(Origin { id, .. }) = &mut replay.head.origin {
            id.truncate(id.trim_end_matches(FORK).len().max(1));
        }
        while let Some(Origin { id, .. }) = replay.head.origin.clone() {
            let (path, claim) = (self.match_path(&id)?, self.folder.claim(&id));
            let own = self.read_match(&path);
            let is_known = own.as_ref().is_ok_and(|(own, _)| own.follows(&replay));
            let has_room = claim.is_some()
                && match own {
                    Ok((own, fault)) => fault.is_none() && replay.follows(&own),
                    Err(_) => !self.folder.storage().exists(&path),
                };
            let written = (has_room && !is_known)
                .then(|| self.folder.storage().replace(&path, replay.to_text().as_bytes()));
            claim.into_iter().for_each(|claim| self.folder.release(&id, claim));
            if is_known || has_room {
                return written.transpose().map(|written| written.is_some());
            } else if id.len() > LONGEST_TO_FORK {
                return Err(io::Error::other(format!("{} is in the way", path.display())));
            }
            replay.head.origin.iter_mut().for_each(|origin| origin.id.push_str(FORK));
        }
        Ok(false)
    }
}
