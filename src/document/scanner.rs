//! The marks, words and literals of RON, and the blanks and comments between them.

use std::sync::Arc;

use unicode_ident::{is_xid_continue, is_xid_start};

use super::{Diagnostic, Place, Source, Value, syntax};

const NUMBER_TYPES: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128", "f32", "f64"];

/// A position in a text. It rests at the end of what was last read, so that no place ends in a comment.
#[derive(Clone)]
pub(super) struct Scanner<'a> {
    source: &'a Arc<Source>,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source, at: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    /// The place from `start` up to here.
    pub fn since(&self, start: usize) -> Place {
        Place { source: self.source.clone(), range: start..self.at }
    }

    /// A fault at the character at `start`.
    fn fault(&self, start: usize, message: &str) -> Diagnostic {
        let range = start..self.source.text.ceil_char_boundary(start + 1);
        syntax::explain(Place { source: self.source.clone(), range }, message)
    }

    /// The fault of finding anything else next.
    pub fn expected(&self, what: &str) -> Diagnostic {
        match self.clone().start() {
            Ok(start) => self.fault(start, &format!("expected {what}")),
            Err(fault) => fault,
        }
    }

    fn skip_while(&mut self, mut holds: impl FnMut(char) -> bool) -> &'a str {
        let rest = self.rest();
        let skipped = &rest[..rest.find(|c| !holds(c)).unwrap_or(rest.len())];
        self.at += skipped.len();
        skipped
    }

    #[inline(always)]
    fn skip(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    /// Skips blanks and comments, and gives the position of what follows.
    pub fn start(&mut self) -> Result<usize, Diagnostic> {
        loop {
            self.skip_while(is_blank);
            let start = self.at;
            if self.skip("//") {
                self.skip_while(|c| c != '\n');
            } else if self.skip("/*") {
                self.block_comment()
                    .ok_or_else(|| self.fault(start, "this comment is never closed"))?;
            } else {
                return Ok(start);
            }
        }
    }

    fn block_comment(&mut self) -> Option<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            if self.skip("/*") {
                depth += 1;
            } else if self.skip("*/") {
                depth -= 1;
            } else {
                self.take()?;
            }
        }
        Some(())
    }

    /// The next character that is no blank and in no comment.
    pub fn peek(&self) -> Result<Option<char>, Diagnostic> {
        Ok(self.source.text[self.clone().start()?..].chars().next())
    }

    /// Reads `mark` if it comes next.
    pub fn eat(&mut self, mark: char) -> Result<bool, Diagnostic> {
        let mut ahead = self.clone();
        ahead.start()?;
        let found = ahead.take() == Some(mark);
        if found {
            *self = ahead;
        }
        Ok(found)
    }

    pub fn expect(&mut self, mark: char) -> Result<(), Diagnostic> {
        if self.eat(mark)? { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    /// Reads the identifier that starts here, if one does.
    pub fn word(&mut self) -> Option<&'a str> {
        let start = self.at;
        if self.skip("r#") {
            self.skip_while(|c| is_xid_continue(c) || ".+-".contains(c));
        } else if self.rest().starts_with(|c| c == '_' || is_xid_start(c)) {
            self.skip_while(is_xid_continue);
        }
        Some(&self.source.text[start..self.at]).filter(|word| !word.is_empty())
    }

    /// Reads the string, character or number that comes next, if one does.
    pub fn literal(&mut self) -> Result<Option<Value>, Diagnostic> {
        let start = self.start()?;
        let is_bytes = self.skip("b");
        let text = if self.rest().starts_with('"') { Some(self.quoted('"')?) } else { self.raw()? };
        if let Some(text) = text {
            return Ok(Some(if is_bytes { Value::Atom } else { Value::Text(text) }));
        }
        if self.rest().starts_with('\'') {
            let is_one =
                self.skip("'''") || self.quoted('\'').is_ok_and(|it| it.chars().count() == 1);
            return if is_one {
                Ok(Some(Value::Atom))
            } else {
                Err(self.fault(start, "expected a value"))
            };
        }
        self.at = start;
        self.number()
    }

    /// The text between the `quote` here and the next, with its escapes replaced.
    fn quoted(&mut self, quote: char) -> Result<String, Diagnostic> {
        let (start, mut text) = (self.at, String::new());
        self.take();
        loop {
            text += self.skip_while(|c| c != quote && c != '\\');
            let at = self.at;
            match self.take() {
                Some('\\') => {
                    text.push(self.escape().ok_or_else(|| self.fault(at, "invalid escape"))?)
                }
                Some(_) => return Ok(text),
                None => return Err(self.fault(start, "this string is never closed")),
            }
        }
    }

    /// The character that an escape stands for, after its backslash.
    fn escape(&mut self) -> Option<char> {
        let digits = match self.take()? {
            'n' => return Some('\n'),
            'r' => return Some('\r'),
            't' => return Some('\t'),
            '0' => return Some('\0'),
            mark @ ('\\' | '"' | '\'') => return Some(mark),
            'x' => {
                let mut room = 0..2;
                self.skip_while(|c| c != '"' && room.next().is_some())
            }
            'u' if self.skip("{") => {
                let digits = self.skip_while(|c| c != '}' && c != '"');
                self.skip("}");
                digits
            }
            _ => return None,
        };
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }

    /// The text of the `r".."` or `r#".."#` that starts here, if one does.
    fn raw(&mut self) -> Result<Option<String>, Diagnostic> {
        let (start, mut ahead) = (self.at, self.clone());
        let hashes = ahead.skip("r").then(|| ahead.skip_while(|c| c == '#'));
        let Some(hashes) = hashes.filter(|_| ahead.skip("\"")) else { return Ok(None) };
        let (text, after) = (ahead.rest().split_once(&format!("\"{hashes}")))
            .ok_or_else(|| self.fault(start, "this string is never closed"))?;
        self.at = self.source.text.len() - after.len();
        Ok(Some(text.to_owned()))
    }

    /// Finds where a number ends. Its value is for `ron` to read, once its type is known.
    fn number(&mut self) -> Result<Option<Value>, Diagnostic> {
        let (start, rest) = (self.at, self.rest());
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let starts_with = |heads: &[&str]| heads.iter().any(|head| unsigned.starts_with(head));
        let is_special = unsigned.len() < rest.len() && starts_with(&["inf", "NaN"]);
        let digits = unsigned.strip_prefix('.').unwrap_or(unsigned);
        if !is_special && !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let mut previous = 'e';
        let number = self.skip_while(|c| {
            let may_be_sign = matches!(std::mem::replace(&mut previous, c), 'e' | 'E');
            c.is_ascii_alphanumeric() || "_.".contains(c) || may_be_sign && "+-".contains(c)
        });
        let has_letters = is_special || starts_with(&["0x", "0X", "0o", "0O", "0b", "0B"]);
        match number.find(|c: char| c.is_ascii_alphabetic() && !"eE".contains(c)) {
            Some(unit) if !has_letters && !NUMBER_TYPES.contains(&&number[unit..]) => {
                Err(self.fault(start + unit, "expected the end of the number"))
            }
            _ => Ok(Some(Value::Atom)),
        }
    }
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}
