//! A match between two players at one real keyboard.

use serde_json::json;

use crate::harness::{Desktop, Driver};

#[test]
fn friends_attack_each_other_and_their_match_outlives_the_window() {
    let desktop = Desktop::new();
    desktop.write("duel.ron", include_str!("duel.ron"));
    let mut window = desktop.open(&["play", "duel.ron"]);
    window.click("The bot");
    window.wait_for_text("A friend");
    window.click("Start a match");
    window.wait_for_fact("phase", "playing");
    window.keys("a w d w");
    window.wait("the attack", |frame| frame.facts()["sides"][1]["owed"] == 1);
    window.keys("w w w w w w");
    window.wait_for_text("Player 2 wins the round");
    drop(window);

    let mut window = desktop.open(&["play", "duel.ron"]);
    window.click("Continue: Player 1 0 – 1 Player 2");
    window.wait_for_fact("phase", "playing");
    window.keys("w w w w w w");
    assert_eq!(window.wait_for_text("Rematch").facts()["wins"], json!([0, 2]));
}
