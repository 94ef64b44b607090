//! The times at which a race passed even parts of its goal.

use std::time::Duration;

use super::Replay;
use crate::game::nearness::Count;
use crate::game::{Ending, Event, Game};
use crate::variant::rules::Rank;

/// A race is split into the first of these numbers of parts that divides its goal, or else into
/// the very first.
const PARTS: [u64; 4] = [4, 5, 3, 2];

/// One part of a race.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    /// The count at which it ends, or with several counts the percentage of the way.
    pub mark: String,
    /// The game's time when it ended, if it has.
    pub time: Option<Duration>,
    /// How much of the goal is left at its end.
    left: u64,
}

/// Follows a game, and notes its splits. One that is not ranked by time has none.
pub(crate) struct Splits {
    first: Game,
    list: Vec<Split>,
    /// The time of a turn that has been heard of, until the game is read.
    turn: Option<Duration>,
}

impl Splits {
    /// Those of a game that begins as `first`.
    pub fn new(first: &Game) -> Self {
        let is_race = first.variant().rules().goal.rank == Rank::Time;
        let counts = if is_race { first.nearness(first).counts } else { Vec::new() };
        let whole = if counts.is_empty() { 0 } else { left(first, first) };
        let parts = PARTS.into_iter().find(|&it| whole.is_multiple_of(it)).unwrap_or(PARTS[0]);
        let split = |parts_left: u64| {
            let left = (u128::from(whole) * u128::from(parts_left) / u128::from(parts)) as u64;
            let mark = match counts[..] {
                [Count { need, goes_down: true, .. }] => {
                    need.saturating_add_unsigned(left).to_string()
                }
                [Count { need, .. }] => need.saturating_sub_unsigned(left).to_string(),
                _ => format!("{}%", whole - left),
            };
            Split { mark, time: None, left }
        };
        let list = (0..parts).rev().filter(|_| whole >= parts).map(split).collect();
        Self { first: first.clone(), list, turn: None }
    }

    /// Those of a whole replay. `None` if its moves do not hold.
    pub fn of_replay(replay: &Replay) -> Option<Self> {
        let mut game = replay.start().ok()?;
        let mut splits = Self::new(&game);
        for &input in replay.moves() {
            game.apply_watching(input, |event| splits.hear(&event)).ok()?;
            splits.read(&game);
        }
        Some(splits)
    }

    pub fn list(&self) -> &[Split] {
        &self.list
    }

    /// Takes each event of a move.
    pub fn hear(&mut self, event: &Event) {
        if let Event::Turn(turn) = event {
            self.turn = Some(turn.time);
        }
    }

    /// Takes the game as that move left it.
    pub fn read(&mut self, game: &Game) {
        let time = self.turn.take().or(game.is_over().then(|| game.time()));
        if time.is_some() && !self.list.is_empty() {
            let left = left(game, &self.first);
            for split in self.list.iter_mut().filter(|split| left <= split.left) {
                split.time = split.time.or(time);
            }
        }
    }
}

/// How much of its goal `game` has left: of its count if it has just one, and otherwise in percent.
/// Only a win leaves nothing.
fn left(game: &Game, first: &Game) -> u64 {
    let nearness = game.nearness(first);
    match nearness.counts[..] {
        _ if game.ending() == Some(Ending::Won) => 0,
        [Count { holds: true, .. }] => 1,
        [Count { value, need, .. }] => value.abs_diff(need).max(1),
        _ => 100 - u64::from(nearness.percent),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Move, Setup};
    use crate::replay::Session;
    use crate::variant::Variant;

    /// A race in which every piece clears a line, and locks by itself half a second after it lands.
    fn splits(win: &str, moves: &str) -> String {
        let rules = format!(
            r#"(extends: "classic", board: (width: 2), shapes: [(name: "bar", art: ["xx"])],
                turning: (spins: []), goal: (win: "{win}", rank: Time))"#
        );
        let mut session =
            Session::new(&Variant::from_text(&rules).unwrap(), Setup::new(1)).unwrap();
        Move::parse_list(moves).unwrap().into_iter().for_each(|it| _ = session.apply(it).unwrap());
        let text = |split: &Split| match split.time {
            Some(time) => format!("{}@{} ", split.mark, time.as_millis()),
            None => format!("{} ", split.mark),
        };
        Splits::of_replay(&session.replay()).unwrap().list().iter().map(text).collect()
    }

    #[test]
    fn a_goal_is_split_into_even_parts() {
        for (win, marks) in [
            ("lines >= 40", "10 20 30 40 "),
            ("lines >= 10", "2 4 6 8 10 "),
            ("lines >= 18", "6 12 18 "),
            ("lines >= 7", "2 4 6 7 "),
            ("lines >= 1", ""),
            ("lines >= 8 && score >= 900", "25% 50% 75% 100% "),
        ] {
            assert_eq!(splits(win, ""), marks, "{win}");
        }
    }

    #[test]
    fn a_split_has_the_time_of_its_lock_however_long_the_wait_went_on() {
        let moves = format!("wait:100 HD {} wait:900 HD", crate::Key::Floor.name());
        assert_eq!(splits("lines >= 4", &moves), "1@100 2@600 3@1000 4 ");
        assert_eq!(splits("lines >= 2", "HD wait:50 HD"), "1@0 2@50 ");
    }
}
