//! The pages under a finger, and the Back that a browser sends.

use egui::{TouchPhase, vec2};

use super::*;
use crate::ui::scenes::history::RecordsScene;
use crate::ui::screen::{LEAST_ROOM, zoom};

fn phone_at(page: &str) -> Rig {
    let mut rig = Machine::new().menu();
    rig.touch(page);
    rig.size = vec2(360.0, 640.0);
    rig.run(100);
    rig
}

fn place_of(rig: &mut Rig, label: &str) -> (i32, i32) {
    rig.wait_for_text(label).find(label).unwrap()
}

fn go_back(rig: &mut Rig) {
    assert!(rig.shell.can_go_back());
    rig.shell.input(Input::Back);
    rig.run(100);
}

#[test]
fn a_phone_is_never_shrunk_and_large_text_leaves_room_for_a_layout() {
    for (short, long) in [(320.0, 568.0), (360.0, 640.0), (390.0, 844.0), (768.0, 1024.0)] {
        for size in [vec2(short, long), vec2(long, short)] {
            assert_eq!(zoom(size, 1.0), 1.0, "{size}");
            let room = vec2(short, long) / zoom(size, 3.0);
            assert!(zoom(size, 3.0) > 1.0 && (room - LEAST_ROOM).min_elem() > -0.1, "{size}");
        }
    }
}

#[test]
fn keys_are_shown_from_a_key_until_a_touch() {
    let mut rig = phone_at("Settings");
    assert!(!rig.wait_for_text("Back").shows("Esc"));
    rig.keys("Down");
    rig.wait_for_text("Esc");
    rig.touch("Mute");
    assert!(rig.shell.app.settings().muted && !rig.wait_for_text("Back").shows("Esc"));
}

#[test]
fn a_finger_scrolls_a_form_without_working_it_and_moves_a_slider_only_along_its_track() {
    let mut rig = phone_at("Settings");
    rig.size = vec2(360.0, 480.0);
    rig.run(100);
    let before = rig.shell.app.settings().clone();
    let from = place_of(&mut rig, "Reduced motion");
    rig.swipe(from, (from.0, from.1 - 50));
    assert_eq!(place_of(&mut rig, "Reduced motion"), (from.0, from.1 - 50));
    rig.swipe((100, 460), (100, 160));
    rig.run(1000);

    let y = place_of(&mut rig, "Volume").1 + 26;
    rig.swipe((100, y), (106, y + 20));
    assert_eq!(place_of(&mut rig, "Volume").1 + 26, y + 20);
    assert_eq!(*rig.shell.app.settings(), before);
    rig.swipe((100, y + 20), (0, y + 24));
    assert_eq!(rig.shell.app.settings().volume, 0);
}

#[test]
fn back_leaves_a_dialog_and_then_its_page_until_the_menu_is_left_alone() {
    let mut rig = Machine::new().menu();
    rig.click("Editor");
    rig.keys("F8");
    rig.wait_for_fact("asking", true);
    go_back(&mut rig);
    assert_eq!(rig.wait_for_fact("asking", false).scene(), "editor");
    go_back(&mut rig);
    rig.wait_for_scene("menu");
    assert!(!rig.shell.can_go_back());
    rig.shell.input(Input::Back);
    rig.run(100);
    assert!(!rig.shell.is_closed());
}

#[test]
fn a_finger_that_rests_on_a_button_shows_its_tooltip_and_does_not_press_it() {
    let mut rig = Machine::new().menu();
    rig.shell.expect_touch();
    rig.touch("Editor");
    let back = place_of(&mut rig, "Back");
    rig.finger(TouchPhase::Start, back);
    rig.idle(2000);
    let tip = rig.shell.app.tr("editor.back.tip");
    rig.wait_for_text(&tip);
    rig.finger(TouchPhase::End, back);
    assert_eq!(rig.shell.scene().unwrap().name(), "editor");
}

#[test]
fn a_cancelled_touch_ends_its_stroke_in_the_editor() {
    let mut rig = Machine::new().menu();
    rig.touch("Editor");
    let frame = rig.wait_for_scene("editor");
    let grid = &frame.facts()["grid"];
    let corner = frame.within(grid, 0.9, 0.9);
    rig.finger(TouchPhase::Start, corner);
    rig.finger(TouchPhase::Cancel, corner);
    rig.touch_at(frame.within(grid, 0.9, -0.1));
    assert_eq!(rig.fact("art"), serde_json::json!(["#....", ".....", ".....", ".....", "....#"]));
}

#[test]
fn a_tap_on_the_plot_chooses_the_nearest_game() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        rig.play(Variant::from_text(DOTS).unwrap());
        rig.place(4);
    }
    let records = RecordsScene::new(&mut rig.shell.app);
    rig.shell.follow(Go::replace(records));
    rig.shell.expect_touch();
    rig.run(100);
    let (x, y) = place_of(&mut rig, "Each game, and the best so far");
    // The newest game is listed first, and plotted last.
    for (aside, row) in [(-100, 1), (100, 0)] {
        rig.touch_at((x + aside, y - 60));
        assert_eq!(rig.fact("row"), row);
    }
}

#[test]
fn a_dialog_is_centred_again_when_the_phone_is_turned() {
    let mut rig = Rig::playing(DOTS);
    rig.size = vec2(844.0, 390.0);
    rig.run(100);
    rig.keys("Escape");
    rig.idle(2000);
    rig.size = vec2(390.0, 844.0);
    rig.frame(0);
    rig.idle(200);
    assert!((place_of(&mut rig, "Resume").0 - 195).abs() < 3);
}
