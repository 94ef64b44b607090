//! `gridlark moves`: every place where a shape can end, with the moves that get it there.

use serde::Serialize;

use super::args::PositionArgs;
use super::output::{self, Failure, Outcome};
use crate::bot::Step;
use crate::game::{Move, Spin};
use crate::grid::Point;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The shape, as in `T` or `L3:2`
    #[arg(long, value_name = "S")]
    shape: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    cells: Vec<Point>,
    spin: Option<Spin>,
    moves: String,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (game, queue) = args.position.game(&args.shape)?;
    if queue.len() != 1 {
        return Err(Failure::usage("`--shape` takes one shape, as in `T` or `L3:2`"));
    }
    // The rest of a tray is dealt from the seed, and is not what was asked about.
    let is_asked = |step: &Step| matches!(step.slot, None | Some(0)) && !step.cells.is_empty();
    let entry =
        |Step { cells, spin, moves, .. }| Entry { cells, spin, moves: Move::list_text(&moves) };
    let entries: Vec<Entry> = Step::all(&game).into_iter().filter(is_asked).map(entry).collect();
    if args.json { output::json(&entries) } else { print_text(&entries) }
}

fn print_text(entries: &[Entry]) -> Outcome {
    let cells = |entry: &Entry| {
        entry
            .cells
            .iter()
            .map(|cell| format!("{},{}", cell.x, cell.y))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let width = entries.iter().map(|entry| cells(entry).len()).max().unwrap_or(0);
    for entry in entries {
        let spin = match entry.spin {
            None => "",
            Some(Spin::Mini) => "  (mini spin)",
            Some(Spin::Full) => "  (full spin)",
        };
        output::line(format!("{:<width$}  {}{spin}", cells(entry), entry.moves))?;
    }
    output::line(format!("Total: {}", entries.len()))
}
