//! The dialogs that a game shows over itself. Each answers with a [`Command`](super::command::Command).

mod confirm;
mod controls;
mod intro;
mod pause;

pub(super) use self::confirm::Confirm;
pub(super) use self::controls::{choose_controls, has_chosen_controls};
pub(super) use self::intro::Intro;
pub(super) use self::pause::pause;
