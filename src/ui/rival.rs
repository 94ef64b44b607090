//! A friend's game, which came in a link, to play against. It never goes on record.

use std::cmp::Ordering;
use std::fmt;

use crate::document::Report;
use crate::game::{Ending, Game, Setup};
use crate::link::{Link, Received};
use crate::replay::{Pace, Playback, Replay};
use crate::variant::rules::Rank;

/// A game whose moves have been played here, and give its result.
pub(crate) struct Rival {
    pub link: Link,
    /// What a save keeps of it.
    pub code: Option<String>,
    pub replay: Replay,
    pub end: Game,
    pub pace: Pace,
    /// At its start. It is made with the rest, so that watching begins with no work.
    pub playback: Playback,
}

impl Rival {
    /// Plays the moves of `replay`, which is the game of `link`.
    pub async fn of(link: Link, replay: Replay) -> Result<Rival, Report> {
        let (end, pace, playback) = replay.play_in_slices().await?;
        Ok(Rival { code: link.to_code().ok(), link, replay, end, pace, playback })
    }

    /// The rival whose code a save has kept.
    pub async fn of_code(code: String) -> Option<Rival> {
        let Received::Game(link) = Received::read(&code).await.ok()? else { return None };
        let replay = link.replay.clone()?;
        Rival::of(*link, replay).await.ok()
    }

    /// Whether `other`, which has the same rules, began as this game did.
    pub fn has_deal_of(&self, other: &Replay) -> bool {
        let own = self.link.setup();
        let other = other.setup(&self.link.variant);
        other.is_ok_and(|other| Setup { handling: own.handling, ..other } == own)
    }

    /// How `game` compares with this one: the greater is the better.
    pub fn compare(&self, game: &Game) -> Ordering {
        merit(game).cmp(&merit(&self.end))
    }
}

/// Where wins are ranked, any win beats any loss, and losses go by their scores.
fn merit(game: &Game) -> (bool, i128) {
    match (game.variant().rules().goal.rank, game.ending()) {
        (Rank::Time, Some(Ending::Won)) => (true, -(game.time().as_millis() as i128)),
        (Rank::Longest, _) => (false, game.time().as_millis() as i128),
        (Rank::Turns, Some(Ending::Won)) => (true, -i128::from(game.turns())),
        _ => (false, game.score().into()),
    }
}

impl fmt::Debug for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rival").field(&self.replay.standing).finish()
    }
}
