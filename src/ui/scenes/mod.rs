//! The screens. Each is a [`Scene`](super::scene::Scene) on the shell's stack.

pub(crate) mod backup;
pub(crate) mod demo;
pub(crate) mod editor;
pub(crate) mod history;
pub(crate) mod link;
pub(crate) mod lobby;
pub(crate) mod map;
pub(crate) mod menu;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod settings;
mod spoiler;
pub(crate) mod viewer;
