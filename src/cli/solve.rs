//! `gridlark solve`: finds a way to win, or shows that there is none.

use std::time::{Duration, Instant};

use clap::value_parser;
use serde::Serialize;

use super::args::{StartArgs, VariantArgs};
use super::output::{self, Failure, Outcome};
use super::progress;
use super::threads::{cores, on_threads};
use crate::analysis::solver::{self, Aim, Filling, Verdict};
use crate::document::Report;
use crate::game::{Game, Move};
use crate::text::quoted;
use crate::work;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    start: StartArgs,
    /// The seed of the game [default: a link's or a level's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Count the solutions of a packing puzzle too
    #[arg(long)]
    count: bool,
    /// The most threads that search a packing puzzle [default: one a core]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up after this long
    #[arg(long, value_name = "S", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    verdict: &'static str,
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u128>,
    seconds: f64,
}

/// What a search may use.
#[derive(Clone, Copy)]
struct Means {
    threads: usize,
    start: Instant,
    time: Duration,
}

impl Means {
    fn is_late(self) -> bool {
        self.start.elapsed() > self.time
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let link = args.variant.load_link()?;
    let setup = args.start.setup(&link, args.seed, None)?;
    let game = Game::with_setup(&link.variant, &setup).map_err(Failure::usage)?;
    // Each thread has tables of its own, so more of them than cores would only cost memory.
    let means = Means {
        threads: args.threads.map_or(usize::MAX, usize::from).min(cores()),
        start: Instant::now(),
        time: Duration::from_secs(args.seconds.into()),
    };
    let verdict = progress::shown("looking for a solution", |_| find(&game, means))?;
    let solutions = if args.count { count(&game, &verdict, means) } else { None };
    let (verdict, moves) = match verdict {
        Verdict::Solved(moves) => ("solvable", Move::list_text(&moves)),
        Verdict::Impossible => ("impossible", String::new()),
        Verdict::Unknown => ("unknown", String::new()),
    };
    let seconds = means.start.elapsed().as_secs_f64();
    if args.json {
        return output::json(&Answer { verdict, moves, solutions, seconds });
    }
    let mut lines = vec![format!("Verdict: {verdict}")];
    lines.extend((!moves.is_empty()).then(|| format!("Moves: {moves}")));
    lines.extend(solutions.map(|count| format!("Solutions: {count}")));
    output::line(format!("{}\nSeconds: {seconds:.3}", lines.join("\n")))
}

fn find(game: &Game, means: Means) -> Result<Verdict, Report> {
    if solver::is_packing(game) {
        return Ok(fill(game, Aim::Find, means).verdict());
    }
    work::until(|| means.is_late(), solver::solve(game)).unwrap_or(Ok(Verdict::Unknown))
}

/// The number of solutions, or a warning that says why there is none to give.
fn count(game: &Game, verdict: &Verdict, means: Means) -> Option<u128> {
    if game.variant().traits().is_packing && *verdict == Verdict::Impossible {
        return Some(0);
    }
    if !solver::is_packing(game) {
        output::warn(format!(
            "only a packing puzzle's solutions are counted, and {} is not one: \
             that takes one `Fixed` tray, `clears: []` and `win: \"free == 0\"`",
            quoted(game.variant().name())
        ));
        return None;
    }
    let count = progress::shown("counting solutions", |_| fill(game, Aim::Count, means).count());
    if count.is_none() {
        output::warn("there were too many ways to count them all: more `--seconds` may help");
    }
    count
}

/// Searches a packing puzzle until that is done, or the time is up.
fn fill(game: &Game, aim: Aim, means: Means) -> Filling<'_> {
    let filling = work::finish(Filling::new(game, aim));
    on_threads(means.threads, || _ = work::until(|| means.is_late(), filling.work(u64::MAX)));
    filling
}
