//! Plays a match again at any speed, and seeks to any point in it.
//!
//! Its timeline is the match's clock, with a pause between rounds. Where the sides take turns, their
//! moves are spaced out instead, so that each can be seen.

use std::time::Duration;

use super::log::Entry;
use super::{Match, Standing, Watch};
use crate::game::Move;

const BETWEEN_ROUNDS: Duration = Duration::from_millis(1500);
const MOVE_TIME: Duration = Duration::from_millis(90);

/// What a match notes as it goes, so that a playback of it need not play it first.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    length: Duration,
    /// The time of each turn, of either side.
    stops: Vec<Duration>,
    /// For each round, its time, and its first entry with the standing before it.
    round_starts: Vec<Duration>,
    openings: Vec<(usize, Standing)>,
}

impl Timeline {
    pub fn note_entry(&mut self, entry: Entry, turn_by_turn: bool) {
        self.length += duration_of(entry, turn_by_turn);
    }

    pub fn note_turn(&mut self) {
        self.stops.push(self.length);
    }

    pub fn note_round(&mut self, first_entry: usize, standing: Standing) {
        self.round_starts.push(self.length);
        self.openings.push((first_entry, standing));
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

pub(crate) struct MatchPlayback {
    entries: Vec<Entry>,
    timeline: Timeline,
    forfeit: Option<(usize, String)>,
    current: Match,
    /// The entry in progress, and how much of its duration has passed.
    next: usize,
    spent: Duration,
    time: Duration,
}

impl MatchPlayback {
    /// Stands at the start of `played`.
    pub fn new(played: &Match) -> Self {
        Self {
            entries: played.log.entries().to_vec(),
            timeline: played.timeline.clone(),
            forfeit: played.settled.forfeit.clone(),
            current: played.reopened(Standing::default()),
            next: 0,
            spent: Duration::ZERO,
            time: Duration::ZERO,
        }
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
        self.next == self.entries.len()
    }

    pub fn round_starts(&self) -> &[Duration] {
        &self.timeline.round_starts
    }

    /// The time of the next turn of either side, or of the end.
    pub fn next_turn(&self) -> Duration {
        let stops = &self.timeline.stops;
        stops.iter().copied().find(|&stop| stop > self.time).unwrap_or(self.length())
    }

    /// The time of the last turn before this moment, or of the start.
    pub fn previous_turn(&self) -> Duration {
        self.timeline.stops.iter().copied().rfind(|&stop| stop < self.time).unwrap_or_default()
    }

    /// Plays forward to `until`.
    pub fn run(&mut self, until: Duration, watch: Watch<'_>) {
        while let Some(&entry) = self.entries.get(self.next) {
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
        if let Some((side, why)) = &self.forfeit {
            self.current.forfeit(*side, why);
        }
    }

    /// Jumps to `time`, forward or back.
    pub fn seek(&mut self, time: Duration) {
        let round = self.round_starts().partition_point(|&start| start <= time) - 1;
        let start = self.round_starts()[round];
        if !(start..=time).contains(&self.time) {
            let (first_entry, standing) = self.timeline.openings[round].clone();
            self.current = self.current.reopened(standing);
            (self.next, self.spent, self.time) = (first_entry, Duration::ZERO, start);
        }
        self.run(time, &mut |_, _, _, _| {});
    }
}

impl Match {
    /// The same match at the start of the round that followed `standing`.
    fn reopened(&self, standing: Standing) -> Self {
        Self::after(self.game(0).variant(), self.terms.clone(), standing)
            .expect("these terms have started a match before")
    }
}
