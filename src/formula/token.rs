//! Splits a formula into numbers, names and signs.

use std::ops::Range;

use super::Fault;
use crate::text::quoted;

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [&str; 20] = [
    "||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "!", "(", ")", "[", "]",
    ",", ":",
];

pub(super) const NO_POWERS: &str =
    "there are no powers: multiply, or use a table such as `[1, 2, 4, 8][n]`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(i64),
    Name(&'a str),
    Sign(&'static str),
    End,
}

/// The tokens of `text` with their byte ranges. The last is always [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Fault> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let word =
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
        let (token, length) = if first.is_ascii_digit() {
            (Token::Number(number(word, start)?), word.len())
        } else if !word.is_empty() {
            (Token::Name(word), word.len())
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            (Token::Sign(sign), sign.len())
        } else {
            return Err(stray(first, start));
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn number(word: &str, start: usize) -> Result<i64, Fault> {
    // In a table, `1,000` would quietly be two entries.
    if word.len() > 1 && word.starts_with('0') {
        let help = Some("write a thousand as `1000` or `1_000`".to_owned());
        return Err(Fault {
            range: start..start + word.len(),
            message: "a number cannot start with 0".to_owned(),
            help,
        });
    }
    word.replace('_', "").parse().map_err(|_| Fault {
        range: start..start + word.len(),
        message: format!("{} is not a whole number that fits in 64 bits", quoted(word)),
        help: word.contains(char::is_alphabetic).then(|| "to multiply, write `*`".to_owned()),
    })
}

fn stray(c: char, start: usize) -> Fault {
    let help = match c {
        '.' => Some("formulas use whole numbers: write `x * 3 / 2` for one and a half times"),
        '=' => {
            Some("to compare, write `==`; a counter's formula is just its new value, as in `x + 1`")
        }
        '&' => Some("write `&&` for \"and\""),
        '|' => Some("write `||` for \"or\""),
        '?' => Some("write `if(condition, then, otherwise)`"),
        '^' => Some(NO_POWERS),
        '×' => Some("to multiply, write `*`"),
        '–' | '—' | '−' => Some("to subtract, write a plain `-`"),
        '"' | '\'' => Some("names take no quotes, as in `tagged(hard)`"),
        _ => None,
    };
    Fault {
        range: start..start + c.len_utf8(),
        message: format!("{} has no meaning in a formula", quoted(&c.to_string())),
        help: help.map(str::to_owned),
    }
}
