//! All that happens in a match, in one order, and its text form.

use std::fmt;
use std::time::Duration;

use crate::game::Move;
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    /// `wait:MS`: time passes for both sides.
    Wait(Duration),
    /// `SIDE:MOVE`, as in `0:+L` or `1:attack:4`.
    Move(usize, Move),
    /// `next`: another round starts.
    NextRound,
}

/// The same match has the same log however its time was sliced.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    moves: usize,
    /// How many entries, from the first, are as [`Self::take_changes`] last saw them.
    unchanged: usize,
}

impl Log {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many entries are a side's move.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Adds an entry. A wait first fills up the one before it.
    pub fn push(&mut self, mut entry: Entry) {
        let count = self.entries.len();
        if let (Some(Entry::Wait(earlier)), Entry::Wait(time)) =
            (self.entries.last_mut(), &mut entry)
        {
            let joined = (*time).min(Move::MAX_WAIT - *earlier);
            (*earlier, *time) = (*earlier + joined, *time - joined);
            self.unchanged = self.unchanged.min(count - 1);
            if time.is_zero() {
                return;
            }
        }
        self.moves += usize::from(matches!(entry, Entry::Move(..)));
        self.entries.push(entry);
    }

    /// The entries that are new since this was last called, and how many come before them.
    pub fn take_changes(&mut self) -> (usize, &[Entry]) {
        let from = std::mem::replace(&mut self.unchanged, self.entries.len());
        (from, &self.entries[from..])
    }
}

impl Entry {
    pub fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        text.split_whitespace().map(Self::parse).collect()
    }

    pub fn parse(word: &str) -> Result<Self, String> {
        let parse = |text: &str| text.parse::<Move>().map_err(|error| error.to_string());
        match word.split_once(':') {
            None if word == "next" => Ok(Self::NextRound),
            Some(("0", input)) => Ok(Self::Move(0, parse(input)?)),
            Some(("1", input)) => Ok(Self::Move(1, parse(input)?)),
            _ => match parse(word) {
                Ok(Move::Wait(time)) => Ok(Self::Wait(time)),
                _ => Err(format!(
                    "{} is none of `0:MOVE`, `1:MOVE`, `wait:MS` and `next`",
                    quoted(word)
                )),
            },
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wait(time) => Move::Wait(time).fmt(f),
            Self::Move(side, input) => write!(f, "{side}:{input}"),
            Self::NextRound => f.write_str("next"),
        }
    }
}
