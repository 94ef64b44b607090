//! What is agreed before a match: who plays, on which seed, and for how long.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::document::{Diagnostic, Report};
use crate::game::random::Stream;
use crate::game::{Edition, Handling, Setup};
use crate::replay::Session;
use crate::text::quoted;
use crate::variant::Variant;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The first round's. Those of the others follow from it.
    pub seed: u64,
    pub options: BTreeMap<String, i64>,
    /// The rounds that win the match.
    pub first_to: u32,
    pub players: [Player; 2],
    /// Whether the sides play a shape each in turn, with a clock each, and not at once on one clock.
    pub turn_by_turn: bool,
    /// A round is drawn once both sides have played this many shapes.
    pub turn_limit: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    /// May be empty.
    pub name: String,
    /// Which of the built-in opponents it is, from 1.
    pub level: Option<usize>,
    pub handling: Handling,
}

impl Terms {
    pub const MAX_FIRST_TO: u32 = 99;

    /// One round, on one clock.
    pub fn new(seed: u64, players: [Player; 2]) -> Self {
        let options = BTreeMap::new();
        Self { seed, options, first_to: 1, players, turn_by_turn: false, turn_limit: None }
    }

    /// The games of a round, counted from 0. They have one seed, and so the same shapes.
    pub(super) fn start(&self, variant: &Variant, round: u32) -> Result<[Session; 2], Report> {
        if !variant.traits().has_attack {
            let message = format!("{} has no attacks, so it is no match", quoted(variant.name()));
            let help = "play `versus`, or give it `attack: (sends: \"groups\")`";
            return Err(Diagnostic::error(message).help(help).into());
        }
        let (first_to, most) = (self.first_to, Self::MAX_FIRST_TO);
        if !(1..=most).contains(&first_to) {
            let message = format!("a match takes from 1 to {most} wins, not {first_to}");
            return Err(Diagnostic::error(message).into());
        }
        let seed = match round {
            0 => self.seed,
            _ => Stream::new(&format!("round {round}"), self.seed).below(u64::MAX),
        };
        let start = |player: &Player| {
            let (options, handling) = (self.options.clone(), player.handling);
            // A later edition of the engine needs a new format of stored matches.
            let setup = Setup { options, handling, edition: Edition::Second, ..Setup::new(seed) };
            Session::new(variant, setup).map_err(|error| Diagnostic::error(error.to_string()))
        };
        Ok([start(&self.players[0])?, start(&self.players[1])?])
    }
}
