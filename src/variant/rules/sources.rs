//! Every way in which a block can come onto the board, for the warnings that depend on which can.

use std::collections::BTreeSet;

use super::Rules;
use crate::grid::{Block, Board, Cell, Mark};

/// Where a block comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The board at the start.
    Drawing,
    /// The entry of `scatter` with this index.
    Scatter(usize),
    /// A garbage row, or an attack.
    Garbage,
    Shapes,
    /// Another block, which merges into it or leaves it as ash.
    Change,
}

impl Rules {
    /// Each block of the board's drawing, and at least one of every other that the rules can bring.
    pub(super) fn sources(&self) -> Vec<(Source, Block)> {
        let kinds = &self.kinds;
        let mut found = Vec::new();
        let mut add = |source, block| found.push((source, block));
        self.board.blocks().for_each(|(_, block)| add(Source::Drawing, block));
        for (index, scatter) in self.scatter.iter().enumerate() {
            scatter.cell.block().into_iter().for_each(|block| add(Source::Scatter(index), block));
        }
        let pattern = self.garbage.pattern.iter().flat_map(Board::blocks).map(|(_, block)| block);
        let garbage = pattern.chain(self.garbage.blocks.iter().flatten().copied());
        let attacks = self.attack.sends.as_ref().map(|_| self.attack.block);
        garbage.chain(attacks).for_each(|block| add(Source::Garbage, block));

        let marks = self.shapes.iter().flat_map(|it| it.orientations()).flat_map(|it| it.marks());
        let of_kind = |mark| if let Mark::Kind(letter) = mark { Some(letter) } else { None };
        let drawn: BTreeSet<_> = marks.filter_map(of_kind).collect();
        // A queue may name any kind as a piece's paint.
        let has_slots = self.shapes.iter().any(|shape| !shape.slots.is_empty());
        let painted = kinds.letters().filter(|_| has_slots);
        let dealt = drawn.into_iter().chain(painted);
        dealt.for_each(|letter| add(Source::Shapes, kinds.block(letter)));

        for kind in kinds.iter() {
            let merged = kind.becomes.map(|letter| kinds.block(letter));
            let ash = Some(kind.ash).filter(|_| kind.fuse > 0).and_then(Cell::block);
            merged.into_iter().chain(ash).for_each(|block| add(Source::Change, block));
        }
        found
    }
}
