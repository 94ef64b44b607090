//! The dialog at the end of a game.

use super::layout::{assert_tidy, screens};
use super::*;
use crate::analysis::solver::PROOF_TIME;

#[test]
fn hard_drops_typed_through_a_top_out_leave_the_results_in_view() {
    let mut rig = Rig::playing(r#"(extends: "classic")"#);
    while rig.fact("phase") != "over" {
        rig.keys("space");
    }
    for _ in 0..10 {
        rig.keys("space Right");
        rig.run(100);
    }
    assert!(!rig.shows("Game over"), "the dialog waits for the typing to stop");
    rig.wait_for_text("Game over");
    rig.run(200);
    rig.keys("space space");
    assert_eq!(rig.fact("phase"), "over");
    rig.keys("Return");
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("playing".into(), 0.into()));
}

#[test]
fn the_bots_game_asks_once_even_after_the_check_mark() {
    let mut rig = Rig::daily();
    rig.place(4);
    rig.run(1500);
    while rig.host.work() {}
    rig.click("More");
    rig.click("Watch the bot");
    rig.wait_for_text("your later games of this date are assisted");
    rig.click("Watch the bot");
    rig.wait_for_scene("demo");

    let mut rig = rig.on_daily();
    rig.click("Play");
    rig.place(4);
    rig.run(1500);
    while rig.host.work() {}
    rig.click("More");
    rig.click("Watch the bot");
    rig.wait_for_scene("demo");
}

#[test]
fn the_bots_game_of_yesterday_does_not_claim_to_cost_todays_check_mark() {
    // Only a corner scores, and the keys start in the middle.
    let rules = DOTS.replace(r#""turn": "1""#, r#""turn": "3 * (top + left == 0)""#);
    let rig = Rig::new();
    let today = rig.shell.app.today();
    let mut rig = rig.on_date(&rules.replace("turns: 4", "turns: 1"), today);
    rig.place(1);
    while rig.host.work() {}
    rig.frame(24 * 3_600_000);
    rig.click("More");
    rig.click("Watch the bot");
    rig.wait_for_text("your later games of this date are assisted");
}

#[test]
fn a_proof_that_takes_too_long_is_given_up() {
    // The keys start in the middle, which loses at once. The bot needs 900 moves.
    let rules = (DOTS.replace("width: 3, height: 3", "width: 32, height: 32"))
        .replace("(3, 3)", "(900, 900)")
        .replace("turns: 4", r#"lose: "turns == 1 && top > 9 && top < 20""#);
    let rig = Rig::new();
    let today = rig.shell.app.today();
    let mut rig = rig.on_date(&rules, today);
    rig.place(1);
    rig.frame(PROOF_TIME.as_millis() as u64 - 1000);
    rig.run(40);
    rig.click("More");
    assert!(rig.shows("The bot is looking") && rig.host.work());
    rig.frame(1000);
    assert!(rig.shows("The bot gave up") && !rig.host.work());
}

#[test]
fn the_longest_row_of_buttons_fits_every_screen() {
    for mut rig in screens() {
        let request = Request::new(Variant::from_text(DOTS).unwrap()).unrecorded();
        let play = Play::new(&mut rig.shell.app, request);
        rig.shell.follow(Go::replace(play));
        rig.place(4);
        rig.run(1500);
        let title = rig.shell.app.tr("results.finished");
        assert_tidy(&mut rig, "the results of a game from the editor", Some(&title));
        let [more, title] = ["results.more", "results.this_game"].map(|key| rig.shell.app.tr(key));
        rig.click(&more);
        assert_tidy(&mut rig, "their second page", Some(&title));
    }
}

/// The texts of the dialog that has `title`, with the keys' caps left out.
pub(super) fn dialog(rig: &mut Rig, title: &str) -> Vec<String> {
    rig.wait_for_text(title);
    rig.run(200);
    let mut texts = rig.texts();
    texts.retain(|text| text != "Esc" && text != "R");
    texts.split_off(texts.iter().rposition(|text| text == title).unwrap())
}

#[test]
fn every_kind_of_game_has_one_next_step_and_says_each_figure_once() {
    let falling = |goal| {
        let supply = r#"supply: (draw: Fixed(["I", "I", "I"]))"#;
        format!(r#"(extends: "classic", board: (width: 4), {supply}, goal: ({goal}))"#)
    };
    let by_moves = DOTS.replace("turns: 4", r#"win: "turns == 2", rank: Turns"#);
    let cases = [
        (DOTS.to_owned(), "Return", "Finished", "Score"),
        (by_moves, "Return", "You did it!", "Moves"),
        (falling(""), "space", "Game over", "Score"),
        (falling(r#"win: "lines >= 2", rank: Time"#), "space", "You did it!", "Time"),
        (falling("rank: Longest"), "space", "Game over", "Time"),
    ];
    for (rules, key, title, headline) in cases {
        let mut rig = Rig::playing(&rules);
        while rig.fact("phase") != "over" {
            rig.keys(key);
            rig.run(200);
        }
        let mut texts = dialog(&mut rig, title);
        assert_eq!(texts[texts.len() - 3..], ["Play again", "More", "Leave"], "{rules}");
        rig.click("More");
        texts.extend(dialog(&mut rig, "This game"));
        let count = |name: &str| texts.iter().filter(|text| *text == name).count();
        for name in ["Score", "Time", if key == "space" { "Pieces" } else { "Moves" }] {
            assert_eq!(count(name), usize::from(name != headline), "{name} in {texts:?}");
        }
        rig.keys("Escape");
        rig.wait_for_text("Play again");
        rig.keys("Return");
        rig.wait_for_fact("turns", 0);
    }
}
