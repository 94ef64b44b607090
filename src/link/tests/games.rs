//! Replays in codes.

use std::time::Duration;

use super::*;
use crate::game::random::Stream;
use crate::variant::rules::Key;

/// So many `turns` of the best bot's game of a daily, with a person's pauses: mostly a few seconds,
/// and now and then half a minute.
fn long_daily(turns: usize) -> Session {
    let variant = shipped("daily");
    let seed = Challenge::on(&variant, "2027-01-04".parse().unwrap()).unwrap().seed;
    let mut session = Session::new(&variant, Setup::new(seed)).unwrap();
    let mut random = Stream::new("pauses", 1);
    for &input in &Move::parse_list(include_str!("long-daily.txt")).unwrap()[..turns] {
        let longest = if random.below(8) == 0 { 30_000 } else { 6_000 };
        session.apply(Move::Wait(Duration::from_millis(700 + random.below(longest)))).unwrap();
        session.apply(input).unwrap();
    }
    session
}

#[test]
fn a_long_daily_fits_a_chat_and_gives_up_only_its_pauses_for_that() {
    for (turns, is_exact) in [(150, true), (330, true), (540, false), (900, false)] {
        let session = long_daily(turns);
        let (received, length) = sent(&Link::of_replay(&session.replay()).unwrap());
        println!("{turns} moves, {} points: {length} characters", session.game().score());
        assert!(length <= SHORT_CODE, "{length} characters for {turns} moves");
        let replay = received.replay.as_ref().unwrap();
        assert_eq!(replay.moves() == session.moves(), is_exact, "{turns} moves");
        let (game, own) = (replay.verify().unwrap(), session.game());
        assert_eq!(
            (game.board(), game.score(), game.time()),
            (own.board(), own.score(), own.time())
        );

        let day = |today: &str| Some(received.daily(today.parse().unwrap())?.date.to_string());
        assert_eq!(
            [day("2027-01-03"), day("2027-06-01")],
            [0; 2].map(|_| Some("2027-01-04".into()))
        );
        assert_eq!(day("2029-01-04"), None);
    }
}

#[test]
fn a_game_keeps_its_board_queue_options_handling_and_edition() {
    let variant = shipped("retro");
    let mut setup = Setup::new(u64::MAX);
    setup.board = Some(variant.parse_board("###....###").unwrap());
    setup.queue = variant.parse_queue("I,T:1").unwrap();
    setup.options.insert("start_level".into(), 9);
    (setup.handling.delay_ms, setup.edition) = (1, crate::game::Edition::First);
    let mut session = Session::new(&variant, setup).unwrap();
    session.apply(Move::Wait(Duration::from_secs(9))).unwrap();
    let received = sent(&Link::of_replay(&session.replay()).unwrap()).0;
    assert_eq!(&received.setup(), session.setup());
    assert_eq!(received.replay.unwrap().to_text(), session.replay().to_text());
}

#[test]
fn a_game_of_too_many_moves_gets_no_code() {
    let mut link =
        Link::of_replay(&Session::new(&shipped("classic"), Setup::new(1)).unwrap().replay());
    link.as_mut().unwrap().replay.as_mut().unwrap().moves = vec![Move::Tap(Key::Left); 200_001];
    assert!(matches!(link.unwrap().to_code(), Err(Fault::TooLarge)));
}

fn any_move() -> impl Strategy<Value = Move> {
    let key = || prop::sample::select(Key::ALL.to_vec());
    let nanos = prop_oneof![0..3_000_000_000_u64, (0..30_u64).prop_map(|it| it * 100_000_000)];
    prop_oneof![
        key().prop_map(Move::Tap),
        key().prop_map(Move::Press),
        key().prop_map(Move::Release),
        any::<u16>().prop_map(Move::Charge),
        any::<u32>().prop_map(Move::Attack),
        nanos.prop_map(|nanos| Move::Wait(Duration::from_nanos(nanos))),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_timed_game_arrives_to_the_nanosecond(
        seed in any::<u64>(),
        moves in prop::collection::vec(any_move(), 0..300),
    ) {
        let mut session = Session::new(&shipped("classic"), Setup::new(seed)).unwrap();
        let _ = moves.into_iter().try_for_each(|input| session.apply(input).map(drop));
        let replay = sent(&Link::of_replay(&session.replay()).unwrap()).0.replay.unwrap();
        prop_assert_eq!(replay.to_text(), session.replay().to_text());

        let (end, pace, _) = crate::work::finish(replay.play_in_slices()).unwrap();
        prop_assert_eq!((end.board(), pace.len() as u64), (session.game().board(), end.turns()));
    }
}
