//! The Tetris Bot Protocol, at both ends and without the pipes between them.
//!
//! [`message`] reads its lines, and a [`Dialect`] says its pieces and cells in a variant's terms. Each
//! end follows the [`situation`] that the messages describe: [`bot`] to think about it, and
//! [`front_end`] to know when the other end must be told afresh.

mod bot;
mod dialect;
mod front_end;
mod message;
mod situation;
#[cfg(test)]
mod tests;

pub(crate) use bot::{Answer, Engine};
pub(crate) use dialect::Dialect;
pub(crate) use front_end::FrontEnd;
pub(crate) use message::{FromBot, Lock};
