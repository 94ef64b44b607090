//! The calendar, the records and the replay viewer, and what the window does when files fail.

use serde_json::json;

use crate::harness::{Desktop, Window};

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
    let Some(desktop) = Desktop::new() else { return };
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
    let mut day = window.wait_for_text("Other game");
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
    play_to(&mut window, 4);
    assert!(!window.wait_for_text("Target reached!").shows("Check mark"));
    window.keys("Escape");
    let late = window.wait_for_text("Plays: 1  ·  Late");
    assert_eq!(late.facts()["check_mark"], false);
}

#[test]
fn records_list_assisted_games_apart_and_open_their_replays() {
    let Some(desktop) = Desktop::new() else { return };
    desktop.write("dots.ron", DOTS);
    let mut window = desktop.open(&["play", "dots.ron"]);
    play_to(&mut window, 4);
    window.keys("u");
    window.wait_for_fact("turns", 3);
    drop(window);

    let mut window = desktop.open(&[]);
    window.click("Records");
    let frame = window.wait_for_fact("shelves", json!(["dots", "Unfinished"]));
    assert_eq!(frame.facts()["scores"], json!([4]));
    window.keys("Next Delete");
    window.wait_for_fact("shelves", json!(["dots"]));
    window.click("Assisted");
    window.wait_for_fact("scores", json!([3]));
    window.keys("Return");
    window.wait_for_text("Move 3 / 3");
}

#[test]
fn a_replay_can_be_paused_stepped_sped_up_and_sought() {
    let Some(desktop) = Desktop::new() else { return };
    let moves = "wait:9000 HD ".repeat(4);
    let run = desktop.command(&["run", "classic", "--moves", &moves, "--record", "it"]).output();
    assert!(run.unwrap().status.success());
    let mut window = desktop.open(&["replay", "it"]);
    window.keys("space Home");
    window.wait_for_fact("running", false);
    window.keys("Right Right Right Left");
    let frame = window.wait_for_text("Piece 2 / 4");
    window.click_at(frame.within(&frame.facts()["track"], 0.8, 0.5));
    window.wait_for_fact("turns", 3);
    window.keys("Up Up Up Up");
    window.wait_for_fact("speed", 16.0);
    window.click("Play");
    window.wait_for_text("Piece 4 / 4");
}

#[test]
fn trouble_with_files_is_shown_and_play_goes_on() {
    let Some(desktop) = Desktop::new() else { return };
    desktop.write("dots.ron", DOTS);
    desktop.write("settings.ron", "(volme: 3)");
    desktop.write("records/2027-01.jsonl", "{\"gridlark\":\"records\",\"format\":1}\n{\"ga");
    // A file where the folder should be stops every save.
    desktop.write("saves", "");
    let mut window = desktop.open(&["play", "dots.ron"]);
    for warning in ["did you mean `volume`?", "2027-01.jsonl.damaged-1", "Cannot save in"] {
        window.wait_for_text(warning);
    }
    play_to(&mut window, 4);
}
