//! Packing puzzles, by touch, mouse, keys and pad.

use egui::{TouchPhase, vec2};
use serde_json::json;

use super::layout::{assert_tidy, phones, screens, touch_screen};
use super::*;
use crate::game::{Move, Setup};
use crate::replay::Session;
use crate::ui::Viewer;
use crate::ui::input::gamepad::{Button, PadEvent};

/// A puzzle of one pentomino for each letter of `names`.
fn pentominoes(board: &str, names: &str) -> Variant {
    let queue: Vec<String> = names.chars().map(String::from).collect();
    let supply = format!("draw: Fixed({queue:?}), tray: {}", queue.len());
    let rules = format!(
        r#"(board: ({board}), shapes: "pentominoes", clears: [], goal: (win: "free == 0", rank: Turns),
            supply: ({supply}, turn: true, flip: true, lift: true))"#
    );
    Variant::from_text(&rules).unwrap()
}

const TWELVE: &str = "FILNPTUVWXYZ";

fn small() -> Variant {
    pentominoes("width: 5, height: 3", "PUV")
}

fn open(mut rig: Rig, variant: Variant) -> Rig {
    rig.play(variant);
    rig.run(60);
    rig
}

fn on_phone(variant: Variant) -> Rig {
    open(touch_screen((360.0, 640.0, "en")), variant)
}

impl Rig {
    fn latest(&mut self) -> Frame {
        self.wait("a frame", |_| true)
    }

    fn middle_of_slot(&mut self, slot: usize) -> (i32, i32) {
        self.latest().within(&self.fact("slot_rects")[slot], 0.5, 0.5)
    }

    /// The pixel at a position on the board, which shows `size` cells across and down.
    fn on_board(&mut self, (x, y): (f64, f64), size: (f64, f64)) -> (i32, i32) {
        self.latest().within(&self.fact("board_rect"), x / size.0, y / size.1)
    }

    fn on_small(&mut self, x: f64, y: f64) -> (i32, i32) {
        self.on_board((x, y), (5.0, 3.0))
    }

    /// Drags the shape of `slot` by finger, so that the middle of its foot comes to the pixel `foot`.
    fn drag_out(&mut self, slot: usize, foot: (i32, i32)) {
        let from = self.middle_of_slot(slot);
        self.swipe(from, (foot.0, foot.1 + self.fact("clearance").as_f64().unwrap() as i32));
    }

    #[track_caller]
    fn assert_rows(&self, rows: &str) {
        assert_eq!(self.fact("board"), json!(rows.split('/').collect::<Vec<_>>()));
    }
}

#[test]
fn a_finger_flips_places_slides_and_lifts() {
    let mut rig = on_phone(small());
    rig.touch("Flip");
    assert_eq!(rig.fact("tray")[0], json!([".##", "###"]));
    let foot = rig.on_small(1.5, 2.0);
    rig.drag_out(0, foot);
    rig.assert_rows(".##../###../.....");

    let [from, to] = [(0.5, 1.5), (1.5, 2.5)].map(|(x, y)| rig.on_small(x, y));
    rig.swipe(from, to);
    rig.assert_rows("...../..##./.###.");

    rig.touch_at(to);
    assert_eq!([rig.fact("chosen"), rig.fact("turns")], [json!(0), json!(2)], "a tap only chooses");
    rig.assert_rows("...../..##./.###.");
    rig.touch("Lift");
    rig.assert_rows("...../...../.....");

    rig.drag_out(0, foot);
    let tray = rig.middle_of_slot(2);
    rig.swipe(from, tray);
    rig.assert_rows("...../...../.....");
    assert_eq!([rig.fact("in_hand"), rig.fact("assisted")], [json!(null), json!(false)]);
}

#[test]
fn a_touch_that_is_cancelled_on_a_placed_shape_leaves_it_there() {
    let mut rig = on_phone(small());
    let [foot, cell] = [(1.5, 2.0), (0.5, 0.5)].map(|(x, y)| rig.on_small(x, y));
    rig.drag_out(0, foot);
    rig.finger(TouchPhase::Start, cell);
    rig.finger(TouchPhase::Cancel, cell);
    rig.assert_rows("##.../###../.....");
    assert_eq!(rig.fact("in_hand"), json!(null));
}

#[test]
fn a_long_board_stands_on_end_on_a_phone_and_is_played_as_it_is_seen() {
    let mut rig = on_phone(pentominoes("width: 20, height: 3", TWELVE));
    assert_eq!(rig.fact("is_turned"), true);
    let seen = |rig: &mut Rig, x, y| rig.on_board((x, y), (3.0, 20.0));
    let row = |rig: &Rig, y: usize| rig.fact("board")[y].as_str().unwrap()[..7].to_owned();
    // The straight shape goes down the right edge from the top, which is the board's first row.
    let foot = seen(&mut rig, 2.5, 5.0);
    rig.drag_out(1, foot);
    assert_eq!(row(&rig, 0), "#####..");
    let [from, to] = [(2.5, 0.5), (0.5, 1.5)].map(|(x, y)| seen(&mut rig, x, y));
    rig.swipe(from, to);
    assert_eq!(row(&rig, 2), ".#####.");
    rig.keys("2");
    assert_eq!(rig.fact("is_turned"), true);
    rig.keys("Right Down Return");
    assert_eq!(row(&rig, 1), "..#####");
}

#[test]
fn a_mouse_drags_a_placed_shape_elsewhere_and_a_click_only_chooses_it() {
    let mut rig = open(Rig::new(), small());
    let (slot, left) = (rig.middle_of_slot(1), rig.on_small(1.5, 1.0));
    rig.drag(slot, left);
    rig.assert_rows("#.#../###../.....");
    let [first, second] = [(0.5, 0.5), (2.5, 1.5)].map(|(x, y)| rig.on_small(x, y));
    rig.drag(first, second);
    rig.assert_rows("...../..#.#/..###");

    rig.click_at(second);
    assert_eq!([rig.fact("chosen"), rig.fact("turns")], [json!(1), json!(2)]);
    rig.assert_rows("...../..#.#/..###");
    rig.drag(second, slot);
    rig.assert_rows("...../...../.....");
    assert_eq!(rig.fact("in_hand"), json!(null));
}

#[test]
fn keys_pick_a_placed_shape_and_move_or_lift_it() {
    let mut rig = open(Rig::new(), small());
    rig.keys("1 f Left Left Up Return");
    rig.assert_rows(".##../###../.....");
    rig.keys("q");
    assert_eq!(rig.fact("chosen"), 0);
    rig.assert_rows(".##../###../.....");
    rig.keys("Right Return");
    rig.assert_rows("..##./.###./.....");
    for lift in ["l", "u"] {
        rig.keys(lift);
        rig.assert_rows("...../...../.....");
        rig.keys("Return Return");
        rig.assert_rows("..##./.###./.....");
    }
    assert_eq!([rig.fact("phase"), rig.fact("assisted")], [json!("playing"), json!(false)]);
}

#[test]
fn a_dead_end_is_pointed_out_until_a_shape_is_lifted() {
    let mut rig = on_phone(pentominoes("width: 5, height: 2", "PU"));
    let foot = rig.on_board((2.5, 2.0), (5.0, 2.0));
    rig.drag_out(0, foot);
    rig.wait_for_text("Nothing more fits");
    rig.touch("Lift");
    assert!(!rig.latest().shows("Nothing more fits"));
}

#[test]
fn a_pad_flips_and_lifts_hexagons() {
    let rules = r##"(board: (tiling: Hexagons, width: 5, height: 5), clears: [], goal: (win: "free == 0"),
        shapes: [(name: "a", art: ["# # #", " #"])],
        supply: (draw: Fixed(["a", "a"]), tray: 2, flip: true, lift: true))"##;
    let mut rig = open(Rig::new(), Variant::from_text(rules).unwrap());
    let press = |rig: &mut Rig, button| {
        for pressed in [true, false] {
            let event = PadEvent { button, pressed, repeat: false, pad: 0, is_echo: false };
            rig.shell.input(Input::Pad { event, at: rig.host.now() });
            rig.frame(20);
        }
        rig.fact("tray")[0].clone()
    };
    press(&mut rig, Button::South);
    let flipped = json!(["# # #", "   #"]);
    assert_eq!(press(&mut rig, Button::RightTrigger), flipped);
    assert_eq!(press(&mut rig, Button::South), json!(null));
    assert_eq!(press(&mut rig, Button::LeftTrigger), flipped);
}

#[test]
fn hints_name_the_shape_in_the_way_and_then_fill_the_board() {
    let mut rig = open(Rig::new(), small());
    rig.keys("1 Left Left Up Return h h");
    rig.wait_for_text("Lift the marked shape");
    rig.click("Lift");
    rig.assert_rows("...../...../.....");
    for turns in 2..=4 {
        rig.keys("h");
        rig.wait_for_fact("turns", turns);
    }
    rig.assert_rows("#####/#####/#####");
    assert_eq!([rig.fact("phase"), rig.fact("assisted")], [json!("over"), json!(true)]);
}

#[test]
fn the_viewer_stops_at_a_lift() {
    let scored =
        small().resolved_text().replacen("clears:", r#"scoring: { "a": "cells" }, clears:"#, 1);
    let mut session = Session::new(&Variant::from_text(&scored).unwrap(), Setup::new(0)).unwrap();
    for input in Move::parse_list("0@0,0 0@LIFT 0@FLIP 0@1,0").unwrap() {
        session.apply(input).unwrap();
    }
    let viewer = Viewer::new(&session.replay()).unwrap();
    let mut rig = Machine::new().open(|_| Start::Replay(Box::new(viewer)));
    rig.keys("space Home");
    for score in [5, 0, 5] {
        rig.keys("Right");
        assert_eq!(rig.fact("score"), score);
    }
}

#[test]
fn a_label_shows_until_its_cell_is_covered() {
    let board = r#"cells: [".....", "....@"], labels: ["Jan . . . Feb", ". . . . 31"]"#;
    let mut rig = open(Rig::new(), pentominoes(board, "PU"));
    let shown = |rig: &mut Rig| ["Jan", "Feb", "31"].map(|it| rig.latest().find(it).is_some());
    assert_eq!(shown(&mut rig), [true; 3]);
    rig.keys("1 Left Left Return");
    assert_eq!(shown(&mut rig), [false, true, true]);
}

#[test]
fn large_trays_fit_every_screen() {
    let many: String = TWELVE.chars().cycle().take(32).collect();
    let puzzles = [
        pentominoes("width: 10, height: 6", TWELVE),
        pentominoes("width: 20, height: 3", TWELVE),
        pentominoes("width: 16, height: 10", &many),
    ];
    for mut rig in screens().chain(phones()).filter(|rig| rig.size != vec2(2560.0, 1440.0)) {
        for puzzle in &puzzles {
            rig.play(puzzle.clone());
            assert_tidy(&mut rig, "a packing puzzle", None);
        }
    }
}
