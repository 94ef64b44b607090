//! The door into a game, or to the map of a pack.

use std::rc::Rc;
use std::task::Poll;

use super::finder::Sought;
use super::{Door, Face};
use crate::store::{Progress, Record};
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::menu::entry::Entry;

pub(super) struct GameDoor {
    game: Rc<Sought>,
    /// Whether it is there only because its game was played last.
    is_latest: bool,
    /// Whether the next two have been read from the profile.
    is_read: bool,
    best: Option<Record>,
    progress: Option<Progress>,
}

impl GameDoor {
    pub fn new(game: Rc<Sought>, is_latest: bool) -> GameDoor {
        GameDoor { game, is_latest, is_read: false, best: None, progress: None }
    }

    /// How far the player is, or else what the game is.
    fn detail(&self, entry: &Entry, app: &App) -> String {
        match (&self.progress, &self.best) {
            (Some(progress), _) if progress.won() == progress.stops.len() => {
                app.tr("level.all_won")
            }
            (Some(progress), _) if progress.won() > 0 || self.is_latest => {
                app.tr_with("level.number", &[("number", &(progress.current + 1))])
            }
            (None, Some(best)) => app.text.your_best(best),
            _ => (app.text.find(&format!("door.{}", self.game.name)))
                .map_or_else(|| entry.description(&app.text), Into::into),
        }
    }
}

impl Door for GameDoor {
    fn poll(&mut self, app: &mut App) {
        let Some(entry) = self.game.found().filter(|_| !self.is_read) else { return };
        self.progress = entry.pack.as_ref().map(|pack| app.profile.progress(pack));
        self.best = entry.best(app);
        self.is_read = true;
    }

    fn face(&self, app: &App) -> Option<Face<'_>> {
        let Some(entry) = self.game.found().filter(|_| self.is_read) else {
            // It holds its place while its file is looked for, so that the others do not move.
            return (!matches!(self.game.entry(), Poll::Ready(None))).then(Face::default);
        };
        Some(Face {
            heading: if self.is_latest {
                app.tr("menu.again")
            } else {
                app.text.word(entry.group())
            },
            title: entry.title(&app.text),
            detail: self.detail(entry, app),
            preview: entry.loaded.as_ref().ok(),
            progress: entry.pack.as_ref().zip(self.progress.as_ref()).filter(|it| it.1.won() > 0),
            ..Face::default()
        })
    }

    fn open(&self, app: &mut App) -> Poll<Option<Go>> {
        // A mod may have been saved since it was found.
        let start = |entry: &Entry| Entry::load(&app.library, entry.listing.clone()).start(app);
        self.game.entry().map(|entry| entry.map(start))
    }
}
