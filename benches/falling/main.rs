//! Speed of move generation and strength of the falling bots, on one thread.
//!
//! `cargo bench --no-default-features --bench falling -- [PART...] [--peer PATH]`
//!
//! The peer is the `bench` binary of Kixenon/cobra-movegen, built with its row back end.

mod bots;
#[path = "../common/clock.rs"]
mod clock;
mod lifetime;
mod perft;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use clock::timed;
use gridlark::{Bot, Game, Variant};

#[derive(Parser)]
struct Args {
    /// What to measure; everything if none is named
    parts: Vec<Part>,
    /// Cobra's `bench` binary
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Independent repeats of `perft`, `lifetime` and `method`
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(2..))]
    rounds: u64,
    /// Games started at each height in a round of `lifetime` or `method`
    #[arg(long, default_value_t = 300)]
    trials: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// `perft classic` beside the peer
    Perft,
    /// `perft` with other shapes, boards and instructions
    Sizes,
    /// Lines a game of `basic`, estimated
    Lifetime,
    /// The same estimate on a short board, beside a count of real deaths
    Method,
    /// The time that a hint takes
    Hints,
    /// Every bot at every falling game
    Gallery,
}

fn main() {
    let args = Args::parse();
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Perft => perft::beside_peer(args.peer.as_deref(), args.rounds),
            Part::Sizes => perft::sizes(),
            Part::Lifetime => lifetime::of_basic(args.rounds, args.trials),
            Part::Method => lifetime::check_method(args.rounds, args.trials),
            Part::Hints => bots::hints(),
            Part::Gallery => bots::gallery(),
        }
    }
}

/// A shipped variant with some fields changed.
fn like(name: &str, fields: &str) -> Variant {
    let text = format!("Variant(name: {name:?}, extends: {name:?}, {fields})");
    Variant::from_text(&text).unwrap_or_else(|report| panic!("{report}"))
}

fn play_turn(bot: &mut dyn Bot, game: &mut Game) {
    for input in bot.moves(game) {
        game.apply(input).expect("the bots make legal moves");
    }
}
