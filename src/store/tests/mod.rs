//! That nothing of a player's is lost. What the commands do with these files is in `tests/profile`.

mod damage;
mod days;
mod formats;
#[path = "../../../tests/profile/home.rs"]
mod home;
mod in_memory;
mod kills;
mod matches;
mod measurements;
#[cfg(unix)]
mod midnight;
mod missing;
mod progress;
mod records;
mod replays;
mod saves;
mod settings;
mod spellings;
mod support;
mod transfer;
mod trials;
mod trouble;
mod two_copies;
