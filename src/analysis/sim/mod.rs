//! Lets a bot play many games, and says how hard the variant was.
//!
//! A [`Plan`] is played into a [`Run`], which holds only counts. Every figure, plot and comparison
//! is derived from a `Run`, so one that was merged or read from a file reports like a fresh one.

mod compare;
mod estimate;
mod export;
mod play;
mod report;
mod run;
pub(crate) mod stats;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub(crate) use estimate::{Difficulty, Estimate, estimate};
pub(crate) use run::Run;

use crate::bot::Skill;
use crate::document::Report;
use crate::game::Setup;
use crate::variant::rules::Clock;
use crate::variant::{Mode, Variant};

/// Which games to play.
pub(crate) struct Plan {
    pub variant: Variant,
    /// A second variant to play on the same seeds.
    pub against: Option<Variant>,
    pub skill: Skill,
    /// How the first game starts. Each of the others takes the next seed.
    pub setup: Setup,
    pub games: u64,
    pub max_turns: u32,
    /// Extra game time for each turn, in which gravity and clocks run.
    pub think_ms: u32,
}

/// How far a plan has got, for another thread to show.
#[derive(Default)]
pub(crate) struct Progress {
    pub games: AtomicU64,
    pub turns: AtomicU64,
}

/// Whether `variant` has a clock that runs for a bot only if it is given time to think. The
/// falling bots pace themselves where there is a clock.
pub(crate) fn needs_thinking_time(variant: &Variant) -> bool {
    variant.mode() == Mode::Placement && variant.traits().clock >= Clock::Counts
}

impl Plan {
    /// The games of both variants.
    pub(crate) fn all_games(&self) -> u64 {
        self.games * self.variants().count() as u64
    }

    fn variants(&self) -> impl Iterator<Item = &Variant> {
        std::iter::once(&self.variant).chain(&self.against)
    }
}

/// A plan being played. Any number of workers can share it, which changes only the time taken.
pub(crate) struct Simulation<'a> {
    plan: &'a Plan,
    pub progress: Progress,
    /// The number of the next game to hand out, counting those of both variants.
    next: AtomicU64,
    /// A run for each variant, or the first fault.
    runs: Mutex<Result<Vec<Run>, Report>>,
    failed: AtomicBool,
}

impl<'a> Simulation<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let runs = plan.variants().map(|variant| play::blank_run(plan, variant)).collect();
        let (progress, next, failed) = Default::default();
        Self { plan, progress, next, runs: Mutex::new(Ok(runs)), failed }
    }

    /// Plays games until none are left or until `stop` is set.
    pub async fn work(&self, stop: &AtomicBool) {
        let (plan, progress) = (self.plan, &self.progress);
        let sides: Vec<_> = plan.variants().map(|it| (it, play::blank_counts(it))).collect();
        let stopped = || stop.load(Relaxed) || self.failed.load(Relaxed);
        // Games differ in length by orders of magnitude, so workers take them one at a time. The
        // variants take turns, which leaves whole pairs at an interruption.
        while let job = self.next.fetch_add(1, Relaxed)
            && job < plan.all_games()
            && !stopped()
        {
            let (index, side) = (job / sides.len() as u64, job as usize % sides.len());
            let (variant, mut counts) = (sides[side].0, sides[side].1.clone());
            let played = play::game(plan, variant, index, &mut counts, &stopped, progress).await;

            let mut outcome = self.runs.lock().unwrap_or_else(PoisonError::into_inner);
            match (&mut *outcome, played) {
                (Ok(runs), Ok(game)) if game.over || game.turns == plan.max_turns => {
                    runs[side].games.push(game);
                    runs[side].tally.add(&counts);
                    progress.games.fetch_add(1, Relaxed);
                }
                (Ok(runs), Ok(game)) => runs[side].unfinished.push(game),
                (Ok(_), Err(report)) => {
                    *outcome = Err(report);
                    self.failed.store(true, Relaxed);
                }
                (Err(_), _) => {}
            }
        }
    }

    /// What the workers found.
    ///
    /// # Errors
    /// If the bot's weights did not load, or it failed to play.
    pub fn finish(self) -> Result<Run, Report> {
        let mut runs = self.runs.into_inner().unwrap_or_else(PoisonError::into_inner)?;
        let interrupted = runs.iter().any(|run| (run.games.len() as u64) < self.plan.games);
        for run in &mut runs {
            run.interrupted = interrupted;
            run.put_in_order();
        }
        let mut run = runs.remove(0);
        run.against = runs.pop().map(Box::new);
        Ok(run)
    }
}
