//! Countdowns and pauses: the keys that are held through them, and what they show.

use super::*;

const RACE: &str =
    r#"(extends: "sprint", board: (width: 41), supply: (draw: Fixed(["T", "I", "O"])))"#;

fn running(rules: &str) -> Rig {
    let mut rig = Rig::playing(rules);
    rig.wait_for_fact("phase", "playing");
    rig
}

#[test]
fn a_sideways_key_is_charged_after_a_restart_or_a_pause() {
    let (restart, pause) = (&[KeyCode::KeyR][..], &[KeyCode::Escape, KeyCode::Escape][..]);
    for (keys, moved_before) in [(restart, 0), (pause, 1)] {
        let mut rig = running(RACE);
        let start = rig.column();
        rig.key(KeyCode::ArrowLeft, true);
        rig.press(keys);
        rig.wait_for_fact("phase", "playing");
        rig.run(100);
        assert_eq!(rig.column(), start - moved_before - 4, "the press, and a repeat every 33 ms");
        rig.key(KeyCode::ArrowLeft, false);
        rig.run(200);
        assert_eq!(rig.column(), start - moved_before - 4);
    }
}

#[test]
fn a_sideways_key_carries_over_a_restart_with_no_countdown_and_into_the_save() {
    let mut rig = Rig::playing(WIDE);
    let start = rig.column();
    rig.key(KeyCode::ArrowRight, true);
    rig.run(200);
    rig.tap(KeyCode::KeyR);
    rig.frame(0);
    rig.run(100);
    assert_eq!(rig.column(), start + 4);
    rig.tap(KeyCode::Space);
    rig.frame(0);
    let board = rig.fact("board");
    rig.shell.follow(Go::Back);
    let profile = &mut rig.shell.app.profile;
    let save = profile.saves().pop().unwrap();
    let saved = profile.resume(&save).unwrap();
    assert_eq!(board, serde_json::json!(saved.game().board().art()));
}

#[test]
fn a_key_pressed_late_in_a_countdown_has_only_its_own_charge() {
    let mut rig = Rig::playing(RACE);
    let start = rig.column();
    rig.run(1760);
    rig.key(KeyCode::ArrowLeft, true);
    rig.run(160);
    assert_eq!((rig.fact("phase"), rig.column()), ("playing".into(), start - 1));
    rig.run(40);
    assert_eq!(rig.column(), start - 2);
}

#[test]
fn a_key_that_is_let_go_in_a_pause_or_out_of_sight_stays_up() {
    for loses_focus in [false, true] {
        let mut rig = running(RACE);
        rig.key(KeyCode::ArrowLeft, true);
        rig.press(&[KeyCode::Escape]);
        let column = rig.column();
        if loses_focus {
            rig.shell.input(Input::FocusLost);
        } else {
            rig.key(KeyCode::ArrowLeft, false);
        }
        rig.press(&[KeyCode::Escape]);
        rig.run(1200);
        assert_eq!((rig.fact("phase"), rig.column()), ("playing".into(), column));
    }
}

#[test]
fn hold_and_then_a_turn_are_obeyed_when_a_countdown_ends() {
    let mut rig = Rig::playing(RACE);
    rig.key(KeyCode::KeyX, true);
    rig.key(KeyCode::KeyC, true);
    let frame = rig.wait_for_fact("phase", "playing");
    let cells = frame.facts()["piece"].as_array().unwrap();
    assert!(
        cells.iter().all(|cell| cell[0] == cells[0][0]),
        "the second piece, upright: {cells:?}"
    );
}

#[test]
fn a_stopped_race_looks_the_same_whatever_its_board_and_queue() {
    let stopped = |rules: &str, keys: &[KeyCode]| {
        let mut rig = running(rules);
        rig.press(&[KeyCode::Space]);
        rig.run(2000);
        rig.press(keys);
        rig.run(300);
        assert_ne!(rig.fact("phase"), "playing");
        rig.tiles
    };
    let other = RACE.replace(r#""T", "I", "O""#, r#""S", "Z", "L""#);
    for keys in [&[KeyCode::Escape][..], &[KeyCode::KeyH], &[KeyCode::Escape, KeyCode::Escape]] {
        assert!(stopped(RACE, keys) == stopped(&other, keys));
    }
    let [first, second] =
        [RACE, &other].map(|race| stopped(&race.replace("sprint", "classic"), &[KeyCode::Escape]));
    assert!(first != second, "where time does not count, the board stays in view");
}

#[test]
fn the_menu_does_not_show_the_board_of_a_stopped_race() {
    let machine = Machine::new();
    let mut rig = machine.play("sprint");
    let empty = rig.wait_for_fact("phase", "playing").facts()["board"].clone();
    rig.keys("space Escape");
    assert_ne!(rig.wait_for_fact("turns", 1).facts()["board"], empty);
    drop(rig);
    machine.menu().wait_for_fact("saved_board", empty);
}

#[test]
fn a_deadline_in_a_formula_counts_down_and_ends_as_a_time_limit_does() {
    let rules = |lose| format!(r#"(extends: "blitz", goal: (lose: "{lose}"))"#);
    let mut rig = Rig::playing(&rules("time >= 1000 || turns == 1"));
    assert_eq!(rig.fact("phase"), "countdown");
    rig.run(5000);
    assert!(rig.shows("Time is up") && rig.shows("Finished"));

    rig.press(&[KeyCode::KeyR]);
    rig.wait_for_fact("phase", "playing");
    rig.place(1);
    rig.wait_for_text("The goal has failed");
}

#[test]
fn splits_are_set_beside_the_best_games_in_play_and_in_the_results() {
    // Every piece clears a line.
    let rules = r#"(extends: "sprint", board: (width: 2), shapes: [(name: "bar", art: ["xx"])],
        turning: (spins: []), goal: (win: "lines >= 4"))"#;
    let (mut rig, mut live) = (Rig::new(), Vec::new());
    for pauses in [[400, 400, 400, 400], [200, 1000, 200, 100]] {
        let request = Request::new(Variant::from_text(rules).unwrap());
        let play = Play::new(&mut rig.shell.app, request);
        rig.shell.follow(Go::replace(play));
        rig.frame(0);
        rig.wait_for_fact("phase", "playing");
        for pause in pauses {
            rig.run(pause);
            rig.tap(KeyCode::Space);
            // A figure is drawn a character at a time, and before its name.
            live.push(rig.frame(0).into_iter().map(|it| it.text).collect::<String>());
        }
    }
    assert!(live[1].contains("0:00.8At 2") && live[5].contains("0:01.2+0.4At 2"), "{live:?}");
    let results = rig.wait_for_text("AT 3");
    assert!(["-0.20", "+0.40", "+0.20", "-0.10"].iter().all(|lag| results.shows(lag)));
}
