//! What one cell of a board holds, and the character that stands for it.

/// The contents of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Room for a block: `.`
    #[default]
    Empty,
    /// A block, which clears can remove: `#`, `2` to `9`, or `*` with a gem.
    Block(Block),
    /// Fills its groups for ever, and never moves: `@`
    Stone,
    /// Not part of the board: `-`
    Hole,
}

/// A block on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Block {
    /// How many more completed groups it takes to remove it, from 1 to 9.
    pub hits: u8,
    /// Whether removing it collects a gem.
    pub gem: bool,
    /// Whether it rose from the floor in a garbage row.
    pub(crate) garbage: bool,
    /// The shape it was part of, if the player placed it.
    pub(crate) shape: Option<u16>,
    /// The game's time when it was placed, in milliseconds.
    pub(crate) placed_ms: u32,
}

impl Block {
    pub(crate) const MAX_HITS: u8 = 9;
    pub(crate) const PLAIN: Self =
        Self { hits: 1, gem: false, garbage: false, shape: None, placed_ms: 0 };

    /// A plain block with as near to `hits` as a block can have.
    pub(crate) fn with_hits(hits: i64) -> Self {
        Self { hits: hits.clamp(1, Self::MAX_HITS.into()) as u8, ..Self::PLAIN }
    }
}

impl Cell {
    /// The cell that a character in a board's drawing stands for.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '.' | '□' | '·' | '⬜' => Self::Empty,
            '@' => Self::Stone,
            '-' => Self::Hole,
            '*' => Self::Block(Block { gem: true, ..Block::PLAIN }),
            '1'..='9' => Self::Block(Block { hits: symbol as u8 - b'0', ..Block::PLAIN }),
            '#' | '■' | '█' | '●' | '⬛' => Self::Block(Block::PLAIN),
            _ if symbol.is_whitespace() => Self::Empty,
            _ if symbol.is_alphabetic() => Self::Block(Block::PLAIN),
            _ => return None,
        })
    }

    /// The character that draws this cell.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Stone => '@',
            Self::Hole => '-',
            Self::Block(Block { gem: true, .. }) => '*',
            Self::Block(Block { hits: 1, .. }) => '#',
            Self::Block(Block { hits, .. }) => char::from(b'0' + hits.min(Block::MAX_HITS)),
        }
    }

    /// Whether it stays as it is, and where it is, for the whole game.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Stone | Self::Hole)
    }

    pub(crate) fn block(self) -> Option<Block> {
        match self {
            Self::Block(block) => Some(block),
            _ => None,
        }
    }
}
