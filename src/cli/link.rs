//! `gridlark link`: prints the code of a variant, a pack or a replay.

use super::args::{OptionArgs, VariantArgs, is_match, is_replay, refuse_level, refuse_setup};
use super::output::{self, Failure, Outcome};
use crate::document::Report;
use crate::host::disk::Disk;
use crate::link::{self, Link, Received};
use crate::replay::Replay;
use crate::work;

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("A variant, a shape set, a pack or a replay")))]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Deal from this seed, instead of a new one in each game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: OptionArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let path = &args.variant.variant;
    if is_match(path) {
        return Err(Failure::input(format!(
            "{} is a match, which no link can hold: send the file itself",
            path.display()
        )));
    }
    let mut link = if is_replay(path) {
        refuse_level(args.variant.level, "a replay")?;
        let replay = Replay::load(&Disk, path)?;
        if !replay.closed {
            output::warn(format!("{} is not finished: this is the game so far", path.display()));
        }
        Link::of_replay(&replay)?
    } else {
        match args.variant.open()? {
            Received::Game(link) => *link,
            Received::Pack(pack) => {
                refuse_setup(args.seed, &args.options)?;
                return output::line(work::finish(link::pack::code(&pack))?);
            }
        }
    };
    if let Some(replay) = &link.replay {
        if args.seed.is_some() || !args.options.values.is_empty() || args.variant.shapes.is_some() {
            return Err(Failure::usage("a replay has its own seed, options and shapes"));
        }
        replay.play(drop)?;
    } else {
        link.options = args.options.setup(&link, None)?.options;
        link.seed = args.seed.or(link.seed);
    }
    output::line(link.to_code().map_err(Report::from)?)
}
