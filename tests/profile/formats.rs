//! Files that earlier releases wrote must open for ever. Samples of a new format go in a folder of
//! its number, and the old ones never change.

use serde_json::json;

use crate::support::*;

fn verified_scores(home: &Home) -> Vec<i64> {
    let verify = |name: std::path::PathBuf| {
        let path = home.path("replays").join(name);
        home.json(&["replay", path.to_str().unwrap(), "--verify"])["score"].as_i64().unwrap()
    };
    files(&home.path("replays")).into_keys().map(verify).collect()
}

#[test]
fn replays_in_format_1_verify() {
    assert_eq!(verified_scores(&Home::sample()), [1511, 487, 15]);
}

/// Each sample is a bot's game and then a careless one, so that between them they use most rules. The
/// game that it names must not change either: records are filed under its fingerprint, and mods
/// extend it. A game that was corrected has a sample for each format, and plays as the latest.
#[test]
fn every_shipped_game_keeps_its_rules_and_its_replay() {
    let home = Home::new();
    let games = home.json(&["list"])["variants"].as_array().unwrap().clone();
    for name in games.iter().map(|game| game["name"].as_str().unwrap()) {
        let samples = [1, 2].map(|format| fixture(&format!("{format}/gallery/{name}.replay")));
        let samples: Vec<_> = samples.into_iter().filter(|sample| sample.exists()).collect();
        let latest = samples.last().unwrap_or_else(|| panic!("record a game of {name}"));
        let text = std::fs::read_to_string(latest).unwrap();
        let head: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        assert_eq!(home.json(&["show", name])["fingerprint"], head["fingerprint"], "{name}");
        for sample in samples {
            home.json(&["replay", sample.to_str().unwrap(), "--verify"]);
        }
    }
    let galleries = [1, 2].map(|format| files(&fixture(&format!("{format}/gallery"))).into_keys());
    let recorded: std::collections::BTreeSet<_> = galleries.into_iter().flatten().collect();
    assert_eq!(recorded.len(), games.len(), "a shipped game is gone");
}

#[test]
fn an_export_in_format_1_imports_and_can_be_carried_on() {
    let (first, second) = (Home::new(), Home::new());
    let all = json!({ "games": 4, "replays": 4, "settings": true });
    assert_eq!(first.json(&["import", fixture("1/export.jsonl").to_str().unwrap()]), all);
    assert_eq!(first.json(&["export", second.path("it").to_str().unwrap()]), all);
    assert_eq!(second.json(&["import", "it"]), all);
    assert_eq!(verified_scores(&second), [1511, 487, 15, 15]);
}

const WRITTEN: [&str; 4] = ["game.ron", "shapes.ron", "kicks.ron", "weights.ron"];

#[test]
fn a_variant_with_its_shapes_kicks_and_weights_in_format_1_loads() {
    let home = Home::new();
    let path = |name| fixture("1/written").join(name).display().to_string();
    for name in WRITTEN {
        assert_eq!(home.json(&["check", &path(name)])[0]["faults"], json!([]), "{name}");
    }
    assert_eq!(home.json(&["show", &path("game.ron")])["fingerprint"], "3497df6fd6a9832f");
}

#[test]
fn each_of_those_is_refused_in_a_newer_format() {
    for newer in WRITTEN {
        let home = Home::new();
        files(&fixture("1/written")).iter().for_each(|(name, text)| write(&home.path(name), text));
        write(&home.path(newer), home.read(newer).replace("format: 1,", "format: 2,"));
        home.refuses(&["check", "game.ron"], 1, "this file has format 2");
    }
}

#[test]
fn a_match_in_format_1_verifies_unless_an_attack_is_forged() {
    let (home, path) = (Home::new(), fixture("1/versus.match"));
    let result = home.json(&["replay", path.to_str().unwrap(), "--verify"]);
    assert_eq!((&result["wins"], &result["attack"]), (&json!([0, 2]), &json!([0, 26])));

    let forged = std::fs::read_to_string(path).unwrap().replacen("0:attack:", "0:attack:1", 1);
    write(&home.path("forged"), forged);
    home.refuses(&["replay", "forged", "--verify"], 1, "is due here");
    assert_eq!(home.run(&["check", "forged"]).code, 1);
}

#[test]
fn an_export_in_format_2_brings_its_match() {
    let home = Home::new();
    assert_eq!(home.json(&["import", fixture("2/export.jsonl").to_str().unwrap()])["matches"], 1);
    assert_eq!(home.json(&["check", "matches"])[0]["ok"], true);
}
