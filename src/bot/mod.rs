//! Bots that play any variant, and the hints, proofs and reviews that are built on them.
//!
//! This is the front that both modes share. [`placement`] and [`falling`] do the work.

pub(crate) mod census;
mod cpu;
pub(crate) mod falling;
mod hindsight;
mod noise;
mod optimiser;
mod placement;
pub(crate) mod sim;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;
mod weights;

use std::fmt;
use std::str::FromStr;

pub(crate) use hindsight::{Rescue, Verdict, prove, review, solve};

use crate::document::Report;
use crate::game::{Event, Game, Move};
use crate::grid::Point;
use crate::text::{quoted, suggestion};
use crate::variant::{Mode, Variant};

/// A player. It looks at a game and answers with ordinary moves.
///
/// A fair bot does not learn the coming shapes by playing on in a clone of the game.
///
/// ```
/// use gridlark::{Bot, Game, Move, Variant};
///
/// /// Puts the first shape that fits in the first place that it fits.
/// struct Hasty;
///
/// impl Bot for Hasty {
///     fn moves(&mut self, game: &Game) -> Vec<Move> {
///         let first = game.tray().iter().enumerate().find_map(|(slot, piece)| {
///             let piece = (*piece)?;
///             let pattern = &game.variant().shapes()[piece.shape].orientations()[piece.orientation];
///             game.board().places(pattern).next().map(|at| Move::Place { slot, at })
///         });
///         first.into_iter().collect()
///     }
/// }
///
/// let variant = Variant::from_text(r#"Variant(extends: "placement")"#)?;
/// let mut game = Game::new(&variant, 1);
/// while !game.is_over() {
///     for input in Hasty.moves(&game) {
///         game.apply(input)?;
///     }
/// }
/// assert!(game.turns() > 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot: Send {
    /// The moves of the next turn or turns, to be made in order. None means that it has no move.
    fn moves(&mut self, game: &Game) -> Vec<Move>;
}

/// The bots that come with the engine. Each prints as, and parses from, its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skill {
    /// Makes any legal placement.
    Random,
    /// Looks one shape ahead, as a relaxed player does.
    Casual,
    /// Plans with all that it can see, and plays to survive.
    Best,
    /// Plays for points, or for the variant's goal.
    Scorer,
}

/// A name that is no bot's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSkillError(String);

impl Skill {
    /// Every one of them.
    pub const ALL: &[Self] = &[Self::Random, Self::Casual, Self::Best, Self::Scorer];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Casual => "casual",
            Self::Best => "best",
            Self::Scorer => "scorer",
        }
    }

    /// A bot for games of `variant`. Its play depends only on `seed` and the games it is shown.
    ///
    /// # Errors
    /// The faults of the weights file that the variant names.
    pub fn bot(self, variant: &Variant, seed: u64) -> Result<Box<dyn Bot>, Report> {
        match variant.mode() {
            Mode::Placement => placement::bot(self, variant, seed),
            Mode::Falling => falling::bot(self, variant, seed),
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = ParseSkillError;

    fn from_str(name: &str) -> Result<Self, ParseSkillError> {
        Self::ALL.iter().copied().find(|skill| skill.name() == name).ok_or_else(|| {
            let help = suggestion(name, Self::ALL.iter().map(|skill| skill.name()));
            ParseSkillError(format!("unknown bot {}: {help}", quoted(name)))
        })
    }
}

/// What to do next: a whole tray's plan where that can be known, and otherwise one step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hint {
    pub steps: Vec<Step>,
}

/// One shape's part in a plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub moves: Vec<Move>,
    /// The slot that the shape comes from; `None` in falling mode.
    pub slot: Option<usize>,
    /// Where it ends up; none if it goes on hold.
    pub cells: Vec<Point>,
}

/// What `best` would do or, in a game that has a goal or a limit, what `scorer` would.
pub(crate) fn hint(game: &Game) -> Result<Hint, Report> {
    let goal = &game.variant().rules().goal;
    let is_endless = goal.win.is_none() && goal.turns.is_none() && goal.time.is_none();
    let skill = if is_endless { Skill::Best } else { Skill::Scorer };
    let steps = match game.variant().mode() {
        Mode::Placement => placement::hint(skill, game)?,
        Mode::Falling => first_turn(game, skill.bot(game.variant(), 0)?.moves(game)),
    };
    Ok(Hint { steps })
}

/// Those of `moves` that make one turn, and the cells that it fills.
fn first_turn(game: &Game, mut moves: Vec<Move>) -> Vec<Step> {
    let mut game = game.clone();
    for made in 0..moves.len() {
        for event in game.apply(moves[made]).unwrap_or_default() {
            if let Event::Turn(turn) = event {
                moves.truncate(made + 1);
                return vec![Step { moves, slot: None, cells: turn.cells }];
            }
        }
    }
    let only_holds = !moves.is_empty();
    only_holds.then_some(Step { moves, slot: None, cells: Vec::new() }).into_iter().collect()
}

/// Reads the weights file that `variant` names, for its faults.
pub(crate) fn check(variant: &Variant) -> Result<(), Report> {
    variant.weights().map_or(Ok(()), |_| Skill::Best.bot(variant, 0).map(drop))
}

/// Fits weights to `variant`, and returns the text of their file.
pub(crate) fn tune(variant: &Variant, job: &mut tuning::Job<'_>) -> Result<String, Report> {
    match variant.mode() {
        Mode::Placement => placement::tune(variant, job),
        Mode::Falling => falling::tune(variant, job),
    }
}
