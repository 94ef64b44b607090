//! Speed and strength of the placement bots, on one thread.
//!
//! `cargo bench --no-default-features --bench placement -- [PART...] [--peer PATH] [--trays N]`
//!
//! The parts are `speed`, `deaths`, `sizes`, `gallery` and `proofs`. The peer is the `benchmark`
//! binary of gary-z/blokie.

#[path = "common/clock.rs"]
mod clock;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use chrono::{Months, NaiveDate};
use clap::{Parser, ValueEnum};
use clock::timed;
use gridlark::{Bot, Challenge, Ending, Game, Library, Mode, Move, Skill, Variant};

#[derive(Parser)]
struct Args {
    /// What to measure; everything if none is named
    parts: Vec<Part>,
    /// Blokie's `benchmark` binary
    #[arg(long)]
    peer: Option<PathBuf>,
    /// The game for `speed` and `deaths`
    #[arg(long, default_value = "sudoku")]
    variant: PathBuf,
    /// Trays to play for `deaths`
    #[arg(long, default_value_t = 1_000_000)]
    trays: u64,
    /// The first seed for `deaths`
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// The first date for `proofs`
    #[arg(long, default_value = "2027-01-01")]
    from: NaiveDate,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Speed,
    Deaths,
    Sizes,
    Gallery,
    Proofs,
}

fn main() {
    let args = Args::parse();
    let variant =
        Library::shipped().load(&args.variant).unwrap_or_else(|report| panic!("{report}"));
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Speed => speed(&variant, args.peer.as_deref()),
            Part::Deaths => deaths(&variant, args.seed, args.trays),
            Part::Sizes => sizes(),
            Part::Gallery => gallery(),
            Part::Proofs => proofs(args.from),
        }
    }
}

fn make_moves(bot: &mut dyn Bot, game: &mut Game) {
    for input in bot.moves(game) {
        game.apply(input).expect("the bots make legal moves");
    }
}

/// Has `best` plan `trays` times, with a new game after each that ends, and counts the endings.
fn play(variant: &Variant, mut seed: u64, trays: u64) -> u64 {
    let mut bot = Skill::Best.bot(variant, seed).expect("the weights load");
    let (mut game, mut deaths) = (Game::new(variant, seed), 0);
    for _ in 0..trays {
        make_moves(bot.as_mut(), &mut game);
        if game.is_over() {
            (seed, deaths) = (seed + 1, deaths + 1);
            game = Game::new(variant, seed);
        }
    }
    deaths
}

/// The two take turns, so that a change in the machine's pace falls on both.
fn speed(variant: &Variant, peer: Option<&Path>) {
    const ROUNDS: u64 = 3;
    const OUR_TRAYS: u64 = 20_000;
    const PEER_TRAYS: u64 = 3_000;
    let (mut ours, mut theirs) = (0.0, 0.0);
    for seed in 0..ROUNDS {
        ours += timed(|| play(variant, seed, OUR_TRAYS)).1;
        if let Some(peer) = peer {
            let (output, time) = timed(|| Command::new(peer).arg(PEER_TRAYS.to_string()).output());
            assert!(output.expect("the peer starts").status.success(), "the peer failed");
            theirs += time;
        }
    }
    let ours = (ROUNDS * OUR_TRAYS) as f64 / ours;
    println!("speed: best plays {ours:.0} trays a second");
    if peer.is_some() {
        let theirs = (ROUNDS * PEER_TRAYS) as f64 / theirs;
        println!("speed: the peer plays {theirs:.0}; the ratio is {:.1}", ours / theirs);
    }
}

fn deaths(variant: &Variant, seed: u64, trays: u64) {
    let (deaths, time) = timed(|| play(variant, seed, trays));
    // Byar's approximation to the exact Poisson interval.
    let bound = |n: f64, z: f64| n * (1.0 - 1.0 / (9.0 * n) + z / (3.0 * n.sqrt())).powi(3);
    let (count, exposure) = (deaths as f64, trays as f64);
    let low = if deaths == 0 { 0.0 } else { bound(count, -1.96) };
    println!(
        "deaths: {deaths} in {trays} trays, {:.2e} a tray (95% interval {:.2e} to {:.2e}), at {:.0} trays a second",
        count / exposure,
        low / exposure,
        bound(count + 1.0, 1.96) / exposure,
        exposure / time,
    );
}

/// The slowest of some plans by a new bot, which is what a hint waits for. Each is the quickest of
/// three tries, since the work is the same every time and the machine is not.
fn slowest_hint(variant: &Variant, skill: Skill) -> Duration {
    let mut player = Skill::Casual.bot(variant, 0).expect("casual needs no weights");
    let (mut game, mut slowest) = (Game::new(variant, 0), Duration::ZERO);
    for round in 1..=20 {
        let hint = || {
            let start = Instant::now();
            skill.bot(variant, 0).expect("the weights load").moves(&game);
            start.elapsed()
        };
        slowest = slowest.max(hint().min(hint()).min(hint()));
        // A casual player's boards, at the start of a tray, are the ones that people ask about.
        for _ in 0..game.tray().len() * game.board().width() as usize / 9 {
            make_moves(player.as_mut(), &mut game);
        }
        if game.is_over() {
            game = Game::new(variant, round);
        }
    }
    slowest
}

fn sizes() {
    println!("sizes: trays a second by best, deaths, and the slowest hint by best and by scorer");
    for (trays, fields) in [
        (5_000, "name: \"9 x 9\""),
        (
            5_000,
            "name: \"12 x 12 pentominoes\", board: (width: 12, height: 12), shapes: \"pentominoes\"",
        ),
        (1_000, "name: \"32 x 32\", board: (width: 32, height: 32), clears: [Rows, Columns]"),
        (1_000, "name: \"64 x 64\", board: (width: 64, height: 64), clears: [Rows, Columns]"),
        (500, "name: \"64 x 64 with boxes\", board: (width: 64, height: 64)"),
        (500, "name: \"9 x 9, 8 that turn\", supply: (tray: 8, turn: true, limits: [])"),
        (2_000, "name: \"9 x 9, cascade\", collapse: Cascade"),
        (50, "name: \"64 x 64, cascade\", board: (width: 64, height: 64), collapse: Cascade"),
    ] {
        let text = format!("Variant(extends: \"placement\", {fields})");
        let variant = Variant::from_text(&text).unwrap_or_else(|report| panic!("{report}"));
        let (deaths, time) = timed(|| play(&variant, 0, trays));
        let [best, scorer] =
            [Skill::Best, Skill::Scorer].map(|skill| slowest_hint(&variant, skill));
        let (name, rate) = (variant.name(), trays as f64 / time);
        println!("  {name:20} {rate:6.0} {deaths:3} in {trays:<5} {best:8.1?} {scorer:8.1?}");
    }
}

fn gallery() {
    const GAMES: u64 = 10;
    const TURNS: u64 = 300;
    println!("gallery: mean turns / mean score / wins of {GAMES} games cut off at {TURNS} turns");
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/variants")).expect("the gallery");
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.ok()?.path().file_stem()?.to_owned())).collect();
    names.sort();
    let variants =
        names.iter().map(|name| Library::shipped().load(name).expect("shipped games load"));
    for variant in variants.filter(|variant| variant.mode() == Mode::Placement) {
        print!("  {:17}", variant.name());
        for skill in Skill::ALL {
            let (mut turns, mut score, mut wins) = (0, 0, 0);
            for seed in 0..GAMES {
                let mut bot = skill.bot(&variant, seed).expect("the weights load");
                let mut game = Game::new(&variant, seed);
                while game.turns() < TURNS && game.ending_without_lifts().is_none() {
                    make_moves(bot.as_mut(), &mut game);
                }
                (turns, score) = (turns + game.turns(), score + game.score());
                wins += u64::from(game.ending() == Some(Ending::Won));
            }
            print!(" {skill} {:3} /{:6} /{wins:3} ", turns / GAMES, score / GAMES as i64);
        }
        println!();
    }
}

/// Asks the binary for each date's proof, and plays it.
fn proofs(from: NaiveDate) {
    let daily = Library::shipped().load("daily").expect("the daily loads");
    // A proof makes its date assisted, which must not happen in the developer's own records.
    let prove = |date: NaiveDate| {
        let home = tempfile::tempdir().expect("a temporary folder");
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.env("GRIDLARK_HOME", home.path());
        let output =
            command.args(["daily", "--prove", "--json", "--date", &date.to_string()]).output();
        let json: serde_json::Value =
            serde_json::from_slice(&output.expect("the binary starts").stdout)
                .unwrap_or_else(|_| panic!("no proof for {date}"));
        let challenge = Challenge::on(&daily, date).expect("the daily has targets");
        let mut game = Game::new(&daily, challenge.seed);
        for input in Move::parse_list(json["moves"].as_str().unwrap_or_default()).expect("moves") {
            game.apply(input).unwrap_or_else(|refusal| panic!("{date}: {refusal}"));
        }
        assert!(game.score() >= challenge.target, "the proof for {date} falls short");
        game.turns()
    };
    let dates = from.iter_days().take_while(|&date| date < from + Months::new(120));
    let (mut turns, time): (Vec<u64>, f64) = timed(|| dates.map(prove).collect());
    turns.sort_unstable();
    let (days, median, most) = (turns.len(), turns[turns.len() / 2], turns[turns.len() - 1]);
    let each = 1000.0 * time / days as f64;
    println!(
        "proofs: all {days} dates from {from}, {each:.0} ms each; median {median} turns, most {most}"
    );
}
