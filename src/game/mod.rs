//! A game in progress: a pure state machine. A [`Move`] goes in; events or a named refusal come out.
//!
//! [`kernel`] is one turn: put, clear, count, score. [`round`] is the loop around it, which both modes
//! share. [`placement`] and [`falling`] differ only in how a shape gets to its cells, and each has
//! the queries of its mode.

mod budget;
mod clearing;
mod collapse;
pub(crate) mod dates;
mod dealer;
mod event;
pub(crate) mod falling;
pub(crate) mod fuses;
mod gauges;
mod goal;
mod hits;
mod incoming;
pub(crate) mod kernel;
mod look_ahead;
mod matching;
mod moves;
pub(crate) mod nearness;
pub(crate) mod placement;
pub(crate) mod random;
mod round;
mod setup;
mod spawner;
mod spite;
mod staged;
mod tally;

use std::time::Duration;

use budget::Budget;
pub use clearing::Clear;
pub(crate) use clearing::{Chain, MAX_MATCHING_LINKS, would_complete};
pub(crate) use dealer::{Dealer, example, odds, painted, typical_pieces};
pub use event::{Ending, Event, Refusal, Spin, Turn};
use falling::Well;
pub use gauges::GaugeReading;
pub use goal::GoalStatus;
pub use moves::{Move, ParseMoveError};
use placement::Tray;
use round::Round;
pub(crate) use round::Stats;
pub(crate) use setup::Edition;
pub use setup::{Handling, Setup, SetupError};
pub(crate) use tally::Tally;

use crate::grid::Board;
use crate::variant::rules::Fact;
use crate::variant::{Mode, Piece, Variant};

/// One game of a variant. The same variant, setup and moves always give the same game.
///
/// ```
/// use gridlark::{Event, Game, Key, Library, Move};
///
/// let mut game = Game::new(&Library::shipped().load("classic")?, 7);
/// let events = game.apply(Move::Tap(Key::HardDrop))?;
/// let Event::Turn(turn) = &events[0] else { panic!("a hard drop locks the piece") };
/// assert_eq!((turn.cells.len(), turn.points), (4, game.score()));
///
/// // Time passes only when it is told to.
/// let later = game.after(&Move::parse_list("wait:600000")?)?;
/// assert!(later.is_over() && !game.is_over());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    round: Round,
    play: Play,
}

/// Is offered the events so far after each timer, and may take them.
type Flush<'a> = &'a mut dyn FnMut(&mut Vec<Event>);

#[derive(Clone)]
enum Play {
    Placement(Tray),
    Falling(Box<Well>),
}

impl Game {
    /// Starts a game from a seed, with every option at its default.
    pub fn new(variant: &Variant, seed: u64) -> Self {
        Self::start(variant, &Setup::new(seed))
    }

    /// Starts a game with its own board, queue, options or handling.
    ///
    /// # Errors
    /// If the setup does not suit the variant.
    pub fn with_setup(variant: &Variant, setup: &Setup) -> Result<Self, SetupError> {
        setup.check(variant).map(|()| Self::start(variant, setup))
    }

    fn start(variant: &Variant, setup: &Setup) -> Self {
        let mut round = Round::new(variant, setup);
        let play = match variant.mode() {
            Mode::Placement => Play::Placement(Tray::new(&mut round)),
            Mode::Falling => Play::Falling(Well::new(&mut round, setup.handling).into()),
        };
        round.events.clear();
        Self { round, play }
    }

    /// Makes a move and says what came of it. A falling move that is blocked, or that the rules
    /// lack, does nothing.
    ///
    /// # Errors
    /// Why the move cannot be made. The game is then unchanged.
    pub fn apply(&mut self, input: Move) -> Result<Vec<Event>, Refusal> {
        self.make(input, &mut |_| {})?;
        Ok(std::mem::take(&mut self.round.events))
    }

    /// Like [`Self::apply`], but shows `watch` the events as they happen, so that a wait of many
    /// turns holds none of them.
    pub(crate) fn apply_watching(
        &mut self,
        input: Move,
        mut watch: impl FnMut(Event),
    ) -> Result<(), Refusal> {
        let mut flush = |events: &mut Vec<Event>| events.drain(..).for_each(&mut watch);
        self.make(input, &mut flush)?;
        flush(&mut self.round.events);
        Ok(())
    }

    fn make(&mut self, input: Move, flush: Flush<'_>) -> Result<(), Refusal> {
        if let Some(ending) = self.round.ending {
            return Err(Refusal::Over(ending));
        }
        if let (Move::Tap(_), Some(delay)) = (input, self.entry_delay()) {
            self.wait(delay, flush);
        }
        let round = &mut self.round;
        match (input, &mut self.play) {
            (Move::Wait(time), _) if time > Move::MAX_WAIT => return Err(Refusal::WaitTooLong),
            (Move::Wait(time), _) => self.wait(time, flush),
            (Move::Attack(size), _) => round.receive(size)?,
            (Move::Place { slot, at }, Play::Placement(tray)) => tray.place(round, slot, at)?,
            (Move::Slot { slot, key }, Play::Placement(tray)) => tray.act(round, slot, key)?,
            (Move::Flip { slot }, Play::Placement(tray)) => tray.flip(round, slot)?,
            (Move::Lift { slot }, Play::Placement(tray)) => tray.lift(round, slot)?,
            (Move::Tap(key), Play::Falling(well)) => well.tap(round, key),
            (Move::Press(key), Play::Falling(well)) => well.press(round, key),
            (Move::Release(key), Play::Falling(well)) => well.release(round, key),
            (Move::Charge(millis), Play::Falling(well)) => well.charge(round, millis),
            _ => return Err(Refusal::WrongMode(round.variant.mode())),
        }
        if !matches!(input, Move::Wait(_)) {
            self.round.spend(Budget::input);
            self.round.check_budget();
        }
        // Whatever the move made due happens now, so that a wait of no time changes nothing.
        self.wait(Duration::ZERO, flush);
        Ok(())
    }

    /// A refusal in words, which are the variant's own if its rules forbid a place.
    pub fn explain(&self, refusal: Refusal) -> String {
        let bans = &self.variant().rules().bans;
        match refusal {
            Refusal::Forbidden(ban) if ban < bans.len() => bans[ban].reason.clone(),
            _ => refusal.to_string(),
        }
    }

    /// The game as `moves` would leave it. This one is unchanged.
    ///
    /// # Errors
    /// Why the first move that cannot be made is refused.
    pub fn after(&self, moves: &[Move]) -> Result<Self, Refusal> {
        let mut game = self.clone();
        for &input in moves {
            game.apply_watching(input, drop)?;
        }
        Ok(game)
    }

    /// Jumps from one timer to the next, so that how time is sliced cannot matter.
    fn wait(&mut self, time: Duration, flush: Flush<'_>) {
        let until = self.round.time + time;
        while let Some(due) = self.next_timer().filter(|&due| due <= until) {
            self.round.time = due;
            match (self.round.run_timer(), &mut self.play) {
                (false, Play::Falling(well)) => well.run_timer(&mut self.round),
                // A tick may have raised garbage or changed gravity.
                (true, Play::Falling(well)) => {
                    well.ride_garbage(&mut self.round);
                    well.settle(&mut self.round);
                }
                (true, Play::Placement(tray)) if self.round.variant.traits().ticks_take_room => {
                    tray.end_if_stuck(&mut self.round)
                }
                (_, Play::Placement(_)) => {}
            }
            self.round.spend(Budget::timer);
            self.round.check_budget();
            flush(&mut self.round.events);
        }
        if !self.is_over() {
            self.round.time = until;
        }
    }

    /// The game time at which something next happens by itself.
    pub(crate) fn next_timer(&self) -> Option<Duration> {
        let well = self.well().and_then(|well| well.next_timer(&self.round));
        let due = self.round.next_timer().into_iter().chain(well).min();
        due.filter(|_| !self.is_over()).map(|due| due.max(self.round.time))
    }

    /// The rules being played.
    pub fn variant(&self) -> &Variant {
        &self.round.variant
    }

    /// The board, without the falling piece.
    pub fn board(&self) -> &Board {
        &self.round.position.board
    }

    /// The points so far.
    pub fn score(&self) -> i64 {
        self.round.position.tally.score()
    }

    /// How many shapes have been placed or locked.
    pub fn turns(&self) -> u64 {
        self.tally().get(Fact::Turns) as u64
    }

    /// The game time that has passed.
    pub fn time(&self) -> Duration {
        self.round.time
    }

    /// Why the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.round.ending
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.round.ending.is_some()
    }

    /// One of the variant's counters or options, or a fact such as `cleared`, as formulas last read
    /// it: after a turn, a deal or a tick. `None` if there is no such name.
    pub fn counter(&self, name: &str) -> Option<i64> {
        self.round.position.tally.named(self.variant().rules(), name)
    }

    /// The pieces that the player can see coming, the next first.
    pub fn previews(&self) -> impl Iterator<Item = Piece> + '_ {
        self.round.dealer.coming().take(self.variant().rules().supply.previews)
    }

    /// The piece on hold.
    pub fn held(&self) -> Option<Piece> {
        match &self.play {
            Play::Placement(tray) => tray.held(self.variant().rules()),
            Play::Falling(well) => well.held(),
        }
    }

    /// How many rows or blocks an opponent has attacked with that have yet to arrive.
    pub fn owed(&self) -> u32 {
        self.round.incoming.total()
    }

    /// What is left of each of those attacks, the oldest first.
    pub(crate) fn owed_attacks(&self) -> impl Iterator<Item = u32> + '_ {
        self.round.incoming.attacks()
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.round.stats
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.round.position.tally
    }

    /// The tally with `time` as it is now, and not as it was when formulas last ran.
    fn tally_now(&self) -> Tally {
        let mut tally = self.tally().clone();
        tally.set_time(self.time());
        tally
    }

    /// The shapes that ended the game by fitting nowhere, or by being blocked at the top.
    pub(crate) fn fatal_shapes(&self) -> Vec<usize> {
        match (self.ending_without_lifts(), &self.play) {
            (Some(Ending::NoRoom), _) => {
                self.tray().iter().flatten().map(|piece| piece.shape).collect()
            }
            (Some(Ending::Blocked | Ending::LockedAbove), Play::Falling(well)) => {
                well.latest().into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} with {} points at {:?}{:?}",
            self.variant().name(),
            self.score(),
            self.time(),
            self.board()
        )
    }
}
