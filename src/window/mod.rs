//! The game window.
//!
//! [`backend`] opens it with ggez and feeds a [`shell`], which runs a stack of [`scene`]s. Scenes
//! are made of [`widgets`] and [`draw`]ing, in a [`theme`] and a language ([`text`]). They animate
//! what a game reports and decide none of its rules.

mod app;
mod backend;
mod draw;
mod fonts;
mod gamepad;
mod input;
mod menu;
mod probe;
mod scene;
mod shell;
mod sound;
mod task;
mod text;
mod theme;
mod watch;
mod widgets;

pub(crate) use backend::Error;

/// Opens the window on the menu, and returns when it closes.
pub(crate) fn run() -> Result<(), Error> {
    backend::run(shell::Shell::new(app::App::new(), vec![Box::new(menu::Menu::default())]))
}
