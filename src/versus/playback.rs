//! Plays a match again at any speed, and seeks to any point in it.
//!
//! Its timeline is the match's clock, with a pause between rounds. Where the sides take turns, their
//! moves are spaced out instead, so that each can be seen.

use std::time::Duration;

use super::log::{Entry, Log};
use super::{Match, MatchReplay, Standing, Verdict, Watch};
use crate::document::Report;
use crate::game::{Game, Move};

const BETWEEN_ROUNDS: Duration = Duration::from_millis(1500);
const MOVE_TIME: Duration = Duration::from_millis(90);
/// The most copies of the games that are kept to seek from.
const CHECKPOINTS: usize = 256;

/// What a match notes as it goes, so that a playback of it need not play it twice.
pub(super) struct Timeline {
    length: Duration,
    /// The time of each turn, of either side.
    stops: Vec<Duration>,
    round_starts: Vec<Duration>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { length: Duration::ZERO, stops: Vec::new(), round_starts: vec![Duration::ZERO] }
    }
}

impl Timeline {
    pub fn note_entry(&mut self, entry: Entry, turn_by_turn: bool) {
        self.length += duration_of(entry, turn_by_turn);
        if entry == Entry::NextRound {
            self.round_starts.push(self.length);
        }
    }

    pub fn note_turn(&mut self) {
        self.stops.push(self.length);
    }
}

/// How long an entry takes. It happens at the end of that, unless it is a wait.
fn duration_of(entry: Entry, turn_by_turn: bool) -> Duration {
    match entry {
        Entry::Wait(time) => time,
        Entry::NextRound => BETWEEN_ROUNDS,
        Entry::Move(_, Move::Attack(_)) => Duration::ZERO,
        Entry::Move(..) => MOVE_TIME * u32::from(turn_by_turn),
    }
}

/// A moment of a match, from which a playback can go on.
struct Checkpoint {
    games: [Game; 2],
    verdict: Option<Verdict>,
    settled: Standing,
    /// As in [`MatchPlayback`].
    next: usize,
    spent: Duration,
    time: Duration,
}

impl Checkpoint {
    fn of(played: &Match) -> Self {
        let (next, spent) = match played.log.entries() {
            // The stored wait may be longer than this.
            [before @ .., Entry::Wait(spent)] => (before.len(), *spent),
            all => (all.len(), Duration::ZERO),
        };
        let (games, settled) = (played.games().map(Game::clone), played.settled.clone());
        Self { games, verdict: played.verdict, settled, next, spent, time: played.timeline.length }
    }
}

pub(crate) struct MatchPlayback {
    log: Log,
    timeline: Timeline,
    /// The last round's verdict and the settled standing at the end. A forfeit is no entry, and a
    /// match that goes on from a checkpoint does not know how near its limits are.
    result: (Option<Verdict>, Standing),
    /// In order of time. The first is the start.
    checkpoints: Vec<Checkpoint>,
    current: Match,
    /// The entry in progress, and how much of its duration has passed.
    next: usize,
    spent: Duration,
    time: Duration,
}

impl MatchPlayback {
    /// Checks `replay` in slices, and stands at its start.
    ///
    /// # Errors
    /// As [`MatchReplay::play`].
    pub async fn new(replay: &MatchReplay) -> Result<Self, Report> {
        let (mut checkpoints, mut slices, mut spacing) = (Vec::new(), 0, 1);
        let mut note = |played: &Match| {
            // How many slices there will be is not known, so the spacing doubles as they come.
            if checkpoints.len() == CHECKPOINTS {
                checkpoints = checkpoints.drain(..).step_by(2).collect();
                spacing *= 2;
            }
            if slices % spacing == 0 {
                checkpoints.push(Checkpoint::of(played));
            }
            slices += 1;
        };
        let mut current = replay.play_watching(&mut note).await?;
        let mut playback = Self {
            log: std::mem::take(&mut current.log),
            timeline: std::mem::take(&mut current.timeline),
            result: (current.verdict, current.settled.clone()),
            checkpoints,
            current,
            next: 0,
            spent: Duration::ZERO,
            time: Duration::ZERO,
        };
        playback.restore(0);
        Ok(playback)
    }

    /// The match at this moment. Its standing is whole, but its [`Match::rounds`] may not be.
    pub fn current(&self) -> &Match {
        &self.current
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn length(&self) -> Duration {
        self.timeline.length
    }

    pub fn is_at_end(&self) -> bool {
        self.next == self.log.entries().len()
    }

    pub fn round_starts(&self) -> &[Duration] {
        &self.timeline.round_starts
    }

    /// The time of the next turn of either side, or of the end.
    pub fn next_turn(&self) -> Duration {
        let stops = &self.timeline.stops;
        let next = stops.partition_point(|&stop| stop <= self.time);
        stops.get(next).copied().unwrap_or(self.length())
    }

    /// The time of the last turn before this moment, or of the start.
    pub fn previous_turn(&self) -> Duration {
        let stops = &self.timeline.stops;
        stops[..stops.partition_point(|&stop| stop < self.time)].last().copied().unwrap_or_default()
    }

    /// Plays forward to `until`.
    pub fn run(&mut self, until: Duration, watch: Watch<'_>) {
        while let Some(&entry) = self.log.entries().get(self.next) {
            let left = duration_of(entry, self.current.terms.turn_by_turn) - self.spent;
            let passed = left.min(until.saturating_sub(self.time));
            match entry {
                Entry::Wait(_) => self.current.wait(passed, watch),
                _ if passed < left => {}
                // Only the attacks are refused, which the match has made by itself.
                Entry::Move(side, input) => _ = self.current.apply(side, input, watch),
                Entry::NextRound => self.current.next_round(),
            }
            self.time += passed;
            if passed < left {
                self.spent += passed;
                return;
            }
            (self.next, self.spent) = (self.next + 1, Duration::ZERO);
        }
        (self.current.verdict, self.current.settled) = self.result.clone();
    }

    /// Jumps to `time`, forward or back.
    pub fn seek(&mut self, time: Duration) {
        let nearest = self.checkpoints.partition_point(|it| it.time <= time) - 1;
        if !(self.checkpoints[nearest].time..=time).contains(&self.time) {
            self.restore(nearest);
        }
        self.run(time, &mut |_, _, _, _| {});
    }

    /// Goes to a checkpoint, and drops what the current match has recorded.
    fn restore(&mut self, index: usize) {
        let (from, current) = (&self.checkpoints[index], &mut self.current);
        for (side, game) in current.sides.iter_mut().zip(&from.games) {
            *side = side.moved_to(game.clone());
        }
        (current.verdict, current.settled) = (from.verdict, from.settled.clone());
        (current.rounds, current.work, current.log, current.timeline) = Default::default();
        (self.next, self.spent, self.time) = (from.next, from.spent, from.time);
    }
}
