//! What comes out of a game: events, turns, endings and refusals.

use std::sync::Arc;
use std::time::Duration;

use super::clearing::Clear;
use crate::grid::Point;
use crate::variant::{Mode, Piece};

/// Something that happened during a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The tray was refilled, or a new piece entered.
    Dealt,
    /// The falling piece moved one column.
    Shifted,
    /// The falling piece, or a shape in the tray, turned.
    Turned,
    /// A shape in the tray was mirrored.
    Flipped,
    /// A placed shape went back to the tray.
    Lifted {
        /// The slot that has it again.
        slot: usize,
        /// The cells that it left, in reading order.
        cells: Vec<Point>,
    },
    /// A piece went on hold.
    Held,
    /// A shape was placed or locked.
    Turn(Box<Turn>),
    /// This many garbage rows rose from the floor.
    Garbage(usize),
    /// The game filled these cells.
    Scattered(Vec<Point>),
    /// The game ended.
    Over(Ending),
}

impl Event {
    /// The turn, if that is what happened.
    pub(crate) fn into_turn(self) -> Option<Turn> {
        if let Self::Turn(turn) = self { Some(*turn) } else { None }
    }
}

/// All that one placed or locked shape did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The shape, in the orientation it ended in.
    pub piece: Piece,
    /// Where it went, in reading order.
    pub cells: Vec<Point>,
    /// How many groups it completed, chains included.
    pub groups: usize,
    /// Whether it was turned into place.
    pub spin: Option<Spin>,
    /// What it scored: the sum of its [terms](Self::terms).
    pub points: i64,
    /// What it attacked with, where the rules have attacks.
    pub attack: u32,
    /// The part of that which cancelled nothing, and so goes to the opponent.
    pub sent: u32,
    pub(crate) terms: Vec<(Arc<str>, i64)>,
    pub(crate) labels: Vec<String>,
    /// One for each link of a chain.
    pub(crate) clears: Vec<Clear>,
    pub(crate) settled: Vec<(Point, Point)>,
    pub(crate) burnt: Vec<Point>,
    pub(crate) effort: Effort,
    pub(crate) time: Duration,
}

impl Turn {
    /// The name and the points of each scoring term that gave any.
    pub fn terms(&self) -> impl Iterator<Item = (&str, i64)> {
        self.terms.iter().map(|(name, points)| (&**name, *points))
    }

    /// Where each block was that fell before anything cleared, and where it came to rest.
    pub fn settled(&self) -> &[(Point, Point)] {
        &self.settled
    }

    /// The cells whose fuse ran out after the chain.
    pub fn burnt(&self) -> &[Point] {
        &self.burnt
    }

    /// What it cleared, one for each link of a chain, in the order in which to show them.
    pub fn clears(&self) -> &[Clear] {
        &self.clears
    }

    /// What the variant calls this turn, such as "Triple" and "Combo x3".
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(String::as_str)
    }
}

/// How a falling piece was brought to its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effort {
    /// Rows fallen by soft drop, and by hard drop.
    pub soft_rows: u32,
    pub hard_rows: u32,
    /// Presses of the sideways and turning keys in this turn, those before a hold included. A half
    /// turn counts as the two quarter turns that it stands for.
    pub steering: u32,
}

/// How good a spin is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spin {
    /// The lesser kind; `spin` is 1 in formulas.
    Mini,
    /// The greater kind; `spin` is 2 in formulas.
    Full,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The goal's `win` formula came true.
    Won,
    /// The goal's `lose` formula came true.
    Lost,
    /// The time limit was reached.
    TimeUp,
    /// The limit on turns was reached.
    OutOfTurns,
    /// A fixed queue ran out.
    OutOfShapes,
    /// No shape left in the tray fits.
    NoRoom,
    /// A new piece had no room to enter.
    Blocked,
    /// A piece locked wholly above the board.
    LockedAbove,
    /// Garbage pushed blocks off the top.
    Buried,
    /// A recorded game reached the most work or moves that a replay may hold.
    TooLong,
}

impl Ending {
    /// Whether the player failed, and did not just reach a limit.
    pub(crate) fn is_loss(self) -> bool {
        match self {
            Self::Lost | Self::NoRoom | Self::Blocked | Self::LockedAbove | Self::Buried => true,
            Self::Won | Self::TimeUp | Self::OutOfTurns | Self::OutOfShapes | Self::TooLong => {
                false
            }
        }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Won => "the goal was reached",
            Self::Lost => "the goal was failed",
            Self::TimeUp => "time is up",
            Self::OutOfTurns => "no turns are left",
            Self::OutOfShapes => "no shapes are left",
            Self::NoRoom => "no shape in the tray fits",
            Self::Blocked => "a new piece had no room to enter",
            Self::LockedAbove => "a piece locked above the board",
            Self::Buried => "garbage pushed blocks off the top",
            Self::TooLong => "it reached the limit on the work of a replay",
        })
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over: {0}")]
    Over(Ending),
    /// The move belongs to the other mode; this is the game's.
    #[error("that is no move in {0:?} mode{advice}", advice = advice_for(*.0))]
    WrongMode(Mode),
    /// The tray has no slot of this number.
    #[error("the tray has no slot {0}; slots are numbered from 0")]
    NoSuchSlot(usize),
    /// This slot's shape has been used.
    #[error("slot {0} is empty")]
    EmptySlot(usize),
    /// Part of the shape would be off the board.
    #[error("the shape would lie outside the board")]
    Outside,
    /// The shape would cover this cell, which is not empty.
    #[error("the cell at {},{} is taken", .0.x, .0.y)]
    Taken(Point),
    /// The shape fits, but the entry of `refuse` with this index forbids the place.
    /// [`Game::explain`](crate::Game::explain) gives its sentence.
    #[error("the rules forbid that place")]
    Forbidden(usize),
    /// The rules do not allow that to be done to a shape in the tray.
    #[error("the rules do not allow that in the tray")]
    NotAllowed,
    /// The rules do not let a placed shape be lifted.
    #[error("the rules do not allow lifting")]
    NoLifting,
    /// This slot's shape is not on the board, so it cannot be lifted.
    #[error("no shape from slot {0} is on the board")]
    NotPlaced(usize),
    /// The rules have no `attack`, so none can arrive.
    #[error("the rules have no attacks")]
    NoAttacks,
    /// A single wait is longer than an hour.
    #[error("a wait can be at most an hour")]
    WaitTooLong,
}

fn advice_for(mode: Mode) -> &'static str {
    match mode {
        Mode::Placement => "; name a slot, as in `0@4,4` or `0@CW`",
        Mode::Falling => "",
    }
}
