//! The practice room and its finesse trainer.

use egui::Event;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::layout::{assert_tidy, phones, screens, touch_screen};
use super::*;
use crate::game::{Game, Move, Setup};
use crate::store::TouchControls;
use crate::ui::scenes::play::Practice;

fn enter(mut rig: Rig, rules: &str, queue: &str) -> Rig {
    let variant = Library::embedded().load(rules).or_else(|_| Variant::from_text(rules)).unwrap();
    let setup = Setup { queue: variant.parse_queue(queue).unwrap(), ..Setup::new(99) };
    let room = Practice::new(&Request::continuing(variant, setup, Vec::new()), &rig.shell.app);
    rig.shell.follow(Go::replace(room));
    rig.run(60);
    rig
}

fn room(rules: &str, queue: &str) -> Rig {
    enter(Rig::new(), rules, queue)
}

fn position(rig: &Rig) -> [Value; 6] {
    ["board", "queue", "held", "score", "turns", "piece"].map(|name| rig.fact(name))
}

/// The lowest row of the board.
fn floor(rig: &Rig) -> Value {
    rig.fact("board").as_array().unwrap().last().unwrap().clone()
}

/// The pixel of a column of the lowest row, on the page for painting.
fn on_floor(rig: &mut Rig, column: u32) -> (i32, i32) {
    let (frame, width) =
        (rig.wait_for_fact("phase", "painting"), floor(rig).as_str().unwrap().len());
    frame.within(&rig.fact("canvas_rect"), (f64::from(column) + 0.5) / width as f64, 0.99)
}

#[test]
fn without_gravity_nothing_falls_locks_or_rises_until_it_is_switched_on() {
    for name in ["survival", "master", "retro", "pairs"] {
        let mut rig = room(name, "");
        rig.keys("s");
        let before = position(&rig);
        (0..12).for_each(|_| _ = rig.frame(250));
        assert_eq!(position(&rig), before, "{name}");
        rig.keys("g");
        (0..12).for_each(|_| _ = rig.frame(250));
        assert_ne!(position(&rig), before, "{name}");
    }
}

#[test]
fn a_game_with_no_hard_drop_locks_by_its_soft_drop() {
    let mut rig = room("retro", "O");
    rig.key(KeyCode::ArrowDown, true);
    rig.wait_for_fact("turns", 1);
    assert_eq!(floor(&rig), "....##....");
}

#[test]
fn no_goal_ends_the_room_and_nothing_is_stored() {
    let rules = r#"(extends: "classic", goal: (win: "turns >= 1", turns: 2, time: 1))"#;
    let mut rig = room(rules, "");
    rig.keys("g space space");
    rig.run(1200);
    rig.keys("space");
    assert_eq!(rig.fact("turns"), 3);
    rig.keys("Escape");
    rig.click("Leave");
    assert!(rig.shell.is_closed() && rig.shell.app.profile.saves().is_empty());
}

#[test]
fn a_gauge_that_a_goals_bar_would_replace_is_shown() {
    let rules = r#"(extends: "classic", goal: (win: "lines >= 4", second_star: "turns < 12"))"#;
    room(rules, "").wait_for_text("LINES");
}

#[test]
fn a_games_page_opens_the_room_with_its_trainer() {
    let mut rig = Machine::new().menu();
    rig.open_page("sprint");
    rig.click("Finesse trainer");
    assert!(rig.wait_for_scene("practice").shows("In a row"));
}

#[test]
fn a_hint_needs_neither_gravity_nor_a_goal() {
    for name in ["retro", "capsules", "puzzle-spin"] {
        let mut rig = room(name, "");
        rig.keys("h");
        rig.wait(name, |frame| frame.facts()["hint"][0].is_object());
    }
}

#[test]
fn a_top_out_is_taken_back() {
    let mut rig = room(r#"(extends: "classic", board: (height: 4))"#, "O,O,O,O");
    rig.keys("space space space");
    rig.wait_for_text("Undo or restart");
    rig.click("Undo");
    assert_eq!((rig.fact("turns"), rig.fact("piece").is_array()), (json!(2), true));
}

#[test]
fn a_stroke_is_one_step_and_restart_returns_to_it() {
    let mut rig = room("classic", "I");
    rig.click("Paint");
    for (from, to) in [(0, 2), (6, 9), (6, 6)] {
        let ends = [from, to].map(|column| on_floor(&mut rig, column));
        rig.drag(ends[0], ends[1]);
    }
    assert_eq!(rig.keys_then_floor("Escape"), "###....###", "a stroke on its own paint rubs out");
    assert_eq!(rig.keys_then_floor("space"), "..........");
    assert_eq!(rig.keys_then_floor("r"), "###....###");
    assert_eq!(rig.keys_then_floor("u u"), "###.......");
    assert_eq!(rig.keys_then_floor("y y y"), "..........");
    assert_eq!(rig.keys_then_floor("m space r"), "..........");
    assert_eq!(rig.fact("turns"), 1);
}

impl Rig {
    fn keys_then_floor(&mut self, keys: &str) -> Value {
        self.keys(keys);
        floor(self)
    }
}

#[test]
fn kinds_are_painted_and_dealt_by_keys_alone() {
    let mut rig = room("pairs", "");
    assert_eq!(rig.keys_then_floor("b Tab space Right space Tab Right Right space b"), "gg.b..");
    rig.keys("q");
    rig.type_text("ggryb");
    rig.keys("Backspace Return");
    assert_eq!(rig.fact("queue").as_array().unwrap()[..2], ["pair:0:gg", "pair:0:ry"]);
    assert_eq!(rig.keys_then_floor("space"), "...b..");
    assert_eq!(rig.keys_then_floor("b Delete Escape"), "......");
}

#[test]
fn a_piece_that_paint_has_blocked_is_not_lost() {
    let mut rig = room(r#"(extends: "retro", board: (width: 4, height: 1))"#, "I,O");
    rig.keys("b space b");
    rig.wait_for_text("Undo or restart");
    rig.keys("b space b");
    assert_eq!(rig.fact("queue"), json!(["I:0", "O:0"]));
}

#[test]
fn new_pieces_follow_the_chosen_ones() {
    let mut rig = room("classic", "T");
    let first = rig.fact("queue");
    rig.keys("space n");
    assert_eq!((rig.fact("turns"), &rig.fact("queue")[0]), (json!(0), &first[0]));
    assert_ne!(rig.fact("queue"), first);
}

#[test]
fn a_copied_position_is_pasted_into_another_room() {
    for (name, keys, start) in [("classic", "c space", "v115@"), ("pairs", "space", "......\n")] {
        let (mut rig, mut other) = (room(name, ""), room(name, ""));
        rig.keys(keys);
        rig.keys("Escape");
        rig.click("Copy");
        assert!(rig.clipboard.starts_with(start), "{}", rig.clipboard);
        other.clipboard.clone_from(&rig.clipboard);
        other.keys("Escape");
        other.click("Paste");
        other.wait_for_fact("phase", "playing");
        let kept = if name == "classic" { 3 } else { 1 };
        assert_eq!(position(&other)[..kept], position(&rig)[..kept]);
    }
}

#[test]
fn a_bad_paste_says_why_and_changes_nothing() {
    let mut rig = room("classic", "");
    let before = position(&rig);
    for (text, words) in [("v115@bhD8", "cut short"), ("strawberry", "rows of 10 cells")] {
        rig.send(vec![Event::Paste(text.into())]);
        rig.wait_for_text(words);
        assert_eq!(position(&rig), before);
    }
    rig.send(vec![Event::Paste("v115@bhD8PeAgH".into())]);
    assert_eq!((floor(&rig), rig.fact("queue")), (json!("####......"), before[1].clone()));
}

#[test]
fn the_room_opens_on_a_game_as_it_stands() {
    let game = Game::new(&Library::embedded().load("classic").unwrap(), 5);
    let game = game.after(&Move::parse_list("HOLD HD +L wait:50").unwrap()).unwrap();
    let mut rig = Rig::new();
    rig.shell.follow(Go::replace(Practice::of_game(&game, &rig.shell.app)));
    rig.run(400);
    assert_eq!((rig.fact("score"), rig.fact("held").is_string()), (json!(game.score()), true));
    rig.keys("space");
    let same = game.after(&Move::parse_list("-L R HD").unwrap()).unwrap();
    assert_eq!(rig.fact("board"), json!(same.board().art()), "the piece is back at the top");
}

#[test]
fn a_placement_game_goes_on_from_its_moves() {
    let (mut rig, moves) = (Rig::new(), Move::parse_list("0@0,0").unwrap());
    let request = Request::continuing(Variant::from_text(DOTS).unwrap(), Setup::new(1), moves);
    let play = Play::new(&mut rig.shell.app, request);
    rig.shell.follow(Go::replace(play));
    assert_eq!(rig.wait_for_text("Practice").facts()["turns"], 1);
}

#[test]
fn the_trainer_shows_the_players_own_keys_and_deals_the_piece_again() {
    let mut rig = Rig::new();
    rig.shell.app.profile.settings.keys.insert("left".into(), vec!["KeyJ".into()]);
    let mut rig = enter(rig, "classic", "T,O");
    let before = position(&rig);
    rig.keys("f c j j j j space");
    let frame = rig.wait_for_text("Presses: 4. Fewest: 1");
    let row = |text| frame.find(text).unwrap().1;
    assert!(frame.find("J").is_some() && row("Move left, held") > row("Presses: 4. Fewest: 1"));
    assert_eq!(position(&rig), before);

    rig.keys("c");
    rig.key(KeyCode::KeyJ, true);
    rig.run(400);
    rig.key(KeyCode::KeyJ, false);
    assert_eq!(rig.keys_then_floor("space"), "##........");
    assert!(!rig.wait_for_fact("turns", 1).shows("Fewest"));
}

#[test]
fn a_finger_paints_chooses_pieces_steers_and_takes_back() {
    let mut rig = enter(touch_screen((390.0, 844.0, "en")), "classic", "O");
    rig.touch("Gestures");
    rig.touch("Paint");
    let ends = [0, 3].map(|column| on_floor(&mut rig, column));
    rig.swipe(ends[0], ends[1]);
    rig.touch("Back");
    assert_eq!(floor(&rig), "####......");
    rig.touch("Queue");
    rig.touch("The first is on hold");
    rig.touch("Deal");
    assert_eq!(rig.fact("held"), "O:0");
    let column = rig.column();
    rig.swipe((100, 500), (200, 500));
    assert!(rig.column() > column);
    rig.touch("Undo");
    assert_eq!((rig.fact("held"), rig.column()), (Value::Null, 4));
}

#[test]
fn turning_the_phone_stops_a_piece_that_has_gravity() {
    let mut rig = enter(touch_screen((390.0, 844.0, "en")), "classic", "");
    rig.touch("Gestures");
    rig.tap(KeyCode::KeyG);
    rig.run(60);
    rig.shell.expect_touch();
    rig.run(60);
    assert_eq!(rig.fact("phase"), "playing");
    rig.size = egui::vec2(rig.size.y, rig.size.x);
    rig.run(60);
    assert_eq!(rig.fact("phase"), "menu");
}

#[test]
fn the_room_fits_every_screen() {
    for (mut rig, name) in screens().chain(phones()).zip(["classic", "capsules"].iter().cycle()) {
        let settings = &mut rig.shell.app.profile.settings;
        settings.touch_controls = TouchControls::Buttons;
        settings.seen.insert("touch".into());
        let mut rig = enter(rig, name, "");
        let is_touched = rig.shell.app.screen().touch;
        for (key, title) in [
            (KeyCode::KeyF, None),
            (KeyCode::KeyB, None),
            (KeyCode::KeyB, None),
            (KeyCode::Escape, Some("practice.title")),
            (KeyCode::KeyQ, Some("practice.queue")),
        ] {
            rig.tap(key);
            rig.frame(0);
            if is_touched {
                rig.shell.expect_touch();
            }
            rig.run(100);
            let title = title.map(|key| rig.shell.app.tr(key));
            assert_tidy(&mut rig, &format!("{name} after {key}"), title.as_deref());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undo_goes_back_through_every_position_and_redo_forward(
        name in prop::sample::select(&["classic", "pairs", "dig", "capsules"][..]),
        steps in prop::collection::vec(prop::sample::select(&[
            "space", "Left x space", "c Right Right space", "b Up space b", "q Return",
        ][..]), 2..7),
    ) {
        let mut rig = room(name, "");
        let mut positions = vec![position(&rig)];
        for keys in &steps {
            rig.keys(keys);
            rig.wait("a piece", |frame| frame.facts()["piece"].is_array());
            positions.push(position(&rig));
        }
        let back = positions.iter().rev().skip(1).map(|it| ("u", it));
        for (key, expected) in back.chain(positions.iter().skip(1).map(|it| ("y", it))) {
            rig.keys(key);
            prop_assert_eq!(&position(&rig), expected);
        }
    }
}
