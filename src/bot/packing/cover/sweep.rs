//! The inner search: it always fills the first free cell, with each piece that fits there.
//!
//! Every earlier cell is then taken, and no piece reaches far ahead. So the whole state of the board
//! is a short *window* of bits that slides along it, and a board of any length is as quick as a small
//! one. A table for each byte of the window says which forms that byte leaves room for, so a few
//! look-ups give all that fit, and none is tried in vain.

use std::collections::HashMap;

use super::bits::Bits;
use super::layout::Layout;

/// How many openings a search is split into, if it has that many.
const OPENINGS: usize = 256;
/// A position is remembered if it took this many steps. Looking up smaller ones would not pay.
const WORTH_REMEMBERING: u64 = 256;
/// The most words of windows that are remembered.
const MEMORY: usize = 200_000;

/// A form, and the cell at which it begins.
pub(super) type Place = (usize, usize);

/// A board that is filled up to a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position<const N: usize> {
    /// The first free cell.
    cell: usize,
    /// Which cells are taken, from that one on.
    window: Bits<N>,
    /// The pieces that are left, and their forms.
    pieces: u64,
    forms: Bits<N>,
}

/// What is known beforehand of the position whose first free cell is this one.
#[derive(Clone, Copy)]
struct Station<const N: usize> {
    /// The window on the empty board.
    window: Bits<N>,
    /// The forms that may begin here.
    forms: Bits<N>,
    /// The pieces that are needed, and have no place from here on.
    overdue: u64,
}

#[derive(Clone, Copy)]
struct Stamp<const N: usize> {
    cells: Bits<N>,
    /// The pieces and the forms of its stock.
    pieces: u64,
    forms: Bits<N>,
}

/// The tables for one puzzle. `N` words hold a window, and a bit for each form.
pub(super) struct Tables<'a, const N: usize> {
    layout: &'a Layout,
    stations: Vec<Station<N>>,
    stamps: Vec<Stamp<N>>,
    /// For each byte of a window and each of its values, the forms that do not collide with it.
    room: Vec<[Bits<N>; 256]>,
}

/// The first few pieces of some solutions. Each solution has just one opening.
pub(super) struct Opening<const N: usize> {
    places: Vec<Place>,
    /// `None` if they fill the board.
    position: Option<Position<N>>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(layout: &'a Layout) -> Self {
        let Layout { cells, forms, needed, .. } = layout;
        let last = Station { window: Bits::FULL, forms: Bits::EMPTY, overdue: *needed };
        let mut stations = vec![last; cells.len() + 1];
        for (index, form) in forms.iter().enumerate() {
            form.starts().for_each(|start| stations[start].forms.insert(index));
            let in_time = form.starts().next_back().map_or(0, |start| start + 1);
            stations[..in_time].iter_mut().for_each(|station| station.overdue &= !form.pieces);
        }
        for cell in (0..cells.len()).rev() {
            let taken = Bits::of(cells[cell].is_none().then_some(0));
            stations[cell].window = stations[cell + 1].window << 1 | taken;
        }

        let mut stamps = Vec::new();
        let mut covering = vec![Bits::EMPTY; layout.reach().next_multiple_of(8)];
        for (index, form) in forms.iter().enumerate() {
            form.offsets.iter().for_each(|&offset| covering[offset].insert(index));
            stamps.push(Stamp {
                cells: Bits::of(form.offsets.iter().copied()),
                pieces: form.pieces,
                forms: Bits::of((0..forms.len()).filter(|&it| forms[it].stock == form.stock)),
            });
        }
        let mut room = vec![[Bits::FULL; 256]; covering.len() / 8];
        for (table, covering) in room.iter_mut().zip(covering.chunks(8)) {
            for byte in 1..256_usize {
                table[byte] = table[byte & (byte - 1)] & !covering[byte.trailing_zeros() as usize];
            }
        }
        Self { layout, stations, stamps, room }
    }

    /// What a step costs, where one on the smallest puzzles is 1.
    pub fn step_cost(&self) -> u64 {
        (N * self.room.len().div_ceil(8)) as u64
    }

    /// Splits the search. The openings come in the order in which one search would meet them.
    pub fn openings(&self) -> Vec<Opening<N>> {
        let pieces = self.stamps.iter().fold(0, |all, stamp| all | stamp.pieces);
        let empty =
            Position { cell: 0, window: self.stations[0].window, pieces, forms: Bits::FULL };
        let mut openings = vec![Opening { places: Vec::new(), position: self.advance(empty) }];
        // Each round makes as many of them one piece longer as there is room for.
        while openings.len() < OPENINGS && openings.iter().any(|it| it.position.is_some()) {
            for opening in std::mem::take(&mut openings) {
                let Some(position) = opening.position.filter(|_| openings.len() < OPENINGS) else {
                    openings.push(opening);
                    continue;
                };
                let mut forms = self.fitting(&position);
                while let Some(form) = forms.pop_lowest() {
                    let places = [&opening.places[..], &[(form, position.cell)]].concat();
                    openings.push(Opening { places, position: self.place(&position, form) });
                }
            }
        }
        openings
    }

    /// The position after `form` is put at the first free cell; `None` if the board is then full.
    #[inline(always)]
    fn place(&self, position: &Position<N>, form: usize) -> Option<Position<N>> {
        let stamp = &self.stamps[form];
        // Pieces of a stock go in order, so no solution is met twice.
        let stock = position.pieces & stamp.pieces;
        let rest = stock & stock.wrapping_sub(1);
        self.advance(Position {
            cell: position.cell,
            window: position.window | stamp.cells,
            pieces: position.pieces ^ stock ^ rest,
            forms: position.forms & if rest == 0 { !stamp.forms } else { Bits::FULL },
        })
    }

    /// Slides the window on to the first free cell, if there is one.
    #[inline(always)]
    fn advance(&self, mut position: Position<N>) -> Option<Position<N>> {
        loop {
            if let Some(taken) = (!position.window).lowest() {
                position.cell += taken;
                position.window = position.window >> taken | self.stations[position.cell].window;
                return Some(position);
            }
            position.cell += Bits::<N>::LEN;
            position.window = self.stations.get(position.cell)?.window;
        }
    }

    /// The forms that can fill the first free cell, or none if the position is seen to be lost.
    #[inline(always)]
    fn fitting(&self, &Position { cell, window, pieces, forms }: &Position<N>) -> Bits<N> {
        let (station, free) = (&self.stations[cell], !window);
        let mut fitting = forms & station.forms;
        for (index, table) in self.room.iter().enumerate() {
            fitting = fitting & table[usize::from(window.byte(index))];
        }
        let walled_in = self.layout.sides.map_or(Bits::EMPTY, |sides| {
            sides.iter().fold(free, |cells, &side| cells & window >> side & !(free << side))
        });
        let is_lost = (walled_in != Bits::EMPTY) | (pieces & station.overdue != 0);
        std::hint::select_unpredictable(is_lost, Bits::EMPTY, fitting)
    }

    fn copies(&self, (form, cell): Place) -> u128 {
        self.layout.forms[form].copies[cell].into()
    }
}

/// A position on the way, and what has been done from it.
#[derive(Clone, Copy)]
struct Fork<const N: usize> {
    position: Position<N>,
    untried: Bits<N>,
    /// The form that is being tried.
    form: usize,
    solutions: u128,
    /// The number of the step that led here.
    began: u64,
}

/// Why [`Sweep::run`] returned.
pub(super) enum Stop {
    Paused,
    /// These places fill the board.
    Found(Vec<Place>),
    /// The opening has been searched, and stands for this many solutions.
    Done(u128),
}

/// One thread's search, an opening at a time.
pub(super) struct Sweep<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    /// Whether it goes on past a solution.
    counts: bool,
    forks: Vec<Fork<N>>,
    pub steps: u64,
    /// How many solutions follow from some positions, which other orders of pieces may reach again.
    known: HashMap<Position<N>, u128>,
    /// The latest first free cell of any of those.
    last_known: usize,
}

impl<'a, const N: usize> Sweep<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, counts: bool) -> Self {
        Self { tables, counts, forks: Vec::new(), steps: 0, known: HashMap::new(), last_known: 0 }
    }

    /// Searches `opening` for at most `steps` more steps. After a pause, it must be the same one.
    pub fn run(&mut self, opening: &Opening<N>, steps: u64) -> Stop {
        let tables = self.tables;
        let done = |solutions: u128| {
            let copies = opening.places.iter().map(|&place| tables.copies(place));
            Stop::Done(copies.fold(solutions, u128::saturating_mul))
        };
        let Some(start) = opening.position else {
            return if self.counts { done(1) } else { Stop::Found(opening.places.clone()) };
        };
        let until = self.steps + steps;
        let mut fork = self.forks.pop().unwrap_or(self.fork(start, tables.fitting(&start)));
        while self.steps < until {
            let solutions = if let Some(form) = fork.untried.pop_lowest() {
                self.steps += 1;
                fork.form = form;
                match tables.place(&fork.position, form) {
                    Some(position) => {
                        let untried = tables.fitting(&position);
                        if untried == Bits::EMPTY {
                            continue;
                        }
                        let Some(solutions) = self.recall(&position) else {
                            self.forks.push(fork);
                            fork = self.fork(position, untried);
                            continue;
                        };
                        solutions
                    }
                    None if self.counts => 1,
                    None => {
                        let rest = self.forks.drain(..).chain([fork]).map(|it| it.place());
                        return Stop::Found(opening.places.iter().copied().chain(rest).collect());
                    }
                }
            } else {
                let solutions = fork.solutions;
                if self.steps - fork.began >= WORTH_REMEMBERING {
                    self.remember(fork.position, solutions);
                }
                let Some(earlier) = self.forks.pop() else { return done(solutions) };
                fork = earlier;
                solutions
            };
            if solutions > 0 {
                let copies = solutions.saturating_mul(tables.copies(fork.place()));
                fork.solutions = fork.solutions.saturating_add(copies);
            }
        }
        self.forks.push(fork);
        Stop::Paused
    }

    fn fork(&self, position: Position<N>, untried: Bits<N>) -> Fork<N> {
        Fork { position, untried, form: 0, solutions: 0, began: self.steps }
    }

    #[inline(always)]
    fn recall(&self, position: &Position<N>) -> Option<u128> {
        if position.cell > self.last_known { None } else { self.known.get(position).copied() }
    }

    #[cold]
    fn remember(&mut self, position: Position<N>, solutions: u128) {
        if self.known.len() * N >= MEMORY {
            self.known.clear();
        }
        self.last_known = self.last_known.max(position.cell);
        self.known.insert(position, solutions);
    }
}

impl<const N: usize> Fork<N> {
    fn place(&self) -> Place {
        (self.form, self.position.cell)
    }
}
