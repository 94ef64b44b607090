//! Weights files, `tune` and `daily --prove`, through the binary.

use std::fs;
use std::process::{Command, Output};

use chrono::NaiveDate;
use gridlark::{Challenge, Game, Library, Move, Skill};
use tempfile::TempDir;

use crate::play;

/// A folder that is both the working directory and the user's home.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.args(args.split(' ')).current_dir(&self.0).env("GRIDLARK_HOME", self.0.path());
        command
    }

    fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    fn refuses(&self, args: &str, code: i32, causes: &[&str]) {
        let output = self.run(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{args}: {message}");
        assert!(causes.iter().all(|cause| message.contains(cause)), "{causes:?}: {message}");
    }

    /// The turns that `best` lasts in some games of a variant here.
    fn turns(&self, file: &str) -> u64 {
        let variant = Library::shipped().load(self.0.path().join(file)).unwrap();
        (0..20).map(|seed| play(&variant, Skill::Best, seed, 150).turns()).sum()
    }
}

fn small(bot: &str) -> String {
    format!("Variant(extends: \"placement\", board: (width: 7, height: 6), bot: {bot})")
}

#[test]
fn tuning_writes_weights_that_play_well_and_never_overwrites() {
    let blind = "Weights(placement: (guide: {}, plain: {}))";
    let folder = Folder::with(&[
        ("small.ron", &small("None")),
        ("tuned.ron", &small("\"small-bot.ron\"")),
        ("blind.ron", &small("\"zero.ron\"")),
        ("zero.ron", blind),
    ]);
    let output = folder.run("tune small.ron --effort 3");
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("bot: \"small-bot.ron\""),
        "{output:?}"
    );
    let (tuned, blind) = (folder.turns("tuned.ron"), folder.turns("blind.ron"));
    assert!(tuned > 2 * blind, "{tuned} turns with the weights and {blind} with none");

    let written = fs::read(folder.0.path().join("small-bot.ron")).unwrap();
    folder.refuses("tune small.ron --effort 1", 1, &["small-bot.ron", "exists already"]);
    assert_eq!(fs::read(folder.0.path().join("small-bot.ron")).unwrap(), written);
}

#[test]
fn tuning_refuses_at_once_what_it_could_not_finish() {
    let folder = Folder::with(&[]);
    folder.refuses("tune placement -o missing/w.ron", 1, &["cannot write", "w.ron"]);
    folder.refuses("tune placement -o weights.txt", 2, &[".ron"]);
    folder.refuses("tune placement --effort 0", 2, &["--effort"]);
    folder.refuses("tune puzzle-heist", 1, &["Fixed"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn a_fault_in_a_weights_file_is_placed_and_named() {
    let section = |text: &str| format!("Weights(\n  placement: (\n    {text}\n  ),\n)");
    for (weights, causes) in [
        (section(r#"guide: {}, plain: { "egdes": 1 }"#), ["w.ron:3:", "edges"]),
        (section(r#"guide: { "pits": (1, 1) }, plain: {}"#), ["w.ron:3:", "pits"]),
        (section(r#"guide: {}, plain: { "edges": 1e30 }"#), ["w.ron:3:", "2000"]),
        (section(r#"guide: {}, plain: { "edges": NaN }"#), ["w.ron:3:", "NaN"]),
        (section("guide: {}, plain: {}, extra: 1"), ["w.ron:3:", "extra"]),
        (section("plain: {}"), ["w.ron:", "guide"]),
        ("Weights(format: 2, novel: ())".to_owned(), ["w.ron:1:", "format 2"]),
        ("Weights(falling: ())".to_owned(), ["w.ron:1:", "no weights for placement"]),
    ] {
        let folder = Folder::with(&[("game.ron", &small("\"w.ron\"")), ("w.ron", &weights)]);
        folder.refuses("check game.ron", 1, &causes);
        folder.refuses("sim game.ron --bot best --games 1 --seed 0", 1, &causes);
    }
}

#[test]
fn the_largest_weights_do_not_overflow_on_the_largest_board() {
    let names = [
        "blocks",
        "rim_blocks",
        "edges",
        "seam_edges",
        "corners",
        "rim_corners",
        "slots",
        "dead_ends",
    ];
    let guide = names.map(|name| format!("{name:?}: (2000, 2000)")).join(", ");
    let weights = format!("Weights(placement: (guide: {{ {guide} }}, plain: {{}}))");
    let game = r##"Variant(extends: "placement", board: (width: 64, height: 64), scatter: { "#": 1200 }, bot: "w.ron")"##;
    let folder = Folder::with(&[("game.ron", game), ("w.ron", &weights)]);
    let variant = Library::shipped().load(folder.0.path().join("game.ron")).unwrap();
    assert_eq!(play(&variant, Skill::Best, 0, 3).turns(), 3);
}

#[test]
fn portable_instructions_play_the_same_games() {
    let folder = Folder::with(&[(
        "large.ron",
        "Variant(extends: \"placement\", board: (width: 20, height: 20))",
    )]);
    for variant in ["sudoku", "large.ron"] {
        let args = format!("sim {variant} --bot best --games 2 --seed 1 --max-turns 90 --json");
        let games = |command: &mut Command| {
            serde_json::from_slice::<serde_json::Value>(&command.output().unwrap().stdout).unwrap()
                ["games"]
                .take()
        };
        let fastest = games(&mut folder.command(&args));
        assert_eq!(fastest[1]["turns"], 90);
        assert_eq!(games(folder.command(&args).env("GRIDLARK_PORTABLE", "1")), fastest);
    }
}

#[test]
fn a_sample_of_ten_years_of_dailies_is_proved() {
    let (folder, daily) = (Folder::with(&[]), Library::shipped().load("daily").unwrap());
    // A step that is no multiple of 7 visits every weekday.
    for date in NaiveDate::from_ymd_opt(2027, 1, 1).unwrap().iter_days().step_by(261).take(14) {
        let output = folder.run(&format!("daily --date {date} --prove --json"));
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let challenge = Challenge::on(&daily, date).unwrap();
        let mut game = Game::new(&daily, challenge.seed);
        for input in Move::parse_list(json["moves"].as_str().unwrap()).unwrap() {
            game.apply(input).unwrap();
        }
        assert!(game.score() >= challenge.target, "{date}: {game:?}");
    }
}
