//! The reporting commands, as scripts see them.

use serde_json::json;

use crate::support::{Folder, assert_says};

#[test]
fn run_reports_the_board_the_turns_and_the_piece() {
    let run = Folder::with(&[]).json(&["run", "classic", "--queue", "O,I", "--moves", "-L L HD"]);
    assert_eq!(run["turns"][0]["cells"], json!([[3, 18], [4, 18], [3, 19], [4, 19]]));
    assert_eq!(
        [&run["score"], &run["over"], &run["turns"][0]["spin"]],
        [&json!(38), &json!(false), &json!(null)]
    );
    assert_eq!(run["piece"], json!({ "shape": "I", "cells": [[3, 0], [4, 0], [5, 0], [6, 0]] }));
    assert_eq!(run["board"][19], "...##.....");
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let folder = Folder::with(&[("wide.txt", "..........#")]);
    for (args, code, words) in [
        (
            &["run", "placement", "--queue", "dot,dot", "--moves", "0@4,4 1@4,4"][..],
            1,
            &["move 2", "1@4,4", "taken"][..],
        ),
        (&["run", "classic", "--moves", "L HOLF"], 1, &["move 2", "`HOLD`"]),
        (&["run", "classic", "--moves", "wait:1e9"], 1, &["wait:MS"]),
        (&["run", "classic", "--queue", "I,Q", "--moves", ""], 1, &["the queue:1:3", "`Q`"]),
        (&["run", "classic", "--board", "wide.txt", "--moves", ""], 1, &["wide.txt:1:11"]),
        (&["run", "classic", "--board", "gone.txt", "--moves", ""], 1, &["gone.txt"]),
        (&["show", "clasic"], 1, &["`classic`"]),
        (&["show", "classic", "--shapes", "sprint"], 1, &["no shape set"]),
        (&["run", "retro", "--option", "start_level=20", "--moves", ""], 2, &["from 0 to 19"]),
        (&["run", "retro", "--option", "startlevel=2", "--moves", ""], 2, &["`start_level`"]),
        (&["deal", "classic", "--seed", "x"], 2, &["--seed"]),
    ] {
        let ran = folder.run(args);
        assert_eq!((ran.code, ran.out.as_str()), (Some(code), ""), "{args:?}");
        assert_says(&ran.err, words);
    }
}

#[test]
fn falling_moves_after_the_end_are_reported_but_no_error() {
    let ran = Folder::with(&[]).run(&["run", "classic", "--moves", &"HD ".repeat(40)]);
    assert_eq!(ran.code, Some(0));
    assert_says(&(ran.out + &ran.err), &["Game over", "were not played"]);
}

#[test]
fn list_shows_mods_broken_ones_and_where_they_go() {
    let folder = Folder::with(&[
        ("home/mods/good.ron", r#"(extends: "classic")"#),
        ("home/mods/bad.ron", "(oops"),
    ]);
    let list = folder.json(&["list"]);
    let good =
        list["variants"].as_array().unwrap().iter().find(|item| item["name"] == "good").unwrap();
    assert_eq!([&good["mode"], &list["broken"][0]["name"]], ["falling", "bad"]);
    assert_says(
        &folder.output(&["list"]),
        &[&folder.path("home/mods").display().to_string(), "devcamp"],
    );
}

#[test]
fn check_goes_through_every_file() {
    let kicks = "Kicks(tables: [\n(offsets: { \"0R\": [(0, 99)] })])";
    let folder = Folder::with(&[
        ("a.ron", "(extends: 1)"),
        ("b.ron", r#"(extends: "tens")"#),
        ("k.ron", kicks),
    ]);
    let ran = folder.run(&["check", "a.ron", "b.ron", "k.ron", "srs"]);
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), "b.ron: ok\nsrs: ok\n"));
    assert_says(&ran.err, &["a.ron:1:11", "k.ron:2:24", "2 of 4"]);
    let report: serde_json::Value =
        serde_json::from_str(&folder.run(&["check", "a.ron", "--json"]).out).unwrap();
    assert_eq!([&report[0]["faults"][0]["line"], &report[0]["faults"][0]["column"]], [1, 11]);
}

#[test]
fn a_starter_from_any_game_is_that_game() {
    let folder = Folder::with(&[("own.ron", r#"(extends: "rush", board: (width: 7))"#)]);
    let sources =
        crate::gallery::names().into_iter().chain(["devcamp".to_owned(), "own.ron".to_owned()]);
    for (index, from) in sources.enumerate() {
        let name = format!("mine{index}");
        folder.output(&["new", &name, "--from", &from]);
        assert_eq!(folder.output(&["check", &name]), format!("{name}: ok\n"), "from {from}");
        assert_eq!(
            folder.json(&["show", &name])["fingerprint"],
            folder.json(&["show", &from])["fingerprint"],
            "from {from}"
        );
    }
}

#[test]
fn new_never_overwrites_and_keeps_names_inside_the_mods_folder() {
    let folder = Folder::with(&[("home/mods/mine-shapes.ron", "precious")]);
    assert_eq!(folder.run(&["new", "mine"]).code, Some(1));
    assert_eq!(
        std::fs::read_to_string(folder.path("home/mods/mine-shapes.ron")).unwrap(),
        "precious"
    );
    assert!(!folder.path("home/mods/mine.ron").exists());
    for name in ["../escape", "a\"b", ".hidden", "daily"] {
        assert_eq!(folder.run(&["new", name]).code, Some(2), "{name}");
    }
    folder.output(&["new", "here/내 게임.ron", "--from", "classic", "--shapes", "tens"]);
    assert_eq!(folder.json(&["show", "here/내 게임.ron"])["shapes"].as_array().unwrap().len(), 9);
}

#[test]
fn check_reads_a_weights_file_by_itself() {
    let falling = include_str!("../../data/bots/falling.ron");
    let placement = include_str!("../../data/bots/placement.ron");
    let folder = Folder::with(&[("a.ron", falling), ("b.ron", placement)]);
    assert_says(&folder.output(&["check", "a.ron", "b.ron"]), &["a.ron: ok", "b.ron: ok"]);
    folder.write("b.ron", placement.replacen("corners", "croners", 1));
    assert_says(&folder.run(&["check", "b.ron"]).err, &["b.ron:", "did you mean `corners`?"]);
}

#[test]
fn the_shell_gets_completions_a_manual_page_and_a_version() {
    let folder = Folder::with(&[]);
    assert_says(&folder.output(&["completions", "bash"]), &["--shapes", "deal", "sprint"]);
    assert_says(&folder.output(&["completions", "zsh"]), &["(random casual best scorer)"]);
    assert_says(&folder.output(&["man"]), &[".TH gridlark"]);
    assert_says(&folder.output(&["--version"]), &[env!("CARGO_PKG_VERSION")]);
}
