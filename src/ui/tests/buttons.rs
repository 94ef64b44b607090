//! The buttons under a placement game.

use serde_json::json;

use super::*;

const BARS: &str = r####"(
    board: (width: 4, height: 4),
    shapes: [(name: "two", art: ["##"]), (name: "three", art: ["###"])],
    supply: (draw: Fixed(["two", "three", "two"]), tray: 3, turn: true, hold: true),
    clears: [],
)"####;

#[test]
fn a_pointer_alone_turns_holds_and_undoes() {
    let mut rig = Rig::playing(BARS);
    let frame = rig.wait_for_text("Turn");
    let middle = |rect| frame.within(rect, 0.5, 0.5);
    // The foot has the same words, beside their keys.
    let shown = rig.frame(0);
    let [undo, turn, hold] = ["Undo", "Turn", "Hold"].map(|label| {
        let center = shown.iter().find(|shown| shown.text == label).unwrap().rect.center();
        (center.x as i32, center.y as i32 + 18)
    });
    let (slots, board) = (&frame.facts()["slot_rects"], &frame.facts()["board_rect"]);

    rig.click_at(turn);
    assert_eq!(rig.fact("tray")[0], json!(["#", "#"]), "with none picked, the first shape turns");
    rig.click_at(middle(&slots[1]));
    rig.click_at(turn);
    assert_eq!((&rig.fact("tray")[1], rig.fact("in_hand")), (&json!(["#", "#", "#"]), 1.into()));
    rig.click_at(hold);
    assert_eq!(rig.fact("tray"), json!([["#", "#"], null, ["##"], ["#", "#", "#"]]));

    rig.drag(middle(&slots[0]), middle(board));
    assert_eq!(rig.fact("turns"), 1);
    rig.click_at(undo);
    rig.wait_for_text("Take back a move?");
    rig.click("Undo");
    rig.wait_for_fact("turns", 0);
}

#[test]
fn only_the_moves_that_a_game_allows_have_buttons() {
    let labels = |mut rig: Rig| {
        let shown = rig.frame(0);
        // Each is named once more at the foot.
        let count = |label| shown.iter().filter(|shown| shown.text == label).count();
        ["Undo", "Turn", "Hold"].map(|label| count(label) == 2)
    };
    assert_eq!(labels(Rig::playing(BARS)), [true; 3]);
    assert_eq!(labels(Rig::playing(DOTS)), [true, false, false]);
    assert_eq!(labels(Rig::daily()), [false; 3]);
    assert_eq!(labels(Rig::playing(WIDE)), [false; 3]);
}

#[test]
fn the_results_offer_to_undo_the_last_move() {
    let mut rig = Rig::playing(DOTS);
    rig.place(4);
    rig.click("More");
    rig.click("Undo");
    assert_eq!(rig.wait_for_fact("phase", "playing").facts()["turns"], 3);
}
