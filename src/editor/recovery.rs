//! Copies of unsaved work, from which it comes back after a crash.
//!
//! Each running editor keeps one copy, and holds a lock on an empty file in `locks/`. A lock ends with
//! its program, so a copy whose lock is free was left by an editor that is no longer running.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Project;
use super::draft::Draft;
use crate::order::Orderable;
use crate::storage::{Home, Lock, Storage};
use crate::variant::Library;

const FORMAT: u32 = 1;
/// A larger copy is not read.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    untitled: bool,
    drafts: Vec<Draft>,
}

/// One editor's copy of its unsaved work. Dropping this leaves the copy, as a crash would.
pub(crate) struct Recovery {
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    /// Lock files stay there, since two editors could each take a number while one was being removed.
    locks: PathBuf,
    /// `None` while nothing is unsaved.
    held: Option<LockedCopy>,
}

/// Unsaved work whose editor is gone. No other editor is offered it while this lives.
pub(crate) struct Orphan {
    stored: Stored,
    held: LockedCopy,
    pub written: SystemTime,
}

impl Recovery {
    /// `None` if `home` has no folder.
    pub fn of(home: &Home) -> Option<Self> {
        Some(Self {
            storage: home.shared_storage(),
            folder: home.folder()?.join("drafts"),
            locks: home.folder()?.join("locks"),
            held: None,
        })
    }

    /// Brings the copy up to date, or removes it if nothing is unsaved.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn keep(&mut self, project: &Project) -> io::Result<()> {
        if !project.is_edited() {
            self.discard();
            return Ok(());
        }
        let LockedCopy { path, .. } = match &self.held {
            Some(held) => held,
            None => self.held.insert(self.reserve()?),
        };
        let drafts = project.drafts.clone();
        let stored = Stored { format: FORMAT, untitled: project.untitled, drafts };
        self.storage.replace(path, &serde_json::to_vec(&stored)?)
    }

    /// Locks the lowest number that no copy has.
    fn reserve(&self) -> io::Result<LockedCopy> {
        let mut number = 0_u64;
        loop {
            number += 1;
            match self.lock(self.folder.join(format!("{number}.json"))) {
                Ok(copy) if !self.storage.exists(&copy.path) => return Ok(copy),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
    }

    fn lock(&self, path: PathBuf) -> io::Result<LockedCopy> {
        let name = format!("draft-{}", path.file_stem().unwrap_or_default().display());
        let _lock = self.storage.lock_or_create(&self.locks.join(name), Duration::ZERO)?;
        Ok(LockedCopy { storage: Arc::clone(&self.storage), path, _lock })
    }

    /// Removes the copy, since the work is saved or the user has given it up.
    pub fn discard(&mut self) {
        if let Some(held) = self.held.take() {
            held.remove();
        }
    }

    /// The work that other editors left, newest first, and the paths of copies that are damaged or
    /// from a newer version. Those are left as they are.
    pub fn orphans(&self) -> (Vec<Orphan>, Vec<PathBuf>) {
        let (mut orphans, mut unread) = (Vec::new(), Vec::new());
        let paths = self.storage.list(&self.folder).into_iter().flatten();
        for path in paths.filter(|path| path.extension().is_some_and(|it| it == "json")) {
            let Ok(held) = self.lock(path) else { continue };
            match read(&*self.storage, &held.path) {
                Some((stored, written)) => orphans.push(Orphan { stored, held, written }),
                None => unread.push(held.path),
            }
        }
        orphans.order_by_key(|orphan| std::cmp::Reverse(orphan.written));
        (orphans, unread)
    }

    /// Carries on with an orphan's work, whose copy becomes this editor's.
    pub fn adopt(&mut self, orphan: Orphan, library: &Library) -> Project {
        self.discard();
        self.held = Some(orphan.held);
        Project::new(library, orphan.stored.drafts, orphan.stored.untitled)
    }
}

impl Orphan {
    /// The name of the file that was being edited.
    pub fn name(&self) -> String {
        self.stored.drafts[super::MAIN].name()
    }

    pub fn discard(self) {
        self.held.remove();
    }
}

fn read(storage: &dyn Storage, path: &Path) -> Option<(Stored, SystemTime)> {
    let stored: Stored = serde_json::from_slice(&storage.read(path, MAX_BYTES).ok()?).ok()?;
    let written = storage.metadata(path)?.modified;
    (stored.format == FORMAT && !stored.drafts.is_empty()).then_some((stored, written))
}

/// A copy's path, and the lock that makes it ours.
struct LockedCopy {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    _lock: Lock,
}

impl LockedCopy {
    fn remove(self) {
        // If the copy cannot be removed, it is offered again next time.
        let _ = self.storage.remove(&self.path);
    }
}
