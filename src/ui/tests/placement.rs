//! Placement mode and the daily challenge.

use serde_json::json;

use super::*;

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

fn open_small(machine: &Machine) -> (Rig, Frame) {
    open_rules(machine, SMALL)
}

fn open_rules(machine: &Machine, rules: &str) -> (Rig, Frame) {
    machine.write("small.ron", rules);
    let mut rig = machine.play("small.ron");
    let frame = rig.wait_for_fact("phase", "playing");
    (rig, frame)
}

/// Puts each shape in the nearest place that fits, until none does.
fn play_to_the_end(rig: &mut Rig) -> Frame {
    rig.keys("Return");
    let mut frame = rig.wait("a shape in hand", |frame| frame.facts()["in_hand"].is_u64());
    while frame.facts()["phase"] == "playing" {
        let turns = frame.facts()["turns"].as_u64().unwrap();
        rig.keys("Return");
        frame = rig.wait_for_fact("turns", turns + 1);
    }
    rig.wait_for_text("No shape in the tray fits")
}

#[test]
fn a_bad_drop_returns_the_shape() {
    let machine = Machine::new();
    let (mut rig, frame) = open_small(&machine);
    rig.point_at(slot(&frame, 2));
    rig.button(1, true);
    rig.point_at((20, 580));
    assert_eq!(rig.wait_for_fact("in_hand", 2).facts()["target"], json!(null));
    rig.button(1, false);
    assert_eq!(rig.wait_for_fact("in_hand", json!(null)).facts()["tray"], frame.facts()["tray"]);
}

#[test]
fn a_shape_over_a_forbidden_place_is_told_why() {
    let machine = Machine::new();
    let rules = SMALL.replace("clears:", r#"refuse: { "Keep to the top": "top > 0" }, clears:"#);
    let (mut rig, frame) = open_rules(&machine, &rules);
    rig.point_at(slot(&frame, 0));
    rig.button(1, true);
    rig.point_at(spot(&frame, 2.0, 3.5));
    assert_eq!(rig.wait_for_text("Keep to the top").facts()["target"], json!(null));
    rig.point_at(spot(&frame, 2.0, 1.4));
    rig.wait_for_fact("target", json!([1, 0]));
    rig.button(1, false);
    assert_eq!(rig.wait_for_fact("turns", 1).facts()["board"][0], ".##.");
}

#[test]
fn the_keyboard_alone_places_and_undoes() {
    let machine = Machine::new();
    let (mut rig, _) = open_small(&machine);
    rig.keys("2 Down Down Down Down Right Right Right Return");
    let placed = rig.wait_for_fact("turns", 1);
    assert_eq!(
        (&placed.facts()["board"][3], &placed.facts()["tray"][1]),
        (&json!("..##"), &json!(null))
    );
    rig.keys("u");
    assert_eq!(rig.wait_for_text("Take back a move?").facts()["assisted"], false);
    rig.keys("u");
    let undone = rig.wait_for_fact("turns", 0);
    assert_eq!(
        (&undone.facts()["board"][3], &undone.facts()["assisted"]),
        (&json!("...."), &json!(true))
    );
}

#[test]
fn the_daily_shows_its_target_first_from_the_second_play_on() {
    let machine = Machine::new();
    let request = Request::official("daily", "2025-03-03".parse().unwrap());
    let target = request.challenge.unwrap().target.to_string();
    let open = || machine.open(|_| Start::Play(Box::new(request.clone())));

    let mut rig = open();
    let first = rig.wait_for_text(&format!("Target {target}"));
    assert_eq!(first.facts()["phase"], "playing");
    let score = play_to_the_end(&mut rig).facts()["score"].to_string();
    rig.click("More");
    rig.wait_for_text("The bot reaches the target in");
    drop(rig);

    let mut rig = open();
    let popup = rig.wait_for_text("Plays so far: 1");
    assert!(popup.find(&target).is_some() && popup.shows(&format!("Best: {score}")));
    rig.keys("Return");
    assert_eq!(rig.wait_for_fact("phase", "playing").facts()["tray"], first.facts()["tray"]);
}

#[test]
fn a_lost_game_is_reviewed_and_the_rescue_can_be_watched() {
    let machine = Machine::new();
    let (mut rig, frame) =
        open_rules(&machine, &SMALL.replace(r#""big", "big", "big"]"#, r#""two"]"#));
    // In the middle, the first shape leaves no room for the big one, nor a row for the second.
    rig.drag(slot(&frame, 0), spot(&frame, 2.0, 1.5));
    rig.drag(slot(&frame, 1), spot(&frame, 2.0, 2.5));
    rig.click("More");
    rig.wait_for_text("saved at move 1.");
    rig.click("Show how");
    rig.wait_for_scene("demo");
    rig.keys("Right Right Right");
    let shown = rig.wait_for_fact("queued", 0);
    assert!(shown.facts()["turns"].as_u64() >= Some(3));
}

#[test]
fn todays_card_goes_on_with_an_unfinished_daily() {
    let machine = Machine::new();
    let mut rig =
        machine.open(|app| Start::Play(Box::new(Request::official("daily", app.today()))));
    rig.keys("Return Return");
    let score = rig.wait_for_fact("turns", 1).facts()["score"].clone();
    rig.keys("Escape");
    rig.click("Leave");
    assert!(!rig.wait_for_text(&format!("Go on from {score} points")).shows("CONTINUE"));
    rig.click("TODAY'S CHALLENGE");
    assert_eq!(rig.wait_for_fact("phase", "playing").facts()["score"], score);
}

#[test]
fn an_idle_board_asks_for_no_frame_and_wakes_for_a_key() {
    let (mut rig, _) = open_small(&Machine::new());
    rig.idle(5000);
    assert_eq!(rig.idle(60_000), 0);
    rig.keys("1");
    rig.wait_for_fact("in_hand", 0);
}

#[test]
fn a_hint_shows_one_step_of_a_puzzle() {
    let mut rig = Rig::playing(
        r###"(
            board: (width: 4, height: 1),
            shapes: [(name: "two", art: ["##"], orientations: AsDrawn)],
            supply: (draw: Fixed(["two", "two"]), tray: 2),
            clears: [Rows],
            goal: (win: "groups > 0"),
        )"###,
    );
    rig.keys("h h");
    let frame = rig.wait("a hint", |frame| frame.facts()["hint"][0].is_object());
    assert_eq!(frame.facts()["hint"].as_array().unwrap().len(), 1);
    let step = &frame.facts()["hint"][0];
    let place = spot(&frame, step["cells"][0][0].as_f64().unwrap() + 1.0, 2.0);
    rig.drag(slot(&frame, step["slot"].as_u64().unwrap() as usize), place);
    assert_eq!(rig.wait_for_fact("turns", 1).facts()["hint"], json!([]));
    rig.keys("h");
    rig.wait("the next hint", |frame| frame.facts()["hint"][0].is_object());
}
