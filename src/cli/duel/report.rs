//! What came of a duel's games, for people and as JSON.

use serde_json::{Value, json};

use super::{Args, Side};
use crate::analysis::sim::stats::{self, Interval};
use crate::game::Game;
use crate::variant::Variant;

/// One finished game. Sides are numbered in the order that they were named.
pub(super) struct Played {
    seed: u64,
    /// For each side.
    pieces: Vec<u64>,
    attack: Vec<u64>,
    /// `None` in a draw, or if a lone bot lasted.
    loser: Option<usize>,
    /// Who forfeited, and why.
    pub forfeit: Option<(usize, String)>,
}

impl Played {
    pub fn new(
        seed: u64,
        games: &[&Game],
        loser: Option<usize>,
        forfeit: Option<(usize, String)>,
    ) -> Self {
        let pieces = games.iter().map(|game| game.turns()).collect();
        let attack = games.iter().map(|game| game.stats().attack).collect();
        Self { seed, pieces, attack, loser, forfeit }
    }
}

/// The games so far, and the sides that played them.
pub(super) struct Summary<'a> {
    pub args: &'a Args,
    pub variant: &'a Variant,
    pub sides: &'a [Side],
    pub games: &'a [Played],
}

impl Summary<'_> {
    fn is_alone(&self) -> bool {
        self.sides.len() == 1
    }

    fn lost_by(&self, side: Option<usize>) -> usize {
        self.games.iter().filter(|game| game.loser == side).count()
    }

    /// The first side's share of the matches, with half for each draw.
    fn win_rate(&self) -> Interval {
        let points = self.lost_by(Some(1)) as f64 + self.lost_by(None) as f64 / 2.0;
        stats::share(points / self.games.len() as f64, self.games.len() as f64)
    }

    /// The mean over the games.
    fn attack_a_piece(&self, side: usize) -> Interval {
        let each = |game: &Played| game.attack[side] as f64 / game.pieces[side].max(1) as f64;
        stats::mean(self.games.iter().map(each)).expect("a game has been played")
    }

    fn ms_a_piece(&self, side: usize) -> f64 {
        let pieces: u64 = self.games.iter().map(|game| game.pieces[side]).sum();
        self.sides[side].time.as_secs_f64() * 1000.0 / pieces.max(1) as f64
    }

    fn forfeits(&self, side: usize) -> usize {
        self.games.iter().filter(|game| game.forfeit.is_some() && game.loser == Some(side)).count()
    }

    /// The first side's results in a line.
    pub fn headline(&self) -> String {
        let (name, games, undecided) = (&self.sides[0].name, self.games.len(), self.lost_by(None));
        if self.is_alone() {
            let pieces = self.args.pieces;
            return format!(
                "{name} survived {undecided} of {games} games of up to {pieces} pieces"
            );
        }
        let (won, lost) = (self.lost_by(Some(1)), self.lost_by(Some(0)));
        let other = &self.sides[1].name;
        format!("{name} against {other}: won {won}, lost {lost}, drew {undecided}")
    }

    pub fn text(&self) -> String {
        let mut lines = vec![self.headline()];
        if !self.is_alone() {
            let Interval { value, low, high } = self.win_rate();
            let [value, low, high] = [value, low, high].map(|share| 100.0 * share);
            lines.push(format!("Win rate: {value:.1}% (95% interval {low:.1}% to {high:.1}%)"));
        }
        for (side, Side { name, .. }) in self.sides.iter().enumerate() {
            let Interval { value, high, .. } = self.attack_a_piece(side);
            let margin =
                if high.is_finite() { format!(" ± {:.3}", high - value) } else { "".into() };
            let (ms, forfeits) = (self.ms_a_piece(side), self.forfeits(side));
            lines.push(format!(
                "{name}: {value:.3}{margin} attack a piece, {ms:.1} ms a piece, {forfeits} forfeited"
            ));
        }
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let side = |side: usize| {
            json!({
                "name": self.sides[side].name,
                "bot": self.args.bots[side],
                "losses": self.lost_by(Some(side)),
                "forfeits": self.forfeits(side),
                "attack_a_piece": self.attack_a_piece(side),
                "ms_a_piece": self.ms_a_piece(side),
            })
        };
        let game = |Played { seed, pieces, attack, loser, forfeit }: &Played| {
            let why = forfeit.as_ref().map(|(_, why)| why);
            json!({ "seed": seed, "pieces": pieces, "attack": attack, "loser": loser, "forfeit": why })
        };
        let mut json = json!({
            "variant": self.variant.name(),
            "pieces": self.args.pieces,
            "ms": self.args.program.ms,
            "sides": (0..self.sides.len()).map(side).collect::<Value>(),
            "games": self.games.iter().map(game).collect::<Value>(),
        });
        if self.is_alone() {
            json["outlasted"] = self.lost_by(None).into();
        } else {
            for (field, loser) in [("wins", Some(1)), ("losses", Some(0)), ("draws", None)] {
                json[field] = self.lost_by(loser).into();
            }
            json["win_rate"] = json!(self.win_rate());
        }
        json
    }
}
