//! The store on [`Memory`](crate::storage::Memory): the tests that need no disk, run once more, and
//! those of a quota.
#![allow(clippy::duplicate_mod, reason = "the same tests run on each storage")]

#[path = "days.rs"]
mod days;
#[path = "formats.rs"]
mod formats;
#[path = "matches.rs"]
mod matches;
#[path = "missing.rs"]
mod missing;
#[path = "records.rs"]
mod records;
#[path = "replays.rs"]
mod replays;
#[path = "saves.rs"]
mod saves;
#[path = "spellings.rs"]
mod spellings;
#[path = "transfer.rs"]
mod transfer;
#[path = "two_copies.rs"]
mod two_copies;

use self::support::*;
use crate::storage::{self, Memory};

#[test]
fn a_full_quota_spoils_nothing_and_the_games_can_still_be_exported() {
    let dots = variant(DOTS);
    for quota in (0..6000).step_by(250) {
        let memory = Memory::default();
        let open = |seed| Profile::new(storage::Home::in_memory(&memory), seed);
        let mut profile = open(1);
        play(&mut profile, &dots, 2, "2027-01-04");
        memory.set_quota(quota);
        play(&mut profile, &dots, 100, "2027-01-05");
        assert_warned(&mut profile, &["Cannot save in"]);

        let mut elsewhere = Home::new().open();
        elsewhere.import_bytes("the export", profile.export_text().0.as_bytes()).unwrap();
        assert_eq!(scores(&mut elsewhere), [2, 100], "{quota}");

        drop(profile);
        memory.set_quota(usize::MAX);
        let mut later = open(2);
        assert_eq!(scores(&mut later)[0], 2);
        for save in later.saves() {
            assert_eq!(later.resume(&save).unwrap().standing(), save.standing);
        }
        assert_eq!(later.take_warnings(), [""; 0], "{quota}");
    }
}

#[test]
fn a_save_that_failed_is_written_after_two_seconds_of_play() {
    let memory = Memory::default();
    let open = |seed| Profile::new(storage::Home::in_memory(&memory), seed);
    let mut profile = open(1);
    memory.set_quota(0);
    let mut session = begin(&mut profile, &variant(DOTS), 1, "2027-01-04");
    memory.set_quota(usize::MAX);
    place(&mut profile, &mut session, 1);
    assert_eq!(open(2).saves(), []);
    session.apply(Move::Wait(std::time::Duration::from_secs(2))).unwrap();
    profile.keep(&mut session);
    drop(profile);
    assert_eq!(open(3).saves()[0].standing.turns, 2);
}

/// The usual support, with a [`Home`] and file functions that are in memory.
mod support {
    use std::collections::BTreeMap;
    use std::path::{Path, PathBuf};
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::sync::{Arc, LazyLock};

    use super::super::home as on_disk;
    pub(super) use super::super::support::*;
    use crate::storage::{self, Memory, Storage};

    pub static STORAGE: LazyLock<Memory> = LazyLock::new(Memory::default);

    fn next_number() -> u64 {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        COUNT.fetch_add(1, Ordering::Relaxed)
    }

    /// Every file under `folder` by its path from there, but for the locks.
    pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut found, mut left) = (BTreeMap::new(), STORAGE.list(folder).unwrap());
        while let Some(path) = left.pop() {
            if path.ends_with("lock") || path.ends_with("locks") {
                continue;
            }
            if STORAGE.is_folder(&path) {
                left.extend(STORAGE.list(&path).unwrap());
            } else {
                let bytes = STORAGE.read(&path, u64::MAX).unwrap();
                found.insert(path.strip_prefix(folder).unwrap().to_owned(), bytes);
            }
        }
        found
    }

    pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
        STORAGE.replace(path, bytes.as_ref()).unwrap();
    }

    pub struct Home(PathBuf);

    impl Home {
        pub fn new() -> Self {
            Self(format!("/{}", next_number()).into())
        }

        pub fn sample() -> Self {
            let (home, sample) = (Self::new(), on_disk::files(&fixture("1/home")));
            sample.iter().for_each(|(path, bytes)| write(&home.path(path), bytes));
            home
        }

        pub fn stored(&self) -> storage::Home {
            storage::Home::new(Arc::new(STORAGE.clone()), Some(self.0.clone()))
        }

        pub fn open(&self) -> Profile {
            Profile::new(self.stored(), next_number())
        }

        pub fn root(&self) -> &Path {
            &self.0
        }

        pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
            self.0.join(name)
        }

        pub fn read(&self, name: impl AsRef<Path>) -> String {
            String::from_utf8(STORAGE.read(&self.path(name), u64::MAX).unwrap()).unwrap()
        }

        pub fn first(&self, folder: &str) -> PathBuf {
            STORAGE.list(&self.path(folder)).unwrap().remove(0)
        }
    }
}
