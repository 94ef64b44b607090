//! A game in real time: with its clock, its stage and its metrics. A player's or a bot's every move
//! goes through [`LiveGame::apply`].

mod metrics;
mod steering;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

pub(crate) use self::metrics::{Fault, Metrics, pace_figures};
pub(crate) use self::steering::{HeldKey, Source, Steering};
use crate::game::{Event, Game, Move, Refusal};
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::stage::Stage;
use crate::variant::Mode;

/// The most game time that one slow frame lets pass, so that it locks no pieces unseen.
const LONGEST_FALLING_STEP: Duration = Duration::from_millis(250);
/// The most that a long absence adds to the time of a placement game.
const LONGEST_PLACEMENT_STEP: Duration = Duration::from_secs(60);

/// What takes moves: a session, which records them, a side of a match, or a bare game, which can run
/// for ever.
pub(crate) trait Playable {
    fn game(&self) -> &Game;
    fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal>;

    /// The session, if that is what this is.
    fn as_session(&self) -> Option<&Session> {
        None
    }
}

impl Playable for Game {
    fn game(&self) -> &Game {
        self
    }

    fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal> {
        Game::apply(self, input)
    }
}

impl Playable for Session {
    fn game(&self) -> &Game {
        Session::game(self)
    }

    fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal> {
        Session::apply(self, input)
    }

    fn as_session(&self) -> Option<&Session> {
        Some(self)
    }
}

/// Code that only makes moves takes a plain `&mut LiveGame`, which any kind coerces to.
pub(crate) struct LiveGame<G: ?Sized = dyn Playable> {
    stage: Stage,
    metrics: Metrics,
    /// What the game has reported since the last [`LiveGame::take_events`].
    events: Vec<Event>,
    /// The moment that the game's time has been brought up to; `None` while it is stopped.
    clock: Rc<Cell<Option<Instant>>>,
    game: G,
}

impl LiveGame<Session> {
    /// Takes up a session, which may already have moves.
    pub fn of_session(session: Session, target: Option<i64>) -> LiveGame<Session> {
        let mut live = LiveGame::new(session, target);
        live.metrics = Metrics::of_session(&live.game, target);
        live
    }

    pub fn session(&self) -> &Session {
        &self.game
    }

    /// The session, to save or to mark as assisted. A move made on it would not be shown.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.game
    }

    /// Takes back the latest move, and says whether the game allows that.
    pub fn undo(&mut self) -> bool {
        let undone = self.game.undo();
        if undone {
            self.stage.reset(self.game.game());
            self.metrics = Metrics::of_session(&self.game, self.stage.target());
        }
        undone
    }
}

impl<G: Playable> LiveGame<G> {
    /// `target` is a score to aim for.
    pub fn new(game: G, target: Option<i64>) -> LiveGame<G> {
        let (stage, metrics) = (Stage::new(game.game(), target), Metrics::new(game.game(), target));
        LiveGame { game, stage, metrics, events: Vec::new(), clock: Rc::default() }
    }
}

impl<G: Playable + ?Sized> LiveGame<G> {
    pub fn as_session(&self) -> Option<&Session> {
        self.game.as_session()
    }

    pub fn game(&self) -> &Game {
        self.game.game()
    }

    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// What the game has reported since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The stage and the game, to draw the one on the other.
    pub fn stage_and_game(&mut self) -> (&mut Stage, &Game) {
        (&mut self.stage, self.game.game())
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Makes a move, and says whether the game took it.
    pub fn apply(&mut self, input: Move, app: &App) -> bool {
        let Ok(events) = self.game.apply(input) else { return false };
        self.stage.observe(self.game.game(), &events, app);
        self.metrics.observe(self.game.game(), &events);
        self.events.extend(events);
        true
    }

    /// Brings the game's time up to `now`, starting the clock if it was stopped.
    pub fn advance(&mut self, now: Instant, app: &App) {
        let clock = self.clock.get().unwrap_or(now);
        // Whole milliseconds keep replays short; the rest stays on the clock for next time.
        let passed = Duration::from_millis(now.saturating_duration_since(clock).as_millis() as u64);
        self.clock.set(Some(clock + passed));
        let longest = match self.game().variant().mode() {
            Mode::Falling => LONGEST_FALLING_STEP,
            Mode::Placement => LONGEST_PLACEMENT_STEP,
        };
        if !passed.is_zero() {
            self.apply(Move::Wait(passed.min(longest)), app);
        }
    }

    /// Puts this game on the clock of another, where a wait in either passes in both.
    pub fn share_clock(&mut self, other: &LiveGame<G>) {
        self.clock = other.clock.clone();
    }

    pub fn stop_clock(&mut self) {
        self.clock.set(None);
    }

    /// How long the running clock has gone without a frame.
    pub fn clock_lag(&self, now: Instant) -> Duration {
        self.clock.get().map_or(Duration::ZERO, |clock| now.saturating_duration_since(clock))
    }
}
