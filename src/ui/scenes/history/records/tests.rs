use super::plot::{Unit, ticks};

#[test]
fn ticks_are_round_and_span_any_figures() {
    assert_eq!(ticks(0, 3210, Unit::Whole), [0, 1000, 2000, 3000, 4000]);
    assert_eq!(ticks(-3, 0, Unit::Whole), [-3, -2, -1, 0]);
    assert_eq!(ticks(61_000, 61_000, Unit::Milliseconds), [61_000, 62_000]);
    assert_eq!(ticks(72_787, 149_000, Unit::Milliseconds), [60_000, 90_000, 120_000, 150_000]);
    let widest = ticks(i64::MIN, i64::MAX, Unit::Whole);
    assert!(widest.len() <= 6 && widest[0] <= i64::MIN.into());
}
