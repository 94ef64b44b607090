//! The game window.
//!
//! [`backend`] opens it with ggez and feeds a [`shell`], which runs a stack of [`scene`]s. Scenes
//! are made of [`widgets`] and [`draw`]ing, in a [`theme`] and a language ([`text`]). They animate
//! what a game reports and decide none of its rules.

mod app;
mod backend;
mod bindings;
mod demo;
mod draw;
mod editor;
mod fonts;
mod gamepad;
mod history;
mod input;
mod lobby;
mod menu;
mod play;
mod probe;
mod request;
mod rules;
mod scene;
mod settings;
mod shell;
mod sound;
mod stage;
mod table;
mod task;
mod text;
mod theme;
mod toasts;
mod viewer;
mod watch;
mod widgets;

pub(crate) use backend::Error;
pub(crate) use request::{Origin, Request};
pub(crate) use viewer::Viewer;

use crate::editor::Project;
use crate::profile::Profile;

/// What the window opens on. The menu is under it.
pub(crate) enum Start {
    Menu,
    Play(Box<Request>),
    /// The editor, on a project or else on a new game.
    Edit(Option<Box<Project>>),
    Replay(Box<Viewer>),
}

/// Reads a theme file, which may extend any of the player's, for its fault.
pub(crate) fn check_theme(file: &std::path::Path) -> Result<(), String> {
    theme::Themes::user().0.add_file(file)
}

/// Opens the window, and returns when it closes.
pub(crate) fn run(start: Start) -> Result<(), Error> {
    backend::run(|| {
        let mut profile = Profile::user();
        app::adopt_system_language(&mut profile.settings);
        let mut app = app::App::new(profile);
        let mut scenes: Vec<Box<dyn scene::Scene>> = vec![Box::new(menu::Menu::default())];
        match start {
            Start::Menu => {}
            Start::Edit(project) => {
                scenes.push(Box::new(editor::Editor::new(project.map(|it| *it))))
            }
            Start::Replay(viewer) => scenes.push(viewer),
            Start::Play(request) => scenes.push(Box::new(play::Play::new(&mut app, *request))),
        }
        shell::Shell::new(app, scenes)
    })
}
