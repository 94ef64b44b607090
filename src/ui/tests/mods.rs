//! The modder's loop: the menu, faults, and reloading.

use serde_json::json;

use super::*;
use crate::bot::Skill;
use crate::game::{Edition, Move, Setup};
use crate::ui::host::Host;
use crate::ui::scenes::demo::Demo;

fn width(frame: &Frame) -> usize {
    frame.facts()["board"][0].as_str().map_or(0, str::len)
}

#[test]
fn mods_appear_in_the_menu_and_a_broken_one_stops_nothing() {
    let machine = Machine::new();
    machine.write("mods/broken.ron", "Variant(\n  extends: \"tens\",\n  bord: (),\n)");
    let mut rig = machine.menu();
    rig.enter("gallery");
    rig.click("Your mods ⚠");
    rig.wait_for_text("Line 3: ");

    machine
        .write("mods/넓은 판.ron", r#"(extends: "marathon", name: "넓은 판", board: (width: 14))"#);
    rig.click("넓은 판");
    rig.wait_for_text("1,250");
    rig.keys("Up Right Right");
    // Two quads in a row, at the level just chosen.
    rig.wait_for_text("3,750");
    rig.keys("Down Return");
    let playing = rig.wait_for_scene("play");
    assert!(width(&playing) == 14 && playing.facts()["options"] == json!({ "start_level": 3 }));
    rig.keys("Escape");
    rig.click("Leave");
    rig.wait_for_scene("lobby");
    rig.keys("Escape");

    rig.click("broken");
    rig.wait_for_text("did you mean `board`?");
    machine.write("mods/broken.ron", r#"(extends: "tens", board: (width: 7))"#);
    assert_eq!(width(&rig.wait_for_scene("play")), 7);
}

#[test]
fn the_menu_hides_a_games_own_set_and_tells_a_copy_from_its_original() {
    let machine = Machine::new();
    let set = r###"ShapeSet(shapes: [(name: "dot", art: ["#"])])"###;
    machine.write("mods/my-tens.ron", r#"(name: "tens", extends: "tens", shapes: "part.ron")"#);
    machine.write("mods/part.ron", set);
    machine.write("mods/whole.ron", set);
    let mut rig = machine.menu();
    rig.enter("gallery");
    rig.click("Your mods");
    let menu = rig.wait_for_text("my-tens");
    let mods = menu.facts()["shelves"].as_array().unwrap().last();
    assert_eq!(mods, Some(&json!(["my-tens", "whole"])));
}

#[test]
fn a_change_of_looks_keeps_a_falling_game_as_one_game() {
    let machine = Machine::new();
    let rules = |text: &str| format!(r#"(extends: "classic", description: "{text}")"#);
    machine.write("mine.ron", &rules("before"));
    let mut rig = machine.play("mine.ron");
    rig.keys("space");
    let before = rig.wait_for_fact("turns", 1);
    machine.write("mine.ron", &rules("and after"));
    let after = rig.wait_for_fact("phase", "ready");
    assert_eq!(after.facts()["board"], before.facts()["board"]);
    assert!(after.facts()["assisted"] == false && !after.shows("Best"), "nothing is on record yet");
}

#[test]
fn a_change_of_looks_keeps_a_save_in_its_edition() {
    let machine = Machine::new();
    let rules = |text: &str| {
        format!(r#"(extends: "classic", garbage: (start: 8, gaps: 5), description: "{text}")"#)
    };
    machine.write("mine.ron", &rules("before"));
    let (mut rig, now) = (machine.menu(), machine.0.local_time());
    let old = Setup { edition: Edition::First, ..Setup::new(3) };
    let variant = Variant::from_text(&rules("before").replacen('(', r#"(name: "mine", "#, 1));
    let profile = &mut rig.shell.app.profile;
    let mut session = profile.start(&variant.unwrap(), old, now).unwrap();
    Move::parse_list("HD").unwrap().into_iter().for_each(|it| _ = session.apply(it).unwrap());
    profile.suspend(&mut session);
    let board = json!(session.game().board().art());
    drop((rig, session));

    let mut rig = machine.play("mine.ron");
    rig.click("Continue");
    rig.wait_for_fact("board", board.clone());
    rig.keys("Left");
    rig.wait_for_fact("phase", "playing");
    machine.write("mine.ron", &rules("and after"));
    assert_eq!(rig.wait_for_fact("phase", "ready").facts()["board"], board);
}

#[test]
fn the_bot_can_be_watched_in_both_modes() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    for game in ["sprint", "tens"] {
        rig.open_page(game);
        rig.click("Watch the bot");
        rig.wait_for_scene("demo");
        rig.keys("Right Right Right");
        rig.wait("five turns", |frame| frame.facts()["turns"].as_u64() >= Some(5));
        rig.keys("Escape");
        rig.wait_for_scene("lobby");
        rig.keys("Escape Escape Escape");
        rig.wait_for_scene("menu");
    }
}

#[test]
fn the_bot_solves_a_packing_puzzle_to_its_end() {
    let mut rig = Machine::new().menu();
    let request = Request::official("calendar", rig.shell.app.today());
    let demo = Demo::of_bot(request, Skill::Best, &rig.shell.app).unwrap();
    rig.shell.follow(Go::push(demo));
    rig.wait_for_scene("demo");
    rig.keys("Right Right Right");
    rig.wait("all eight shapes", |frame| frame.facts()["score"] == 42);
}

#[test]
fn the_shipped_games_show_before_many_mods_have_loaded() {
    let machine = Machine::new();
    (0..100).for_each(|number| machine.write(&format!("mods/mine{number}.ron"), DOTS));
    let mut rig = machine.menu();
    rig.wait_for_text("Classic");
    rig.idle(1000);
    rig.enter("gallery");
    let has = |frame: &Frame, name: &str| frame.facts()["shelves"].to_string().contains(name);
    assert!(!has(&rig.wait("the shipped games", |frame| has(frame, "classic")), "mine"));
    rig.wait("the mods", |frame| has(frame, "mine99"));
}

#[test]
fn a_first_game_with_no_clears_is_not_told_to_fill_lines() {
    let machine = Machine::new();
    let rules = r#"(extends: "tens", clears: [], goal: (text: "{turns} placed"))"#;
    machine.write("mine.ron", rules);
    let mut rig = machine.play("mine.ron");
    rig.wait_for_text("Drag a shape");
    rig.keys("Return Return");
    assert!(rig.wait_for_text("1 placed").shows("Keep room free"));
}
