//! Shows that loading grows linearly: ten times the shapes should take about ten times as long.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridlark::Variant;

/// A variant with `count` different shapes of 4 x 4, drawn from the bits of their numbers.
fn rules(base: &str, count: u32) -> String {
    let shape = |number: u32| {
        let bits = number << 1 | 0x8001;
        let row = |y: u32| {
            (0..4).map(|x| if bits >> (4 * y + x) & 1 == 1 { 'X' } else { '.' }).collect::<String>()
        };
        format!("(name: \"s{number}\", tags: [\"t{number}\"], art: {:?}),\n", [0, 1, 2, 3].map(row))
    };
    format!(
        "Variant(extends: \"{base}\", shapes: [\n{}])",
        (0..count).map(shape).collect::<String>()
    )
}

fn quickest_load(text: &str) -> Duration {
    let load = |_| {
        let start = Instant::now();
        black_box(Variant::from_text(black_box(text)).expect("the rules are valid"));
        start.elapsed()
    };
    (0..15).map(load).min().unwrap_or_default()
}

fn main() {
    for base in ["placement", "classic"] {
        let [few, many] = [400, 4000].map(|count| quickest_load(&rules(base, count)));
        println!(
            "{base}: 400 shapes in {few:.1?}, 4,000 in {many:.1?}: {:.1}x",
            many.div_duration_f64(few)
        );
    }
}
