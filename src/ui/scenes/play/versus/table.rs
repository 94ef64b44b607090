//! One match that two seats play at once.
//!
//! A seat takes its game for its own. A [`Side`] gives it that view of a match, in which either
//! side's move or wait may change both games.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::bot::opponent::{self, Mind, Opponent};
use crate::document::Report;
use crate::game::{Event, Game, Move, Refusal};
use crate::ui::app::App;
use crate::ui::stage::live::{LiveGame, Playable};
use crate::versus::{Match, MatchRefusal};

/// How long an opponent may think in one frame.
const THINKING_TIME: Duration = Duration::from_millis(4);

/// A program that the player named on the command line, to play against.
#[derive(Clone)]
pub(crate) struct Outsider {
    name: String,
    mind: Rc<dyn Fn() -> Box<dyn Mind>>,
    /// The level whose pace it keeps.
    pub(super) pace: usize,
}

impl Outsider {
    /// `mind` is called for each round.
    pub fn new(name: String, mind: impl Fn() -> Box<dyn Mind> + 'static) -> Outsider {
        Outsider { name, mind: Rc::new(mind), pace: 1 }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

pub(super) struct Table {
    pub played: Match,
    /// It plays side 1.
    pub outsider: Option<Outsider>,
    opponents: [Option<Opponent>; 2],
    /// The events that each side's seat has yet to be told of.
    untold: [Vec<Event>; 2],
}

impl Table {
    pub fn new(played: Match, outsider: Option<Outsider>) -> Rc<RefCell<Table>> {
        let (opponents, untold) = Default::default();
        Rc::new(RefCell::new(Table { played, outsider, opponents, untold }))
    }

    /// Makes the opponent, if there is one, for the present round.
    pub fn seat_opponent(&mut self) -> Result<(), Report> {
        let game = self.played.game(1);
        let opponent = match (&self.outsider, self.played.terms().players[1].level) {
            (Some(outsider), _) => Opponent::with_mind(outsider.pace, (outsider.mind)())?,
            (None, Some(level)) => {
                Opponent::new(level, game.variant(), self.played.session(1).setup().seed)?
            }
            (None, None) => return Ok(()),
        };
        self.opponents[1] = Some(opponent);
        Ok(())
    }

    /// Gives the opponent its share of a frame.
    pub fn think(&mut self, app: &App) {
        if let Some(opponent) = &mut self.opponents[1] {
            let until = app.host.instant() + THINKING_TIME;
            while opponent.think(self.played.game(1)) && app.host.instant() < until {}
        }
    }

    fn apply(&mut self, side: usize, input: Move) -> Result<(), MatchRefusal> {
        let watch = &mut |side: usize, _, _: &Game, events: &[Event]| {
            self.untold[side].extend_from_slice(events);
        };
        match input {
            Move::Wait(time) => opponent::run(&mut self.played, &mut self.opponents, time, watch),
            _ => self.played.apply(side, input, watch)?,
        }
        Ok(())
    }
}

pub(super) struct Side {
    table: Rc<RefCell<Table>>,
    index: usize,
    /// A copy of its game as of its latest move. A wait of no time brings it up to date.
    game: Game,
}

impl Side {
    /// Both sides of the present round, on one clock.
    pub fn both(table: &Rc<RefCell<Table>>) -> [LiveGame<Side>; 2] {
        let [left, mut right] = [0, 1].map(|index| {
            let game = table.borrow().played.game(index).clone();
            LiveGame::new(Side { table: table.clone(), index, game }, None)
        });
        right.share_clock(&left);
        [left, right]
    }
}

impl Playable for Side {
    fn game(&self) -> &Game {
        &self.game
    }

    fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal> {
        let mut table = self.table.borrow_mut();
        table.apply(self.index, input).map_err(|refusal| match refusal {
            MatchRefusal::Game(refusal) => refusal,
            _ => Refusal::NotAllowed,
        })?;
        self.game = table.played.game(self.index).clone();
        Ok(std::mem::take(&mut table.untold[self.index]))
    }
}
