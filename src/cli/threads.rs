//! Shares long work among the machine's cores.

use std::thread;

/// How many threads this machine runs at once.
pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on `count` threads, this one among them, and waits for them all.
pub(super) fn on_threads(count: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..count {
            // If the system has no more threads to give, the others do this one's share.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
