//! Held keys: auto-shift, soft drop, and the faults that players report in other games.

use gridlark::{Game, Handling};

use crate::support::{corner, falling_art, play, start, start_with};

fn game(adjust: impl FnOnce(&mut Handling)) -> Game {
    start_with(r#"(extends: "classic", board: (width: 30))"#, "", "O,O,O", |setup| {
        (setup.handling.delay_ms, setup.handling.repeat_ms) = (100, 10);
        adjust(&mut setup.handling);
    })
}

/// The piece's column after each stretch of moves. It enters in column 14.
fn columns<const N: usize>(mut game: Game, stretches: [&str; N]) -> [i32; N] {
    stretches.map(|moves| {
        play(&mut game, moves);
        corner(&game).0
    })
}

#[test]
fn a_held_key_moves_once_then_repeats_after_the_delay() {
    assert_eq!(
        columns(game(|_| {}), ["+R", "wait:99", "wait:1", "wait:30", "-R wait:100"]),
        [15, 15, 16, 19, 19]
    );
}

#[test]
fn a_charge_shortens_the_delay_to_no_less_than_one_repeat() {
    assert_eq!(columns(game(|_| {}), ["+R charge:60 wait:39", "wait:1"]), [15, 16]);
    assert_eq!(columns(game(|_| {}), ["+R charge:5000 wait:9", "wait:1"]), [15, 16]);
    assert_eq!(columns(game(|h| h.repeat_ms = 0), ["+L charge:100"]), [0]);
    assert_eq!(columns(game(|_| {}), ["charge:100 +R wait:99"]), [15], "no key was down");
}

#[test]
fn a_repeat_of_zero_keeps_each_piece_against_the_wall() {
    assert_eq!(columns(game(|h| h.repeat_ms = 0), ["+L wait:100", "HD"]), [0, 0]);
}

#[test]
fn the_system_s_key_repeat_does_nothing() {
    assert_eq!(columns(game(|_| {}), ["+R wait:30 +R wait:30 +R"]), [15]);
}

#[test]
fn hold_right_tap_left_and_it_goes_on_right() {
    assert_eq!(columns(game(|_| {}), ["+R wait:120", "+L wait:50", "-L wait:20"]), [18, 17, 19]);
}

#[test]
fn releasing_the_key_that_lost_changes_nothing() {
    assert_eq!(columns(game(|_| {}), ["+R wait:50 +L wait:50 -R wait:49", "wait:1"]), [14, 13]);
}

#[test]
fn a_sideways_key_in_the_same_instant_as_a_hard_drop_moves_the_next_piece() {
    let mut game = game(|_| {});
    assert_eq!(play(&mut game, "+HD +R")[0].cells[0].x, 14);
    assert_eq!(corner(&game).0, 15);
}

#[test]
fn a_cut_pauses_repeats_after_a_hard_drop_or_a_turn() {
    let cut = || game(|h| (h.repeat_ms, h.cut_ms) = (0, 50));
    assert_eq!(columns(cut(), ["+L wait:100 HD wait:49", "wait:1"]), [14, 0]);
    assert_eq!(columns(cut(), ["+L wait:90 CW wait:49", "wait:1"]), [13, 0]);
}

#[test]
fn soft_drop_is_a_multiple_of_gravity_or_instant() {
    let row = |factor, moves| {
        let mut game = game(|h| h.soft_drop_factor = factor);
        play(&mut game, moves);
        corner(&game).1
    };
    assert_eq!(row(10, "+D wait:300"), 3);
    assert_eq!(row(10, "+D wait:300 -D wait:999"), 3);
    assert_eq!(row(0, "+D wait:499"), 18);
}

#[test]
fn a_hard_drop_meant_for_a_piece_that_just_locked_does_not_drop_the_next() {
    assert_eq!(play(&mut game(|h| h.guard_ms = 80), "SD wait:579 +HD -HD").len(), 1);
    assert_eq!(play(&mut game(|h| h.guard_ms = 80), "SD wait:580 +HD -HD").len(), 2);
    assert_eq!(
        play(&mut game(|h| h.guard_ms = 80), "+HD -HD +HD -HD").len(),
        2,
        "a quick player is not slowed"
    );
}

#[test]
fn a_variant_can_fix_its_handling() {
    let retro = start_with("retro", "", "O", |setup| {
        (setup.handling.delay_ms, setup.handling.repeat_ms) = (1, 0)
    });
    // Sixteen frames are 266.2 ms, and six more make 366.1.
    assert_eq!(columns(retro, ["+L wait:266", "wait:1", "wait:99", "wait:1"]), [3, 2, 2, 1]);
}

#[test]
fn soft_drop_can_lock_a_landed_piece() {
    assert_eq!(
        play(&mut start("master", "", "O"), &format!("{} wait:20 +D", "D ".repeat(18))).len(),
        1
    );
    assert_eq!(play(&mut start("classic", "", "O"), "SD wait:20 +D wait:400").len(), 0);
}

#[test]
fn a_turn_can_have_a_cut_of_its_own() {
    let cut = || game(|h| (h.repeat_ms, h.cut_ms, h.turn_cut_ms) = (0, 50, Some(20)));
    assert_eq!(columns(cut(), ["+L wait:100 HD wait:49", "wait:1"]), [14, 0]);
    assert_eq!(columns(cut(), ["+L wait:90 CW wait:19", "wait:1"]), [13, 0]);
}

#[test]
fn reversing_can_cancel_the_charge_of_the_other_key() {
    let stretches = ["+R wait:100 +L wait:50 -L", "wait:99", "wait:1"];
    assert_eq!(columns(game(|_| {}), stretches), [15, 24, 25]);
    assert_eq!(columns(game(|h| h.cancel_on_reverse = true), stretches), [15, 15, 16]);
}

#[test]
fn a_soft_drop_can_end_with_its_piece() {
    for end in ["HD", "HOLD"] {
        let rows = [false, true].map(|ends| {
            let mut game = game(|h| h.soft_drop_ends = ends);
            play(&mut game, &format!("+D {end} wait:200"));
            let row = corner(&game).1;
            play(&mut game, "-D +D");
            [row, corner(&game).1]
        });
        assert_eq!(rows, [[3, 4], [-1, 0]], "{end}");
    }
}

#[test]
fn keys_that_are_down_can_act_on_entry_unless_the_rules_have_their_own_handling() {
    let second_piece = |rules, is_on, key: &str| {
        let mut game = start_with(rules, "", "O,O,I,T", |setup| {
            (setup.handling.turn_on_entry, setup.handling.hold_on_entry) = (is_on, is_on);
        });
        play(&mut game, &format!("HOLD +{key} HD"));
        falling_art(&game)
    };
    let fixed = r#"(extends: "classic", handling: (delay: 100))"#;
    for (key, acted) in [("CW", "#/#/#/#"), ("HOLD", "##/##")] {
        assert_eq!(second_piece("classic", true, key), acted);
        assert_eq!(second_piece("classic", false, key), "####");
        assert_eq!(second_piece(fixed, true, key), "####");
    }
}
