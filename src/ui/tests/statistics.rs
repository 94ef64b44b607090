//! The statistics, of games that were measured as they were played and of those that were not.

use std::time::Duration;

use serde_json::json;

use super::layout::{assert_tidy, screens};
use super::*;
use crate::game::{Move, Setup};
use crate::ui::scenes::history::{CalendarScene, RecordsScene};

/// Ten pieces, each of which clears a row.
const TEN_ROWS: &str = r#"(extends: "classic", board: (width: 4), goal: (turns: 10),
    supply: (draw: Fixed(["I", "I", "I", "I", "I", "I", "I", "I", "I", "I", "I"])))"#;

impl Rig {
    fn open_statistics(&mut self) {
        let page = RecordsScene::statistics(None, &mut self.shell.app);
        self.shell.follow(Go::push(page));
        self.frame(0);
    }

    fn wait_for_plot(&mut self, key: &str, latest_first: serde_json::Value) {
        self.wait(key, |frame| frame.facts()["plots"][key] == latest_first);
    }

    /// The value of the figure called `name`, which is drawn just before it.
    fn figure(&mut self, name: &str) -> String {
        let texts = self.texts();
        texts[texts.iter().position(|text| text == name).expect(name) - 1].clone()
    }
}

#[test]
fn a_dailys_statistics_count_days_and_moves_to_the_target() {
    let machine = Machine::new();
    for turns in [4, 2, 4, 4] {
        machine.0.advance(Duration::from_secs(24 * 3600));
        machine.menu().on_daily().place(turns);
    }
    let mut rig = machine.menu().on_daily();
    rig.click("Play");
    rig.place(4);
    rig.click("More");
    rig.click("Statistics");
    rig.wait_for_plot("statistics.to_target", json!([3, 3, 3, 3]));
    let figures = ["Days won", "Streak", "Longest", "Games"].map(|name| rig.figure(name));
    assert_eq!(figures, ["3 / 4", "2", "2", "4"]);
}

#[test]
fn speed_and_finesse_outlast_a_replay_and_are_measured_from_it_where_they_are_not_on_record() {
    let (mut rig, variant) = (Rig::new(), Variant::from_text(TEN_ROWS).unwrap());
    let app = &mut rig.shell.app;
    let mut earlier = app.profile.start(&variant, Setup::new(1), app.host.local_time()).unwrap();
    let moves = "CW CCW wait:2000 HD ".repeat(3) + &"wait:2000 HD ".repeat(7);
    Move::parse_list(&moves).unwrap().into_iter().for_each(|it| drop(earlier.apply(it).unwrap()));
    app.profile.finish(&mut earlier);

    rig.frame(60_000);
    let play = Play::new(&mut rig.shell.app, Request::new(variant));
    rig.shell.follow(Go::replace(play));
    rig.frame(0);
    rig.keys("x z");
    while rig.fact("phase") != "over" {
        rig.run(500);
        rig.keys("space");
    }
    let speed = (1_000_000.0 / rig.fact("time_ms").as_f64().unwrap()).round() as i64;
    let app = &mut rig.shell.app;
    let latest = app.profile.records().remove(1);
    app.library.storage().remove(&app.profile.replay_path(&latest).unwrap()).unwrap();
    rig.open_statistics();
    rig.wait_for_plot("statistics.speed", json!([speed, 50]));
    rig.wait_for_plot("statistics.finesse", json!([90, 70]));
}

#[test]
fn stored_records_open_with_and_without_measures() {
    let machine = Machine::new();
    let (profile, export) = (&mut machine.menu().shell.app.profile, "export.jsonl");
    let earlier = include_bytes!("../../../tests/profile/fixtures/1/export.jsonl");
    profile.import_bytes(export, earlier).unwrap();
    let measured = include_bytes!("../../../tests/profile/fixtures/1/measured.jsonl");
    profile.import_bytes(export, measured).unwrap();

    let mut rig = machine.menu();
    let calendar = CalendarScene::new(&mut rig.shell.app);
    rig.shell.follow(Go::push(calendar));
    rig.click("Statistics");
    rig.wait_for_plot("statistics.to_target", json!([50, 60]));
}

#[test]
fn the_statistics_fit_every_screen_and_a_profile_with_no_game() {
    for mut rig in screens() {
        rig.open_statistics();
        assert!(rig.shows(&rig.shell.app.tr("records.none")));
        let mut rig = rig.on_daily();
        rig.place(4);
        rig.open_statistics();
        assert!(rig.shows(&rig.shell.app.tr("statistics.won")));
        assert_tidy(&mut rig, "the statistics", None);
    }
}
