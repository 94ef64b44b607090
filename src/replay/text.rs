//! A replay as it is stored, in [`steps`]. A finished one is written as a single step.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lines::{self, Fault, Format};
use super::steps::{self, MoveList, Salvaged};
use super::{Head, Replay, Standing};
use crate::document::Report;
use crate::game::{Edition, Move, ParseMoveError};
use crate::storage::Storage;

pub(crate) const FORMAT: Format = Format { kind: "replay", version: 2, max_megabytes: 64 };
/// The formats differ only in the edition of the engine that plays them.
const EDITIONS: [Edition; FORMAT.version as usize] = [Edition::First, Edition::Second];
const MOVES: MoveList<Move, ParseMoveError> =
    MoveList { format: FORMAT, most: 4_000_000, parse: Move::parse_list };

/// Some moves, and how the game stands after them.
#[derive(Serialize, Deserialize)]
struct Step {
    /// How many of the moves so far come before these. Any later ones were undone.
    from: usize,
    moves: String,
    standing: Standing,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    closed: bool,
}

/// The line that replaces every move from number `from` on with `moves`.
pub(super) fn step(from: usize, moves: &[Move], standing: Standing, closed: bool) -> String {
    lines::line(&Step { from, moves: Move::list_text(moves), standing, closed })
}

/// The edition that plays a replay of this format, if this release knows it.
pub(crate) fn edition_of(format: u32) -> Option<Edition> {
    EDITIONS.get((format as usize).checked_sub(1)?).copied()
}

impl Replay {
    /// The format that it is stored in.
    pub(crate) fn format(&self) -> u32 {
        EDITIONS.partition_point(|&edition| edition <= self.head.edition) as u32
    }

    /// The replay as a file holds it.
    pub fn to_text(&self) -> String {
        Format { version: self.format(), ..FORMAT }.label()
            + &lines::line(&self.head)
            + &step(0, &self.moves, self.standing, self.closed)
    }

    /// Reads what [`Self::to_text`] wrote, or a replay or a save from a player's folder. Its moves
    /// are not played: see [`Self::verify`].
    ///
    /// # Errors
    /// The line where it is damaged, or that it is too large or from a newer release.
    pub fn from_text(text: &str) -> Result<Self, Report> {
        Self::parse("the replay", text.as_bytes())
    }

    /// Reads a replay or a save, which messages will call `name`. Its moves are not played.
    ///
    /// # Errors
    /// The line where it is damaged, or that it is too large or from a newer release.
    pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        steps::whole(name, Self::salvage(name, bytes))
    }

    /// Like [`Self::parse`], from a file.
    pub(crate) fn load(storage: &dyn Storage, path: &Path) -> Result<Self, Report> {
        let name = path.display().to_string();
        Self::parse(&name, &FORMAT.read(storage, path).map_err(|fault| fault.report(&name))?)
    }

    /// Reads as far as the first damaged step, and gives the fault there too.
    pub(crate) fn salvage(name: &str, bytes: &[u8]) -> Salvaged<Self> {
        let begin = |version, head| Self {
            source: name.to_owned(),
            head: Head { edition: EDITIONS[version as usize - 1], ..head },
            moves: Vec::new(),
            standing: Standing::default(),
            closed: false,
        };
        steps::salvage(FORMAT, bytes, begin, Self::add_step)
    }

    /// Adds a step, or changes nothing.
    fn add_step(&mut self, line: lines::Line<'_>) -> Result<(), Fault> {
        let step: Step = line.parse()?;
        if self.closed {
            return Err(Fault::damaged(line.number, "moves follow the result"));
        }
        MOVES.splice(&mut self.moves, step.from, &step.moves, line)?;
        (self.standing, self.closed) = (step.standing, step.closed);
        Ok(())
    }
}
