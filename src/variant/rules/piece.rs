//! A shape in one orientation, and the `L3:2` way of writing that.

use super::Shape;
use crate::document::{Place, Reader, Report, Source};
use crate::text::quoted;

/// One dealt shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Piece {
    /// An index into [`Variant::shapes`](crate::Variant::shapes).
    pub shape: usize,
    /// An index into [`Shape::orientations`].
    pub orientation: usize,
}

impl Piece {
    /// The piece as a queue writes it.
    pub(crate) fn text(self, shapes: &[Shape]) -> String {
        format!("{}:{}", shapes[self.shape].name(), self.orientation)
    }
}

/// The name in `name` or `name:orientation`, and the orientation if it is a number.
pub(crate) fn split_piece(text: &str) -> (&str, Option<usize>) {
    let (name, orientation) = text.split_once(':').unwrap_or((text, "0"));
    (name.trim(), orientation.trim().parse().ok())
}

/// Reads `name` or `name:orientation`, which is written at `place`.
pub(super) fn read(
    reader: &mut Reader,
    shapes: &[Shape],
    text: &str,
    place: &Place,
) -> Option<Piece> {
    let (name, orientation) = split_piece(text);
    let Some(shape) = shapes.iter().position(|shape| shape.name() == name) else {
        reader.unknown(place, "shape", name, shapes.iter().map(Shape::name));
        return None;
    };
    let count = shapes[shape].orientations().len();
    let orientation = orientation.filter(|&orientation| orientation < count);
    if orientation.is_none() {
        let help = format!("those of {} are numbered from 0 to {}", quoted(name), count - 1);
        reader.error_with(place, format!("{} names no orientation", quoted(text)), help);
    }
    Some(Piece { shape, orientation: orientation? })
}

pub(in crate::variant) fn parse_queue(shapes: &[Shape], text: &str) -> Result<Vec<Piece>, Report> {
    let source = Source::limited("the queue", None, text)?;
    let mut reader = Reader::default();
    let mut pieces = Vec::new();
    let mut start = 0;
    for item in source.text.split(',') {
        let place = Place { source: source.clone(), range: start..start + item.len() };
        start += item.len() + 1;
        if !item.trim().is_empty() {
            pieces.extend(read(&mut reader, shapes, item, &place));
        }
    }
    if reader.report.is_empty() { Ok(pieces) } else { Err(reader.report) }
}
