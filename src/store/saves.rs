//! Games that were left unfinished, by choice or by a crash.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::{Claim, EXTENSION, SAVES, is_named_for};
use super::playing::SaveState;
use super::{Profile, Record};
use crate::order::Orderable;
use crate::replay::lines::Fault;
use crate::replay::steps::Salvaged;
use crate::replay::{Replay, Session, text};

/// How many games can wait to be continued. Older ones go on record as they stand.
const MOST_SAVES: usize = 20;

impl Profile {
    /// The games that can be continued, the last played first. Those that are being played, here or
    /// in another copy, are not among them.
    pub fn saves(&mut self) -> Vec<Record> {
        let mut paths = self.folder.list(SAVES, EXTENSION);
        let modified = |path: &Path| self.folder.storage().metadata(path).map(|data| data.modified);
        paths.order_by_key(|path| Reverse((modified(path), path.clone())));
        let mut saves = Vec::new();
        for path in paths {
            let Some((claim, save)) = self.claim_path(&path) else { continue };
            let Some(record) = self.history.digests.record_of(&save) else { continue };
            if record.standing.ending.is_none()
                && record.is_worth_keeping()
                && saves.len() < MOST_SAVES
            {
                saves.push(record);
            } else if self.put_on_record(save, None) {
                self.remove_claimed(&record.id, claim);
            }
        }
        saves
    }

    /// Takes up a save, under the rules that it was started with. `None`, with a warning, if it
    /// cannot be.
    pub fn resume(&mut self, save: &Record) -> Option<Session> {
        let Some((claim, replay)) = self.claim(&save.id) else {
            self.folder.warn_every_time(
                "That game cannot be continued: it is open elsewhere, or is gone.",
            );
            return None;
        };
        match Session::resume(replay) {
            Ok(mut session) => {
                self.assist_if_solution_seen(&mut session);
                self.open_claimed(&mut session, claim);
                Some(session)
            }
            Err(report) => {
                let why = report.diagnostics.first().map_or("", |fault| &fault.message);
                self.set_aside(&self.save_path(save)?, &Fault::damaged(2, why), None);
                None
            }
        }
    }

    /// Gives up a save. It goes on record as it stands, with its replay.
    pub fn discard(&mut self, save: &Record) {
        if let Some((claim, replay)) = self.claim(&save.id)
            && self.put_on_record(replay, None)
        {
            self.remove_claimed(&save.id, claim);
        }
    }

    /// Drops a save that is not being played, and puts nothing on record.
    pub fn remove_save(&mut self, id: &str) {
        if let Some(claim) = self.folder.claim(id) {
            self.remove_claimed(id, claim);
        }
    }

    pub(super) fn remove_claimed(&mut self, id: &str, claim: Claim) {
        if let Err(error) = self.folder.remove_save(id, claim) {
            self.folder.warn_not_written(&error);
        }
    }

    /// Where one of the [`Self::saves`] is, for those that only read it.
    pub fn save_path(&self, save: &Record) -> Option<PathBuf> {
        self.folder.game_path(SAVES, &save.id).ok()
    }

    /// Every unfinished game as it stands, even if it is being played. Nothing is mended, since a
    /// save may be half written, but `on_fault` is told of each file that was not read whole.
    pub(super) fn unfinished(&mut self, mut on_fault: impl FnMut(PathBuf, Fault)) -> Vec<Replay> {
        let mut saves = Vec::new();
        for path in self.folder.list(SAVES, EXTENSION) {
            match self.read_save(&path) {
                Ok((save, fault)) => {
                    let state = save.head.origin.as_ref().and_then(|it| self.games.get(&it.id));
                    if !matches!(state, Some(SaveState::Finished(..))) {
                        fault.into_iter().for_each(|fault| on_fault(path.clone(), fault));
                        saves.push(save);
                    }
                }
                Err(fault) => on_fault(path, fault),
            }
        }
        saves
    }

    /// A save as far as it is sound, and the fault there.
    fn read_save(&self, path: &Path) -> Salvaged<Replay> {
        let bytes = text::FORMAT.read(self.folder.storage(), path)?;
        let (save, fault) = Replay::salvage(&path.display().to_string(), &bytes)?;
        if !is_named_for(path, save.head.origin.as_ref()) {
            let why = "it is not the save of a game of that name";
            return Err(Fault::Unreadable(io::Error::other(why)));
        }
        Ok((save, fault))
    }

    /// Reads a save, which no other copy can take up or change while the claim is held.
    pub(super) fn claim(&mut self, id: &str) -> Option<(Claim, Replay)> {
        self.claim_path(&self.folder.game_path(SAVES, id).ok()?)
    }

    /// Claims and reads a save, and deals with any damage. `None` if it is not to be had.
    fn claim_path(&mut self, path: &Path) -> Option<(Claim, Replay)> {
        let id = path.file_stem().filter(|_| self.folder.storage().is_file(path))?;
        let claim = self.folder.claim(&id.to_string_lossy())?;
        match self.read_save(path) {
            Ok((save, fault)) => {
                fault.iter().for_each(|fault| self.set_aside(path, fault, Some(&save)));
                return Some((claim, save));
            }
            // Another copy has just finished it.
            Err(Fault::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => {}
            Err(fault @ Fault::Damaged { .. }) => self.set_aside(path, &fault, None),
            Err(fault) => self.folder.warn_left_alone(path, &fault),
        }
        None
    }

    /// Keeps a damaged save aside, and leaves in its place the part that is `sound`, if any is.
    fn set_aside(&mut self, path: &Path, fault: &Fault, sound: Option<&Replay>) {
        let storage = self.folder.storage();
        let moved = self.folder.keep_aside(path).and_then(|aside| {
            match sound {
                Some(save) => storage.replace(path, save.to_text().as_bytes())?,
                None => storage.remove(path)?,
            }
            Ok(aside)
        });
        let more = sound.map(|save| format!("The game goes on from turn {}.", save.standing.turns));
        match moved {
            Ok(aside) => {
                self.folder.warn_kept_aside(path, fault, &aside, &more.unwrap_or_default())
            }
            Err(error) => self.folder.warn_not_mended(path, fault, &error),
        }
    }

    pub(super) fn remove(&mut self, path: &Path) {
        if let Err(error) = self.folder.storage().remove(path)
            && self.folder.storage().exists(path)
        {
            self.folder.warn_not_written(&error);
        }
    }
}
