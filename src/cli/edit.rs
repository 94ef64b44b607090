//! `gridlark edit`: opens the editor.

use std::path::PathBuf;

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
    show(args.file.as_ref().map(open).transpose()?)
}

#[cfg(feature = "window")]
fn show(project: Option<Box<Project>>) -> Outcome {
    super::play::open(crate::window::Start::Edit(project))
}

#[cfg(not(feature = "window"))]
fn show(_: Option<Box<Project>>) -> Outcome {
    super::play::menu()
}
