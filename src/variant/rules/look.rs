//! The `look` field. It only names a look; what each is like is up to the window's theme.

use super::top_level::LOOK;
use super::values::OneOf;
use crate::document::{Node, Reader};
use crate::variant::Mode;

/// The colours and the scenery that a game asks to be shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Look {
    #[default]
    Plain,
    Island,
    Frost,
    Wood,
    Jewel,
    Ember,
    Hive,
    Meadow,
    Desert,
    Quarry,
    Candy,
    Neon,
}

pub(super) const LOOKS: OneOf<Look> = OneOf {
    choices: &[
        ("Plain", Look::Plain),
        ("Island", Look::Island),
        ("Frost", Look::Frost),
        ("Wood", Look::Wood),
        ("Jewel", Look::Jewel),
        ("Ember", Look::Ember),
        ("Hive", Look::Hive),
        ("Meadow", Look::Meadow),
        ("Desert", Look::Desert),
        ("Quarry", Look::Quarry),
        ("Candy", Look::Candy),
        ("Neon", Look::Neon),
    ],
    default: |_| Look::Plain,
};

/// The look of a game, whatever faults it has.
pub(crate) fn look_of(game: &Node) -> Look {
    LOOKS.read_with(&mut Reader::default(), LOOK.find(game), Mode::Placement)
}
