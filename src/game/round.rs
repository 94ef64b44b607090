//! The loop that both modes share: deal a shape, play it through the kernel, and add what is due.

use std::time::Duration;

use super::budget::Budget;
use super::event::Effort;
use super::incoming::Incoming;
use super::kernel::{Outcome, Placement, Position};
use super::spawner::Spawner;
use super::spite::Spite;
use super::{Chain, Dealer, Ending, Event, Refusal, Setup, Spin, Turn, dates};
use crate::grid::Point;
use crate::variant::rules::{Fact, Moment, Rules};
use crate::variant::{Piece, Variant};

/// Everything about a game but how its shapes are steered.
#[derive(Clone)]
pub(super) struct Round {
    pub variant: Variant,
    pub seed: u64,
    pub position: Position,
    pub dealer: Dealer,
    pub stats: Stats,
    pub time: Duration,
    pub ending: Option<Ending>,
    /// What the present move has caused so far.
    pub events: Vec<Event>,
    pub spawner: Spawner,
    pub incoming: Incoming,
    /// Whether a `Worst` draw looks for the worst. In a search it deals at random.
    pub is_spiteful: bool,
    /// Whether pieces neither fall nor lock by themselves, as a player may ask in practice.
    pub is_weightless: bool,
    /// In practice, the goal and its limits end nothing.
    pub is_practice: bool,
    next_tick: Option<Duration>,
    pub budget: Option<Budget>,
}

/// Figures about a whole game, which no rule reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stats {
    pub groups: u64,
    /// The most turns in a row that completed a group.
    pub best_streak: u64,
    /// Taps and presses in falling mode.
    pub keys: u64,
    /// All the turns' attacks, and the part of them that was sent.
    pub attack: u64,
    pub sent: u64,
    /// How many turns earned each of the variant's labels.
    pub labels: Vec<u64>,
}

impl Round {
    pub fn new(variant: &Variant, setup: &Setup) -> Self {
        let rules = variant.rules();
        let board = setup.board.clone().unwrap_or_else(|| dates::board(rules, setup.seed));
        let mut round = Self {
            variant: variant.clone(),
            seed: setup.seed,
            position: Position::new(rules, board, setup),
            dealer: Dealer::new(rules, setup.seed, &setup.queue),
            stats: Stats { labels: vec![0; rules.labels.len()], ..Stats::default() },
            time: Duration::ZERO,
            ending: None,
            events: Vec::new(),
            spawner: Spawner::new(rules, setup.seed, setup.edition),
            incoming: Incoming::new(setup.seed),
            is_spiteful: true,
            is_weightless: false,
            is_practice: false,
            next_tick: rules.tick,
            budget: setup.is_bounded.then(|| Budget::new(variant, setup.edition)),
        };
        if setup.board.is_none() {
            round.spawn(Moment::Start);
        }
        round.position.tally.remember();
        round
    }

    /// Lifts the goal and every limit. Without gravity, ticks stop too.
    pub fn begin_practice(&mut self, has_gravity: bool) {
        (self.is_practice, self.is_weightless, self.budget) = (true, !has_gravity, None);
        let tick = self.variant.rules().tick.filter(|_| has_gravity);
        self.next_tick = tick.map(|tick| self.time + tick);
    }

    /// Counts some work, if the game is bounded.
    pub fn spend(&mut self, work: impl FnOnce(&mut Budget)) {
        if let Some(budget) = &mut self.budget {
            work(budget);
        }
    }

    /// Ends the game if it has done all the work that it may.
    pub fn check_budget(&mut self) {
        if self.budget.as_ref().is_some_and(Budget::is_spent) {
            self.end(Ending::TooLong);
        }
    }

    pub fn deal(&mut self) -> Option<Piece> {
        self.spend(Budget::deal);
        let rules = self.variant.rules();
        let Some(harm) = rules.supply.draw.harm().filter(|_| self.is_spiteful) else {
            return self.dealer.deal(rules);
        };
        let mut spite = Spite::new(&self.variant, &self.position, harm);
        let (piece, work) = (self.dealer.deal_worst(rules, &mut spite), spite.work());
        self.spend(|budget| budget.spend(work));
        piece
    }

    /// Plays one turn: `piece` fills `cells`.
    pub fn play(&mut self, piece: Piece, cells: Vec<Point>, spin: Option<Spin>, effort: Effort) {
        let rules = self.variant.rules();
        let blocks = self.position.placement(rules, piece, cells.iter().copied(), self.time);
        let Outcome { chain, burnt, terms, points, attack, ending } =
            self.position.play(rules, &Placement { spin, effort, ..blocks });

        let values = self.position.values(rules);
        let mut labels = Vec::new();
        for (label, earned) in rules.labels.iter().zip(&mut self.stats.labels) {
            if label.when.eval(values) != 0 {
                labels.push(label.text(values));
                *earned += 1;
            }
        }
        let groups = self.position.tally.get(Fact::Groups) as usize;
        self.stats.groups += groups as u64;
        self.stats.best_streak =
            self.stats.best_streak.max(self.position.tally.get(Fact::Streak) as u64);

        let sent = self.incoming.cancel(rules.attack.cancel, attack);
        self.stats.attack += u64::from(attack);
        self.stats.sent += u64::from(sent);

        self.spend(|budget| budget.turn(&chain));
        let Chain { settled, clears } = chain;
        let turn = Turn {
            piece,
            cells,
            groups,
            spin,
            points,
            attack,
            sent,
            terms,
            labels,
            clears,
            settled,
            burnt,
            effort,
            time: self.time,
        };
        self.events.push(Event::Turn(Box::new(turn)));

        // The goal sees the board as the player left it, before the game adds to it.
        match ending.filter(|_| !self.is_practice).or(self.ending) {
            Some(ending) => self.end(ending),
            None => {
                self.spawn(Moment::Turn);
                self.land_attacks();
            }
        }
    }

    /// Owes an opponent's attack.
    pub fn receive(&mut self, size: u32) -> Result<(), Refusal> {
        if !self.variant.traits().has_attack {
            return Err(Refusal::NoAttacks);
        }
        let waiting = self.incoming.attacks().count();
        self.spend(|budget| budget.spend(waiting as u64));
        self.incoming.receive(size);
        Ok(())
    }

    /// Adds as much of what is owed as the rules let arrive after this turn.
    fn land_attacks(&mut self) {
        let (rules, owed) = (self.variant.rules(), self.incoming.total());
        if owed == 0 || self.ending.is_some() {
            return;
        }
        let count = owed.min(rules.attack.landing(self.position.values(rules))) as usize;
        self.add(count, |Self { variant, incoming, position, events, .. }| {
            incoming.land(variant.rules(), &mut position.board, count, events)
        });
    }

    /// Runs the formulas of a moment other than a turn.
    pub fn pass(&mut self, moment: Moment) {
        self.spend(Budget::moment);
        let rules = self.variant.rules();
        self.position.pass(rules, moment, self.time);
        self.spawner.owe(rules, moment, self.position.values(rules));
        self.judge();
        if self.variant.rules().garbage.at_once && self.ending.is_none() {
            self.pay(self.spawner.rows_owed(), Spawner::pay_rows);
        }
    }

    /// Adds the garbage and the scattered blocks that are due.
    fn spawn(&mut self, moment: Moment) {
        let rules = self.variant.rules();
        self.spawner.owe(rules, moment, self.position.values(rules));
        self.pay(self.spawner.owed(), Spawner::pay);
    }

    /// Has the spawner `add` the `owed` rows and cells to the board.
    fn pay(
        &mut self,
        owed: usize,
        add: impl FnOnce(&mut Spawner, &Rules, &mut Position, &mut Vec<Event>) -> Option<Ending>,
    ) {
        self.add(owed, |Self { variant, spawner, position, events, .. }| {
            add(spawner, variant.rules(), position, events)
        });
    }

    /// Lets `change` put `count` rows or cells on the board, and takes stock after it.
    fn add(&mut self, count: usize, change: impl FnOnce(&mut Self) -> Option<Ending>) {
        if count > 0 {
            let ending = change(self);
            self.position.tally.survey(self.variant.rules(), &self.position.board);
            self.spend(|budget| budget.passes(1 + count));
            ending.into_iter().for_each(|ending| self.end(ending));
        }
    }

    /// Ends the game if its goal says so.
    fn judge(&mut self) {
        if !self.is_practice
            && let Some(ending) = self.position.judge(self.variant.rules(), self.time)
        {
            self.end(ending);
        }
    }

    /// Ends the game, unless it has ended already.
    pub fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            self.events.push(Event::Over(ending));
        }
    }

    /// When the next tick or the time limit is due.
    pub fn next_timer(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.time_limit()).min()
    }

    fn time_limit(&self) -> Option<Duration> {
        self.variant.rules().goal.time.filter(|_| !self.is_practice)
    }

    /// Runs a tick or the time limit if one is due now, and says whether one was.
    pub fn run_timer(&mut self) -> bool {
        let rules = self.variant.rules();
        if self.next_tick.is_some_and(|due| due <= self.time) {
            self.next_tick = rules.tick.map(|tick| self.time + tick);
            self.pass(Moment::Tick);
        } else if self.time_limit().is_some_and(|limit| limit <= self.time) {
            // "Last until the end" is a goal too.
            self.position.tally.set_time(self.time);
            self.judge();
            self.end(Ending::TimeUp);
        } else {
            return false;
        }
        true
    }
}
