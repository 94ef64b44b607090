//! Sending links and opening them, between two players.

use egui::Event;

use super::daily::packing;
use super::layout::{assert_tidy, phones, screens};
use super::results::dialog;
use super::*;
use crate::game::{Move, Setup};
use crate::link::Link;
use crate::replay::{Replay, Session};
use crate::ui::probe::Shown;

const WIDE_MOD: &str =
    "// Mine.\nVariant(name: \"../Wide one\", extends: \"tens\", board: (width: 12))";

/// A friend's game of [`DOTS`] on `seed`, given up after `turns`.
fn challenge(seed: u64, turns: usize) -> String {
    let mut session = Session::new(&Variant::from_text(DOTS).unwrap(), Setup::new(seed)).unwrap();
    for input in Move::parse_list("0@0,0 1@1,1 2@2,1 0@1,2").unwrap().into_iter().take(turns) {
        session.apply(input).unwrap();
    }
    Link::of_replay(&session.replay()).unwrap().to_code().unwrap()
}

impl Rig {
    fn receive(&mut self, text: &str, scene: &str) -> Frame {
        self.shell.input(Input::Link(text.to_owned()));
        self.frame(0);
        self.wait_for_scene(scene);
        self.frame(0);
        self.wait_for_scene(scene)
    }

    /// A friend's game of the daily of [`DOTS`], so many days from today.
    fn daily_challenge(&self, days: i64) -> String {
        let date = self.shell.app.today() + chrono::TimeDelta::days(days);
        challenge(
            crate::daily::Challenge::on(&Variant::from_text(DOTS).unwrap(), date).unwrap().seed,
            4,
        )
    }

    /// Takes up the latest save, as the menu does.
    fn continue_save(&mut self) {
        let save = self.shell.app.profile.saves().remove(0);
        let play = Play::resume_save(&mut self.shell.app, &save).unwrap();
        self.shell.follow(Go::push(play));
        self.frame(0);
    }

    fn copied(&self) -> Link {
        Link::read(&self.clipboard).unwrap()
    }

    /// The score of each game on record, and whether it has a check mark.
    fn on_record(&mut self) -> Vec<(i64, bool)> {
        let games = self.shell.app.profile.records();
        games.iter().map(|game| (game.standing.score, game.standing.check_mark)).collect()
    }
}

#[test]
fn a_mod_goes_from_one_editor_to_another_players_mods() {
    let sender = Machine::new();
    sender.write("mods/wide.ron", WIDE_MOD);
    let mut rig = sender.edit("mods/wide.ron");
    rig.click("File");
    rig.click("Copy link");
    assert!(rig.clipboard.starts_with("Glk"));

    let (receiver, code) = (Machine::new(), rig.clipboard);
    receiver.write("mods/wide-one.ron", DOTS);
    let mut rig = receiver.menu();
    rig.send(vec![Event::Paste(format!("Try this: {code}!"))]);
    rig.wait_for_scene("received");
    assert_eq!(rig.shell.app.library.mod_files().len(), 1, "opening keeps nothing");
    rig.click("Edit");
    rig.wait_for_text("wide-one-2.ron");
    rig.click("Back");
    rig.click("Keep");
    rig.wait_for_text("Kept in your mods as wide-one-2.ron");
    assert_eq!(
        [receiver.read("mods/wide-one.ron"), receiver.read("mods/wide-one-2.ron")],
        [DOTS, WIDE_MOD]
    );
    rig.click("Play");
    assert_eq!(rig.wait_for_scene("play").facts()["board"][0], "............");
}

#[test]
fn a_link_begins_with_the_site_if_one_is_set_and_opens_from_the_menus_button() {
    let machine = Machine::new();
    machine.write("settings.ron", r#"Settings(site: " https://example.org/blocks/#old")"#);
    let mut rig = machine.menu();
    rig.click("Open a link");
    rig.wait_for_text("No link was found");
    rig.keys("Escape");
    rig.open_page("sprint");
    rig.click("Copy link");
    assert!(rig.clipboard.starts_with("https://example.org/blocks/#Glk"), "{}", rig.clipboard);
    rig.keys("Escape Escape Escape");
    rig.wait("the notice to go", |frame| !frame.shows("Link copied"));
    rig.click("Open a link");
    rig.wait_for_scene("received");

    let cut = rig.clipboard[..rig.clipboard.len() - 9].to_owned();
    assert!(rig.receive(&cut, "refusal").shows("cut short"));
}

#[test]
fn a_game_is_sent_whole_as_a_deal_or_as_rules_from_its_results_the_records_and_its_replay() {
    let mut rig = Rig::playing(DOTS);
    rig.place(4);
    let send = |rig: &mut Rig, what: &str| {
        rig.clipboard.clear();
        let is_played = rig.shell.scene().unwrap().name() == "play";
        if is_played && !rig.shows("This game") {
            rig.click("More");
        }
        rig.click(if is_played { "Send a link" } else { "Send" });
        rig.click(what);
        let link = rig.copied();
        (link.seed, link.replay.map(|replay| replay.verify().unwrap().score()))
    };
    assert_eq!(send(&mut rig, "Copy a challenge"), (Some(1), Some(4)));
    assert_eq!(send(&mut rig, "Copy the rules"), (None, None));
    rig.click("Replay");
    assert_eq!(send(&mut rig, "Copy the deal"), (Some(1), None));

    rig.keys("l");
    rig.wait_for_scene("share");

    let deal = rig.clipboard.clone();
    let mut rig = Machine(rig.host).menu();
    rig.click("Records");
    assert_eq!(send(&mut rig, "Copy a challenge"), (Some(1), Some(4)));
    rig.receive(&deal, "received");
    rig.click("Play");
    rig.place(4);
    assert_eq!(send(&mut rig, "Copy the deal"), (Some(1), None));
}

#[test]
fn a_challenge_is_played_against_its_pace_compared_watched_and_answered() {
    let mut rig = Machine::new().menu();
    assert!(rig.receive(&challenge(77, 2), "challenge").shows("Beat my 2"));
    rig.click("Rules");
    rig.wait_for_text("Keep");
    rig.click("Play");
    rig.place(3);
    // A figure is drawn a digit at a time, and then its name.
    let texts: String = rig.frame(0).into_iter().map(|shown| shown.text).collect();
    assert!(texts.contains("2To beat+1Vs friend"), "{texts}");
    rig.place(4);
    assert_eq!(dialog(&mut rig, "You win!")[2..6], ["You", "Friend", "4", "2"]);
    rig.click("More");
    rig.click("Watch theirs");
    rig.wait("their last move", |frame| frame.scene() == "replay" && frame.facts()["turns"] == 2);
    rig.keys("Escape Escape");
    rig.click("Answer with a link");
    let answer = rig.copied();
    assert_eq!((answer.seed, answer.replay.unwrap().verify().unwrap().score()), (Some(77), 4));
    assert_eq!(rig.on_record(), [(4, false)]);
    assert!(!rig.shell.app.profile.records()[0].counts(), "a known deal is no personal best");

    rig.click("More");
    rig.click("Play again");
    rig.wait_for_fact("turns", 0);
    assert!(rig.shows("To beat"));
}

#[test]
fn a_challenge_goes_on_when_its_link_is_opened_again_and_no_other_does() {
    let machine = Machine::new();
    for (seed, is_offered, turns) in [(77, false, 2), (78, false, 1), (77, true, 2)] {
        let mut rig = machine.menu();
        rig.receive(&challenge(seed, 4), "challenge");
        rig.click("Take the challenge");
        assert_eq!(rig.fact("phase") == "intro", is_offered, "seed {seed}");
        if is_offered {
            rig.keys("Return");
        } else {
            rig.place(turns);
        }
        assert!(rig.fact("turns") == turns && rig.shows("To beat"));
    }
}

#[test]
fn todays_daily_from_a_friend_earns_only_what_the_player_earns() {
    let mut rig = Machine::new().menu();
    rig.receive(&rig.daily_challenge(0), "challenge");
    rig.click("Watch theirs");
    rig.wait_for_text("no game of yours can earn the day's check mark");
    rig.keys("Escape");
    assert_eq!(rig.on_record(), []);
    rig.click("Take the challenge");
    rig.place(4);
    assert!(rig.wait_for_text("Check mark earned").shows("A tie"));
    assert_eq!(rig.on_record(), [(4, true)]);
    rig.click("More");
    rig.click("Watch theirs");
    rig.wait_for_text("your later games of this date are assisted");
    rig.keys("Escape Escape");
    rig.click(&rig.shell.app.tr("calendar.share"));
    assert!(rig.clipboard.contains("✅ Target 3 in 3 moves · Score 4"), "{}", rig.clipboard);
}

#[test]
fn watching_a_daily_that_is_still_open_costs_its_check_mark() {
    let mut rig = Machine::new().menu();
    for (days, asks) in [(-1, false), (1, true), (0, true), (0, false)] {
        rig.receive(&rig.daily_challenge(days), "challenge");
        rig.click("Watch theirs");
        if asks {
            rig.wait_for_text("no game of yours can earn the day's check mark");
            rig.click("Watch");
        }
        rig.wait_for_scene("replay");
        rig.keys("Escape Escape");
    }
    let mut rig = rig.on_daily();
    rig.place(4);
    assert_eq!(rig.on_record(), [(4, false)]);
}

#[test]
fn watching_the_official_dailys_shapes_under_other_rules_costs_its_check_mark() {
    for (daily, rules, asks) in [
        ("daily", r#"(extends: "placement")"#, true),
        ("daily", r#"(extends: "daily", daily: (targets: [(10, 10)]))"#, true),
        ("daily", r#"(extends: "tens")"#, false),
        ("calendar", r#"(extends: "calendar", goal: (turns: 500))"#, true),
    ] {
        let mut rig = Machine::new().menu();
        let today = rig.shell.app.today();
        let official = Request::official(daily, today);
        let setup = Setup::new(official.challenge.unwrap().seed);
        let theirs = Session::new(&Variant::from_text(rules).unwrap(), setup).unwrap();
        rig.receive(&Link::of_replay(&theirs.replay()).unwrap().to_code().unwrap(), "challenge");
        rig.click("Watch theirs");
        if asks {
            rig.wait_for_text("no game of yours can earn the day's check mark");
            rig.click("Watch");
        }
        rig.wait_for_scene("replay");
        let is_seen = rig.shell.app.profile.has_seen_solution(&official.variant, today);
        assert_eq!(is_seen, asks, "{rules}");
    }
}

#[test]
fn watching_yesterdays_daily_costs_the_check_mark_of_its_unfinished_game() {
    for watches in [false, true] {
        let machine = Machine::new();
        machine.menu().on_daily().place(1);
        machine.0.advance(std::time::Duration::from_secs(24 * 3600));
        let mut rig = machine.menu();
        rig.receive(&rig.daily_challenge(-1), "challenge");
        rig.click("Watch theirs");
        rig.wait_for_text("Your unfinished game of this date");
        if watches {
            rig.click("Watch");
            rig.wait_for_scene("replay");
        }
        rig.keys("Escape");
        rig.continue_save();
        rig.place(4);
        assert_eq!(rig.on_record(), [(4, !watches)]);
    }
}

#[test]
fn a_continued_challenge_has_its_rival_and_is_compared_when_its_link_is_opened_again() {
    let (machine, code) = (Machine::new(), challenge(77, 2));
    let mut rig = machine.menu();
    rig.receive(&code, "challenge");
    rig.click("Take the challenge");
    rig.place(1);
    drop(rig);

    let mut rig = machine.menu();
    rig.continue_save();
    rig.wait_for_text("Vs friend");
    rig.place(4);
    rig.wait_for_text("You win!");
    let game = rig.shell.app.profile.records().remove(0);
    assert!(!machine.read(&format!("replays/{}.replay", game.id)).contains("rival"));
    rig.keys("r");
    assert!(rig.wait_for_fact("turns", 0).facts()["seed"] == 77 && rig.shows("To beat"));
    rig.place(1);
    rig.keys("r r");

    assert!(rig.receive(&challenge(78, 2), "challenge").shows("Beat my 2"));
    rig.receive(&code, "challenge");
    assert_eq!(dialog(&mut rig, "You win!")[2..6], ["You", "Friend", "4", "2"]);
    rig.click("Answer with a link");
    assert_eq!(rig.copied().replay.unwrap().verify().unwrap().score(), 4);
}

#[test]
fn a_stored_save_of_a_challenge_opens_with_its_rival_or_without_one_that_is_damaged() {
    let save = include_str!("../../../tests/profile/fixtures/2/challenge.replay");
    let id = Replay::from_text(save).unwrap().head.origin.unwrap().id;
    for (save, has_rival) in [(save, true), (&save.replace("Glk", "Glk0"), false)] {
        let machine = Machine::new();
        machine.write(&format!("saves/{id}.replay"), save);
        let mut rig = machine.menu();
        rig.continue_save();
        while rig.host.work() {}
        rig.run(100);
        assert_eq!((rig.fact("turns"), rig.shows("Vs friend")), (1.into(), has_rival));
    }
}

#[test]
fn a_challenge_can_be_finished_from_its_pause_and_a_lost_one_leads_to_another_try() {
    for (theirs, verdict, next) in
        [(1, "You win!", "Answer with a link"), (3, "Your friend wins", "Play again")]
    {
        let mut rig = Machine::new().menu();
        rig.receive(&challenge(77, theirs), "challenge");
        rig.click("Take the challenge");
        rig.place(2);
        rig.keys("Escape");
        rig.click("Finish and compare");
        assert!(dialog(&mut rig, verdict).ends_with(&[next, "More", "Leave"].map(String::from)));
        assert_eq!((rig.on_record(), rig.shell.app.profile.saves()), (vec![(2, false)], vec![]));
    }
}

#[test]
fn a_friends_solved_puzzle_is_not_shown_to_a_player_who_gave_up() {
    let mut theirs = Session::new(&Variant::from_text(&packing()).unwrap(), Setup::new(5)).unwrap();
    Move::parse_list("0@0,0 1@1,0 2@2,0")
        .unwrap()
        .into_iter()
        .for_each(|it| drop(theirs.apply(it)));
    let code = Link::of_replay(&theirs.replay()).unwrap().to_code().unwrap();
    let draws_boards = [1, 3].map(|turns| {
        let mut rig = Machine::new().menu();
        rig.receive(&code, "challenge");
        rig.click("Take the challenge");
        rig.place(turns);
        if turns == 1 {
            rig.keys("Escape");
            rig.click("Finish and compare");
        }
        rig.receive("", "refusal");
        let without_board = rig.tiles.len();
        assert!(rig.receive(&code, "challenge").shows("Friend"));
        rig.tiles.len() > without_board
    });
    assert_eq!(draws_boards, [false, true]);
}

#[test]
fn a_deal_that_its_seed_does_not_give_is_sent_only_as_a_challenge() {
    let variant = Variant::from_text(DOTS).unwrap();
    let board = variant.parse_board("#..\n...\n...").ok();
    for (setup, has_deal) in [
        (Setup::new(1), true),
        (Setup { board, ..Setup::new(1) }, false),
        (Setup { queue: variant.parse_queue("dot").unwrap(), ..Setup::new(1) }, false),
        (Setup { edition: crate::game::Edition::First, ..Setup::new(1) }, false),
    ] {
        let (mut rig, session) = (Machine::new().menu(), Session::new(&variant, setup).unwrap());
        let share = crate::ui::scenes::link::Share::open(&session.replay(), &mut rig.shell.app);
        rig.shell.follow(share);
        assert_eq!(rig.wait_for_text("Copy the rules").shows("Copy the deal"), has_deal);
        rig.click("Copy a challenge");
        assert_eq!(&rig.copied().setup(), session.setup());
    }
}

#[test]
fn a_link_that_arrives_during_a_game_pauses_it() {
    let mut rig = Rig::playing(r#"(extends: "classic")"#);
    rig.keys("space");
    rig.receive(&challenge(1, 1), "challenge");
    rig.keys("Escape");
    assert_eq!((rig.fact("phase"), rig.fact("turns")), ("paused".into(), 1.into()));
}

#[test]
fn the_scenes_of_links_fit_every_screen() {
    let (code, rules) = (challenge(5, 4), Link::of_variant(Variant::from_text(WIDE_MOD).unwrap()));
    let (replay, rules) = (Link::read(&code).unwrap().replay.unwrap(), rules.to_code().unwrap());
    for mut rig in screens().take(1).chain(phones()) {
        for (text, scene) in [(&*rules, "received"), (&code[..40], "refusal"), (&code, "challenge")]
        {
            rig.receive(text, scene);
            assert_tidy(&mut rig, scene, None);
        }
        rig.keys("Return");
        rig.wait_for_scene("play");
        rig.place(1);
        rig.keys("Escape");
        let paused = rig.shell.app.tr("play.paused");
        assert_tidy(&mut rig, "a challenge's pause", Some(&paused));
        rig.keys("Escape");
        rig.place(4);
        let verdict = rig.shell.app.tr("link.tied");
        rig.wait_for_text(&verdict);
        assert_tidy(&mut rig, "comparison", Some(&verdict));
        let answer = rig.shell.app.tr("link.answer");
        let is_in_view = |it: &Shown| it.text == answer && it.clip.contains_rect(it.rect);
        assert!(rig.frame(0).iter().any(is_in_view), "the answer is hidden at {:?}", rig.size);
        rig.receive(&code, "challenge");
        assert_tidy(&mut rig, "a challenge that has been played", None);
        let share = crate::ui::scenes::link::Share::open(&replay, &mut rig.shell.app);
        rig.shell.follow(share);
        assert_tidy(&mut rig, "share", None);
    }
}

#[test]
fn a_race_goes_to_the_faster_finish_and_shows_the_lead_in_seconds_on_a_phone() {
    let rules = r#"(extends: "sprint", board: (width: 4), supply: (draw: Fixed(["I", "I", "I"])),
        goal: (win: "lines >= 2"))"#;
    for (their_moves, verdict) in [
        ("wait:9000 HD wait:500 HD", "You win!"),
        ("HD HD", "Your friend wins"),
        ("HD", "You win!"),
    ] {
        let mut theirs = Session::new(&Variant::from_text(rules).unwrap(), Setup::new(3)).unwrap();
        Move::parse_list(their_moves).unwrap().into_iter().for_each(|it| drop(theirs.apply(it)));
        let mut rig = Rig::new();
        rig.size = egui::vec2(360.0, 640.0);
        rig.receive(&Link::of_replay(&theirs.replay()).unwrap().to_code().unwrap(), "challenge");
        rig.click("Take the challenge");
        rig.wait_for_fact("phase", "playing");
        rig.keys("space");
        rig.run(600);
        let texts: String = rig.frame(0).into_iter().map(|shown| shown.text).collect();
        let lead = if their_moves.starts_with("wait") { "To beat -" } else { "To beat +" };
        assert!(texts.contains(lead) && texts.contains("sVs friend"), "{texts}");
        rig.keys("space");
        rig.wait_for_text(verdict);
    }
}
