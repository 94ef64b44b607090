//! Placement mode: shapes wait in a tray, and go anywhere they fit.

mod places;
mod promise;
mod queries;
mod referee;
mod trial;
mod turning;

pub(super) use places::fits_somewhere;
pub(crate) use places::{placed, placements, places, played};
use promise::Promise;
use referee::Referee;
pub(crate) use trial::Trial;
pub(crate) use turning::{Twist, choices};

use super::budget::Budget;
use super::event::Effort;
use super::kernel::Position;
use super::round::Round;
use super::{Ending, Event, Refusal};
use crate::grid::{Cell, Point};
use crate::variant::Piece;
use crate::variant::rules::{Fact, Key, Moment, Refill, Rules};

/// A placed shape that can be lifted off again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lying {
    /// The slot that it came from, and goes back to.
    pub slot: usize,
    pub piece: Piece,
    /// The top left of its box.
    pub at: Point,
    points: i64,
}

impl Lying {
    /// The cells that it covers, in reading order.
    pub fn cells(self, rules: &Rules) -> Vec<Point> {
        rules.pattern(self.piece).cells_at(self.at)
    }
}

/// All that a placement game has besides its [`Round`].
#[derive(Clone)]
pub(super) struct Tray {
    /// The dealt slots, then one more for the hold if the rules have one.
    slots: Vec<Option<Piece>>,
    /// In the order of placing; none unless the rules allow lifting.
    lying: Vec<Lying>,
    promise: Option<Promise>,
}

impl Tray {
    pub fn new(round: &mut Round) -> Self {
        let supply = &round.variant.rules().supply;
        let promise = supply.placeable.then(|| Promise::new(round.seed));
        let slots = vec![None; supply.tray + usize::from(supply.hold)];
        let mut tray = Self { slots, lying: Vec::new(), promise };
        tray.carry_on(round);
        tray
    }

    /// Keeps the promise, if there is one, from another stream.
    pub fn reseed(&mut self, seed: u64) {
        self.promise = self.promise.take().map(|_| Promise::new(seed));
    }

    pub fn drop_promise(&mut self) {
        self.promise = None;
    }

    pub fn slots(&self) -> &[Option<Piece>] {
        &self.slots
    }

    pub fn lying(&self) -> &[Lying] {
        &self.lying
    }

    pub fn held(&self, rules: &Rules) -> Option<Piece> {
        self.slots.get(rules.supply.tray).copied().flatten()
    }

    fn piece(&self, slot: usize) -> Result<Piece, Refusal> {
        self.slots.get(slot).ok_or(Refusal::NoSuchSlot(slot))?.ok_or(Refusal::EmptySlot(slot))
    }

    pub fn place(&mut self, round: &mut Round, slot: usize, at: Point) -> Result<(), Refusal> {
        let piece = self.piece(slot)?;
        let (board, pattern) = (&round.position.board, round.variant.rules().pattern(piece));
        if !(0..=board.width() - pattern.width()).contains(&at.x)
            || !(0..=board.height() - pattern.height()).contains(&at.y)
        {
            return Err(Refusal::Outside);
        }
        let cells = pattern.cells_at(at);
        if let Some(&taken) = cells.iter().find(|&&cell| !board.is_free(cell)) {
            return Err(if board.get(taken) == Cell::Hole {
                Refusal::Outside
            } else {
                Refusal::Taken(taken)
            });
        }
        if let Some(ban) = objection(round.variant.rules(), &round.position, piece, at) {
            return Err(Refusal::Forbidden(ban));
        }
        self.slots[slot] = None;
        let before = round.position.tally.get(Fact::Score);
        round.play(piece, cells, None, Effort::default());
        if round.variant.rules().supply.lift {
            let points = round.position.tally.get(Fact::Score).saturating_sub(before);
            self.lying.push(Lying { slot, piece, at, points });
        }
        self.carry_on(round);
        Ok(())
    }

    /// Turns or holds the shape in `slot`.
    pub fn act(&mut self, round: &mut Round, slot: usize, key: Key) -> Result<(), Refusal> {
        let piece = self.piece(slot)?;
        let rules = round.variant.rules();
        if key == Key::Hold && rules.supply.hold && slot != rules.supply.tray {
            self.slots.swap(slot, rules.supply.tray);
            round.events.push(Event::Held);
            self.carry_on(round);
        } else {
            let turn = turning::turns(rules, piece).find(|&(keys, _)| keys == [key]);
            let (_, turned) = turn.filter(|_| rules.supply.turn).ok_or(Refusal::NotAllowed)?;
            self.slots[slot] = Some(turned);
            round.events.push(Event::Turned);
        }
        Ok(())
    }

    /// Mirrors the shape in `slot`.
    pub fn flip(&mut self, round: &mut Round, slot: usize) -> Result<(), Refusal> {
        let image = turning::flipped(round.variant.rules(), self.piece(slot)?);
        self.slots[slot] = Some(image.ok_or(Refusal::NotAllowed)?);
        round.events.push(Event::Flipped);
        Ok(())
    }

    /// Takes the shape of `slot` off the board, and puts it back there as it lay.
    pub fn lift(&mut self, round: &mut Round, slot: usize) -> Result<(), Refusal> {
        let rules = round.variant.rules();
        if slot >= self.slots.len() {
            return Err(Refusal::NoSuchSlot(slot));
        } else if !rules.supply.lift {
            return Err(Refusal::NoLifting);
        }
        let index = self.lying.iter().position(|lying| lying.slot == slot);
        let lying = self.lying.remove(index.ok_or(Refusal::NotPlaced(slot))?);
        let cells = lying.cells(rules);
        round.position.lift(rules, &cells, lying.points);
        round.spend(|budget| budget.passes(1));
        round.events.push(Event::Lifted { slot, cells });
        self.slots[slot] = Some(lying.piece);
        self.end_if_stuck(round);
        Ok(())
    }

    /// Refills the tray if that is due, and only then asks whether the game can go on.
    fn carry_on(&mut self, round: &mut Round) {
        if round.ending.is_none() && self.refill(round) {
            round.events.push(Event::Dealt);
            round.pass(Moment::Enter);
        }
        self.end_if_stuck(round);
    }

    pub fn end_if_stuck(&self, round: &mut Round) {
        round.spend(Budget::look);
        let can_lift = !self.lying.is_empty();
        if self.slots.iter().all(Option::is_none) {
            // With nothing to win, placing every shape is the end.
            if !(can_lift && round.variant.traits().can_win) {
                round.end(Ending::OutOfShapes);
            }
        } else if !can_lift && self.is_stuck(round) {
            round.end(Ending::NoRoom);
        }
    }

    /// Whether no shape can be placed, and no other can be had by holding.
    pub fn is_stuck(&self, round: &Round) -> bool {
        let fits = |&piece: &Piece| fits_somewhere(round.variant.rules(), &round.position, piece);
        !self.slots.iter().flatten().any(fits) && !self.holding_would_deal(round)
    }

    /// Deals into the slots that are due, and says whether there were any.
    fn refill(&mut self, round: &mut Round) -> bool {
        let supply = &round.variant.rules().supply;
        let slots = &mut self.slots[..supply.tray];
        // A shape that can be lifted keeps its slot.
        if !self.lying.is_empty()
            || supply.refill == Refill::Empty && slots.iter().any(Option::is_some)
        {
            return false;
        }
        let (mut dealt, mut seeded) = (false, Vec::new());
        for (index, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            if !round.dealer.is_next_given() {
                seeded.push(index);
            }
            *slot = round.deal();
            dealt |= slot.is_some();
        }
        if let Some(promise) = &mut self.promise {
            let boards = promise.keep(
                round.variant.rules(),
                &round.position,
                round.dealer.drawn(),
                slots,
                &seeded,
            );
            round.spend(|budget| budget.boards(boards));
        }
        dealt
    }

    /// Whether putting a shape on hold would bring new ones, which might fit.
    pub fn holding_would_deal(&self, round: &Round) -> bool {
        let rules = round.variant.rules();
        rules.supply.hold
            && self.held(rules).is_none()
            && round.dealer.remaining(rules) != Some(0)
            && (rules.supply.refill == Refill::Each || self.slots.iter().flatten().count() == 1)
    }
}

/// The number of the first ban that forbids `piece` at `at`, where it fits.
pub(super) fn objection(
    rules: &Rules,
    position: &Position,
    piece: Piece,
    at: Point,
) -> Option<usize> {
    Referee::new(rules, &position.board, &position.tally).objection(piece, at)
}
