use std::time::{Duration, Instant};

use super::pads::{Pads, Report};
use super::*;

fn down(button: Button) -> Report {
    Report::Switch(button, true)
}

fn up(button: Button) -> Report {
    Report::Switch(button, false)
}

/// The events that reports from numbered pads give, as `+Pressed -Released`.
fn events(reports: &[(usize, Report)]) -> String {
    let mut pads = Pads::default();
    let events = reports.iter().flat_map(|&(pad, report)| pads.take(pad, report, Instant::now()));
    let word =
        |event: PadEvent| format!("{}{:?}", if event.pressed { '+' } else { '-' }, event.button);
    events.filter(|event| !event.is_echo).map(word).collect::<Vec<_>>().join(" ")
}

fn stick(path: &[(f32, f32)]) -> String {
    let reports: Vec<_> = path.iter().map(|&(right, up)| (0, Report::Stick(right, up))).collect();
    events(&reports)
}

#[test]
fn a_trembling_stick_presses_once() {
    let path =
        [(0.3, 0.0), (0.6, 0.0), (0.5, 0.0), (0.6, 0.1), (0.4, 0.0), (0.7, -0.75), (0.2, 0.0)];
    assert_eq!(stick(&path), "+Right -Right");
}

#[test]
fn a_flicked_stick_lets_go_before_it_presses() {
    let path = [(1.0, 0.0), (-1.0, 0.0), (-0.4, -0.9), (f32::NAN, f32::NAN)];
    assert_eq!(stick(&path), "+Right -Right +Left -Left +Down -Down");
}

#[test]
fn a_direction_is_held_until_its_last_holder_lets_go() {
    let left = Button::Left;
    let mut reports = vec![(0, down(left)), (0, Report::Stick(-1.0, 0.0)), (1, down(left))];
    reports.extend([(0, up(left)), (1, up(left))]);
    assert_eq!(events(&reports), "+Left");
    reports.push((0, Report::Stick(0.0, 0.0)));
    assert_eq!(events(&reports), "+Left -Left");
}

#[test]
fn two_pads_that_hold_one_button_can_be_told_apart() {
    let mut pads = Pads::default();
    let reports = [(3, down(Button::Left)), (5, down(Button::Left)), (3, up(Button::Left))];
    let events = reports.into_iter().flat_map(|(pad, it)| pads.take(pad, it, Instant::now()));
    let told: Vec<_> = events.map(|event| (event.pad, event.pressed)).collect();
    assert_eq!(told, [(3, true), (5, true), (3, false)]);
}

#[test]
fn unplugging_a_pad_releases_its_buttons_and_no_others() {
    let reports = [
        (0, down(Button::Down)),
        (0, Report::Stick(1.0, 0.0)),
        (1, down(Button::Left)),
        (0, Report::Unplugged),
    ];
    assert_eq!(events(&reports), "+Down +Right +Left -Down -Right");
}

#[test]
fn a_held_direction_repeats() {
    let start = Instant::now();
    let at = |milliseconds| start + Duration::from_millis(milliseconds);
    let mut pads = Pads::default();
    pads.take(0, down(Button::South), start);
    assert_eq!(pads.next_repeat(), None);

    pads.take(0, down(Button::Left), start);
    let repeats: Vec<u64> = (0..450).filter(|&time| pads.repeat(at(time)).is_some()).collect();
    assert_eq!(repeats, [280, 355, 430]);

    let repeat = pads.repeat(at(9000)).unwrap();
    assert_eq!(pads.repeat(at(9000)), None, "a stall is not made up for");
    assert_eq!((repeat.button, repeat.pressed, repeat.repeat), (Button::Left, true, true));

    pads.take(0, up(Button::Left), at(9001));
    assert_eq!(pads.next_repeat(), None);
}
