//! A profile's folder, and what the player must be told about the files in it.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Record;
use crate::replay::lines::Fault;
use crate::replay::{Origin, Replay};
use crate::storage::{Home, Lock, Storage};
use crate::text::printable;

pub(super) const RECORDS: &str = "records";
pub(super) const REPLAYS: &str = "replays";
pub(super) const SAVES: &str = "saves";
/// An empty file for each save, which is locked while a copy uses that save.
const LOCKS: &str = "locks";
/// Of saves and replays alike.
pub(super) const EXTENSION: &str = "replay";
/// How long to wait for another copy, which may have been stopped while it held the lock.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// A damaged file that is larger than this is left where it is.
const MAX_KEPT_BYTES: u64 = 256 << 20;

/// The right to change one save, until this is dropped.
pub(super) struct Claim {
    /// `None` where no lock can be made, as on a read-only disk. A save can still be read there.
    _lock: Option<Lock>,
}

pub(super) struct Folder {
    home: Home,
    warnings: Vec<String>,
    /// The warnings given so far. A full disk fails every write, but is mentioned only once.
    told: HashSet<String>,
}

/// Whether the file at `path` has its game's id for a name. Any other was put there by hand, and
/// is not ours to change.
pub(super) fn is_named_for(path: &Path, origin: Option<&Origin>) -> bool {
    origin.is_some_and(|origin| path.file_stem() == Some(origin.id.as_ref()))
}

impl Folder {
    pub fn new(home: Home) -> Self {
        Self { home, warnings: Vec::new(), told: HashSet::new() }
    }

    pub fn storage(&self) -> &dyn Storage {
        self.home.storage()
    }

    fn home(&self) -> io::Result<&Path> {
        let missing = || io::Error::other("this system names no home folder; set GRIDLARK_HOME");
        self.home.folder().ok_or_else(missing)
    }

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.home()?.join(name))
    }

    /// The file of a game among the [`SAVES`] or the [`REPLAYS`].
    pub fn game_path(&self, kind: &str, id: &str) -> io::Result<PathBuf> {
        Ok(self.path(kind)?.join(format!("{id}.{EXTENSION}")))
    }

    /// Takes the right to change the files that every copy writes: the settings and the records.
    pub fn lock(&self) -> io::Result<Lock> {
        let lock = self.storage().lock_or_create(&self.path("lock")?, LONGEST_WAIT);
        lock.map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => {
                io::Error::other("another copy of Gridlark is using the folder")
            }
            _ => error,
        })
    }

    /// Takes the right to the save of the game `id`. `None` if it is taken, here or in another copy.
    pub fn claim(&self, id: &str) -> Option<Claim> {
        let path = self.path(LOCKS).map(|locks| locks.join(id));
        match path.and_then(|path| self.storage().lock_or_create(&path, Duration::ZERO)) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
            lock => Some(Claim { _lock: lock.ok() }),
        }
    }

    /// Removes a save, and then the file that locked it.
    pub fn remove_save(&self, id: &str, claim: Claim) -> io::Result<()> {
        self.storage().remove(&self.game_path(SAVES, id)?)?;
        self.release(id, claim);
        Ok(())
    }

    /// Gives up a claim, and removes the file that locked it.
    pub fn release(&self, id: &str, claim: Claim) {
        drop(claim);
        // If another copy is looking at it just now, an empty file may stay.
        let _ = self.path(LOCKS).and_then(|locks| self.storage().remove(&locks.join(id)));
    }

    /// The files with this extension in the folder `name`, in order of name.
    pub fn list(&mut self, name: &str, extension: &str) -> Vec<PathBuf> {
        let Ok(path) = self.path(name) else { return Vec::new() };
        let mut paths = self.storage().list(&path).unwrap_or_else(|error| {
            self.warn_left_alone(&path, &Fault::Unreadable(error));
            Vec::new()
        });
        paths.retain(|path| path.extension().is_some_and(|own| own == extension));
        paths
    }

    /// Copies a damaged file to a name beside it that nothing reads or writes again.
    pub fn keep_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let storage = self.storage();
        let bytes = storage.read(path, MAX_KEPT_BYTES)?;
        let mut number = 1;
        loop {
            let aside = path.with_added_extension(format!("damaged-{number}"));
            if !storage.exists(&aside) {
                return storage.create(&aside, &bytes).map(|()| aside);
            }
            if storage.read(&aside, bytes.len() as u64).is_ok_and(|kept| kept == bytes) {
                return Ok(aside);
            }
            number += 1;
        }
    }

    /// The records that the stored replays give, of those whose id is `wanted`. A replay under any
    /// name but its id was put there by hand, and may be someone else's.
    pub fn records_of_replays(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<Record> {
        let paths = self.list(REPLAYS, EXTENSION);
        let record = |path: &PathBuf| {
            let id = path.file_stem()?.to_str().filter(|id| wanted(id))?;
            let replay = Replay::load(self.storage(), path).ok()?;
            Record::of(&replay.head, replay.standing).filter(|record| record.id == id)
        };
        paths.iter().filter_map(record).collect()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Tells the player something, unless it has been said.
    pub fn warn(&mut self, message: String) {
        if self.told.insert(message.clone()) {
            self.warn_every_time(&message);
        }
    }

    /// Tells the player why what they have just asked for cannot be done, however often they ask.
    pub fn warn_every_time(&mut self, message: &str) {
        self.warnings.push(printable(message));
    }

    pub fn warn_not_written(&mut self, error: &io::Error) {
        let place = self.home().map(|home| format!(" in {}", home.display())).unwrap_or_default();
        self.warn(format!("Cannot save{place}: {error}. Play goes on, but may not be kept."));
    }

    pub fn warn_left_alone(&mut self, path: &Path, fault: &Fault) {
        self.warn(format!("{} was not read, and is left as it is: {fault}.", path.display()));
    }

    pub fn warn_not_mended(&mut self, path: &Path, fault: &Fault, error: &io::Error) {
        self.warn(format!(
            "{} is damaged ({fault}), and is left as it is: {error}.",
            path.display()
        ));
    }

    pub fn warn_kept_aside(
        &mut self,
        path: &Path,
        why: &dyn std::fmt::Display,
        aside: &Path,
        more: &str,
    ) {
        let aside = aside.file_name().unwrap_or_default().display();
        let message =
            format!("{} was damaged ({why}), and is kept as {aside}. {more}", path.display());
        self.warn(message.trim_end().to_owned());
    }
}
