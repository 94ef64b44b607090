//! How a game stood after each of its turns, so that another can be played against it.

use std::time::Duration;

use super::{Playback, Replay, wait_of};
use crate::document::Report;
use crate::game::{Game, Move};
use crate::work;

/// How many moves and timers make a slice.
const SLICE: usize = 256;

/// The time, the score and the groups so far, at each turn.
pub(crate) type Pace = Vec<(Duration, i64, u64)>;

impl Replay {
    /// Like [`Self::play`], in slices. Gives the game at its end, its pace, and a playback.
    pub(crate) async fn play_in_slices(&self) -> Result<(Game, Pace, Playback), Report> {
        let (mut game, mut pace, mut steps) = (self.start()?, Pace::new(), 0);
        let mut playback = Playback::unplayed(self, game.clone());
        let mut has_mark = false;
        for (&input, number) in self.moves.iter().zip(1..) {
            let (mut rest, began) = (Some(input), game.time());
            while let Some(input) = rest {
                // One wait can hold any amount of work, so it is cut at each timer.
                let timer = game.next_timer().map(|due| due - game.time());
                let cut = wait_of(input).zip(timer).filter(|(wait, timer)| timer < wait);
                let step = cut.map_or(input, |(_, timer)| Move::Wait(timer));
                let outcome = game.apply_watching(step, |it| playback.note_event(&it, step, began));
                self.check_move(outcome, &game, (input, number))?;
                rest =
                    cut.filter(|_| !game.is_over()).map(|(wait, timer)| Move::Wait(wait - timer));
                pace.resize(
                    game.turns() as usize,
                    (game.time(), game.score(), game.stats().groups),
                );
                steps += 1;
                if steps % SLICE == 0 {
                    work::pause().await;
                }
            }
            has_mark |= self.earns_check_mark(&game);
            playback.note_move(&game, (input, number));
        }
        self.check_result(&game, has_mark).map(|()| (game, pace, playback))
    }
}
