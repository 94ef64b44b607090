//! `gridlark levels`: turns a variant into a pack of levels, or rates the levels of one.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use clap::value_parser;
use serde_json::json;

use super::args::VariantArgs;
use super::new_file::NewFile;
use super::output::{self, Failure, Outcome};
use super::progress;
use super::threads::cores;
use crate::analysis::difficulty::{Difficulty, Win, difficulty};
use crate::analysis::levels::{Level, Maker, Order};
use crate::document::{Report, Source};
use crate::game::{Game, Move, Setup};
use crate::link::Received;
use crate::text::printable;
use crate::variant::{MAX_LEVELS, Variant};
use crate::work;

/// A win rate that is further than this from the one asked for gets a warning.
const FAR: usize = 30;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// How many levels to make
    #[arg(long, short = 'n', default_value_t = 30, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_LEVELS as i64))]
    count: u16,
    /// The same seed makes the same pack; with --rate, the seed of the deal [default: 0, or a level's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How often the easiest level should be won
    #[arg(long, default_value_t = 100, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=100))]
    easiest: u8,
    /// How often the hardest level should be won
    #[arg(long, default_value_t = 20, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=100))]
    hardest: u8,
    /// The file to write, which must not exist [default: VARIANT-levels.ron, beside a variant's path]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Make nothing, but print how often the game, or each level of the pack, is won
    #[arg(long, conflicts_with_all = ["count", "easiest", "hardest", "output", "threads"])]
    rate: bool,
    /// Print each level's win rate and solution as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    if args.rate {
        return rate(args);
    }
    if args.hardest > args.easiest && args.count > 1 {
        let (easiest, hardest) = (args.easiest, args.hardest);
        return Err(Failure::usage(format!(
            "the hardest level cannot be won more often than the easiest: --hardest is {hardest} and --easiest {easiest}"
        )));
    }
    let variant = args.variant.load()?;
    let file = NewFile::choose(args.output.as_deref(), &args.variant.variant, "levels")?;
    let count = usize::from(args.count);
    let rates = [args.easiest, args.hardest].map(usize::from);
    let maker = Maker::new(&variant, Order { count, seed: args.seed.unwrap_or(0), rates })?;
    let threads = args.threads.map_or_else(cores, usize::from).min(count);
    let levels = progress::shown("making the first level", |tell| {
        let mut levels = make_all(&maker, count, threads, tell)?;
        maker.arrange(&mut levels).map(|()| levels)
    })?;
    let text = maker.pack_text(&levels);
    Source::limited(&file.shown, None, &text)?;
    file.write(&text)?;

    let (first, last) = (levels[0].percent, levels[count - 1].percent);
    if first + FAR < rates[0] {
        output::warn(format!(
            "even the first level is won only {first}% of the time: for easier ones, ask less in the variant's goal, or give more turns or time"
        ));
    } else if count > 1 && last > rates[1] + FAR {
        output::warn(format!(
            "even the last level is won {last}% of the time: for harder ones, ask more in the variant's goal, or give a puzzle more pieces"
        ));
    }
    if args.json {
        let levels: Vec<_> =
            levels.iter().map(|it| entry(Some(it.percent), Some(&it.proof))).collect();
        return output::json(&json!({ "file": file.path.to_string_lossy(), "levels": levels }));
    }
    output::line(format!(
        "Wrote {}. Its first level is won {first}% of the time, and its last {last}%.",
        file.shown
    ))
}

fn entry(percent: Option<usize>, win: Option<&Win>) -> serde_json::Value {
    let (turns, moves) = win.map(|win| (win.turns, Move::list_text(&win.moves))).unzip();
    json!({ "win_rate": percent, "turns": turns, "moves": moves })
}

fn rate(args: &Args) -> Outcome {
    let mut entries = Vec::new();
    let mut add = |variant: &Variant, mut setup: Setup| {
        setup.seed = args.seed.unwrap_or(setup.seed);
        let name = printable(variant.name());
        let game = Game::with_setup(variant, &setup).map_err(Failure::usage)?;
        let rated =
            progress::shown(&format!("playing {name}"), |_| work::finish(difficulty(&game)));
        let percent = rated.as_ref().map(Difficulty::percent);
        let best = rated.as_ref().and_then(|rated| rated.wins.first());
        entries.push(entry(percent, best));
        let line = match (percent, best) {
            (None, _) => {
                format!("   - {name}: no rate, as it has no goal or its shapes can be lifted")
            }
            (Some(percent), None) => format!("{percent:3}% {name}"),
            (Some(percent), Some(win)) => {
                format!("{percent:3}% {name}, at best on turn {}", win.turns)
            }
        };
        if args.json { Ok(()) } else { output::line(line) }
    };
    match args.variant.open()? {
        Received::Game(link) => add(&link.variant, link.setup())?,
        Received::Pack(pack) => pack.levels().iter().try_for_each(|level| {
            let variant = pack.load_swapped(level.id.number, args.variant.shapes.as_deref())?;
            add(&variant, Setup::new(level.id.seed.unwrap_or(0)))
        })?,
    }
    if args.json { output::json(&json!({ "levels": entries })) } else { Ok(()) }
}

/// Every level in its place, or the fault of the first that could not be made.
fn make_all(
    maker: &Maker,
    count: usize,
    threads: usize,
    tell: &mut dyn FnMut(&str),
) -> Result<Vec<Level>, Report> {
    let (next, (sender, results)) = (&AtomicUsize::new(0), mpsc::channel());
    let work = move || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            let level = maker.make(index);
            if level.is_err() {
                next.store(count, Ordering::Relaxed);
            }
            let _ = sender.send((index, level));
        }
    };
    let mut made = Vec::new();
    thread::scope(|scope| {
        // If the system has no threads to give, this one does the work.
        let spawn = |_: &usize| thread::Builder::new().spawn_scoped(scope, work.clone()).is_ok();
        if (0..threads).filter(spawn).count() == 0 {
            work();
        }
        drop(work);
        for (index, level) in results {
            if level.is_ok() {
                tell(&format!("made {} of {count} levels", made.len() + 1));
            }
            made.push((index, level));
        }
    });
    made.sort_by_key(|&(index, _)| index);
    made.into_iter().map(|(_, level)| level).collect()
}
