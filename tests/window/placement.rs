//! Placement mode, by a real mouse.

use serde_json::json;

use crate::harness::{Desktop, Driver, Frame, Window};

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
    desktop.write("small.ron", SMALL);
    let mut window = desktop.open(&["play", "small.ron"]);
    let frame = window.wait_for_fact("phase", "playing");
    (window, frame)
}

#[test]
fn shapes_are_dragged_or_clicked_and_a_game_ends_and_restarts() {
    let desktop = Desktop::new();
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
    window.click("More");
    window.click("Replay");
    window.wait("the viewer", |frame| frame.scene() != "play");
    window.keys("Escape");
    // The viewer has a Back too, and the verdict moves this one when it comes.
    window.wait_for_text("The bot finds no way out");
    window.click("Back");
    window.click("Play again");
    window.wait_for_fact("turns", 0);
}

#[test]
fn an_idle_board_draws_no_frames_and_wakes_for_a_key() {
    let desktop = Desktop::new();
    let (mut window, _) = open_small(&desktop);
    let mut last = (json!(null), std::time::Instant::now());
    window.wait("a second without a frame", |frame| {
        if frame.0["frame"] != last.0 {
            last = (frame.0["frame"].clone(), std::time::Instant::now());
        }
        last.1.elapsed().as_secs() >= 1
    });
    // A window that has hung draws nothing either.
    window.keys("1");
    window.wait_for_fact("in_hand", 0);
}
