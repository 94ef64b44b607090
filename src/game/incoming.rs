//! The attacks that a player is owed: how they wait, cancel and arrive.

use std::collections::VecDeque;

use super::random::Stream;
use super::spawner::{open_columns, raise, scatter_cells, top_of_column, try_fill};
use super::{Ending, Event};
use crate::grid::{Board, Cell, Point};
use crate::variant::Mode;
use crate::variant::rules::{Arrival, Attack, Cancel, Rules};

#[derive(Clone)]
pub(super) struct Incoming {
    /// What is left of each attack, the oldest first. None is zero.
    attacks: VecDeque<u32>,
    /// The gap of the oldest attack, once some of its rows have risen.
    gap: Option<i32>,
    seed: u64,
    /// Made when it is first needed, since most games are never attacked.
    places: Option<Stream>,
}

impl Incoming {
    pub fn new(seed: u64) -> Self {
        Self { attacks: VecDeque::new(), gap: None, seed, places: None }
    }

    /// Draws from another stream from now on.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.places) = (!seed, None);
    }

    pub fn attacks(&self) -> impl Iterator<Item = u32> + '_ {
        self.attacks.iter().copied()
    }

    pub fn total(&self) -> u32 {
        self.attacks().sum()
    }

    /// Adds an attack, as far as the limit on what can be owed allows.
    pub fn receive(&mut self, size: u32) {
        let size = size.min(Attack::MOST - self.total());
        self.attacks.extend((size > 0).then_some(size));
    }

    /// Spends `attack` on what is owed, and returns what is left of it to send.
    pub fn cancel(&mut self, order: Cancel, mut attack: u32) -> u32 {
        while attack > 0 && !self.attacks.is_empty() {
            attack -= match order {
                Cancel::Oldest => self.take(0, attack),
                Cancel::Newest => self.take(self.attacks.len() - 1, attack),
                Cancel::None => break,
            };
        }
        attack
    }

    /// Takes up to `most` from the attack at `index`, and says how much that was.
    fn take(&mut self, index: usize, most: u32) -> u32 {
        let taken = most.min(self.attacks[index]);
        self.attacks[index] -= taken;
        if self.attacks[index] == 0 {
            self.attacks.remove(index);
            self.gap = self.gap.filter(|_| index > 0);
        }
        taken
    }

    fn places(&mut self) -> &mut Stream {
        self.places.get_or_insert_with(|| Stream::new("attacks", self.seed))
    }

    /// Puts `count` of what is owed on the board, and says if that ends the game.
    pub fn land(
        &mut self,
        rules: &Rules,
        board: &mut Board,
        count: usize,
        events: &mut Vec<Event>,
    ) -> Option<Ending> {
        if rules.attack.arrives == Arrival::Rows {
            events.push(Event::Garbage(count));
            return (!self.raise_rows(rules, board, count)).then_some(Ending::Buried);
        }
        self.cancel(Cancel::Oldest, count as u32);
        let (cell, places) = (Cell::Block(rules.attack.block), self.places());
        let filled = match rules.mode {
            Mode::Placement => scatter_cells(places, rules, board, cell, count),
            Mode::Falling => drop_cells(places, rules, board, cell, count),
        };
        events.extend((!filled.is_empty()).then_some(Event::Scattered(filled)));
        None
    }

    /// False if a block leaves the top.
    fn raise_rows(&mut self, rules: &Rules, board: &mut Board, count: usize) -> bool {
        let mut kept_all = true;
        for _ in 0..count {
            if self.gap.is_none() {
                let columns = open_columns(board);
                self.gap = columns.get(self.places().index(columns.len())).copied();
            }
            let row =
                (0..board.width()).map(|x| (Some(x) != self.gap).then_some(rules.attack.block));
            kept_all &= raise(board, row.collect());
            self.take(0, 1);
        }
        kept_all
    }
}

/// Drops one cell on every column before a second on any. One that [`try_fill`] refuses is lost.
fn drop_cells(
    places: &mut Stream,
    rules: &Rules,
    board: &mut Board,
    cell: Cell,
    count: usize,
) -> Vec<Point> {
    let mut columns: Vec<i32> = (0..board.width()).collect();
    places.shuffle(&mut columns);
    let mut filled = Vec::new();
    for &x in columns.iter().cycle().take(count) {
        let at = top_of_column(board, x);
        if try_fill(rules, board, at, cell) {
            filled.push(at);
        }
    }
    filled
}
