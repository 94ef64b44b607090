//! `gridlark tbp`: our bot, for any front end that speaks the Tetris Bot Protocol.

use std::io;
use std::sync::mpsc::TryRecvError;

use super::args::VariantArgs;
use super::output::{self, Failure, Outcome};
use crate::host::lines::lines;
use crate::tbp::{Answer, Dialect, Engine};

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.required(false).default_value("versus")))]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut engine = Engine::new(Dialect::new(&args.variant.load()?)?)?;
    output::line(Engine::info())?;
    let input = lines(io::stdin());
    for number in 1_u64.. {
        // Every message that has come is heard before the next slice of thought.
        let line = loop {
            match input.try_recv() {
                Err(TryRecvError::Empty) if engine.think() => {}
                Err(_) => break input.recv().ok(),
                Ok(line) => break Some(line),
            }
        };
        let Some(line) = line else { break };
        let fault = |cause| Failure::input(format!("line {number} of the input: {cause}"));
        match line.and_then(|line| engine.hear(&line)).map_err(fault)? {
            Answer::Nothing => {}
            Answer::Say(message) => output::line(message)?,
            Answer::Quit => break,
        }
    }
    Ok(())
}
