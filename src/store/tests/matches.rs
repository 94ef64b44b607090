//! Matches are saved, continued, pruned and carried to another machine.

use super::support::*;
use crate::versus::{Match, Player, Terms, Verdict};
use crate::work;

fn begin_match(profile: &mut Profile, level: usize, when: &str) -> Match {
    let opponent = Player { level: Some(level), ..Player::default() };
    let terms = Terms::new(1, [Player::default(), opponent]);
    let mut played = Match::new(&variant("versus"), terms).unwrap();
    profile.start_match(&mut played, at(when));
    played
}

fn make(profile: &mut Profile, played: &mut Match, moves: &str) {
    for input in Move::parse_list(moves).unwrap() {
        played.apply(0, input, &mut |_, _, _, _| {}).unwrap();
        profile.save_match(played);
    }
}

fn read_latest(profile: &mut Profile) -> Match {
    let record = profile.matches().remove(0);
    work::finish(profile.match_replay(&record).unwrap().play()).unwrap()
}

fn go_on(profile: &mut Profile, moves: &str) {
    let mut played = read_latest(profile);
    assert!(profile.resume_match(&mut played));
    make(profile, &mut played, moves);
    profile.leave_match(&mut played);
}

#[test]
fn a_match_outlives_a_crash_and_goes_on_in_one_copy_with_its_keys_released() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(), home.open());
    let mut played = begin_match(&mut first, 3, "2027-01-04");
    make(&mut first, &mut played, "HD wait:600 +L HD");
    let mut read = read_latest(&mut second);
    assert_eq!(read.to_text(), played.to_text());
    assert!(!second.resume_match(&mut read));
    assert_warned(&mut second, &["open elsewhere"]);

    drop(first);
    assert!(second.resume_match(&mut read));
    assert_eq!(read.session(0).moves().last(), Some(&Move::Release(Key::Left)));
    read.forfeit(0, "");
    second.leave_match(&mut read);
    assert_eq!(home.open().matches()[0].standing.verdict, Some(Verdict::Won(1)));
}

#[test]
fn a_damaged_match_is_kept_aside_and_goes_on_from_its_sound_part() {
    let home = Home::new();
    let mut profile = home.open();
    let mut played = begin_match(&mut profile, 3, "2027-01-04");
    make(&mut profile, &mut played, "HD HD");
    drop(profile);
    let (name, bytes) = files(&home.path("matches")).pop_first().unwrap();
    write(&home.path("matches").join(name), &bytes[..bytes.len() - 9]);

    let mut profile = home.open();
    go_on(&mut profile, "L HD");
    assert_warned(&mut profile, &["cut short", "damaged-1"]);
    assert_eq!(profile.matches()[0].standing.turns, [2, 0]);
}

#[test]
fn old_matches_go_but_for_first_wins_and_those_not_over() {
    let home = Home::new();
    let mut profile = home.open();
    let mut unplayed = begin_match(&mut profile, 1, "2026-01-01");
    profile.leave_match(&mut unplayed);
    for minute in 0..55 {
        let level = if minute == 3 { 2 } else { 1 };
        let mut played =
            begin_match(&mut profile, level, &format!("2027-01-04 09:{minute:02} +00:00"));
        make(&mut profile, &mut played, "HD");
        if minute != 2 && minute != 54 {
            played.forfeit(1, "");
        }
        profile.leave_match(&mut played);
    }
    let minutes: Vec<_> = profile.matches().iter().map(|it| it.id[11..13].to_owned()).collect();
    assert_eq!(minutes[49..], ["05", "04", "03", "02", "00"]);
}

#[test]
fn an_export_carries_matches_and_an_import_loses_none() {
    let homes = [Home::new(), Home::new()];
    let [mut here, mut there] = homes.each_ref().map(Home::open);
    let carry = |from: &mut Profile, to: &mut Profile| {
        to.import_bytes("it", from.export_text().0.as_bytes()).unwrap().matches
    };
    assert!(here.export_text().0.starts_with(r#"{"gridlark":"export","format":1}"#));
    let mut played = begin_match(&mut here, 3, "2027-01-04");
    make(&mut here, &mut played, "HD wait:100");
    here.leave_match(&mut played);
    assert_eq!([carry(&mut here, &mut there), carry(&mut here, &mut there)], [1, 0]);

    go_on(&mut there, "wait:100 L HD");
    assert_eq!([carry(&mut here, &mut there), carry(&mut there, &mut here)], [0, 1]);
    assert_eq!(here.matches(), there.matches());

    go_on(&mut here, "R HD");
    go_on(&mut there, "L HD");
    assert_eq!([carry(&mut there, &mut here), carry(&mut there, &mut here)], [1, 0]);
    assert_eq!([carry(&mut here, &mut there), carry(&mut there, &mut here)], [1, 0]);
    assert_eq!([here.matches().len(), there.matches().len()], [2, 2]);
}

#[test]
fn a_match_that_was_put_in_the_folder_by_hand_is_not_exported() {
    let [own, friends] = [Home::new(), Home::new()];
    let played = begin_match(&mut friends.open(), 3, "2027-01-04");
    write(&own.path("matches").join("friend.match"), played.to_text().as_bytes());
    let (_, count) = own.open().export_text();
    assert_eq!((count.matches, count.left_out.len()), (0, 1));
}
