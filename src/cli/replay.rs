//! `gridlark replay`: watches a recorded game, or plays it again without a window.

use std::path::PathBuf;

use super::args::{as_link, is_match};
use super::launch::{self, Screen};
use super::match_result;
use super::output::{self, Failure, Outcome};
use super::result::{self, Turns};
use crate::host::disk::Disk;
use crate::link::Received;
use crate::replay::Replay;
use crate::versus::MatchReplay;
use crate::work;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay, a save, a match, or a link to a replay
    file: PathBuf,
    /// Play it without a window, and fail unless its moves give the result that it states
    #[arg(long)]
    verify: bool,
    /// Play it without a window, and print how it stands as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let no_moves = || Failure::input("this link holds no moves: open it with `gridlark play`");
    let link = match as_link(&args.file)? {
        Some(Received::Pack(_)) => return Err(no_moves()),
        Some(Received::Game(link)) => Some(link),
        None => None,
    };
    let replay = match &link {
        Some(link) => link.replay.clone().ok_or_else(no_moves)?,
        None if is_match(&args.file) => {
            return run_match(args, MatchReplay::load(&Disk, &args.file)?);
        }
        None => Replay::load(&Disk, &args.file)?,
    };
    if args.verify {
        replay.require_result()?;
    } else if !args.json {
        let watch = || Screen::Replay(Box::new(replay));
        return launch::open(link.map_or_else(watch, Screen::Link));
    }
    let game = replay.play(drop)?;
    if !replay.closed {
        output::warn(format!("{} is not finished: this is the game so far", args.file.display()));
    }
    result::print(&game, Turns { start: &replay.start()?, moves: replay.moves() }, args.json)?;
    if args.json { Ok(()) } else { output::line("Verified: the moves give this result.") }
}

fn run_match(args: &Args, replay: MatchReplay) -> Outcome {
    let played = if args.verify { replay.verify()? } else { work::finish(replay.play())? };
    if !args.verify && !args.json {
        return launch::open(Screen::MatchReplay(Box::new(replay)));
    }
    if replay.standing.verdict.is_none() {
        output::warn(format!("{} is not finished: this is the match so far", args.file.display()));
    }
    match_result::print(&played, args.json)?;
    if args.json {
        return Ok(());
    }
    output::line("Verified: the moves give this result, and every attack was sent.")
}
