//! `gridlark export` and `gridlark import`: move a history to another machine.

use std::path::PathBuf;

use super::output::{self, Failure, Outcome};
use crate::document::Report;
use crate::store::{Profile, Transfer};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The export file
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn export(args: &Args) -> Outcome {
    if args.file.exists() {
        return Err(Failure::input(format!(
            "{} exists already: name a new file",
            args.file.display()
        )));
    }
    run(args, "Exported", |profile| profile.export(&args.file))
}

pub(super) fn import(args: &Args) -> Outcome {
    run(args, "Added", |profile| profile.import(&args.file))
}

fn run(
    args: &Args,
    verb: &str,
    transfer: impl FnOnce(&mut Profile) -> Result<Transfer, Report>,
) -> Outcome {
    let mut profile = Profile::user();
    let count = transfer(&mut profile);
    profile.take_warnings().into_iter().for_each(output::warn);
    let count = count?;
    if args.json {
        return output::json(&count);
    }
    let some = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (games, replays) = (some(count.games, "game"), some(count.replays, "replay"));
    let settings = if count.settings { ", with the settings" } else { "" };
    let matches = match count.matches {
        0 => String::new(),
        1 => ", 1 match".to_owned(),
        many => format!(", {many} matches"),
    };
    let left_out = match count.left_out.len() {
        0 => String::new(),
        paths => format!(" Left out {}, named above.", some(paths, "path")),
    };
    output::line(format!("{verb} {games}{matches} and {replays}{settings}.{left_out}"))
}
