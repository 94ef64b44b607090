//! The settings, which take effect at once and survive a restart.

use super::*;
use crate::ui::scenes::settings::SettingsScene;

fn column(frame: &Frame) -> Option<i64> {
    frame.facts()["piece"][0][0].as_i64()
}

#[test]
fn a_rebound_key_works_on_the_try_out_board_and_in_the_next_run() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    rig.click("Settings");
    rig.click("Falling keys");
    rig.click("Move left");
    rig.wait_for_text("Press a key");
    rig.keys("j");
    rig.wait("the new key's cap", |frame| frame.find("J").is_some());

    rig.click("Try it");
    let start = column(&rig.wait_for_fact("trying", true)).unwrap();
    rig.keys("j Left");
    rig.wait("both keys to move it", |frame| column(frame) == Some(start - 2));
    rig.keys("Escape");
    assert_eq!(rig.wait_for_fact("trying", false).scene(), "settings");
    drop(rig);

    let mut rig = machine.play("classic");
    let start = column(&rig.wait_for_scene("play")).unwrap();
    rig.keys("j");
    rig.wait("the piece to move", |frame| column(frame) == Some(start - 1));
}

#[test]
fn the_language_and_the_text_size_change_at_once() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    rig.click("Settings");
    rig.wait_for_text("English");
    rig.keys("Right");
    let frame = rig.wait("Korean", |frame| frame.shows("글자 크기") || frame.shows("No font"));
    assert!(
        frame.shows("글자 크기"),
        "this test needs a Korean font, such as Debian's fonts-nanum"
    );
    rig.keys("Down Down Right Right");
    rig.wait("larger text", |frame| frame.0["scale"] == 1.25);
}

#[test]
fn a_theme_of_ones_own_can_be_chosen_and_a_broken_one_is_reported() {
    let machine = Machine::new();
    machine.write("themes/mint.ron", r##"Theme(colors: (accent: "#3eb489"))"##);
    machine.write("themes/bad.ron", "Theme(\n  colors: (accent: \"green\"),\n)");
    let mut rig = machine.menu();
    let warning = rig.wait_for_text("bad.ron:2:");
    assert!(warning.shows("is not a colour"));
    rig.click_at((400, 25));
    rig.wait("the warning to go", |frame| !frame.shows("bad.ron"));
    rig.click("Settings");
    rig.wait_for_text("Dark");
    rig.keys("Down Left");
    rig.wait_for_text("mint");
}

#[test]
fn the_chosen_row_of_handling_is_explained_in_view_however_long_the_form() {
    for mut rig in layout::screens() {
        rig.shell.follow(Go::replace(SettingsScene::default()));
        rig.frame(0);
        rig.keys("Next");
        for (keys, row) in [("", "delay"), ("Down Down Down Down", "guard")] {
            rig.keys(keys);
            let about = rig.shell.app.tr(&format!("handling.{row}_about"));
            rig.wait_for_text(&about);
            layout::assert_tidy(&mut rig, row, None);
        }
    }
}
