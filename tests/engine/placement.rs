//! Trays, scores, refusals and endings in placement mode.

use gridlark::{Ending, Event, Game, Move, Point, Refusal};

use crate::support::{assert_board, play, points, start, variant};

/// No two empty cells touch, and one dot completes no group.
const CROWDED: &str =
    ".#.#.#.#./#.#.#.#.#/.#.#.#.#./#.#.#.#.#/.#.#.#.#./#.#.#.#.#/.#.#.#.#./#.#.#.#.#/.#.#.#.#.";

#[test]
fn a_clear_scores_39_and_a_double_after_it_112() {
    let mut game = start("placement", "..#######/..#######/........./######...", "I3,sq4,dot");
    let turns = play(&mut game, "0@6,8 1@0,5 2@0,0");
    assert_eq!(points(&turns), [39, 112, 1]);
    assert_eq!(turns[1].terms().collect::<Vec<_>>(), [("placed", 4), ("clear", 108)]);
    assert_eq!(turns[1].labels().collect::<Vec<_>>(), ["Double", "Combo x2", "All clear"]);
    assert_eq!(game.counter("combo"), Some(0));
}

#[test]
fn an_illegal_move_is_named_and_changes_nothing() {
    let mut game = start("placement", "", "dot,I2,I3");
    play(&mut game, "0@4,4");
    let before = format!("{game:?}{:?}", game.tray());
    for (text, refusal) in [
        ("1@3,4", Refusal::Taken(Point::new(4, 4))),
        ("1@8,0", Refusal::Outside),
        ("1@-1,0", Refusal::Outside),
        ("1@2147483647,2147483647", Refusal::Outside),
        ("0@0,0", Refusal::EmptySlot(0)),
        ("3@0,0", Refusal::NoSuchSlot(3)),
        ("1@CW", Refusal::NotAllowed),
        ("1@HOLD", Refusal::NotAllowed),
        ("HD", Refusal::WrongMode(gridlark::Mode::Placement)),
    ] {
        assert_eq!(game.apply(text.parse().unwrap()), Err(refusal), "{text}");
    }
    assert_eq!(format!("{game:?}{:?}", game.tray()), before);
}

#[test]
fn the_tray_refills_only_when_it_is_empty() {
    let mut game = start("placement", "", "dot,dot,dot,I2,I3,I4");
    play(&mut game, "1@0,0 0@2,0");
    assert_eq!(game.tray().iter().map(Option::is_some).collect::<Vec<_>>(), [false, false, true]);
    let events = game.apply("2@4,0".parse().unwrap()).unwrap();
    assert!(matches!(events[..], [Event::Turn(_), Event::Dealt]), "{events:?}");
    assert_eq!(game.tray().iter().flatten().count(), 3);
}

#[test]
fn the_game_ends_when_nothing_left_fits() {
    let mut game = start("placement", CROWDED, "dot,sq4,I2");
    assert_eq!((game.can_place(0), game.can_place(1), game.is_over()), (true, false, false));
    play(&mut game, "0@0,0");
    assert_eq!(game.ending(), Some(Ending::NoRoom));
    assert_eq!(game.apply(Move::Wait(Default::default())), Err(Refusal::Over(Ending::NoRoom)));
}

#[test]
fn a_clear_that_makes_room_keeps_the_game_going() {
    let mut game = start("placement", &CROWDED.replacen(".#.#.#.#.", ".########", 1), "dot,I5,I5");
    play(&mut game, "0@0,0");
    assert!(game.can_place(1) && !game.is_over());
}

#[test]
fn the_end_is_judged_after_the_refill() {
    let mut game = start("placement", CROWDED, "dot,dot,dot,sq4,sq4,I2");
    play(&mut game, "0@0,0 1@4,4");
    assert!(!game.is_over());
    play(&mut game, "2@8,8");
    assert_eq!(game.ending(), Some(Ending::NoRoom));
}

#[test]
fn a_shape_that_fits_only_turned_keeps_a_turning_game_going() {
    let rules = |turn| {
        format!(
            r#"(extends: "tens", board: (width: 3, height: 1), supply: (tray: 1, turn: {turn}))"#
        )
    };
    assert!(start(&rules(false), "", "I2:1").is_over());
    let mut game = start(&rules(true), "", "I2:1,dot");
    play(&mut game, "0@CCW 0@1,0");
    assert_eq!(game.turns(), 1);
}

#[test]
fn the_hold_is_one_more_slot() {
    let mut game =
        start(r#"(extends: "placement", supply: (tray: 1, hold: true))"#, CROWDED, "sq4,dot,I2");
    assert!(!game.is_over(), "holding would deal another shape");
    play(&mut game, "0@HOLD");
    assert_eq!(game.held(), game.tray()[1]);
    play(&mut game, "0@HOLD 1@0,0");
    assert_eq!((game.held(), game.is_over()), (None, false));
    play(&mut game, "0@HOLD");
    assert_eq!(game.ending(), Some(Ending::NoRoom));
}

#[test]
fn each_slot_can_refill_at_once_from_the_previews() {
    let mut game = Game::new(&variant("blitz"), 5);
    let next = game.previews().next();
    play(&mut game, "1@0,0");
    assert_eq!(game.tray()[1], next);
}

#[test]
fn goals_end_a_game_and_say_how() {
    let ending = |goal: &str, moves| {
        let mut game =
            start(&format!(r#"(extends: "placement", goal: ({goal}))"#), "", "dot,I2,I3");
        play(&mut game, moves);
        game.ending()
    };
    assert_eq!(ending(r#"win: "score >= 3""#, "0@0,0"), None);
    assert_eq!(ending(r#"win: "score >= 3", turns: 2"#, "0@0,0 1@0,1"), Some(Ending::Won));
    assert_eq!(ending(r#"lose: "cells == 3""#, "2@0,0"), Some(Ending::Lost));
    assert_eq!(ending("turns: 2", "0@0,0 1@0,1"), Some(Ending::OutOfTurns));
    assert_eq!(ending("time: 1000", "wait:999.999999"), None);
    assert_eq!(ending("time: 1000", "wait:1000"), Some(Ending::TimeUp));
    assert_eq!(ending(r#"time: 1000, win: "time >= 1000""#, "wait:5000"), Some(Ending::Won));
    assert_eq!(ending(r#"win: "empty""#, "wait:0"), None);
}

#[test]
fn a_fixed_queue_runs_out() {
    let mut game =
        start(r#"(extends: "placement", supply: (draw: Fixed(["dot", "I2:1"])))"#, "", "");
    play(&mut game, "0@0,8 1@1,7");
    assert_board(&game, ".#/##");
    assert_eq!(game.ending(), Some(Ending::OutOfShapes));
}
