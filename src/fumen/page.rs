//! The digits of a fumen's first page.
//!
//! | part | digits |
//! |---|---|
//! | the field, as runs of like cells from the top left | 2 for each run |
//! | after an empty field, how many more pages have one | 1 |
//! | the page's piece, and its flags | 3 |
//! | if a flag says so, the length of a comment | 2 |
//! | the comment, escaped as in a URL | 5 for every 4 characters |

use crate::text::quoted;

pub(super) const VERSION: &str = "115";
pub(super) const WIDTH: usize = 10;
/// The rows above the floor. One more, under it, holds garbage that has yet to rise.
pub(super) const HEIGHT: usize = 23;
/// The last colour. An empty cell is 0.
pub(super) const GREY: u8 = 8;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CELLS: usize = WIDTH * (HEIGHT + 1);
/// A run's value for empty cells. Those of the colours follow it.
const EMPTY: usize = 8;
/// The flags count in this unit, above the piece's 8 colours, 4 turns and its cell.
const FLAG: usize = 8 * 4 * CELLS;
const IN_COLOR: usize = 4;
const HAS_COMMENT: usize = 8;
/// A comment's characters are those from the space on, in this base.
const CHARACTERS: usize = 96;
const LONGEST_COMMENT: usize = 4095;

/// The colour of each cell, from the top.
pub(super) type Field = [[u8; WIDTH]; HEIGHT];

pub(super) struct Page {
    pub field: Field,
    /// A fault here does not spoil the field.
    pub comment: Result<String, String>,
}

struct Digits(std::vec::IntoIter<usize>);

impl Digits {
    /// Takes a number of `count` digits.
    fn take(&mut self, count: usize) -> Result<usize, String> {
        let cut = "the fumen is cut short in its first page: copy the whole of it";
        (0..count).try_fold(0, |sum, place| Ok(sum + (self.0.next().ok_or(cut)? << (6 * place))))
    }
}

/// Reads what follows the `@`.
pub(super) fn read(data: &str) -> Result<Page, String> {
    let damaged = |cause: &str| format!("the fumen is damaged: {cause}");
    let digit = |c: char| {
        let stray = || damaged(&format!("{} cannot be in one", quoted(&c.to_string())));
        DIGITS.find(c).ok_or_else(stray)
    };
    let digits = data.chars().filter(|&c| c != '?' && !c.is_whitespace()).map(digit);
    let mut digits = Digits(digits.collect::<Result<Vec<_>, _>>()?.into_iter());

    let mut cells = Vec::new();
    while cells.len() < CELLS {
        let run = digits.take(2)?;
        let (value, length) = (run / CELLS, run % CELLS + 1);
        if !(EMPTY..=EMPTY + usize::from(GREY)).contains(&value) || cells.len() + length > CELLS {
            let row = cells.len() / WIDTH + 1;
            return Err(damaged(&format!("its field makes no sense from row {row}")));
        }
        cells.resize(cells.len() + length, (value - EMPTY) as u8);
        if (value, length) == (EMPTY, CELLS) {
            digits.take(1)?;
        }
    }
    let mut field = [[0; WIDTH]; HEIGHT];
    field.as_flattened_mut().copy_from_slice(&cells[..WIDTH * HEIGHT]);
    let has_comment = (digits.take(3)? / FLAG) & HAS_COMMENT != 0;
    let comment = if has_comment { read_comment(&mut digits) } else { Ok(String::new()) };
    Ok(Page { field, comment })
}

/// Only the escapes of ASCII are undone, since a quiz needs no others.
fn read_comment(digits: &mut Digits) -> Result<String, String> {
    let (mut escaped, mut packed) = (String::new(), 0);
    for index in 0..digits.take(2)? {
        packed = if index % 4 == 0 { digits.take(5)? } else { packed / CHARACTERS };
        escaped.push(char::from(b' ' + (packed % CHARACTERS) as u8));
    }
    let mut parts = escaped.split('%');
    let mut comment = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(byte) => comment += &format!("{}{}", char::from(byte), &part[2..]),
            None => comment += part,
        }
    }
    Ok(comment)
}

/// A whole fumen of one page. The `comment` is ASCII, and is cut to the length that a page holds.
pub(super) fn write(field: &Field, comment: &str) -> String {
    let mut text = format!("v{VERSION}@");
    let mut put = |number: usize, count: usize| {
        let digit = |place| char::from(DIGITS.as_bytes()[(number >> (6 * place)) % 64]);
        text.extend((0..count).map(digit));
    };
    let cells = [field.as_flattened(), &[0; WIDTH]].concat();
    for run in cells.chunk_by(u8::eq) {
        put((EMPTY + usize::from(run[0])) * CELLS + run.len() - 1, 2);
        if run.len() == CELLS {
            put(0, 1);
        }
    }
    put(FLAG * if comment.is_empty() { IN_COLOR } else { IN_COLOR + HAS_COMMENT }, 3);
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => vec![byte],
        false => format!("%{byte:02X}").into_bytes(),
    };
    let escaped: Vec<u8> = comment.bytes().flat_map(escape).take(LONGEST_COMMENT).collect();
    if !escaped.is_empty() {
        put(escaped.len(), 2);
    }
    for four in escaped.chunks(4) {
        put(four.iter().rfold(0, |sum, byte| sum * CHARACTERS + usize::from(byte - b' ')), 5);
    }
    text
}
