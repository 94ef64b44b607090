//! `gridlark sim`, through the binary.

mod counting;
mod formats;
mod merging;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Three cells in a row and a one-cell shape: every third turn clears, and no game is ever lost.
const ENDLESS: &str = r##"Variant(
    name: "endless", board: (width: 3, height: 1), clears: [Rows], supply: (tray: 1),
    shapes: [(name: "dot", art: ["#"])], scoring: { "rows": "10 * groups" },
)"##;

/// A folder to run in, which is also the only home that the binary sees.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("HOME", self.0.path()).env("GRIDLARK_HOME", self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    fn sim(&self, args: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_gridlark"));
        command.arg("sim").args(args.split_whitespace());
        command
    }

    #[track_caller]
    fn text(&self, args: &str) -> String {
        let Output { status, stdout, stderr } = self.sim(args).output().unwrap();
        assert!(status.success(), "sim {args}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        timeless(&self.text(&format!("{args} --json")))
    }

    #[track_caller]
    fn refuses(&self, args: &str, code: i32, cause: &str) {
        let output = self.sim(args).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "sim {args}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "sim {args}: {message}");
    }
}

/// A run's JSON without the one figure that may differ between two like runs.
fn timeless(json: &str) -> Value {
    let mut run: Value = serde_json::from_str(json).unwrap();
    assert!(run["seconds"].take().as_f64().unwrap() >= 0.0);
    if let Some(against) = run.get_mut("against") {
        against["seconds"].take();
    }
    run
}

/// Text with its line breaks and padding reduced to single spaces.
fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let folder = Folder::with(&[]);
    for variant in ["placement --against daily --bot casual", "classic --bot random"] {
        let run = |threads| {
            folder.json(&format!("{variant} --games 25 --max-turns 60 --threads {threads}"))
        };
        let alone = run(1);
        assert_eq!(alone["games"].as_array().unwrap().len(), 25);
        assert!(alone == run(2) && alone == run(7), "{variant}");
    }
}

#[test]
fn bad_arguments_are_refused_before_any_game() {
    let folder = Folder::with(&[]);
    folder.refuses("", 2, "VARIANT");
    folder.refuses("placement --games 0", 2, "--games");
    folder.refuses("placement --games 1000001", 2, "1000000");
    folder.refuses("placement --threads 0", 2, "--threads");
    folder.refuses("placement --max-turns 0", 2, "--max-turns");
    folder.refuses("placement --bot bets", 2, "best");
    folder.refuses("placement --json --csv", 2, "--csv");
    folder.refuses("placement --option speed=1", 2, "speed");
    folder.refuses("--bot best --merge a.json", 2, "--bot");
    folder.refuses(&format!("placement --games 2 --seed {}", u64::MAX), 2, "last game's seed");
    folder.refuses("placement --against placment", 1, "did you mean `placement`");
    let last = folder.json(&format!("placement --bot random --games 1 --seed {}", u64::MAX));
    assert_eq!(last["games"][0]["seed"], u64::MAX);
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_finished_games_and_counts_the_turns_of_the_rest() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::with(&[("endless.ron", ENDLESS)]);
    // One thread gets through seed 0 of `placement`, and never through seed 0 of `endless`.
    let args =
        "placement --against endless.ron --bot random --max-turns 4000000000 --threads 1 --json";
    let mut child = folder.sim(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let under_way = progress.any(|line| line.starts_with("1 of 2000 games"));
    let signalled = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    let output = child.wait_with_output().unwrap();
    assert!(under_way && signalled.unwrap().success());
    assert_eq!(output.status.code(), Some(130));

    let json = String::from_utf8(output.stdout).unwrap();
    let run = timeless(&json);
    assert_eq!(run["interrupted"], true);
    assert_eq!(run["games"], folder.json("placement --bot random --games 1")["games"]);
    let endless = &run["against"];
    assert_eq!(endless["summary"]["games"], 0);
    let turns = endless["unfinished"][0]["turns"].as_f64().unwrap();
    let bound = endless["summary"]["deaths_per_turn"]["high"].as_f64().unwrap();
    assert!((bound * turns - 3.689).abs() < 0.001, "{bound} after {turns} turns");

    folder.write("stopped.json", &json);
    for format in ["", "--html"] {
        let report = folder.text(&format!("{format} --merge stopped.json"));
        assert!(report.contains("Interrupted with 1 game under way"), "{report}");
    }
}
