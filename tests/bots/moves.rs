//! `moves` and `perft`.

use std::collections::BTreeSet;

use gridlark::{Event, Game, Move, Setup};
use serde_json::{Value, json};

use crate::support::{Folder, variant};

/// What `moves` lists, once each entry has been seen to make its turn. `/` separates the rows.
fn checked_moves(rules: &str, board: &str, shape: &str) -> Vec<Value> {
    let (text, board) = (format!("Variant({rules})"), board.replace('/', "\n"));
    let folder = Folder::with(&[("game.ron", &text), ("board.txt", &board)]);
    let listed = folder.json(&format!("moves game.ron --board board.txt --shape {shape}"));
    let listed = listed.as_array().unwrap().clone();

    let variant = variant(&text);
    let mut setup = Setup::new(0);
    setup.board = Some(variant.parse_board(&board).unwrap());
    setup.queue = variant.parse_queue(shape).unwrap();
    let mut distinct = BTreeSet::new();
    for entry in &listed {
        let mut game = Game::with_setup(&variant, &setup).unwrap();
        let moves = Move::parse_list(entry["moves"].as_str().unwrap()).unwrap();
        let events = moves.into_iter().flat_map(|input| game.apply(input).unwrap());
        let made = |event| match event {
            Event::Turn(turn) => Some(json!([turn.cells, turn.spin])),
            _ => None,
        };
        let promised = json!([entry["cells"], entry["spin"]]);
        assert!(distinct.insert(promised.to_string()), "{entry} is listed twice");
        assert_eq!(events.filter_map(made).collect::<Vec<_>>(), [promised], "{rules}: {entry}");
    }
    listed
}

#[test]
fn perft_gives_the_known_counts_with_and_without_vector_instructions() {
    for line in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let [name, board, queue, nodes] = fields[..] else { panic!("{line}") };
        let folder = Folder::with(&[("board.txt", &board.replace('/', "\n"))]);
        let args = format!("perft {name} --board board.txt --queue {queue}");
        assert_eq!(folder.json(&args)["nodes"].to_string(), nodes, "{line}");
        assert_eq!(folder.portable_json(&args)["nodes"].to_string(), nodes, "portable: {line}");
    }
}

#[test]
fn moves_lists_a_spin_beside_the_plain_lock_of_the_same_cells() {
    let listed = checked_moves(r#"extends: "classic""#, ".#########", "T");
    let against_the_wall = json!([[0, 17], [0, 18], [1, 18], [0, 19]]);
    let spins = listed.iter().filter(|it| it["cells"] == against_the_wall).map(|it| &it["spin"]);
    assert_eq!(spins.collect::<Vec<_>>(), [&json!(null), &json!("mini")]);
}

#[test]
fn moves_make_their_turns_however_a_piece_locks() {
    let board = "##......../#...#..###/#.####.###";
    let with_hard_drop = checked_moves(r#"extends: "basic""#, board, "L").len();
    for fields in [
        "piece: (hard_drop: false)",
        "piece: (hard_drop: false), timing: (lock: 7200000)",
        "piece: (hard_drop: false), timing: (gravity: Off)",
        "piece: (hard_drop: false), timing: (gravity: Off), handling: (soft_drop: 0)",
        "piece: (hard_drop: false, soft_drop_locks: true), timing: (gravity: Off)",
        r#"piece: (hard_drop: false), tick: 100, timing: (gravity: "900 - time")"#,
    ] {
        let listed = checked_moves(&format!(r#"extends: "basic", {fields}"#), board, "L");
        assert_eq!(listed.len(), with_hard_drop, "{fields}");
    }
    for name in ["retro", "master", "rush", "arcade", "dig"] {
        assert!(checked_moves(&format!("extends: {name:?}"), board, "J").len() > 30, "{name}");
    }
}

#[test]
fn instant_gravity_cannot_carry_a_piece_over_a_wall() {
    let leftmost = |gravity| {
        let rules = format!(r#"extends: "master", timing: (gravity: RowsPerFrame({gravity}, 1))"#);
        let listed = checked_moves(&rules, "..#......./..#......./..#.......", "O");
        listed.iter().map(|entry| entry["cells"][0][0].as_i64().unwrap()).min()
    };
    assert_eq!((leftmost(1), leftmost(20)), (Some(0), Some(3)));
}

#[test]
fn moves_lists_placements_with_the_turns_that_the_tray_allows() {
    assert_eq!(checked_moves(r#"extends: "placement""#, "", "I5:1").len(), 45);
    let turning = r#"extends: "placement", supply: (turn: true)"#;
    assert_eq!(checked_moves(turning, "....#....", "I5").len(), 40 + 44);
}

#[test]
fn a_shape_that_lacks_some_orientations_turns_back_and_has_each_place_once() {
    let rules = r#"board: (width: 3, height: 3), clears: [], supply: (tray: 1, turn: true),
        shapes: [(name: "J", states: [["x..", "xxx"], ["xx", "x.", "x."]])]"#;
    for shape in ["J:0", "J:1"] {
        assert_eq!(checked_moves(rules, "", shape).len(), 2 + 2);
    }
    let game = Game::new(&variant(&format!("Variant({rules})")), 0);
    let after = |moves| game.after(&Move::parse_list(moves).unwrap()).unwrap().tray()[0];
    assert_eq!(after("0@CW 0@CCW").unwrap().orientation, 0);
    assert_eq!(after("0@CCW 0@CW").unwrap().orientation, 1);
    assert_eq!(after("0@180"), after(""));
}

#[test]
fn a_wrong_number_of_pieces_is_bad_usage() {
    let folder = Folder::with(&[]);
    let long = format!("perft classic --queue {}", "I,".repeat(65));
    for (line, code, why) in [
        ("moves classic --shape I,O", 2, "one shape"),
        ("perft classic --queue ,", 2, "1 to 64 pieces"),
        (&long, 2, "1 to 64 pieces"),
        ("moves classic --shape Q", 1, "unknown shape"),
    ] {
        folder.refuses(line, code, &[why]);
    }
}
