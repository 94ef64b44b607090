//! What a game's screen tells the player: its look, its score, its goal, its clock and its special cells.

use egui::{Rect, pos2, vec2};

use super::layout::{assert_tidy, phones, screens, touch_screen};
use super::*;
use crate::ui::sound::Cue;
use crate::variant::rules::Look;

const ICE: &str = "Ice cracks";

/// A game of dots on a board with `cells`, with any further `fields`.
fn dots(cells: &str, fields: &str) -> String {
    format!(
        r##"(board: (width: 6, height: 6, cells: ["{cells}"]), shapes: [(name: "dot", art: ["#"])],
            scoring: {{ "placed": "cells" }}, {fields})"##
    )
}

/// Puts a shape down wherever the cursor is.
fn place(rig: &mut Rig) {
    let turns = rig.fact("turns");
    while rig.fact("turns") == turns {
        rig.keys("Return");
    }
}

fn has_text(rig: &mut Rig, part: &str) -> bool {
    rig.frame(0).iter().any(|shown| shown.text.contains(part))
}

fn rect(value: &serde_json::Value) -> Rect {
    let [x, y, width, height] = [0, 1, 2, 3].map(|index| value[index].as_f64().unwrap() as f32);
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

#[test]
fn the_window_wears_a_games_look_in_any_theme_until_the_game_is_left() {
    let mut rig = Rig::playing(r#"(extends: "island")"#);
    let dark = rig.shell.app.theme.clone();
    rig.shell.app.profile.settings.theme = "light".into();
    rig.frame(0);
    let light = rig.shell.app.theme.clone();
    assert_eq!([dark.look, light.look], [Look::Island; 2]);
    assert!(dark.dark && !light.dark);
    rig.play(Variant::from_text(r#"(extends: "island", look: None)"#).unwrap());
    assert_eq!(rig.shell.app.theme, rig.shell.app.themes.get("light"));
}

#[test]
fn a_wrong_look_is_refused_with_its_place_and_the_right_name() {
    let error = Variant::from_text("(extends: \"tens\",\nlook: Iland)").unwrap_err().to_string();
    assert!(error.contains(":2:7") && error.contains("`Island`"), "{error}");
}

#[test]
fn a_special_cell_is_explained_once_and_only_when_it_is_met() {
    let machine = Machine::new();
    machine.write("settings.ron", r#"(seen: ["placement"])"#);
    machine.write("ice.ron", &dots("2....@", r#"scatter: { "*": (turn: "turns == 8") }"#));
    let mut rig = machine.play("ice.ron");
    for (turns, tip) in [(3, Some(ICE)), (3, Some("Stone counts")), (2, None), (1, Some("a gem"))] {
        for _ in 0..turns {
            let shown =
                [ICE, "Stone counts", "a gem"].into_iter().find(|it| has_text(&mut rig, it));
            assert_eq!(shown, tip, "after {} turns", rig.fact("turns"));
            rig.frame(3000);
            place(&mut rig);
        }
    }
    machine.write("other.ron", &dots("3.*.@.", ""));
    assert!(has_text(&mut machine.play("other.ron"), "Undo"));
    assert!(!has_text(&mut machine.play("other.ron"), "clear"));
}

#[test]
fn kinds_are_explained_by_what_they_do_whatever_they_are_called() {
    let game = |kind: &str| dots("k.....", &format!(r#"kinds: {{ "k": ({kind}) }}"#));
    let mut rig = Rig::playing(&game(r#"label: "mine", blast: 2"#));
    assert!(has_text(&mut rig, "mine block: As it goes, it hits every block up to 2 away"));
    place(&mut rig);
    rig.play(Variant::from_text(&game(r#"label: "keg", blast: 1"#)).unwrap());
    assert!(!has_text(&mut rig, "keg"));
    rig.play(Variant::from_text(&game(r#"label: "keg", blast: 1, fuse: 9"#)).unwrap());
    assert!(has_text(&mut rig, "in 9 moves"));
}

#[test]
fn a_tip_is_whole_and_covers_nothing_on_any_screen() {
    let bomb = r#"(extends: "bombs", scatter: { "b": 1 })"#;
    let games = [r#"(extends: "ice")"#, r#"(extends: "capsules")"#, bomb];
    for mut rig in screens().chain(phones()) {
        rig.shell.app.profile.settings.seen.insert("touch".into());
        for rules in games {
            rig.play(Variant::from_text(rules).unwrap());
            rig.run(60);
            assert_tidy(&mut rig, rules, None);
            let tip = rig.frame(0).into_iter().rfind(|it| it.text.len() > 30).unwrap();
            let slots = rig.fact("slot_rects");
            let board = rig.fact("board_rect");
            let mut parts = slots.as_array().unwrap().iter().chain([&board]).map(rect);
            assert!(tip.text.ends_with('.'), "{rules} at {}: {}", rig.size, tip.text);
            assert!(!parts.any(|it| it.intersects(tip.rect)), "{rules} at {}", rig.size);
        }
    }
}

#[test]
fn a_tip_gives_its_room_back_to_the_board() {
    let mut rig = touch_screen((360.0, 480.0, "en"));
    rig.shell.app.profile.settings.seen.insert("placement".into());
    rig.play(Variant::from_text(&dots("2.....", "")).unwrap());
    rig.run(100);
    assert!(has_text(&mut rig, ICE));
    let under_tip = rect(&rig.fact("board_rect"));
    for _ in 0..3 {
        rig.frame(3000);
        place(&mut rig);
    }
    assert!(!has_text(&mut rig, ICE));
    assert!(rect(&rig.fact("board_rect")).height() > under_tip.height());
}

#[test]
fn the_score_is_the_largest_text_and_grows_with_the_combo_and_then_the_scene_sleeps() {
    let combo = r#"counters: { "combo": "turns" }, show: { "Combo": "combo" }, look: Frost"#;
    let mut rig = Rig::playing(&dots("......", combo));
    let mut heights = Vec::new();
    for score in ["0", "3", "6"] {
        rig.idle(3000);
        assert_eq!(rig.idle(2000), 0);
        let texts = rig.frame(0).into_iter();
        let largest = texts.max_by_key(|it| it.rect.height() as u32).unwrap();
        let board = rect(&rig.fact("board_rect"));
        assert_eq!(largest.text, score);
        assert!((largest.rect.center().x - board.center().x).abs() < 2.0);
        heights.push(largest.rect.height());
        (0..3).for_each(|_| place(&mut rig));
    }
    assert!(heights.is_sorted_by(|a, b| a < b) && heights[0] > 32.0, "{heights:?}");
}

#[test]
fn a_clock_that_is_running_out_says_so_and_ticks() {
    let mut rig = Rig::playing(&dots("......", "goal: (time: 12000)"));
    rig.wait_for_fact("phase", "playing");
    rig.run(1500);
    rig.host.sounds.take();
    assert!(has_text(&mut rig, "TIME LEFT") && !has_text(&mut rig, "HURRY"));
    rig.run(3000);
    assert!(has_text(&mut rig, "HURRY"));
    assert_eq!(rig.host.sounds.take(), [Cue::Countdown; 3]);
}

#[test]
fn a_goal_that_counts_shows_how_far_it_is() {
    let mut rig = Rig::playing(&dots("......", r#"goal: (win: "score >= 5")"#));
    place(&mut rig);
    assert!(has_text(&mut rig, "Score 1 / 5"));
}

#[test]
fn a_puzzle_shows_nothing_that_has_no_bearing_on_it() {
    let mut rig = Rig::playing(r#"(extends: "puzzle-mosaic")"#);
    assert!(!has_text(&mut rig, "At once") && !has_text(&mut rig, "HARD"));
    for (queue, has_next) in [(r#""T""#, false), (r#""T", "I""#, true)] {
        let rules = format!(r#"(extends: "puzzle-spin", supply: (draw: Fixed([{queue}])))"#);
        rig.play(Variant::from_text(&rules).unwrap());
        assert_eq!(has_text(&mut rig, "NEXT"), has_next);
        assert!(!has_text(&mut rig, "Pieces/s"));
    }
}

#[test]
fn a_tag_keeps_clear_of_the_tallest_shape() {
    let rules = r##"(extends: "placement", supply: (limits: []), shapes: [(name: "slab", tags: ["hard"],
        art: ["#"], scale: 5)])"##;
    for mut rig in screens().chain(phones()) {
        rig.play(Variant::from_text(rules).unwrap());
        rig.run(400);
        let word = rig.shell.app.text.word("hard").to_uppercase();
        let tags: Vec<_> = rig.frame(0).into_iter().filter(|it| it.text == word).collect();
        assert_eq!(tags.len(), 3, "{}", rig.size);
        // The first is the sky.
        for shape in rig.tiles[1..].iter().map(|it| it.visual_bounding_rect()) {
            assert!(tags.iter().all(|tag| !tag.rect.intersects(shape)), "{}", rig.size);
        }
    }
}
