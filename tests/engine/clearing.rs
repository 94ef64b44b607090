//! Groups, hits, gems, stone, collapse, garbage and scattering.

use gridlark::{Ending, Game};

use crate::support::{assert_board, play, points, start, variant};

const SQUARE: &str = "board: (width: 3, height: 3)";

/// A small game of dots, whose points are the value of `formula`.
fn dots(fields: &str, formula: &str) -> String {
    format!(
        r#"(shapes: [(name: "dot", art: ["x"])], supply: (tray: 1), scoring: {{ "x": "{formula}" }}, {fields})"#
    )
}

#[test]
fn crossing_groups_clear_together_and_each_takes_a_hit() {
    let mut game = start(
        &dots(&format!("{SQUARE}, clears: [Rows, Columns, Boxes(2, 2)]"), "groups"),
        ".3#/22./#..",
        "",
    );
    assert_eq!(points(&play(&mut game, "0@0,0")), [3]);
    assert_board(&game, ".#./.#./...");
}

#[test]
fn a_group_that_stays_full_counts_once() {
    let mut game = start(&dots(&format!("{SQUARE}, blocks: (hits: 3)"), "groups"), "33.", "");
    assert_eq!(points(&play(&mut game, "0@2,2 0@0,0")), [1, 0]);
    assert_board(&game, "3../.../222");
}

#[test]
fn stone_and_holes_fill_a_group_and_stay() {
    let mut game = start(&dots(SQUARE, "vanished * 10 + empty"), "@-.", "");
    assert_eq!(points(&play(&mut game, "0@2,2")), [11]);
    assert_board(&game, "@-.");
}

#[test]
fn facts_count_what_a_turn_did() {
    let fields =
        r#"board: (regions: ["aab", "abb", "ccc"]), clears: [Rows, Columns, Regions, Diagonals]"#;
    let mut game = start(&dots(fields, "0"), ".*2/##./..*", "");
    play(&mut game, "0@0,0");
    let facts = [
        ("groups", 3),
        ("rows", 1),
        ("columns", 0),
        ("regions", 1),
        ("diagonals", 1),
        ("vanished", 5),
        ("kept", 0),
        ("cracked", 1),
        ("gems", 2),
        ("blocks", 1),
        ("stack", 3),
        ("landing", 2),
        ("streak", 1),
    ];
    assert_eq!(facts.map(|(name, _)| (name, game.counter(name).unwrap())), facts);
}

#[test]
fn cells_left_over_are_in_no_box() {
    let mut game =
        start(&dots(&format!("{SQUARE}, clears: [Boxes(2, 2)]"), "boxes"), ".##/###/##.", "");
    assert_eq!(points(&play(&mut game, "0@2,2 0@0,0")), [0, 1]);
}

#[test]
fn rows_close_up_but_rest_on_stone_and_ice() {
    let rules = dots("board: (width: 4, height: 4), clears: [Rows], collapse: Rows", "0");
    let mut game = start(&rules, "###./.@../##2./#...", "");
    play(&mut game, "0@3,2");
    assert_board(&game, ".##./#@../..#./#...");
}

#[test]
fn chunks_cascade_and_chain() {
    let rules = |collapse| {
        dots(
            &format!("board: (width: 3, height: 4), clears: [Rows], collapse: {collapse}"),
            "chain * 10 + groups",
        )
    };
    let mut game = start(&rules("Cascade"), "#.#/#../##./.##", "");
    assert_eq!(points(&play(&mut game, "0@2,2")), [22]);
    assert_board(&game, "#.#");
    let mut plain = start(&rules("Rows"), "#.#/#../##./.##", "");
    assert_eq!(points(&play(&mut plain, "0@2,2")), [11]);
    assert_board(&plain, "#.#/#../.##");
}

#[test]
fn a_chunk_falls_whole_and_hangs_where_it_lands() {
    let mut game = start(
        &dots("board: (width: 3, height: 4), clears: [Rows], collapse: Cascade", "0"),
        "##./.../##./#..",
        "",
    );
    play(&mut game, "0@2,2");
    assert_board(&game, "##./#..");
}

#[test]
fn garbage_rises_with_its_gaps_until_it_buries() {
    let rules = dots(
        "board: (width: 5, height: 3), clears: [], garbage: (start: 1, turn: 1, gaps: 2)",
        "0",
    );
    let mut game = start(&rules, "", "");
    let gaps = |game: &Game| {
        game.board().art().iter().map(|row| row.matches('.').count()).collect::<Vec<_>>()
    };
    assert_eq!(gaps(&game), [5, 5, 2]);
    play(&mut game, "0@0,1");
    assert_eq!((gaps(&game), game.counter("garbage_left")), (vec![4, 2, 2], Some(2)));
    assert_ne!(game.board().art()[1], game.board().art()[2]);
    play(&mut game, "0@1,0");
    assert_eq!(game.ending(), Some(Ending::Buried));
}

#[test]
fn garbage_does_not_change_the_shapes_that_a_seed_deals() {
    let previews = |name| Game::new(&variant(name), 9).previews().collect::<Vec<_>>();
    assert_eq!(previews("dig"), previews("classic"));
}

#[test]
fn scattering_never_fills_a_group() {
    for seed in 0..20 {
        let game =
            Game::new(&variant(&dots(&format!(r#"{SQUARE}, scatter: {{ "*": 99 }}"#), "0")), seed);
        let art = game.board().art();
        assert!(
            art.iter().all(|row| row.contains('.'))
                && (0..3).all(|x| art.iter().any(|row| &row[x..=x] == ".")),
            "{game:?}"
        );
        assert!(game.counter("gems_left") >= Some(5), "{game:?}");
    }
}

#[test]
fn scattered_cells_rest_on_the_stack_in_falling_mode() {
    let game = start(r#"(extends: "classic", scatter: { "2": 12 })"#, "", "");
    let art = game.board().art();
    assert_eq!(game.counter("ice_left"), Some(12));
    assert!(
        art.windows(2)
            .all(|rows| rows[0].chars().zip(rows[1].chars()).all(|pair| pair != ('2', '.'))),
        "{game:?}"
    );
}
