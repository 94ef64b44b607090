//! The `falling` section of a weights file.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::features::{ChainFeatures, ColorFeatures, Features};
use super::network::Network;
use crate::bot::weights;
use crate::document::Report;
use crate::variant::{Mode, Variant};

const DEFAULT: &str = include_str!("../../../data/bots/falling.ron");
/// Read once, since every hint makes a new bot.
static BUILT_IN: LazyLock<Result<Weights, Report>> =
    LazyLock::new(|| weights::built_in(Mode::Falling, DEFAULT));

/// The length, as a vector, at which tuning keeps each set of weights: about the cost of one hole.
/// Whatever the bots value besides features is set against it.
pub(super) const WEIGHT_SCALE: i64 = 1000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::bot) struct Weights {
    /// For staying alive.
    pub(super) survival: Features,
    /// For building toward big clears, where they pay and the stack is low.
    pub(super) scoring: Features,
    /// For staying alive among matches, and for building chains where they pay. A file that lacks
    /// either has the built-in ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) colors: Option<ColorFeatures>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) chains: Option<ChainFeatures>,
    /// For `scorer`, it takes the place of `survival` and `scoring` in games like the one that it was fitted to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) network: Option<Network>,
}

impl Weights {
    pub fn of(variant: &Variant) -> Result<Self, Report> {
        let usual = || BUILT_IN.clone();
        let mut weights: Self = match variant.weights() {
            Some(source) => weights::parse(source, Mode::Falling)?,
            None => usual()?,
        };
        if variant.rules().matches.is_empty() {
            (weights.colors, weights.chains) = (None, None);
        } else if weights.colors.is_none() || weights.chains.is_none() {
            let usual = usual()?;
            weights.colors = weights.colors.or(usual.colors);
            weights.chains = weights.chains.or(usual.chains);
        }
        Ok(weights)
    }

    /// The text of a file that holds them.
    pub fn text(&self, comment: &str) -> String {
        weights::write(Mode::Falling, comment, self)
    }
}
