//! The settings, which take effect at once and survive a restart.

use crate::harness::{Desktop, Frame};

fn column(frame: &Frame) -> Option<i64> {
    frame.facts()["piece"][0][0].as_i64()
}

#[test]
fn a_rebound_key_works_on_the_try_out_board_and_in_the_next_run() {
    let Some(desktop) = Desktop::new() else { return };
    let mut window = desktop.open(&[]);
    window.click("Settings");
    window.click("Falling keys");
    window.click("Move left");
    window.wait_for_text("Press a key");
    window.keys("j");
    window.wait("the new key's cap", |frame| frame.find("J").is_some());

    window.click("Try it");
    let start = column(&window.wait_for_fact("trying", true)).unwrap();
    window.keys("j Left");
    window.wait("both keys to move it", |frame| column(frame) == Some(start - 2));
    window.keys("Escape");
    assert_eq!(window.wait_for_fact("trying", false).scene(), "settings");
    drop(window);

    let mut window = desktop.open(&["play", "classic"]);
    let start = column(&window.wait_for_scene("play")).unwrap();
    window.keys("j");
    window.wait("the piece to move", |frame| column(frame) == Some(start - 1));
}

#[test]
fn the_language_and_the_text_size_change_at_once() {
    let Some(desktop) = Desktop::new() else { return };
    let mut window = desktop.open(&[]);
    window.click("Settings");
    window.wait_for_text("English");
    window.keys("Right");
    let frame = window.wait("Korean", |frame| frame.shows("글자 크기") || frame.shows("No font"));
    assert!(
        frame.shows("글자 크기"),
        "this test needs a Korean font, such as Debian's fonts-nanum"
    );
    window.keys("Down Down Right Right");
    window.wait("larger text", |frame| frame.0["scale"] == 1.25);
}

#[test]
fn a_theme_of_ones_own_can_be_chosen_and_a_broken_one_is_reported() {
    let Some(desktop) = Desktop::new() else { return };
    desktop.write("themes/mint.ron", r##"Theme(colors: (accent: "#3eb489"))"##);
    desktop.write("themes/bad.ron", "Theme(\n  colors: (accent: \"green\"),\n)");
    let mut window = desktop.open(&[]);
    let warning = window.wait_for_text("bad.ron:2:");
    assert!(warning.shows("is not a colour"));
    window.click_at((400, 25));
    window.wait("the warning to go", |frame| !frame.shows("bad.ron"));
    window.click("Settings");
    window.wait_for_text("Dark");
    window.keys("Down Left");
    window.wait_for_text("mint");
}

#[test]
fn key_caps_follow_the_keyboards_layout() {
    let Some(desktop) = Desktop::new() else { return };
    desktop.set_layout("fr");
    let mut window = desktop.open(&[]);
    window.click("Settings");
    window.click("Falling keys");
    // "Turn left" and "Half turn" are where a US keyboard has Z and A.
    let frame =
        window.wait("French caps", |frame| frame.find("W").is_some() && frame.find("Q").is_some());
    assert!(frame.find("Z").is_none() && frame.find("Space").is_some());
}
