//! Ways to set up a game in a line, and to run the binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gridlark::{Event, Game, Library, Move, Setup, Turn, Variant};
use tempfile::TempDir;

/// A shipped variant by name, or one written out.
pub fn variant(name_or_text: &str) -> Variant {
    if name_or_text.contains('(') {
        Variant::from_text(name_or_text)
    } else {
        Library::shipped().load(name_or_text)
    }
    .unwrap()
}

/// What the loader says of a text that it refuses.
pub fn refusal(text: &str) -> String {
    Variant::from_text(text).expect_err(text).to_string()
}

/// A game on a board whose rows are separated by `/`; an empty drawing keeps the variant's own.
pub fn start(rules: &str, board: &str, queue: &str) -> Game {
    start_with(rules, board, queue, |_| {})
}

pub fn start_with(rules: &str, board: &str, queue: &str, adjust: impl FnOnce(&mut Setup)) -> Game {
    let variant = variant(rules);
    let mut setup = Setup::new(1);
    setup.board =
        (!board.is_empty()).then(|| variant.parse_board(&board.replace('/', "\n")).unwrap());
    setup.queue = variant.parse_queue(queue).unwrap();
    adjust(&mut setup);
    Game::with_setup(&variant, &setup).unwrap()
}

/// Makes the moves, and returns the turns that they made.
pub fn play(game: &mut Game, moves: &str) -> Vec<Turn> {
    let events =
        Move::parse_list(moves).unwrap().into_iter().flat_map(|input| game.apply(input).unwrap());
    events
        .filter_map(|event| if let Event::Turn(turn) = event { Some(*turn) } else { None })
        .collect()
}

pub fn points(turns: &[Turn]) -> Vec<i64> {
    turns.iter().map(|turn| turn.points).collect()
}

/// The top left of the falling piece's cells.
pub fn corner(game: &Game) -> (i32, i32) {
    let (_, cells) = game.falling().expect("a piece is falling");
    (cells.iter().map(|cell| cell.x).min().unwrap(), cells[0].y)
}

/// The falling piece, drawn with `/` between its rows.
pub fn falling_art(game: &Game) -> String {
    let (piece, _) = game.falling().expect("a piece is falling");
    game.variant().shapes()[piece.shape].orientations()[piece.orientation].art().join("/")
}

/// Checks the board against a drawing that rests on the floor, and shows the two side by side.
#[track_caller]
pub fn assert_board(game: &Game, drawing: &str) {
    let want = game.variant().parse_board(&drawing.replace('/', "\n")).unwrap().art();
    let got = game.board().art();
    let rows: Vec<String> =
        got.iter().zip(&want).map(|(got, want)| format!("{got}   {want}")).collect();
    assert!(
        got == want,
        "the board is on the left, and should be as on the right:\n{}",
        rows.join("\n")
    );
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

/// A working folder with its own `GRIDLARK_HOME`, at `home`.
pub struct Folder(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn library(&self) -> Library {
        Library::with_mods(self.path("home/mods"))
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.args(args).current_dir(self.0.path()).env("GRIDLARK_HOME", self.path("home"));
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn output(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, Some(0), "{args:?}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.output(&[args, &["--json"]].concat())).unwrap()
    }
}
