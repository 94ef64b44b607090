//! Where in a replay the player took more presses than a piece needed.

use std::time::Duration;

use crate::replay::Playback;
use crate::ui::stage::live::{Fault, Metrics};
use crate::work;

/// How many turns are looked at in one slice.
const SLICE: usize = 8;

/// The faults of a whole replay, in order. Each list has one entry for each.
#[derive(Default)]
pub(super) struct Faults {
    /// When its turn began, on the playback's timeline.
    pub starts: Vec<Duration>,
    /// When its piece locked.
    locks: Vec<Duration>,
    presses: Vec<Fault>,
}

impl Faults {
    /// `playback` is at its start.
    pub async fn find(mut playback: Playback) -> Faults {
        let (mut faults, mut metrics) = (Faults::default(), Metrics::new(playback.game(), None));
        while !playback.is_at_end() {
            for _ in 0..SLICE {
                let (start, lock) = (playback.time(), playback.next_turn());
                playback.run(lock, |game, events| metrics.observe(game, events));
                faults.starts.resize(metrics.faults.len(), start);
                faults.locks.resize(metrics.faults.len(), lock);
            }
            work::pause().await;
        }
        Faults { presses: metrics.faults, ..faults }
    }

    /// How many have been made by `time`.
    pub fn count(&self, time: Duration) -> usize {
        self.locks.partition_point(|&lock| lock <= time)
    }

    /// That of the turn which is being played at `time`.
    pub fn at(&self, time: Duration) -> Option<Fault> {
        let next = self.count(time);
        self.presses.get(next).copied().filter(|_| self.starts[next] <= time)
    }
}
