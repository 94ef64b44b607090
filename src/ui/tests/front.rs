//! The first screen, the gallery and a game's page.

use egui::vec2;
use serde_json::json;

use super::layout::{assert_tidy, phones, screens, touch_screen};
use super::*;
use crate::ui::scenes::menu::Menu;
use crate::ui::text::{LANGUAGES, Text};
use crate::variant::Kind;

fn doors(rig: &mut Rig) -> Vec<String> {
    rig.wait_for_text("Classic");
    rig.fact("doors").as_object().unwrap().keys().cloned().collect()
}

fn gallery(machine: &Machine) -> Rig {
    let mut rig = machine.menu();
    rig.enter("gallery");
    rig.wait("a card", |frame| frame.facts()["cards"][0].is_string());
    rig
}

#[test]
fn a_newcomer_plays_within_two_taps_of_any_door() {
    for (door, second) in
        [("TODAY'S CHALLENGE", None), ("Classic", Some("Gestures")), ("Journey", Some("Play"))]
    {
        let mut rig = Machine::new().menu();
        rig.size = vec2(390.0, 844.0);
        rig.shell.expect_touch();
        assert!(!doors(&mut rig).contains(&"continue".into()));
        [door].into_iter().chain(second).for_each(|label| rig.touch(label));
        rig.wait_for_fact("phase", "playing");
    }
}

#[test]
fn the_first_screen_needs_no_mod_but_the_one_that_was_played_last() {
    let machine = Machine::new();
    machine.write("mods/file.ron", &DOTS.replacen("dots", "My Dots", 1));
    let mut rig = machine.menu();
    rig.open_page("file");
    rig.click("Play");
    rig.place(4);
    rig.shell.close();

    let mut rig = machine.menu();
    assert!(rig.wait_for_text("Your best: 4").shows("PLAY AGAIN"));
    machine.write("mods/file.ron", r#"(name: "My Dots", extends: "tens", board: (width: 7))"#);
    rig.click("My Dots");
    assert_eq!(rig.wait_for_scene("play").facts()["board"][0], ".......");
    rig.shell.close();

    machine.write("mods/file.ron", r#"(extends: "tens")"#);
    let mut rig = machine.menu();
    rig.wait("no fourth door", |it| {
        it.shows("Classic") && it.facts()["doors"]["continue"].is_null()
    });
}

#[test]
fn every_shipped_file_is_on_one_card_and_has_its_words_in_every_language() {
    let mut rig = gallery(&Machine::new());
    let library = Library::embedded();
    for listing in library.listings_of(&[Kind::Variant]) {
        let (name, variant) = (&listing.name, library.load_listing(&listing).unwrap());
        let [english, korean] = LANGUAGES.map(|language| Text::new(language.code));
        assert!(english.title(&variant) != *name && korean.title(&variant) != *name, "{name}");
        assert_ne!(english.description(&variant), korean.description(&variant));
        if name != "daily" {
            rig.send(vec![egui::Event::Text(name.clone())]);
            let cards = rig.wait_for_fact("query", &**name).facts()["cards"].clone();
            let count = cards.as_array().unwrap().iter().filter(|card| *card == name).count();
            assert!(cards[0] == **name && count == 1, "{name}: {cards}");
            rig.keys("Escape");
        }
    }
}

#[test]
fn a_search_finds_titles_first_in_either_language_and_a_mod_by_its_translation() {
    let machine = Machine::new();
    let words =
        r#"translations: { "ko": { "Deep Caves": "깊은 동굴", "Mind the bats": "박쥐 조심" } }"#;
    let rules =
        format!(r#"(name: "Deep Caves", description: "Mind the bats", extends: "tens", {words})"#);
    machine.write("mods/mine.ron", &rules);
    let mut rig = gallery(&machine);
    for (query, first) in
        [("FORTY li", "sprint"), ("보석사냥", "gems"), ("8x8", "eights"), ("박쥐", "mine")]
    {
        rig.type_text(query);
        rig.wait(query, |frame| frame.facts()["cards"][0] == first);
        rig.keys("Escape");
    }
    rig.type_text("qqq");
    rig.wait_for_text("No game has those words");
    rig.click("Clear");
    rig.type_text("caves");
    rig.keys("Return");
    assert!(rig.wait_for_scene("lobby").shows("Deep Caves"));
    rig.shell.app.text = Text::new("ko");
    rig.frame(0);
    assert!(rig.wait_for_text("깊은 동굴").shows("박쥐 조심"));

    let load = |fields| Variant::from_text(&format!(r#"(extends: "tens", {fields})"#));
    assert_eq!(load(words).unwrap().fingerprint(), load("").unwrap().fingerprint());
    assert!(load(r#"translations: { "ko": "동굴" }"#).is_err());
}

#[test]
fn the_gallery_is_found_as_it_was_left_and_a_new_window_opens_on_the_last_games_shelf() {
    let machine = Machine::new();
    let mut rig = machine.menu();
    rig.size = vec2(390.0, 844.0);
    rig.shell.expect_touch();
    rig.touch("All games");
    rig.wait_for_text("Line Race");
    rig.run(100);
    rig.swipe((200, 800), (200, 200));
    rig.run(1000);
    let texts = |rig: &mut Rig| -> Vec<_> {
        rig.frame(0).into_iter().map(|it| (it.text, it.rect)).collect()
    };
    let before = texts(&mut rig);
    assert!(before.iter().all(|(text, _)| text != "Classic"), "{before:?}");
    rig.touch("Back");
    rig.touch("All games");
    rig.run(300);
    assert_eq!(texts(&mut rig), before);

    rig.keys("Escape");
    rig.open_page("sand");
    rig.click("Play");
    rig.wait_for_scene("play");
    rig.shell.close();
    let mut rig = machine.menu();
    rig.enter("gallery");
    rig.wait("the colours", |frame| frame.facts()["cards"][0] == "pairs");
    rig.run(100);
    rig.keys("Return");
    assert!(rig.wait_for_scene("lobby").shows("Shifting Sand"));
}

#[test]
fn near_twins_are_choices_on_one_page() {
    let mut rig = gallery(&Machine::new());
    let cards = rig.fact("cards");
    assert!(cards[0] == "classic" && !cards.as_array().unwrap().contains(&json!("marathon")));
    rig.click("Classic");
    rig.click("Long Haul");
    rig.wait_for_text("Start level");
    rig.click("Play");
    rig.wait_for_fact("variant", "marathon");
}

#[test]
fn a_card_shows_the_best_score_or_that_a_puzzle_is_solved() {
    let machine = Machine::new();
    let puzzle = r#"(extends: "dots", supply: (draw: Fixed(["dot"])), goal: (win: "turns > 0", rank: Turns))"#;
    machine.write("mods/dots.ron", DOTS);
    machine.write("mods/puzzle.ron", puzzle);
    for (name, turns, mark) in [("dots", 4, "Best  4"), ("puzzle", 1, "✓ Solved")] {
        let mut rig = gallery(&machine);
        rig.click("Your mods");
        assert!(!rig.wait_for_text(name).shows(mark));
        rig.click(name);
        rig.click("Play");
        rig.place(turns);
        rig.shell.follow(Go::Back);
        rig.shell.follow(Go::Back);
        rig.wait_for_text(mark);
    }
}

#[test]
fn only_a_game_that_is_ranked_by_points_leads_with_them() {
    for (name, leads) in [("ultra", true), ("sprint", false), ("puzzle-heist", false)] {
        let mut rig = Machine::new().menu();
        rig.open_page(name);
        let heading = rig.shell.app.tr("rules.scoring").to_uppercase();
        assert_eq!(rig.wait_for_text("GOAL").shows(&heading), leads, "{name}");
    }
}

#[test]
fn the_doors_and_the_gallery_fit_every_screen() {
    for mut rig in screens().chain(phones()) {
        rig.shell.app.profile.settings.last_played = "never-stuck".into();
        rig.shell.follow(Go::replace(Menu::default()));
        let again = rig.shell.app.tr("menu.again").to_uppercase();
        rig.wait_for_text(&again);
        rig.run(200);
        assert_tidy(&mut rig, "four doors", None);
        rig.keys("Down Down Down Down Down Right Return");
        rig.wait("a shelf", |frame| frame.facts()["cards"][0].is_string());
        for _ in 0..3 {
            rig.run(200);
            assert_tidy(&mut rig, "a shelf", None);
            rig.keys("Next");
        }
        rig.type_text("nine");
        assert_tidy(&mut rig, "a search", None);
    }
}

#[test]
fn a_page_keeps_the_options_of_the_last_game_and_leads_to_practice_and_statistics() {
    let machine = Machine::new();
    let options = r#"options: { "worth": (max: 9, default: 1) }, scoring: { "turn": "worth" }"#;
    machine.write("mods/dots.ron", DOTS);
    machine.write("mods/mine.ron", &format!(r#"(extends: "dots", daily: None, {options})"#));
    let mut rig = machine.menu();
    rig.open_page("mine");
    rig.keys("Up Right Down Return");
    rig.place(4);
    rig.shell.close();

    let mut rig = machine.menu();
    rig.wait_for_text("Your best: 8");
    rig.open_page("mine");
    rig.wait_for_text("Your best: 8");
    rig.click("Statistics");
    rig.wait_for_scene("records");
    rig.keys("Escape Escape Escape Escape");
    rig.open_page("race");
    rig.click("Finesse trainer");
    rig.wait_for_text("In a row");
}

#[test]
fn the_wheel_can_take_the_card_that_has_the_focus_out_of_view() {
    let mut rig = gallery(&Machine::new());
    rig.run(100);
    rig.keys("Down");
    rig.point_at((200, 400));
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let source = egui::MouseWheelSource::Wheel;
    for _ in 0..10 {
        let (delta, modifiers) = (vec2(0.0, -150.0), egui::Modifiers::NONE);
        rig.send(vec![egui::Event::MouseWheel { unit, delta, phase, modifiers, source }]);
        rig.run(200);
    }
    assert!(rig.wait_for_text("Little Mosaic").find("Classic").is_none());
}

#[test]
fn a_narrow_gallery_folds_its_shelves_into_one_button() {
    let mut rig = touch_screen((360.0, 640.0, "en"));
    rig.shell.follow(Go::replace(Menu::default()));
    rig.touch("All games");
    assert!(rig.wait_for_text("Line Race").find("Colours").is_none());
    rig.touch("Shelf: All  ▼");
    assert_tidy(&mut rig, "the shelves", None);
    rig.touch("Colours");
    let frame = rig.wait_for_text("Shelf: Colours");
    assert!(frame.facts()["cards"][0] == "pairs" && frame.find("Puzzles").is_none());
    rig.keys("Next");
    rig.wait_for_text("Shelf: Puzzles");
}

#[test]
fn enter_opens_nothing_for_a_search_with_no_word() {
    let mut rig = gallery(&Machine::new());
    rig.type_text("-");
    rig.keys("Return");
    assert_eq!(rig.fact("query"), "-");
}

#[test]
fn the_first_screen_offers_a_match_again_or_continues_it_before_an_older_save() {
    let machine = Machine::new();
    let mut rig = machine.play("versus");
    rig.click("Start a match");
    rig.wait_for_fact("phase", "countdown");
    rig.shell.close();

    let mut rig = machine.menu();
    assert!(rig.wait_for_text("Versus").shows("PLAY AGAIN"));
    rig.enter("continue");
    rig.wait_for_scene("match lobby");
    rig.shell.close();

    machine.write("dots.ron", DOTS);
    let mut rig = machine.play("dots.ron");
    rig.place(1);
    rig.shell.close();

    let mut rig = machine.play("versus");
    rig.click("Start a match");
    rig.wait_for_fact("phase", "playing");
    rig.keys("space");
    rig.shell.close();

    let mut rig = machine.menu();
    assert!(rig.wait_for_text("You 0 – 0 Level 1").shows("CONTINUE"));
    rig.enter("continue");
    assert_eq!(rig.wait_for_fact("phase", "countdown").facts()["sides"][0]["turns"], 1);
}
