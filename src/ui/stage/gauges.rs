//! Which large figures stand beside the board: what ranks the game, what its stars ask for, what
//! limits it, and what its file shows.

use std::time::Duration;

use crate::game::{Game, GaugeReading};
use crate::ui::app::App;
use crate::ui::text::{self, Text};
use crate::variant::rules::{Fact, Rank, Rules};
use crate::variant::{Mode, Variant};

/// With no more than so many seconds or turns left, a gauge warns.
const LAST_SECONDS: u64 = 10;
const LAST_TURNS: u64 = 3;

/// A large figure, in the player's language.
#[derive(Clone)]
pub(super) struct Gauge {
    pub title: String,
    pub value: String,
    pub tone: Tone,
}

/// What sets a gauge apart from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tone {
    Plain,
    Score(i64),
    Combo(i64),
    /// It is a limit that is nearly reached.
    Urgent,
    /// It is written on the accent colour.
    OnAccent,
}

impl Gauge {
    pub fn combo(&self) -> Option<i64> {
        if let Tone::Combo(combo) = self.tone { Some(combo) } else { None }
    }
}

/// The seconds left of the goal's time, rounded up so that it reads 0:00 only when the time is up.
fn time_left(game: &Game) -> Option<u64> {
    let limit = game.variant().rules().goal.time?;
    Some(limit.saturating_sub(game.time()).as_nanos().div_ceil(1_000_000_000) as u64)
}

/// The seconds left on the goal's clock or on one of the variant's own, if they are its last.
pub(super) fn last_seconds(game: &Game) -> Option<u64> {
    let rules = game.variant().rules();
    let values = game.tally().values(rules);
    let own = rules.gauges.iter().filter_map(|gauge| gauge.seconds_left(values, game.time()));
    own.chain(time_left(game)).min().filter(|&left| left <= LAST_SECONDS && !game.is_over())
}

/// How many [`read`] gives.
pub(super) fn count(rules: &Rules) -> usize {
    let limits = usize::from(rules.goal.time.is_some()) + usize::from(rules.goal.turns.is_some());
    let starred = usize::from(adds_moves(rules)) + usize::from(adds_time(rules));
    1 + usize::from(rules.supply.lift) + starred + limits + rules.gauges.len()
}

fn has_star_for(fact: Fact, rules: &Rules) -> bool {
    rules.goal.stars.iter().any(|star| star.reads(fact as usize))
}

/// Whether a star asks for the moves made, and the first gauge does not show them.
fn adds_moves(rules: &Rules) -> bool {
    has_star_for(Fact::Turns, rules) && (rules.goal.rank.is_by_time() || shows_points(rules))
}

/// Whether a star asks for the time taken, and the first gauge does not show it.
fn adds_time(rules: &Rules) -> bool {
    has_star_for(Fact::Time, rules) && !rules.goal.rank.is_by_time()
}

/// Whether its rules and its results should speak of points.
pub(crate) fn has_points(variant: &Variant) -> bool {
    let rules = variant.rules();
    if variant.traits().is_packing { shows_points(rules) } else { !rules.scoring.is_empty() }
}

/// Whether points are of any interest while the game is played. If not, its moves are shown.
pub(super) fn shows_points(rules: &Rules) -> bool {
    // A limit on turns has a gauge of its own, and a star may ask for points.
    let is_by_moves = rules.goal.rank == Rank::Turns && rules.goal.turns.is_none();
    !(rules.scoring.is_empty() || is_by_moves && rules.goal.stars.is_empty())
}

/// While a chain plays out with points `to_come`, the score lacks those, and the variant's own figures
/// are as the turn found them.
pub(super) fn read(game: &Game, to_come: Option<i64>, text: &Text) -> Vec<Gauge> {
    let (rules, goal) = (game.variant().rules(), game.goal());
    let ours = |key, value, tone| Gauge { title: text.tr(key), value, tone };
    let moves = || ours("figure.moves", text::number(game.turns() as i64), Tone::Plain);
    let clock = || ours("figure.time", text::running_clock(game.time()), Tone::Plain);
    let score = game.score().saturating_sub(to_come.unwrap_or(0));
    let ranked = match goal.rank {
        Rank::Time | Rank::Longest => clock(),
        _ if !shows_points(rules) => moves(),
        _ => ours("figure.score", text::number(score), Tone::Score(score)),
    };
    let placed = rules.supply.lift.then(|| {
        let (lying, waiting) = (game.lying().len(), game.tray().iter().flatten().count());
        ours("figure.placed", format!("{lying}/{}", lying + waiting), Tone::Plain)
    });
    let last = last_seconds(game);
    let hurry = |value| ours("figure.hurry", value, Tone::Urgent);
    let time = time_left(game).map(|left| match text::short_clock(Duration::from_secs(left)) {
        value if last == Some(left) => hurry(value),
        value => ours("figure.time_left", value, Tone::Plain),
    });
    let turns = goal.turns_left.map(|left| {
        let is_urgent = left <= LAST_TURNS && game.turns() > 0 && !game.is_over();
        let tone = if is_urgent { Tone::Urgent } else { Tone::Plain };
        ours("figure.turns_left", text::number(left as i64), tone)
    });
    let (moves, clock) = (adds_moves(rules).then(moves), adds_time(rules).then(clock));
    let its = if to_come.is_some() { game.gauges_before_turn() } else { game.gauges() };
    let its = its.into_iter().zip(&rules.gauges).map(|(reading, gauge)| {
        let GaugeReading { title, text: value } = reading;
        if last.is_some() && last == gauge.seconds_left(game.tally().values(rules), game.time()) {
            return hurry(value);
        }
        let (value, tone) = match value.parse() {
            Ok(combo @ 1..) if gauge.is_combo() => (format!("×{combo}"), Tone::Combo(combo)),
            Ok(combo) if gauge.is_combo() => (value, Tone::Combo(combo)),
            Ok(number) => (text::number(number), Tone::Plain),
            Err(_) => (text.word(&value), Tone::Plain),
        };
        Gauge { title: text.word(title), value, tone }
    });
    [placed, Some(ranked), moves, clock, time, turns].into_iter().flatten().chain(its).collect()
}

/// A falling game's time, to list beside it, unless that is among its gauges already.
pub(crate) fn time_figure(game: &Game, app: &App) -> Option<(String, String)> {
    let rules = game.variant().rules();
    let is_wanted =
        rules.mode == Mode::Falling && !rules.goal.rank.is_by_time() && !adds_time(rules);
    is_wanted.then(|| (app.tr("figure.time"), text::running_clock(game.time())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Move;
    use crate::variant::Variant;

    #[test]
    fn the_first_is_what_ranks_the_game_unless_that_counts_down() {
        let first = |name: &str| {
            let game = Game::new(&Variant::from_text(&format!("(extends: {name:?})")).unwrap(), 1);
            read(&game, None, &Text::new("en")).remove(0).title
        };
        assert_eq!(["eights", "treasure", "ice"].map(first), ["Score", "Moves", "Score"]);
    }

    #[test]
    fn a_limit_of_time_or_turns_counts_down() {
        let rules = r#"(extends: "tens", goal: (time: 90000, turns: 1200))"#;
        let game = Game::new(&Variant::from_text(rules).unwrap(), 1);
        let after = |moves| {
            let game = game.after(&Move::parse_list(moves).unwrap()).unwrap();
            let gauges = read(&game, None, &Text::new("en"));
            assert_eq!(gauges.len(), count(game.variant().rules()));
            gauges[1..3].iter().map(|it| format!("{} {}", it.title, it.value)).collect::<Vec<_>>()
        };
        assert_eq!(after("wait:1"), ["Time left 1:30", "Moves left 1,200"]);
        assert_eq!(after("0@0,0 wait:89999"), ["Hurry! 0:01", "Moves left 1,199"]);
        assert_eq!(after("wait:90000"), ["Time left 0:00", "Moves left 1,200"]);
    }

    #[test]
    fn only_a_clock_that_runs_down_warns_and_only_at_its_end() {
        let last = |rules: &str, moves: &str| {
            let game = Game::new(&Variant::from_text(rules).unwrap(), 1);
            let game = game.after(&Move::parse_list(moves).unwrap()).unwrap();
            let gauges = read(&game, None, &Text::new("en"));
            let urgent = gauges.into_iter().find(|gauge| gauge.tone == Tone::Urgent);
            (last_seconds(&game), urgent.map(|gauge| gauge.value))
        };
        assert_eq!(last(r#"(extends: "blitz")"#, "wait:79999"), (None, None));
        assert_eq!(last(r#"(extends: "blitz")"#, "wait:80000"), (Some(10), Some("0:10".into())));
        let rising = r#"(extends: "tens", show: { "Used": (value: "time", clock: true) })"#;
        assert_eq!(last(rising, "wait:3000"), (None, None));
        let few = r#"(extends: "tens", goal: (turns: 4))"#;
        assert_eq!([last(few, "wait:1").1, last(few, "0@0,0").1], [None, Some("3".into())]);
    }
}
