use std::time::Duration;

use super::Playback;
use crate::bot::Skill;
use crate::game::{Game, Move, Setup};
use crate::replay::Session;
use crate::variant::Library;

/// One game with held keys and pieces that lock in the middle of a wait, and one of long pauses.
fn sessions() -> [Session; 2] {
    let start =
        |name| Session::new(&Library::shipped().load(name).unwrap(), Setup::new(2)).unwrap();
    let (mut falling, mut placement) = (start("classic"), start("placement"));
    let moves = "+L wait:400 -L CW CW SD wait:777 +R wait:400 -R CW CW HD CW R SD wait:1300 ";
    Move::parse_list(&moves.repeat(20)).unwrap().into_iter().for_each(|it| drop(falling.apply(it)));
    let mut bot = Skill::Casual.bot(placement.game().variant(), 1).unwrap();
    while placement.game().turns() < 50 && !placement.game().is_over() {
        placement.apply(Move::Wait(Duration::from_secs(40))).unwrap();
        bot.moves(placement.game()).into_iter().for_each(|it| drop(placement.apply(it).unwrap()));
    }
    [falling, placement]
}

fn state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    (game.board().clone(), game.score(), game.time(), game.falling(), game.ending())
}

#[test]
fn seeking_gives_what_running_gives_and_both_end_as_the_game_did() {
    for session in sessions() {
        let mut playback = Playback::new(&session.replay()).unwrap();
        assert!(playback.checkpoints.len() > 1);
        let mut seen = Vec::new();
        while !playback.is_at_end() {
            playback.run(playback.time() + Duration::from_millis(137), |_, _| {});
            seen.push((playback.time(), state(playback.game())));
        }
        assert_eq!(
            (playback.time(), state(playback.game())),
            (playback.length(), state(session.game()))
        );
        for (time, expected) in seen.iter().rev() {
            playback.seek(*time);
            assert_eq!(state(playback.game()), *expected, "at {time:?}");
        }
    }
}

#[test]
fn a_step_is_one_turn_either_way() {
    for session in sessions() {
        let mut playback = Playback::new(&session.replay()).unwrap();
        let turns = session.game().turns();
        for turn in 1..=turns {
            playback.run(playback.next_turn(), |_, _| {});
            assert_eq!(playback.game().turns(), turn);
        }
        for turn in (0..turns).rev() {
            playback.seek(playback.previous_turn());
            assert_eq!(playback.game().turns(), turn);
        }
    }
}

#[test]
fn a_step_stops_at_each_turn_within_one_wait() {
    let mut session =
        Session::new(&Library::shipped().load("classic").unwrap(), Setup::new(5)).unwrap();
    session.apply(Move::Wait(Duration::from_secs(60))).unwrap();
    let mut playback = Playback::new(&session.replay()).unwrap();
    let turns = [(); 3].map(|()| {
        playback.seek(playback.next_turn());
        playback.game().turns()
    });
    assert_eq!(turns, [1, 2, 3]);
}

#[test]
fn long_pauses_are_cut_short() {
    let [_, session] = sessions();
    assert!(Playback::new(&session.replay()).unwrap().length() < session.game().time() / 10);
}
