//! What the files of replays and of matches share: a label, a head, and then steps.
//!
//! A game in progress grows by a step at a time, so that saving costs the same however long it has
//! gone on. Each step replaces the moves from some number on, and says how the game then stands.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::lines::{Fault, Format, Line};
use crate::document::Report;

/// The most game time that goes unsaved while timers run, in milliseconds.
pub(crate) const SAVE_EVERY_MS: u64 = 500;

/// A file as far as its first damaged step, and the fault there. An error if none of it is sound.
pub(crate) type Salvaged<T> = Result<(T, Option<Fault>), Fault>;

/// Reads a file. `begin` takes its version and its head, and `add_step` must add a line or change
/// nothing.
pub(crate) fn salvage<Head: DeserializeOwned, T>(
    format: Format,
    bytes: &[u8],
    begin: impl FnOnce(u32, Head) -> T,
    add_step: fn(&mut T, Line<'_>) -> Result<(), Fault>,
) -> Salvaged<T> {
    let (version, mut lines) = format.open_version(bytes)?;
    let mut read = begin(version, lines.next().ok_or_else(|| Fault::cut_short(2))?.parse()?);
    // Without one step there is no standing to trust.
    add_step(&mut read, lines.next().ok_or_else(|| Fault::cut_short(3))?)?;
    match lines.try_for_each(|line| add_step(&mut read, line)) {
        Err(fault @ Fault::TooLarge(_)) => Err(fault),
        rest => Ok((read, rest.err())),
    }
}

/// Refuses a file that has any fault. Messages call it `name`.
pub(crate) fn whole<T>(name: &str, salvaged: Salvaged<T>) -> Result<T, Report> {
    match salvaged {
        Ok((read, None)) => Ok(read),
        Ok((_, Some(fault))) | Err(fault) => Err(fault.report(name)),
    }
}

/// How the moves of one kind of file are read.
pub(crate) struct MoveList<T, E> {
    pub format: Format,
    pub most: usize,
    pub parse: fn(&str) -> Result<Vec<T>, E>,
}

impl<T, E: Display> MoveList<T, E> {
    /// Replaces `moves` from number `from` on with those of `text`, or changes nothing.
    pub fn splice(
        &self,
        moves: &mut Vec<T>,
        from: usize,
        text: &str,
        line: Line<'_>,
    ) -> Result<(), Fault> {
        let Self { format: Format { kind, .. }, most, parse } = self;
        if from > moves.len() {
            return Err(Fault::damaged(line.number, "some moves before this line are missing"));
        }
        if text.split_whitespace().nth(most - from).is_some() {
            return Err(Fault::TooLarge(format!("a {kind} can have at most {most} moves")));
        }
        let new = parse(text).map_err(|why| Fault::damaged(line.number, why))?;
        moves.truncate(from);
        moves.extend(new);
        Ok(())
    }
}
