//! `gridlark completions` and `gridlark man`: help for the shell, made from the command line itself.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;

use super::Cli;
use super::output::{Failure, Outcome};

#[derive(clap::Args)]
#[group(id = "completions")]
pub(super) struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Write a page for every command into this folder instead
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Outcome {
    // The generator panics on a closed output, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridlark", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn man(args: &ManArgs) -> Outcome {
    let Some(folder) = &args.out else {
        return Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| {
            Failure::input(format!("cannot write pages into {}: {error}", folder.display()))
        })
}
