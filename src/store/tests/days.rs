//! The daily's history: plays, check marks, streaks and the text to share.

use super::support::*;

/// The current and the longest streak at `now`, after a check mark at each of `wins`.
fn streaks(wins: &[&str], now: &str) -> (usize, usize) {
    let home = Home::new();
    wins.iter().for_each(|when| win_daily(&mut home.open(), when));
    let streaks = home.open().calendar(&variant(DOTS)).streaks(at(now));
    (streaks.current, streaks.longest)
}

fn day(profile: &mut Profile, text: &str) -> Day {
    profile.calendar(&variant(DOTS)).day(date(text))
}

#[test]
fn a_streak_does_not_stick_at_one() {
    assert_eq!(streaks(&["2027-12-30", "2027-12-31", "2028-01-01"], "2028-01-01"), (3, 3));
    assert_eq!(streaks(&["2028-02-28", "2028-02-29", "2028-03-01"], "2028-03-01"), (3, 3));
    // Two minutes apart, and then nearly two days.
    let wins = ["2027-01-04 23:59 +09:00", "2027-01-05 00:01 +09:00", "2027-01-06 23:59 +09:00"];
    assert_eq!(streaks(&wins, wins[2]), (3, 3));
    assert_eq!(streaks(&["2027-01-04", "2027-01-04"], "2027-01-04"), (1, 1));
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let wins = ["2027-01-04", "2027-01-05"];
    assert_eq!(streaks(&wins, "2027-01-06 23:59 +00:00"), (2, 2));
    assert_eq!(streaks(&wins, "2027-01-07 00:00 +00:00"), (0, 2));
    assert_eq!(streaks(&["2027-01-04", "2027-01-05", "2027-01-07"], "2027-01-07"), (1, 2));
}

#[test]
fn daylight_saving_neither_breaks_a_streak_nor_forgives_a_day() {
    let wins = ["2027-03-13 23:30 -05:00", "2027-03-14 23:30 -04:00", "2027-03-15 00:10 -04:00"];
    assert_eq!(streaks(&wins, wins[2]), (3, 3));
    assert_eq!(streaks(&[wins[0], wins[2]], wins[2]), (1, 1));
}

#[test]
fn travel_does_not_break_a_streak() {
    // From Los Angeles on Monday night to Sydney on Wednesday morning: Tuesday never came.
    let west = ["2027-01-03 09:00 -08:00", "2027-01-04 09:00 -08:00", "2027-01-06 09:00 +11:00"];
    assert_eq!(streaks(&west[..2], west[2]), (2, 2));
    assert_eq!(streaks(&west, west[2]), (3, 3));
    // The other way, the date goes back.
    let east = ["2027-01-04 09:00 +11:00", "2027-01-05 06:00 +11:00"];
    assert_eq!(streaks(&east, "2027-01-04 22:00 -10:00"), (2, 2));
    // A journey excuses the date that it skipped, and no more.
    assert_eq!(streaks(&[west[1], "2027-01-07 20:00 +11:00"], "2027-01-07 20:00 +11:00"), (1, 1));
}

#[test]
fn a_wrong_clock_does_not_break_a_streak() {
    let wins = ["2027-01-04", "2027-01-05", "2027-01-06"];
    assert_eq!(streaks(&wins, "2027-01-04"), (3, 3));
    assert_eq!(streaks(&wins, "2001-01-01"), (3, 3));
    // One game under a clock that was years behind, and one under a clock years ahead.
    let wins = ["2027-01-04", "2001-01-01", "2027-01-05", "2035-06-01", "2027-01-06"];
    assert_eq!(streaks(&wins, "2027-01-06"), (3, 3));
    assert_eq!(streaks(&wins, "2027-02-01"), (0, 3));
}

#[test]
fn a_game_finished_after_midnight_belongs_to_the_day_it_began() {
    let home = Home::new();
    let mut profile = home.open();
    let mut session = begin_daily(&mut profile, "2027-01-04 23:59 +01:00");
    place(&mut profile, &mut session, 4);
    drop(profile);

    let mut profile = home.open();
    let save = profile.saves().remove(0);
    let mut session = profile.resume(&save).unwrap();
    place(&mut profile, &mut session, 6);
    assert!(profile.finish(&mut session).check_mark);
    assert_eq!(session.challenge().unwrap().date, date("2027-01-04"));
    let (monday, tuesday) = (day(&mut profile, "2027-01-04"), day(&mut profile, "2027-01-05"));
    assert_eq!((monday.plays, monday.check_mark, monday.late), (1, true, false));
    assert_eq!(tuesday, Day::default());
}

#[test]
fn a_play_counts_from_its_start_and_a_check_mark_from_when_it_is_earned() {
    let home = Home::new();
    begin_daily(&mut home.open(), "2027-01-04");
    assert_eq!(day(&mut home.open(), "2027-01-04").plays, 1);

    let mut profile = home.open();
    let mut session = begin_daily(&mut profile, "2027-01-04");
    place(&mut profile, &mut session, 9);
    assert!(!day(&mut home.open(), "2027-01-04").check_mark);
    place(&mut profile, &mut session, 1);
    let seen = day(&mut home.open(), "2027-01-04");
    assert_eq!((seen.plays, seen.best, seen.check_mark), (2, Some(10), true));
    profile.finish(&mut session);
    assert_eq!(day(&mut home.open(), "2027-01-04"), seen);
}

#[test]
fn a_day_played_late_or_early_earns_no_check_mark() {
    for when in ["2027-01-05 00:00 +00:00", "2027-01-03"] {
        let home = Home::new();
        let mut profile = home.open();
        let session =
            profile.start_daily(&variant(DOTS), date("2027-01-04"), &Default::default(), at(when));
        let mut session = session.unwrap();
        place(&mut profile, &mut session, 12);
        assert!(session.has_reached_target() && !profile.finish(&mut session).check_mark);
        let day = day(&mut profile, "2027-01-04");
        assert_eq!((day.best, day.late, day.check_mark), (Some(12), true, false));
    }
}

#[test]
fn a_hint_forfeits_a_check_mark_that_is_not_yet_earned() {
    for (turns, earned) in [(9, false), (10, true)] {
        let home = Home::new();
        let mut profile = home.open();
        let mut session = begin_daily(&mut profile, "2027-01-04");
        place(&mut profile, &mut session, turns);
        session.mark_assisted();
        place(&mut profile, &mut session, 5);
        assert_eq!(profile.finish(&mut session).check_mark, earned);
    }
}

#[test]
fn a_look_at_the_proof_assists_that_date_alone_even_in_the_middle_of_a_game() {
    let home = Home::new();

    let mut profile = home.open();
    let mut session = begin_daily(&mut profile, "2027-01-04");
    place(&mut profile, &mut session, 9);
    home.open().note_solution_seen(&variant(DOTS), date("2027-01-04"));
    place(&mut profile, &mut session, 1);
    assert!(session.is_assisted() && !profile.finish(&mut session).check_mark);
    assert!(begin_daily(&mut profile, "2027-01-04").is_assisted());
    win_daily(&mut profile, "2027-01-05");
}

#[test]
fn a_mod_is_never_the_official_daily() {
    let home = Home::new();
    let easy = r#"Variant(name: "daily", extends: "daily", scoring: { "gift": "5000" })"#;
    write(&home.path("easy.ron"), easy);
    let (official, mut profile) = (variant("daily"), home.open());
    let mods = [
        Library::of(&home.stored()).load(home.path("easy.ron")).unwrap(),
        Library::shipped().load_with_shapes("daily", "tens").unwrap(),
    ];
    let monday = date("2027-01-04");
    for rules in &mods {
        let mut session =
            profile.start_daily(rules, monday, &Default::default(), at("2027-01-04")).unwrap();
        place(&mut profile, &mut session, 1);
        profile.finish(&mut session);
        let calendar = profile.calendar(rules);
        assert!(calendar.official().is_none() && calendar.day(monday).plays == 1);
    }
    assert!(profile.calendar(&mods[0]).day(monday).check_mark);
    let calendar = profile.calendar(&official);
    assert!(calendar.official() == Some("daily") && calendar.day(monday).plays == 0);
}

#[test]
fn a_recap_has_the_try_and_the_streak_of_its_own_day() {
    let home = Home::new();
    let mut profile = home.open();
    let mut play = |day: &str, now: &str, turns| {
        let session = profile.start_daily(&variant(DOTS), date(day), &Default::default(), at(now));
        let mut session = session.unwrap();
        place(&mut profile, &mut session, turns);
        profile.finish(&mut session);
        session
    };
    let games = [
        play("2027-01-04", "2027-01-04", 12),
        play("2027-01-05", "2027-01-05 08:00 +00:00", 7),
        play("2027-01-05", "2027-01-05 09:00 +00:00", 10),
        play("2027-01-06", "2027-01-06", 3),
        play("2027-01-04", "2027-01-07", 10),
        play("2027-01-09", "2027-01-09", 3),
    ];
    let told = games.map(|game| {
        let recap = profile.recap(&game.replay(), game.first()).unwrap();
        (recap.number, recap.streak, recap.story.to_target)
    });
    let won = Some(10);
    let days = [(1, Some(1), won), (1, Some(2), None), (2, Some(2), won), (1, Some(2), None)];
    assert_eq!(told[..4], days);
    assert_eq!(told[4..], [(2, None, won), (1, None, None)]);
    let played: Vec<_> = profile.calendar(&variant(DOTS)).days_played().map(|it| it.1).collect();
    assert_eq!(played, [true, true, false, false]);
}

#[test]
fn the_player_is_asked_before_help_only_while_it_could_cost_the_check_mark() {
    use crate::daily::Help;
    let risks = |profile: &mut Profile, session: &Session| {
        [Help::Hint, Help::Solution].map(|help| profile.risks_check_mark(session, help))
    };
    let (home, dots) = (Home::new(), variant(DOTS));
    let mut profile = home.open();
    let free = begin(&mut profile, &dots, 0, "2027-01-04");
    let late =
        profile.start_daily(&dots, date("2027-01-03"), &Default::default(), at("2027-01-04"));
    assert_eq!(risks(&mut profile, &free), [false, false]);
    assert_eq!(risks(&mut profile, &late.unwrap()), [false, false]);

    let [fresh, mut hinted] = [(); 2].map(|()| begin_daily(&mut profile, "2027-01-04"));
    hinted.mark_assisted();
    assert_eq!(risks(&mut profile, &fresh), [true, true]);
    assert_eq!(risks(&mut profile, &hinted), [false, true]);
    win_daily(&mut profile, "2027-01-04");
    assert_eq!(risks(&mut profile, &fresh), [false, false]);
}
