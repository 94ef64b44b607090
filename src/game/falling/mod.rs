//! Falling mode: one piece at a time enters, is steered while gravity pulls it, and locks.

mod active;
mod checkpoint;
mod controls;
pub(crate) mod piece;
mod queries;

use std::time::Duration;

use active::Active;
pub(crate) use checkpoint::{Checkpoint, Queue};
use controls::{Controls, NOMINAL_GRAVITY};
use piece::{Motion, Pose, rotation, sideways};

use super::round::Round;
use super::{Ending, Event, Handling};
use crate::grid::Point;
use crate::variant::Piece;
use crate::variant::rules::{Delay, Fact, Key, Moment, Timing};

/// All that a falling game has besides its [`Round`].
#[derive(Clone)]
pub(super) struct Well {
    phase: Phase,
    controls: Controls,
    held: Option<Piece>,
    /// Whether the piece in play has been through the hold.
    has_held: bool,
    /// The piece that last entered, or tried to.
    latest: Option<Piece>,
}

#[derive(Clone)]
enum Phase {
    Falling(Active),
    /// Between pieces, until the given time.
    Waiting(Duration),
}

impl Well {
    pub fn new(round: &mut Round, handling: Handling) -> Self {
        let (phase, controls) = (Phase::Waiting(Duration::ZERO), Controls::new(handling));
        let mut well = Self { phase, controls, held: None, has_held: false, latest: None };
        well.next_piece(round);
        well
    }

    /// The piece in play as it was dealt, and its pose.
    pub fn active(&self) -> Option<(Piece, Pose)> {
        match &self.phase {
            Phase::Falling(active) => Some((active.dealt, active.pose)),
            Phase::Waiting(_) => None,
        }
    }

    /// When the next piece enters, between pieces.
    pub fn enter_at(&self) -> Option<Duration> {
        match self.phase {
            Phase::Waiting(until) => Some(until),
            Phase::Falling(_) => None,
        }
    }

    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// Fills or empties the hold, and says whether the piece in play may go there.
    pub fn set_hold(&mut self, held: Option<Piece>, is_open: bool) {
        (self.held, self.has_held) = (held, !is_open);
    }

    pub fn latest(&self) -> Option<usize> {
        self.latest.map(|piece| piece.shape)
    }

    pub fn can_hold(&self, round: &Round) -> bool {
        let rules = round.variant.rules();
        rules.supply.hold
            && !self.has_held
            && (self.held.is_some() || round.dealer.remaining(rules) != Some(0))
    }

    pub fn tap(&mut self, round: &mut Round, key: Key) {
        round.stats.keys += 1;
        if let Phase::Falling(active) = &mut self.phase {
            let steers = sideways(key).is_some() || rotation(key).is_some();
            active.effort.steering += u32::from(steers) + u32::from(key == Key::Half);
        }
        self.act(round, key);
        self.settle(round);
    }

    pub fn press(&mut self, round: &mut Round, key: Key) {
        if self.controls.is_down(key) {
            return;
        }
        self.controls.press(round, key);
        if key != Key::HardDrop || !self.controls.is_guarding(round) {
            self.tap(round, key);
        }
    }

    pub fn charge(&mut self, round: &Round, held_ms: u16) {
        self.controls.charge(round, held_ms);
    }

    pub fn release(&mut self, round: &mut Round, key: Key) {
        self.controls.release(round, key);
    }

    fn act(&mut self, round: &mut Round, key: Key) {
        let can_hold = self.can_hold(round);
        let (Phase::Falling(active), None) = (&mut self.phase, round.ending) else { return };
        if let Some(step) = sideways(key) {
            if active.shift(round, step) {
                round.events.push(Event::Shifted);
            }
        } else if let Some(rotation) = rotation(key) {
            if active.turn(round, rotation) {
                round.events.push(Event::Turned);
                self.controls.cut(round, key);
            }
        } else if key == Key::Hold && can_hold {
            let (dealt, steering) = (active.dealt, active.effort.steering);
            self.controls.end_piece(round);
            self.hold(round, dealt);
            if let Phase::Falling(other) = &mut self.phase {
                other.effort.steering = steering;
            }
        } else if key == Key::HardDrop && round.variant.rules().falling.hard_drop {
            active.effort.hard_rows = active.fall(round, u32::MAX);
            self.controls.cut(round, key);
            self.lock(round);
        } else if key == Key::Down || key == Key::Floor && round.variant.rules().falling.floor_drop
        {
            active.effort.soft_rows +=
                active.fall(round, if key == Key::Down { 1 } else { u32::MAX });
        }
    }

    /// Lifts the piece clear of any garbage that has risen into it.
    pub fn ride_garbage(&mut self, round: &mut Round) {
        if let Phase::Falling(active) = &mut self.phase
            && round.variant.rules().garbage.at_once
            && !active.ride(round)
        {
            self.phase = Phase::Waiting(round.time);
            round.end(Ending::Buried);
        }
    }

    /// Does whatever takes no time: instant gravity, instant soft drop and instant auto-shift.
    pub fn settle(&mut self, round: &mut Round) {
        let is_instant = self.row_time(round) == Some(Duration::ZERO);
        let is_soft = self.is_soft_dropping(round);
        let slide = self.controls.sliding().and_then(sideways);
        let (Phase::Falling(active), None) = (&mut self.phase, round.ending) else { return };
        loop {
            if is_instant {
                active.effort.soft_rows += active.fall(round, u32::MAX) * u32::from(is_soft);
            }
            if !slide.is_some_and(|step| active.shift(round, step)) {
                return;
            }
            round.events.push(Event::Shifted);
        }
    }

    /// Whether the player, rather than instant gravity, is what pulls the piece down.
    fn is_soft_dropping(&self, round: &Round) -> bool {
        self.controls.is_down(Key::Down) && round.gravity() != Some(Duration::ZERO)
    }

    /// The time that a row takes, soft drop included.
    fn row_time(&self, round: &Round) -> Option<Duration> {
        let gravity = round.gravity();
        if self.controls.is_down(Key::Down) {
            Some(self.controls.soft_drop(round, gravity))
        } else {
            gravity
        }
    }

    /// When the piece locks by itself, if it has landed and stays as it is.
    pub fn lock_at(&self, round: &Round) -> Option<Duration> {
        let Phase::Falling(active) = &self.phase else { return None };
        let (falling, is_pulled) =
            (&round.variant.rules().falling, self.controls.is_down(Key::Down));
        if is_pulled && falling.soft_drop_locks {
            return active.no_sooner_than(round.time);
        } else if round.is_weightless && (falling.hard_drop || !is_pulled) {
            return None;
        }
        // An instant soft drop lands a piece but does not hurry its lock. It must still bring one
        // about where nothing else can.
        let row_time = self.row_time(round).filter(|time| !time.is_zero());
        let last_resort = (is_pulled && !falling.hard_drop).then_some(NOMINAL_GRAVITY);
        active.lock_at(row_time.or_else(|| round.gravity()).or(last_resort))
    }

    /// When the piece next falls, locks or enters.
    fn next_step(&self, round: &Round) -> Option<Duration> {
        match &self.phase {
            Phase::Waiting(until) => Some(*until),
            Phase::Falling(active) if active.landed => self.lock_at(round),
            Phase::Falling(active) => {
                self.row_time(round).map(|row_time| active.fell_at + row_time)
            }
        }
    }

    pub fn next_timer(&self, round: &Round) -> Option<Duration> {
        self.next_step(round).into_iter().chain(self.controls.next_repeat()).min()
    }

    /// Runs one timer that is due now. A repeat goes first, so that it can still save a piece.
    pub fn run_timer(&mut self, round: &mut Round) {
        let is_soft = self.is_soft_dropping(round);
        let is_repeat = self.controls.next_repeat().is_some_and(|due| due <= round.time);
        match &mut self.phase {
            _ if is_repeat => {
                self.controls.take_repeat(round).into_iter().for_each(|key| self.act(round, key))
            }
            Phase::Waiting(_) => self.next_piece(round),
            Phase::Falling(active) if active.landed => {
                self.controls.start_guard(round);
                self.lock(round);
            }
            Phase::Falling(active) => {
                active.effort.soft_rows += active.fall(round, 1) * u32::from(is_soft)
            }
        }
        self.settle(round);
    }

    fn lock(&mut self, round: &mut Round) {
        let Phase::Falling(active) = std::mem::replace(&mut self.phase, Phase::Waiting(round.time))
        else {
            return;
        };
        let motion = round.motion(active.dealt.shape);
        let cells: Vec<Point> = motion.cells(active.pose).collect();
        let is_above = cells.iter().all(|cell| cell.y < 0);
        let spin = active.kick.and_then(|kick| motion.spin(active.pose, kick));
        round.play(motion.piece(active.dealt, active.pose), cells, spin, active.effort);
        let links = round.position.tally.get(Fact::Chain) as u32;
        if is_above && !(links > 0 && round.variant.rules().falling.safe_if_clearing) {
            round.end(Ending::LockedAbove);
        }
        self.has_held = false;
        self.controls.end_piece(round);

        let clear = round.delay(|timing| &timing.clear).filter(|_| links > 0);
        let chain = round.delay(|timing| &timing.link).map(|each| each * links);
        let pause: Duration =
            [round.delay(|timing| &timing.entry), clear, chain].into_iter().flatten().sum();
        self.phase = Phase::Waiting(round.time + pause);
        if pause.is_zero() {
            self.next_piece(round);
        }
    }

    fn next_piece(&mut self, round: &mut Round) {
        if round.ending.is_some() {
            return;
        }
        // The last piece of a fixed queue may be the one on hold.
        let Some(piece) = round.deal().or_else(|| self.held.take()) else {
            return round.end(Ending::OutOfShapes);
        };
        round.events.push(Event::Dealt);
        round.pass(Moment::Enter);
        if self.controls.holds_on_entry(round) && self.can_hold(round) {
            self.hold(round, piece);
        } else {
            self.enter(round, piece);
        }
        self.settle(round);
    }

    fn hold(&mut self, round: &mut Round, piece: Piece) {
        self.has_held = true;
        round.events.push(Event::Held);
        if let Some(other) = self.held.replace(piece).or_else(|| round.deal()) {
            self.enter(round, other);
        }
    }

    fn enter(&mut self, round: &mut Round, piece: Piece) {
        self.latest = Some(piece);
        let turn = self.controls.entry_turn(round);
        match round.motion(piece.shape).enter(piece.orientation, turn) {
            Some(pose) if round.ending.is_none() => {
                self.phase = Phase::Falling(Active::new(round, piece, pose))
            }
            _ => {
                self.phase = Phase::Waiting(round.time);
                round.end(Ending::Blocked);
            }
        }
    }
}

/// What only falling mode asks of the shared loop.
impl Round {
    pub(super) fn motion(&self, shape: usize) -> Motion<'_> {
        Motion::new(self.variant.rules(), &self.position.board, shape)
    }

    /// The present length of one of the rules' delays, if they have it.
    fn delay(&self, pick: impl FnOnce(&Timing) -> &Option<Delay>) -> Option<Duration> {
        let rules = self.variant.rules();
        pick(&rules.falling.timing).as_ref().map(|delay| delay.eval(self.position.values(rules)))
    }

    /// The time that gravity now takes a row; zero is instant, and `None` no gravity.
    pub(super) fn gravity(&self) -> Option<Duration> {
        self.delay(|timing| &timing.gravity).filter(|_| !self.is_weightless)
    }
}
