//! `gridlark run`: plays moves without a window.

use std::path::{Path, PathBuf};

use super::args::{StartArgs, VariantArgs};
use super::output::{self, Failure, Outcome};
use super::result::{self, Turns};
use crate::game::{Move, Refusal};
use crate::host::disk::Disk;
use crate::replay::lines::Fault;
use crate::replay::{Replay, Session, text};
use crate::storage::Storage;
use crate::variant::Mode;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The seed of the supply [default: a link's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    start: StartArgs,
    /// Pieces to deal first, as in `I,O,T` or `L3:2,dot`
    #[arg(long, value_name = "Q")]
    queue: Option<String>,
    /// Moves separated by spaces. Placement: SLOT@X,Y (each from 0, from the top left), SLOT@CW,
    /// SLOT@FLIP, SLOT@LIFT, SLOT@HOLD. Falling: L R CW CCW 180 D SD HD HOLD, +KEY and -KEY. Either: wait:MS,
    /// attack:N
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    moves: String,
    /// Write a replay of the game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let link = args.variant.load_link()?;
    let setup = args.start.setup(&link, args.seed, args.queue.as_deref())?;
    let variant = link.variant;
    let moves = Move::parse_list(&args.moves).map_err(Failure::input)?;
    let mut session = Session::new(&variant, setup).map_err(Failure::usage)?;
    for (index, &input) in moves.iter().enumerate() {
        match session.apply_watching(input, drop) {
            Ok(()) => {}
            // A script cannot know just when gravity will end a game.
            Err(Refusal::Over(ending)) if variant.mode() == Mode::Falling => {
                output::warn(format!(
                    "the moves from number {} on were not played: {ending}",
                    index + 1
                ));
                break;
            }
            Err(refusal) => {
                let why = session.game().explain(refusal);
                return Err(Failure::input(format!("move {}, `{input}`: {why}", index + 1)));
            }
        }
    }
    if let Some(path) = &args.record {
        record(&session.replay(), path)?;
    }
    result::print(
        session.game(),
        Turns { start: session.first(), moves: session.moves() },
        args.json,
    )
}

/// Writes `replay` over no file but another that this command recorded.
fn record(replay: &Replay, path: &Path) -> Outcome {
    let text = replay.to_text();
    let is_spare = match text::FORMAT.read(&Disk, path) {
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
    Disk.replace(path, text.as_bytes())
        .map_err(|error| Failure::input(format!("cannot write {}: {error}", path.display())))
}
