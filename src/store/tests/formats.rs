//! A profile that an earlier release wrote must open for ever.

use super::support::*;
use crate::game::Handling;
use crate::versus::Verdict;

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

/// The sample has the fields of format 1 that the first one lacks.
#[test]
fn a_profile_with_measures_a_match_and_every_setting_opens() {
    let home = Home::new();
    for name in ["settings.ron", "records/2027-01.jsonl", "matches/20270107-090000-5a17c0de.match"]
    {
        write(&home.path(name), std::fs::read(fixture("1/full-home").join(name)).unwrap());
    }
    let mut profile = home.open();
    let measures = profile.records().into_iter().filter_map(|game| game.measures);
    let measures: Vec<_> = measures.map(|it| (it.to_target, it.faults)).collect();
    assert_eq!(measures, [(Some(50), None), (None, Some(3))]);

    let record = profile.matches().remove(0);
    let played = profile.match_replay(&record).unwrap().verify().unwrap();
    let verdicts: Vec<_> = played.rounds().iter().map(|round| round.verdict).collect();
    assert_eq!(verdicts, [Verdict::Draw, Verdict::Won(0)]);
    assert_eq!(record.standing.forfeit, Some((1, "it stalled".to_owned())));

    let handling = profile.settings.handling;
    assert_eq!((handling.turn_cut_ms, handling.soft_drop_ends), (Some(20), true));
    assert_eq!(record.players[0].handling, Handling { delay_ms: 167, ..handling });
    assert_eq!(profile.take_warnings(), [""; 0]);
}
