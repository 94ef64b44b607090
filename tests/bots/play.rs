//! Every bot plays every kind of placement game legally, and skill shows.

use std::fs;

use gridlark::{Ending, Game, Mode, Setup, Skill, Variant};

use crate::{play, play_on, variant};

fn gallery() -> Vec<Variant> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/variants")).unwrap();
    let mut variants: Vec<Variant> = files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .map(|name| variant(&format!("Variant(name: {name:?}, extends: {name:?})")))
        .filter(|variant| variant.mode() == Mode::Placement)
        .collect();
    variants.sort_by(|a, b| a.name().cmp(b.name()));
    assert!(variants.len() >= 2);
    variants
}

fn placement_with(fields: &str) -> Variant {
    variant(&format!("Variant(extends: \"placement\", {fields})"))
}

fn total(variant: &Variant, skill: Skill, turns: u64, measure: fn(&Game) -> i64) -> i64 {
    (0..4).map(|seed| measure(&play(variant, skill, seed, turns))).sum()
}

fn turns_up_to_300(game: &Game) -> i64 {
    game.turns().min(300) as i64
}

#[test]
fn every_bot_plays_every_gallery_variant() {
    for variant in gallery() {
        for &skill in Skill::ALL {
            assert!(play(&variant, skill, 1, 30).turns() > 0, "{skill} at {variant:?}");
        }
    }
}

#[test]
fn every_bot_plays_every_kind_of_rule() {
    for fields in [
        "board: (width: 64, height: 64)",
        "board: (width: 64, height: 5), clears: [Rows, Columns]",
        "board: (width: 5, height: 64), clears: [Rows, Columns]",
        "board: (width: 15, height: 16), supply: (tray: 8, turn: true, hold: true, limits: [])",
        "board: (width: 30, height: 30), shapes: \"pentominoes\"",
        "board: (cells: [\"--.@.\", \"2.*..\", \"....9\"])",
        "clears: []",
        "clears: [Boxes(1, 1)]",
        "collapse: Rows",
        "collapse: Cascade",
        "supply: (tray: 1, hold: true, limits: [])",
        "supply: (refill: Each, hold: true, turn: true)",
        "supply: (placeable: true)",
        "supply: (draw: Fixed([\"dot\", \"dot\", \"I5\", \"T\"]), hold: true)",
        "blocks: (hits: \"1 + turns % 3\")",
        "garbage: (turn: \"turns % 5 == 0\")",
        "scatter: { \"@\": (turn: \"1\"), \"*\": (enter: \"2\") }",
        "goal: (turns: 7)",
        "goal: (win: \"cleared >= 2\", lose: \"blocks > 40\")",
        "scoring: { \"placed\": \"-9223372036854775807 * cells\" }",
    ] {
        let variant = placement_with(fields);
        for &skill in Skill::ALL {
            assert!(play(&variant, skill, 2, 16).turns() > 0, "{skill} with {fields}");
        }
    }
}

#[test]
fn best_outlasts_casual_which_outlasts_random() {
    for fields in [
        "",
        "shapes: \"pentominoes\"",
        "supply: (refill: Each), board: (width: 8, height: 8), clears: [Rows, Columns]",
        "blocks: (hits: \"1 + (turns % 6 == 0)\")",
        "collapse: Rows, board: (width: 7, height: 7)",
    ] {
        let variant = placement_with(fields);
        let [random, casual, best] = [Skill::Random, Skill::Casual, Skill::Best]
            .map(|skill| total(&variant, skill, 300, turns_up_to_300));
        assert!(random < casual && casual < best, "{random}, {casual}, {best} with {fields}");
    }
}

#[test]
fn scorer_outscores_best_over_the_same_turns() {
    let variant = placement_with("goal: (turns: 60)");
    let [best, scorer] =
        [Skill::Best, Skill::Scorer].map(|skill| total(&variant, skill, 60, Game::score));
    assert!(scorer * 10 > best * 11, "best scored {best} and scorer {scorer}");
}

#[test]
fn best_finds_the_one_order_that_places_the_tray() {
    let variant = variant(
        r#"Variant(
            board: (cells: [".xxxx", "x.x.x", "xx.x.", "x.x.x", ".x.x."]),
            shapes: [(name: "dot", art: ["x"]), (name: "bar", art: ["xxxxx"], orientations: AsDrawn)],
            clears: [Rows],
            supply: (draw: Fixed(["bar", "bar", "dot"])),
        )"#,
    );
    assert_eq!(play(&variant, Skill::Best, 0, 3).ending(), Some(Ending::OutOfShapes));
}

#[test]
fn no_bot_is_swayed_by_shapes_that_it_cannot_see() {
    for fields in ["", "supply: (refill: Each)", "scatter: { \"#\": (turn: \"2\") }"] {
        let variant = placement_with(fields);
        let board = play(&variant, Skill::Casual, 5, 7).board().clone();
        for &skill in Skill::ALL {
            let moves = [1, 2, 3, 4].map(|seed| {
                let mut setup = Setup::new(seed);
                setup.board = Some(board.clone());
                setup.queue = variant.parse_queue("L3,T:1,I2").unwrap();
                skill.bot(&variant, 9).unwrap().moves(&Game::with_setup(&variant, &setup).unwrap())
            });
            assert!(
                moves.iter().all(|other| *other == moves[0]),
                "{skill} with {fields}: {moves:?}"
            );
        }
    }
}

#[test]
fn a_game_may_start_from_a_board_with_other_stones() {
    let variant = placement_with("board: (cells: [\"@@@@@@@@@\", \"---------\"])");
    let mut setup = Setup::new(3);
    setup.board = Some(variant.parse_board("....@....\n.........\n.........\n2.......-").unwrap());
    let game = play_on(Game::with_setup(&variant, &setup).unwrap(), Skill::Best, 0, 30);
    assert!(!game.is_over(), "{game:?}");
}

#[test]
fn a_finished_game_gets_no_moves() {
    let variant = placement_with("");
    let game = play(&variant, Skill::Random, 1, u64::MAX);
    for &skill in Skill::ALL {
        assert_eq!(skill.bot(&variant, 0).unwrap().moves(&game), []);
    }
}

#[test]
fn bots_are_known_by_name() {
    for &skill in Skill::ALL {
        assert_eq!(skill.to_string().parse(), Ok(skill));
    }
    let message = "bset".parse::<Skill>().unwrap_err().to_string();
    assert!(message.contains("bset") && message.contains("best"), "{message}");
}
