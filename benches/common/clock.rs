//! Processor time, for the benchmarks of one thread.

use std::fs;
use std::sync::LazyLock;
use std::time::Instant;

/// What `work` gives, and the processor seconds that it and its child processes take, so that other
/// load on the machine does not count. Where the system does not say, it is the time that passes.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let seconds = || {
        let hundredths = fs::read_to_string("/proc/self/stat").ok().and_then(|stat| {
            let times = stat.rsplit(')').next()?.split_whitespace().skip(11).take(4);
            times.map(|time| time.parse::<f64>().ok()).sum::<Option<f64>>()
        });
        hundredths.map_or_else(|| START.elapsed().as_secs_f64(), |time| time / 100.0)
    };
    let start = seconds();
    (work(), seconds() - start)
}
