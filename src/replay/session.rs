//! A game that records its moves.
//!
//! A save grows by *steps*. A step is one line: the moves since the last, and the standing after them.

use std::time::Duration;

use super::steps::SAVE_EVERY_MS;
use super::{Head, Replay, Standing, text, wait_of};
use crate::daily::{Attempt, Challenge, Help, Progress};
use crate::document::Report;
use crate::game::{Event, Game, Move, Refusal, Setup, SetupError};
use crate::variant::rules::Key;
use crate::variant::{Mode, Variant};

/// A game that is recorded as it is played. [`Replay`] has an example.
#[derive(Debug)]
#[non_exhaustive]
pub struct Session {
    pub(crate) head: Head,
    setup: Setup,
    first: Game,
    game: Game,
    moves: Vec<Move>,
    assisted: bool,
    check_mark: bool,
    /// How many moves, from the first, are as the last step left them.
    unchanged: usize,
    /// How the game stood at the last step.
    stepped: Standing,
}

impl Session {
    /// Starts a game, as [`Game::with_setup`] does. So that its replay can always be read, it ends
    /// with [`Ending::TooLong`](crate::Ending::TooLong) at a limit of work that is days of play.
    ///
    /// # Errors
    /// If the setup does not suit the variant.
    pub fn new(variant: &Variant, mut setup: Setup) -> Result<Self, SetupError> {
        setup.check(variant)?;
        setup.is_bounded = true;
        // A replay holds only a drawing of the board, so that is what must be played on.
        setup.board =
            setup.board.and_then(|board| variant.parse_board(&board.art().join("\n")).ok());
        let game = Game::with_setup(variant, &setup)?;
        let assisted = setup.board.is_some() || !setup.queue.is_empty();
        let standing = Standing { assisted, ..Standing::of(&game) };
        Ok(Self::from_parts(
            Head::new(variant, &setup),
            setup,
            game.clone(),
            game,
            Vec::new(),
            standing,
        ))
    }

    /// Plays on from any position, for practice. Its replay would not hold, and must not be kept.
    pub(crate) fn of_game(game: Game) -> Self {
        Self::unrecorded(Head::new(game.variant(), &Setup::default()), game)
    }

    /// The same for another position of this variant, without writing out its rules again.
    pub(crate) fn moved_to(&self, game: Game) -> Self {
        Self::unrecorded(self.head.clone(), game)
    }

    fn unrecorded(head: Head, game: Game) -> Self {
        let standing = Standing { assisted: true, ..Standing::of(&game) };
        Self::from_parts(head, Setup::default(), game.clone(), game, Vec::new(), standing)
    }

    /// Takes up a save, with every key released.
    pub(crate) fn resume(save: Replay) -> Result<Self, Report> {
        let (first, setup) = save.begin()?;
        let game = save.play_from(first.clone(), |game, input| game.apply_watching(input, drop))?;
        let mut session =
            Self::from_parts(save.head, setup, first, game, save.moves, save.standing);
        session.release_keys();
        Ok(session)
    }

    fn from_parts(
        head: Head,
        setup: Setup,
        first: Game,
        game: Game,
        moves: Vec<Move>,
        at: Standing,
    ) -> Self {
        let Standing { assisted, check_mark, .. } = at;
        let unchanged = moves.len();
        Self { head, setup, first, game, moves, assisted, check_mark, unchanged, stepped: at }
    }

    fn release_keys(&mut self) {
        for key in self.keys_down() {
            // Only a game that is over refuses, and it has no use for keys.
            let _ = self.apply(Move::Release(key));
        }
    }

    /// The keys that were pressed and not released.
    pub(crate) fn keys_down(&self) -> Vec<Key> {
        let is_down = |&key: &Key| {
            let (press, release) = (Move::Press(key), Move::Release(key));
            self.moves.iter().rfind(|&&input| input == press || input == release) == Some(&press)
        };
        Key::ALL.into_iter().filter(is_down).collect()
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game before its first move.
    pub(crate) fn first(&self) -> &Game {
        &self.first
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The moves so far, with waits that follow one another joined.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a move, as [`Game::apply`] does, and records it.
    ///
    /// # Errors
    /// Why the move cannot be made. Nothing is then recorded.
    pub fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.apply_watching(input, |event| events.push(event)).map(|()| events)
    }

    /// The same, with each event shown to `watch` as it happens.
    pub(crate) fn apply_watching(
        &mut self,
        input: Move,
        watch: impl FnMut(Event),
    ) -> Result<(), Refusal> {
        let before = self.game.time();
        self.game.apply_watching(input, watch)?;
        match input {
            // The game may have ended before the wait did.
            Move::Wait(_) => self.record_wait(self.game.time() - before),
            _ => self.moves.push(input),
        }
        self.check_mark |= self.head.attempt().is_some_and(|it| it.has_check_mark(self.progress()));
        Ok(())
    }

    fn progress(&self) -> Progress {
        Progress { score: self.game.score(), assisted: self.assisted, check_mark: self.check_mark }
    }

    /// Joins a wait to the one before it, since two waits play the same as their sum.
    fn record_wait(&mut self, time: Duration) {
        match self.moves.last().copied().and_then(wait_of) {
            Some(earlier) if earlier + time <= Move::MAX_WAIT => {
                let last = self.moves.len() - 1;
                self.moves[last] = Move::Wait(earlier + time);
                self.unchanged = self.unchanged.min(last);
            }
            _ => self.moves.push(Move::Wait(time)),
        }
    }

    /// Whether placements may be taken back in this game. Where shapes can be lifted, that does it.
    pub(crate) fn allows_undo(&self) -> bool {
        self.game.variant().mode() == Mode::Placement
            && !self.game.variant().traits().can_lift
            && self.head.attempt().is_none_or(|attempt| attempt.allows(Help::Undo))
    }

    /// Whether there is a placement that may be taken back.
    pub(crate) fn can_undo(&self) -> bool {
        self.allows_undo() && self.game.turns() > 0
    }

    /// Takes back the last placement, which marks the game as assisted. Says whether it did.
    pub(crate) fn undo(&mut self) -> bool {
        let last = self.moves.iter().rposition(|input| matches!(input, Move::Place { .. }));
        let Some(kept) = last.filter(|_| self.allows_undo()) else { return false };
        self.moves.truncate(kept);
        self.unchanged = self.unchanged.min(kept);
        self.game = self.first.after(&self.moves).expect("the same moves give the same game");
        self.assisted = true;
        true
    }

    /// Notes that the player had help. It changes nothing once the game is over, and a check mark
    /// that is already earned stays.
    pub(crate) fn mark_assisted(&mut self) {
        self.assisted |= !self.game.is_over();
    }

    /// Notes help that came before the moves since the last step, so that they earn nothing.
    pub(crate) fn mark_assisted_since_last_step(&mut self) {
        (self.assisted, self.check_mark) = (true, self.stepped.check_mark);
    }

    /// Whether the player had help.
    pub(crate) fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// The day's challenge, if this is a daily game.
    pub(crate) fn challenge(&self) -> Option<Challenge> {
        let daily = self.head.daily()?;
        Some(Challenge { date: daily.date, seed: self.head.seed, target: daily.target })
    }

    /// Whether this is a daily game that was started on some other date.
    pub(crate) fn is_late(&self) -> bool {
        self.head.attempt().is_some_and(Attempt::is_late)
    }

    /// Whether this is a daily game at or past its target, with or without help.
    pub(crate) fn has_reached_target(&self) -> bool {
        self.head.attempt().is_some_and(|attempt| attempt.has_reached_target(self.progress()))
    }

    pub(crate) fn standing(&self) -> Standing {
        Standing {
            assisted: self.assisted,
            check_mark: self.check_mark,
            ..Standing::of(&self.game)
        }
    }

    /// The game so far, with its present standing as the result.
    pub fn replay(&self) -> Replay {
        Replay {
            source: "the replay".to_owned(),
            head: self.head.clone(),
            moves: self.moves.clone(),
            standing: self.standing(),
            closed: false,
        }
        .closed()
    }

    /// Whether `save` is this game as the last step left it.
    pub(crate) fn matches_save(&self, save: &Replay) -> bool {
        save.standing == self.stepped && save.moves.starts_with(&self.moves[..self.unchanged])
    }

    /// Whether anything at all has happened since the last step.
    pub(crate) fn has_changed(&self) -> bool {
        self.unchanged < self.moves.len() || self.standing() != self.stepped
    }

    /// Whether enough has happened since the last step that a crash must not lose it.
    pub(crate) fn is_step_due(&self) -> bool {
        let now = self.standing();
        let timeless = |standing| Standing { time_ms: 0, ..standing };
        let is_stale = now.time_ms.abs_diff(self.stepped.time_ms) >= SAVE_EVERY_MS;
        let game = &self.game;
        let acted = || self.moves[self.unchanged..].iter().any(|&input| wait_of(input).is_none());
        match game.variant().mode() {
            Mode::Placement if acted() || timeless(now) != timeless(self.stepped) => true,
            Mode::Placement => game.next_timer().is_some() && is_stale,
            // A soft drop scores with every row, which is too often to write.
            Mode::Falling => {
                let rest = |standing| Standing { score: 0, ..timeless(standing) };
                is_stale || rest(now) != rest(self.stepped)
            }
        }
    }

    /// The line that brings a save up to date from the last step.
    pub(crate) fn step(&mut self) -> String {
        let line =
            text::step(self.unchanged, &self.moves[self.unchanged..], self.standing(), false);
        (self.unchanged, self.stepped) = (self.moves.len(), self.standing());
        line
    }

    /// The whole save, which later steps can be appended to.
    pub(crate) fn save(&mut self) -> String {
        (self.unchanged, self.stepped) = (self.moves.len(), self.standing());
        Replay { head: self.head.clone(), closed: false, ..self.replay() }.to_text()
    }
}
