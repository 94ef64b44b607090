//! A replay gives the game that was played, and no other.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::support::*;
use crate::replay::Playback;

fn state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        game.board().clone(),
        game.score(),
        game.time(),
        game.ending(),
        game.falling(),
        game.tray().to_vec(),
    )
}

fn input(game: &Game, kind: u8, amount: u64) -> Option<Move> {
    let keys = [Key::Left, Key::Right, Key::Down, Key::Clockwise, Key::HardDrop, Key::Hold];
    let key = keys[amount as usize % keys.len()];
    match kind {
        0..=2 => Some(Move::Wait(Duration::from_nanos(amount))),
        _ if game.variant().mode() == Mode::Placement => placement(game),
        3 => Some(Move::Tap(key)),
        4 => Some(Move::Press(key)),
        _ => Some(Move::Release(key)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    /// The twin is a bare game that is given every move as it was made, with no waits joined.
    #[test]
    fn a_replay_and_a_save_give_the_game_that_was_played(
        name in prop::sample::select(&["classic", "retro", "master", "dig", "rush", "placement"][..]),
        seed: u64,
        inputs in prop::collection::vec((0..6_u8, 0..900_000_000_u64), 1..300),
    ) {
        let (home, rules) = (Home::new(), variant(name));
        let mut profile = home.open();
        let mut setup = Setup::new(seed);
        setup.handling.repeat_ms = (seed % 40) as u16;
        let mut twin = Game::with_setup(&rules, &setup).unwrap();
        let mut session = profile.start(&rules, setup, at("2027-01-04")).unwrap();
        for (kind, amount) in inputs {
            let Some(input) = input(&twin, kind, amount) else { break };
            prop_assert_eq!(session.apply(input), twin.apply(input));
            profile.keep(&mut session);
        }
        profile.suspend(&mut session);
        let replay = Replay::parse("it", session.replay().to_text().as_bytes()).unwrap();
        prop_assert_eq!(state(&replay.verify().unwrap()), state(&twin));
        let save = Replay::load(home.stored().storage(), &home.first("saves")).unwrap();
        prop_assert_eq!(save.moves, replay.moves);
    }
}

#[test]
fn every_shipped_game_replays() {
    let listings = Library::shipped().listings();
    for name in
        listings.iter().filter(|it| it.kind == crate::variant::Kind::Variant).map(|it| &it.name)
    {
        let mut session = Session::new(&variant(name), Setup::new(3)).unwrap();
        for number in 0..40 {
            let input = input(session.game(), (number % 6) as u8, number * 37_000_001);
            let _ = input.map(|input| session.apply(input));
        }
        let replay = Replay::parse(name, session.replay().to_text().as_bytes()).unwrap();
        assert_eq!(state(&replay.verify().unwrap()), state(session.game()), "{name}");
    }
}

/// What verifying says of `text` once `from` has been changed to `to`. The viewer must say the same.
fn verdict(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from} is not in {text}");
    let replay = Replay::parse("it", text.replace(from, to).as_bytes());
    let said = replay.clone().and_then(|replay| replay.verify()).expect_err(to).to_string();
    if let Ok(replay @ Replay { closed: true, .. }) = replay {
        assert_eq!(Playback::new(&replay).err().map(|it| it.to_string()).as_ref(), Some(&said));
    }
    said
}

#[test]
fn a_claim_that_the_moves_do_not_give_is_refused() {
    let home = Home::new();
    win_daily(&mut home.open(), "2027-01-04");
    let text = home.read(home.first("replays"));
    for (from, to, why) in [
        (r#""score":10"#, r#""score":99"#, "score is given as 99, but its moves give 10"),
        (r#""turns":10"#, r#""turns":9"#, "number of turns is given as 9"),
        (r#""time_ms":0"#, r#""time_ms":5"#, "time is given as 5 ms"),
        (r#""time_ms":0"#, r#""time_ms":0,"ending":"won""#, "ending is given as"),
        (r#""moves":"0@0,0"#, r#""moves":"0@7,7"#, "move 1, `0@7,7`"),
        (r#""moves":"0@0,0"#, r#""moves":"jump"#, "it:3: move 1: `jump` is not a move"),
        (r#"\"1\""#, r#"\"5\""#, "rules are not those"),
        (r#""target":10"#, r#""target":5"#, "not the challenge of 2027-01-04"),
        (r#""rules":"#, r#""queue":[[0,0]],"rules":"#, "not the challenge of 2027-01-04"),
        ("2027-01-04T", "2027-01-05T", "claims a check mark"),
        (r#","closed":true"#, "", "it has no result"),
        (r#""from":0"#, r#""from":1"#, "moves before this line are missing"),
        (r#""id":"2027"#, r#""id":"../2027"#, "is not a game's id"),
        (r#""format":2"#, r#""format":3"#, "update Gridlark"),
    ] {
        let said = verdict(&text, from, to);
        assert!(said.contains(why), "{to}: {said}");
    }
}

#[test]
fn a_replay_past_a_limit_is_refused() {
    let text = Session::new(&variant("classic"), Setup::new(1)).unwrap().replay().to_text();
    let with = |moves: String| verdict(&text, r#""moves":"""#, &format!(r#""moves":"{moves}""#));
    assert!(with("L ".repeat(4_000_001)).contains("at most 4000000 moves"));
}

#[test]
fn a_puzzle_left_open_for_days_still_replays() {
    let mut session = Session::new(&variant(DOTS), Setup::new(1)).unwrap();
    (0..100).for_each(|_| drop(session.apply(Move::Wait(Duration::from_secs(3599))).unwrap()));
    assert_eq!(session.replay().verify().unwrap().time().as_secs(), 359_900);
}

#[test]
fn line_ends_and_a_byte_order_mark_do_not_matter() {
    let home = Home::new();
    play(&mut home.open(), &variant(DOTS), 4, "2027-01-04");
    let text = format!("\u{feff}{}\r\n", home.read(home.first("replays")).replace('\n', "\r\n"));
    assert_eq!(Replay::parse("it", text.as_bytes()).unwrap().verify().unwrap().score(), 4);
}

#[test]
fn a_save_keeps_its_variant_s_weights_and_a_replay_does_without() {
    let retro = variant("retro");
    let mut session = Session::new(&retro, Setup::new(1)).unwrap();
    let resumed = Session::resume(Replay::from_text(&session.save()).unwrap()).unwrap();
    let weights = |it: &crate::variant::Variant| it.weights().map(|source| source.text.clone());
    assert_eq!(weights(resumed.game().variant()), Some(weights(&retro).unwrap()));
    assert!(!resumed.replay().to_text().contains("Weights("));

    let home = Home::new();
    let mut profile = home.open();
    let mut session = begin(&mut profile, &retro, 0, "2027-01-04");
    session.apply(Move::Wait(Duration::from_secs(30))).unwrap();
    profile.suspend(&mut session);
    let (text, exported) = profile.export_text();
    assert_eq!((exported.replays, text.contains("Weights(")), (1, false));
}
