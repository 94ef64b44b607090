//! Placement mode and the daily challenge, by real mouse and keys.

use serde_json::json;

use crate::harness::{Desktop, Frame, Window};

const SMALL: &str = r####"Variant(
    name: "small",
    board: (width: 4, height: 4),
    shapes: [
        (name: "two", art: ["##"], orientations: AsDrawn),
        (name: "big", tags: ["hard"], art: ["###", "###", "###"]),
    ],
    supply: (draw: Fixed(["two", "two", "big", "big", "big", "big"]), tray: 3),
    clears: [Rows],
    scoring: { "placed": "cells", "rows": "100 * groups" },
)"####;

fn slot(frame: &Frame, slot: usize) -> (i32, i32) {
    frame.within(&frame.facts()["slot_rects"][slot], 0.5, 0.5)
}

/// The pixel at a position in cells on the small board.
fn spot(frame: &Frame, x: f64, y: f64) -> (i32, i32) {
    frame.within(&frame.facts()["board_rect"], x / 4.0, y / 4.0)
}

fn open_small(desktop: &Desktop) -> (Window<'_>, Frame) {
    open_rules(desktop, SMALL)
}

fn open_rules<'a>(desktop: &'a Desktop, rules: &str) -> (Window<'a>, Frame) {
    desktop.write("small.ron", rules);
    let mut window = desktop.open(&["play", "small.ron"]);
    let frame = window.wait_for_fact("phase", "playing");
    (window, frame)
}

/// Puts each shape in the nearest place that fits, until none does.
fn play_to_the_end(window: &mut Window<'_>) -> Frame {
    window.keys("Return");
    let mut frame = window.wait("a shape in hand", |frame| frame.facts()["in_hand"].is_u64());
    while frame.facts()["phase"] == "playing" {
        let turns = frame.facts()["turns"].as_u64().unwrap();
        window.keys("Return");
        frame = window.wait_for_fact("turns", turns + 1);
    }
    window.wait_for_text("No shape in the tray fits")
}

#[test]
fn shapes_are_dragged_or_clicked_and_a_game_ends_and_restarts() {
    let Some(desktop) = Desktop::new() else { return };
    let (mut window, frame) = open_small(&desktop);
    assert!(frame.shows("HARD"));
    // A third of a cell off, and it snaps.
    window.drag(slot(&frame, 0), spot(&frame, 1.3, 0.8));
    assert_eq!(window.wait_for_fact("turns", 1).facts()["board"][0], "##..");

    window.click_at(slot(&frame, 1));
    window.point_at(spot(&frame, 3.0, 0.5));
    assert_eq!(window.wait_for_fact("completes", 1).facts()["turns"], 1);
    window.click_at(spot(&frame, 3.0, 0.5));
    let cleared = window.wait_for_fact("turns", 2);
    assert_eq!(
        (&cleared.facts()["board"][0], &cleared.facts()["score"]),
        (&json!("...."), &json!(104))
    );

    window.drag(slot(&frame, 2), spot(&frame, 1.5, 1.5));
    window.wait_for_text("No shape in the tray fits");
    window.click("Replay");
    window.wait("the viewer", |frame| frame.scene() != "play");
    window.keys("Escape");
    window.click("Play again");
    window.wait_for_fact("turns", 0);
}

#[test]
fn a_bad_drop_returns_the_shape() {
    let Some(desktop) = Desktop::new() else { return };
    let (mut window, frame) = open_small(&desktop);
    window.point_at(slot(&frame, 2));
    window.button(1, true);
    window.point_at((20, 580));
    assert_eq!(window.wait_for_fact("in_hand", 2).facts()["target"], json!(null));
    window.button(1, false);
    assert_eq!(window.wait_for_fact("in_hand", json!(null)).facts()["tray"], frame.facts()["tray"]);
}

#[test]
fn the_keyboard_alone_places_and_undoes() {
    let Some(desktop) = Desktop::new() else { return };
    let (mut window, _) = open_small(&desktop);
    window.keys("2 Down Down Down Down Right Right Right Return");
    let placed = window.wait_for_fact("turns", 1);
    assert_eq!(
        (&placed.facts()["board"][3], &placed.facts()["tray"][1]),
        (&json!("..##"), &json!(null))
    );
    window.keys("u");
    let undone = window.wait_for_fact("turns", 0);
    assert_eq!(
        (&undone.facts()["board"][3], &undone.facts()["assisted"]),
        (&json!("...."), &json!(true))
    );
}

#[test]
fn the_daily_shows_its_target_first_from_the_second_play_on() {
    let Some(desktop) = Desktop::new() else { return };
    let daily = ["daily", "--date", "2025-03-03"];
    let json = desktop.command(&daily).arg("--json").output().unwrap().stdout;
    let target = serde_json::from_slice::<serde_json::Value>(&json).unwrap()["target"].to_string();

    let mut window = desktop.open(&daily);
    let first = window.wait_for_text(&format!("Target {target}"));
    assert_eq!(first.facts()["phase"], "playing");
    let score = play_to_the_end(&mut window).facts()["score"].to_string();
    window.wait("the bot's moves to the target", |frame| {
        frame.shows("THE BOT") && frame.shows(" moves") && frame.find("…").is_none()
    });
    drop(window);

    let mut window = desktop.open(&daily);
    let popup = window.wait_for_text("Plays so far: 1");
    assert!(popup.find(&target).is_some() && popup.shows(&format!("Best: {score}")));
    window.keys("Return");
    assert_eq!(window.wait_for_fact("phase", "playing").facts()["tray"], first.facts()["tray"]);
}

#[test]
fn a_lost_game_is_reviewed_and_the_rescue_can_be_watched() {
    let Some(desktop) = Desktop::new() else { return };
    let (mut window, frame) =
        open_rules(&desktop, &SMALL.replace(r#""big", "big", "big"]"#, r#""two"]"#));
    // In the middle, the first shape leaves no room for the big one, nor a row for the second.
    window.drag(slot(&frame, 0), spot(&frame, 2.0, 1.5));
    window.drag(slot(&frame, 1), spot(&frame, 2.0, 2.5));
    window.wait_for_text("saved at move 1 of 2");
    window.click("Show how");
    window.wait_for_scene("demo");
    window.keys("Right Right Right");
    let shown = window.wait_for_fact("queued", 0);
    assert!(shown.facts()["turns"].as_u64() >= Some(3));
}

#[test]
fn an_idle_board_draws_no_frames() {
    let Some(desktop) = Desktop::new() else { return };
    let (mut window, _) = open_small(&desktop);
    let mut last = (json!(null), std::time::Instant::now());
    window.wait("a second without a frame", |frame| {
        if frame.0["frame"] != last.0 {
            last = (frame.0["frame"].clone(), std::time::Instant::now());
        }
        last.1.elapsed().as_secs() >= 1
    });
}

#[test]
fn todays_card_goes_on_with_an_unfinished_daily() {
    let Some(desktop) = Desktop::new() else { return };
    let mut window = desktop.open_at_noon(&["daily"]);
    window.keys("Return Return");
    let score = window.wait_for_fact("turns", 1).facts()["score"].clone();
    window.keys("Escape");
    window.click("Leave");
    assert!(window.wait_for_text(&format!("Go on from {score} points")).shows("QUICK PLAY"));
    window.click("TODAY'S CHALLENGE");
    assert_eq!(window.wait_for_fact("phase", "playing").facts()["score"], score);
}
