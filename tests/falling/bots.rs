//! Every bot plays every kind of falling game, and skill shows.

use std::fs;

use gridlark::{Ending, Game, Mode, Move, Setup, Skill, Variant};

use crate::variant;

fn gallery() -> Vec<Variant> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/variants")).unwrap();
    let names = files.map(|file| file.unwrap().path().file_stem().unwrap().to_owned());
    let variants =
        names.map(|name| variant(&format!("Variant(name: {name:?}, extends: {name:?})")));
    let falling: Vec<Variant> = variants.filter(|it| it.mode() == Mode::Falling).collect();
    assert!(falling.len() >= 10);
    falling
}

fn like(name: &str, fields: &str) -> Variant {
    variant(&format!("Variant(extends: {name:?}, {fields})"))
}

/// Lets a bot play on to `turns` turns or the end. Each answer must make exactly one turn.
fn play_on(mut game: Game, skill: Skill, seed: u64, turns: u64) -> Game {
    let mut bot = skill.bot(game.variant(), seed).unwrap();
    while !game.is_over() && game.turns() < turns {
        let (before, moves) = (game.turns(), bot.moves(&game));
        for &input in &moves {
            game.apply(input).unwrap_or_else(|why| panic!("{skill}, {input}: {why} in {game:?}"));
        }
        assert!(game.is_over() || game.turns() == before + 1, "{skill}: {moves:?} in {game:?}");
    }
    game
}

fn play(variant: &Variant, skill: Skill, seed: u64, turns: u64) -> Game {
    play_on(Game::new(variant, seed), skill, seed, turns)
}

fn total(variant: &Variant, skill: Skill, turns: u64, measure: fn(&Game) -> i64) -> i64 {
    (0..3).map(|seed| measure(&play(variant, skill, seed, turns))).sum()
}

#[test]
fn every_bot_plays_every_gallery_variant_and_best_survives_it() {
    for variant in gallery() {
        for &skill in Skill::ALL {
            let game = play(&variant, skill, 1, 40);
            let is_well = game.ending().is_none_or(|ending| ending == Ending::Won);
            assert!(game.turns() > 0 && (is_well || skill != Skill::Best), "{skill} in {game:?}");
        }
    }
}

#[test]
fn every_bot_plays_every_kind_of_rule() {
    for fields in [
        "board: (width: 64, height: 64)",
        "board: (width: 64, height: 64), shapes: [(from: \"classic\", with: (scale: 4))]",
        "board: (width: 4, height: 3)",
        "board: (width: 1), shapes: [(name: \"dot\", art: [\"#\"])]",
        "board: (cells: [\"--......--\", \"...@..2...\", \"*.#....9..\", \"-........-\"])",
        "shapes: \"devcamp\"",
        "clears: []",
        "clears: [Rows, Columns, Boxes(2, 2)]",
        "collapse: None",
        "blocks: (hits: \"1 + turns % 2\")",
        "garbage: (turn: \"turns % 3 == 0\"), scatter: { \"@\": (turn: \"turns % 4 == 0\") }",
        "supply: (previews: 0)",
        "supply: (previews: 8, draw: Fixed([\"T\", \"I\", \"O\"]))",
        "timing: (gravity: 0, lock: 0, entry: 100, clear: 200)",
        "timing: (gravity: Off, lock: None, renew: None), piece: (hard_drop: false)",
        "goal: (turns: 7)",
        "goal: (time: 1000)",
        "goal: (win: \"cleared >= 2\", lose: \"blocks > 30\")",
        "scoring: { \"drop\": \"9223372036854775807 * (1 - 2 * groups)\" }",
    ] {
        let variant = like("classic", fields);
        for &skill in Skill::ALL {
            assert!(play(&variant, skill, 2, 12).turns() > 0, "{skill} with {fields}");
        }
    }
}

#[test]
fn best_outlasts_casual_which_outlasts_random() {
    for (name, fields) in [
        ("basic", "board: (height: 10)"),
        ("classic", "board: (height: 6)"),
        ("master", "timing: (gravity: 0)"),
        ("penta", "board: (height: 12)"),
        ("cascade", "board: (width: 7, height: 6)"),
    ] {
        let variant = like(name, fields);
        let [random, casual, best] = [Skill::Random, Skill::Casual, Skill::Best]
            .map(|skill| total(&variant, skill, 200, |game| game.turns() as i64));
        assert!(random < casual && casual < best, "{name}: {random}, {casual}, {best}");
    }
}

#[test]
fn scorer_outscores_best_where_big_clears_pay() {
    for name in ["classic", "retro"] {
        let [best, scorer] =
            [Skill::Best, Skill::Scorer].map(|it| total(&like(name, ""), it, 100, Game::score));
        assert!(scorer * 10 > best * 13, "{name}: best scored {best} and scorer {scorer}");
    }
}

#[test]
fn best_and_scorer_solve_the_puzzles_and_reach_the_goals() {
    let has_goal =
        |it: &Variant| it.name().starts_with("puzzle") || ["sprint", "dig"].contains(&it.name());
    for variant in gallery().into_iter().filter(has_goal) {
        for skill in [Skill::Best, Skill::Scorer] {
            let game = play(&variant, skill, 1, 150);
            assert_eq!(game.ending(), Some(Ending::Won), "{skill} in {game:?}");
        }
    }
}

#[test]
fn a_bot_lets_the_clock_run_only_where_it_is_part_of_the_game() {
    let timed = play(&like("ultra", ""), Skill::Best, 1, u64::MAX);
    assert_eq!((timed.ending(), timed.turns()), (Some(Ending::TimeUp), 299));
    assert!(play(&like("classic", ""), Skill::Best, 1, 10).time().is_zero());
}

#[test]
fn a_bot_takes_over_a_piece_that_has_been_moved() {
    let variant = like("basic", "");
    let mut setup = Setup::new(1);
    setup.board = Some(variant.parse_board("..#.......\n..#.......\n..########").unwrap());
    setup.queue = variant.parse_queue("O").unwrap();
    let mut game = Game::with_setup(&variant, &setup).unwrap();
    assert_eq!(play_on(game.clone(), Skill::Best, 0, 1).counter("lines"), Some(1));
    // Once it is down on the right, the gap on the left is out of reach.
    for input in Move::parse_list("R SD").unwrap() {
        game.apply(input).unwrap();
    }
    assert_eq!(play_on(game, Skill::Best, 0, 1).counter("lines"), Some(0));
}

#[test]
fn no_bot_is_swayed_by_pieces_that_it_cannot_see() {
    for (name, seen) in [("basic", "T"), ("arcade", "S,L"), ("classic", "T,S,O,Z,I,J")] {
        let variant = like(name, "");
        let board = play(&variant, Skill::Random, 5, 7).board().clone();
        for &skill in Skill::ALL {
            let moves = [1, 2, 3, 4].map(|seed| {
                let mut setup = Setup::new(seed);
                setup.board = Some(board.clone());
                setup.queue = variant.parse_queue(seen).unwrap();
                skill.bot(&variant, 9).unwrap().moves(&Game::with_setup(&variant, &setup).unwrap())
            });
            assert!(moves.iter().all(|other| *other == moves[0]), "{skill} at {name}: {moves:?}");
        }
    }
}

#[test]
fn a_finished_game_gets_no_moves() {
    let game = play(&like("classic", ""), Skill::Random, 1, u64::MAX);
    for &skill in Skill::ALL {
        assert_eq!(skill.bot(game.variant(), 0).unwrap().moves(&game), []);
    }
}
