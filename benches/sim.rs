//! How `gridlark sim` scales with threads, and what memory it takes.
//!
//! Run it on a quiet machine: `cargo bench --no-default-features --bench sim`

use std::io::BufReader;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const ROUNDS: usize = 3;
/// About how long a workload takes on one thread.
const SECONDS: f64 = 3.0;

fn start(args: &str, output: Stdio) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
    // A folder with no mods in it, so that the shipped variants are the ones measured.
    command.env("GRIDLARK_HOME", FOLDER).current_dir(FOLDER).arg("sim").args(args.split(' '));
    command.stdout(output).stderr(Stdio::null()).spawn().expect("the binary runs")
}

/// The time until all of these runs, started together, have printed their reports.
fn seconds(runs: &[String]) -> f64 {
    let began = Instant::now();
    let children: Vec<Child> = runs.iter().map(|args| start(args, Stdio::null())).collect();
    for mut child in children {
        assert!(child.wait().expect("the binary runs").success(), "{runs:?} failed");
    }
    began.elapsed().as_secs_f64()
}

fn scaling(workload: &str) {
    let args = |games: u64, seed: u64, threads: u32| {
        format!("{workload} --games {games} --seed {seed} --threads {threads}")
    };
    let (mut games, mut trial) = (2, 0.0);
    while trial < 0.3 {
        games *= 2;
        trial = seconds(&[args(games, 0, 1)]);
    }
    let half = ((games as f64 * SECONDS / trial / 2.0) as u64).clamp(4, 500_000);

    // Two processes share nothing, so they show what this machine's second core is worth.
    let ways = [
        vec![args(2 * half, 0, 1)],
        vec![args(2 * half, 0, 2)],
        vec![args(half, 0, 1), args(half, half, 1)],
    ];
    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        best.iter_mut().zip(&ways).for_each(|(best, way)| *best = best.min(seconds(way)));
    }
    let [one, threads, processes] = best;
    println!(
        "| `{workload}` | {} | {one:.2} s | {:.2}x | {:.2}x |",
        2 * half,
        one / threads,
        one / processes
    );
}

/// The most resident memory of a run, in MB, where Linux's /proc can tell.
fn peak_memory(args: &str) -> Option<f64> {
    let mut child = start(&format!("{args} --json"), Stdio::piped());
    let status = format!("/proc/{}/status", child.id());
    let read = || {
        let status = fs::read_to_string(&status).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        line.trim_end_matches("kB").trim().parse::<f64>().ok()
    };
    let mut output = BufReader::new(child.stdout.take().expect("the output is piped"));
    let drain = thread::spawn(move || io::copy(&mut output, &mut io::sink()));
    let mut peak = None;
    while !drain.is_finished() {
        peak = read().or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().expect("the binary runs").success(), "{args} failed");
    peak.map(|kilobytes| kilobytes * 1024.0 / 1e6)
}

fn main() {
    println!(
        "| workload | games | one thread | two threads | two processes |\n|---|--:|--:|--:|--:|"
    );
    for workload in [
        "placement --bot casual",
        "placement --bot best --max-turns 100",
        "classic --bot casual --max-turns 200",
    ] {
        scaling(workload);
    }

    let endless = format!("{FOLDER}/endless.ron");
    let text = r##"Variant(extends: "placement", shapes: [(name: "dot", art: ["#"])], supply: (limits: []))"##;
    fs::write(&endless, text).expect("the target folder is writable");
    println!("\n| run, on two threads | peak memory |\n|---|--:|");
    let runs = [
        ("2 games of 20,000 turns", "endless.ron --bot random --games 2 --max-turns 20000"),
        ("2 games of 2,000,000 turns", "endless.ron --bot random --games 2 --max-turns 2000000"),
        ("`best`, 2 games of 300 turns", "placement --bot best --games 2 --max-turns 300"),
        (
            "`best`, 2 games of up to 30,000 turns",
            "placement --bot best --games 2 --max-turns 30000",
        ),
        (
            "1,000,000 games of each of two variants",
            "placement --against daily --bot random --games 1000000 --max-turns 1",
        ),
    ];
    for (name, args) in runs {
        match peak_memory(&format!("{args} --threads 2")) {
            Some(megabytes) => println!("| {name} | {megabytes:.1} MB |"),
            None => println!("| {name} | measured only on Linux |"),
        }
    }
}
