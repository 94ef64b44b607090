//! Where a user's own files live.

use std::path::PathBuf;

/// The folder for settings, records, replays and mods: `GRIDLARK_HOME`, or else the platform's
/// data folder. `None` on a system that names no home directory.
pub(crate) fn folder() -> Option<PathBuf> {
    match std::env::var_os("GRIDLARK_HOME") {
        Some(home) if !home.is_empty() => Some(home.into()),
        _ => directories::ProjectDirs::from("", "", "gridlark")
            .map(|dirs| dirs.data_dir().to_owned()),
    }
}

/// The folder whose files appear in the menu.
pub(crate) fn mods() -> Option<PathBuf> {
    folder().map(|home| home.join("mods"))
}
