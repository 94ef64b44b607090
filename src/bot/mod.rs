//! Bots that play any variant, and the hints that they give.
//!
//! This is the front that both modes share. [`placement`] and [`falling`] each have a `player`, its
//! `weights` and a way to `tune` them. Their searches have little in common: one orders a tray
//! that it can see whole, and the other follows a piece that must be steered.

mod bits;
mod cpu;
pub(crate) mod falling;
mod matching;
pub(crate) mod move_list;
pub(crate) mod opponent;
mod optimiser;
pub(crate) mod packing;
pub(crate) mod placement;
mod reals;
pub(crate) mod step;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;
mod weights;
mod wide;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use matching::lock_resolver;
pub use step::Step;

use crate::document::{Diagnostic, Report, Source};
use crate::game::{Game, Move};
use crate::text::{quoted, suggestion};
use crate::variant::rules::Clearing;
use crate::variant::{Mode, Variant};
use crate::work;

/// A player. It looks at a game and answers with ordinary moves.
///
/// A fair bot does not learn the coming shapes by playing on in a clone of the game. It can play on in
/// [`Game::reseeded`] copies.
///
/// ```
/// use gridlark::{Bot, Game, Library, Move, Step};
///
/// /// Puts each shape as low as it will go.
/// struct Heavy;
///
/// impl Bot for Heavy {
///     fn moves(&mut self, game: &Game) -> Vec<Move> {
///         let depth = |step: &Step| step.cells.iter().map(|cell| cell.y).sum::<i32>();
///         Step::all(game).into_iter().max_by_key(depth).map_or(Vec::new(), |step| step.moves)
///     }
/// }
///
/// for name in ["placement", "classic"] {
///     let mut game = Game::new(&Library::shipped().load(name)?, 1);
///     while !game.is_over() && game.turns() < 20 {
///         game = game.after(&Heavy.moves(&game))?;
///     }
///     assert!(game.turns() > 5);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Others implement this, so any method that is added must have a default body.
pub trait Bot: Send {
    /// The moves of the next turn or turns, to be made in order; empty if it has no move. The
    /// built-in bots never lift, so they play until [`Game::ending_without_lifts`].
    fn moves(&mut self, game: &Game) -> Vec<Move>;
}

/// The bots that come with the engine. Each prints as, and parses from, its name.
///
/// ```
/// use gridlark::{Game, Library, Skill};
///
/// let variant = Library::shipped().load("placement")?;
/// let (mut game, mut bot) = (Game::new(&variant, 1), Skill::Best.bot(&variant, 1)?);
/// while game.turns() < 30 {
///     game = game.after(&bot.moves(&game))?;
/// }
/// assert!(!game.is_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// A bot for games of `variant`. Its play depends only on `seed` and the games it is shown, and
    /// may improve from one release to the next.
    ///
    /// Shown a game of another variant, it starts afresh as a bot for that one, and has no move if
    /// that fails.
    ///
    /// # Errors
    /// The faults of the weights file that the variant names.
    pub fn bot(self, variant: &Variant, seed: u64) -> Result<Box<dyn Bot>, Report> {
        let player = Player::new(self, variant, seed)?;
        Ok(Box::new(BuiltIn { skill: self, seed, variant: variant.clone(), player }))
    }
}

/// A built-in bot for one variant, which thinks in slices.
pub(crate) struct Player(PlayerOfMode);

enum PlayerOfMode {
    Placement(placement::Player),
    Falling(Box<falling::Player>),
}

impl Player {
    pub fn new(skill: Skill, variant: &Variant, seed: u64) -> Result<Self, Report> {
        Ok(Self(match variant.mode() {
            Mode::Placement => {
                PlayerOfMode::Placement(placement::Player::new(skill, variant, seed)?)
            }
            Mode::Falling => {
                PlayerOfMode::Falling(falling::Player::new(skill, variant, seed)?.into())
            }
        }))
    }

    /// Has a falling `best` or `scorer` weigh about this many locks for each piece. At 1 it sees only
    /// the falling piece and the hold, and at 300 it follows one line through five previews.
    pub fn with_budget(mut self, nodes: usize) -> Self {
        if let PlayerOfMode::Falling(player) = &mut self.0 {
            player.set_budget(nodes);
        }
        self
    }

    /// As [`Bot::moves`].
    pub async fn moves(&mut self, game: &Game) -> Vec<Move> {
        match &mut self.0 {
            PlayerOfMode::Placement(player) => step::moves(&player.steps(game).await),
            PlayerOfMode::Falling(player) => player.moves(game).await,
        }
    }
}

/// Keeps a player, whose masks are compiled for one variant, from seeing games of any other.
struct BuiltIn {
    skill: Skill,
    seed: u64,
    variant: Variant,
    player: Player,
}

impl Bot for BuiltIn {
    fn moves(&mut self, game: &Game) -> Vec<Move> {
        if !std::ptr::eq(self.variant.rules(), game.variant().rules()) {
            let Ok(player) = Player::new(self.skill, game.variant(), self.seed) else {
                return Vec::new();
            };
            (self.variant, self.player) = (game.variant().clone(), player);
        }
        work::finish(self.player.moves(game))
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

impl Step {
    /// What to do next: a whole tray's plan where that can be known, and otherwise one step. It is
    /// what [`Skill::Best`] would do or, in a game with a goal, a limit, or chains, combos or big
    /// clears to build, [`Skill::Scorer`].
    ///
    /// # Errors
    /// The faults of the weights file that the variant names.
    pub fn hint(game: &Game) -> Result<Vec<Self>, Report> {
        work::finish(hint(game))
    }
}

/// [`Step::hint`], in slices.
pub(crate) async fn hint(game: &Game) -> Result<Vec<Step>, Report> {
    let variant = game.variant();
    let skill = if variant.traits().is_endless() { Skill::Best } else { Skill::Scorer };
    Ok(match variant.mode() {
        _ if packing::is_packing(game) => packing::hint(game).await.into_iter().collect(),
        Mode::Placement => placement::Player::new(skill, variant, 0)?.steps(game).await,
        Mode::Falling => match falling::Player::for_hints(game)?.moves(game).await {
            moves if moves.is_empty() => Vec::new(),
            moves => vec![Step::played(game, moves)],
        },
    })
}

/// Reads the weights file that `variant` names, for its faults.
pub(crate) fn check(variant: &Variant) -> Result<(), Report> {
    variant.weights().map_or(Ok(()), |_| Skill::Best.bot(variant, 0).map(drop))
}

/// Reads a weights file by itself, for its faults.
pub(crate) fn check_weights(source: &Arc<Source>) -> Result<(), Report> {
    weights::modes(source)?.into_iter().try_for_each(|mode| match mode {
        Mode::Placement => weights::parse::<placement::WeightsFile>(source, mode).map(drop),
        Mode::Falling => weights::parse::<falling::Weights>(source, mode).map(drop),
    })
}

/// Fits weights to `variant`, and returns the text of their file.
pub(crate) fn tune(variant: &Variant, job: &mut tuning::Job<'_>) -> Result<String, Report> {
    if variant.traits().has_fixed_queue {
        return Err(Diagnostic::error("a game with a `Fixed` queue has nothing to tune")
            .help("`scorer` and hints solve such puzzles by search")
            .into());
    }
    let traits = variant.traits();
    match variant.mode() {
        Mode::Placement if traits.has_bans || traits.clearing == Clearing::ByKinds => {
            placement::tune_by_games(variant, job)
        }
        Mode::Placement => Ok(placement::tune(variant, job)),
        Mode::Falling => falling::tune(variant, job),
    }
}
