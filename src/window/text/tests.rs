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

fn keys_used(path: &Path, keys: &mut Vec<String>) {
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| keys_used(&entry.unwrap().path(), keys));
    } else if !path.ends_with("tests.rs") {
        let source = std::fs::read_to_string(path).unwrap();
        let calls = source.split(".tr(").skip(1).chain(source.split(".tr_with(").skip(1));
        let literals =
            calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split_once('"'));
        keys.extend(literals.map(|(key, _)| key.to_owned()));
    }
}

#[test]
fn every_key_in_the_source_has_a_string() {
    let mut keys = Vec::new();
    keys_used(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/window"), &mut keys);
    assert!(!keys.is_empty());
    let english = Text::new("en");
    keys.retain(|key| english.find(key).is_none());
    assert!(keys.is_empty(), "missing from resources/text/en.ron: {keys:?}");
}

#[test]
fn braces_in_a_value_are_not_filled_again() {
    let text = Text([("k".to_owned(), "{a} and {b}".to_owned())].into());
    assert_eq!(text.tr_with("k", &[("a", &"{b}"), ("b", &2)]), "{b} and 2");
}

#[test]
fn numbers_and_times() {
    assert_eq!([0, 999, 1000, -123_456].map(number), ["0", "999", "1,000", "-123,456"]);
    assert_eq!(number(i64::MIN), "-9,223,372,036,854,775,808");
    assert_eq!(clock(Duration::from_millis(62_045)), "1:02.045");
    assert_eq!(clock(Duration::from_secs(3662)), "1:01:02.000");
}
