//! Fumen, the text in which players of falling games pass positions around.
//!
//! After `v115@` come numbers in base 64, low digit first. Only the first [`page`] is read, and only
//! one is written. This file turns a page into a variant's board and pieces, and back.
//!
//! The `fumen` crate is not used. Its latest release (0.1.2, from 2020) panics on a piece that lies
//! off the field, as in `v115@vhBRAAAAA`, and its one error gives no cause.

mod page;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::page::{GREY, HEIGHT, Page, VERSION, WIDTH};
use crate::game::falling::Queue;
use crate::grid::{Block, Board, Cell, Point, Provenance, Tiling};
use crate::text::quoted;
use crate::variant::{Piece, Shape, Variant};

/// The pieces of the colours from 1, each with a mask for every row. A variant's shapes are matched
/// with them by form, whatever it calls them.
const PIECES: [(char, &[u64]); 7] = [
    ('I', &[0b1111]),
    ('L', &[0b100, 0b111]),
    ('O', &[0b11, 0b11]),
    ('Z', &[0b011, 0b110]),
    ('T', &[0b010, 0b111]),
    ('J', &[0b001, 0b111]),
    ('S', &[0b110, 0b011]),
];

/// How a comment begins if it is a quiz, which names the pieces: `#Q=[hold](falling)next`.
const QUIZ: &str = "#Q=";

/// A fumen whose data has not been read yet.
pub(crate) struct Fumen {
    version: String,
    data: String,
}

impl Fumen {
    /// The fumen in `text`, which may be a URL.
    pub fn find(text: &str) -> Option<Fumen> {
        let escapes = [("%40", "@"), ("%3F", "?"), ("%2B", "+"), ("%2F", "/")];
        let text = escapes.iter().fold(text.to_owned(), |text, (escape, plain)| {
            text.replace(escape, plain).replace(&escape.to_lowercase(), plain)
        });
        text.match_indices('@').find_map(|(at, _)| {
            // The letter only tells a viewer how to show it.
            let version = text.get(at.checked_sub(4)?..at)?.strip_prefix(['v', 'm', 'd'])?;
            let data = text[at + 1..].split(['&', '#']).next()?;
            let is_number = version.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| Fumen { version: version.to_owned(), data: data.to_owned() })
        })
    }

    /// The first page's field, resting on the floor of the variant's board. Its blocks are plain,
    /// and have the colours of the variant's shapes.
    pub fn board(&self, variant: &Variant) -> Result<Board, String> {
        let field = self.page()?.field;
        let rows = HEIGHT - field.iter().take_while(|row| **row == [0; WIDTH]).count();
        let (like, name) = (variant.board(), quoted(variant.name()));
        let (width, height) = (like.width(), like.height());
        if like.tiling() != Tiling::Squares {
            return Err(format!("a fumen has square cells, and {name} does not"));
        } else if width != WIDTH as i32 {
            return Err(format!(
                "a fumen is {WIDTH} cells wide, and the board of {name} is {width}"
            ));
        } else if rows > height as usize {
            return Err(format!(
                "the fumen is {rows} rows high, and the board of {name} is {height}"
            ));
        }
        let (mut board, shapes) =
            (Board::new(width, height, like.hidden()), shapes_by_color(variant));
        for (y, row) in (height - HEIGHT as i32..).zip(field) {
            for (x, color) in (0..).zip(row).filter(|&(_, color)| color > 0) {
                let mut block = Block::PLAIN;
                if let Some(shape) = shapes[usize::from(color)] {
                    block.provenance = Provenance::placed(shape, Duration::ZERO);
                }
                board.set(Point::new(x, y), Cell::Block(block));
            }
        }
        Ok(board)
    }

    /// The pieces that the first page names, if it is a quiz.
    pub fn queue(&self, variant: &Variant) -> Result<Option<Queue>, String> {
        let comment = self.page()?.comment?;
        let Some(quiz) = comment.strip_prefix(QUIZ) else { return Ok(None) };
        let shapes = shapes_by_color(variant);
        let pieces = |letters: &str| {
            let piece = |letter: char| {
                let color = PIECES.iter().position(|it| it.0 == letter.to_ascii_uppercase());
                let shape = color.and_then(|index| shapes[index + 1]);
                shape.map(|shape| Piece::new(shape, 0)).ok_or_else(|| {
                    let (letter, name) = (quoted(&letter.to_string()), quoted(variant.name()));
                    format!("the fumen deals {letter}, and {name} has no such shape")
                })
            };
            let letters = letters.chars().filter(|&c| !"[() ".contains(c));
            letters.map(piece).collect::<Result<Vec<_>, _>>()
        };
        // Any words of the comment's own come after a semicolon.
        let quiz = quiz.split(';').next().unwrap_or_default();
        let (held, rest) = quiz.split_once(']').unwrap_or(("", quiz));
        Ok(Some(Queue { held: pieces(held)?.pop(), pieces: pieces(rest)? }))
    }

    fn page(&self) -> Result<Page, String> {
        if self.version != VERSION {
            return Err(format!(
                "the fumen is v{}, and only v{VERSION} can be read: export it again as that",
                self.version
            ));
        }
        page::read(&self.data)
    }
}

/// The fumen of a position. It is a quiz if fumen has all the pieces of `queue`. `None` if it cannot
/// hold the board: one of another width, too high a stack, or any cell but a plain block.
pub(crate) fn write(variant: &Variant, board: &Board, queue: &Queue) -> Option<String> {
    let top = board.height() - HEIGHT as i32;
    if board.width() != WIDTH as i32 || board.top() < top {
        return None;
    }
    let mut field = [[0; WIDTH]; HEIGHT];
    for y in board.top()..board.height() {
        for (x, color) in (0..).zip(&mut field[(y - top) as usize]) {
            *color = match board.get(Point::new(x, y)) {
                Cell::Empty => 0,
                cell if cell.symbol() != '#' => return None,
                cell => cell
                    .block()?
                    .shape()
                    .and_then(|it| color_of(&variant.shapes()[it]))
                    .unwrap_or(GREY),
            };
        }
    }
    Some(page::write(&field, &quiz(variant, queue).unwrap_or_default()))
}

fn quiz(variant: &Variant, queue: &Queue) -> Option<String> {
    let letters = |pieces: &[Piece]| -> Option<String> {
        let color = |piece: &Piece| color_of(&variant.shapes()[piece.shape]);
        pieces.iter().map(|piece| Some(PIECES[usize::from(color(piece)?) - 1].0)).collect()
    };
    let (falling, next) = queue.pieces.split_at_checked(1)?;
    let held = letters(queue.held.as_slice())?;
    Some(format!("{QUIZ}[{held}]({}){}", letters(falling)?, letters(next)?))
}

/// The colour of the piece that `shape` is, as it is drawn or turned.
fn color_of(shape: &Shape) -> Option<u8> {
    let drawn = shape.orientations().first()?;
    let is_it = |(_, rows): &(char, &[u64])| drawn.clone().turns().any(|it| it.rows() == *rows);
    PIECES.iter().position(is_it).map(|index| index as u8 + 1)
}

/// For each colour, the first of the variant's shapes that has it.
fn shapes_by_color(variant: &Variant) -> [Option<usize>; GREY as usize + 1] {
    let colors: Vec<_> = variant.shapes().iter().map(color_of).collect();
    std::array::from_fn(|color| colors.iter().position(|&it| it == Some(color as u8)))
}
