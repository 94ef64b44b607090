//! `gridlark perft`: counts the ways to play a queue, which tests and times move generation.

use std::time::Instant;

use serde::Serialize;

use super::args::{self, StartArgs, VariantArgs};
use super::output::{self, Failure, Outcome};
use crate::bot::census;

/// Two places for each of this many pieces would already overflow the count.
const MAX_QUEUE: usize = 64;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    start: StartArgs,
    /// The pieces to play in order, as in `I,O,T` or `L3:2,dot`; each one multiplies the work
    #[arg(long, value_name = "Q")]
    queue: String,
    /// The seed of any garbage or scattered blocks that the board starts with
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Count {
    nodes: u64,
    seconds: f64,
}

pub(super) fn run(args: &Args) -> Outcome {
    let variant = args.variant.load()?;
    let setup = args.start.setup(&variant, args.seed, Some(&args.queue))?;
    let length = setup.queue.len();
    if !(1..=MAX_QUEUE).contains(&length) {
        return Err(Failure::usage(format!(
            "`--queue` takes 1 to {MAX_QUEUE} pieces, not {length}"
        )));
    }
    let game = args::start(&variant, &setup)?;
    let started = Instant::now();
    let nodes = census::perft(&game, &setup.queue);
    let seconds = started.elapsed().as_secs_f64();
    if args.json {
        output::json(&Count { nodes, seconds })
    } else {
        output::line(format!("Nodes: {nodes}\nSeconds: {seconds:.3}"))
    }
}
