//! `gridlark play`, and the menu.

use super::args::{OptionArgs, VariantArgs};
use super::output::{Failure, Outcome};
#[cfg(feature = "window")]
use crate::window::{self, Origin, Request, Start};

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

#[cfg(feature = "window")]
pub(super) fn run(args: &Args) -> Outcome {
    let variant = args.variant.load()?;
    let options = args.options.setup(&variant, 0)?.options;
    let origin =
        Origin { variant: args.variant.variant.clone(), shapes: args.variant.shapes.clone() };
    let request =
        Request { origin: Some(origin), seed: args.seed, options, ..Request::new(variant) };
    open(Start::Play(Box::new(request)))
}

#[cfg(feature = "window")]
pub(super) fn menu() -> Outcome {
    open(Start::Menu)
}

/// Runs the window until it closes.
#[cfg(feature = "window")]
pub(super) fn open(start: Start) -> Outcome {
    window::run(start).map_err(|error| {
        let fault = crate::document::Diagnostic::error(error.to_string());
        Failure::from(error.advice().into_iter().fold(fault, |fault, advice| fault.help(advice)))
    })
}

#[cfg(not(feature = "window"))]
pub(super) fn run(args: &Args) -> Outcome {
    args.variant.load()?;
    menu()
}

#[cfg(not(feature = "window"))]
pub(super) fn menu() -> Outcome {
    Err(Failure::usage("this build has no window; `gridlark --help` lists what it can do"))
}
