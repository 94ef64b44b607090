use super::*;
use crate::game::Event;
use crate::versus::{MatchReplay, Terms, Verdict};

const FRAME: Duration = Duration::from_millis(20);

/// A round between two levels, for at most `seconds`.
fn round(rules: &str, levels: [usize; 2], seed: u64, seconds: u64, watch: Watch<'_>) -> Match {
    let variant = Variant::from_text(&format!("(extends: {rules})")).unwrap();
    let mut played = Match::new(&variant, Terms::new(seed, Default::default())).unwrap();
    let mut opponents = [0, 1].map(|it| Opponent::new(levels[it], &variant, seed + it as u64).ok());
    while played.verdict().is_none() && played.time().as_secs() < seconds {
        for (side, opponent) in opponents.iter_mut().enumerate() {
            while opponent.as_mut().unwrap().think(played.game(side)) {}
        }
        run(&mut played, &mut opponents, FRAME, watch);
    }
    played
}

#[test]
fn each_level_is_faster_than_the_last_and_there_are_no_others() {
    assert!(Level::all().is_sorted_by(|a, b| a.pieces_a_minute < b.pieces_a_minute));
    assert!(Level::numbered(0).is_err() && Level::numbered(Level::all().len() + 1).is_err());
}

#[test]
fn an_opponent_keeps_its_pace_and_presses_one_key_at_a_time() {
    let mut presses = Vec::new();
    let played = round("\"versus\"", [1, 2], 1, 60, &mut |side, input, game, _| {
        presses.extend(matches!(input, Move::Press(_)).then_some((side, game.time())));
    });
    for (side, level) in Level::all()[..2].iter().enumerate() {
        let turns = played.game(side).turns();
        assert!(turns.abs_diff(level.pieces_a_minute.into()) <= 1, "{turns} on side {side}");
    }
    assert!(presses.len() > 100 && presses.windows(2).all(|pair| pair[0] != pair[1]));
    let replay = MatchReplay::parse("it", played.to_text().as_bytes()).unwrap();
    assert_eq!(crate::work::finish(replay.play()).unwrap().standing(), played.standing());
}

#[test]
fn an_opponent_that_takes_over_a_round_counts_its_pace_from_then() {
    let mut played = round("\"versus\"", [3, 3], 1, 20, &mut |_, _, _, _| {});
    let before = played.game(0).turns();
    let mut opponents = [0, 1].map(|_| Opponent::new(1, played.game(0).variant(), 1).ok());
    run(&mut played, &mut opponents, Duration::from_secs(21), &mut |_, _, _, _| {});
    assert_eq!(played.game(0).turns() - before, 6);
}

#[test]
fn an_opponent_plays_any_game_that_has_attacks() {
    for rules in [
        r#""pairs-versus""#,
        r#""versus", timing: (gravity: 60)"#,
        r#""retro", attack: (sends: "groups")"#,
        r#""versus", piece: (hard_drop: false), timing: (gravity: None, lock: None)"#,
        r#""tens", attack: (sends: "groups", arrives: Blocks)"#,
    ] {
        let mut groups = 0;
        let played = round(rules, [1, 1], 2, 100, &mut |_, _, _, events| {
            let turns = events.iter().cloned().filter_map(Event::into_turn);
            groups += turns.map(|turn| turn.groups).sum::<usize>();
        });
        assert!(played.game(0).turns() >= 20 && groups >= 8, "{rules}: {:?}", played.game(0));
    }
}

#[test]
fn slow_frames_with_no_time_to_think_cost_an_opponent_neither_its_pace_nor_a_piece() {
    // The second's pieces land as they enter, and lock within a frame.
    for rules in [r#""pairs-versus""#, r#""versus", timing: (gravity: 1, lock: 80)"#] {
        let variant = Variant::from_text(&format!("(extends: {rules})")).unwrap();
        let boards = [true, false].map(|has_time| {
            let mut played = Match::new(&variant, Terms::new(1, Default::default())).unwrap();
            let mut opponents = [1, 8].map(|level| Opponent::new(level, &variant, 1).ok());
            let frame = if has_time { FRAME } else { 10 * FRAME };
            while played.game(1).turns() < 4 {
                for (side, opponent) in opponents.iter_mut().flatten().enumerate() {
                    while has_time && opponent.think(played.game(side)) {}
                }
                run(&mut played, &mut opponents, frame, &mut |_, _, _, _| {});
                assert!(played.verdict().is_none() && played.time().as_millis() < 2500, "{rules}");
            }
            let mut fourth = played.session(1).first().clone();
            for &input in played.session(1).moves() {
                if fourth.turns() < 4 {
                    fourth.apply(input).unwrap();
                }
            }
            fourth.board().to_string()
        });
        assert_eq!(boards[0], boards[1], "{rules}");
    }
}

#[test]
fn a_mind_that_fails_forfeits() {
    struct Broken;
    impl Mind for Broken {
        fn ask(&mut self, _: &Game) {}
        fn poll(&mut self) -> Option<Result<Vec<Move>, String>> {
            Some(Err("it stalled".to_owned()))
        }
    }
    let mut played = round("\"versus\"", [1, 1], 1, 0, &mut |_, _, _, _| {});
    let mut broken = Opponent::with_mind(1, Box::new(Broken)).unwrap();
    broken.think(played.game(1));
    run(&mut played, &mut [None, Some(broken)], FRAME, &mut |_, _, _, _| {});
    assert_eq!(played.standing().forfeit, Some((1, "it stalled".to_owned())));
}

#[test]
fn a_higher_level_beats_a_lower() {
    for level in [4, 7] {
        let played = round("\"versus\"", [level, level - 3], 0, 1200, &mut |_, _, _, _| {});
        assert_eq!(played.verdict(), Some(Verdict::Won(0)), "level {level}");
    }
}

#[test]
#[ignore = "a measurement"]
fn each_level_against_the_one_below() {
    const ROUNDS: u64 = 10;
    let mut is_ordered = true;
    for level in 2..=Level::all().len() {
        let play = |seed| round("\"versus\"", [level, level - 1], seed, 1200, &mut |_, _, _, _| {});
        let verdicts = Vec::from_iter((0..ROUNDS).filter_map(|seed| play(seed).verdict()));
        let wins = verdicts.iter().filter(|&&it| it == Verdict::Won(0)).count();
        println!("level {level} wins {wins} of {} decided rounds", verdicts.len());
        is_ordered &= 2 * wins > verdicts.len();
    }
    assert!(is_ordered);
}
