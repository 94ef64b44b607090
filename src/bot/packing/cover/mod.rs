//! Exact cover: the ways to fill some cells with pieces, each of which is used once at most.
//!
//! It knows tilings and no rule. [`layout`] finds each shape's places and the board's symmetries,
//! [`sweep`] searches, and a [`Search`] shares the sweep's openings among any number of threads.

mod bits;
mod layout;
mod sweep;
mod symmetry;

use std::sync::{Mutex, MutexGuard, PoisonError};

use layout::Layout;
use sweep::{Place, Stop, Sweep, Tables};

use crate::grid::{Point, Tiling};
use crate::work;

/// The steps in a slice of work, on the smallest puzzles.
const SLICE: u64 = 50_000;

/// Cells to fill, and fewer than 64 pieces to fill them with.
pub(super) struct Puzzle {
    pub tiling: Tiling,
    pub free: Vec<Point>,
    pub stocks: Vec<Stock>,
}

/// Pieces that are alike, so that swapping two of them makes no new solution.
pub(super) struct Stock {
    /// The cells of each way that one can face. There is at least one, and no two are alike.
    pub forms: Vec<Vec<Point>>,
    pub count: usize,
}

/// One piece of a solution.
pub(super) struct Fit {
    pub stock: usize,
    pub cells: Vec<Point>,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Find,
    Count,
}

/// What came of a search.
pub(super) enum Answer {
    Found(Vec<Fit>),
    /// Every way was tried. A search for one solution can only count 0.
    Counted(u128),
    GaveUp,
}

/// A search that any number of threads can [work](Self::work) on. Once it is complete, its answer
/// does not depend on how many did.
pub(super) struct Search {
    /// `None` if there is plainly no solution.
    layout: Option<Layout>,
    aim: Aim,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// How many openings there are, once that is known, and how many have been begun and finished.
    openings: Option<usize>,
    begun: usize,
    finished: usize,
    solutions: u128,
    /// The earliest opening in which a solution was found, and that solution.
    found: Option<(usize, Vec<Place>)>,
}

impl Stock {
    fn size(&self) -> usize {
        self.forms[0].len()
    }
}

impl Search {
    pub async fn new(puzzle: &Puzzle, aim: Aim) -> Self {
        Self { layout: Layout::new(puzzle).await, aim, progress: Mutex::default() }
    }

    /// Searches until no opening is left, or for about `budget` steps of the smallest puzzles.
    pub async fn work(&self, budget: u64) {
        let Some(layout) = &self.layout else { return };
        match layout.reach().max(layout.forms.len()).div_ceil(64) {
            1 => self.sweep::<1>(layout, budget).await,
            2 => self.sweep::<2>(layout, budget).await,
            3..=6 => self.sweep::<6>(layout, budget).await,
            // Enough for the largest shape, turned, on the widest board.
            _ => self.sweep::<32>(layout, budget).await,
        }
    }

    async fn sweep<const N: usize>(&self, layout: &Layout, budget: u64) {
        let tables = Tables::<N>::new(layout);
        let (openings, cost) = (tables.openings(), tables.step_cost());
        self.progress().openings = Some(openings.len());
        let mut sweep = Sweep::new(&tables, self.aim == Aim::Count);
        let mut next_pause = SLICE / cost;
        loop {
            let index = self.progress().begin();
            let Some(opening) = openings.get(index) else { return };
            // A solution in an earlier opening makes this one, and all that follow, needless.
            while self.progress().found.as_ref().is_none_or(|&(found, _)| index < found) {
                match sweep.run(opening, next_pause - sweep.steps) {
                    Stop::Paused if sweep.steps >= budget / cost => return,
                    Stop::Paused => {
                        next_pause = sweep.steps + SLICE / cost;
                        work::pause().await;
                    }
                    Stop::Found(places) => return self.progress().find(index, places),
                    Stop::Done(solutions) => {
                        self.progress().finish(solutions);
                        break;
                    }
                }
            }
            if self.progress().found.is_some() {
                return;
            }
        }
    }

    /// What the work so far has shown.
    pub fn answer(&self) -> Answer {
        let Some(layout) = &self.layout else { return Answer::Counted(0) };
        match &*self.progress() {
            Progress { found: Some((_, places)), .. } => {
                Answer::Found(places.iter().map(|&(form, cell)| layout.fit(form, cell)).collect())
            }
            // A count that has reached the greatest number has overflowed.
            &Progress { openings, finished, solutions, .. }
                if openings == Some(finished) && solutions < u128::MAX =>
            {
                Answer::Counted(solutions)
            }
            _ => Answer::GaveUp,
        }
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress {
    /// The number of the next opening, which no other thread is given.
    fn begin(&mut self) -> usize {
        self.begun += 1;
        self.begun - 1
    }

    fn finish(&mut self, solutions: u128) {
        self.finished += 1;
        self.solutions = self.solutions.saturating_add(solutions);
    }

    fn find(&mut self, opening: usize, places: Vec<Place>) {
        self.found = self.found.take().into_iter().chain([(opening, places)]).min();
    }
}
