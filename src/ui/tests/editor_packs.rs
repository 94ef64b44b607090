//! Packs in the editor.

use super::layout::{assert_tidy, screens, touch_screen};
use super::*;
use crate::editor::{Project, Template};
use crate::ui::scenes::editor::Editor;

/// The second level cannot be won: its one dot leaves a gap.
const PACK: &str = r##"Pack(
    base: (
        board: (width: 3, height: 2),
        shapes: [(name: "dot", art: ["#"])],
        supply: (draw: Fixed(["dot"])),
        goal: (win: "gems_left == 0"),
    ),
    levels: [(board: (cells: ["*.*"])), (board: (cells: ["*..", "..*"]))],
)"##;

fn editing(pack: &str) -> (Machine, Rig) {
    let machine = Machine::new();
    machine.write("pack.ron", pack);
    let rig = machine.edit("pack.ron");
    (machine, rig)
}

#[test]
fn a_pack_of_ten_levels_is_made_and_opens_from_its_link_on_a_clean_machine() {
    let mut rig = Machine::new().edit("tens");
    rig.click("File");
    rig.click("New pack of levels");
    for number in 2..=10 {
        rig.keys("F4");
        rig.click("Add");
        rig.keys("ctrl+2 5");
        let frame = rig.wait_for_fact("level", number);
        let (x, y) = (f64::from(number % 5), f64::from(number / 2));
        rig.click_at(frame.within(&frame.facts()["grid"], (x + 0.5) / 6.0, (y + 0.5) / 6.0));
    }
    rig.keys("F4");
    rig.keys(&"Up ".repeat(10));
    rig.click("my-pack");
    rig.type_text("Ten gems");
    rig.keys("Return");
    rig.click("Copy link");
    rig.wait_for_text("copied");

    let mut friend = Machine::new().menu();
    friend.shell.input(Input::Link(rig.clipboard.clone()));
    friend.frame(0);
    friend.wait_for_scene("map");
    let map = friend.wait_for_text("Ten gems");
    assert_eq!(map.facts()["stars"].as_array().unwrap().len(), 10);
    friend.keys("Return");
    friend.wait_for_scene("play");
}

#[test]
fn each_level_gets_a_verdict_that_follows_it_and_its_solution_is_played() {
    let (_, mut rig) = editing(PACK);
    assert!(rig.wait_for_text("Cannot be solved").shows("Won in 100% of tries"));
    rig.click("↓");
    assert!(rig.wait_for_fact("level", 2).shows("Won in 100% of tries"), "it is not solved again");
    rig.click("Solution");
    rig.wait_for_scene("demo");
    rig.wait("the gems collected", |frame| frame.facts()["over"] == true);
    rig.keys("Escape");
    rig.wait_for_scene("editor");
    rig.keys("Up");
    assert!(rig.wait_for_text("Every way to play was tried").find("Solution").is_none());
    rig.keys("F5");
    rig.wait_for_scene("play");
}

#[test]
fn the_list_marks_a_warning_and_tells_one_bad_deal_from_a_proof() {
    let pack = PACK.replace("Fixed([\"dot\"])", "Random").replace("== 0\"", "== 0\", turns: 1");
    let (_, mut rig) = editing(&pack);
    let frame = rig.wait_for_text("Not on seed 0");
    assert!(!frame.shows("Cannot be solved") && frame.find("!").is_none());
    rig.keys("a Up");
    rig.wait("a mark on the level with no gems", |frame| frame.find("!").is_some());
}

#[test]
fn the_solving_stops_when_it_is_told_to() {
    let (_, mut rig) = editing(PACK);
    rig.wait_for_fact("unrated", 2);
    rig.click("Stop");
    rig.run(2000);
    assert_eq!(rig.fact("unrated"), 2);
    rig.click("Solve");
    rig.wait_for_fact("unrated", 0);
}

#[test]
fn an_error_in_another_level_is_told_and_stops_a_save_and_a_link() {
    let faulty = PACK.replace("..*", "..*.");
    let (machine, mut rig) = editing(&faulty);
    rig.click("Copy");
    rig.wait_for_text("Errors (1): level 3:");
    rig.keys("ctrl+s");
    rig.wait_for_text("pack.ron has errors");
    rig.keys("Escape");
    rig.click("File");
    rig.click("Copy link");
    rig.wait_for_text("cannot be sent as a link");
    assert_eq!((machine.read("pack.ron"), rig.clipboard.as_str()), (faulty, ""));
}

#[test]
fn a_label_is_typed_on_the_cell_that_was_clicked() {
    let (machine, mut rig) = editing(PACK);
    rig.keys("ctrl+2 l");
    for (across, word) in [(0.5, "Jan"), (0.9, "2")] {
        let frame = rig.wait_for_fact("level", 1);
        rig.click_at(frame.within(&frame.facts()["grid"], across, 0.2));
        rig.type_text(word);
    }
    rig.keys("ctrl+s");
    rig.wait_for_fact("edited", false);
    assert!(machine.read("pack.ron").contains("\". Jan 2\""), "{}", machine.read("pack.ron"));
}

#[test]
fn every_tab_of_a_pack_with_kinds_fits_every_screen() {
    let tablets = [(768.0, 1024.0, "en"), (1024.0, 768.0, "ko")].map(touch_screen);
    for mut rig in screens().chain(tablets) {
        let mut project = Project::start(&rig.shell.app.library, Template::Pack);
        for _ in 0..4 {
            let letter = project.free_letter().unwrap();
            project.apply(&crate::editor::Edit::AddKind(letter), None).unwrap();
        }
        let editor = Editor::new(&rig.shell.app, Some(project));
        rig.shell.follow(Go::replace(editor));
        for keys in ["F4", "Up", "ctrl+1", "ctrl+2", "ctrl+3"] {
            rig.keys(keys);
            assert_tidy(&mut rig, &format!("the editor after {keys}"), None);
        }
    }
}

#[test]
fn a_level_whose_shapes_can_be_lifted_is_solved_but_not_rated() {
    let mut rig = Machine::new().edit("rectangles");
    let frame = rig.wait_for_text("Moves to solve: 3");
    assert!(frame.shows("Solvable") && !frame.shows("Brutal"));
}
