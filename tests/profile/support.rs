//! Runs the binary with a home folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// Every file under `folder` by its path from there, but for the lock, which is empty.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else if name != Path::new("lock") {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/profile/fixtures").join(name)
}

/// A player's folder.
pub struct Home(TempDir);

/// What a run of the binary came to.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of the sample profile that format 1 wrote.
    pub fn sample() -> Self {
        let home = Self::new();
        files(&fixture("1/home")).iter().for_each(|(path, bytes)| write(&home.path(path), bytes));
        home
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The first file in one of its folders.
    pub fn first(&self, folder: &str) -> PathBuf {
        self.path(folder).join(files(&self.path(folder)).into_keys().next().unwrap())
    }

    /// The binary, with this as its home and its working directory.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlark"));
        command.args(arguments).current_dir(self.root()).env("GRIDLARK_HOME", self.root());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        let ran = self.run(&[arguments, &["--json"]].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        serde_json::from_str(&ran.out).unwrap()
    }

    /// Runs the binary, which must fail with `code` and say `why`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], code: i32, why: &str) {
        let ran = self.run(arguments);
        assert!(ran.code == code && ran.errors.contains(why) && ran.out.is_empty(), "{ran:?}");
    }
}
