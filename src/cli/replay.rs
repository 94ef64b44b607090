//! `gridlark replay`: watches a recorded game, or plays it again without a window.

use std::path::{Path, PathBuf};

use super::output::{self, Failure, Outcome};
use super::run::{print_result, turn_of};
use crate::profile::disk;
use crate::replay::lines::Fault;
use crate::replay::{Replay, text};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay or a save
    file: PathBuf,
    /// Play it without a window, and fail unless its moves give the result that it states
    #[arg(long)]
    verify: bool,
    /// Play it without a window, and print JSON as `run` does
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let replay = Replay::read(&args.file)?;
    if args.verify {
        replay.require_result()?;
    } else if !args.json {
        return watch(&replay);
    }
    let mut turns = Vec::new();
    let game = replay.play(|_, events| turns.extend(events.into_iter().filter_map(turn_of)))?;
    if !replay.closed {
        output::warn(format!("{} is not finished: this is the game so far", args.file.display()));
    }
    print_result(&game, &turns, args.json)?;
    if args.json { Ok(()) } else { output::line("Verified: the moves give this result.") }
}

#[cfg(feature = "window")]
fn watch(replay: &Replay) -> Outcome {
    use crate::window::{Start, Viewer};
    super::play::open(Start::Replay(Box::new(Viewer::new(replay)?)))
}

#[cfg(not(feature = "window"))]
fn watch(replay: &Replay) -> Outcome {
    replay.play(|_, _| {})?;
    Err(Failure::usage("this build has no window: add --verify or --json"))
}

/// Writes `replay` for `run --record`, over no file but another that `run` recorded.
pub(super) fn record(replay: &Replay, path: &Path) -> Outcome {
    let text = replay.to_text();
    let is_spare = match disk::read(path, text::FORMAT) {
        // An empty file is what `mktemp` leaves.
        Ok(bytes) if bytes.is_empty() => true,
        Ok(bytes) => Replay::parse("", &bytes).is_ok_and(|old| old.head.origin.is_none()),
        Err(Fault::Unreadable(_)) => !path.exists(),
        Err(_) => false,
    };
    if !is_spare {
        return Err(Failure::input(format!(
            "{} exists, and was not recorded by `run`: name another file",
            path.display()
        )));
    }
    disk::replace(path, text.as_bytes())
        .map_err(|error| Failure::input(format!("cannot write {}: {error}", path.display())))
}
