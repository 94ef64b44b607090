//! Matches against the bot, a friend and an outside program.

use serde_json::{Value, json};

use super::layout::{assert_tidy, phones, screens};
use super::*;
use crate::bot::opponent::Mind;
use crate::game::{Game, Move};
use crate::ui::Outsider;
use crate::ui::input::gamepad::{Button, PadEvent};
use crate::ui::scenes::play::MatchLobby;
use crate::ui::sound::Cue;

/// Two squares clear two rows, and send one.
const SQUARES: &str = include_str!("../../../tests/window/duel.ron");

fn side(frame: &Frame, side: usize) -> &Value {
    &frame.facts()["sides"][side]
}

fn lobby() -> (Machine, Rig) {
    let machine = Machine::new();
    machine.write("duel.ron", SQUARES);
    let rig = machine.play("duel.ron");
    (machine, rig)
}

impl Rig {
    fn open_lobby(&mut self, variant: Variant, outsider: Option<Outsider>) {
        let lobby = MatchLobby::new(Request::new(variant), outsider, &mut self.shell.app);
        self.shell.follow(Go::replace(lobby));
        self.frame(0);
    }

    fn start_match(&mut self) -> Frame {
        self.click("Start a match");
        self.wait_for_fact("phase", "playing")
    }

    /// Stacks pieces with `key` until the round is over.
    fn top_out(&mut self, key: KeyCode) {
        while self.fact("phase") == "playing" {
            self.press(&[key]);
        }
    }

    fn pad(&mut self, pad: usize, button: Button, pressed: bool, is_echo: bool) {
        let event = PadEvent { button, pressed, repeat: false, pad, is_echo };
        self.shell.input(Input::Pad { event, at: self.host.now() });
        self.run(40);
    }
}

fn friends() -> (Machine, Rig) {
    let (machine, mut rig) = lobby();
    rig.click("The bot");
    rig.start_match();
    (machine, rig)
}

#[test]
fn an_attack_crosses_to_the_friends_meter_and_then_rises() {
    let (_, mut rig) = friends();
    rig.keys("a w d w");
    let frame = rig.wait("the attack", |frame| side(frame, 1)["owed"] == 1);
    assert_eq!([&side(&frame, 0)["turns"], &side(&frame, 1)["turns"]], [2, 0]);
    assert_eq!(side(&frame, 0)["time_ms"], side(&frame, 1)["time_ms"]);
    rig.keys("Up");
    let frame = rig.wait("the garbage", |frame| side(frame, 1)["owed"] == 0);
    assert_eq!(side(&frame, 1)["board"][7].as_str().unwrap().matches('.').count(), 1);
    let heard = rig.host.sounds.borrow();
    assert!(heard.contains(&Cue::Attack) && heard.contains(&Cue::Garbage));
}

#[test]
fn both_sides_keep_the_time_of_one_clock() {
    let (_, mut rig) = friends();
    let time = |rig: &Rig| rig.fact("sides")[1]["time_ms"].as_u64().unwrap();
    let before = time(&rig);
    rig.run(1000);
    assert_eq!(time(&rig) - before, 1000);

    rig.shell.input(Input::FocusLost);
    rig.run(1000);
    assert_eq!((rig.fact("phase"), time(&rig) - before), (json!("paused"), 1000));
    rig.keys("Escape");
    rig.wait_for_fact("phase", "playing");
}

#[test]
fn a_stopped_match_looks_the_same_whatever_its_boards() {
    let stopped = |keys: &str, phase: &str| {
        let (_, mut rig) = friends();
        rig.keys(keys);
        rig.run(600);
        if phase == "paused" {
            rig.keys("Escape")
        } else {
            rig.touch_at((400, 300))
        }
        rig.wait_for_fact("phase", phase);
        rig.run(600);
        rig.tiles
    };
    for phase in ["paused", "choosing"] {
        assert!(stopped("a w", phase) == stopped("d w", phase), "{phase}");
    }
}

#[test]
fn a_match_is_played_to_its_end_and_watched_with_both_boards() {
    let (_, mut rig) = friends();
    let rounds = [(KeyCode::KeyW, "Player 2 wins the round"), (KeyCode::ArrowUp, "1 – 1")];
    for (loser, result) in rounds {
        rig.top_out(loser);
        rig.wait_for_text(result);
        rig.keys("space");
        assert_eq!(rig.fact("phase"), "decided");
        rig.keys("Return");
        rig.wait_for_fact("phase", "playing");
    }
    rig.top_out(KeyCode::ArrowUp);
    assert!(rig.wait_for_text("Rematch").find("Player 1 wins").is_some());
    rig.click("Replay");
    rig.wait_for_text("Round 1 / 3");
    rig.wait_for_fact("wins", json!([0, 1]));
    rig.keys("End");
    rig.wait_for_fact("wins", json!([2, 1]));
    rig.keys("Escape");
    rig.click("Rematch");
    rig.wait_for_fact("wins", json!([0, 0]));
}

#[test]
fn the_bot_moves_its_piece_in_sight_and_a_killed_match_goes_on() {
    let (machine, mut rig) = lobby();
    let entered = side(&rig.start_match(), 1)["piece"].clone();
    let moved = rig.wait("a step", |frame| side(frame, 1)["piece"] != entered);
    assert_eq!(side(&moved, 1)["turns"], 0);
    rig.keys("Left space");
    let before = rig.wait("the bot's attack", |frame| side(frame, 0)["owed"] == 1);
    drop(rig);

    let mut rig = machine.play("duel.ron");
    rig.click("Continue: You 0 – 0 Level 1");
    let after = rig.wait_for_fact("phase", "countdown");
    for (index, fact) in [(0, "board"), (0, "owed"), (1, "turns")] {
        assert_eq!(side(&after, index)[fact], side(&before, index)[fact]);
    }
    rig.wait("the bot to go on", |frame| side(frame, 1)["turns"] == 3);
}

#[test]
fn the_best_bot_of_pairs_sends_brittle_blocks_even_on_slow_frames() {
    let mut rig = Rig::new();
    let variant = Library::embedded().load("pairs-versus").unwrap();
    rig.open_lobby(variant, None);
    rig.run(100);
    rig.keys("Up Up Right Right Right Right Right Right Right");
    assert!(rig.start_match().shows("Level 8"));
    // `n` is the grey kind, which is brittle and never dealt.
    while !rig.fact("sides")[0]["board"].to_string().contains('n') {
        assert_eq!(rig.fact("phase"), "playing", "{}", rig.fact("sides"));
        rig.frame(250);
    }
    let [own, bots] = [0, 1].map(|side| rig.fact("sides")[side].clone());
    assert!(own["score"] == 0 && bots["score"].as_u64() >= Some(70));
    assert!(bots["turns"].as_u64().unwrap() * 1000 > bots["time_ms"].as_u64().unwrap());
}

#[test]
fn a_win_leads_to_the_next_level() {
    let mut rig = Rig::new();
    let race = SQUARES.replace("attack:", r#"goal: (win: "turns >= 1"), attack:"#);
    rig.open_lobby(Variant::from_text(&race).unwrap(), None);
    rig.click("Start a match");
    for next in ["Next round", "Play level 2"] {
        rig.wait_for_fact("phase", "playing");
        rig.keys("space");
        rig.click(next);
    }
    assert!(rig.wait_for_fact("phase", "playing").shows("Level 2"));
}

#[test]
fn each_pad_plays_for_one_side_until_they_are_swapped() {
    let (_, mut rig) = friends();
    let columns = |rig: &Rig| [0, 1].map(|side| rig.fact("sides")[side]["piece"][0][0].clone());
    rig.pad(7, Button::Left, true, false);
    assert_eq!(columns(&rig), [1, 0]);
    rig.pad(4, Button::Left, true, true);
    assert_eq!(columns(&rig), [0, 0]);
    rig.pad(7, Button::Left, false, true);
    rig.pad(4, Button::Left, false, false);
    rig.keys("Escape");
    rig.click("Swap gamepads");
    rig.click("Resume");
    rig.wait_for_fact("phase", "playing");
    rig.pad(7, Button::Right, true, false);
    assert_eq!(columns(&rig), [1, 0]);
}

#[test]
fn a_key_taken_from_the_other_player_is_swapped_and_kept() {
    let (machine, mut rig) = lobby();
    rig.click("The bot");
    rig.click("Both players' keys");
    rig.click("W");
    rig.wait_for_text("Press a key");
    rig.keys("Up");
    drop(rig);

    let mut rig = machine.play("duel.ron");
    rig.click("The bot");
    assert!(!rig.start_match().shows("player1"), "the settings are understood");
    rig.keys("w w Up");
    assert_eq!([0, 1].map(|side| rig.fact("sides")[side]["turns"].clone()), [1, 2]);
}

#[test]
fn a_placement_game_can_be_a_match() {
    let mut rig = Rig::new();
    let rules = r#"(extends: "tens", attack: (sends: "1", cancel: None, arrives: Blocks))"#;
    rig.open_lobby(Variant::from_text(rules).unwrap(), None);
    rig.start_match();
    rig.keys("Return Return");
    rig.wait("a shape each", |it| [0, 1].iter().all(|&s| side(it, s)["turns"].as_u64() > Some(0)));
}

#[test]
fn an_outside_program_that_fails_forfeits_with_its_message() {
    struct Broken;
    impl Mind for Broken {
        fn ask(&mut self, _: &Game) {}

        fn poll(&mut self) -> Option<Result<Vec<Move>, String>> {
            Some(Err("it stopped".into()))
        }
    }
    let mut rig = Rig::new();
    let outsider = Outsider::new("Clumsy".into(), || Box::new(Broken));
    rig.open_lobby(Variant::from_text(SQUARES).unwrap(), Some(outsider));
    rig.click("Start a match");
    assert!(rig.wait_for_text("Clumsy forfeits: it stopped").shows("You win!"));
}

#[test]
fn every_page_of_a_match_fits_every_screen() {
    let variant = Library::embedded().load("versus").unwrap();
    for (mut rig, is_friend) in screens().chain(phones()).zip([true, false].into_iter().cycle()) {
        let [bot, keys, start, paused, watch] =
            ["match.bot", "match.keys", "match.start", "play.paused", "results.replay"]
                .map(|key| rig.shell.app.tr(key));
        rig.shell.app.profile.settings.seen.insert("touch".into());
        rig.open_lobby(variant.clone(), None);
        assert_tidy(&mut rig, "the lobby", None);
        if is_friend {
            rig.click(&bot);
            rig.click(&keys);
            assert_tidy(&mut rig, "the keys", None);
            rig.keys("Escape");
        }
        rig.click(&start);
        rig.wait_for_fact("phase", "playing");
        assert_tidy(&mut rig, "a match", None);
        rig.press(&[KeyCode::Escape]);
        assert_tidy(&mut rig, "the pause menu", Some(&paused));
        rig.press(&[KeyCode::Escape]);
        rig.wait_for_fact("phase", "playing");
        rig.top_out(if is_friend { KeyCode::KeyW } else { KeyCode::Space });
        rig.wait_for_text(&watch);
        assert_tidy(&mut rig, "a result", Some("0 – 1"));
        rig.click(&watch);
        rig.wait_for_fact("running", true);
        assert_tidy(&mut rig, "a match's replay", None);
    }
}
