//! The `falling` section of a weights file.

use serde::{Deserialize, Serialize};

use super::features::Features;
use crate::bot::weights;
use crate::document::Report;
use crate::variant::{Mode, Variant};

const DEFAULT: &str = include_str!("../../../data/bots/falling.ron");

/// The length, as a vector, at which tuning keeps each set of weights: about the cost of one hole.
/// Whatever the bots value besides features is set against it.
pub(super) const WEIGHT_SCALE: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::bot) struct Weights {
    /// For staying alive.
    pub(super) survival: Features,
    /// For building toward big clears, where they pay and the stack is low.
    pub(super) scoring: Features,
}

impl Weights {
    pub fn of(variant: &Variant) -> Result<Self, Report> {
        weights::read(variant, DEFAULT)
    }

    /// The text of a file that holds them.
    pub fn text(&self, comment: &str) -> String {
        weights::write(Mode::Falling, comment, self)
    }
}
