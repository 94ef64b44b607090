//! What a player meets around a game: questions, results, pace, and a gamepad.

use chrono::NaiveDate;

use super::layout::{assert_tidy, screens};
use super::*;
use crate::ui::input::gamepad::{Button, PadEvent};
use crate::ui::scenes::history::{CalendarScene, RecordsScene};
use crate::ui::scenes::settings::SettingsScene;

impl Rig {
    pub(super) fn daily() -> Rig {
        Rig::new().on_daily()
    }

    pub(super) fn on_daily(self) -> Rig {
        let today = self.shell.app.today();
        self.on_date(DOTS, today)
    }

    pub(super) fn on_date(self, rules: &str, date: NaiveDate) -> Rig {
        let mut rig = self;
        let request = Request::new(Variant::from_text(rules).unwrap()).on(date);
        let play = Play::new(&mut rig.shell.app, request);
        rig.shell.follow(Go::push(play));
        rig.frame(0);
        rig
    }

    /// Taps each key, and lets any dialog that it opens settle.
    pub(super) fn press(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.tap(key);
            self.run(80);
        }
    }

    fn push(&mut self, buttons: &[Button]) {
        for (&button, pressed) in buttons.iter().flat_map(|it| [(it, true), (it, false)]) {
            let event = PadEvent { button, pressed, repeat: false, pad: 0, is_echo: false };
            self.shell.input(Input::Pad { event, at: self.host.now() });
            self.run(60);
        }
    }

    /// Plays until `turns` have been made, past a daily's target if need be.
    pub(super) fn place(&mut self, turns: u64) {
        while self.fact("turns").as_u64() < Some(turns) {
            let has_reached = self.fact("phase") == "reached";
            self.press(&[if has_reached { KeyCode::Escape } else { KeyCode::Enter }]);
        }
    }

    pub(super) fn texts(&mut self) -> Vec<String> {
        self.frame(0).into_iter().map(|shown| shown.text).collect()
    }

    pub(super) fn shows(&mut self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }
}

#[test]
fn a_slip_onto_restart_loses_no_placement_game() {
    let mut rig = Rig::playing(DOTS);
    rig.place(2);
    rig.press(&[KeyCode::KeyR]);
    assert!(rig.shows("Start again?"));
    rig.push(&[Button::South]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("playing".into(), 2.into()));
    rig.press(&[KeyCode::KeyR, KeyCode::KeyR]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("playing".into(), 0.into()));
}

#[test]
fn restart_does_nothing_under_the_question_about_touch_controls() {
    let mut rig = Rig::playing(WIDE);
    rig.press(&[KeyCode::Space]);
    rig.touch_at((400, 300));
    rig.wait_for_fact("phase", "choosing");
    rig.press(&[KeyCode::KeyR]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("choosing".into(), 1.into()));
}

#[test]
fn only_a_race_restarts_at_once() {
    let mut rig = Rig::playing(WIDE);
    rig.press(&[KeyCode::Space, KeyCode::KeyR]);
    assert!(rig.shows("Start again?"));
    rig.press(&[KeyCode::Escape, KeyCode::Escape]);
    rig.click("Restart");
    assert!(rig.shows("Start again?"), "the pause menu's button asks too");
    rig.press(&[KeyCode::KeyR]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("playing".into(), 0.into()));

    let mut rig = Rig::playing(r#"(extends: "sprint")"#);
    rig.wait_for_fact("phase", "playing");
    rig.press(&[KeyCode::Space, KeyCode::KeyR]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("countdown".into(), 0.into()));
}

#[test]
fn a_hint_asks_first_and_names_what_it_would_cost() {
    let mut rig = Rig::daily();
    rig.press(&[KeyCode::KeyH, KeyCode::KeyR]);
    assert!(rig.shows("cannot earn the day's check mark"));
    rig.press(&[KeyCode::Escape]);
    assert_eq!((rig.fact("phase"), rig.fact("assisted")), ("playing".into(), false.into()));
    rig.press(&[KeyCode::KeyH, KeyCode::KeyH]);
    assert_eq!((rig.fact("phase"), rig.fact("assisted")), ("playing".into(), true.into()));

    let mut rig = Rig::daily();
    rig.place(3);
    rig.press(&[KeyCode::Escape, KeyCode::KeyH]);
    assert!(rig.shows("cannot be a personal best"));
    rig.press(&[KeyCode::KeyH]);
    assert_eq!((rig.fact("phase"), rig.fact("assisted")), ("playing".into(), true.into()));
    assert!(rig.shell.app.profile.saves().iter().all(|save| save.standing.turns == 3));
}

#[test]
fn the_bots_game_asks_first_while_it_would_cost_the_check_mark() {
    // Only a corner scores, and the keys start in the middle.
    let rules = DOTS.replace(r#""turn": "1""#, r#""turn": "3 * (top + left == 0)""#);
    let lose_and_look = |answer: &str| {
        let rig = Rig::new();
        let (today, now) = (rig.shell.app.today(), rig.shell.app.host.local_time());
        let mut rig = rig.on_date(&rules.replace("turns: 4", "turns: 1"), today);
        rig.place(1);
        rig.run(1500);
        while rig.host.work() {}
        rig.click("More");
        rig.click("Watch the bot");
        assert_tidy(&mut rig, "the question", Some("See the bot's game?"));
        rig.click(answer);
        let scene = rig.shell.scene().unwrap().name();
        let next = Variant::from_text(&rules.replace("turns: 4", "turns: 1")).unwrap();
        let profile = &mut rig.shell.app.profile;
        let next = profile.start_daily(&next, today, &Default::default(), now);
        (scene, next.unwrap().is_assisted())
    };
    assert_eq!(lose_and_look("Back"), ("play", false));
    assert_eq!(lose_and_look("Watch the bot"), ("demo", true));
}

#[test]
fn another_dates_daily_is_early_or_late_and_has_a_best_of_its_own() {
    let mut rig = Rig::daily();
    rig.place(4);
    let today = rig.shell.app.today();
    for (date, when) in [(today.succ_opt(), "played early"), (today.pred_opt(), "played late")] {
        rig = rig.on_date(DOTS, date.unwrap());
        assert!(rig.shows(when) && !rig.shows("Best"), "{when}");
    }
    assert!(rig.on_daily().texts().contains(&"Best".to_owned()));
}

#[test]
fn a_daily_that_reached_its_target_leads_with_that_and_its_board_can_be_seen() {
    let mut rig = Rig::daily();
    rig.place(4);
    rig.run(1500);
    assert!(rig.shows("Check mark earned"));
    assert_tidy(&mut rig, "a daily's results", Some("Target reached!"));
    rig.click("More");
    rig.click("Board");
    assert!(!rig.shows("Target reached!") && rig.shows("for the results"));
    rig.push(&[Button::East]);
    assert!(rig.shows("Target reached!"));
}

#[test]
fn a_paused_falling_game_counts_down_before_it_goes_on() {
    let mut rig = Rig::playing(WIDE);
    rig.press(&[KeyCode::Escape, KeyCode::Escape]);
    rig.run(500);
    assert_eq!((rig.fact("phase"), rig.fact("time_ms")), ("countdown".into(), 0.into()));
    rig.run(300);
    assert_eq!(rig.fact("phase"), "playing");
}

#[test]
fn pace_claims_no_lead_over_a_best_game_whose_replay_is_gone() {
    let pace_after_two = |keep_replay: bool| {
        let mut rig = Rig::new();
        let play = Play::new(&mut rig.shell.app, Request::new(Variant::from_text(DOTS).unwrap()));
        rig.shell.follow(Go::replace(play));
        rig.frame(0);
        rig.place(4);
        if !keep_replay {
            let storage = rig.shell.app.library.storage();
            for replay in storage.list("/home/replays".as_ref()).unwrap() {
                storage.remove(&replay).unwrap();
            }
        }
        rig.play(Variant::from_text(DOTS).unwrap());
        rig.place(2);
        let texts = rig.texts();
        // A figure's value is drawn just before its name.
        texts[texts.iter().position(|text| text == "Pace").unwrap() - 1].clone()
    };
    assert_eq!([true, false].map(pace_after_two), ["0", "–"]);
}

#[test]
fn a_race_shows_its_clock_even_without_live_figures() {
    let mut rig = Rig::new();
    rig.shell.app.profile.settings.live_figures = false;
    rig.play(Variant::from_text(r#"(extends: "sprint")"#).unwrap());
    rig.run(1800 + 1240);
    // A figure is drawn a digit at a time.
    assert!(rig.texts().concat().contains("0:01.2") && !rig.shows("SCORE"));
}

#[test]
fn a_pad_alone_rebinds_a_button_and_plays_with_it() {
    use Button::*;
    let mut rig = Rig::new();
    rig.shell.follow(Go::push(SettingsScene::default()));
    rig.run(60);
    rig.push(&[RightShoulder, RightShoulder, Down, South]);
    assert!(rig.shows("Press a key"), "letting go of the button that chose the row binds nothing");
    rig.push(&[East]);
    assert_eq!(rig.shell.app.settings().keys["pad.right"], ["Right", "East"]);
    rig.push(&[South, RightTrigger, South, Start]);
    assert_eq!(rig.shell.app.settings().keys["pad.right"], ["Right", "East", "RightTrigger"]);
    assert!(rig.shows("R2") && !rig.shows("Press a key"));

    rig.play(Variant::from_text(WIDE).unwrap());
    let start = rig.column();
    rig.push(&[East, RightTrigger, StickUp]);
    assert_eq!((rig.column(), rig.fact("turns")), (start + 2, 0.into()));
    assert!(rig.shows("Start") && !rig.shows("Space"), "the foot shows the pad's buttons");
}

#[test]
fn a_button_that_answers_a_dialog_does_nothing_else() {
    let mut rig = Rig::new();
    rig.shell.app.profile.settings.keys.insert("pad.retry".into(), vec!["South".into()]);
    rig.play(Variant::from_text(WIDE).unwrap());
    rig.push(&[Button::North, Button::Start, Button::South]);
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("countdown".into(), 1.into()));
}

#[test]
fn a_daily_and_the_scenes_that_look_back_on_it_fit_every_screen() {
    for mut rig in screens().map(Rig::on_daily) {
        let tidy_under = |rig: &mut Rig, key| {
            let title = rig.shell.app.tr(key);
            assert_tidy(rig, key, Some(&title));
        };
        rig.place(1);
        for (key, title) in [(KeyCode::KeyH, "ask.hint"), (KeyCode::KeyR, "ask.retry")] {
            rig.press(&[key]);
            tidy_under(&mut rig, title);
            rig.press(&[KeyCode::Escape]);
        }
        rig.place(4);
        rig.run(1500);
        tidy_under(&mut rig, "results.reached");

        let app = &mut rig.shell.app;
        for go in [Go::replace(CalendarScene::new(app)), Go::replace(RecordsScene::new(app))] {
            rig.shell.follow(go);
            assert_tidy(&mut rig, "the calendar or the records", None);
        }
        rig.push(&[Button::South]);
        assert_eq!(rig.shell.scene().unwrap().name(), "replay");
        assert_tidy(&mut rig, "a replay", None);
    }
}

#[test]
fn the_points_table_has_no_row_for_a_turn_that_cannot_be() {
    let mut rig = Rig::playing(
        &DOTS.replace("width: 3, height: 3)", "width: 1, height: 1), clears: [Rows, Columns]"),
    );
    rig.press(&[KeyCode::F1]);
    assert!(rig.shows("2 at once") && !rig.shows("No clear"));
}
