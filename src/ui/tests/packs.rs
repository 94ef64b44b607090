//! A pack on the menu and on its map, and its levels from their advice to their stars.

use egui::Event;
use serde_json::json;

use super::layout::{assert_tidy, phones, screens};
use super::*;
use crate::game::{Game, Move};
use crate::ui::scenes::history::RecordsScene;
use crate::ui::scenes::map::Map;
use crate::ui::text::Text;
use crate::variant::{Kind, Pack};

/// A point a turn. Its levels are won in two turns with two stars, but the second is lost in three.
fn caves(levels: usize) -> String {
    let others: String = (3..=levels).map(|seed| format!("(seed: {seed}),")).collect();
    format!(
        r##"Pack(name: "Caves", author: "me", description: "Small ones",
        base: (board: (width: 4, height: 4), clears: [], shapes: [(name: "dot", art: ["#"])],
            scoring: {{ "turn": "1" }},
            goal: (win: "score >= 2", second_star: "turns <= 2", third_star: "score >= 3")),
        levels: [
            (name: "Way in", description: "Put a shape anywhere at all, and then put down another one."),
            (goal: (win: "score >= 4", turns: 3)),
            {others}
        ])"##
    )
}

fn with_caves(text: &str) -> Machine {
    let machine = Machine::new();
    machine.write("mods/caves.ron", text);
    machine
}

/// The same, with its second level won like the others.
fn easy(levels: usize) -> String {
    caves(levels).replace(r#"goal: (win: "score >= 4", turns: 3)"#, "")
}

fn open_map(machine: &Machine) -> Rig {
    machine.open(|app| Start::Pack { pack: app.library.pack("caves").unwrap(), is_received: false })
}

fn pack_of(text: &str) -> Pack {
    with_caves(text).menu().shell.app.library.pack("caves").unwrap()
}

/// Puts shapes down by the keyboard, from the first turn of a game or of its being continued.
fn place(rig: &mut Rig, turns: u64) {
    let done = rig.wait_for_fact("phase", "playing").facts()["turns"].as_u64().unwrap();
    rig.keys("Return");
    for turn in 1..=turns {
        rig.keys("Return");
        rig.wait_for_fact("turns", done + turn);
    }
}

#[test]
fn a_win_shows_its_stars_and_leads_on_and_a_loss_says_how_near_it_came() {
    let machine = with_caves(&caves(3));
    let mut rig = machine.menu();
    rig.enter("gallery");
    rig.click("Your mods");
    rig.wait_for_text("0 / 3");
    rig.click("Caves");
    rig.wait_for_fact("stars", json!([0, null, null]));
    rig.keys("Right");
    rig.wait_for_text("Win an earlier level");
    rig.keys("Return Left");
    rig.wait_for_text("Win in 2 moves or fewer");
    rig.keys("Return");
    assert!(rig.wait_for_text("Score 0 / 2").shows("Put a shape anywhere"));
    place(&mut rig, 2);
    rig.wait_for_text("Level complete");
    rig.run(100);
    rig.keys("Return");
    assert!(!rig.wait_for_text("Caves 2").shows("Drag a shape"), "only a first level has prompts");
    place(&mut rig, 3);
    let frame = rig.wait_for_text("You came 75% of the way");
    assert!(frame.shows("Score 3 / 4") && !frame.shows("Next level"));
    rig.click("To the map");
    assert_eq!(rig.wait_for_fact("stars", json!([2, 0, null])).facts()["level"], 2);
    rig.keys("Escape");
    rig.wait_for_text("1 / 3");
    rig.keys("Escape");
    assert!(rig.wait_for_text("Level 2").shows("PLAY AGAIN"), "the menu offers to go on");

    let records = RecordsScene::new(&mut rig.shell.app);
    rig.shell.follow(Go::push(records));
    rig.frame(0);
    assert_eq!((rig.fact("shelves"), rig.fact("scores")), (json!(["Caves"]), json!([2])));
}

#[test]
fn a_level_is_continued_from_the_menu_and_leads_to_the_next_and_to_its_map() {
    let machine = with_caves(&easy(2));
    let mut rig = open_map(&machine);
    rig.keys("Return");
    place(&mut rig, 1);
    drop(rig);

    let mut rig = machine.menu();
    rig.click("1: Way in");
    rig.wait_for_text("Score 1 / 2");
    place(&mut rig, 1);
    rig.click("Next level");
    rig.wait_for_text("Caves 2");
    place(&mut rig, 2);
    let frame = rig.wait_for_text("Every level is won");
    assert!(!frame.shows("Next level"));
    rig.click("To the map");
    rig.wait_for_fact("stars", json!([2, 2]));
}

#[test]
fn a_game_with_stars_that_is_no_level_keeps_its_summary_and_earns_them_on_any_seed() {
    let mut rig = Rig::playing(&pack_of(&caves(2)).load(1).unwrap().resolved_text());
    place(&mut rig, 2);
    let frame = rig.wait_for_text("Win in 2 moves or fewer");
    assert!(frame.shows("You did it!") && !frame.shows("With help"), "{}", frame.summary());
}

#[test]
fn an_undo_says_what_it_costs_and_leaves_one_star() {
    let mut rig = open_map(&with_caves(&caves(3)));
    rig.keys("Return");
    place(&mut rig, 1);
    rig.keys("u");
    rig.wait_for_text("a win earns one star");
    rig.keys("u");
    while rig.fact("phase") != "over" {
        rig.keys("Return");
    }
    rig.click("To the map");
    rig.wait_for_fact("stars", json!([1, 0, null]));
}

#[test]
fn a_finger_chooses_with_one_tap_and_plays_with_another_and_the_map_opens_where_you_are() {
    let machine = with_caves(&easy(60).replace("author", "unlock: All, author"));
    let mut rig = open_map(&machine);
    rig.size = egui::vec2(360.0, 640.0);
    rig.shell.expect_touch();
    rig.run(100);
    rig.touch("3");
    assert_eq!(rig.wait_for_text("Level 3").scene(), "map");
    rig.touch("3");
    rig.wait_for_text("Caves 3");
    drop(rig);

    let mut rig = open_map(&machine);
    rig.keys("Next Next Return");
    place(&mut rig, 2);
    let won = rig.shell.app.profile.records()[0].level.clone().unwrap().number;
    assert!(won > 30, "{won}");
    let mut rig = open_map(&machine);
    let next = (won + 1).to_string();
    let frame = rig.wait_for_text(&format!("Level {next}"));
    assert!(frame.find(&next).is_some_and(|(_, y)| (100..560).contains(&y)), "{}", frame.summary());
}

#[test]
fn a_saved_file_changes_the_map_and_the_level_in_play_and_a_broken_level_says_why() {
    let machine = with_caves(&caves(3));
    let mut rig = open_map(&machine);
    machine.write("mods/caves.ron", &caves(4).replace("name: \"Way in\"", "nam: 1"));
    rig.wait_for_fact("stars", json!([0, null, null, null]));
    rig.wait_for_text("level 1: unknown field `nam`");
    rig.keys("Return");
    machine.write("mods/caves.ron", &caves(4));
    assert_eq!(rig.wait_for_text("1: Way in").scene(), "map");
    rig.keys("Return");
    rig.wait_for_text("Score 0 / 2");
    machine.write("mods/caves.ron", &caves(4).replace("score >= 2", "score >= 11"));
    rig.wait_for_text("Score 0 / 11");
}

#[test]
fn a_pack_is_sent_played_and_kept_with_its_progress() {
    let mut rig = open_map(&with_caves(&caves(3)));
    rig.click("Copy link");
    rig.wait_for_text("copied");

    let (receiver, code) = (Machine::new(), rig.clipboard);
    let mut rig = receiver.menu();
    rig.send(vec![Event::Paste(code)]);
    rig.wait_for_text("by me");
    rig.click("Play");
    place(&mut rig, 2);
    rig.click("To the map");
    assert!(rig.shell.app.library.mod_files().is_empty(), "opening keeps nothing");
    rig.click("Keep");
    rig.wait_for_text("caves.ron");
    open_map(&receiver).wait_for_fact("stars", json!([2, 0, null]));
}

#[test]
fn the_map_a_level_and_its_results_fit_every_screen() {
    let pack = pack_of(&caves(40));
    for mut rig in screens().chain(phones()) {
        let [won, next, close] = ["level.won", "level.next", "level.close"]
            .map(|key| Text::new(&rig.shell.app.settings().language).tr(key));
        let map = Map::new(pack.clone(), true, &mut rig.shell.app);
        rig.shell.follow(Go::replace(map));
        rig.run(200);
        assert_tidy(&mut rig, "the map", None);
        rig.keys("Return");
        rig.wait_for_scene("play");
        assert_tidy(&mut rig, "a level", None);
        place(&mut rig, 2);
        rig.wait_for_text(&next);
        assert_tidy(&mut rig, "a win", Some(&won));
        rig.click(&next);
        rig.wait_for_text("Caves 2");
        place(&mut rig, 3);
        rig.wait_for_text(&close);
        assert_tidy(&mut rig, "a loss", Some(&close));
    }
}

#[test]
fn a_goal_is_counted_part_by_part_and_its_stars_are_put_into_words() {
    let text = Text::new("en");
    let game = |goal: &str| {
        let rules = format!(
            r##"(board: (width: 3, height: 3, cells: ["*..", "**."]), shapes: [(name: "dot", art: ["#"])],
            clears: [Rows], scoring: {{ "turn": "10" }}, counters: {{ "dug_out": "dug_out + gems" }},
            show: {{ "Twice": "2 * turns" }}, goal: ({goal}))"##
        );
        Game::new(&Variant::from_text(&rules).unwrap(), 1)
    };
    for (win, percent, words) in [
        ("gems_left == 0", 67, "Gems left: 1"),
        ("empty", 67, "Blocks left: 1"),
        ("40 <= score && dug_out > 3", 37, "Score 10 / 40  ·  dug out 2 / 4"),
        ("2 * turns >= 8 && turns < 9", 25, "Twice 2 / 8"),
        ("gems_left + blocks < 1", 67, "To go: 2"),
        ("time >= 60000", 0, "Time 0:00 / 1:00"),
        ("cleared == 1", 100, "Cleared 1 / 1"),
        ("score > 99 || turns > 9", 0, ""),
    ] {
        let first = game(&format!("win: {win:?}"));
        let near = first.after(&Move::parse_list("0@2,2").unwrap()).unwrap().nearness(&first);
        assert_eq!((near.percent, &*text.counts(&near.counts)), (percent, words), "{win}");
    }
    for (star, words) in [
        ("turns < 10 && score >= 1000", "Win in 9 moves or fewer, and Score 1,000 or more"),
        ("turns <= 1", "Win in one move"),
        ("time <= 30000", "Win within 0:30"),
        ("chain > 2", "Chain: 3 or more"),
        ("turns == 4", "Win with turns == 4"),
    ] {
        assert_eq!(text.stars(&game(&format!("win: \"empty\", third_star: {star:?}")))[1], words);
    }
}

/// Plays a level made of `fields`, on the base of `caves`.
fn level_with(fields: &str) -> Rig {
    let pack = caves(2).replace("levels: [", &format!("levels: [({fields}),"));
    let mut rig = open_map(&with_caves(&pack));
    rig.keys("Return");
    rig.wait_for_scene("play");
    rig
}

#[test]
fn a_level_counts_the_moves_that_its_stars_ask_for_and_never_calls_them_turns() {
    for (language, words) in [("en", ["MOVES", "MOVES LEFT"]), ("ko", ["놓은 수", "남은 수"])]
    {
        let mut rig = level_with(r#"goal: (win: "score >= 9", turns: 2)"#);
        rig.shell.app.profile.settings.language = language.into();
        place(&mut rig, 2);
        rig.run(3000);
        let texts: Vec<_> = rig.frame(0).into_iter().map(|shown| shown.text).collect();
        // On a system with no Korean font, English stays.
        if rig.shell.app.tr("figure.moves").to_uppercase() == words[0] || language == "en" {
            assert!(words.iter().all(|word| texts.iter().any(|it| it == word)), "{texts:?}");
        }
        let says_turn = |it: &String| it.to_lowercase().contains("turn") || it.contains('턴');
        assert!(!texts.iter().any(says_turn), "{texts:?}");
    }
}

#[test]
fn a_show_entry_that_the_goal_counts_is_on_the_screen_once() {
    let show = r#"show: { "Spare": "7", "Twice": "2 * turns", "Thrice": "3 * turns" }"#;
    for (win, expected) in [
        ("2 * turns >= 8", ["Twice 0 / 8", "SPARE", "THRICE"]),
        ("2 * turns >= 8 && 3 * turns >= 8", ["TWICE", "SPARE", "THRICE"]),
    ] {
        let mut rig = level_with(&format!("{show}, goal: (win: {win:?})"));
        let mut texts: Vec<_> = rig.frame(0).into_iter().map(|shown| shown.text).collect();
        texts.retain(|it| it.to_lowercase().contains("ice") || it == "SPARE");
        texts.sort_by_key(|it| expected.iter().position(|other| other == it));
        assert_eq!(texts, expected, "{win}");
    }
}

#[test]
fn a_star_for_a_time_gives_a_placement_level_a_clock_that_stops_while_the_player_is_away() {
    for (wait, stars) in [(0, 3), (3000, 2)] {
        let mut rig = level_with(r#"goal: (third_star: "time <= 2000")"#);
        rig.keys("Return");
        rig.wait_for_fact("phase", "playing");
        rig.wait_for_text("TIME");
        rig.run(wait);
        rig.shell.input(Input::FocusLost);
        rig.run(2500);
        assert_eq!(rig.fact("phase"), "paused");
        rig.keys("Escape");
        rig.wait_for_fact("phase", "playing");
        while rig.fact("phase") != "over" {
            rig.keys("Return");
        }
        rig.click("To the map");
        assert_eq!(rig.wait_for_scene("map").facts()["stars"][0], stars, "after {wait} ms");
    }
}

#[test]
fn a_falling_puzzle_does_not_measure_speed() {
    let mut rig = Rig::new();
    let level = rig.shell.app.library.pack("tricks").unwrap().load(1).unwrap();
    rig.play(level);
    assert!(!rig.wait_for_text("Blocks left").shows("Pieces/s"));
}

#[test]
fn every_word_of_the_shipped_packs_is_in_korean_and_the_map_knows_their_stars() {
    let (library, korean) = (Library::embedded(), Text::new("ko"));
    let mut missing = std::collections::BTreeSet::new();
    for listing in library.listings_of(&[Kind::Pack]) {
        let pack = library.listed_pack(&listing).unwrap();
        let mut texts = vec![pack.name().to_owned(), pack.description().to_owned()];
        for (variant, level) in pack.load_all().map(Result::unwrap).zip(pack.levels()) {
            let game = Game::of_level(&variant);
            texts.extend([variant.description().to_owned(), game.goal().text]);
            texts.extend(level.name.clone());
            assert_eq!(usize::from(level.stars), korean.stars(&game).len(), "{variant:?}");
        }
        let is_english = |it: &String| korean.word(it) == *it && it.contains(char::is_lowercase);
        missing.extend(texts.into_iter().filter(is_english));
    }
    assert!(missing.is_empty(), "add to resources/text/ko.ron, each after `=`: {missing:#?}");
}
