//! Move generation and the bots, through the library and the command line.

mod commands;
mod duel;
mod either_mode;
mod falling;
mod heeding;
mod kinds;
mod moves;
mod placement;
mod protocol;
mod support;
