//! Every page works under a finger on every phone, and the editor on a tablet.

use egui::{TouchPhase, vec2};
use serde_json::json;

use super::layout::{assert_tidy, phones, touch_screen};
use super::*;
use crate::ui::scenes::editor::Editor;
use crate::ui::scenes::history::{CalendarScene, RecordsScene};
use crate::ui::scenes::lobby::Lobby;
use crate::ui::scenes::menu::{self, Menu};
use crate::ui::stage::Preview;
use crate::variant::Kind;

impl Rig {
    /// Taps the text that the language has for `key`.
    fn choose(&mut self, key: &str) {
        let label = self.shell.app.tr(key);
        self.touch(&label);
    }

    /// Checks a page as it is and at each drag of its middle, until that scrolls no further, and then
    /// scrolls back. The dialog with the title `key` is checked only as it opens.
    fn walk(&mut self, what: &str, key: Option<&str>) {
        let title = key.map(|key| self.shell.app.tr(key));
        self.run(200);
        assert_tidy(self, what, title.as_deref());
        // A dialog's title would scroll away, and with it the means to tell its texts from the page's.
        if key.is_some() {
            return;
        }
        let places = |rig: &mut Rig| rig.frame(0).iter().map(|it| it.rect).collect::<Vec<_>>();
        let drag = |rig: &mut Rig, screens: f32| {
            let (x, y) = (rig.size.x as i32 / 2, (rig.size.y * 0.8) as i32);
            let to = (x, y + (rig.size.y * screens) as i32);
            rig.finger(TouchPhase::Start, (x, y));
            rig.finger(TouchPhase::Move, to);
            rig.frame(200);
            rig.finger(TouchPhase::End, to);
        };
        for drags in 1..=MOST_DRAGS {
            let before = places(self);
            drag(self, -0.6);
            assert_tidy(self, what, None);
            if places(self) == before || drags == MOST_DRAGS {
                return drag(self, drags as f32);
            }
        }
    }

    fn open(&mut self, scene: impl crate::ui::scene::Scene + 'static) {
        self.shell.follow(Go::replace(scene));
    }

    /// Plays today's `DOTS` to its results, and leaves another game unfinished.
    fn with_history(mut self) -> Rig {
        self.play(Variant::from_text(&DOTS.replace("turns: 4", "turns: 5")).unwrap());
        self.place(1);
        self.shell.follow(Go::Back);
        let mut rig = self.on_daily();
        rig.place(4);
        rig.shell.expect_touch();
        rig.run(1500);
        rig
    }
}

/// The licences and the longest rules are only more of the same after this many drags.
const MOST_DRAGS: usize = 5;

/// Rubber bands and animations would keep a page moving after each drag.
fn still_phones() -> impl Iterator<Item = Rig> {
    phones().map(|mut rig| {
        rig.shell.app.profile.settings.reduced_motion = true;
        rig
    })
}

#[test]
fn the_menu_and_the_settings_fit_every_phone() {
    for mut rig in still_phones() {
        rig.open(Menu::default());
        rig.wait("the doors", |frame| frame.facts()["doors"].is_object());
        rig.walk("the menu", None);
        if rig.shows(&rig.shell.app.tr("menu.more")) {
            rig.choose("menu.more");
            rig.walk("the menu's list", Some("menu.more"));
        }
        rig.choose("menu.settings");
        for tab in ["general", "handling", "falling_keys", "placement_keys", "credits"] {
            rig.choose(&format!("settings.{tab}"));
            rig.walk(tab, None);
        }
        rig.choose("back");
        rig.wait_for_scene("menu");

        let (home, file) = (rig.shell.app.host.home().clone(), "bad.ron");
        let path = home.folder().unwrap().join(file);
        home.storage().replace(&path, b"(x: 1)").unwrap();
        let broken = menu::open_file(path, &mut rig.shell.app);
        rig.shell.follow(broken);
        rig.run(100);
        assert!(rig.shows(&rig.shell.app.tr("broken.copy")));
        // On a phone on its side, the long lines of the faults scroll sideways.
        if rig.size == vec2(360.0, 640.0) {
            rig.walk("a broken file", None);
        }
    }
}

#[test]
fn the_pages_of_the_games_fit_every_phone() {
    let library = Library::embedded();
    let listings = library.listings().into_iter().filter(|listing| listing.kind == Kind::Variant);
    let variants: Vec<_> =
        listings.map(|listing| library.load_listing(&listing).unwrap()).collect();
    // Each game is on one of the phones, and the one with the widest table is on all.
    let (count, classic) = (phones().count(), library.load("classic").unwrap());
    for (index, mut rig) in still_phones().enumerate() {
        for variant in variants.iter().skip(index).step_by(count).chain([&classic]) {
            let preview = Preview::of(variant.board().clone(), variant.clone());
            rig.open(Lobby::new(Request::new(variant.clone()), preview));
            rig.run(60);
            assert!(rig.shows(&rig.shell.app.tr("rules.play")), "{}", variant.name());
            rig.walk(variant.name(), None);
        }
    }
}

#[test]
fn the_results_the_calendar_and_the_records_fit_every_phone() {
    for mut rig in still_phones().map(Rig::with_history) {
        rig.walk("the results", Some("results.reached"));
        assert!(rig.shows(&rig.shell.app.tr("calendar.share")));
        rig.choose("results.more");
        rig.walk("more of the results", Some("results.this_game"));
        let calendar = CalendarScene::new(&mut rig.shell.app);
        rig.open(calendar);
        rig.walk("the calendar", None);

        let records = RecordsScene::new(&mut rig.shell.app);
        rig.open(records);
        rig.walk("the records", None);
        rig.choose("statistics.title");
        rig.walk("the statistics", None);
        if rig.shell.app.screen().narrow {
            rig.touch("dots");
            rig.walk("the shelves", Some("records.game"));
        }
        rig.choose("records.unfinished");
        rig.walk("the unfinished games", None);
        rig.choose("records.give_up");
        rig.walk("giving up", Some("records.ask_give_up"));
        assert_eq!(rig.shell.app.profile.saves().len(), 1);
        rig.choose("records.give_up");
        rig.wait_for_fact("shelves", json!(["dots", "dots"]));
        rig.choose("calendar.watch");
        rig.wait_for_scene("replay");
    }
}

#[test]
fn the_editor_fits_a_tablet_either_way_up() {
    for case in [(768.0, 1024.0, "en"), (1024.0, 690.0, "ko")] {
        let mut rig = touch_screen(case);
        rig.shell.app.profile.settings.text_scale = 110;
        rig.open(Editor::new(&rig.shell.app, None));
        for tab in ["shapes", "board", "rules"] {
            rig.choose(&format!("editor.{tab}"));
            rig.run(200);
            assert_tidy(&mut rig, tab, None);
        }
    }
}

#[test]
fn the_editor_asks_a_phone_for_room_and_loses_nothing() {
    for mut rig in phones() {
        let phone = std::mem::replace(&mut rig.size, vec2(1280.0, 900.0));
        rig.open(Editor::new(&rig.shell.app, None));
        rig.run(100);
        rig.keys("F2");
        rig.type_text("half");
        rig.size = phone;
        rig.walk("the editor", None);
        assert!(rig.shows(&rig.shell.app.tr("editor.no_room")));
        assert_eq!(rig.fact("shape"), "half");

        rig.choose("back");
        rig.wait_for_fact("asking", true);
        rig.shell.input(Input::Back);
        rig.run(100);
        rig.size = vec2(1280.0, 900.0);
        rig.run(100);
        assert!(rig.shows("half") && rig.fact("asking") == false && rig.fact("edited") == true);
    }
}
