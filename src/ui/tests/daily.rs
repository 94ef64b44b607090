//! A daily from its target to its share text.

use std::time::Duration;

use super::layout::{assert_tidy, phones, screens};
use super::results::dialog;
use super::*;
use crate::link::Link;

/// [`DOTS`] with room to play on past its target of 3.
fn long_daily(rig: Rig) -> Rig {
    let today = rig.shell.app.today();
    rig.on_date(&DOTS.replace("turns: 4", "turns: 6"), today)
}

/// [`DOTS`] as a packing puzzle of three cells.
pub(super) fn packing() -> String {
    let puzzle = r#"supply: (draw: Fixed(["dot", "dot", "dot"]), tray: 3, lift: true), clears: [],
        goal: (win: "free == 0", rank: Turns)"#;
    DOTS.replace("goal: (turns: 4)", puzzle).replace("height: 3", "height: 1")
}

#[test]
fn finishing_at_the_target_keeps_the_check_mark_the_record_and_a_replay_that_verifies() {
    let mut rig = Rig::daily();
    rig.place(3);
    // Neither a key that was meant for the board nor a slip onto restart answers the dialog.
    rig.keys("Return Return r");
    assert!(rig.fact("turns") == 3 && !rig.shows("Target reached!"));
    rig.wait_for_text("Check mark earned  ·  Streak 1");
    rig.click("Finish and share");
    assert!(dialog(&mut rig, "Target reached!").contains(&"Share".to_owned()));
    let sent = Link::read(&rig.clipboard).unwrap();
    assert_eq!(sent.replay.unwrap().verify().unwrap().score(), 3);

    let profile = &mut rig.shell.app.profile;
    let [game] = &profile.records()[..] else { panic!("one game is on record") };
    assert!(game.standing.check_mark && game.counts() && profile.saves().is_empty());
    assert_eq!(profile.replay(game).unwrap().verify().unwrap().turns(), 3);
}

#[test]
fn a_game_that_plays_on_is_asked_once_and_can_finish_from_its_pause_or_when_continued() {
    let machine = Machine::new();
    let mut rig = long_daily(machine.menu());
    rig.place(3);
    rig.click("Play on");
    rig.place(4);
    rig.run(2000);
    assert_eq!(rig.fact("phase"), "playing");
    rig.keys("Escape");
    rig.wait_for_text("Finish and share");
    drop(rig);

    let mut rig = long_daily(machine.menu());
    rig.click("Continue");
    rig.wait_for_text("Target 3 in 3 moves");
    rig.keys("Escape");
    rig.place(5);
    rig.keys("Escape");
    rig.click("Finish and share");
    assert!(rig.clipboard.contains("✅ Target 3 in 3 moves · Score 5\n"), "{}", rig.clipboard);
}

#[test]
fn a_daily_against_the_clock_is_not_interrupted_at_its_target() {
    let rig = Rig::new();
    let today = rig.shell.app.today();
    let mut rig =
        rig.on_date(r#"(extends: "classic", daily: (targets: [(1, 1)], step: 1))"#, today);
    rig.keys("space");
    assert_eq!(rig.wait_for_text("pause to finish").facts()["phase"], "playing");
    rig.keys("Escape");
    rig.click("Finish and share");
    assert!(rig.clipboard.contains("✅ Target 1 in 1 move "), "{}", rig.clipboard);
}

/// Fails unless the first page of the results has each part of the text that was shared.
fn assert_agrees(rig: &mut Rig, title: &str) {
    let shown = dialog(rig, title);
    let lines: Vec<_> = rig.clipboard.lines().collect();
    let parts = [lines[1], lines[lines.len() - 2]].map(|line| line.split(" · "));
    for part in parts.into_iter().flatten().map(|part| part.trim_start_matches("✅ ")) {
        let (name, value) = part.rsplit_once(' ').unwrap();
        // A figure's value is drawn just before its name. A result has no name.
        let is_figure = shown.windows(2).any(|pair| pair == [value, name]);
        let result = part.strip_prefix("Score ").or(part.strip_prefix("Solved in "));
        let is_said = shown.iter().any(|text| text == result.unwrap_or(part));
        assert!(is_figure || is_said, "{part:?} is not in {shown:?}");
    }
}

#[test]
fn the_share_text_tells_this_game_as_its_results_do_even_after_a_better_one() {
    let machine = Machine::new();
    machine.write("settings.ron", r#"(site: "https://example.org/")"#);
    long_daily(machine.menu()).place(6);
    machine.0.advance(Duration::from_secs(24 * 3600));
    long_daily(machine.menu()).place(6);

    let mut rig = long_daily(machine.menu());
    rig.click("Play");
    rig.frame(61_000);
    rig.place(4);
    rig.keys("Escape");
    rig.click("Finish and share");
    let (text, link) = rig.clipboard.rsplit_once("\nBeat it: ").unwrap();
    let heading = format!("Gridlark · dots: an unofficial daily · {}", rig.shell.app.today());
    let story = "✅ Target 3 in 3 moves · Score 4\n🎯⬜\nTime 1:00 · Streak 2 · Try 2";
    assert_eq!(text, format!("{heading}\n{story}"));
    assert!(link.starts_with("https://example.org/#Glk"));
    assert_agrees(&mut rig, "Target reached!");

    let mut friend = Machine::new().menu();
    friend.shell.input(Input::Link(rig.clipboard.clone()));
    friend.frame(0);
    assert_eq!(friend.wait_for_scene("challenge").facts()["score"], 4);
}

#[test]
fn a_miss_leads_to_another_try_and_can_still_be_shared() {
    let rig = Rig::new();
    let today = rig.shell.app.today();
    let mut rig = rig.on_date(&DOTS.replace("turns: 4", "turns: 2"), today);
    rig.place(2);
    assert!(!dialog(&mut rig, "Not this time").contains(&"Share".to_owned()));
    rig.click("More");
    rig.click("Share");
    rig.keys("Escape");
    assert!(rig.clipboard.contains("\nShort of 3 after 2 moves · Score 2\n⬜\n"));
    assert_agrees(&mut rig, "Not this time");
}

#[test]
fn a_late_or_assisted_game_has_its_moment_but_no_check_mark_and_its_share_text_says_why() {
    for (days_ago, keys, why, word) in
        [(1, "", "another day", "Late"), (0, "h h", "no check", "Assisted")]
    {
        let rig = Rig::new();
        let date = rig.shell.app.today() - chrono::Days::new(days_ago);
        let mut rig = rig.on_date(DOTS, date);
        rig.keys(keys);
        rig.place(3);
        assert!(!rig.wait_for_text(why).shows("Check mark earned"));
        rig.click("Finish and share");
        let outcome = format!("\nTarget 3 in 3 moves · Score 3 · {word}\n");
        assert!(rig.shows(why) && rig.clipboard.contains(&outcome), "{}", rig.clipboard);
    }
}

#[test]
fn a_solved_puzzle_is_shared_as_its_results_tell_it() {
    let rig = Rig::new();
    let today = rig.shell.app.today();
    let mut rig = rig.on_date(&packing(), today);
    rig.place(3);
    rig.click("Share");
    assert!(rig.clipboard.contains("\n✅ Solved in 3 moves\n🟩🟩🎯\n"), "{}", rig.clipboard);
    assert_agrees(&mut rig, "Solved!");
}

#[test]
fn the_moment_of_the_target_fits_every_screen() {
    for mut rig in screens().chain(phones()).map(Rig::on_daily) {
        rig.place(3);
        let title = rig.shell.app.tr("results.reached");
        rig.wait_for_text(&title);
        assert_tidy(&mut rig, "the target", Some(&title));
    }
}
