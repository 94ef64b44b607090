//! `gridlark edit`: opens the editor.

use std::path::PathBuf;

use super::launch::{self, Screen};
use super::output::Outcome;
use crate::editor::Project;
use crate::variant::Library;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A variant or a shape set, by its name or its path. A shipped one is saved as a copy in the
    /// mods folder. Without this, the editor begins a new game
    file: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let open = |file: &PathBuf| Project::open(&Library::user(), file).map(Box::new);
    launch::open(Screen::Edit(args.file.as_ref().map(open).transpose()?))
}
