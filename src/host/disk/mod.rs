//! Files on the disk, written so that a crash leaves either the old or the new.

mod flush;
mod journal;
mod lock;
mod user;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use journal::DiskJournal;
use lock::LockedFile;
use tempfile::NamedTempFile;

use crate::order::Orderable;
use crate::storage::{EntryKind, Journal, Lock, Metadata, Storage};

/// How the name of a file that is still being written begins.
const TEMPORARY: &str = ".writing-";
/// The age at which such a file is taken to have been left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

/// The machine's file system.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disk;

impl Disk {
    /// Finds out whether a file could be made in the folder of `path`, and leaves nothing there.
    pub fn check_writable(self, path: &Path) -> io::Result<()> {
        tempfile::tempfile_in(folder_of(path)).map(drop)
    }
}

impl Storage for Disk {
    fn metadata(&self, path: &Path) -> Option<Metadata> {
        let data = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
        let kind = match data.file_type() {
            kind if kind.is_file() => EntryKind::File,
            kind if kind.is_dir() => EntryKind::Folder,
            _ => EntryKind::Other,
        };
        let modified = data.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Some(Metadata { kind, bytes: data.len(), modified })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(or_current(folder)) {
            Err(error) if is_absence(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let paths = entries.map(|entry| Ok(folder.join(entry?.file_name())));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.order();
        Ok(paths)
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let length = plain_file_length(path)?;
        let mut bytes = Vec::new();
        if length <= limit {
            bytes.reserve(length as usize);
            // The file may be growing, or may not tell its length.
            File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        }
        let fits = length.max(bytes.len() as u64) <= limit;
        if fits { Ok(bytes) } else { Err(ErrorKind::FileTooLarge.into()) }
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_temporary(path, bytes)?.persist_noclobber(path)?;
        flush_folder(path);
        Ok(())
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Someone who links a file elsewhere wants the file changed, and the link kept.
        let path = self.canonical(path);
        let old = path.metadata().ok().map(|data| data.permissions());
        if old.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let temporary = write_temporary(&path, bytes)?;
        // Some file systems have no permissions to set.
        let _ = old.map(|old| temporary.as_file().set_permissions(old));
        rename(temporary, &path)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).or_else(|error| if is_absence(&error) { Ok(()) } else { Err(error) })
    }

    fn lock_or_create(&self, path: &Path, longest_wait: Duration) -> io::Result<Lock> {
        fs::create_dir_all(folder_of(path))?;
        let start = Instant::now();
        loop {
            match LockedFile::open(path) {
                Err(error)
                    if error.kind() == ErrorKind::WouldBlock && start.elapsed() < longest_wait =>
                {
                    std::thread::sleep(Duration::from_millis(1));
                }
                outcome => return Ok(Box::new(outcome?)),
            }
        }
    }

    fn start_journal(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn Journal>> {
        let temporary = write_temporary(path, bytes)?;
        let file = temporary.as_file().try_clone()?;
        rename(temporary, path)?;
        Ok(Box::new(DiskJournal::new(file)?))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn clean_up(&self, folder: &Path) {
        let is_old = |time: SystemTime| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(TEMPORARY)
                && entry.metadata().and_then(|data| data.modified()).is_ok_and(is_old)
            {
                // If this fails, it is tried again next time.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Refuses anything but a plain file, since opening a pipe would wait for a writer.
fn plain_file_length(path: &Path) -> io::Result<u64> {
    let data = path.metadata()?;
    if data.is_file() { Ok(data.len()) } else { Err(io::Error::other("it is not a plain file")) }
}

/// Writes `bytes` to a new file beside `path`, which reaches the disk before its new name can.
fn write_temporary(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // Opened our way, it gets the usual permissions, and an error does not name the temporary file.
    let open = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, open)?;
    temporary.as_file_mut().write_all(bytes)?;
    flush::in_order(temporary.as_file())?;
    Ok(temporary)
}

fn rename(mut temporary: NamedTempFile, path: &Path) -> io::Result<()> {
    // Unlike `persist`, this replaces a file that is open on Windows too.
    fs::rename(temporary.path(), path)?;
    temporary.disable_cleanup(true);
    flush_folder(path);
    Ok(())
}

/// Puts a new name on the disk before later changes. Not every system can; the file is whole anyway.
fn flush_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| flush::in_order(&folder));
}

fn folder_of(path: &Path) -> &Path {
    or_current(path.parent().unwrap_or(Path::new("")))
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
