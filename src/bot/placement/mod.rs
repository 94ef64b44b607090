//! Bots for placement games.
//!
//! Survival is planned on bit sets ([`planner`], over [`beam`]). Points and goals are pursued on
//! whole games ([`pursuit`], [`exhaust`]), which is slower but knows every formula.

mod beam;
mod bits;
mod crowd;
mod exhaust;
mod features;
mod hand;
mod hindsight;
mod model;
mod network;
mod planner;
mod players;
mod pursuit;
mod search;
#[cfg(test)]
mod tests;
mod tune;
mod weights;

pub(super) use hindsight::{prove, review, solve};
pub(super) use players::{bot, hint};
pub(super) use tune::tune;
