//! Falling mode, by real keys.

use serde_json::json;

use crate::harness::{Desktop, Driver, Frame};

/// Slow enough that nothing happens unless a test makes it.
const SQUARES: &str = r#"Variant(
    name: "squares",
    extends: "classic",
    board: (width: 4, height: 6),
    supply: (draw: Fixed(["O", "O", "O", "O", "O", "O", "O", "O", "O"])),
    timing: (gravity: 600000, lock: 600000),
    handling: (delay: 600000),
)"#;

const LONG: &str = r#"Variant(
    name: "long",
    extends: "classic",
    board: (width: 64),
    timing: (gravity: 600000),
    handling: (delay: 100, repeat: 400),
)"#;

fn column(frame: &Frame) -> i64 {
    frame.facts()["piece"][0][0].as_i64().unwrap()
}

#[test]
fn a_game_locks_clears_ends_and_restarts() {
    let desktop = Desktop::new();
    desktop.write("squares.ron", SQUARES);
    let mut window = desktop.open(&["play", "squares.ron"]);
    window.wait_for_text("Move the piece with ← and →");
    window.keys("Left space");
    let locked = window.wait_for_fact("turns", 1);
    assert_eq!(locked.facts()["board"], json!(["....", "....", "....", "....", "##..", "##.."]));

    window.keys("Right space");
    let cleared = window.wait_for_fact("turns", 2);
    assert_eq!(cleared.facts()["board"], json!(vec!["...."; 6]));

    window.keys("space space space space");
    let results = window.wait_for_text("Game over");
    assert!(results.shows("no room to enter") || results.shows("locked above the board"));
    window.click("More");
    assert!(window.wait_for_text("Double ×1").shows("Keys/piece"));

    window.keys("r");
    let fresh = window.wait_for_fact("turns", 0);
    assert_eq!((&fresh.facts()["phase"], &fresh.facts()["score"]), (&json!("playing"), &json!(0)));
    assert!(fresh.shows("Best"), "the finished game is now the one to beat");
}

#[test]
fn losing_focus_pauses_and_leaves_no_key_stuck() {
    let desktop = Desktop::new();
    desktop.write("long.ron", LONG);
    let mut window = desktop.open(&["play", "long.ron"]);
    let start = column(&window.wait_for_fact("phase", "playing"));
    window.key_down("Right");
    window.wait("auto-shift", |frame| column(frame) >= start + 2);
    window.unfocus();
    let paused = window.wait_for_fact("phase", "paused");
    desktop.xdotool(&["keyup", "Right"]);

    window.focus();
    window.click("Resume");
    let later = paused.facts()["time_ms"].as_u64().unwrap() + 1000;
    let resumed =
        window.wait("a second of play", |frame| frame.facts()["time_ms"].as_u64() > Some(later));
    assert_eq!(column(&resumed), column(&paused));
}

#[test]
fn a_key_held_from_the_menu_drops_no_piece() {
    let desktop = Desktop::new();
    let mut window = desktop.open(&[]);
    window.wait_for_text("Classic");
    window.keys("Right");
    window.key_down("space");
    // The server starts repeating a key after 660 ms.
    let frame =
        window.wait("two seconds of play", |frame| frame.facts()["time_ms"].as_u64() > Some(2000));
    assert_eq!(
        (&frame.facts()["variant"], &frame.facts()["turns"]),
        (&json!("classic"), &json!(0))
    );
    window.key_up("space");
    window.keys("space");
    window.wait_for_fact("turns", 1);
}

#[test]
fn a_killed_game_is_offered_again() {
    let desktop = Desktop::new();
    desktop.write("squares.ron", SQUARES);
    let mut window = desktop.open(&["play", "squares.ron"]);
    window.keys("Left space");
    let later = window.wait_for_fact("turns", 1).facts()["time_ms"].as_u64().unwrap() + 1500;
    let before =
        window.wait("the autosave", |frame| frame.facts()["time_ms"].as_u64() > Some(later));
    drop(window);

    let mut window = desktop.open(&["play", "squares.ron"]);
    window.click("Continue");
    let after = window.wait_for_fact("phase", "ready");
    assert_eq!(after.facts()["board"], before.facts()["board"]);
}

#[test]
fn a_stall_pauses_a_players_game_but_not_a_tests() {
    let desktop = Desktop::new();
    for (is_patient, phase) in [(true, "playing"), (false, "paused")] {
        let mut command = desktop.command(&["play", "classic", "--seed", "1"]);
        if !is_patient {
            command.env_remove("GRIDLARK_TEST_PATIENT");
        }
        let mut window = desktop.launch(command);
        window.wait("the clock to run", |frame| frame.facts()["time_ms"].as_u64() > Some(0));
        let stall = format!("kill -STOP {0}; sleep 2; kill -CONT {0}", window.pid());
        assert!(std::process::Command::new("sh").args(["-c", &stall]).status().unwrap().success());
        window.point_at((5, 5 + i32::from(is_patient)));
        window.point_at((9, 9));
        window.wait_for_fact("phase", phase);
    }
}
