//! Everything that a player sees. It knows egui and no platform.
//!
//! A [`host`] feeds a [`shell`], which runs a stack of [`scenes`]. They are made of [`widgets`] and
//! of the [`stage`] that draws a game, in a [`theme`] and a language ([`text`]). They animate what a
//! game reports and decide none of its rules.

pub(crate) mod app;
pub(crate) mod fonts;
pub(crate) mod host;
pub(crate) mod input;
pub(crate) mod probe;
pub(crate) mod request;
pub(crate) mod rival;
pub(crate) mod scene;
pub(crate) mod scenes;
pub(crate) mod screen;
pub(crate) mod shell;
pub(crate) mod sound;
pub(crate) mod stage;
pub(crate) mod task;
#[cfg(all(test, feature = "window"))]
mod tests;
pub(crate) mod text;
pub(crate) mod theme;
pub(crate) mod watch;
pub(crate) mod widgets;

use std::path::Path;

pub(crate) use request::{FileNames, Request};
pub(crate) use scenes::play::Outsider;
pub(crate) use scenes::viewer::Viewer;

use self::app::App;
use self::scene::Scene;
use self::scenes::editor::Editor;
use self::scenes::link::Opening;
use self::scenes::map::Map;
use self::scenes::menu::Menu;
use self::scenes::play::{MatchLobby, MatchViewer, Play, Practice};
use self::shell::Shell;
use crate::editor::Project;
use crate::link::Link;
use crate::storage::Home;
use crate::variant::Pack;
use crate::versus::MatchReplay;

/// What the window opens on. The menu is under it.
pub(crate) enum Start {
    Menu,
    /// A game, or the page before a match if it has attacks.
    Play(Box<Request>),
    /// The practice room, which is for falling games.
    Practice(Box<Request>),
    /// The page before a match, with an outside program to play against.
    Match(Box<Request>, Outsider),
    MatchReplay(Box<MatchReplay>),
    /// The editor, on a project or else on a new game.
    Edit(Option<Box<Project>>),
    Replay(Box<Viewer>),
    Link(Box<Link>),
    /// The map of a pack, which may have come in a link.
    Pack {
        pack: Pack,
        is_received: bool,
    },
}

/// Reads a theme file, which may extend any of the player's, for its fault.
pub(crate) fn check_theme(home: &Home, file: &Path) -> Result<(), String> {
    theme::Themes::of(home).0.add_file(home.storage(), file)
}

impl Start {
    /// The shell that shows it.
    pub fn open(self, mut app: App) -> Shell {
        let mut scenes: Vec<Box<dyn Scene>> = vec![Box::new(Menu::default())];
        match self {
            Start::Menu => {}
            Start::Edit(project) => scenes.push(Box::new(Editor::new(&app, project.map(|it| *it)))),
            Start::Replay(viewer) => scenes.push(viewer),
            Start::Link(link) => scenes.push(Box::new(Opening::of_link(*link, &app))),
            Start::Pack { pack, is_received } => {
                scenes.push(Box::new(Map::new(pack, is_received, &mut app)));
            }
            Start::Practice(request) => scenes.push(Box::new(Practice::new(&request, &app))),
            Start::Match(request, outsider) => {
                scenes.push(Box::new(MatchLobby::new(*request, Some(outsider), &mut app)));
            }
            Start::MatchReplay(replay) => scenes.push(Box::new(MatchViewer::new(*replay, &app))),
            Start::Play(request) if MatchLobby::suits(&request) => {
                scenes.push(Box::new(MatchLobby::new(*request, None, &mut app)));
            }
            Start::Play(request) => scenes.push(Box::new(Play::new(&mut app, *request))),
        }
        Shell::new(app, scenes)
    }
}
