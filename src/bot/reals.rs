//! The real functions that tuning needs, from the four operations and square roots alone.
//!
//! The system's `exp`, `ln` and `cos` differ in their last digit from one platform to the next, and a
//! tuner would blow that up into another file.

use std::f64::consts::LN_2;

use crate::game::random::Stream;

/// `e` to the power `x`, which is first brought within ±700.
pub(super) fn exp(x: f64) -> f64 {
    let x = x.clamp(-700.0, 700.0);
    let twos = (x / LN_2).round();
    let rest = x - twos * LN_2;
    let series = (1..=13).rev().fold(1.0, |sum, n| 1.0 + sum * rest / f64::from(n));
    series * f64::from_bits(((twos as i64 + 1023) as u64) << 52)
}

/// The natural logarithm of a positive, normal `x`.
pub(super) fn ln(x: f64) -> f64 {
    let twos = (x.to_bits() >> 52) as f64 - 1023.0;
    let rest = f64::from_bits(x.to_bits() & ((1 << 52) - 1) | 1.0_f64.to_bits());
    let z = (rest - 1.0) / (rest + 1.0);
    let series = (0..16).rev().fold(0.0, |sum, n| sum * z * z + 1.0 / f64::from(2 * n + 1));
    twos * LN_2 + 2.0 * z * series
}

/// A draw from the standard normal distribution, by Marsaglia's polar method.
pub(super) fn normal(random: &mut Stream) -> f64 {
    loop {
        let [x, y] = [(); 2].map(|()| 2.0 * random.fraction() - 1.0);
        let square = x * x + y * y;
        if square > 0.0 && square < 1.0 {
            return x * (-2.0 * ln(square) / square).abs().sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_systems() {
        for x in (-400..400).map(|tenths| f64::from(tenths) / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-13, "exp({x})");
            assert!((ln(x.exp()) - x).abs() < 1e-13, "ln(exp({x}))");
        }
    }

    #[test]
    fn draws_are_standard_normal() {
        let mut random = Stream::new("test", 0);
        let draws: Vec<f64> = (0..20_000).map(|_| normal(&mut random)).collect();
        let moment = |n| draws.iter().map(|x| x.powi(n)).sum::<f64>() / draws.len() as f64;
        for (n, expected, error) in [(1, 0.0, 0.03), (2, 1.0, 0.04), (4, 3.0, 0.3)] {
            assert!((moment(n) - expected).abs() < error, "moment {n} is {}", moment(n));
        }
    }
}
