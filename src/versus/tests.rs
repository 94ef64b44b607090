use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::game::Ending;
use crate::work;

/// Bars in a well of their own width, so that each one clears a row and attacks with two.
const BARS: &str = r#"(mode: Falling, board: (width: 2, height: 6), shapes: [(name: "bar", art: ["xx"])],
    timing: (gravity: 100), attack: (sends: "2 * groups", cancel: None, lands: 1), §)"#;

fn start(fields: &str, adjust: impl FnOnce(&mut Terms)) -> Match {
    let text = if fields.starts_with('(') { fields.to_owned() } else { BARS.replace('§', fields) };
    let mut terms = Terms::new(1, Default::default());
    adjust(&mut terms);
    Match::new(&Variant::from_text(&text).unwrap(), terms).unwrap()
}

fn try_play(played: &mut Match, word: &str) -> Result<(), MatchRefusal> {
    match Entry::parse(word).unwrap() {
        Entry::Wait(time) => played.wait(time, &mut |_, _, _, _| {}),
        Entry::Move(side, input) => played.apply(side, input, &mut |_, _, _, _| {})?,
        Entry::NextRound => played.next_round(),
    }
    Ok(())
}

fn play(played: &mut Match, words: &str) {
    words.split_whitespace().for_each(|word| try_play(played, word).unwrap());
}

fn log(played: &Match) -> String {
    played.log.entries().iter().map(Entry::to_string).collect::<Vec<_>>().join(" ")
}

fn read(text: &str) -> Result<Match, String> {
    let replay = MatchReplay::parse("it", text.as_bytes()).map_err(|it| it.to_string())?;
    work::finish(replay.play()).map_err(|it| it.to_string())
}

fn lose(played: &mut Match, side: usize) {
    while played.verdict().is_none() {
        play(played, &format!("{side}:HD"));
    }
}

const VERSUS: &str = r#"(extends: "versus")"#;

#[test]
fn an_attack_goes_across_at_the_moment_of_its_lock() {
    let mut played = start("", |_| {});
    play(&mut played, "wait:50 0:HD wait:700");
    assert_eq!(log(&played), "wait:50 0:HD 1:attack:2 wait:650 0:attack:2 wait:50 1:attack:2");
    assert_eq!(played.standing().attack, [4, 2]);
    assert_eq!(played.attack_a_minute(0), 320.0);
    assert_eq!(played.session(1).replay().verify().unwrap().owed(), played.game(1).owed());
    assert_eq!(try_play(&mut played, "0:attack:1"), Err(MatchRefusal::NotSent));
}

#[test]
fn rounds_go_on_until_one_side_has_enough() {
    let mut played = start(VERSUS, |terms| terms.first_to = 2);
    let mut queues = Vec::new();
    for loser in [0, 1, 1] {
        assert!(played.game(0).previews().eq(played.game(1).previews()));
        queues.push(played.game(0).previews().collect::<Vec<_>>());
        assert_eq!(played.standing().verdict, None);
        lose(&mut played, loser);
        assert_eq!(try_play(&mut played, "0:L"), Err(MatchRefusal::RoundOver));
        played.next_round();
    }
    let Standing { wins, rounds, verdict, .. } = played.standing();
    assert_eq!((wins, rounds, verdict), ([2, 1], 3, Some(Verdict::Won(0))));
    assert!(queues[0] != queues[1] && queues[1] != queues[2]);
}

#[test]
fn two_idle_sides_draw() {
    let mut played = start(VERSUS, |_| {});
    play(&mut played, "wait:3600000");
    assert_eq!((played.verdict(), played.standing().verdict), (Some(Verdict::Draw), None));
    assert!(played.time() < Duration::from_secs(600));
}

#[test]
fn a_goal_wins_a_round_and_games_that_run_out_are_compared_by_score() {
    let mut played = start(r#"goal: (win: "turns == 1")"#, |_| {});
    play(&mut played, "1:HD");
    assert_eq!(played.verdict(), Some(Verdict::Won(1)));

    let mut played = start(r#"goal: (turns: 1), scoring: { "late": "time" }"#, |_| {});
    play(&mut played, "0:HD wait:10");
    assert_eq!((played.game(0).ending(), played.verdict()), (Some(Ending::OutOfTurns), None));
    play(&mut played, "1:HD");
    assert_eq!(played.verdict(), Some(Verdict::Won(1)));
}

#[test]
fn sides_that_take_turns_have_a_clock_each_and_a_limit() {
    let mut played = start(VERSUS, |it| (it.turn_by_turn, it.turn_limit) = (true, Some(2)));
    assert_eq!(try_play(&mut played, "1:HD"), Err(MatchRefusal::OutOfTurn));
    play(&mut played, "0:wait:300 0:HD 1:HD 0:HD");
    assert_eq!((played.game(1).time(), played.verdict()), (Duration::ZERO, None));
    play(&mut played, "1:HD next");
    assert_eq!((played.rounds()[0].verdict, played.to_move()), (Verdict::Draw, 1));
    assert_eq!(read(&played.to_text()).unwrap().standing(), played.standing());
}

#[test]
fn a_tap_between_pieces_skips_no_time() {
    let mut played = start(r#"(extends: "pairs-versus")"#, |_| {});
    play(&mut played, "0:HD 0:HD");
    assert_eq!((played.standing().turns, played.time()), ([1, 0], Duration::ZERO));
}

#[test]
fn a_forfeit_ends_the_match_and_is_kept() {
    let mut played = start(VERSUS, |terms| terms.first_to = 3);
    lose(&mut played, 0);
    play(&mut played, "next 0:HD");
    played.forfeit(1, "it stalled");
    let standing = read(&played.to_text()).unwrap().standing();
    assert_eq!((standing.wins, standing.verdict), ([1, 1], Some(Verdict::Won(0))));
    assert_eq!(standing.forfeit, Some((1, "it stalled".to_owned())));
}

#[test]
fn only_the_attacks_that_were_sent_are_accepted() {
    let mut played = start("", |_| {});
    play(&mut played, "wait:50 0:HD 1:L wait:700");
    let text = played.to_text();
    assert_eq!(log(&read(&text).unwrap()), log(&played));
    for (honest, forged, complaint) in [
        ("0:HD 1:attack:2", "0:HD 1:attack:3", "`1:attack:2` is due here"),
        ("0:HD 1:attack:2", "0:HD", "`1:attack:2` is due here"),
        ("1:attack:2 1:L", "1:L 1:attack:2", "`1:attack:2` is due here"),
        ("1:L", "1:L 1:attack:1", "the other side sent no such attack"),
        ("wait:650 0:attack:2 wait:50", "wait:660 0:attack:2 wait:40", "`0:attack:2` is due here"),
        ("wait:50 1:attack:2", "wait:50", "`1:attack:2` is missing"),
        ("1:L", "next", "it cannot come here"),
        ("1:L", "wait:0 wait:0", "it cannot come here"),
        ("1:L", "2:L", "is none of"),
        (r#""wins":[0,0]"#, r#""wins":[1,0]"#, "but its moves give"),
        (r#""forfeit":null"#, r#""forfeit":[2,""]"#, "the sides of a match are 0 and 1"),
        (r#""first_to":1"#, r#""first_to":0"#, "from 1 to 99 wins"),
        ("2 * groups", "3 * groups", "not those that it was recorded with"),
    ] {
        assert!(text.contains(honest), "{honest} is not in {text}");
        let error = read(&text.replacen(honest, forged, 1)).err().unwrap_or_default();
        assert!(error.contains(complaint), "{forged}: {error}");
    }
}

#[test]
fn a_game_without_attacks_is_no_match() {
    let classic = Variant::from_text(r#"(extends: "classic")"#).unwrap();
    let error = Match::new(&classic, Terms::new(1, Default::default())).err().unwrap();
    assert!(error.to_string().contains("has no attacks"));
}

fn playback(played: &Match) -> MatchPlayback {
    let replay = MatchReplay::parse("it", played.to_text().as_bytes()).unwrap();
    work::finish(MatchPlayback::new(&replay)).unwrap()
}

#[test]
fn a_seek_finds_what_playing_on_does() {
    // A repeat each millisecond makes more slices than checkpoints, and ends them inside waits.
    let mut played = start(VERSUS, |terms| {
        terms.first_to = 2;
        terms.players.iter_mut().for_each(|it| it.handling.repeat_ms = 1);
    });
    play(&mut played, &"0:+L wait:9000 1:CW wait:9000 0:-L ".repeat(4));
    lose(&mut played, 1);
    play(&mut played, &format!("next {}", "1:+R wait:9000 0:CW wait:9000 1:-R ".repeat(4)));
    let (mut running, mut seeking) = (playback(&played), playback(&played));
    let state = |it: &MatchPlayback| {
        let games = it.current().games().map(|game| (format!("{game:?}"), game.falling()));
        (it.time(), it.is_at_end(), it.current().standing(), it.current().verdict(), games)
    };
    let mut seen = Vec::new();
    for tenth in 0..=10 {
        running.run(running.length() * tenth / 10, &mut |_, _, _, _| {});
        seen.push(state(&running));
    }
    assert_eq!(running.current().standing(), played.standing());
    for expected in seen.iter().rev().chain(&seen) {
        seeking.seek(expected.0);
        assert_eq!(state(&seeking), *expected);
        // Its log has only what it has played since a checkpoint.
        let is_short = |it: &Entry| !matches!(it, Entry::Wait(time) if time.as_secs() > 0);
        assert!(seeking.current().log.entries().iter().all(is_short));
    }
}

#[test]
fn playback_seeks_to_any_turn_of_any_round() {
    let mut played = start(VERSUS, |terms| terms.first_to = 2);
    play(&mut played, "wait:100 0:HD wait:100");
    lose(&mut played, 1);
    play(&mut played, "next wait:300 1:HD wait:50");
    played.forfeit(1, "");
    let mut playback = playback(&played);
    assert_eq!(playback.round_starts(), [0, 1700].map(Duration::from_millis));
    playback.seek(playback.length());
    assert_eq!((playback.is_at_end(), playback.current().standing()), (true, played.standing()));
    let mut back = || {
        playback.seek(playback.previous_turn());
        (playback.time().as_millis(), playback.current().standing().wins)
    };
    assert_eq!([back(), back(), back()], [(2000, [1, 0]), (200, [1, 0]), (100, [0, 0])]);
    assert_eq!(
        (playback.current().standing().turns, playback.next_turn().as_millis()),
        ([1, 0], 200)
    );
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn slices_of_time_and_steps_of_a_save_change_nothing(
        inputs in prop::collection::vec((0..2_usize, 0..5_usize, 0..900_u64), 1..30),
        frame in 7..200_u64,
    ) {
        let [mut whole, mut sliced] = [(); 2].map(|()| start("", |terms| terms.first_to = 3));
        let mut file = sliced.save();
        for (side, key, millis) in inputs {
            let word = format!("{side}:{}", ["HD", "+D", "-D", "CW", "+L"][key]);
            prop_assert_eq!(try_play(&mut whole, &word), try_play(&mut sliced, &word));
            play(&mut whole, &format!("wait:{millis} next"));
            for start in (0..millis).step_by(frame as usize) {
                play(&mut sliced, &format!("wait:{}", frame.min(millis - start)));
                file += &sliced.step();
            }
            sliced.next_round();
        }
        prop_assert_eq!(sliced.to_text(), whole.to_text());
        prop_assert_eq!(read(&(file + &sliced.step())).unwrap().to_text(), whole.to_text());
    }
}
