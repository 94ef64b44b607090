use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use super::{LANGUAGES, Text, clock, number};

fn blanks(text: &Text) -> BTreeMap<&str, BTreeSet<&str>> {
    fn names(string: &str) -> BTreeSet<&str> {
        string.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0)).collect()
    }
    text.0
        .iter()
        .filter(|(key, _)| !key.starts_with('='))
        .map(|(key, string)| (key.as_str(), names(string)))
        .collect()
}

#[test]
fn every_language_has_the_same_keys_and_blanks() {
    let english = Text::new("en");
    for language in &LANGUAGES {
        let other = Text::new(language.code);
        let (english, other) = (blanks(&english), blanks(&other));
        let keys = english.keys().chain(other.keys());
        let differing: Vec<_> = keys.filter(|key| english.get(*key) != other.get(*key)).collect();
        assert!(differing.is_empty(), "{}: {differing:?}", language.code);
    }
}

/// Everything between double quotes in the window's source.
fn literals(path: &Path, found: &mut BTreeSet<String>) {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return;
    }
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| literals(&entry.unwrap().path(), found));
    } else {
        found.extend(std::fs::read_to_string(path).unwrap().split('"').map(str::to_owned));
    }
}

#[test]
fn the_source_and_the_language_files_have_the_same_keys() {
    let mut used = BTreeSet::new();
    for folder in ["src/ui", "src/host/web"] {
        literals(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut used);
    }
    let english = Text::new("en");
    let topic = |key: &str| key.split_once('.').map(|(topic, _)| topic.to_owned());
    let topics: BTreeSet<_> = english.0.keys().filter_map(|key| topic(key)).collect();
    let is_key = |text: &&String| {
        let is_plain = text.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c));
        is_plain && topic(text).is_some_and(|topic| topics.contains(&topic)) && !text.ends_with('.')
    };
    let missing: Vec<_> =
        used.iter().filter(is_key).filter(|key| english.find(key).is_none()).collect();
    assert!(missing.is_empty(), "missing from resources/text/en.ron: {missing:?}");

    let built_at_run_time =
        ["action.", "door.", "editor.", "handling.", "language.", "theme.", "title."];
    let is_spare = |key: &&String| {
        !used.contains(*key) && !built_at_run_time.iter().any(|start| key.starts_with(start))
    };
    assert_eq!(english.0.keys().filter(is_spare).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn braces_in_a_value_are_not_filled_again() {
    let text = Text([("k".to_owned(), "{a} and {b}".to_owned())].into_iter().collect());
    assert_eq!(text.tr_with("k", &[("a", &"{b}"), ("b", &2)]), "{b} and 2");
}

#[test]
fn numbers_and_times() {
    assert_eq!([0, 999, 1000, -123_456].map(number), ["0", "999", "1,000", "-123,456"]);
    assert_eq!(number(i64::MIN), "-9,223,372,036,854,775,808");
    assert_eq!(clock(Duration::from_millis(62_045)), "1:02.045");
    assert_eq!(clock(Duration::from_secs(3662)), "1:01:02.000");
}
