//! Rows of characters, kept as ragged as they were written so that painting changes little.

use super::route::items;
use crate::document::Node;
use crate::grid::Point;

pub(super) const GAP: char = '.';

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Drawing {
    pub rows: Vec<Vec<char>>,
}

impl Drawing {
    pub fn of(list: Option<&Node>) -> Self {
        let row = |row: &Node| row.as_text().unwrap_or_default().chars().collect();
        Self { rows: items(list).iter().map(row).collect() }
    }

    pub fn size(&self) -> Point {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        Point::new(width as i32, self.rows.len() as i32)
    }

    /// The character at a point. Beyond the rows' ends it is a gap.
    pub fn get(&self, at: Point) -> char {
        let row = usize::try_from(at.y).ok().and_then(|y| self.rows.get(y));
        let cell = row.zip(usize::try_from(at.x).ok()).and_then(|(row, x)| row.get(x));
        cell.copied().unwrap_or(GAP)
    }

    /// Draws in one of its rows, which grows to `width` if it is too short.
    pub fn set(&mut self, at: Point, symbol: char, width: i32) {
        let row = &mut self.rows[at.y as usize];
        if row.len() <= at.x as usize {
            row.resize(width as usize, GAP);
        }
        row[at.x as usize] = symbol;
    }

    pub fn set_width(&mut self, width: i32) {
        self.rows.iter_mut().for_each(|row| row.resize(width as usize, GAP));
    }

    /// Adds or drops rows at the top until there are `height`.
    pub fn set_height_from_floor(&mut self, height: i32, width: i32) {
        self.rows.reverse();
        self.rows.resize(height as usize, vec![GAP; width as usize]);
        self.rows.reverse();
    }

    pub fn text(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.iter().collect()).collect()
    }
}

/// Whether a point is within `size` cells of the top left.
pub(super) fn is_within(at: Point, size: Point) -> bool {
    (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y)
}
