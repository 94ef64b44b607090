//! A small network that says how much more than usual a position will earn from here on.
//!
//! [`inputs`] describes a position as a few dozen yes-or-no inputs, among them the spin set-ups
//! that [`slots`] finds. Each input adds its weights to [`UNITS`] sums. The value is what the first
//! half of those have above zero, less what the second half have. That takes only `+`, `*` and
//! `max` in a fixed order, so it is the same on every platform.

mod inputs;
mod slots;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::inputs::Reader;
pub(super) use self::inputs::{COUNT, Outlook};
#[cfg(test)]
pub(super) use self::slots::Slots;
use super::evaluator::{Evaluator, Forecast};
use super::lanes::Lanes;
use super::payoffs::{Payoffs, Prices};
use super::view::View;
use super::weights::WEIGHT_SCALE;
use crate::bot::cpu;
use crate::game::Game;
use crate::text::quoted;
use crate::variant::Piece;
use crate::variant::rules::{Clearing, Draw, Fact};

pub(super) const UNITS: usize = 16;
/// A file holds each weight as a whole number of these.
const STEP: f32 = 1.0 / 100.0;
/// The fewest previews with which it plays as it learned to.
pub(super) const PREVIEWS: usize = 3;

pub(super) type Sums = Lanes<f32, UNITS>;

/// What a game must share with the one that a network was fitted to.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fitted {
    width: i32,
    height: i32,
    shapes: usize,
    /// The cells of all the shapes.
    cells: usize,
    /// The shapes whose spins pay.
    spinning: usize,
    bag: bool,
    hold: bool,
}

impl Fitted {
    /// `None` unless `game` is one of rows on a plain board, in which it pays to build.
    pub fn of(game: &Game, evaluator: &Evaluator, prices: &Prices) -> Option<Self> {
        let (rules, traits) = (game.variant().rules(), game.variant().traits());
        let is_of_rows = traits.clearing == Clearing::DropRows;
        let is_plain = !traits.varies_blocks
            && game.tally().get(Fact::IceLeft) == 0
            && evaluator.ground.fixed.iter().all(|&row| row == 0);
        let can_build = prices.rewards_many && rules.supply.previews >= PREVIEWS && !game.sinks();
        let spinning = rules.falling.bodies.iter().filter(|body| !body.spins.is_empty());
        (is_of_rows && is_plain && can_build).then(|| Self {
            width: rules.board.width(),
            height: rules.board.height(),
            shapes: rules.shapes.len(),
            cells: rules.shapes.iter().map(|it| it.orientations()[0].cells().count()).sum(),
            spinning: if prices.rewards_spins { spinning.count() } else { 0 },
            bag: matches!(rules.supply.draw, Draw::Bag),
            hold: rules.supply.hold,
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Section", into = "Section")]
pub(super) struct Network {
    pub fitted: Fitted,
    /// For each input, what it adds to the sums.
    pub weights: Arc<Vec<Sums>>,
}

impl Network {
    #[inline(always)]
    pub fn sums(&self, inputs: &[u16]) -> Sums {
        let mut sums = [0.0; UNITS];
        for &input in inputs {
            let weights = &self.weights[usize::from(input)].0;
            for unit in 0..UNITS {
                sums[unit] += weights[unit];
            }
        }
        Lanes(sums)
    }
}

/// The network's answer, in rows of the biggest plain clear.
#[inline(always)]
pub(super) fn value(Lanes(sums): &Sums) -> f32 {
    let above_zero = |unit: usize| if sums[unit] > 0.0 { sums[unit] } else { 0.0 };
    let [a, b, c, d, e, f, g, h]: [f32; UNITS / 2] =
        std::array::from_fn(|unit| above_zero(unit) - above_zero(unit + UNITS / 2));
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// A network at work on one variant.
pub(super) struct Estimator {
    pub network: Network,
    reader: Reader,
}

impl Estimator {
    pub fn new(network: Network, evaluator: &Evaluator) -> Self {
        let reader = Reader::new(evaluator.rules(), &evaluator.extent, network.fitted.spinning > 0);
        Self { network, reader }
    }

    /// The inputs for what is still to come once a line has `used` some of the queue.
    pub fn outlook(&self, view: &View, held: Option<Piece>, used: usize) -> Outlook {
        self.reader.outlook(view, held, used)
    }

    /// The worth of `position`, which is in that state of the payoffs.
    #[inline(never)]
    pub fn read(
        &mut self,
        position: &Forecast,
        (payoffs, state): (&mut Payoffs, usize),
        outlook: Outlook,
    ) -> i64 {
        let (is_primed, streak) =
            (payoffs.is_primed(state), payoffs.tally(state).get(Fact::Streak));
        cpu::fastest(
            #[inline(always)]
            || {
                self.reader.read(position, (is_primed, streak as usize), outlook);
                (value(&self.network.sums(&self.reader.inputs.0)) * WEIGHT_SCALE as f32) as i64
            },
        )
    }

    /// How many nodes more than usual a reading takes, where many shapes can spin.
    pub fn cost(&self) -> usize {
        2 * self.network.fitted.spinning.saturating_sub(1)
    }

    /// The inputs of the position that was last read.
    pub fn inputs(&self) -> &[u16] {
        &self.reader.inputs.0
    }
}

/// A network as a weights file has it. An input that is left out weighs nothing.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    fitted: Fitted,
    inputs: BTreeMap<String, Vec<i16>>,
}

impl From<Network> for Section {
    fn from(Network { fitted, weights }: Network) -> Self {
        let mut inputs = BTreeMap::new();
        for (input, Lanes(weights)) in weights.iter().enumerate() {
            let steps = weights.map(|weight| (weight / STEP).round() as i16);
            if steps != [0; UNITS] {
                inputs.insert(inputs::name(input), steps.to_vec());
            }
        }
        Self { fitted, inputs }
    }
}

impl TryFrom<Section> for Network {
    type Error = String;

    fn try_from(Section { fitted, inputs }: Section) -> Result<Self, String> {
        let mut weights = vec![Lanes([0.0; UNITS]); COUNT];
        for (name, steps) in inputs {
            let input = inputs::named(&name)
                .ok_or_else(|| format!("the network has no input {}", quoted(&name)))?;
            let steps: [i16; UNITS] = (steps.as_slice().try_into())
                .map_err(|_| format!("the input {} must have {UNITS} weights", quoted(&name)))?;
            weights[input] = Lanes(steps.map(|steps| f32::from(steps) * STEP));
        }
        Ok(Self { fitted, weights: Arc::new(weights) })
    }
}
