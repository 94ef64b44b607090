//! How commands print, and how they fail.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::document::{Diagnostic, Report};

pub(super) type Outcome = Result<(), Failure>;

/// The exit code that shells give a command ended by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// Why a command stopped.
pub(super) enum Failure {
    /// A bad file or an illegal move.
    Input(Report),
    /// Arguments that make no sense.
    Usage(Report),
    /// Whoever was reading the output has had enough, which is no fault.
    PipeClosed,
    /// Ctrl-C stopped the work, and what was done by then has been printed.
    Interrupted,
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(Diagnostic::error(message.to_string()).into())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(Diagnostic::error(message.to_string()).into())
    }

    /// Prints the failure, and gives the exit code that goes with it.
    pub fn report(self) -> ExitCode {
        let (report, code) = match self {
            Self::Input(report) => (report, 1),
            Self::Usage(report) => (report, 2),
            Self::PipeClosed => return ExitCode::SUCCESS,
            Self::Interrupted => return ExitCode::from(INTERRUPTED),
        };
        tell(&report);
        ExitCode::from(code)
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Input(report)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

/// An error while writing to standard output. Errors about files name the file themselves.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::input(format!("cannot write the output: {error}")),
        }
    }
}

/// Prints faults or warnings to standard error, in colour if that is a terminal.
pub(super) fn tell(report: &Report) {
    if !report.is_empty() {
        // With standard error gone there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{}\n", report.styled());
    }
}

pub(super) fn warn(message: impl Display) {
    tell(&Diagnostic::warning(message.to_string()).into());
}

/// Prints a line. Unlike `println!`, it does not panic when the output is closed.
pub(super) fn line(text: impl Display) -> Outcome {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

pub(super) fn json(value: &impl serde::Serialize) -> Outcome {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
