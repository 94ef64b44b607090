//! Variants, games played by a bot, and a folder to run the binary in.

use std::fs;
use std::process::{Command, Output};

use gridlark::{Game, Mode, Skill, Variant};
use serde_json::Value;
use tempfile::TempDir;

pub fn variant(text: &str) -> Variant {
    Variant::from_text(text).unwrap_or_else(|report| panic!("{text}\n{report}"))
}

/// A shipped variant with some fields changed.
pub fn like(name: &str, fields: &str) -> Variant {
    variant(&format!("Variant(name: {name:?}, extends: {name:?}, {fields})"))
}

/// Every shipped variant of one mode.
pub fn gallery(mode: Mode) -> Vec<Variant> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/variants")).unwrap();
    let all =
        files.map(|file| like(file.unwrap().path().file_stem().unwrap().to_str().unwrap(), ""));
    let variants: Vec<Variant> = all.filter(|variant| variant.mode() == mode).collect();
    assert!(variants.len() >= 10);
    variants
}

/// Lets a bot play on for at least `turns` turns or to the end. Every move must be legal, and in
/// falling mode each answer must make exactly one turn.
pub fn play_on(mut game: Game, skill: Skill, seed: u64, turns: u64) -> Game {
    let mut bot = skill.bot(game.variant(), seed).unwrap_or_else(|report| panic!("{report}"));
    while game.ending_without_lifts().is_none() && game.turns() < turns {
        let moves = bot.moves(&game);
        let next = game
            .after(&moves)
            .unwrap_or_else(|why| panic!("{skill}, {moves:?}: {why} in {game:?}"));
        let is_sound = match game.variant().mode() {
            Mode::Falling => next.is_over() || next.turns() == game.turns() + 1,
            _ => !moves.is_empty(),
        };
        assert!(is_sound, "{skill}: {moves:?} in {game:?}");
        game = next;
    }
    game
}

pub fn play(variant: &Variant, skill: Skill, seed: u64, turns: u64) -> Game {
    play_on(Game::new(variant, seed), skill, seed, turns)
}

/// The sum of `measure` over a few games.
pub fn total(variant: &Variant, skill: Skill, turns: u64, measure: fn(&Game) -> i64) -> i64 {
    (0..4).map(|seed| measure(&play(variant, skill, seed, turns))).sum()
}

/// A folder that is both the working directory and the user's home.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.args(args.split(' ')).current_dir(&self.0).env("GRIDLARK_HOME", self.0.path());
        command
    }

    pub fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    pub fn json(&self, args: &str) -> Value {
        json_of(&mut self.command(args))
    }

    /// The same without the instructions that are chosen at run time.
    pub fn portable_json(&self, args: &str) -> Value {
        json_of(self.command(args).env("GRIDLARK_PORTABLE", "1"))
    }

    pub fn refuses(&self, args: &str, code: i32, causes: &[&str]) {
        let output = self.run(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{args}: {message}");
        assert!(causes.iter().all(|cause| message.contains(cause)), "{causes:?}: {message}");
    }
}

fn json_of(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
