//! A profile that an earlier release wrote must open for ever.

use super::support::*;

#[test]
fn a_profile_in_format_1_opens() {
    let home = Home::sample();
    let mut profile = home.open();
    let settings = &profile.settings;
    assert_eq!((&*settings.theme, settings.volume, settings.handling.delay_ms), ("light", 40, 120));
    assert_eq!(settings.keys["left"], ["KeyA"]);
    assert_eq!(scores(&mut profile), [1511, 487, 15]);

    let daily = variant("daily");
    let best = profile.calendar(&daily).best_game(date("2027-01-04")).cloned().unwrap();
    let replay = profile.replay(&best).unwrap();
    let recap = profile.recap(&replay, &replay.start().unwrap()).unwrap();
    assert_eq!((recap.official, recap.goal.target, best.measures), (Some("daily"), 930, None));
    assert_eq!((recap.standing.score, recap.standing.turns, recap.streak), (1511, 70, Some(1)));
    assert_eq!(recap.story.to_target, Some(50));
    let save = profile.saves().remove(0);
    assert_eq!(profile.resume(&save).unwrap().game().turns(), 5);
    let seen =
        profile.start_daily(&daily, date("2027-01-07"), &Default::default(), at("2027-01-07"));
    assert!(seen.unwrap().is_assisted());
    assert_eq!(profile.take_warnings(), [""; 0]);
}
