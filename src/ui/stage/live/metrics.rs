//! Measures of how a game is being played, which no rule reads.

use std::time::Duration;

use crate::bot;
use crate::game::{Event, Game};
use crate::replay::{Session, Splits};
use crate::store::Measures;
use crate::ui::stage::has_reached;
use crate::ui::text::Text;
use crate::variant::Mode;

/// A piece that took more presses than the fewest that reach its place.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub made: u32,
    pub fewest: u32,
}

pub(crate) struct Metrics {
    /// The game as its falling piece entered.
    entered: Option<Game>,
    pub faults: Vec<Fault>,
    /// The turn on which the score first reached the target.
    target_turn: Option<u64>,
    target: Option<i64>,
    /// The game's time when it last completed a group.
    pub latest_clear: Duration,
    pub splits: Splits,
}

impl Metrics {
    pub fn new(game: &Game, target: Option<i64>) -> Metrics {
        Metrics {
            entered: game.falling().map(|_| game.clone()),
            faults: Vec::new(),
            target_turn: None,
            target,
            latest_clear: Duration::ZERO,
            splits: Splits::new(game),
        }
    }

    /// The metrics of the moves that a session has had so far.
    pub fn of_session(session: &Session, target: Option<i64>) -> Metrics {
        let mut game = session.first().clone();
        let mut metrics = Metrics::new(&game, target);
        for &input in session.moves() {
            let mut has_entered = false;
            _ = game.apply_watching(input, |event| has_entered |= metrics.count(&event));
            metrics.end_move(&game, has_entered);
        }
        metrics
    }

    pub fn observe(&mut self, game: &Game, events: &[Event]) {
        let mut has_entered = false;
        events.iter().for_each(|event| has_entered |= self.count(event));
        self.end_move(game, has_entered);
    }

    /// Counts one event, and says whether it brought a new piece.
    fn count(&mut self, event: &Event) -> bool {
        self.splits.hear(event);
        if let Event::Turn(turn) = event {
            if turn.groups > 0 {
                self.latest_clear = turn.time;
            }
            let fewest = self.entered.take().and_then(|entered| {
                bot::falling::finesse(&entered, bot::falling::Target::of(turn))
            });
            let fault = fewest.map(|fewest| Fault { made: turn.effort.steering, fewest });
            self.faults.extend(fault.filter(|it| it.made > it.fewest));
        }
        matches!(event, Event::Dealt | Event::Held)
    }

    fn end_move(&mut self, game: &Game, has_entered: bool) {
        self.splits.read(game);
        if has_entered {
            self.entered = game.falling().map(|_| game.clone());
        }
        if has_reached(game, self.target) {
            self.target_turn.get_or_insert(game.turns());
        }
    }

    /// What goes on record with `game`. Only a daily or a falling game has any.
    pub fn measures(&self, game: &Game) -> Option<Measures> {
        let faults = (game.variant().mode() == Mode::Falling).then_some(self.faults.len() as u64);
        let measures = Measures { to_target: self.target_turn, faults };
        (faults.is_some() || self.target.is_some()).then_some(measures)
    }

    /// The [`pace_figures`] of the game that has been measured.
    pub fn figures(&self, game: &Game, text: &Text) -> [(String, String); 3] {
        pace_figures(game, self.faults.len(), text)
    }
}

/// Names and values about the speed and finesse of a falling game that has had so many `faults`.
pub(crate) fn pace_figures(game: &Game, faults: usize, text: &Text) -> [(String, String); 3] {
    let turns = game.turns() as f64;
    let ratio =
        |above: f64, below: f64| format!("{:.2}", if below > 0.0 { above / below } else { 0.0 });
    [
        (text.tr("figure.pps"), ratio(turns, game.time().as_secs_f64())),
        (text.tr("figure.kpp"), ratio(game.stats().keys as f64, turns)),
        (text.tr("figure.faults"), faults.to_string()),
    ]
}
