//! What the replay viewer teaches: keys, faults, the bot's moves, and playing on.

use serde_json::json;

use super::*;
use crate::game::{Move, Setup};
use crate::replay::Session;
use crate::ui::Viewer;

/// The viewer, paused at the start of a game of `moves`.
fn viewing(name: &str, queue: &str, moves: &str) -> Rig {
    let variant = Library::embedded().load(name).unwrap();
    let queue = if queue.is_empty() { Vec::new() } else { variant.parse_queue(queue).unwrap() };
    let mut session = Session::new(&variant, Setup { queue, ..Setup::new(1) }).unwrap();
    Move::parse_list(moves).unwrap().into_iter().for_each(|it| _ = session.apply(it).unwrap());
    let viewer = Viewer::new(&session.replay()).unwrap();
    let mut rig = Machine::new().open(|_| Start::Replay(Box::new(viewer)));
    rig.keys("space Home");
    rig
}

#[test]
fn keys_light_up_while_they_are_down() {
    let mut rig = viewing("classic", "", "wait:300 +L wait:600 -L wait:300 +CW -CW wait:900");
    rig.keys("space");
    for keys in [json!(["L"]), json!([]), json!(["CW"]), json!([])] {
        rig.wait_for_fact("keys", keys);
    }
}

#[test]
fn faults_are_marked_explained_and_counted_as_they_come() {
    let moves = "wait:500 L HD wait:500 L R L HD wait:500 HD wait:500 CW CW CW HD wait:500";
    let mut rig = viewing("classic", "T,T,T,T", moves);
    assert!(!rig.wait_for_fact("marks", 2).shows("Fault:"));
    for turns in [1, 3, 1] {
        rig.keys("f");
        assert!(rig.wait_for_fact("turns", turns).shows("3 presses, where 1 would do"));
    }
    rig.keys("Right");
    assert!(!rig.wait_for_fact("turns", 2).shows("Fault:"));
}

#[test]
fn the_bot_shows_its_move_for_each_turn_until_it_is_hidden() {
    let mut rig = viewing("classic", "O,O,O,O,O,O,O,O", "wait:500 HD wait:500 HD wait:500");
    rig.click("Show the bot");
    let first = rig.wait("advice", |frame| frame.facts()["advice"].is_array());
    assert_eq!(first.facts()["advice"].as_array().unwrap().len(), 4);
    rig.keys("Right");
    rig.wait("the next", |frame| frame.facts()["turns"] == 1 && frame.facts()["advice"].is_array());
    rig.keys("b");
    rig.wait_for_fact("advice", json!(null));
}

#[test]
fn a_falling_game_goes_on_in_the_practice_room_and_a_placement_game_off_the_record() {
    let mut rig = viewing("classic", "O,I", "wait:500 +L wait:900 +HD -HD wait:500");
    rig.keys("Right p");
    let room = rig.wait_for_scene("practice");
    assert_eq!(room.facts()["board"][19], "##........");
    rig.run(1500);
    assert_eq!(rig.column(), 3, "the key that the replay held is up");

    let mut rig = viewing("tens", "", "0@0,0 1@5,5");
    rig.keys("Right");
    rig.click("Play from here");
    assert_eq!(rig.wait_for_scene("play").facts()["turns"], 1);
    rig.place(2);
    rig.shell.follow(Go::Back);
    assert!(rig.shell.app.profile.saves().is_empty());
}

#[test]
fn help_with_a_daily_is_asked_about_first() {
    let mut rig = Rig::new();
    let request = Request::new(Variant::from_text(DOTS).unwrap()).on(rig.shell.app.today());
    let (variant, date) = (request.variant.clone(), rig.shell.app.today());
    let play = Play::new(&mut rig.shell.app, request);
    rig.shell.follow(Go::replace(play));
    rig.place(4);
    rig.click("More");
    rig.click("Replay");
    rig.click("Show the bot");
    rig.wait_for_text("Take help with this daily?");
    rig.keys("Escape");
    assert!(!rig.shell.app.profile.has_seen_solution(&variant, date));
    rig.keys("b");
    rig.click("Show the bot");
    rig.wait_for_text("Hide the bot");
    assert!(rig.shell.app.profile.has_seen_solution(&variant, date));
}
