//! Packing puzzles: flips, lifts, large trays and labels on cells.

use std::collections::BTreeSet;

use gridlark::{Ending, Event, Game, Move, Point, Refusal, Replay, Session, Setup, Skill, Step};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, assert_board, assert_says, play, refusal, start, variant};

const ALL: &str = "turn: true, flip: true, lift: true";
const WIN: &str = r#"goal: (win: "free == 0")"#;

/// Two bent shapes on 3 x 2, which they fill.
fn small(more: &str) -> String {
    format!(
        r###"(board: (width: 3, height: 2), shapes: [(name: "L", art: ["##", "#."])], clears: [],
            supply: (draw: Fixed(["L", "L"]), tray: 2, {ALL}), {more})"###
    )
}

/// 32 pentominoes on a board that has just the room for them.
fn large() -> String {
    let queue: Vec<String> = "FILNPTUVWXYZ".chars().cycle().take(32).map(String::from).collect();
    format!(
        r#"(board: (width: 16, height: 10), shapes: "pentominoes", clears: [], {WIN},
            supply: (draw: Fixed({queue:?}), tray: 32, {ALL}))"#
    )
}

fn art(game: &Game, slot: usize) -> String {
    let piece = game.tray()[slot].unwrap();
    game.variant().shapes()[piece.shape].orientations()[piece.orientation].art().join("/")
}

fn refused(game: &Game, moves: &str) -> Refusal {
    game.after(&Move::parse_list(moves).unwrap()).unwrap_err()
}

#[test]
fn a_flip_mirrors_a_shape_on_either_tiling() {
    for (tiling, drawn, image) in
        [("Squares", "###/#..", "###/..#"), ("Hexagons", "# # #/ #", "# # #/   #")]
    {
        let rows: Vec<&str> = drawn.split('/').collect();
        let rules = format!(
            "(board: (tiling: {tiling}, width: 7, height: 7), shapes: [(name: \"a\", art: {rows:?})],
                supply: (flip: true))"
        );
        let mut game = start(&rules, "", "a");
        assert_eq!(game.apply(Move::Flip { slot: 0 }), Ok(vec![Event::Flipped]));
        assert_eq!(art(&game, 0), image);
        play(&mut game, "0@FLIP");
        assert_eq!(art(&game, 0), drawn);
    }
    assert_eq!(refused(&start("tens", "", ""), "0@FLIP"), Refusal::NotAllowed);
}

#[test]
fn mirror_images_come_last_and_are_never_dealt() {
    let rules = |orientations, flip| {
        format!(
            r####"(board: (width: 9, height: 9), supply: (tray: 32, flip: {flip}),
                shapes: [(name: "a", art: ["###", "#.."], orientations: {orientations})])"####
        )
    };
    let [plain, flipping, mirrored] = [("Turned", false), ("Turned", true), ("Mirrored", false)]
        .map(|(orientations, flip)| variant(&rules(orientations, flip)));
    assert_eq!(flipping.shapes()[0].orientations(), mirrored.shapes()[0].orientations());
    assert_eq!(Game::new(&flipping, 5).tray(), Game::new(&plain, 5).tray());
    assert_says(&flipping.parse_queue("a:4").unwrap_err().to_string(), &["from 0 to 3"]);
}

#[test]
fn a_lift_takes_back_the_shape_and_its_points() {
    let mut game = start(&small(r#"scoring: { "all": "10 * turns" }"#), "", "");
    play(&mut game, "1@CW 1@0,0");
    assert_eq!((game.slot_at(Point::new(1, 1)), game.slot_at(Point::new(0, 1))), (Some(1), None));
    assert_eq!(refused(&game, "0@LIFT"), Refusal::NotPlaced(0));
    assert_eq!(refused(&game, "2@LIFT"), Refusal::NoSuchSlot(2));

    let cells = [(0, 0), (1, 0), (1, 1)].map(|(x, y)| Point::new(x, y)).to_vec();
    assert_eq!(game.apply(Move::Lift { slot: 1 }), Ok(vec![Event::Lifted { slot: 1, cells }]));
    assert_board(&game, "...");
    assert_eq!((game.score(), game.turns(), game.counter("free")), (0, 1, Some(6)));
    assert_eq!(art(&game, 1), "##/.#");
    assert_eq!(refused(&start("tens", "", ""), "0@LIFT"), Refusal::NoLifting);
}

#[test]
fn a_dead_end_is_no_loss() {
    let mut game = start(&small(WIN), "", "");
    play(&mut game, "0@1,0");
    assert!(game.is_at_dead_end() && !game.is_over() && Step::all(&game).is_empty());
    play(&mut game, "0@LIFT 0@0,0 1@180 1@1,0");
    assert_eq!((game.ending(), game.is_at_dead_end()), (Some(Ending::Won), false));
}

#[test]
fn an_empty_tray_ends_only_a_game_with_nothing_to_win() {
    for (goal, ending) in [("", Some(Ending::OutOfShapes)), (r#"goal: (win: "score")"#, None)] {
        let mut game = start(&small(goal), "", "");
        play(&mut game, "0@0,0 1@180 1@1,0");
        assert_eq!((game.ending(), game.is_at_dead_end()), (ending, ending.is_none()));
    }
}

#[test]
fn no_shape_is_dealt_into_the_slot_of_one_that_can_be_lifted() {
    let mut game = start(&small(r#"goal: (win: "score")"#), "", "L,L");
    play(&mut game, "0@0,0 1@180 1@1,0");
    assert_eq!(game.tray(), [None, None]);
}

#[test]
fn lifting_is_refused_with_rules_that_move_or_replace_shapes() {
    for (old, new, need) in [
        ("tray: 2", "tray: 1", "one `Fixed` tray"),
        (r#"draw: Fixed(["L", "L"])"#, "draw: Bag", "one `Fixed` tray"),
        ("tray: 2", "tray: 2, hold: true", "no hold"),
        ("clears: []", "clears: [Rows]", "nothing clears"),
        ("clears: []", "clears: [], collapse: Cells", "never collapses"),
        ("clears: []", "clears: [], garbage: (turn: 1)", "no garbage"),
        ("clears: []", "clears: [], attack: (sends: 1)", "no attack"),
        ("clears: []", r#"clears: [], kinds: { "b": (fuse: 3) }"#, "no fuse"),
    ] {
        assert_says(&refusal(&small(WIN).replace(old, new)), &["`lift` needs", need]);
    }
}

#[test]
fn formulas_that_a_lift_does_not_take_back_get_a_warning() {
    for (more, warns) in [
        (r#"scoring: { "a": "10 * turns" }"#, true),
        (r#"counters: { "n": "n + 1" }, goal: (win: "n >= 4")"#, true),
        (r#"scoring: { "a": "cells" }, goal: (win: "free == 0 && turns < 9")"#, false),
    ] {
        let warnings = variant(&small(more)).warnings().to_string();
        assert_eq!(warnings.contains("again and again"), warns, "{more}: {warnings}");
    }
}

#[test]
fn a_label_that_does_not_fit_is_refused() {
    let labelled =
        |rows| small(WIN).replace("width: 3,", &format!("cells: [\"-..\"], labels: {rows},"));
    variant(&labelled(r#"["Jan . 31", "- 十二月"]"#));
    for (rows, why) in [
        (r#"["a", "b", "c"]"#, "3 rows"),
        (r#"[". b c d"]"#, "more labels"),
        (r#"[". January"]"#, "over 4 characters"),
        (r#"["a"]"#, "no cell under"),
    ] {
        assert_says(&refusal(&labelled(rows)), &[why]);
    }
}

#[test]
fn every_bot_plays_a_tray_of_32_to_its_end() {
    let variant = variant(&large());
    for &skill in Skill::ALL {
        let (mut game, mut bot) = (Game::new(&variant, 1), skill.bot(&variant, 1).unwrap());
        while game.ending_without_lifts().is_none() {
            let moves = bot.moves(&game);
            assert!(!moves.is_empty(), "{skill} has no move in {game:?}");
            game = game.after(&moves).unwrap();
        }
        assert!(game.turns() > 16, "{skill} stops at {game:?}");
    }
}

#[test]
fn the_planning_bots_pack_a_board_and_the_others_come_to_a_dead_end() {
    let variant = variant(&format!(
        r#"(board: (width: 5, height: 5), shapes: "pentominoes", clears: [], {WIN},
            supply: (draw: Fixed(["L", "P", "U", "X", "F"]), tray: 5, {ALL}))"#
    ));
    for &skill in Skill::ALL {
        let (mut game, mut bot) = (Game::new(&variant, 1), skill.bot(&variant, 1).unwrap());
        while game.ending_without_lifts().is_none() {
            game = game.after(&bot.moves(&game)).unwrap();
        }
        let plans = matches!(skill, Skill::Best | Skill::Scorer);
        let ending = if plans { Ending::Won } else { Ending::NoRoom };
        assert_eq!((game.ending_without_lifts(), game.is_over()), (Some(ending), plans), "{skill}");
    }
}

#[test]
fn a_simulation_counts_a_dead_end_as_a_loss() {
    let folder = Folder::with(&[("m.ron", &small(r#"goal: (win: "score")"#))]);
    let report = folder.output(&["sim", "m.ron", "--games", "3", "--bot", "random", "--json"]);
    assert_says(&report, &["\"lost\""]);
}

#[test]
fn flips_and_lifts_go_through_a_replay_and_its_link() {
    let mut session = Session::new(&variant(&small(WIN)), Setup::new(1)).unwrap();
    for input in Move::parse_list("0@1,0 0@lift 0@0,0 1@FLIP 1@CW 1@1,0").unwrap() {
        session.apply(input).unwrap();
    }
    let replay: Replay = session.replay();
    let folder = Folder::with(&[("a.replay", &replay.to_text())]);
    let code = folder.output(&["link", "a.replay"]);
    for source in ["a.replay", code.trim()] {
        assert_eq!(folder.json(&["replay", source])["ending"], "won");
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The steps reach just the orientations that any number of turns and flips can.
    #[test]
    fn steps_face_a_shape_every_way_that_moves_can(
        cells in prop::collection::vec(prop::sample::select(&['.', '#', 'r'][..]), 5),
        hexagons: bool,
        turn: bool,
        orientations in prop::sample::select(&["Turned", "Mirrored", "AsDrawn"][..]),
    ) {
        let [a, b, c, d, e] = cells[..] else { unreachable!() };
        let (tiling, rows) = match hexagons {
            true => ("Hexagons", [format!("# {a} {b}"), format!(" {c} {d} {e}")]),
            false => ("Squares", [format!("#{a}{b}"), format!("{c}{d}{e}")]),
        };
        let game = start(&format!(
            r#"(board: (tiling: {tiling}, width: 7, height: 7), kinds: {{ "r": () }}, clears: [],
                shapes: [(name: "a", art: {rows:?}, orientations: {orientations})],
                supply: (tray: 1, turn: {turn}, flip: true))"#
        ), "", "");
        let (mut reached, mut open) = (BTreeSet::new(), vec![game.clone()]);
        while let Some(game) = open.pop() {
            if reached.insert(game.tray()[0]) {
                let moves = Move::parse_list("0@CW 0@CCW 0@180 0@FLIP").unwrap();
                open.extend(moves.into_iter().filter_map(|input| game.after(&[input]).ok()));
            }
        }
        let mut listed = BTreeSet::new();
        for step in Step::all(&game).into_iter().filter(|step| listed.insert(step.piece)) {
            let faced = game.after(&step.moves[..step.moves.len() - 1]).unwrap();
            prop_assert_eq!(faced.tray()[0], step.piece);
        }
        prop_assert_eq!(listed, reached);
    }

    #[test]
    fn lifting_every_shape_in_any_order_leaves_the_start(picks in prop::collection::vec(0..10_000_usize, 1..6)) {
        let rules = large().replace("clears: []", r#"clears: [], scoring: { "a": "touching" }"#);
        let first = start(&rules.replace("width: 16", "width: 4"), "", "");
        let (mut game, mut slots) = (first.clone(), Vec::new());
        for &pick in &picks {
            let steps = Step::all(&game);
            let Some(step) = steps.get(pick % steps.len().max(1)) else { break };
            game = game.after(&step.moves).unwrap();
            slots.insert(pick % (slots.len() + 1), step.slot.unwrap());
        }
        for slot in slots {
            game.apply(Move::Lift { slot }).unwrap();
        }
        prop_assert_eq!((game.board(), game.score()), (first.board(), 0));
        prop_assert!(game.tray().iter().all(Option::is_some));
    }
}
