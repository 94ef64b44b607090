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

#[test]
fn an_export_in_format_1_imports_and_can_be_carried_on() {
    let (first, second) = (Home::new(), Home::new());
    let all = json!({ "games": 4, "replays": 4, "settings": true });
    assert_eq!(first.json(&["import", fixture("1/export.jsonl").to_str().unwrap()]), all);
    assert_eq!(first.json(&["export", second.path("it").to_str().unwrap()]), all);
    assert_eq!(second.json(&["import", "it"]), all);
    assert_eq!(verified_scores(&second), [1511, 487, 15, 15]);
}
