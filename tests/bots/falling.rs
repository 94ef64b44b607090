//! Every bot plays every kind of falling game, and skill shows.

use gridlark::{Ending, Event, Game, Library, Mode, Move, Setup, Skill, Step, Variant};

use crate::support::{Folder, gallery, like, play, play_on, total};

#[test]
fn every_bot_plays_every_gallery_variant_and_best_survives_it() {
    for variant in gallery(Mode::Falling) {
        for &skill in Skill::ALL {
            let game = play(&variant, skill, 1, 40);
            let is_well = game.ending().is_none_or(|ending| ending == Ending::Won);
            // Nobody outlasts a dealer that looks for the worst.
            let must_last = skill == Skill::Best && variant.name() != "spite";
            assert!(game.turns() > 0 && (is_well || !must_last), "{skill} in {game:?}");
        }
    }
}

#[test]
fn every_bot_makes_legal_moves_under_odd_and_extreme_rules() {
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
        ("spite", "board: (height: 10)"),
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
    for variant in gallery(Mode::Falling).into_iter().filter(has_goal) {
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

fn attack(game: &mut Game, moves: &[Move]) -> u32 {
    let events = moves.iter().flat_map(|&input| game.apply(input).unwrap());
    events.map(|event| if let Event::Turn(turn) = event { turn.attack } else { 0 }).sum()
}

#[test]
fn scorer_plays_for_attack_and_outlasts_an_opponent_that_sends_less() {
    let variant = like("versus", "");
    for received in [0, 3] {
        let (mut game, mut sent) = (Game::new(&variant, 1), 0);
        let mut bot = Skill::Scorer.bot(&variant, 1).unwrap();
        for turn in 0..150 {
            if turn % 6 == 5 && received > 0 {
                game.apply(Move::Attack(received)).unwrap();
            }
            let moves = bot.moves(&game);
            sent += attack(&mut game, &moves);
        }
        assert!(!game.is_over() && sent > 100, "{sent} rows sent in {game:?}");
    }
}

#[test]
fn scorer_clears_to_hold_off_rows_that_would_bury_it() {
    // These weights have no network, as those of earlier releases, and would rather never clear.
    let set = "(cleared: -900, holes: -100)";
    let folder = Folder::with(&[
        ("w.ron", &format!("Weights(format: 1, falling: (survival: {set}, scoring: {set}))")),
        (
            "game.ron",
            r#"Variant(extends: "versus", supply: (previews: 0, hold: false), bot: "w.ron")"#,
        ),
    ]);
    let variant = Library::shipped().load(folder.0.path().join("game.ron")).unwrap();
    let mut setup = Setup::new(1);
    setup.board = Some(variant.parse_board(&"#########.\n".repeat(14)).unwrap());
    setup.queue = variant.parse_queue("I").unwrap();
    let calm = Game::with_setup(&variant, &setup).unwrap();
    let attacked = calm.after(&[Move::Attack(8)]).unwrap();
    let lines = |game| play_on(game, Skill::Scorer, 0, 1).counter("lines");
    assert_eq!([calm, attacked].map(lines), [Some(0), Some(4)]);
}

#[test]
fn hints_play_for_points_where_skill_pays() {
    for name in ["classic", "four-wide"] {
        let variant = like(name, "");
        let mut game = Game::new(&variant, 1);
        for _ in 0..50 {
            game = game.after(&Step::hint(&game).unwrap()[0].moves).unwrap();
        }
        let safe = play(&variant, Skill::Best, 1, 50).score();
        assert!(2 * game.score() > 3 * safe, "{name}: {} against {safe}", game.score());
    }
}

#[test]
fn a_fault_in_a_network_is_placed_and_named() {
    let fitted =
        "(width: 10, height: 20, shapes: 7, cells: 28, spinning: 1, bag: true, hold: true)";
    let folder = |inputs: &str| {
        let network = format!("network: (fitted: {fitted}, inputs: {{ {inputs} }})");
        let weights = format!("Weights(falling: (survival: (), scoring: (),\n{network}))");
        Folder::with(&[
            ("game.ron", r#"Variant(extends: "classic", bot: "w.ron")"#),
            ("w.ron", &weights),
        ])
    };
    let largest = format!("{:?}", [i16::MAX; 16]);
    let run = folder(&format!(r#""room 0 20": {largest}"#))
        .json("sim game.ron --bot scorer --games 1 --max-turns 3");
    assert_eq!(run["games"][0]["turns"], 3);
    for (inputs, cause) in [
        (format!(r#""room 0 21": {largest}"#), "room 0 21"),
        (r#""room 0 20": [1, 2]"#.to_owned(), "16 weights"),
    ] {
        folder(&inputs).refuses("check game.ron", 1, &["w.ron:2:", cause]);
    }
}
