//! What is left of a daily challenge when the program is killed.

use serde_json::json;

use crate::harness::{Desktop, Driver, Window};

/// A point a turn, and four turns. A day's target is 3.
const DOTS: &str = include_str!("dots.ron");

/// Plays on by keyboard until `turns` have been made.
fn play_to(window: &mut Window<'_>, turns: u64) {
    let mut frame = window.wait_for_fact("phase", "playing");
    while frame.facts()["turns"].as_u64() < Some(turns) {
        let before = frame.facts().clone();
        window.keys("Return");
        frame = window.wait("a shape picked or placed", |frame| {
            ["turns", "in_hand"].iter().any(|&fact| frame.facts()[fact] != before[fact])
        });
    }
}

#[test]
fn a_killed_daily_is_continued_and_its_check_mark_reaches_the_calendar() {
    let desktop = Desktop::new();
    desktop.write("mods/dots.ron", DOTS);
    play_to(&mut desktop.open_at_noon(&["daily", "dots"]), 2);

    let mut window = desktop.open_at_noon(&[]);
    window.wait_for_text("CONTINUE");
    window.keys("Return");
    window.wait_for_fact("turns", 2);
    play_to(&mut window, 3);
    drop(window);

    let mut window = desktop.open_at_noon(&[]);
    window.click("Calendar");
    assert_eq!(window.wait_for_fact("official", true).facts()["plays"], 0);
    let mut day = window.wait_for_text("Daily puzzle");
    while day.facts()["variant"] != "dots" {
        window.keys("v");
        day =
            window.wait("another daily", |next| next.facts()["variant"] != day.facts()["variant"]);
    }
    window.wait_for_text("dots: an unofficial daily");
    assert_eq!(
        ["plays", "check_mark", "streak"].map(|fact| &day.facts()[fact]),
        [&json!(1), &json!(true), &json!(1)]
    );
    window.keys("c");
    window.wait_for_text("Copied");

    window.keys("Left Return");
    play_to(&mut window, 3);
    assert!(!window.wait_for_text("Target reached!").shows("Check mark"));
    window.click("Finish and share");
    window.wait_for_text("Try");
    window.keys("Escape");
    let late = window.wait_for_text("Plays: 1  ·  Late");
    assert_eq!(late.facts()["check_mark"], false);
}
