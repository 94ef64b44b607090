//! `gridlark duel`: our bots, our own binary, and small programs that misbehave.

use serde_json::{Value, json};

use crate::support::Folder;

fn duel(folder: &Folder, bots: &[&str], flags: &str) -> Value {
    let output = folder.command(&format!("duel --json {flags}")).args(bots).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn ourselves() -> String {
    format!("\"{}\" tbp", env!("CARGO_BIN_EXE_gridlark"))
}

#[test]
fn our_bot_beats_a_random_one_through_the_protocol_from_either_seat() {
    let report = duel(&Folder::with(&[]), &["random", &ourselves()], "--games 2 --ms 2");
    assert_eq!([&report["wins"], &report["losses"], &report["draws"]], [0, 2, 0], "{report}");
    assert_eq!([&report["sides"][0]["forfeits"], &report["sides"][1]["forfeits"]], [0, 0]);
    assert_eq!(report["sides"][1]["name"], "Gridlark");
    let high = report["win_rate"]["high"].as_f64().unwrap();
    assert!(report["win_rate"]["value"] == 0.0 && (high - 0.658).abs() < 0.001, "{report}");
}

#[test]
fn a_match_is_drawn_at_the_limit_on_pieces_and_a_draw_is_half_a_win() {
    let report = duel(&Folder::with(&[]), &["best", "best"], "--games 2 --pieces 9");
    assert_eq!((&report["draws"], &report["win_rate"]["value"]), (&json!(2), &json!(0.5)));
    assert_eq!(report["games"][1]["pieces"], json!([9, 9]));
    assert_eq!(report["sides"][1]["name"], "best (2)");
}

#[test]
fn the_seed_and_the_options_come_from_a_link_or_a_level_unless_flags_give_them() {
    let rules = r#"(extends: "versus", options: { "gift": (label: "Gift", max: 9) }, attack: (sends: "gift"))"#;
    let pack = r#"Pack(name: "P", base: (extends: "mine.ron"), levels: [(seed: 5, goal: (win: "cleared >= 5"))])"#;
    let folder = Folder::with(&[("mine.ron", rules), ("pack.ron", pack)]);
    let code = folder.command("link mine.ron --seed 7 --option gift=2").output().unwrap().stdout;
    let code = String::from_utf8(code).unwrap();
    for bots in [&["best"][..], &["best", "best"]] {
        for (variant, flags, expected) in [
            (code.trim(), "", [7, 2]),
            (code.trim(), "--seed 4 --option gift=3", [4, 3]),
            ("pack.ron", "--level 1", [5, 0]),
        ] {
            let flags = format!("--games 1 --pieces 1 --variant {variant} {flags}");
            let game = &duel(&folder, bots, flags.trim())["games"][0];
            assert_eq!([&game["seed"], &game["attack"][0]], expected, "{bots:?} {flags}");
        }
    }
    folder.refuses("tbp pack.ron --level 2", 1, &["no level 2"]);
}

#[test]
fn a_lone_bot_lasts_or_does_not_and_its_attack_is_counted() {
    let folder = Folder::with(&[]);
    assert_eq!(duel(&folder, &["random"], "--games 3")["outlasted"], 0);
    let report = duel(&folder, &["scorer"], "--games 1 --pieces 40");
    let attack = report["games"][0]["attack"][0].as_f64().unwrap();
    assert!(report["outlasted"] == 1 && attack > 0.0, "{report}");
    assert_eq!(report["sides"][0]["attack_a_piece"]["value"], attack / 40.0);
}

#[test]
fn a_plan_for_a_whole_tray_stops_at_the_last_piece() {
    let folder = Folder::with(&[("a.ron", r#"(extends: "placement", attack: (sends: "0"))"#)]);
    for bots in [&["best"][..], &["best", "best"]] {
        let report = duel(&folder, bots, "--variant a.ron --games 1 --pieces 4");
        assert_eq!(report["games"][0]["pieces"], json!(vec![4; bots.len()]));
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let folder = Folder::with(&[]);
    folder.refuses("duel best best --variant classic", 1, &["has no attacks"]);
    folder.refuses("duel best ./absent", 1, &["`./absent` cannot be started"]);
    folder.refuses("duel best ./absent --variant pairs-versus", 1, &["cannot express"]);
    folder.refuses("duel best \"open", 2, &["quote"]);
    folder.refuses("play classic --opponent ./absent", 1, &["has no attacks"]);
    folder.refuses("play versus --opponent ./absent", 1, &["`./absent` cannot be started"]);
    folder.refuses("play versus --ms 5", 2, &["--opponent"]);
    folder.refuses("duel best scorre", 2, &["did you mean `scorer`?"]);
    folder.refuses("duel best ./scorer", 1, &["`./scorer` cannot be started"]);
    folder.refuses("duel best best best", 2, &["best"]);
}

#[test]
fn a_match_makes_no_link() {
    Folder::with(&[("a.match", "")]).refuses("link a.match", 1, &["a.match is a match"]);
}

#[cfg(unix)]
mod mocks {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use super::*;

    /// A shell script that does `on_suggest` each time that it is asked. It has a child, which writes
    /// its number to a file and never ends.
    fn mock(on_suggest: &str) -> Folder {
        let script = format!(
            r#"sleep 1000 >/dev/null 2>&1 & echo $! >child
            printf '%s\n' '{{"type": "info", "name": "mo\u001bck"}}'
            while read -r line; do case $line in
                *'"rules"'*) echo '{{"type": "novel"}}'; echo '{{"type": "ready"}}';;
                *'"suggest"'*) {on_suggest};;
            esac; done"#
        );
        Folder::with(&[("mock.sh", &script)])
    }

    /// Waits for the state of the mock's child, as `ps` has it, to begin with one of `letters`. A
    /// process that has gone counts as a zombie.
    fn await_child(folder: &Folder, letters: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let id = std::fs::read_to_string(folder.0.path().join("child")).unwrap_or_default();
            let ps = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap();
            let state = String::from_utf8_lossy(&ps.stdout).trim().chars().next().unwrap_or('Z');
            if !id.is_empty() && letters.contains(state) {
                return;
            }
            assert!(Instant::now() < deadline, "the state is {state}, and not one of {letters}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[test]
    fn a_program_that_misbehaves_forfeits_each_game_and_is_not_left_running() {
        let floating = r#"{"location": {"type": "T", "orientation": "north", "x": 4, "y": 9}, "spin": "none"}"#;
        let suggest = |moves| format!(r#"echo '{{"type": "suggestion", "moves": [{moves}]}}'"#);
        for (on_suggest, why) in [
            (r"printf 'bo\033om' >&2; exit 3", "exit status: 3, after writing `bo\u{fffd}om`"),
            ("sleep 1000", "sent no `suggestion` in 1500 ms"),
            (r#"yes '{"type": "chatter"}'"#, "flooded"),
            (r"yes | tr -d '\n'", "megabyte"),
            (r"printf '\033[2J\n'", "`\u{fffd}[2J` is not JSON"),
            (r#"echo '{"type": "error", "reason": "tired"}'"#, "refused: `tired`"),
            (&suggest(floating), "illegal move: T north at x 4, y 9"),
            (&suggest(""), "found no move"),
        ] {
            let folder = mock(on_suggest);
            let report =
                duel(&folder, &["sh mock.sh", "random"], "--games 2 --ms 0 --patience 1500");
            assert_eq!([&report["losses"], &report["sides"][0]["forfeits"]], [2, 2], "{report}");
            assert_eq!(report["sides"][0]["name"], "mo\u{fffd}ck");
            assert!(report["games"][1]["forfeit"].as_str().unwrap().contains(why), "{report}");
            await_child(&folder, "Z");
        }
    }

    #[test]
    fn a_program_is_suspended_out_of_turn_and_dies_with_us_even_in_turn() {
        let (thinking, waiting) = (mock("sleep 1000"), mock("exit"));
        let other = format!("sh -c 'cd \"{}\"; . ./mock.sh'", waiting.0.path().display());
        let mut command = thinking.command("duel --patience 600000");
        let mut duel = command.args(["sh mock.sh", &other]).stderr(Stdio::null()).spawn().unwrap();
        await_child(&waiting, "T");
        await_child(&thinking, "SRI");
        duel.kill().and_then(|()| duel.wait()).unwrap();
        [thinking, waiting].iter().for_each(|folder| await_child(folder, "Z"));
    }
}
