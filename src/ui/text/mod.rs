//! The window's words, from `resources/text`, and the way it writes numbers and times.

mod daily;
mod dates;
mod goals;
mod results;
mod titles;

use std::fmt::Display;
use std::time::Duration;

use foldhash::HashMap;

pub(crate) use self::results::{figures, result_key, turns_key};
use crate::store::TouchControls;

/// A language that the window speaks.
pub(crate) struct Language {
    /// As the settings store it.
    pub code: &'static str,
    file: &'static str,
}

/// The first is the default.
pub(crate) const LANGUAGES: [Language; 2] = [
    Language { code: "en", file: include_str!("../../../resources/text/en.ron") },
    Language { code: "ko", file: include_str!("../../../resources/text/ko.ron") },
];

/// The strings of one language, by key.
pub(crate) struct Text(HashMap<String, String>);

impl Text {
    /// The language with that code, or the default.
    pub fn new(code: &str) -> Text {
        let language = LANGUAGES.iter().find(|known| known.code == code).unwrap_or(&LANGUAGES[0]);
        Text(ron::from_str(language.file).expect("a test reads every language"))
    }

    /// The string for `key`, if there is one.
    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Words from a variant's file, translated if the language has them under `=` and the words,
    /// with `#` for a number.
    pub fn word(&self, words: &str) -> String {
        if let Some(exact) = self.find(&format!("={words}")) {
            return exact.to_owned();
        }
        let number: String = words
            .chars()
            .skip_while(|c| !c.is_ascii_digit())
            .take_while(char::is_ascii_digit)
            .collect();
        let general = self
            .find(&format!("={}", words.replacen(&number, "#", 1)))
            .filter(|_| !number.is_empty());
        general.map_or_else(|| words.to_owned(), |general| general.replace('#', &number))
    }

    /// The name of a way to steer by touch.
    pub fn touch_controls(&self, controls: TouchControls) -> String {
        self.tr(match controls {
            TouchControls::Gestures => "touch.gestures",
            TouchControls::Buttons => "touch.buttons",
        })
    }

    /// The string for `key`. A test checks that every key in the source has one.
    pub fn tr(&self, key: &str) -> String {
        self.find(key).unwrap_or(key).to_owned()
    }

    /// The string for `key`, with each `{name}` in it replaced by its value.
    pub fn tr_with(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        // One pass over the template, so that braces in a value stay as they are.
        let mut parts = self.find(key).unwrap_or(key).split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_once('}').unwrap_or(("", part));
            match values.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => filled += &format!("{value}{rest}"),
                None => filled += &format!("{{{part}"),
            }
        }
        filled
    }
}

/// A number with its thousands set apart: `12,340`.
pub(crate) fn number(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    let mut text = String::from(if value < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A [`number`] that is a change, and so has a sign: `+1,200`.
pub(crate) fn signed(value: i64) -> String {
    format!("{}{}", if value > 0 { "+" } else { "" }, number(value))
}

/// A time to the millisecond: `1:02.345`, or `1:01:02.345` from an hour on.
pub(crate) fn clock(time: Duration) -> String {
    format!("{}.{:03}", short_clock(time), time.subsec_millis())
}

/// A time to the tenth, which can be read while it runs: `1:02.3`.
pub(crate) fn running_clock(time: Duration) -> String {
    format!("{}.{}", short_clock(time), time.subsec_millis() / 100)
}

/// A time to the second: `1:02`, or `1:01:02` from an hour on.
pub(crate) fn short_clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

#[cfg(test)]
mod tests;
