//! How a game went, in words. Every scene that names a result does it through these.

use std::time::Duration;

use super::{Text, clock, number, short_clock};
use crate::game::{Ending, Game};
use crate::replay::Standing;
use crate::store::Record;
use crate::ui::stage::has_points;
use crate::variant::Mode;
use crate::variant::rules::Rank;

/// The key of the name of a game's turns.
pub(crate) fn turns_key(game: &Game) -> &'static str {
    if game.variant().mode() == Mode::Falling { "figure.pieces" } else { "figure.moves" }
}

/// The key of the one among [`figures`] that [`Text::result`] gives.
pub(crate) fn result_key(game: &Game) -> &'static str {
    match (game.variant().rules().goal.rank, game.ending()) {
        (Rank::Time, Some(Ending::Won)) | (Rank::Longest, _) => "figure.time",
        (Rank::Turns, Some(Ending::Won)) => turns_key(game),
        _ => "figure.score",
    }
}

/// What a game has counted, each after the key of its name, the most telling first.
pub(crate) fn figures(game: &Game) -> Vec<(&'static str, String)> {
    let (rules, is_falling) = (game.variant().rules(), game.variant().mode() == Mode::Falling);
    let has_groups = !rules.groups.is_empty() || !rules.matches.is_empty();
    let (count, time) = (|count: u64| number(count as i64), short_clock(game.time()));
    let groups = if is_falling { "figure.lines" } else { "figure.groups" };
    let all = [
        (has_points(game.variant()), ("figure.score", number(game.score()))),
        (has_groups, (groups, count(game.stats().groups))),
        (is_falling, ("figure.time", time.clone())),
        (has_groups, ("figure.combo", count(game.stats().best_streak))),
        (true, (turns_key(game), count(game.turns()))),
        (!is_falling, ("figure.time", time)),
    ];
    all.into_iter().filter_map(|(is_counted, figure)| is_counted.then_some(figure)).collect()
}

impl Text {
    /// A count of moves, with its unit.
    pub fn moves(&self, count: u64) -> String {
        self.tr_with(
            if count == 1 { "results.move" } else { "results.moves" },
            &[("count", &count)],
        )
    }

    /// The figure that a game is ranked by. A race that was not won has only its score.
    pub fn result(&self, rank: Rank, standing: &Standing) -> String {
        match (rank, standing.ending) {
            (Rank::Time, Some(Ending::Won)) | (Rank::Longest, _) => {
                clock(Duration::from_millis(standing.time_ms))
            }
            (Rank::Turns, Some(Ending::Won)) => self.moves(standing.turns),
            _ => number(standing.score),
        }
    }

    pub fn result_of(&self, record: &Record) -> String {
        self.result(record.rank, &record.standing)
    }

    pub fn your_best(&self, best: &Record) -> String {
        self.tr_with("results.best", &[("best", &self.result_of(best))])
    }

    /// How far an unfinished game has come.
    pub fn progress(&self, save: &Record) -> String {
        if save.rank == Rank::Turns && save.standing.score == 0 {
            return self.moves(save.standing.turns);
        }
        let (score, turns) = (number(save.standing.score), save.standing.turns);
        self.tr_with("intro.save", &[("score", &score), ("turns", &turns)])
    }

    /// An ending's title, and its reason.
    pub fn ending(&self, ending: Ending) -> [String; 2] {
        match ending {
            Ending::Won => ["results.won", "ending.won"],
            Ending::Lost => ["results.over", "ending.lost"],
            Ending::TimeUp => ["results.finished", "ending.time_up"],
            Ending::OutOfTurns => ["results.finished", "ending.out_of_turns"],
            Ending::OutOfShapes => ["results.over", "ending.out_of_shapes"],
            Ending::NoRoom => ["results.over", "ending.no_room"],
            Ending::Blocked => ["results.over", "ending.blocked"],
            Ending::LockedAbove => ["results.over", "ending.locked_above"],
            Ending::Buried => ["results.over", "ending.buried"],
            Ending::TooLong => ["results.finished", "ending.too_long"],
        }
        .map(|key| self.tr(key))
    }
}
