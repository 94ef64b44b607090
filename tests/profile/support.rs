//! Runs the binary with a home folder of its own.

#[path = "home.rs"]
mod home;

use std::process::Command;

pub use self::home::{Home, files, fixture, write};

/// What a run of the binary came to.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Home {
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
