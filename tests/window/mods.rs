//! The modder's loop: the menu, faults, and reloading.

use serde_json::json;

use crate::harness::{Desktop, Frame};

fn width(frame: &Frame) -> usize {
    frame.facts()["board"][0].as_str().map_or(0, str::len)
}

#[test]
fn mods_appear_in_the_menu_and_a_broken_one_stops_nothing() {
    let Some(desktop) = Desktop::new() else { return };
    let broken = desktop.write("mods/broken.ron", "Variant(\n  extends: \"tens\",\n  bord: (),\n)");
    let mut window = desktop.open(&[]);
    window.click("Your mods ⚠");
    window.wait_for_text("Line 3: ");

    desktop
        .write("mods/넓은 판.ron", r#"(extends: "marathon", name: "넓은 판", board: (width: 14))"#);
    window.click("넓은 판");
    window.wait_for_text("1,250");
    window.keys("Up Right Right");
    // Two quads in a row, at the level just chosen.
    window.wait_for_text("3,750");
    window.keys("Down Return");
    let playing = window.wait_for_scene("play");
    assert!(width(&playing) == 14 && playing.facts()["options"] == json!({ "start_level": 3 }));
    window.keys("Escape");
    window.click("Leave");
    window.wait_for_scene("lobby");
    window.keys("Escape");

    window.click("broken");
    window.wait_for_text("did you mean `board`?");
    std::fs::write(broken, r#"(extends: "tens", board: (width: 7))"#).unwrap();
    assert_eq!(width(&window.wait_for_scene("play")), 7);
}

#[test]
fn a_save_reloads_the_game_and_a_broken_one_keeps_the_last_good_rules() {
    let Some(desktop) = Desktop::new() else { return };
    let rules =
        |width: u32| format!(r#"(extends: "tens", shapes: "set.ron", board: (width: {width}))"#);
    let path = desktop.write("mine.ron", &rules(10));
    desktop.write("set.ron", r###"ShapeSet(shapes: [(name: "dot", art: ["#"])])"###);
    let mut window = desktop.open(&["play", "mine.ron"]);
    window.keys("1 Return");
    window.wait_for_fact("turns", 1);

    // As an editor that saves by renaming does it.
    std::fs::rename(desktop.write("mine.tmp", &rules(12)), &path).unwrap();
    let reloaded = window.wait("the wider board", |frame| width(frame) == 12);
    assert_eq!(reloaded.facts()["turns"], 1, "the move still holds");

    desktop.write("mine.ron", &rules(99));
    assert_eq!(width(&window.wait_for_text("mine.ron:1:")), 12);
    desktop.write("mine.ron", &rules(8));
    window.wait("the fault to go", |frame| width(frame) == 8 && !frame.shows("mine.ron:1:"));

    desktop.write(
        "set.ron",
        r###"ShapeSet(shapes: [(name: "two", art: ["##"], orientations: AsDrawn)])"###,
    );
    window.wait("the new shape", |frame| frame.facts()["tray"][2] == json!(["##"]));

    // The game was given up once, and has since gone from draft to draft.
    let replays = std::fs::read_dir(desktop.home().join("replays")).unwrap();
    assert_eq!(replays.count(), 1);
}

#[test]
fn the_menu_hides_a_games_own_set_and_tells_a_copy_from_its_original() {
    let Some(desktop) = Desktop::new() else { return };
    let set = r###"ShapeSet(shapes: [(name: "dot", art: ["#"])])"###;
    desktop.write("mods/my-tens.ron", r#"(name: "tens", extends: "tens", shapes: "part.ron")"#);
    desktop.write("mods/part.ron", set);
    desktop.write("mods/whole.ron", set);
    let mut window = desktop.open(&[]);
    window.click("Your mods");
    let menu = window.wait_for_text("my-tens");
    let mods = menu.facts()["shelves"].as_array().unwrap().last();
    assert_eq!(mods, Some(&json!(["my-tens", "whole"])));
}

#[test]
fn check_reads_a_theme() {
    let Some(desktop) = Desktop::new() else { return };
    let check = |text: &str| {
        desktop.write("mint.ron", text);
        let output = desktop.command(&["check", "mint.ron"]).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(
        check(r##"Theme(extends: "light", colors: (accent: "#00aa88"))"##),
        (true, "".into())
    );
    let (is_sound, fault) = check(r#"Theme(colors: (accent: "mint"))"#);
    assert!(
        !is_sound && fault.contains("mint.ron:1:") && fault.contains("not a colour"),
        "{fault}"
    );
}

#[test]
fn a_change_of_looks_keeps_a_falling_game_as_one_game() {
    let Some(desktop) = Desktop::new() else { return };
    let rules = |text: &str| format!(r#"(extends: "classic", description: "{text}")"#);
    desktop.write("mine.ron", &rules("before"));
    let mut window = desktop.open(&["play", "mine.ron"]);
    window.keys("space");
    let before = window.wait_for_fact("turns", 1);
    desktop.write("mine.ron", &rules("and after"));
    let after = window.wait_for_fact("phase", "ready");
    assert_eq!(after.facts()["board"], before.facts()["board"]);
    assert!(after.facts()["assisted"] == false && !after.shows("Best"), "nothing is on record yet");
}

#[test]
fn the_bot_can_be_watched_in_both_modes() {
    let Some(desktop) = Desktop::new() else { return };
    let mut window = desktop.open(&[]);
    for (shelf, game) in [("Falling", "sprint"), ("Placement", "tens")] {
        window.click(shelf);
        window.click(game);
        window.click("Watch the bot");
        window.wait_for_scene("demo");
        window.keys("Right Right Right");
        window.wait("five turns", |frame| frame.facts()["turns"].as_u64() >= Some(5));
        window.keys("Escape");
        window.wait_for_scene("lobby");
        window.keys("Escape");
        window.wait_for_scene("menu");
    }
}
