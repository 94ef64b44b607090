//! What a long replay and a long history cost, measured on the binary.
//!
//! `cargo bench --bench storage -- [PART...]`
//!
//! The parts are `replay` and `start`, which needs the `window` feature and a display.

#[allow(unused, reason = "the tests use the rest")]
#[path = "../tests/profile/support.rs"]
mod support;

use std::time::{Duration, Instant};

use chrono::{DateTime, TimeDelta};
use clap::{Parser, ValueEnum};
use gridlark::{Game, Library, Move, Skill};
use serde_json::{Value, json};
use support::{Home, write};

#[derive(Parser)]
struct Args {
    /// What to measure; everything if none is named
    parts: Vec<Part>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Replay,
    Start,
}

fn main() {
    let parts = Args::parse().parts;
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Replay => replay(),
            Part::Start => start(),
        }
    }
}

/// The least time of `runs`, which is the one that other work on the machine disturbed least.
fn fastest<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap()
}

/// The moves of an hour at three pieces a second.
fn an_hour(game: &mut Game) -> Vec<Move> {
    let mut bot = Skill::Best.bot(game.variant(), 1).unwrap();
    let mut played = Vec::new();
    while game.time() < Duration::from_secs(3600) {
        let moves = bot.moves(game);
        let pause = Move::Wait(Duration::from_millis(333 / (2 * moves.len() as u64)));
        for input in moves {
            // A player's key goes down and comes up, which is two moves to the bot's one.
            let release = if let Move::Tap(key) = input { Move::Release(key) } else { pause };
            for input in [input, pause, release, pause] {
                game.apply(input).expect("the bot lasts an hour");
                played.push(input);
            }
        }
    }
    played
}

/// Verifies an hour of fast play with the command, against the bare engine on the same moves.
fn replay() {
    // Gravity stays that of the first level, so that the pauses never make the bot miss.
    let home = Home::new();
    write(&home.path("slow.ron"), r#"(extends: "classic", counters: { "level": (turn: "1") })"#);
    let rules = Library::shipped().load(home.path("slow.ron")).unwrap();
    let mut game = Game::new(&rules, 0);
    let moves = an_hour(&mut game);

    // So many moves do not fit on a command line, so they are put into an empty recording.
    home.json(&["run", "slow.ron", "--moves", "", "--record", "hour"]);
    let head: String = home.read("hour").split_inclusive('\n').take(2).collect();
    let text: Vec<String> = moves.iter().map(Move::to_string).collect();
    let standing =
        json!({ "score": game.score(), "turns": game.turns(), "time_ms": game.time().as_millis() });
    let step = json!({ "from": 0, "moves": text.join(" "), "standing": standing, "closed": true });
    write(&home.path("hour"), format!("{head}{step}\n"));

    let command =
        fastest(20, || assert_eq!(home.run(&["replay", "hour", "--verify", "--json"]).code, 0));
    let engine = fastest(20, || {
        let mut game = Game::new(&rules, 0);
        moves.iter().for_each(|&input| drop(game.apply(input)));
        game
    });
    let (turns, size) = (game.turns(), home.read("hour").len() / 1000);
    println!("one hour: {turns} pieces, {} moves, {size} kB", moves.len());
    let ratio = command.div_duration_f64(engine);
    println!("  replay --verify {command:.1?}, the engine alone {engine:.1?}: {ratio:.1}x");

    std::fs::File::create(home.path("large")).unwrap().set_len(1 << 30).unwrap();
    let time = fastest(5, || home.refuses(&["replay", "large", "--verify"], 1, "at most"));
    println!("  too large: refused in {time:.1?}");
}

/// A profile with `games` on record over three years, one in ten of them a daily.
fn veteran(games: i32) -> Home {
    let sample = Home::sample().read("records/2027-01.jsonl");
    let sample: Vec<Value> =
        sample.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = DateTime::parse_from_rfc3339("2024-01-01T12:00:00Z").unwrap();
    let mut text = r#"{"gridlark":"export","format":1}"#.to_owned();
    for number in 0..games {
        let started = first + TimeDelta::days(3 * 365) * number / games;
        let mut entry = sample[if number % 10 == 0 { 1 } else { 2 }].clone();
        let game = &mut entry["game"];
        game["id"] = format!("{number:024x}").into();
        game["started"] = started.to_rfc3339().into();
        game["standing"]["score"] = (number * 7919 % 50_000).into();
        if let Some(daily) = game.get_mut("daily") {
            daily["date"] = started.date_naive().to_string().into();
        }
        text += &format!("\n{{\"entry\":{entry}}}");
    }
    let home = Home::new();
    write(&home.path("export"), format!("{text}\n{{\"end\":{games}}}\n"));
    assert_eq!(home.json(&["import", "export"])["games"], games);
    home
}

/// From starting the program until the menu is whole, the two profiles in turn.
fn start() {
    if !cfg!(feature = "window") {
        return println!("start-up: skipped, as this build has no window");
    }
    let homes = [veteran(0), veteran(10_000)];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..11 {
        for (home, times) in homes.iter().zip(&mut times) {
            let probe = home.path("probe.json");
            let start = Instant::now();
            let mut child = home.command(&[]).env("GRIDLARK_TEST_PROBE", &probe).spawn().unwrap();
            // The card with the day's target and streak is the last thing to appear.
            while !std::fs::read_to_string(&probe).is_ok_and(|frame| frame.contains("Target ")) {
                assert!(child.try_wait().unwrap().is_none(), "the window did not open");
                std::thread::sleep(Duration::from_millis(2));
            }
            times.push(start.elapsed());
            child.kill().and_then(|()| child.wait()).unwrap();
            std::fs::remove_file(probe).unwrap();
        }
    }
    times.iter_mut().for_each(|times| times.sort_unstable());
    for (what, place) in [("least", 0), ("median", 5)] {
        let [none, many] = times.each_ref().map(|times| times[place]);
        let ratio = many.div_duration_f64(none);
        println!("start-up, {what}: {none:.0?} with no games, {many:.0?} with 10,000: {ratio:.2}x");
    }
}
