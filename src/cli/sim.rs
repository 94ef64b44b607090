//! `gridlark sim`: a bot plays many games, and reports on the variant's balance.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::args::{OptionArgs, VariantArgs, is_pack, seeds};
use super::output::{self, Failure, Outcome};
use super::threads::{cores, on_threads};
use crate::analysis::sim::{Plan, Progress, Run, Simulation, needs_thinking_time};
use crate::bot::Skill;
use crate::link::Link;
use crate::text::printable;
use crate::work;

/// Every game's result is kept, in 32 bytes. This many, for two variants, stay under 100 MB.
const MOST_GAMES: u64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A name, the path of a variant, a shape set or a pack, or a link
    #[arg(required_unless_present = "merge")]
    variant: Option<PathBuf>,
    /// Swap the variant's shapes for this set, by name or path
    #[arg(long, value_name = "SET")]
    shapes: Option<PathBuf>,
    /// Take this level of a pack, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Play this variant too, on the same seeds, and compare the two
    #[arg(long, value_name = "VARIANT")]
    against: Option<PathBuf>,
    /// How many games; for more than a million, merge several runs
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// The first game's seed; each of the others takes the next [default: a link's, or 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Who plays: random, casual, best or scorer
    #[arg(long, default_value_t = Skill::Casual, value_name = "B")]
    bot: Skill,
    /// Cut a game off after this many turns
    #[arg(long, default_value_t = 10_000, value_name = "T", value_parser = value_parser!(u32).range(1..))]
    max_turns: u32,
    /// Add this much game time to each turn, in which gravity and time limits run
    #[arg(long, default_value_t = 0, value_name = "MS", value_parser = value_parser!(u32).range(..=60_000))]
    think: u32,
    /// How many games to play at once [default: one a core]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    options: OptionArgs,
    /// Play nothing, but report on these files from `sim --json` as one run
    #[arg(long, num_args = 1.., value_name = "FILE", conflicts_with_all = [
        "variant", "shapes", "level", "against", "games", "seed", "bot", "max_turns", "think", "threads", "values",
    ])]
    merge: Vec<PathBuf>,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print CSV, a row a game
    #[arg(long, group = "format")]
    csv: bool,
    /// Print the report as one self-contained web page
    #[arg(long, group = "format")]
    html: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let Some(variant) = &args.variant else { return print(args, &merge(&args.merge)?) };
    let mut run = play(&plan(args, variant)?, args.threads)?;
    run.shapes = args.shapes.as_ref().map(|set| set.to_string_lossy().into());
    print(args, &run)?;
    if run.interrupted { Err(Failure::Interrupted) } else { Ok(()) }
}

fn plan(args: &Args, variant: &Path) -> Result<Plan, Failure> {
    // The level is that of either game, or of both, as they are packs.
    let other_level = args.level.filter(|_| args.against.as_deref().is_some_and(is_pack));
    let level = args.level.filter(|_| other_level.is_none() || is_pack(variant));
    let link =
        VariantArgs { variant: variant.into(), shapes: args.shapes.clone(), level }.load_link()?;
    // A report holds the rules and the options, so the games start from nothing else.
    let link = Link { replay: None, ..link };
    let (setup, variant) = (args.options.setup(&link, args.seed)?, link.variant);
    seeds(setup.seed, args.games)?;
    let against = args
        .against
        .clone()
        .map(|variant| VariantArgs { variant, shapes: None, level: other_level }.load());
    let against = against.transpose()?;
    if let Some(against) = &against {
        setup.check(against).map_err(Failure::usage)?;
    }
    if args.think == 0 && against.iter().chain([&variant]).any(needs_thinking_time) {
        output::warn(
            "a bot takes no time, so the clock stands still and it never meets the time limit, if there is one; try `--think 1000`",
        );
    }
    Ok(Plan {
        variant,
        against,
        skill: args.bot,
        setup,
        games: args.games,
        max_turns: args.max_turns,
        think_ms: args.think,
    })
}

fn play(plan: &Plan, threads: Option<u16>) -> Result<Run, Failure> {
    static STOP: AtomicBool = AtomicBool::new(false);
    let handler = ctrlc::set_handler(|| {
        // A second Ctrl-C does not wait for the report.
        if STOP.swap(true, Relaxed) {
            std::process::exit(output::INTERRUPTED.into());
        }
    });
    if let Err(error) = handler {
        output::warn(format!("Ctrl-C will stop this run without a report: {error}"));
    }

    let workers = plan.all_games().min(threads.map_or_else(cores, usize::from) as u64);
    let (simulation, start) = (Simulation::new(plan), Instant::now());
    thread::scope(|scope| {
        let ((_playing, done), progress) = (mpsc::channel(), &simulation.progress);
        scope.spawn(move || show_progress(progress, plan.all_games(), &done));
        on_threads(workers as usize, || work::finish(simulation.work(&STOP)));
    });
    let mut run = simulation.finish()?;
    run.set_seconds(start.elapsed().as_secs_f64());
    Ok(run)
}

/// Keeps one line up to date on a terminal. A log gets whole lines, ever more seldom.
fn show_progress(progress: &Progress, all_games: u64, done: &Receiver<()>) {
    let (start, terminal) = (Instant::now(), io::stderr().is_terminal());
    let mut pause = Duration::from_millis(if terminal { 200 } else { 1000 });
    let mut width = 0;
    while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let (games, turns) = (progress.games.load(Relaxed), progress.turns.load(Relaxed));
        let seconds = start.elapsed().as_secs_f64();
        let mut line =
            format!("{games} of {all_games} games, {:.0} turns a second", turns as f64 / seconds);
        if games > 0 {
            let left = (seconds * (all_games - games) as f64 / games as f64).ceil() as u64;
            line += &format!(", about {}:{:02} left", left / 60, left % 60);
        }
        // Progress that cannot be shown is no reason to stop.
        if terminal {
            width = line.len().max(width);
            let _ = write!(io::stderr(), "\r{line:width$}");
        } else {
            let _ = writeln!(io::stderr(), "{line}");
            pause = (pause * 2).min(Duration::from_secs(60));
        }
    }
    if width > 0 {
        // Two more columns cover the ^C that a terminal echoes.
        let _ = write!(io::stderr(), "\r{:width$}  \r", "");
    }
}

fn merge(files: &[PathBuf]) -> Result<Run, Failure> {
    let mut merged: Option<Run> = None;
    for path in files {
        let fault =
            |cause| Failure::input(format!("{}: {cause}", printable(&path.to_string_lossy())));
        let file = File::open(path).map_err(|error| fault(error.to_string()))?;
        let run = Run::read_json(BufReader::new(file)).map_err(fault)?;
        match &mut merged {
            Some(merged) => merged.merge(run).map_err(fault)?,
            None => merged = Some(run),
        }
    }
    merged.ok_or_else(|| Failure::usage("name a variant, or files to merge"))
}

fn print(args: &Args, run: &Run) -> Outcome {
    if !(args.json || args.csv || args.html) {
        return Ok(write!(anstream::stdout(), "{}", run.to_terminal())?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        run.write_json(&mut out)?;
    } else if args.csv {
        run.write_csv(&mut out)?;
    } else {
        out.write_all(run.to_html().as_bytes())?;
    }
    Ok(out.flush()?)
}
