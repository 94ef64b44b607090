//! What the bots look at in a stack, and how much each thing weighs.

use serde::{Deserialize, Serialize};

/// Weights as the tuner sees them.
pub(super) trait Vector: Copy {
    fn to_vec(self) -> Vec<f64>;

    /// The reverse of [`Self::to_vec`], rounded.
    fn from_values(values: &[f64]) -> Self;
}

/// Declares a struct together with what walks its fields, so that they cannot fall out of step.
macro_rules! features {
    ($(#[$about:meta])* $type:ident: $($(#[$doc:meta])* $name:ident,)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $type {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl $type {
            #[inline(always)]
            pub fn weigh(&self, amounts: &Self) -> i64 {
                0 $(+ i64::from(self.$name) * i64::from(amounts.$name))*
            }
        }

        impl Vector for $type {
            fn to_vec(self) -> Vec<f64> {
                vec![$(self.$name.into()),*]
            }

            fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter().map(|value| value.round() as i32);
                Self { $($name: values.next().unwrap_or(0),)* }
            }
        }
    };
}

features! {
    /// A number for each feature: how much of it there is, or what one of it is worth.
    Features:

    // A turn. These add up along a line of play.
    /// The height of the piece's middle, in half rows.
    landing,
    /// Groups completed.
    cleared,
    /// Groups completed, times the piece's own cells that vanished.
    eroded,
    /// Points scored, in eighths of what clearing one row gives.
    points,

    // The stack at the end of the line.
    /// Rows up to the highest block.
    height,
    /// Stretches of empty cells in a row, beyond the first. A row with none counts -1.
    breaks,
    /// Empty cells right beneath a filled one.
    caves,
    /// Empty cells anywhere beneath a block.
    holes,
    /// Rows with a hole.
    holed_rows,
    /// Holes with open air beside them, which a tuck may fill.
    open_holes,
    /// Blocks that lie above a hole, with no stone between.
    burden,
    /// Open cells with both neighbours filled.
    slots,
    /// For each slot, the empty cells straight beneath it.
    wells,
    /// The part of `slots` and `wells` that is in the deepest column, above any stone.
    shaft,
    /// Rows that lack one cell, in open air, up to the height of the tallest piece.
    ready,
    /// Whether two columns side by side are level.
    flat,
    /// How many of a step up and a step down, by one row, the surface has.
    steps,
    /// The same for steps of two rows.
    ledges,
}

features! {
    /// The same for a game with matches.
    ColorFeatures:

    // A turn.
    /// The links of its chain beyond the first.
    links,

    // The board.
    /// The hits that the blocks still need.
    blocks,
    /// Sets of matching neighbours, lone blocks included.
    clumps,
    /// Changes of colour down each column.
    layers,
    /// Empty cells right beneath a block that can fall.
    gaps,
    /// In a game that can be won, the `layers` over each fixed block.
    buried,
    /// The blocks over each fixed one, if they all match it.
    primed,
    /// The cube of each column's height, where a full one is 10.
    heights,
    /// The steps between neighbouring columns.
    bumps,
    /// With paths, the square of the width of each clump in open air, where wall to wall is 16.
    spans,
    /// The same for the clumps that touch a wall.
    wall_spans,
}

features! {
    /// The same for building chains.
    ChainFeatures:

    // A line of play.
    /// Its turns.
    turns,
    /// The worth of a chain that it sets off, where it ends there.
    fired,
    /// The blocks that it matches, where it goes on building.
    spent,

    // The best chain that a few blocks of one colour, dropped on one column, would set off.
    /// Its worth.
    promise,
    /// How many blocks that takes.
    keys,
    /// The height of that column.
    trigger,
    /// The columns, up to two on each side, that lie between it and a higher one.
    elbow_room,
    /// `pairs` and `triples` among the blocks that the chain would leave.
    spare_pairs,
    spare_triples,

    // The board.
    /// Pairs of matching neighbours.
    pairs,
    /// Blocks with two or more matching neighbours.
    triples,
    /// The rows by which columns are lower than both of their neighbours, and higher.
    pits,
    peaks,
    /// The squares of the steps between neighbouring columns.
    bumps,
    /// Each column's height over the mean, times its distance from the nearer wall.
    middle,
    /// It grows with the square of how far the board is past a safe fill.
    crowding,
}
