//! The editor.

use super::*;
use crate::ui::host::FileAnswer;

const GAME: &str = "// Mine.\r\n(\r\n\textends: \"placement\", // the base\r\n)\r\n";

#[test]
fn a_formula_is_checked_as_it_is_typed_and_undone_in_one_step() {
    let machine = Machine::new();
    let mut rig = machine.edit("placement");
    rig.click("Rules");
    rig.click("cells");
    rig.keys("End");
    rig.type_text(" * grups");
    rig.wait_for_text("(did you mean `groups`?)");
    rig.keys("F5");
    rig.wait_for_text("This game does not load");
    rig.keys("Escape");
    rig.wait_for_fact("asking", false);
    rig.keys("ctrl+z");
    assert_eq!(rig.wait_for_fact("errors", 0).facts()["edited"], false);
    rig.wait_for_text("Casual play lasts");
    rig.keys("ctrl+s");
    rig.wait_for_text("Saved ");
    assert_eq!(
        machine.read("mods/my-placement.ron"),
        include_str!("../../../data/variants/placement.ron")
    );
}

#[test]
fn tab_reaches_steppers_and_toggles_and_escape_gives_the_keys_back() {
    let machine = Machine::new();
    machine.write("game.ron", "(extends: \"tens\", supply: (tray: 5))");
    let mut rig = machine.edit("game.ron");
    rig.click("Rules");
    rig.click("5");
    rig.keys("Tab space Tab Tab Tab Tab Tab Return");
    rig.wait("the hold on", |frame| frame.find("On").is_some());
    rig.keys("Escape ctrl+s");
    rig.wait_for_fact("edited", false);
    assert!(machine.read("game.ron").contains("supply: (tray: 6, hold: true)"));
}

#[test]
fn a_broken_file_is_shown_with_its_errors_until_it_is_mended() {
    let machine = Machine::new();
    machine.write("game.ron", "(extends = \"tens\")");
    let mut rig = machine.edit("game.ron");
    assert!(rig.wait_for_text("game.ron does not load").shows("game.ron:1:"));
    rig.keys("ctrl+s");
    assert_eq!(machine.read("game.ron"), "(extends = \"tens\")");
    machine.write("game.ron", GAME);
    rig.wait_for_fact("shapes", 16);
}

#[test]
fn a_file_is_saved_where_the_systems_dialog_says_and_nowhere_if_it_is_cancelled() {
    let machine = Machine::new();
    machine.write("game.ron", GAME);
    let mut rig = machine.edit("game.ron");
    for (answer, file) in [
        (FileAnswer::Cancelled, "game.ron"),
        (FileAnswer::Chosen("/home/chosen".into()), "chosen.ron"),
    ] {
        rig.host.file_answer.set(Some(answer));
        rig.keys("ctrl+shift+s");
        assert_eq!(rig.wait_for_fact("asking", false).facts()["file"], file);
        assert!(rig.host.file_answer.take().is_none(), "the dialog was shown");
    }
    assert_eq!(machine.read("chosen.ron"), GAME);
}

#[test]
fn every_shape_is_selected_and_deleted_in_one_step() {
    let machine = Machine::new();
    machine.write("game.ron", GAME);
    let mut rig = machine.edit("game.ron");
    rig.keys("ctrl+a Delete");
    rig.wait_for_fact("shapes", 0);
    rig.keys("ctrl+z");
    assert_eq!(rig.wait_for_fact("shapes", 16).facts()["edited"], false);
    rig.click("All");
    rig.wait_for_text("Every shape is selected");
    rig.keys("Right Delete");
    rig.wait_for_fact("shapes", 15);
}

#[test]
fn a_new_shape_set_starts_without_a_fault() {
    let machine = Machine::new();
    let mut rig = machine.edit("tens");
    rig.click("File");
    rig.click("New shape set");
    assert!(rig.wait_for_fact("file", "my-shapes.ron").shows("No faults"));
}

#[test]
fn a_game_s_group_is_typed_over_and_a_short_puzzle_is_gentle() {
    let machine = Machine::new();
    let puzzle = include_str!("../../../resources/starters/puzzle.ron");
    machine.write("game.ron", &puzzle.replacen('(', "(group: \"Old shelf\",", 1));
    let mut rig = machine.edit("game.ron");
    assert!(rig.wait_for_text("Moves to solve: 2").shows("Gentle"));
    rig.click("Rules");
    rig.click("Old shelf");
    rig.keys("ctrl+a");
    rig.type_text("New");
    rig.keys("Return ctrl+s");
    rig.wait_for_fact("edited", false);
    assert!(machine.read("game.ron").contains("group: \"New\""));
}

#[test]
fn kinds_are_declared_and_then_drawn_on_a_shape_and_on_the_board() {
    let machine = Machine::new();
    machine.write(
        "game.ron",
        "(board: (width: 5, height: 5), shapes: [(name: \"bar\", art: [\"##\"])])",
    );
    let mut rig = machine.edit("game.ron");
    rig.size = egui::vec2(1280.0, 2000.0);
    rig.keys("ctrl+3");
    rig.click("+ Kind");
    rig.click("+ Kind");
    rig.click("its letter");
    rig.type_text("moss");
    rig.click("Clusters");

    // Both grids are five cells square.
    let click_cell = |rig: &mut Rig, x: i64| {
        let grid = rig.fact("grid");
        let scale = f64::from(rig.shell.egui().pixels_per_point());
        let [left, top, width] = [0, 1, 2].map(|index| scale * grid[index].as_f64().unwrap());
        rig.click_at(((left + width * (x as f64 + 0.5) / 5.0) as i32, (top + width / 10.0) as i32));
    };
    rig.keys("ctrl+1 k");
    click_cell(&mut rig, 0);
    rig.click("g");
    click_cell(&mut rig, 2);
    assert_eq!(rig.fact("art"), serde_json::json!(["?#g"]));
    rig.keys("ctrl+2 k k");
    click_cell(&mut rig, 4);
    assert_eq!(rig.fact("board")[0], "....g");
    rig.keys("ctrl+s");
    assert!(rig.wait_for_fact("edited", false).shows("No faults"));
    assert!(machine.read("game.ron").contains("\"g\": (color: \"#46b865\", label: \"moss\")"));
}

#[test]
fn a_game_with_attacks_is_tried_as_a_match_that_is_not_recorded() {
    let machine = Machine::new();
    machine.write("duel.ron", include_str!("../../../tests/window/duel.ron"));
    let mut rig = machine.edit("duel.ron");
    rig.keys("F5");
    rig.click("Start a match");
    rig.wait_for_fact("phase", "playing");
    rig.keys("F5");
    rig.wait_for_fact("file", "duel.ron");
    assert!(rig.shell.app.profile.matches().is_empty());
}

#[test]
fn a_game_keeps_its_look_while_it_has_a_fault() {
    let machine = Machine::new();
    machine.write("game.ron", r#"(extends: "tens", look: Frost, scoring: { "a": "1 +" })"#);
    let mut rig = machine.edit("game.ron");
    rig.wait_for_fact("errors", 1);
    assert_eq!(rig.shell.app.theme.look, crate::variant::rules::Look::Frost);
}
