//! Outside bots as the command line names them. Nothing else can name a program to run.

use std::path::Path;
use std::time::Duration;

use clap::value_parser;

use super::output::{Failure, Outcome};
use crate::host::outside::{Launch, OutsideBot};
use crate::tbp::Dialect;
use crate::text::printable;
use crate::variant::Variant;
use crate::versus::{Match, Terms};

/// How much time an outside bot gets.
#[derive(clap::Args)]
pub(super) struct ProgramArgs {
    /// How long a program thinks about each piece
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = value_parser!(u64).range(..=60_000))]
    pub ms: u64,
    /// How many milliseconds a program may take over an answer before it forfeits
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = value_parser!(u64).range(1..=600_000))]
    patience: u64,
}

impl ProgramArgs {
    /// Starts the program that `command` names, to play `variant`.
    pub fn start(&self, command: &str, variant: &Variant) -> Result<OutsideBot, Failure> {
        let shown = printable(command);
        let mut arguments = words(command).filter(|words| !words.is_empty()).ok_or_else(|| {
            Failure::usage(format!("`{shown}` names no program, or leaves a quote open"))
        })?;
        let launch = Launch {
            program: arguments.remove(0),
            arguments,
            dialect: Dialect::new(variant)?,
            think: Duration::from_millis(self.ms),
            patience: Duration::from_millis(self.patience),
        };
        OutsideBot::start(launch).map_err(|fault| Failure::input(format!("`{shown}` {fault}")))
    }
}

/// Fails unless a match can be played at `variant`, so that no program is started in vain.
pub(super) fn require_attacks(variant: &Variant) -> Outcome {
    Ok(Match::new(variant, Terms::new(0, Default::default())).map(drop)?)
}

/// A program and its arguments. No shell reads them: spaces part them, except within quotes or if
/// all of `command` is a file's path. `None` if a quote is left open.
fn words(command: &str) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in command.chars() {
        match quote {
            None if c.is_whitespace() => words.extend(word.take()),
            None if matches!(c, '"' | '\'') => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            Some(open) if open == c => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}
