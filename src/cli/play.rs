//! `gridlark play`: plays a variant in the window.

use super::args::{OptionArgs, VariantArgs};
use super::launch::{self, Screen};
use super::output::Outcome;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// Deal from this seed, in every game, instead of a new one each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: OptionArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let variant = args.variant.load()?;
    let options = args.options.setup(&variant, 0)?.options;
    let named = (args.variant.variant.clone(), args.variant.shapes.clone());
    launch::open(Screen::Play { variant, named, seed: args.seed, options })
}
