//! The moves of a whole turn: waiting for the piece, steering it, and locking it by a hard drop or,
//! where the rules have none, by waiting again.

use std::borrow::Cow;
use std::time::Duration;

use super::route::Router;
use crate::bot::Step;
use crate::game::{Game, Move};
use crate::variant::rules::Key;

/// Every distinct lock of the next piece, each with the fewest taps that make it.
pub(in crate::bot) fn all_steps(game: &Game) -> Vec<Step> {
    let (waits, entered) = await_piece(game);
    let Some(router) = Router::new(&entered).filter(|_| !entered.is_over()) else {
        return vec![Step::idle(waits, None)];
    };
    let steps = router.all().into_iter().filter_map(|((cells, _, spin), keys)| {
        let moves = [waits.clone(), finish(&entered, &keys, Duration::ZERO)?].concat();
        // A route can still fail on a rule about time, such as the bound on kicks that climb.
        Some(Step::played(game, moves)).filter(|step| step.cells == cells && step.spin == spin)
    });
    steps.collect()
}

/// The waits that pass any delay between pieces, and the game after them, which may be over.
pub(crate) fn await_piece(game: &Game) -> (Vec<Move>, Cow<'_, Game>) {
    let (mut waits, mut game) = (Vec::new(), Cow::Borrowed(game));
    while let Some(wait) = game.entry_delay().map(|delay| Move::Wait(delay.min(Move::MAX_WAIT)))
        && game.to_mut().apply(wait).is_ok()
    {
        waits.push(wait);
    }
    (waits, game)
}

/// `keys`, then the moves that lock the piece straight below where they leave it. Before a hard
/// drop it lies on the stack for up to `rest`. `None` if nothing in these rules locks a piece.
pub(super) fn finish(game: &Game, keys: &[Key], rest: Duration) -> Option<Vec<Move>> {
    let taps = keys.iter().map(|&key| Move::Tap(key));
    let has_hard_drop = game.variant().rules().falling.hard_drop;
    if has_hard_drop && rest.is_zero() {
        return Some(taps.chain([Move::Tap(Key::HardDrop)]).collect());
    }

    let mut trial = Trial { game: game.clone(), turn: game.turns(), moves: Vec::new() };
    taps.for_each(|tap| trial.play(tap));
    let down = if game.variant().rules().falling.floor_drop { Key::Floor } else { Key::Down };
    while !trial.is_done()
        && trial.game.motion().is_some_and(|(motion, pose)| motion.dropped(pose) != pose)
    {
        trial.play(Move::Tap(down));
    }
    if has_hard_drop {
        trial.wait(Some(trial.game.time() + rest))?;
        trial.play(Move::Tap(Key::HardDrop));
    } else if trial.is_done() || trial.game.lock_delay().is_some() {
        trial.wait(None)?;
    } else {
        // With neither gravity nor a lock delay, only the soft-drop key pulls on a piece.
        trial.play(Move::Press(Key::Down));
        trial.wait(None)?;
        trial.moves.extend((!trial.game.is_over()).then_some(Move::Release(Key::Down)));
    }
    Some(trial.moves)
}

/// One turn, played on a copy of the game, since a tick can change how long a lock takes.
struct Trial {
    game: Game,
    turn: u64,
    moves: Vec<Move>,
}

impl Trial {
    fn is_done(&self) -> bool {
        self.game.is_over() || self.game.turns() > self.turn
    }

    fn play(&mut self, input: Move) {
        if self.is_done() || self.game.apply(input).is_err() {
            return;
        }
        match (self.moves.last_mut(), input) {
            (Some(Move::Wait(before)), Move::Wait(more)) if *before + more <= Move::MAX_WAIT => {
                *before += more;
            }
            _ => self.moves.push(input),
        }
    }

    /// Waits until the turn is made, or until `limit`. `None` if neither will ever come.
    fn wait(&mut self, limit: Option<Duration>) -> Option<()> {
        while !self.is_done() && limit.is_none_or(|limit| self.game.time() < limit) {
            let now = self.game.time();
            let end = limit.or_else(|| Some(now + self.game.lock_delay()?))?;
            let next = self.game.next_timer().map_or(end, |due| due.min(end));
            self.play(Move::Wait((next - now).min(Move::MAX_WAIT)));
        }
        Some(())
    }
}
