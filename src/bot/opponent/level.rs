//! The built-in opponents, which `resources/opponents.ron` lists.

use std::pin::Pin;
use std::sync::LazyLock;

use super::Mind;
use crate::bot::{Player, Skill};
use crate::document::{Diagnostic, Report};
use crate::game::random::Stream;
use crate::game::{Game, Move};
use crate::variant::Variant;
use crate::work;

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let text = include_str!("../../../resources/opponents.ron");
    let rows: Vec<(u32, usize, u64)> = ron::from_str(text).expect("the tests read this file");
    let level = |(pieces_a_minute, budget, slips)| Level { pieces_a_minute, budget, slips };
    rows.into_iter().map(level).collect()
});

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub pieces_a_minute: u32,
    /// See [`Player::with_budget`].
    budget: usize,
    /// The percentage of shapes that it plays as [`Skill::Casual`] would.
    slips: u64,
}

impl Level {
    /// From the weakest up.
    pub fn all() -> &'static [Self] {
        &LEVELS
    }

    /// The first has the number 1.
    pub(super) fn numbered(number: usize) -> Result<Self, Report> {
        Self::all().get(number.wrapping_sub(1)).copied().ok_or_else(|| {
            let most = Self::all().len();
            Diagnostic::error(format!("an opponent's level is from 1 to {most}, not {number}"))
                .into()
        })
    }
}

/// The level's own bot, and the one that makes its slips.
type Players = Box<[Player; 2]>;
type Thought = Pin<Box<dyn Future<Output = (Players, Vec<Move>)>>>;

/// The mind of a level.
pub(super) struct BuiltIn {
    slips: u64,
    random: Stream,
    /// `None` while the thought has them.
    players: Option<Players>,
    thought: Option<Thought>,
}

impl BuiltIn {
    pub fn new(level: Level, variant: &Variant, seed: u64) -> Result<Self, Report> {
        let player = |skill| Player::new(skill, variant, seed);
        let own = player(Skill::Scorer)?.with_budget(level.budget);
        let players = Some(Box::new([own, player(Skill::Casual)?]));
        Ok(Self { slips: level.slips, random: Stream::new("slips", seed), players, thought: None })
    }
}

impl Mind for BuiltIn {
    fn ask(&mut self, game: &Game) {
        let Some(mut players) = self.players.take() else { return };
        let (game, slips) = (game.clone(), self.random.below(100) < self.slips);
        self.thought = Some(Box::pin(async move {
            let moves = players[usize::from(slips)].moves(&game).await;
            (players, moves)
        }));
    }

    fn poll(&mut self) -> Option<Result<Vec<Move>, String>> {
        let (players, moves) = work::slice(self.thought.as_mut()?.as_mut())?;
        (self.players, self.thought) = (Some(players), None);
        Some(Ok(moves))
    }

    fn thinks_when_polled(&self) -> bool {
        true
    }
}
