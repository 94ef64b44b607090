//! What a game starts from, besides its rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::grid::Board;
use crate::text::{quoted, suggestion};
use crate::variant::{Piece, Variant};

/// How a game begins. Make one with [`Setup::new`], then set its fields.
///
/// ```
/// use gridlark::{Game, Library, Move, Setup};
///
/// let variant = Library::shipped().load("classic")?;
/// let mut setup = Setup::new(1);
/// setup.board = Some(variant.parse_board("###....###")?);
/// setup.queue = variant.parse_queue("I")?;
/// let game = Game::with_setup(&variant, &setup)?.after(&Move::parse_list("HD")?)?;
/// assert_eq!(game.counter("lines"), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// Decides the shapes, the garbage and whatever else is random.
    pub seed: u64,
    /// A board to start on, in place of the variant's own with its seeded garbage.
    pub board: Option<Board>,
    /// Pieces that are dealt first, free of limits. The seeded supply follows.
    pub queue: Vec<Piece>,
    /// Values for the variant's options, by name. The others take their defaults.
    pub options: BTreeMap<String, i64>,
    /// How held keys repeat, where the variant leaves that to the player.
    pub handling: Handling,
    pub(crate) edition: Edition,
    /// Whether the game ends at the limit on work, as a recorded one does.
    pub(crate) is_bounded: bool,
}

/// Which behaviour of the engine a game has. A wrong result is corrected in a new edition, and a
/// replay or a save goes on under the one that it began in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// Garbage rows whose gaps are half the row or more alternate between a few patterns.
    First,
    #[default]
    Second,
}

/// A player's preferences for held keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Handling {
    /// How long a sideways key is held before it repeats.
    pub delay_ms: u16,
    /// The time between repeats; 0 goes to the wall at once.
    pub repeat_ms: u16,
    /// How many times faster than gravity a soft drop is; 0 goes to the floor at once.
    pub soft_drop_factor: u16,
    /// How long repeats pause after a hard drop, and after a turn unless that has its own.
    pub cut_ms: u16,
    /// How long the hard-drop key is ignored after a piece locks by itself, so that a press meant
    /// for that piece does not drop the next.
    pub guard_ms: u16,
    /// How long repeats pause after a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_cut_ms: Option<u16>,
    /// Whether a turning key that is down as a piece enters turns it, as some rules have it anyway.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub turn_on_entry: bool,
    /// The same for the hold key.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hold_on_entry: bool,
    /// Whether a sideways key that takes over from the other waits out the whole delay again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cancel_on_reverse: bool,
    /// Whether the soft-drop key must be pressed again for each piece.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub soft_drop_ends: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            delay_ms: 167,
            repeat_ms: 33,
            soft_drop_factor: 20,
            cut_ms: 0,
            guard_ms: 100,
            turn_cut_ms: None,
            turn_on_entry: false,
            hold_on_entry: false,
            cancel_on_reverse: false,
            soft_drop_ends: false,
        }
    }
}

/// A [`Setup`] that does not suit a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl Setup {
    /// A setup with this seed and nothing else changed.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub(crate) fn check(&self, variant: &Variant) -> Result<(), SetupError> {
        let rules = variant.rules();
        let size = |board: &Board| (board.width(), board.height(), board.hidden());
        let is_known = |letter| rules.kinds.place(letter).is_some();
        let suits = |board: &Board| {
            size(board) == size(&rules.board)
                && board.blocks().filter_map(|(_, it)| it.letter).all(is_known)
        };
        if !self.board.as_ref().is_none_or(suits) {
            return Err(SetupError(format!("the board was not made for {}", quoted(&rules.name))));
        }
        let exists = |piece: &Piece| {
            rules.shapes.get(piece.shape).is_some_and(|shape| {
                piece.orientation < shape.own_orientations().len()
                    && piece.paint.suits(shape, &rules.kinds)
            })
        };
        if !self.queue.iter().all(exists) {
            return Err(SetupError(format!("the queue was not made for {}", quoted(&rules.name))));
        }
        for (name, value) in &self.options {
            let Some(option) = rules.options.iter().find(|option| option.name == *name) else {
                let help =
                    suggestion(name, rules.options.iter().map(|option| option.name.as_str()));
                return Err(SetupError(format!(
                    "{} has no option {}: {help}",
                    quoted(&rules.name),
                    quoted(name)
                )));
            };
            if !option.allows(*value) {
                let allowed = option.allowed_text();
                return Err(SetupError(format!("`{name}` must be {allowed}, not {value}")));
            }
        }
        Ok(())
    }
}
