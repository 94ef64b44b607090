//! Gravity, locking, hold, delays and the classic score.

use gridlark::{Ending, Spin};

use crate::support::{assert_board, corner, falling_art, play, points, start, start_with};

const DELAYED: &str = r#"(extends: "classic", timing: (entry: 100, clear: 300), piece: (turn_on_entry: true, hold_on_entry: true))"#;

#[test]
fn a_piece_enters_centred_and_falls_a_row_a_second() {
    let mut game = start("classic", "", "T");
    assert_eq!(corner(&game), (3, -1));
    play(&mut game, "wait:999.999999");
    assert_eq!(corner(&game), (3, -1));
    play(&mut game, "wait:0.000001 wait:2000");
    assert_eq!(corner(&game), (3, 2));
}

#[test]
fn a_move_renews_the_lock_delay_fifteen_times() {
    let mut game = start("classic", "", "T,O");
    assert!(play(&mut game, &format!("SD {}", "wait:499 L wait:499 R ".repeat(7))).is_empty());
    assert!(play(&mut game, "wait:499 L wait:499 R").is_empty());
    assert_eq!(play(&mut game, "wait:1").len(), 1);
}

#[test]
fn a_new_lowest_row_starts_the_count_afresh() {
    let mut game = start("classic", "....##....", "O");
    play(&mut game, &format!("SD {} L L SD", "L R ".repeat(10)));
    assert!(play(&mut game, "wait:499 L wait:499 R wait:499").is_empty());
}

#[test]
fn other_lock_rules_renew_less() {
    let locks = |renew: &str, moves| {
        let rules = format!(r#"(extends: "classic", timing: (renew: {renew}))"#);
        play(&mut start(&rules, "....##....", "O"), moves).len()
    };
    assert_eq!(locks("Fall", "SD wait:400 L wait:100"), 1);
    assert_eq!(locks("Fall", "SD wait:400 L L SD wait:100"), 0);
    assert_eq!(locks("Never", "SD wait:400 L L SD wait:100"), 1);
}

#[test]
fn turning_against_a_wall_neither_stops_gravity_nor_puts_off_the_lock() {
    // The second table lifts the piece at every turn.
    let climbing =
        r#"(extends: "classic", turning: (kicks: [(offsets: { "any": [(0, 1), (0, 0)] })]))"#;
    for (rules, shape) in
        [("classic", "I"), ("classic", "T"), ("classic", "O"), (climbing, "T"), ("rush", "I")]
    {
        let mut game = start(rules, "", shape);
        play(&mut game, "+L");
        let locked = (0..2000).any(|_| !play(&mut game, "CW wait:50").is_empty());
        assert!(locked, "{shape} in {rules}: {game:?}");
    }
}

#[test]
fn hold_works_once_a_piece_and_starts_it_afresh() {
    let mut game = start("classic", "", "T,O,I");
    play(&mut game, "CW L SD HOLD HOLD");
    assert_eq!(falling_art(&game), "##/##");
    play(&mut game, "HD HOLD");
    assert_eq!((falling_art(&game), corner(&game)), (".#./###".to_owned(), (3, -1)));
}

#[test]
fn the_last_piece_of_a_fixed_queue_comes_out_of_the_hold() {
    let mut game = start(r#"(extends: "classic", supply: (draw: Fixed(["T", "O"])))"#, "", "");
    assert_eq!(play(&mut game, "HOLD HD HOLD HD").len(), 2);
    assert_eq!(game.ending(), Some(Ending::OutOfShapes));
}

#[test]
fn quads_go_back_to_back_and_empty_the_board() {
    let mut game = start("classic", &[".#########"; 8].join("/"), "I,I");
    let turns = play(&mut game, "CCW L L L L HD CCW L L L L SD HD");
    assert_eq!(points(&turns), [800 + 2 * 17, 1200 + 3200 + 50 + 17]);
    assert_eq!(
        turns[1].labels().collect::<Vec<_>>(),
        ["Back-to-back", "Quad", "Combo x2", "All clear"]
    );
}

#[test]
fn a_clear_scores_at_the_level_before_it() {
    let rules =
        r#"(extends: "classic", counters: { "lines": (start: 9, turn: "lines + groups") })"#;
    let mut game = start(rules, "#........./###....###/###....###", "I,I");
    let turns = play(&mut game, "HD HD");
    assert_eq!(points(&turns), [100 + 2 * 19, 2 * (100 + 50) + 2 * 19]);
    assert_eq!(game.counter("level"), Some(2));
}

#[test]
fn a_spin_needs_a_turn_as_the_last_movement() {
    let slot = "####....../###...####/####.#####";
    let spin = |moves| play(&mut start("classic", slot, "T"), moves)[0].spin;
    assert_eq!(spin("CW SD CW HD"), Some(Spin::Full));
    assert_eq!(spin("CW HD"), None);
    assert_eq!(spin("CW SD CCW HD"), Some(Spin::Mini));
}

#[test]
fn any_shape_can_spin_by_being_immobile() {
    let rules = r#"(extends: "classic", turning: (spins: [Immobile]))"#;
    let spin = |board| play(&mut start(rules, board, "S"), "CCW R SD CCW HD")[0].spin;
    assert_eq!(spin("......#.../####..####/###..#####"), Some(Spin::Full));
    assert_eq!(spin("#........."), None);
}

#[test]
fn the_game_ends_blocked_or_locked_above() {
    let mut game = start("classic", &["....##...."; 20].join("/"), "O");
    play(&mut game, "HD");
    assert_eq!(game.ending(), Some(Ending::LockedAbove));
    let mut game = start("classic", &["....##...."; 19].join("/"), "O,O");
    play(&mut game, "HD");
    assert_eq!((game.ending(), game.falling()), (Some(Ending::Blocked), None));
}

#[test]
fn delays_come_between_pieces_and_taps_wait_them_out() {
    let mut game = start(DELAYED, "###....###", "I,O,T");
    play(&mut game, "HD wait:399");
    assert_eq!(game.falling(), None);
    play(&mut game, "wait:1 HD L");
    assert_eq!((game.time().as_millis(), corner(&game)), (500, (2, -1)));
}

#[test]
fn keys_that_are_down_turn_or_hold_a_piece_as_it_enters() {
    let mut game = start(DELAYED, "", "O,T,I");
    play(&mut game, "HD +CW wait:100");
    assert_eq!(falling_art(&game), "#./##/#.");
    let mut game = start(DELAYED, "", "O,T,I");
    play(&mut game, "HD +HOLD wait:100");
    assert_eq!(falling_art(&game), "####");
}

#[test]
fn gravity_can_be_many_rows_a_frame_or_instant_or_off() {
    let row = |gravity: &str, moves| {
        let mut game =
            start(&format!(r#"(extends: "classic", timing: (gravity: {gravity}))"#), "", "O");
        play(&mut game, moves);
        corner(&game).1
    };
    assert_eq!(row("RowsPerFrame(3, 1)", "wait:17"), 2);
    assert_eq!(row("RowsPerFrame(20, 1)", "wait:0"), 18);
    assert_eq!(row("Off", "wait:3600000"), -1);
}

#[test]
fn a_game_that_never_ends_still_answers_a_long_wait() {
    let rules = r#"(mode: Falling, board: (width: 1, height: 2), shapes: [(name: "dot", art: ["x"])], timing: (gravity: 0, lock: 0))"#;
    assert_eq!(play(&mut start(rules, "", ""), "wait:1600").len(), 100);
}

#[test]
fn any_width_spawns_kicks_and_clears() {
    for width in [4_usize, 5, 7, 13, 63, 64] {
        let rules = format!(r#"(extends: "classic", board: (width: {width}))"#);
        let mut game =
            start_with(&rules, &"#".repeat(width - 4), "I", |setup| setup.handling.repeat_ms = 0);
        assert_eq!(corner(&game).0 as usize, (width - 4) / 2);
        play(&mut game, "CW +R wait:200 -R CW");
        assert_eq!(corner(&game).0 as usize, width - 4, "kicked off the right wall");
        assert_eq!(play(&mut game, "HD")[0].groups, 1);
        assert_board(&game, ".");
    }
}
