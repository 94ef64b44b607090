//! Estimates with 95% intervals. Nothing here knows what a game is.

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;
/// The chance left out at each end of an interval.
const TAIL: f64 = 0.025;

/// An estimate and its 95% interval. An end that the data do not bound is infinite, `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The mean, with Student's interval.
pub(crate) fn mean(values: impl Iterator<Item = f64> + Clone) -> Option<Interval> {
    let count = values.clone().count();
    if count == 0 {
        return None;
    }
    let value = values.clone().sum::<f64>() / count as f64;
    let squares: f64 = values.map(|x| (x - value).powi(2)).sum();
    let margin = match count {
        1 => f64::INFINITY,
        _ => student(count - 1) * (squares / (count - 1) as f64 / count as f64).sqrt(),
    };
    Some(Interval { value, low: value - margin, high: value + margin })
}

/// The 97.5th percentile of Student's t: exact for few degrees of freedom, then by its series.
pub(super) fn student(freedom: usize) -> f64 {
    const FEW: [f64; 8] = [f64::INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let n = freedom as f64;
    let first = (Z.powi(3) + Z) / 4.0;
    let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
    FEW.get(freedom).copied().unwrap_or(Z + first / n + second / (n * n))
}

/// Events for each unit of exposure, with the exact Poisson interval.
///
/// Exposure that ended without an event counts like any other, and with no event at all there is
/// still an upper bound.
pub(super) fn rate(events: u64, exposure: f64) -> Option<Interval> {
    let low = if events == 0 { 0.0 } else { poisson_mean(events - 1, false) };
    let high = poisson_mean(events, true);
    (exposure > 0.0).then(|| Interval {
        value: events as f64 / exposure,
        low: low / exposure,
        high: high / exposure,
    })
}

/// The mean at which a count of at most `count` has the chance [`TAIL`], or all but that chance.
fn poisson_mean(count: u64, upper: bool) -> f64 {
    if count > 200 {
        // Wilson and Hilferty's approximation, by here within a part in 100,000.
        let k = count as f64 + 1.0;
        return k * (1.0 - 1.0 / (9.0 * k) + if upper { Z } else { -Z } / (3.0 * k.sqrt())).powi(3);
    }
    let chance = |mean: f64| {
        let mut term = (-mean).exp();
        (1..=count).fold(term, |sum, k| {
            term *= mean / k as f64;
            sum + term
        })
    };
    let wanted = if upper { TAIL } else { 1.0 - TAIL };
    let (mut low, mut high) = (0.0, 300.0);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        if chance(middle) > wanted { low = middle } else { high = middle }
    }
    low
}

/// A share of `count` trials, with Wilson's interval.
pub(crate) fn share(value: f64, count: f64) -> Interval {
    let pull = Z * Z / count;
    let middle = (value + pull / 2.0) / (1.0 + pull);
    let margin = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    // At the ends the interval touches the value, which rounding must not spoil.
    let low = if value == 0.0 { 0.0 } else { middle - margin };
    let high = if value == 1.0 { 1.0 } else { middle + margin };
    Interval { value, low, high }
}

/// A value at some rank among others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Quantile {
    pub value: i64,
    /// Whether the true value may be higher, because one at or below it was cut short.
    pub at_least: bool,
}

/// Values in order, some of which were cut short and would have grown.
pub(super) struct Ranked {
    values: Vec<i64>,
    lowest_cut: Option<i64>,
}

impl Ranked {
    /// Takes each value with whether it was cut short.
    pub(super) fn new(all: impl Iterator<Item = (i64, bool)> + Clone) -> Option<Self> {
        let lowest_cut = all.clone().filter(|&(_, cut)| cut).map(|(value, _)| value).min();
        let mut values: Vec<i64> = all.map(|(value, _)| value).collect();
        values.sort_unstable();
        (!values.is_empty()).then_some(Self { values, lowest_cut })
    }

    /// The least value that `percent` of them do not exceed.
    pub(super) fn percentile(&self, percent: usize) -> Quantile {
        let value = self.values[(self.values.len() * percent).div_ceil(100).saturating_sub(1)];
        Quantile { value, at_least: self.lowest_cut.is_some_and(|cut| cut <= value) }
    }
}

/// The share still alive after each of `times`, which rise, by Kaplan and Meier's estimate.
///
/// `lives` are lengths, each with whether it ended in a death. The others count for as long as
/// they were watched. Greenwood's variance gives the sample size for the interval, unless the
/// lives still watched are fewer than that would suggest (Peto's size).
pub(super) fn survival(mut lives: Vec<(u32, bool)>, times: &[u32]) -> Vec<Interval> {
    lives.sort_unstable();
    let mut ends = lives.chunk_by(|a, b| a.0 == b.0).peekable();
    let (mut watched, mut alive, mut greenwood) = (lives.len() as f64, 1.0, 0.0);
    let mut sample = watched;
    let mut curve = Vec::new();
    for &time in times {
        let mut last_seen_now = 0.0;
        while let Some(ended) = ends.next_if(|ended| ended[0].0 <= time) {
            let deaths = ended.iter().filter(|&&(_, died)| died).count() as f64;
            alive *= 1.0 - deaths / watched;
            if deaths > 0.0 && alive > 0.0 {
                greenwood += deaths / (watched * (watched - deaths));
                sample = (1.0 - alive) / (alive * greenwood);
            }
            watched -= ended.len() as f64;
            if ended[0].0 == time {
                last_seen_now = ended.len() as f64 - deaths;
            }
        }
        let seen_alive = watched + last_seen_now;
        curve.push(share(
            alive,
            if seen_alive > 0.0 { sample.min(seen_alive / alive) } else { sample },
        ));
    }
    curve
}
