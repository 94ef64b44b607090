//! Who has won a round, and how a match stands.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::game::{Ending, Game};

/// The result of a round or of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Won(usize),
    Draw,
}

/// How far a match has come. Each pair has a figure for each side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub wins: [u32; 2],
    /// The rounds that have been decided, draws included.
    pub rounds: u32,
    pub time_ms: u64,
    pub turns: [u64; 2],
    /// Before any of it cancelled.
    pub attack: [u64; 2],
    /// `None` while the match goes on.
    pub verdict: Option<Verdict>,
    /// The side that gave the match up, and why.
    pub forfeit: Option<(usize, String)>,
}

impl Verdict {
    /// The result of a round, once it has one. A game that is won or lost decides it at once. Games
    /// that only run out, of time, turns or shapes, are compared by score when both have.
    pub(super) fn of(games: [&Game; 2]) -> Option<Self> {
        let merit = |game: &Game| match game.ending() {
            Some(Ending::Won) => 1,
            ending => -i8::from(ending.is_some_and(Ending::is_loss)),
        };
        match games.map(merit) {
            _ if games.iter().any(|game| game.ending() == Some(Ending::TooLong)) => {
                Some(Self::Draw)
            }
            [0, 0] if games.iter().any(|game| !game.is_over()) => None,
            [0, 0] => Some(Self::by(games[0].score().cmp(&games[1].score()))),
            [first, second] => Some(Self::by(first.cmp(&second))),
        }
    }

    /// From how side 0 compares with side 1.
    pub(super) fn by(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::Won(0),
            Ordering::Less => Self::Won(1),
            Ordering::Equal => Self::Draw,
        }
    }
}

impl Standing {
    /// Adds the time, the turns and the attacks of a round.
    pub(super) fn add_figures(&mut self, games: [&Game; 2]) {
        self.time_ms += games[0].time().max(games[1].time()).as_millis() as u64;
        for (side, game) in games.into_iter().enumerate() {
            self.turns[side] += game.turns();
            self.attack[side] += game.stats().attack;
        }
    }

    /// 0 if no time has passed.
    pub fn attack_a_minute(&self, side: usize) -> f64 {
        match self.time_ms {
            0 => 0.0,
            millis => self.attack[side] as f64 * 60_000.0 / millis as f64,
        }
    }

    /// Whether every side that it names is one of the two.
    pub(super) fn is_sound(&self) -> bool {
        !matches!(self.verdict, Some(Verdict::Won(2..))) && !matches!(self.forfeit, Some((2.., _)))
    }
}
